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
  /** `/waive` cannot set it aside. That goes for every undecided code too. */
  unwaivable?: true;
  /** Whose word it is, where it is neither advice nor a fact that the gate verified. */
  mark?: "claim" | "manual";
  /** Among things to judge, the lower comes first. Codes with none come last, in the catalogue's order. */
  rank?: number;
  /** Whether it alone is worth a comment on a person's PR. By default every finding but a note is. */
  news?: boolean;
  /** An independent reviewer's packet lists it among the open risks. */
  risk?: true;
  /** Who must act on it, where its severity would suggest someone else. */
  move?: "author" | "maintainer";
  /** Its path and line are the base's, and not the head's. */
  onBase?: true;
}

export type Codes = Record<`${string}/${string}`, CodeDefinition>;

export const RANKS = { contradiction: 10, decision: 20, continuation: 30, manual: 40, safeguard: 50, persistence: 60 };
