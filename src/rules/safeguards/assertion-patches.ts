// Which parts of a test file are worth comparing, by its patch. Most edits to an assertion only expect another value.
import { memoize } from "../../base/collections.ts";
import { parsePatch, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { WILDCARD } from "./assertion-claims.ts";
import { ASSERTION } from "./assertion-forms.ts";
import { unmatched } from "./source-lines.ts";
import { LONGEST_STATEMENT } from "./test-bodies.ts";
import type { Framework } from "./test-frameworks.ts";

const RETURNS = /\breturn(?:;?\s*\}?$| if | unless )/;
const STEERS = /^\s*(?:\} )?(?:if|unless|else|elif|try|begin|catch|except|rescue|with|throw|raise)\b/;
/** An exact assertion of one line, up to its expected value. */
const PLAIN =
  /^(\s*(?:await )?expect\(.*\)\.to(?:Be|Equal|StrictEqual|HaveLength|MatchObject)\(|\s*assert .* == )(?!.*(?:expect\.|approx|\bor\b|\bif\b|\.catch|,[^,(]*\d\)$))(?:.*[^\s,([{])$/;
const TOP_LEVEL = /^(?:pub|impl|mod|export|class|def) .*[{:(]$/;
const PLACEHOLDER = /^\s*[\w.$>-]{0,40}(?:expect|assert)[\w.]{0,20}!?[( ](?:t, )?(?:true\b|\d|["'])/i;

const isAssertion = ({ text }: DiffLine): boolean => ASSERTION.test(text.trim().slice(0, 300));
const openingOf = ({ text }: DiffLine): string => PLAIN.exec(text.slice(0, 300))?.[1] ?? text;

/** Whether an assertion that stays has further lines, and one of them is edited. */
function isEditedBelow(hunk: readonly DiffLine[], index: number): boolean {
  const indentOf = (at: number): number => hunk[at]?.text.search(/\S/) ?? -1;
  const goesOn = !/[)\w"'];?$/.test(hunk[index]?.text ?? "") || /^\s*(?:\.|->)/.test(hunk[index + 1]?.text ?? "");
  for (let at = index; goesOn && at < Math.min(hunk.length, index + LONGEST_STATEMENT); at++) {
    if (hunk[at]?.kind !== "context") return true;
    if (at > index && indentOf(at) <= indentOf(index) && /^\s*[)\]}]+;?$/.test(hunk[at]?.text ?? ""))
      return /^\s*(?:\.|->)/.test(hunk[at + 1]?.text ?? "");
  }
  return false;
}

function mayWeaken(hunk: DiffLine[]): boolean {
  const [removed, added] = [hunk.filter(({ kind }) => kind === "removed"), hunk.filter(({ kind }) => kind === "added")];
  if (added.some(({ text }) => RETURNS.test(text.slice(-200)))) return true;
  if (removed.length > 0 && added.some(({ text }) => text.search(WILDCARD) >= 0)) return true;
  const steers = [...removed, ...added].some(({ text }) => STEERS.test(text));
  if (removed.length === 0 && !(steers && added.length <= 6)) return false;
  if (hunk.some((line, index) => line.kind !== "added" && isAssertion(line) && (steers || isEditedBelow(hunk, index))))
    return true;
  return unmatched(removed.filter(isAssertion), added, openingOf).length > 0;
}

/** The changed lines of the hunks that may weaken an assertion, or that bring a placeholder beside one that may. */
export const riskyLines = memoize((file: ChangedFile): Set<number> => {
  const hunks = parsePatch(file.patch ?? "");
  const risky = hunks.filter(mayWeaken);
  if (risky.length > 0)
    risky.push(...hunks.filter((hunk) => hunk.some(({ kind, text }) => kind === "added" && PLACEHOLDER.test(text))));
  return new Set(risky.flat().flatMap(({ kind, line }) => (kind === "context" ? [] : line)));
});

/** Of a whole file's diff, the tests and other definitions that hold one of the `risky` lines. */
export function excerptOf(
  lines: readonly DiffLine[],
  risky: ReadonlySet<number>,
  { declares, marks }: Framework,
): DiffLine[] {
  const isBoundary = (at: number): boolean => {
    const text = lines[at]?.kind === "context" ? lines[at].text.slice(0, 400) : "";
    return TOP_LEVEL.test(text) || declares?.test(text.trim()) === true || marks?.test(text.trim()) === true;
  };
  const excerpts: DiffLine[][] = [];
  for (let [at, end] = [0, 0]; at < lines.length; at++) {
    if (lines[at]?.kind === "context" || !risky.has(lines[at]?.line ?? 0)) continue;
    let start = at;
    while (start > end && !isBoundary(start)) start--;
    while (at + 1 < lines.length && !isBoundary(at + 1)) at++;
    excerpts.push(lines.slice(start, (end = at + 1)));
  }
  return excerpts.flat();
}
