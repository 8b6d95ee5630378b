import { unique } from "../../base/collections.ts";
import { asPhrase, functionsAround } from "../judgements/scope.ts";
import type { Site, SourceText } from "../source.ts";
import { anyWord, WORDS } from "../words.ts";

const LONGEST_CALL = 200;

/** The arguments of the first call from a site on, as they are written. */
export function argumentsAt({ source, row, column }: Site): string[] {
  const from = (lines: string[]): string =>
    lines
      .slice(row, row + LONGEST_CALL)
      .join("\n")
      .slice(column);
  const [code, text] = [from(source.code), from(source.text)];
  const found: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/[()[\]{},\n]/g)) {
    if (depth === 0 && mark === "\n") break;
    if (depth === 0 && mark !== "(") continue;
    if ("([{".includes(mark) && depth++ === 0) start = index + 1;
    if (")]}".includes(mark)) depth--;
    if (depth > 1 || (depth === 1 && mark !== ",")) continue;
    found.push(text.slice(start, index).replace(/\s+/g, " ").trim());
    start = index + 1;
    if (depth === 0) break;
  }
  return found.filter(Boolean);
}

/** The statement that begins on a site's row, on one line. */
export function statementAt({ source, row }: Site): string {
  return source
    .between(row, Math.min(source.blockEnd(row), row + 12))
    .replace(/\\?\s*\n\s*/g, " ")
    .trim();
}

const REFERENCE = /^["&*]?(?:\$\{?|[{%@]|self(?:\.|::)|this\.|\$this->|[\w.:]+[.:](?=[A-Z_]+$))?([A-Za-z_]\w*)[}%]?"?$/;
const ASSIGNMENT =
  /^\s*(?:[\w<>?&[\]:]+ +){0,5}?(self\.|this\.|\$this->|[$@])?(\w+)(?:: ?[\w<>&'.[\] ]+?| +[\w.]+)? *:?=(?![=>]) *(.*[^\s;,([{]);?\s*$|^#define +(\w+) +(.+)/;

/** A line with the items of the list or the call that it opens, or with the first of many. */
function unwrapped(source: SourceText, row: number): string {
  if (!/=.*[[(]$/.test(source.line(row))) return source.line(row);
  const [, items = "", end = ""] = /^([^]*?)\n\s*([\])]+)/.exec(source.between(row, row + 20)) ?? [];
  const flat = items.replace(/\s*\n\s*/g, " ").replace(/,$/, "");
  return (flat.length > 170 ? flat.slice(0, 170).replace(/[^,]*$/, " …") : flat) + end;
}

/** What the file assigns to a variable or a constant, where it is only ever one thing. Anything else is left as it is. */
export function valueOf(site: Site, written: string, depth = 3): string {
  const { source, row } = site;
  const name = REFERENCE.exec(written)?.[1];
  if (name === undefined || depth === 0 || /^"\w+"$/.test(written)) return written;
  const values = source.uses(name).flatMap((at) => {
    const line = unwrapped(source, at).replace(new RegExp(`^\\s*(?:[\\w<>?&[\\]]+ +){1,5}(?=\\$?${name}\\b)`), "");
    const [, field, variable, value, macro, replacement] = ASSIGNMENT.exec(line.slice(0, 200)) ?? [];
    if ((variable ?? macro) !== name) return [];
    const scope = functionsAround(source, at)[0];
    const isVisible = !scope || field || functionsAround(source, row).some((around) => around.row === scope.row);
    return isVisible ? (value ?? replacement ?? []) : [];
  });
  const [only, other] = unique(values);
  return only === undefined || other !== undefined ? written : valueOf(site, only, depth - 1);
}

/** The fallback in `process.env.PORT || 3000`, `getenv("PORT", "3000")` or `${PORT:-3000}`. */
export function defaultIn(expression: string): string | undefined {
  return /(?:\|\||\?\?|\bor\b|:-|unwrap_or\(|(?:env|get|fetch)\w*\(["'][\w.]+["'],) *["']?(\d[\d_ *]*)(?:["')}, ]|10\))*$/i
    .exec(expression)?.[1]
    ?.trim();
}

/** What the file gives a setting unless it is told otherwise: as a parameter's default, a flag's, a field's or a fallback. */
export function defaultsOf(site: Site, written: string): string[] {
  const { source, row } = site;
  const name = /^[&*]?(?:\w+\.)*(\w+)$/.exec(written)?.[1];
  if (name === undefined) return [];
  const around = functionsAround(source, row).map((scope) => scope.row);
  const given = new RegExp(
    String.raw`\b${name}(?:: [\w.| ]+)? ?(?::?=|:) ?(?:.*(?:\?\?|\|\|| or ) ?)?([^,;]+?)(?:[,;]| \}|\)(?::| ->| \{| =>).*|$)`,
  );
  const flag = new RegExp(
    String.raw`["']--${name}["'].*\bdefault=([^,)]+)|(?:\b${name} :?= flag\.\w+\(|Var\(&${name}, )"[\w-]+", ([^,]+),`,
  );
  return source.uses(name).flatMap((at) => {
    const line = source.line(at).slice(0, 200);
    // A plain name in another function is another variable.
    const scope = /^\s*(?:async )?(?:def|function|export)\b.*\(/.test(line) ? at : functionsAround(source, at)[0]?.row;
    // So is a field such as `interval` of an object from elsewhere.
    const isVisible =
      name === written
        ? scope === undefined || around.includes(scope)
        : /^(?:[&*]|(?:this|self|\w)\.)/.test(written) || isTelling(name);
    const value = flag.exec(line)?.findLast(Boolean) ?? (isVisible ? given.exec(line)?.[1] : undefined);
    const filled = value === undefined ? "" : valueOf({ ...site, row: at }, value);
    // What is only another variable says nothing, and `d` is no day.
    return /^[a-z_]*$/i.test(filled) ? [] : filled;
  });
}

const VAGUE = anyWord(WORDS.vagueNames, "g");

/** Whether a name says more than `cmd`, `r.interval` or `Run` does. */
export function isTelling(name: string): boolean {
  return /[a-z]{3}/.test(asPhrase(name).replace(VAGUE, ""));
}

export function unquoted(text: string): string {
  return text.replace(/^[fr@$]?(["'`])([^"'`]*)\1$/, "$2");
}

/** A name with its variables filled in, such as `$APP.service` or `${label}`. */
export function filledIn(site: Site, text: string): string {
  return text.replace(/[$#]?\{\w+\}|\$\w+|%\w+%/g, (variable) => {
    const value = valueOf(site, variable.replace("#", ""));
    return /^["']?[\w@.:/-]+["']?$/.test(value) ? unquoted(value) : variable;
  });
}
