// A workflow's path filter, as a registry's globs.
import { startsOnPath } from "../../actions/filters.ts";
import type { Trigger } from "../../actions/workflows.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { globFaults, globFlaw, pathMatcher } from "../../base/globs.ts";

/** Registry globs for the paths that are sure to start the workflow. Empty if there is no such list. */
export function globsOfFilter(trigger: Trigger, files: readonly string[]): string[] {
  return globListsOfFilter(trigger, files)[0] ?? [];
}

/**
 * In a filter, a later pattern takes paths back in. In a rule, an exclusion subtracts wherever it stands. So patterns
 * with different exclusions after them need a rule each.
 */
export function globListsOfFilter(trigger: Trigger, files: readonly string[]): string[][] {
  const isExclusion = (pattern: string): boolean => pattern.startsWith("!");
  const inverted = (trigger.pathsIgnore ?? []).map((pattern) =>
    isExclusion(pattern) ? pattern.slice(1) : `!${pattern}`,
  );
  const patterns = [...(trigger.paths ?? ["**"]), ...inverted];
  const starts = startsOnPath(trigger);
  const wanted = patterns.flatMap((pattern, index) =>
    isExclusion(pattern) ? [] : { pattern, later: patterns.slice(index).filter(isExclusion) },
  );

  return [...groupBy(wanted, ({ later }) => later.length).values()].flatMap((group) => {
    const exclusions = (group[0]?.later ?? []).map((pattern) => toGlobs(pattern.slice(1)));
    if (exclusions.some((globs) => globs.length === 0)) return [];
    const excluded = unique(exclusions.flat()).map((glob) => `!${glob}`);
    const included = unique(group.flatMap(({ pattern }) => toGlobs(pattern))).filter((glob) => {
      if (globFaults([glob, ...excluded], []).length > 0) return false;
      const matched = files.filter(pathMatcher([glob, ...excluded]));
      return matched.length > 0 && matched.every(starts);
    });
    return included.length > 0 ? [[...included, ...excluded]] : [];
  });
}

/** Globs that match what the pattern does, or none where it uses something that globs lack. */
function toGlobs(pattern: string): string[] {
  // `**.js` is any such file at any depth, and `docs**` is anything whose path begins so.
  const glob = pattern.replace(/(^|\/)\*\*(?=[^/*])/g, "$1**/*");
  const globs = /[^/*]\*\*$/.test(glob) ? [glob.slice(0, -1), `${glob.slice(0, -1)}/**`] : [glob];
  return globs.some((each) => /[?+{}\\]|[^/]\*\*|\*\*[^/]/.test(each) || globFlaw(each)) ? [] : globs;
}
