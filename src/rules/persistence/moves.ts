// Code that the change took from another file starts nothing new, even if it was adjusted to its new place.
import { groupBy } from "../../base/collections.ts";
import { fileKindOf } from "../../classifier/file-kinds.ts";
import type { Hit } from "../../classifier/match.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { FileScan } from "./scans.ts";

/** One line such as `while True:` is the same everywhere, so a move is recognised by this many around it. */
const RUN = 4;
const LEAST_SHARED = 0.75;
const MOST_PLACES = 20;

/** A line's words, without those that say whose its names are, which a move changes. */
function wordsOf(text: string): string[] {
  return (
    text.replace(/\b(?:[\w$]{1,60}[?!]?(?:\.|->|::))+(?=[a-zA-Z_])|\b(?:await|const|let|var)\b/g, "").match(/\w+/g) ??
    []
  );
}

interface Place {
  path: string;
  line: number;
  /** The line's own words. */
  key: string;
  /** The words of the run that it begins, and of the one that it ends. */
  runs: () => Set<string>[];
}

function placesOf(file: ChangedFile, kind: "added" | "removed"): Place[] {
  const lines = linesOf(file, kind)
    .map(({ line, text }) => ({ line, words: wordsOf(text) }))
    .filter(({ words }) => words.length > 0);
  return lines.map(({ line, words }, index) => ({
    path: file.previousPath ?? file.path,
    line,
    key: words.join(),
    runs: () =>
      [index, index + 1 - RUN]
        .map((first) => (first < 0 ? [] : lines.slice(first, first + RUN)))
        .map((run) => new Set(run.length < RUN ? [] : run.flatMap((each) => each.words))),
  }));
}

/** Nearly the same words, and all the same numbers: another port or interval is news. */
function areAlike(added: ReadonlySet<string>, removed: ReadonlySet<string> = new Set()): boolean {
  const gained = [...added].filter((word) => !removed.has(word));
  const shared = added.size - gained.length;
  return shared > LEAST_SHARED * Math.max(added.size, removed.size) && !gained.some((word) => /^\d/.test(word));
}

/** For each hit whose lines the change took from another shipped file, that file. */
export function originsOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  const origins = new Map<Hit, string>();
  const keys = new Set(scans.flatMap(({ hits }) => hits.map(({ text }) => wordsOf(text).join())));
  const longest = [...keys].map((key) => key.split(",").reduce((a, b) => (b.length > a.length ? b : a)));
  if (keys.size === 0) return origins;
  const mention = new RegExp(`^-.*?(?:${[...new Set(longest)].join("|")})`, "m");
  const removed = groupBy(
    files
      .filter((file) => fileKindOf(file.previousPath ?? file.path) && mention.test(file.patch ?? ""))
      .flatMap((file) => placesOf(file, "removed").filter(({ key }) => keys.has(key))),
    ({ key }) => key,
  );
  for (const { file, hits } of removed.size > 0 ? scans : []) {
    const added = new Map(placesOf(file, "added").map((place) => [place.line, place]));
    // A unit, a hook or a workflow is what it is by its path, so the same lines under a new name are a new thing.
    for (const hit of hits.filter(({ pattern }) => pattern.name !== "file")) {
      const place = added.get(hit.line);
      const runs = place?.runs() ?? [];
      const origin = (removed.get(place?.key ?? "") ?? [])
        .filter(({ path }) => path !== place?.path)
        .slice(0, MOST_PLACES)
        .find((old) => old.runs().some((run, side) => areAlike(runs[side] ?? new Set(), run)));
      if (origin) origins.set(hit, origin.path);
    }
  }
  return origins;
}
