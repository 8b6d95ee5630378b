import { memoize, unique } from "../../base/collections.ts";
import type { Hit } from "../../classifier/match.ts";
import { PatternSet, shippedPatterns, type Pattern } from "../../classifier/patterns.ts";
import { scannerOf, type Scan, type Scanner } from "../../classifier/scan.ts";
import { startersOf } from "../../classifier/starters.ts";
import type { Change } from "../../policy/change.ts";
import { ABSENT } from "../../snapshot/reads.ts";
import type { ChangedFile, Read } from "../../snapshot/types.ts";

export interface FileScan extends Scan {
  file: ChangedFile;
}

const NO_PATTERNS: Pattern[] = [];
const MOST_STARTERS = 200;
/** The callers of a starter, and then theirs. */
const MOST_STEPS = 2;

/** The round that brings the whole files does not search every patch again. */
const scannersFor = memoize((custom: Pattern[]) => {
  const patterns = new PatternSet([...custom, ...shippedPatterns()]);
  return memoize((file: ChangedFile) => scannerOf(file, patterns));
});

function attempt(scanner: () => Scanner, readHead: () => Read): Scan {
  try {
    return scanner()(readHead);
  } catch {
    // Advice must never cost the verdict. A parser that runs out of stack on deep nesting ends up here.
    return { hits: [], gap: "the content could not be parsed" };
  }
}

function startersFor(hits: readonly Hit[]): Pattern[] {
  const starters = hits.flatMap(startersOf);
  // Of several things that one function starts, the first stands for all.
  const distinct = [...new Map(starters.toReversed().map((starter) => [starter.id, starter])).values()];
  return distinct.slice(-MOST_STARTERS);
}

/** What each file starts, by itself or by calling what another file of the change defines. */
export function scanFiles(change: Change, files: readonly ChangedFile[]): FileScan[] {
  const scannerFor = scannersFor(change.registry.persistence ?? NO_PATTERNS);
  const { misses } = change.read;
  const read = new Set<ChangedFile>();
  const scans = files.map((file) => {
    const readHead = (): Read => {
      read.add(file);
      return change.read.optional({ kind: "file", side: "head", path: file.path });
    };
    return { file, readHead, ...attempt(() => scannerFor(file), readHead) };
  });

  // While files are lacking, this is not the last round.
  let found = change.read.misses === misses ? scans.flatMap(({ hits }) => hits.slice(0, MOST_STARTERS)) : [];
  for (let step = 0; step < MOST_STEPS; step++) {
    const starters = startersFor(found);
    if (starters.length === 0) break;
    const patterns = new PatternSet(starters);
    const names = unique(starters.flatMap(({ keywords = [] }) => keywords));
    const mention = new RegExp(names.map((name) => name.replace(/\W/g, "\\$&")).join("|"));
    found = scans.flatMap((scan) => {
      const { file, readHead, hits } = scan;
      if (!mention.test(file.patch ?? "")) return [];
      // A caller is known only once the starter's file is read, so to read it too would cost another round.
      const calls = attempt(() => scannerOf(file, patterns), read.has(file) ? readHead : () => ABSENT).hits.filter(
        (call) => !hits.some(({ line, pattern }) => pattern.target && line === call.line),
      );
      const lines = new Set(calls.map(({ line }) => line));
      // What the callee does is surer than what its name suggests.
      scan.hits = [...hits.filter(({ line }) => !lines.has(line)), ...calls];
      return calls;
    });
  }
  return scans;
}
