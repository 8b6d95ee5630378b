// Whether a test file is worth comparing, by its patch. Most edits to an assertion only expect another value.
import { memoize } from "../../base/collections.ts";
import { parsePatch, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { WILDCARD } from "./assertion-claims.ts";
import { ASSERTION } from "./assertion-forms.ts";
import { DEFINITION } from "./assertion-values.ts";
import { unmatched } from "./source-lines.ts";
import { LONGEST_STATEMENT } from "./test-bodies.ts";

const RETURNS = /\b(?:return(?: Ok\(\(\)\))?|continue)(?:;?\s*\}?$| if | unless )/;
const STEERS = /^\s*(?:\} )?(?:if|unless|else|elif|try|begin|catch|except|rescue|with|throw|raise)\b/;
/** An exact assertion of one line, up to its expected value. */
const PLAIN =
  /^(\s*(?:await )?expect\(.*\)\.to(?:Be|Equal|StrictEqual|HaveLength|MatchObject)\(|\s*assert .* == )(?!.*(?:expect\.|approx|\bor\b|\bif\b|\.catch|,[^,(]*\d\)$))(?:.*[^\s,([{])$/;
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

/** Whether a variable that may hold a bound, or the choices that are allowed, is given another value. */
function movesValue(hunk: readonly DiffLine[]): boolean {
  const namesOn = (side: DiffLine["kind"]): string[] =>
    hunk.flatMap(({ kind, text }) => {
      const [opening, name] = (kind === side && DEFINITION.exec(text.slice(0, 300))) || [];
      return opening && name && !/["'{]/.test(text.charAt(opening.length)) ? name : [];
    });
  const earlier = new Set(namesOn("removed"));
  return earlier.size > 0 && namesOn("added").some((name) => earlier.has(name));
}

function isRisky(hunk: DiffLine[]): boolean {
  if (movesValue(hunk)) return true;
  const [removed, added] = [hunk.filter(({ kind }) => kind === "removed"), hunk.filter(({ kind }) => kind === "added")];
  if (added.some(({ text }) => RETURNS.test(text.slice(-200)))) return true;
  if (removed.length > 0 && added.some(({ text }) => text.search(WILDCARD) >= 0 || text.includes("closeTo(")))
    return true;
  const steers = [...removed, ...added].some(({ text }) => STEERS.test(text));
  if (removed.length === 0 && !(steers && added.length <= 6)) return false;
  if (hunk.some((line, index) => line.kind !== "added" && isAssertion(line) && (steers || isEditedBelow(hunk, index))))
    return true;
  return unmatched(removed.filter(isAssertion), added, openingOf).length > 0;
}

export const mayWeaken = memoize((file: ChangedFile): boolean => parsePatch(file.patch ?? "").some(isRisky));
