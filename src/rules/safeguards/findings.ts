import { settled, type Change } from "../../policy/change.ts";
import type { Finding } from "../../findings/finding.ts";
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
    ...settled(change, "paths", () => pathSafeguards(change.snapshot)),
    ...condense(change, [
      ...settled(change, "registry", registryFindings),
      ...settled(change, "workflows", workflowFindings),
      ...settled(change, `scripts ${requiredCheckIds.join()}`, () => checkScriptFindings(change, requiredCheckIds)),
      ...settled(change, "tests", testFindings),
      ...settled(change, "access", agentAccessFindings),
      ...settled(change, "links", linkFindings),
    ]),
  ];
}
