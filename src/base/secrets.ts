// GitHub masks only the secrets that it was told of, and not one that a job fetched, derived or read from a file.

const MASK = "***";

/** How issuers begin their tokens. */
const TOKEN_PREFIXES =
  String.raw`gh[pousr]_ github_pat_ glpat- npm_ pypi-AgE xox[abeprs]- xapp- sk- [sr]k_live_ [sr]k_test_ whsec_
  AIza ya29\. hf_ dckr_pat_ hvs\. SG\. eyJ`.split(/\s+/);
/** How the name of a variable, key, option or parameter ends when its value is secret. */
const SECRET_NAMES = `token secret password passwd passphrase credentials? (?:api|access|account|private|secret)[_-]?key
  secret_key_base signature sig`.split(/\s+/);

const NAME = `(?:${SECRET_NAMES.join("|")})`;
const VALUE = String.raw`[^\s"'&,;]`;
const COMPLAINT = String.raw`(?:is|was|must|requires|needs|and|or|option|flag) `;

/** In each, the first group stays and the rest is the secret. */
const FORMS = [
  new RegExp(String.raw`()(?<![\w-])(?:${TOKEN_PREFIXES.join("|")})(?=[\w.-]*\d)[\w.-]{16,}`, "g"),
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
  /(:\/\/)[\w-]{20,}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(\b(?:authorization|cookie)["']?: *["']?(?=(?:basic|bearer|token) |\S*[\d=]))[^"']+/gi,
  /(\bcurl\b(?:(?!&&)[^|;]){0,200}? (?:-[a-zA-Z]{0,8}u ?|--user[ =])["']?[^\s:"']*:)[^\s"']+/g,
  /(\b[A-Z][A-Z\d_]{0,60}(?<!SORT|CACHE|PRIMARY|PARTITION)_KEY=["']?)[^\s"'&,;]+/g,
  /(\bBearer )[\w.~+/=-]{16,}/g,
  new RegExp(String.raw`(${NAME}=)(?:"[^"]+"?|'[^']+'?|(?!=)${VALUE}+)`, "gi"),
  // What follows such an option is its value, unless it is a variable, a placeholder, or a complaint about the option.
  new RegExp(String.raw`(--[\w-]*${NAME} +)(?!["']?[-$<[]|${COMPLAINT})(?:"[^"]+"?|'[^']+'?|${VALUE}+)`, "gi"),
  // Compilers and test runners write "token: identifier" too, so these values must be quoted, or long with a digit.
  new RegExp(String.raw`(${NAME}["']?(?::| =>?) *)(?:"[^"\s]{6,}"?|'[^'\s]{6,}'?|(?=${VALUE}*\d)${VALUE}{6,})`, "gi"),
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----).+/g,
  // A line of a key, whose first line an excerpt may lack.
  /^(\W*)(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{60,}={0,2}$/g,
];

/** A short line of output or of code, with what looks like a credential masked. */
export function withoutSecrets(line: string): string {
  return FORMS.reduce((text, form) => text.replace(form, `$1${MASK}`), line);
}
