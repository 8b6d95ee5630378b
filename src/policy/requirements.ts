import { groupBy, memoize, unique } from "../base/collections.ts";
import { PathIndex } from "../base/path-index.ts";
import { sameLogin } from "../base/text.ts";
import type { Report } from "../generated/report.ts";
import { namesOf } from "../snapshot/diff.ts";
import type { ChangedFile } from "../snapshot/types.ts";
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

const matchFiles = memoize((registry: RegistryFile) =>
  memoize((files: readonly ChangedFile[]) => {
    // Evidence comes last, so that the paths shown as a rule's reason are the work itself.
    const paths = files.flatMap(namesOf);
    const isEvidence = placesOf(registry);
    return matchRules(registry, [...paths.filter((path) => !isEvidence(path)), ...paths.filter(isEvidence)]);
  }),
);

/** What the matching rules add up to. `author` is null where there is no PR. */
export function requirementsOf(
  registry: RegistryFile,
  files: readonly ChangedFile[],
  by: { agent: boolean; author: string | null },
): Requirements {
  const rules = matchFiles(registry)(files).filter(
    ({ rule, paths }) =>
      paths.length > 0 &&
      (rule.when !== "agent" || by.agent) &&
      !rule.except_authors?.some((login) => sameLogin(login, by.author)),
  );
  return {
    rules,
    checks: checksOf(registry, rules),
    evidence: unique(rules.flatMap(({ rule }) => rule.evidence ?? [])),
    risk: highestRisk(rules.map(({ rule }) => rule.risk)),
  };
}

/**
 * A merge queue commit holds the entries ahead of it too, and GitHub may merge them all on its status alone. So it also
 * needs the CI that their paths require.
 */
export function checksOfQueue(
  registry: RegistryFile,
  own: readonly RequiredCheck[],
  files: readonly ChangedFile[],
  queuePaths: readonly string[],
): RequiredCheck[] {
  const ownPaths = new Set(files.flatMap(namesOf));
  const rules = matchRules(
    registry,
    queuePaths.filter((path) => !ownPaths.has(path)),
  ).filter(({ rule, paths }) => paths.length > 0 && rule.when !== "agent");
  return checksOf(registry, rules).filter(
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
