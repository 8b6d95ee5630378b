import type { Evidence } from "../../evidence/gather.ts";
import type { Report } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import type { Promotion } from "../promotion.ts";
import { approversOf } from "./approvers.ts";
import { assessorFindings, authorAccounts } from "./author.ts";
import { failuresOf } from "./failures.ts";
import { generatedAttributes } from "./file-roles.ts";
import { readingOf } from "./reading.ts";
import { earlierLooks, sinceReviews } from "./since.ts";

/** What a report holds for its reader's sake. It is made after the verdict, and has no part in it. */
export type Briefing = Pick<Report, "reading" | "author_says" | "assessor_says" | "since" | "failures" | "approvers">;

export const NO_BRIEFING: Briefing = {
  reading: { added: 0, removed: 0, first: [], rest: [], untested: false, risk: null },
  author_says: [],
  assessor_says: [],
  since: [],
  failures: [],
  approvers: null,
};

type Judged = Pick<Promotion, "checks" | "otherChecks" | "approvals" | "findings">;

const ciOf = ({ checks, otherChecks }: Judged): Report["checks"] => (otherChecks ? [...checks, otherChecks] : checks);

/** Makes the briefing's reads and none of its work, since collecting does this once in every round. */
export function askForBriefing(change: Change, judged: Judged): void {
  generatedAttributes(change);
  earlierLooks(change, judged.approvals);
  failuresOf(ciOf(judged), change.read);
}

export function briefingOf(change: Change, evidence: Evidence, judged: Judged): Briefing {
  return {
    reading: readingOf(change, evidence, judged.findings),
    author_says: authorAccounts(change, evidence),
    assessor_says: assessorFindings(evidence),
    since: sinceReviews(change, judged.approvals),
    failures: failuresOf(ciOf(judged), change.read),
    approvers: approversOf(change, judged.approvals),
  };
}
