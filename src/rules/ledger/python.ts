// The ledger's hashes are defined by what Python's json module reads and writes, and its rules by Python's truthiness.
import { isRecord } from "../../base/collections.ts";
import { limits } from "../../base/limits.ts";

/** A float, or an integer too large for a double, held as the text that Python prints for it. */
class ExactNumber {
  constructor(readonly text: string) {}

  toJSON(): number {
    return Number(this.text);
  }
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof ExactNumber);
}

// It may also match inside a string, which only costs time.
const MAY_HOLD_EXACT = /[:,[]\s*-?(?:\d{16}|\d+[.eE][\d.eE+-]*\s*[,\]}]|NaN|Infinity)/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity/g;

/** Throws what JSON.parse throws. */
export function parseJson(text: string): unknown {
  if (!MAY_HOLD_EXACT.test(text)) return JSON.parse(text);
  // Node 20 does not show a reviver a number's source, so each number is swapped for its place in a list.
  const numbers: unknown[] = [];
  const swapped = text.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') ? token : ` ${numbers.push(numberOf(token)) - 1} `,
  );
  return JSON.parse(swapped, (_key, value: unknown) => (typeof value === "number" ? numbers[value] : value));
}

function numberOf(token: string): number | ExactNumber {
  const value = Number(token);
  if (/^-?\d+$/.test(token)) return Number.isSafeInteger(value) ? value : new ExactNumber(token);
  if (!Number.isFinite(value)) return new ExactNumber(String(value));
  if (value === 0) return new ExactNumber(Object.is(value, -0) ? "-0.0" : "0.0");
  // Both languages print the shortest digits that read back the same. They differ in when and how they use an exponent.
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return new ExactNumber(value.toExponential().replace(/e([+-])(\d)$/, "e$10$2"));
  return new ExactNumber(Number.isInteger(value) ? `${value}.0` : String(value));
}

export function isTooDeep(value: unknown, room: number = limits.nesting): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}

/** JavaScript's own order is by UTF-16 unit, which puts an emoji before U+E000 to U+FFFF. */
function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** `json.dumps` with sorted keys, no spaces, and non-ASCII characters left as they are. */
export function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof ExactNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalJson((value as Record<string, unknown>)[key])}`).join(",")}}`;
}

/** `json.dumps` with an indent of two. */
export function indentedJson(value: unknown, margin = ""): string {
  if (!Array.isArray(value) && !isMapping(value)) return canonicalJson(value);
  const inner = `${margin}  `;
  const [open, close, items] = Array.isArray(value)
    ? ["[", "]", value.map((item) => indentedJson(item, inner))]
    : ["{", "}", Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${indentedJson(item, inner)}`)];
  return items.length === 0 ? open + close : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${margin}${close}`;
}

export function isTruthy(value: unknown): boolean {
  if (value instanceof ExactNumber) return Number(value.text) !== 0;
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** `str.strip`, whose white space is not quite that of `trim`. */
export function strip(text: string): string {
  const isSpace = (character = ""): boolean =>
    /\p{White_Space}/u.test(character) || (character >= "\x1c" && character <= "\x1f");
  let [start, end] = [0, text.length];
  while (start < end && isSpace(text[start])) start++;
  while (end > start && isSpace(text[end - 1])) end--;
  return text.slice(start, end);
}

/** `str` of a value that is not a list or a mapping. */
export function str(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  return value === null ? "None" : canonicalJson(value);
}
