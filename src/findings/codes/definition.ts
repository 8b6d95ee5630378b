import type { Severity } from "../../generated/report.ts";

export interface CodeDefinition {
  severity: Severity;
  /** When it is raised, as one sentence for docs/findings.md. */
  about: string;
  /** The fix, unless the finding gives a more exact one. */
  fix: string;
  /** A guess: no registry can make it block. */
  advisory?: true;
  /** No registry can change its severity. */
  fixed?: true;
  /** The gate could not decide: the verdict is `error`. */
  undecided?: true;
  /** A human must approve, even under `approvals: 0`. */
  needsApproval?: true;
}

export type Codes = Record<`${string}/${string}`, CodeDefinition>;
