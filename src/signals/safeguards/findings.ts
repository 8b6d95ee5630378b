import type { Change } from "../../gate/change.ts";
import type { Finding } from "../../gate/findings.ts";
import { condense } from "../condense.ts";
import { agentAccessFindings } from "./agent-access.ts";
import { checkScriptFindings } from "./check-scripts.ts";
import { linkFindings } from "./links.ts";
import { pathSafeguards } from "./paths.ts";
import { registryFindings } from "./registry.ts";
import { testFindings } from "./tests.ts";
import { workflowFindings } from "./workflows.ts";

export function safeguardFindings(
  change: Change,
  requiredCheckIds: readonly string[] = Object.keys(change.registry.checks ?? {}),
): Finding[] {
  return [
    ...pathSafeguards(change.snapshot),
    ...condense(change, [
      ...registryFindings(change),
      ...workflowFindings(change),
      ...checkScriptFindings(change, requiredCheckIds),
      ...testFindings(change),
      ...agentAccessFindings(change),
      ...linkFindings(change),
    ]),
  ];
}
