import type { Finding } from "../../findings/finding.ts";
import { settled, type Change } from "../../policy/change.ts";
import { condense } from "../condense.ts";
import { agentAccessFindings } from "./agent-access.ts";
import { checkScriptFindings } from "./check-scripts.ts";
import { linkFindings } from "./links.ts";
import { pathSafeguards } from "./paths.ts";
import { registryFindings } from "./registry.ts";
import { testFindings } from "./tests.ts";
import { workflowFindings } from "./workflows.ts";

/** `requiredCheckIds` are the registry's checks that this change requires. */
export type Safeguard = (change: Change, requiredCheckIds: readonly string[]) => Finding[];

/** A safeguard is one file, and one entry here. */
const SAFEGUARDS: Record<string, Safeguard> = {
  pathSafeguards,
  registryFindings,
  workflowFindings,
  checkScriptFindings,
  testFindings,
  agentAccessFindings,
  linkFindings,
};

export function safeguardFindings(
  change: Change,
  requiredCheckIds: readonly string[] = Object.keys(change.registry.checks ?? {}),
  _declared: string | null = null,
): Finding[] {
  return condense(
    change,
    Object.entries(SAFEGUARDS).flatMap(([name, safeguard]) =>
      settled(change, `${name} ${requiredCheckIds.join()}`, () => safeguard(change, requiredCheckIds)),
    ),
  );
}
