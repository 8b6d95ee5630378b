// Whether a test file's patch is worth a read of the whole. Most edits to an assertion only expect another value.
import { memoize } from "../../base/collections.ts";
import { hunksOf, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { WILDCARD } from "./assertion-claims.ts";
import { ASSERTION } from "./assertion-forms.ts";
import { unmatched } from "./source-lines.ts";

const RETURNS = /\breturn(?:;?\s*\}?$| if | unless )/;
const STEERS = /^\s*(?:\} )?(?:if|unless|else|elif|try|begin|catch|except|rescue|with|throw|raise)\b/;
/** An exact assertion of one line, up to its expected value. */
const PLAIN =
  /^(\s*(?:await )?expect\(.*\)\.to(?:Be|Equal|StrictEqual|HaveLength|MatchObject)\(|\s*assert .* == )(?!.*(?:expect\.|approx|\bor\b|\bif\b|\.catch|,[^,(]*\d\)$))(?:.*[^\s,([{])$/;

const isAssertion = ({ text }: DiffLine): boolean => ASSERTION.test(text.trim().slice(0, 300));
const openingOf = ({ text }: DiffLine): string => PLAIN.exec(text.slice(0, 300))?.[1] ?? text;

export const mayWeaken = memoize((file: ChangedFile): boolean =>
  hunksOf(file).some((hunk) => {
    const [removed, added] = [
      hunk.filter(({ kind }) => kind === "removed"),
      hunk.filter(({ kind }) => kind === "added"),
    ];
    if (added.some(({ text }) => RETURNS.test(text.slice(-200)))) return true;
    if (removed.length > 0 && added.some(({ text }) => text.search(WILDCARD) >= 0)) return true;
    const steers = [...removed, ...added].some(({ text }) => STEERS.test(text));
    if (removed.length === 0 && !(steers && added.length <= 6)) return false;
    // A line that stays may open an assertion whose further lines are edited.
    const goesOn = (index: number): boolean =>
      !/[)\w"'];?$/.test(hunk[index]?.text ?? "") || /^\s*(?:\.|->)/.test(hunk[index + 1]?.text ?? "");
    if (hunk.some((line, index) => line.kind !== "added" && (steers || goesOn(index)) && isAssertion(line)))
      return true;
    return unmatched(removed.filter(isAssertion), added, openingOf).length > 0;
  }),
);
