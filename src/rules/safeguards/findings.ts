import { safeguardCodes, type SafeguardDefinition } from "../../findings/codes/safeguards.ts";
import type { Finding } from "../../findings/finding.ts";
import { settled, type Change } from "../../policy/change.ts";
import { withoutIgnored } from "../../policy/overrides.ts";
import { condense, filesOfFinding } from "../condense.ts";
import { agentAccessFindings } from "./agent-access.ts";
import { assertionFindings } from "./assertions.ts";
import { certificateFindings } from "./certificates.ts";
import { checkScriptFindings } from "./check-scripts.ts";
import { configFindings } from "./configs.ts";
import { declarationTest } from "./declared.ts";
import { dependencyFindings } from "./dependencies.ts";
import { linkFindings } from "./links.ts";
import { migrationFindings } from "./migrations.ts";
import { pathSafeguards } from "./paths.ts";
import { registryFindings } from "./registry.ts";
import { scriptFindings } from "./scripts.ts";
import type { Signal } from "./signal.ts";
import { suppressionFindings } from "./suppressions.ts";
import { testFindings } from "./tests.ts";
import { workflowNotice } from "./workflow-notice.ts";
import { workflowTrustFindings } from "./workflow-trust.ts";
import { workflowFindings } from "./workflows.ts";

/** `requiredCheckIds` are the registry's checks that this change requires. */
export type Safeguard = (change: Change, requiredCheckIds: readonly string[]) => Signal[];

/** A safeguard is one file, and one entry here. */
const SAFEGUARDS: Record<string, Safeguard> = {
  pathSafeguards,
  registryFindings,
  workflowNotice,
  workflowFindings,
  workflowTrustFindings,
  checkScriptFindings,
  scriptFindings,
  configFindings,
  testFindings,
  assertionFindings,
  suppressionFindings,
  certificateFindings,
  migrationFindings,
  dependencyFindings,
  agentAccessFindings,
  linkFindings,
};

const DEFINITIONS: Record<string, SafeguardDefinition | undefined> = safeguardCodes;

/** `declared` is what the author's evidence says, or null when the PR attaches none. A hook among the `lasting` is not told again. */
export function safeguardFindings(
  change: Change,
  requiredCheckIds: readonly string[] = Object.keys(change.registry.checks ?? {}),
  declared: string | null = null,
  lasting: readonly Finding[] = [],
): Finding[] {
  const signals: Signal[] = Object.entries(SAFEGUARDS).flatMap(([name, safeguard]) =>
    settled(change, `${name} ${requiredCheckIds.join()}`, () => safeguard(change, requiredCheckIds)),
  );
  const items = withoutIgnored(
    [
      ...signals.filter(({ code }) => DEFINITIONS[code]?.advisory),
      ...lasting.filter(({ code }) => code === "persistence/hook"),
    ],
    change.registry,
  ).filter(({ severity }) => severity !== "note");
  const told = new Set(items.flatMap((item) => filesOfFinding(item).flatMap((path) => [path, `${item.code} ${path}`])));
  const isDeclared = declared === null ? undefined : declarationTest(declared);
  const findings = signals.flatMap(({ names, unexplained, ...found }): Finding[] => {
    const { givesWayTo = [], declaredBy } = DEFINITIONS[found.code] ?? {};
    if (givesWayTo.some((code) => told.has(`${code} ${found.path}`))) return [];
    if (unexplained?.every((path) => told.has(path))) return [{ ...found, severity: "note" }];
    const isUndeclared = found.severity !== "note" && declaredBy && isDeclared && !isDeclared(declaredBy, names);
    return [isUndeclared ? { ...found, undeclared: true } : found];
  });
  return condense(change, findings);
}
