// A rule's `when`. Every condition only narrows the PRs that a rule adds its requirements to.
import { nameMatcher } from "../base/globs.ts";
import { sameLogin } from "../base/text.ts";
import { hasBinaryName, namesOf } from "../snapshot/diff.ts";
import type { PullFacts, Snapshot } from "../snapshot/types.ts";
import type { Change } from "./change.ts";
import type { RuleDefinition } from "./parse.ts";
import { placesOf } from "./places.ts";

export type Conditions = Exclude<RuleDefinition["when"], string | undefined>;

export function conditionsOf({ when = "always" }: RuleDefinition): Conditions {
  return typeof when !== "string" ? when : when === "agent" ? { agent: true } : {};
}

/** The labels that make the rule apply. GitHub ignores their letter case. */
export function labelsFor(rule: RuleDefinition, pull: PullFacts | null): NonNullable<PullFacts["currentLabels"]> {
  const matchers = conditionsOf(rule).labels?.map((label) => nameMatcher(label.trim().toLowerCase())) ?? [];
  return pull?.currentLabels?.filter(({ name }) => matchers.some((matches) => matches(name.toLowerCase()))) ?? [];
}

/** A stacked PR lands in both of its bases. A checkout names a branch with its remote. */
function baseNames({ base, pull }: Snapshot): string[] {
  return [
    base.ref,
    pull?.target ?? base.ref.replace(/^(?:refs\/heads\/|(?:refs\/remotes\/)?(?:origin|upstream)\/)/, ""),
  ];
}

/** A file whose lines cannot be counted may have any number, unless it is plainly an image or the like. */
function sizeOf({ files, registry, isGenerated }: Change, paths: readonly string[]): { files: number; lines: number } {
  const matched = new Set(paths.filter((path) => !isGenerated(path) && !placesOf(registry)(path)));
  const counted = files.filter((file) => namesOf(file).some((name) => matched.has(name)));
  const lines = counted.map(({ path, changedLines }) => changedLines ?? (hasBinaryName(path) ? 0 : Infinity));
  return { files: counted.length, lines: lines.reduce((sum, each) => sum + each, 0) };
}

/** `paths` are the changed paths that the rule matches. */
export function conditionsHold(
  rule: RuleDefinition,
  change: Change,
  paths: readonly string[],
  agentWritten: boolean,
): boolean {
  const { snapshot } = change;
  const { agent, base, labels, authors, lines_over: lines, files_over: files } = conditionsOf(rule);
  // The type makes a new key of the schema need its test.
  const holds: Record<keyof Conditions, boolean> = {
    agent: !agent || agentWritten,
    base: base?.some((pattern) => baseNames(snapshot).some(nameMatcher(pattern.replace(/^refs\/heads\//, "")))) ?? true,
    labels: !labels || labelsFor(rule, snapshot.pull).length > 0,
    authors: authors?.some((login) => sameLogin(login, snapshot.pull?.author?.login)) ?? true,
    lines_over: lines === undefined || sizeOf(change, paths).lines > lines,
    files_over: files === undefined || sizeOf(change, paths).files > files,
  };
  return Object.values(holds).every(Boolean);
}
