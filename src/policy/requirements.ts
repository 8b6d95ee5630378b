import { groupBy, memoize, unique } from "../base/collections.ts";
import { PathIndex } from "../base/path-index.ts";
import { sameLogin } from "../base/text.ts";
import type { Report } from "../generated/report.ts";
import { namesOf } from "../snapshot/diff.ts";
import type { ChangedFile, Snapshot } from "../snapshot/types.ts";
import type { Change } from "./change.ts";
import { conditionsHold, conditionsOf, coversEveryPath } from "./conditions.ts";
import type { CheckDefinition, EvidenceKind, RegistryFile, RuleDefinition } from "./parse.ts";
import { placesOf } from "./places.ts";

export type Risk = Report["risk"];

/** A rule that applies, with the changed paths that made it. */
export interface MatchedRule {
  name: string;
  rule: RuleDefinition;
  paths: string[];
}

export interface RequiredCheck {
  id: string;
  definition: CheckDefinition;
  requiredBy: Pick<MatchedRule, "name" | "paths">[];
}

export interface Requirements {
  rules: MatchedRule[];
  checks: RequiredCheck[];
  evidence: EvidenceKind[];
  risk: Risk;
}

export const RISKS: Risk[] = ["low", "medium", "high", "critical"];

export function highestRisk(risks: readonly (Risk | undefined)[]): Risk {
  return RISKS.findLast((risk) => risks.includes(risk)) ?? "low";
}

/** Every rule with the paths it matches, whoever the author is. */
export function matchRules(registry: RegistryFile, paths: readonly string[]): MatchedRule[] {
  const index = new PathIndex(paths);
  return (registry.rules ?? []).map((rule) => ({
    name: rule.name ?? rule.paths.join(", "),
    rule,
    paths: index.matching(rule.paths),
  }));
}

/** The paths that can trigger a rule. An assignment is no evidence: it becomes authority. */
function workPaths(registry: RegistryFile, paths: readonly string[]): string[] {
  return paths.filter((path) => (placesOf(registry)(path)?.kind ?? "assignment") === "assignment");
}

const matchFiles = memoize((registry: RegistryFile) =>
  memoize((files: readonly ChangedFile[]) => {
    const work = workPaths(registry, files.flatMap(namesOf));
    const matched = matchRules(registry, work);
    if (work.length > 0) return matched.filter(({ paths }) => paths.length > 0);
    // With no work there is nothing to check. A hold, or who must approve for a branch or a label, is about the PR.
    return matched.filter(
      ({ rule }) => coversEveryPath(rule) && (rule.block ?? conditionsOf(rule).base ?? conditionsOf(rule).labels),
    );
  }),
);

/**
 * Whether one of these opened the PR and made every commit of it, and nobody else forced the branch onto commits that
 * were made for another. A snapshot that lists no commits goes by its author.
 */
export function isWhollyBy({ pull, commits = [] }: Snapshot, logins: readonly string[] = []): boolean {
  const makers = [pull?.author?.login, ...commits.map(({ login }) => login), ...(pull?.pushers ?? [])];
  return makers.every((maker) => logins.some((login) => sameLogin(login, maker)));
}

/** What the matching rules add up to. */
export function requirementsOf(change: Change, agentWritten: boolean): Requirements {
  const { snapshot, registry, files } = change;
  const rules = matchFiles(registry)(files).filter(
    ({ rule, paths }) =>
      conditionsHold(rule, change, paths, agentWritten) && !isWhollyBy(snapshot, rule.except_authors),
  );
  const onWork = rules.filter(({ paths }) => paths.length > 0);
  return {
    rules,
    checks: checksOf(registry, onWork),
    evidence: unique(onWork.flatMap(({ rule }) => rule.evidence ?? [])),
    risk: highestRisk(onWork.map(({ rule }) => rule.risk)),
  };
}

/**
 * A merge queue commit holds the entries ahead of it too, and GitHub may merge them all on its status alone. So it also
 * needs the CI that they require, and that of every path which is in it by some other way.
 */
export function checksOfQueue({ snapshot, registry, files }: Change, own: readonly RequiredCheck[]): RequiredCheck[] {
  const { queuePaths, queueChecks = [] } = snapshot.pull ?? {};
  if (!queuePaths) return [];
  const ownPaths = new Set(files.flatMap(namesOf));
  const others = workPaths(registry, queuePaths).filter((path) => !ownPaths.has(path));
  const rules = matchRules(registry, others).filter(
    ({ rule, paths }) => paths.length > 0 && Object.keys(conditionsOf(rule)).length === 0,
  );
  const ahead = { name: "an entry ahead in the queue", paths: [], rule: { paths: [], require: queueChecks } };
  return checksOf(registry, [...rules, ahead]).filter(
    ({ id, definition }) => definition.ci !== undefined && !own.some((check) => check.id === id),
  );
}

function checksOf({ checks = {} }: RegistryFile, rules: readonly MatchedRule[]): RequiredCheck[] {
  const askers = groupBy(
    rules.flatMap((matched) => unique(matched.rule.require ?? []).map((id) => ({ id, matched }))),
    ({ id }) => id,
  );
  return Object.entries(checks).flatMap(([id, definition]) => {
    const requiredBy = askers.get(id)?.map(({ matched }) => matched);
    return requiredBy ? [{ id, definition, requiredBy }] : [];
  });
}
