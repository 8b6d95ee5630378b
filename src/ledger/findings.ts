import type { Change } from "../gate/change.ts";
import type { Finding } from "../gate/findings.ts";

export function ledgerFindings(_change: Change): Finding[] {
  return [];
}
