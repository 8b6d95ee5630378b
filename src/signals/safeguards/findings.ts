import type { Change } from "../../gate/change.ts";
import type { Finding } from "../../gate/findings.ts";
import { pathSafeguards } from "./paths.ts";

export function safeguardFindings(
  change: Change,
  _requiredCheckIds: readonly string[] = Object.keys(change.registry.checks ?? {}),
): Finding[] {
  return pathSafeguards(change.snapshot);
}
