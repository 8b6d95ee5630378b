// A start that the change only moved, or put behind a helper, is no news.
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { fileKindOf } from "../../classifier/file-kinds.ts";
import { functionsAround, openersOf } from "../../classifier/judgements/scope.ts";
import type { Hit } from "../../classifier/match.ts";
import { takesPlaceOf } from "../../classifier/scan.ts";
import { isDistinctive } from "../../classifier/starters.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { FileScan } from "./scans.ts";
import { calleeOf, placeOfHit } from "./things.ts";

/** One line such as `while True:` is the same everywhere, so a start is known by words of this many letters in all. */
const ENOUGH_LETTERS = 36;
const MOST_ROWS = 40;
/** Of the words of a loop's body or a callback, which a move may have to adapt. */
const SHARE_KEPT = 0.8;
const MOST_COMPARED = 50;

/** Code that leaves its class reaches the same things through another name. */
function ownWords(text: string): string {
  return text.replace(/\b(?:this|self|ctx|deps)\./g, "").trim();
}

/** The lines of code that a shipped file loses. They are a small part of most patches, which then need not be parsed. */
const lostBy = memoize(({ path, previousPath = path, patch }: ChangedFile): string[] =>
  fileKindOf(previousPath)
    ? (patch?.match(/\n-(?![ \t]*(?:#|\/\/)).*/g) ?? []).map((line) => ownWords(line.slice(2)))
    : [],
);

function wordsIn(text: string): string[] {
  return unique(ownWords(text).match(/\d[\d.]*\d|\w+/g) ?? []);
}

const textLostBy = memoize((file: ChangedFile) => lostBy(file).join("\n"));
const wordsLostBy = memoize((file: ChangedFile) => new Set(wordsIn(textLostBy(file))));

/** Whether a file that loses a start's line also loses what makes it this start: its function's name, or the words around it. */
function wasIn(file: ChangedFile, { site: { source, row }, facts }: Hit): boolean {
  const isLost = (word: string): boolean => wordsLostBy(file).has(word);
  // A server that is opened to every interface on the way is news.
  const isOpened =
    (source.find(/0\.0\.0\.0/) && !isLost("0.0.0.0")) ||
    ["127.0.0.1", "localhost"].some((host) => isLost(host) && !source.text.some((line) => line.includes(host)));
  if (facts.reach?.includes("every") && isOpened) return false;

  let first = openersOf(source, row).findLast((above) => /\w\((?!.*=>)|\[$/.test(source.line(above))) ?? row;
  while (first > row - MOST_ROWS && source.line(first - 1).endsWith("\\")) first--;
  let last = Math.min(source.blockEnd(first), row + MOST_ROWS);
  const command = wordsIn(source.between(first, row));
  const isEnough = (): boolean => wordsIn(source.between(first, last)).join("").length >= ENOUGH_LETTERS;
  for (last = Math.max(last, row); !isEnough() && last < row + MOST_ROWS; last++) first--;
  const around = wordsIn(source.between(first, last));
  const changed = around.filter((word) => !isLost(word));
  if (changed.some((word) => /^\d/.test(word))) return false;
  const scope = functionsAround(source, row)[0]?.name ?? "";
  if (isDistinctive(scope) && lostBy(file).some((line) => line.includes(`${scope}(`))) return true;
  // Most words of a short loop are any loop's. What it calls is its own.
  const calls = source.between(row, last).match(/\w+(?=\()/g) ?? [];
  return [...command, ...calls].every(isLost) && changed.length <= (1 - SHARE_KEPT) * around.length;
}

/** For each hit that the change removes from a shipped file as often as it adds it, that file. */
function originsOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  // A unit, a hook or a workflow is what it is by its path, so the same lines under a new name are a new thing.
  const hits = scans.flatMap((scan) => scan.hits.filter(({ pattern }) => pattern.name !== "file" && !pattern.target));
  const origins = new Map<Hit, string>();
  const markOf = (hit: Hit): string => (isDistinctive(calleeOf(hit) ?? "") ? `${calleeOf(hit)}(` : ownWords(hit.text));
  for (const [mark, same] of [...groupBy(hits, markOf)].slice(0, MOST_COMPARED)) {
    const losses = (file: ChangedFile): number => lostBy(file).filter((line) => line.includes(mark)).length;
    const losers = files.filter((file) => textLostBy(file).includes(mark)).slice(0, MOST_COMPARED);
    const taken = same.flatMap((hit) => {
      const file = losers.find((each) => mark !== ownWords(hit.text) || wasIn(each, hit));
      return file ? { hit, file } : [];
    });
    for (const [file, moved] of groupBy(taken, (each) => each.file)) {
      const starts = unique(moved.map(({ hit }) => placeOfHit(hit))).length;
      if (losses(file) >= starts) for (const { hit } of moved) origins.set(hit, file.previousPath ?? file.path);
    }
  }
  return origins;
}

/** For each hit that starts nothing new, why, as it would follow "Only". */
export function oldNewsOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  const reasons = new Map<Hit, string>();
  const all = scans.flatMap(({ file, hits, removed = [] }) => hits.map((hit) => ({ path: file.path, hit, removed })));
  for (const [helper, calls] of groupBy(all, ({ hit }) => hit.pattern.target)) {
    // A helper with a period of its own may have changed how often the thing runs.
    if (!helper || /^[^`]+$/.test(helper.facts.every ?? "") || helper.facts.detail?.includes("* ")) continue;
    if (calls.every(({ hit, removed }) => removed.some((old) => takesPlaceOf(hit, old))))
      reasons.set(helper, `takes over what ${quoteSome(unique(calls.map(({ path }) => path)), 3)} started before`);
  }
  for (const [hit, origin] of originsOf(scans, files)) reasons.set(hit, `moved here from ${quote(origin)}`);
  return reasons;
}
