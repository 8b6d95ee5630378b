// A workflow's path filter, as a registry's globs.
import { startsOnPath } from "../../actions/filters.ts";
import type { Trigger } from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import { globFaults, globFlaw, pathMatcher } from "../../base/globs.ts";

/** Registry globs for the paths that are sure to start the workflow. Empty if there is no such list. */
export function globsOfFilter(trigger: Trigger, files: readonly string[]): string[] {
  const ignored = (trigger.pathsIgnore ?? []).filter((pattern) => !pattern.startsWith("!"));
  const patterns = [...(trigger.paths ?? ["**"]), ...ignored.map((pattern) => `!${pattern}`)];
  const exclusions = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => toGlobs(pattern.slice(1)));
  if (exclusions.some((globs) => globs.length === 0)) return [];
  const excluded = unique(exclusions.flat()).map((glob) => `!${glob}`);

  const starts = startsOnPath(trigger);
  const included = unique(patterns.filter((pattern) => !pattern.startsWith("!")).flatMap(toGlobs)).filter((glob) => {
    if (globFaults([glob, ...excluded], []).length > 0) return false;
    const matched = files.filter(pathMatcher([glob, ...excluded]));
    return matched.length > 0 && matched.every(starts);
  });
  return included.length > 0 ? [...included, ...excluded] : [];
}

/** Globs that match what the pattern does, or none where it uses something that globs lack. */
function toGlobs(pattern: string): string[] {
  // `**.js` is any such file at any depth, and `docs**` is anything whose path begins so.
  const glob = pattern.replace(/(^|\/)\*\*(?=[^/*])/g, "$1**/*");
  const globs = /[^/*]\*\*$/.test(glob) ? [glob.slice(0, -1), `${glob.slice(0, -1)}/**`] : [glob];
  return globs.some((each) => /[?+{}\\]|[^/]\*\*|\*\*[^/]/.test(each) || globFlaw(each)) ? [] : globs;
}
