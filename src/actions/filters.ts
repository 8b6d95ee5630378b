// A workflow's `paths` and `branches` filters. They look like the registry's globs but follow other rules: `**.js`
// crosses folders, `?` and `+` repeat the character before them, a folder's name covers nothing, and order matters.
import type { PathTest } from "../base/globs.ts";
import type { Trigger } from "./workflows.ts";

const TOKEN = /(?:\*{2,}\/)+|\*+|(\\.|\[[A-Za-z\d-]+\]|[^])([?+]?)/g;

function compile(pattern: string): RegExp {
  const source = pattern.replace(TOKEN, (token, atom: string | undefined, repeat: string | undefined) => {
    if (atom === undefined) return token === "*" ? "[^/]*" : token.endsWith("/") ? "(?:.*/)?" : ".*";
    const isClass = atom.length > 2;
    return (isClass ? atom : atom.slice(-1).replace(/[\\^$.*+?()[\]{}|]/, "\\$&")) + repeat;
  });
  try {
    return new RegExp(`^${source}$`, "s");
  } catch {
    // A range that runs backwards. GitHub refuses the workflow, so nothing starts it.
    return /(?!)/;
  }
}

/** The last pattern that matches decides. */
export function filterMatcher(patterns: readonly string[]): PathTest {
  const compiled = patterns.map((pattern) => ({
    wanted: !pattern.startsWith("!"),
    expression: compile(pattern.replace(/^!/, "")),
  }));
  return (name) => compiled.findLast(({ expression }) => expression.test(name))?.wanted ?? false;
}

function passes(only: string[] | undefined, ignored: string[] | undefined): PathTest {
  const isWanted = only ? filterMatcher(only) : () => true;
  const isIgnored = filterMatcher(ignored ?? []);
  return (name) => isWanted(name) && !isIgnored(name);
}

export function coversBranch(trigger: Trigger, branch: string): boolean {
  const tagsOnly = trigger.tags && !trigger.branches && !trigger.branchesIgnore;
  return !tagsOnly && passes(trigger.branches, trigger.branchesIgnore)(branch);
}

/** Whether a change to that one file starts the workflow. */
export function startsOnPath(trigger: Trigger): PathTest {
  return passes(trigger.paths, trigger.pathsIgnore);
}
