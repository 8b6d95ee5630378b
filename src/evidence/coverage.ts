import { groupBy } from "../base/collections.ts";
import { limits } from "../base/limits.ts";
import { visible } from "../base/text.ts";
import { composed, globFlaw } from "../base/globs.ts";
import { PathIndex } from "../base/path-index.ts";
import type { ListedPath } from "./file-list.ts";

export interface Coverage {
  covered: Set<string>;
  /** The firm entries that name none of the paths. */
  idle: ListedPath[];
}

/** Holds a list's entries against the changed paths. */
export function coverageOf(entries: readonly ListedPath[], paths: readonly string[]): Coverage {
  const keyOf = (path: string): string => visible(composed(path)).trim();
  const byName = groupBy(paths, keyOf);
  let index: PathIndex | undefined;
  let globs = 0;
  const patterns = new Map<string, string[]>();

  const matchesOf = ({ path, firm }: ListedPath): string[] => {
    const known = byName.get(keyOf(path)) ?? (firm ? patterns.get(path) : []);
    if (known) return known;
    // What has no wildcard is a folder, which costs next to nothing to look up.
    const isGlob = /[*?{]/.test(path);
    if (path.startsWith("!") || globFlaw(path) || (isGlob && ++globs > limits.listedGlobs)) return [];
    const found = (index ??= new PathIndex(paths)).matching([isGlob ? path.replace(/,\s+/g, ",") : path]);
    patterns.set(path, found);
    return found;
  };

  const matched = entries.map((entry) => ({ entry, matches: matchesOf(entry) }));
  const covered = new Set([...new Set(matched.map(({ matches }) => matches))].flat());
  // A line's loose readings are other spellings of its firm ones. Where one is a changed file, it was the right one.
  const misread = new Set(
    matched
      .filter(({ entry, matches }) => !entry.firm && matches.length > 0 && /[\s\\,;:#]/.test(entry.path))
      .map(({ entry }) => entry.line),
  );
  const idle = matched
    .filter(({ entry, matches }) => entry.firm && matches.length === 0 && !misread.has(entry.line))
    .map(({ entry }) => entry);
  return { covered, idle };
}
