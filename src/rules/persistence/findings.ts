import { groupBy, memoize } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import { areIpv6Twins } from "../../classifier/judgements/sockets.ts";
import { PatternSet, shippedPatterns, type Pattern } from "../../classifier/patterns.ts";
import { scannerOf, type Scan } from "../../classifier/scan.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { registryNames } from "../../policy/parse.ts";
import { placesOf } from "../../policy/places.ts";
import { isRegular } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { assertionsOf, isDeclared } from "./declared.ts";
import { handlingOf, messageOfThing, thingsOf } from "./describe.ts";
import { originFinder } from "./moves.ts";

const NO_PATTERNS: Pattern[] = [];
const MOST_NAMED = 20;

/** The round that brings the whole files does not search every patch again. */
const scannersFor = memoize((custom: Pattern[]) => {
  const patterns = new PatternSet([...custom, ...shippedPatterns()]);
  return memoize((file: ChangedFile) => scannerOf(file, patterns));
});

function scan(change: Change, file: ChangedFile): Scan {
  try {
    const scanner = scannersFor(change.registry.persistence ?? NO_PATTERNS)(file);
    return scanner(() => change.read.file("head", file.path));
  } catch {
    // Advice must never cost the verdict. A parser that runs out of stack on deep nesting ends up here.
    return { hits: [], gap: "the content could not be parsed" };
  }
}

/** No new server starts, so one note does for all the files. */
function noteOnTwins(scans: readonly (Scan & { file: ChangedFile })[]): Finding[] {
  const paths = scans.map(({ file }) => file.path);
  if (paths.length === 0) return [];
  const message = `Only adds IPv6 addresses for ports that already had a listener, in ${count(paths.length, "file")}: ${quoteSome(paths, MOST_NAMED)}.`;
  const signal = finding("persistence/listener", message, { path: paths[0], line: scans[0]?.hits[0]?.line });
  return [{ ...signal, severity: "note", fix: "Confirm that they are no more public than the addresses beside them." }];
}

/** `declared` is what the reviews and the receipts' continuations say, or null when the PR attaches neither. */
export function persistenceFindings(change: Change, declared: string | null): Finding[] {
  const scans = change.files
    .filter(({ path, after }) => isRegular(after) && !change.isGenerated(path) && !placesOf(change.registry)(path))
    // The registry quotes what its own patterns look for.
    .filter(({ path }) => !registryNames(change.snapshot.registryPath).includes(path))
    .map((file) => ({ file, ...scan(change, file) }));

  const twins = new Set(
    scans.filter(({ file, hits }) =>
      areIpv6Twins(
        hits.map(({ text }) => text),
        file,
      ),
    ),
  );

  const originsIn = originFinder(change.files);
  let assertions: string[] | undefined;
  const signals = scans
    .filter((each) => !twins.has(each))
    .flatMap(({ file, hits }) =>
      thingsOf(hits, file.path).map((thing): Finding => {
        const { path } = file;
        const signal = finding(`persistence/${thing.category}`, messageOfThing(thing), {
          path,
          line: thing.hits[0].line,
        });
        const origins = thing.hits.map(originsIn(file));
        // Nothing new starts, but code in another file may be reached at another time.
        if (origins[0] !== undefined && !origins.includes(undefined)) {
          const message = `Only moved here from ${quote(origins[0])}. ${signal.message}`;
          return { ...signal, severity: "note", message, fix: "Confirm that it is still started as it was before." };
        }
        const undeclared = declared !== null && !isDeclared((assertions ??= assertionsOf(declared)), thing, path);
        return { ...signal, fix: [signal.fix, ...handlingOf(thing)].join(" "), ...(undeclared && { undeclared }) };
      }),
    );

  const gaps = [...groupBy(scans, ({ gap }) => gap)].flatMap(([gap, files]) => {
    if (gap === undefined) return [];
    const paths = files.map(({ file }) => file.path);
    const message = `Not fully scanned for persistence, because ${gap}: ${count(paths.length, "file")}, ${quoteSome(paths, MOST_NAMED)}.`;
    return finding("persistence/not-scanned", message, paths.length === 1 ? { path: paths[0] } : {});
  });
  return [...signals, ...noteOnTwins([...twins]), ...gaps];
}
