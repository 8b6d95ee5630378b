// Whether a test file is worth comparing, by its patch. Most edits to an assertion only expect another value.
import { memoize } from "../../base/collections.ts";
import { parsePatch, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { WILDCARD } from "./assertion-claims.ts";
import { ASSERTION } from "./assertion-forms.ts";
import { unmatched } from "./source-lines.ts";
import { LONGEST_STATEMENT } from "./test-bodies.ts";

const RETURNS = /\breturn(?:;?\s*\}?$| if | unless )/;
const STEERS = /^\s*(?:\} )?(?:if|unless|else|elif|try|begin|catch|except|rescue|with|throw|raise)\b/;
/** An exact assertion of one line, up to its expected value. */
const PLAIN =
  /^(\s*(?:await )?expect\(.*\)\.to(?:Be|Equal|StrictEqual|HaveLength|MatchObject)\(|\s*assert .* == )(?!.*(?:expect\.|approx|\bor\b|\bif\b|\.catch|,[^,(]*\d\)$))(?:.*[^\s,([{])$/;
const CONSTANT =
  /^\s*(?:\w+ ){0,4}([A-Z][A-Z\d_]+)(?:: ?\w+)? :?= (\d[\d_]*(?:\.\d+)?(?:e-?\d+)?)[fLd]?;?\s*(?:$|#|\/\/)/;
const MOST_CONSTANTS = 20;
const OPENS_TEXT = /`|"""|'''|<<[<~-]|[@R#]"|\/\*/;

const isAssertion = ({ text }: DiffLine): boolean => ASSERTION.test(text.trim().slice(0, 300));
const openingOf = ({ text }: DiffLine): string => PLAIN.exec(text.slice(0, 300))?.[1] ?? text;

/** Whether an assertion that stays has further lines, and one of them is edited. */
function isEditedBelow(hunk: readonly DiffLine[], index: number): boolean {
  const indentOf = (at: number): number => hunk[at]?.text.search(/\S/) ?? -1;
  const goesOn = !/[)\w"'];?$/.test(hunk[index]?.text ?? "") || /^\s*(?:\.|->)/.test(hunk[index + 1]?.text ?? "");
  for (let at = index; goesOn && at < Math.min(hunk.length, index + LONGEST_STATEMENT); at++) {
    if (hunk[at]?.kind !== "context") return true;
    // In a string of several lines, a bracket closes nothing.
    if (OPENS_TEXT.test(hunk[at]?.text ?? "")) return true;
    if (at > index && indentOf(at) <= indentOf(index) && /^\s*[)\]}]+;?$/.test(hunk[at]?.text ?? ""))
      return /^\s*(?:\.|->)/.test(hunk[at + 1]?.text ?? "");
  }
  return false;
}

export interface MovedConstant {
  name: string;
  from: string;
  to: string;
  line: number;
}

/** The constants that are given another number. A name in lower case may be another variable in each test. */
export function movedConstants(lines: readonly DiffLine[]): MovedConstant[] {
  const on = (side: DiffLine["kind"]): { name: string; value: string; line: number }[] =>
    lines.flatMap(({ kind, text, line }) => {
      const [, name, value] = (kind === side && CONSTANT.exec(text.slice(0, 300))) || [];
      return name && value ? { name, value, line } : [];
    });
  const earlier = new Map(on("removed").map(({ name, value }) => [name, value]));
  return (earlier.size > 0 ? on("added") : [])
    .flatMap(({ name, value: to, line }) => {
      const from = earlier.get(name) ?? to;
      return from === to ? [] : { name, from, to, line };
    })
    .slice(0, MOST_CONSTANTS);
}

function isRisky(hunk: DiffLine[]): boolean {
  if (movedConstants(hunk).length > 0) return true;
  const [removed, added] = [hunk.filter(({ kind }) => kind === "removed"), hunk.filter(({ kind }) => kind === "added")];
  if (added.some(({ text }) => RETURNS.test(text.slice(-200)))) return true;
  if (removed.length > 0 && added.some(({ text }) => text.search(WILDCARD) >= 0)) return true;
  const steers = [...removed, ...added].some(({ text }) => STEERS.test(text));
  if (removed.length === 0 && !(steers && added.length <= 6)) return false;
  if (hunk.some((line, index) => line.kind !== "added" && isAssertion(line) && (steers || isEditedBelow(hunk, index))))
    return true;
  return unmatched(removed.filter(isAssertion), added, openingOf).length > 0;
}

export const mayWeaken = memoize((file: ChangedFile): boolean => parsePatch(file.patch ?? "").some(isRisky));
