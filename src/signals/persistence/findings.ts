import type { Change } from "../../gate/change.ts";
import type { Finding } from "../../gate/findings.ts";

/** `declared` is what the reviews and the receipts' continuations say, or null when the PR attaches neither. */
export function persistenceFindings(_change: Change, _declared: string | null): Finding[] {
  return [];
}
