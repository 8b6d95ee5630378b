import type { Report } from "../generated/report.ts";
import { memoize, unique } from "../input/collections.ts";
import { sameLogin } from "../input/text.ts";
import { namesOf } from "../snapshot/diff.ts";
import type { ChangedFile } from "../snapshot/types.ts";
import type { CheckDefinition, RegistryFile, RuleDefinition } from "./parse.ts";
import { PathIndex } from "./path-index.ts";

export type Risk = Report["risk"];
export type EvidenceKind = NonNullable<RuleDefinition["evidence"]>[number];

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

const RISKS: Risk[] = ["low", "medium", "high", "critical"];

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
    const isEvidence = (path: string): boolean => path.startsWith(".review-gate/");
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
  const checks = new Map(
    Object.entries(registry.checks ?? {}).map(([id, definition]): [string, RequiredCheck] => [
      id,
      { id, definition, requiredBy: [] },
    ]),
  );
  for (const matched of rules) {
    for (const id of unique(matched.rule.require ?? [])) checks.get(id)?.requiredBy.push(matched);
  }
  return {
    rules,
    checks: [...checks.values()].filter(({ requiredBy }) => requiredBy.length > 0),
    evidence: unique(rules.flatMap(({ rule }) => rule.evidence ?? [])),
    risk: highestRisk(rules.map(({ rule }) => rule.risk)),
  };
}
