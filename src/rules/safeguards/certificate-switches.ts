// Names that turn a certificate check on or off, and what a line gives them.
import { certificateData } from "../../generated/safeguards.ts";
import type { Masked } from "./masked.ts";
import { hasAny, wordsIn } from "./patterns.ts";

const { lax, strict, shared, clients, subjects, checks, waivers, waived, unsafe, fillers } = certificateData.switches;
const VOCABULARY = new Set([subjects, checks, waivers, waived, unsafe, fillers].flat());

/** Up to the value. Its groups are the name and what stands between them. */
const GIVEN =
  /(?<![\w-])([A-Za-z_][\w-]{5,60})["']?\]?(:(?![:=])|(?:, (?:_|err))?\s*(?::=|=>|=(?![=~]))|\(|,)\s*(?:bool\w* = )?/g;
const VALUE = /^(?:[^,;()[\]{}]|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\{\{[^}]*\}\}|(?<=\$)\{[^}]*\}){1,120}/;
const TRUTH = /^["']?(?:(true|yes|1L?)|false|no|0L?)["']?(?:$|\s+(?!if |or |and )[\w\\])/i;
/** A call that takes a setting's name, and then its default. */
const DEFAULTS = /(?:get|env|default)\w*\(["']$/i;
/** A type, a parameter, a function, a translation or nothing. */
const NO_SETTING =
  /^(?:\w+(?:[<[]|:? )|z\.)?bool(?:ean)?\b(?!\([^)])|^(?:None|null|nil|undefined|lambda|\d+)\b|^(?:i18n\.|\$)?t\(|=>/i;
/** Python's `verify` also takes the authorities to trust. */
const AUTHORITIES = ["ca", "cafile", "cacert", "bundle", "pem", "crt", "path", "file", "context", "ctx", "certifi"];

export interface Switch {
  text: string;
  /** Its value is worked out, and may be the safe one. */
  isOption: boolean;
}

/** The value that turns the check off, if the name is that of a switch. */
function unsafeValueOf(name: string): boolean | undefined {
  if (lax.includes(name)) return true;
  if (strict.includes(name) || shared.includes(name) || name.endsWith("RejectUnauthorized")) return false;
  const all = wordsIn(name);
  const words = all.slice(all.findLastIndex((word) => !VOCABULARY.has(word)) + 1);
  const isWaived = hasAny(words, waivers) && hasAny(words, [...checks, ...waived]);
  if (!hasAny(words, subjects)) return isWaived && hasAny(words, unsafe) ? true : undefined;
  // `invalidCert` may only say what was found.
  if (isWaived || words.includes("insecure") || (hasAny(words, unsafe) && hasAny(words, fillers))) return true;
  return hasAny(words, checks) ? false : undefined;
}

/** `isSetting` is for a file in which a bare word is a text. `around` gives the lines that lead up to this one. */
export function switchIn({ code, bare }: Masked, isSetting: boolean, around: () => string): Switch | undefined {
  for (const { 0: opening, 1: name = "", 2: joint = "", index } of code.matchAll(GIVEN)) {
    const off = unsafeValueOf(name);
    const isKey = /["']/.test(code.charAt(index + name.length));
    if (off === undefined || (bare[index] === '"' && !isKey)) continue;
    const takesNext = name.startsWith("CURLOPT") || DEFAULTS.test(code.slice(Math.max(0, index - 20), index));
    if (joint === "," ? !takesNext : joint === "(" && !off) continue;
    const [from, start] = [index + opening.length, index - Number(isKey)];
    const value = code.slice(from, from + (VALUE.exec(bare.slice(from))?.[0].trimEnd().length ?? 0));
    const truth = TRUTH.exec(value);
    const text = (given: string): string =>
      code.slice(start, from).replace("]", "") + given + (joint === "(" ? ")" : "");
    if (truth) {
      // Alone, the word is about certificates only as Python and PHP write it.
      const isOther = name === "verify" && !isKey && !value.startsWith("False");
      if ((truth[1] !== undefined) === off && !isOther)
        return { text: text(value.split(/\s/)[0] ?? ""), isOption: false };
      continue;
    }
    const isText = isSetting || /^"+$/.test(bare.slice(from, from + value.length));
    if (isText ? !/\{\{|\$/.test(value) : value === "" || NO_SETTING.test(value)) continue;
    const isHanded = shared.includes(name) && isHandedToClient(value, code.slice(Math.max(0, index - 1), from), around);
    if (isHanded || lax.includes(name) || strict.includes(name)) return { text: text(value), isOption: true };
  }
  return undefined;
}

/** `opening` begins one character before the name. */
function isHandedToClient(value: string, opening: string, around: () => string): boolean {
  const words = wordsIn(value);
  if ((value === "cert" || hasAny(words, AUTHORITIES)) && !hasAny(words, ["false", ...unsafe, ...waivers]))
    return false;
  if (!/^(?:\.verify = |\W?\w+=|["']verify["']\]?\s*(?::|=>?)\s*)$/.test(opening)) return false;
  return (
    (!opening.includes("_") && hasAny(words, [...subjects, ...unsafe])) ||
    hasAny(wordsIn(around()), opening.includes("_") ? ["aiohttp", "clientsession", "connector"] : clients)
  );
}
