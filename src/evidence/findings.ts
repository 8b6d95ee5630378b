import { quote } from "../base/text.ts";
import { finding, type Finding, type FindingCode } from "../findings/finding.ts";
import { settled, type Change } from "../policy/change.ts";
import { isReviewing } from "../policy/dispatch.ts";
import type { EvidenceKind } from "../policy/parse.ts";
import { agentFindings } from "./agents.ts";
import { assessmentFindings } from "./assessment.ts";
import { describeSection } from "./concepts.ts";
import type { Evidence } from "./gather.ts";
import { receiptFindings } from "./receipt.ts";
import { fileListFindings, pathsToList } from "./review-diff.ts";
import { hasSection, neededSections, sectionFindings } from "./review.ts";
import { scopeFindings, SECTION_FOR } from "./scope.ts";

/** Holds each of the PR's claims against git, the rules and the other claims. */
export function evidenceFindings(change: Change, evidence: Evidence): Finding[] {
  const { digest, receipts, assessments, assignments } = evidence;
  const values = <T>(all: readonly { value: T }[]): T[] => all.map(({ value }) => value);
  return [
    ...evidence.findings,
    ...missingEvidence(change, evidence),
    ...settled(change, `reviews ${evidence.reviews.map(({ path }) => path).join()}`, () =>
      reviewFindings(change, evidence),
    ),
    ...receipts.flatMap((receipt) => receiptFindings(change, receipt, digest)),
    ...assignments.flatMap((assignment) => scopeFindings(change, assignment)),
    ...unreportedFindings(change, evidence),
    ...assessments.flatMap((assessment) => assessmentFindings(assessment, digest)),
    ...receipts.flatMap((receipt) =>
      agentFindings(receipt, change.registry.dispatch, values(assignments), values(assessments)),
    ),
  ];
}

export const MISSING: Record<EvidenceKind, FindingCode> = {
  review: "review/missing",
  receipt: "receipt/missing",
  assignment: "scope/missing-assignment",
  assessment: "assessment/missing",
};

function missingEvidence(
  { registry: { dispatch } }: Change,
  { requirements, attached, assessments, digest }: Evidence,
): Finding[] {
  const stale = assessments.filter(({ value }) => value.change_digest !== digest).length;
  // A file that is attached but invalid has a finding of its own.
  const isThere = (kind: EvidenceKind): boolean =>
    attached.filter((each) => each.kind === kind).length > (kind === "assessment" ? stale : 0);
  const reviewer = Object.keys(dispatch?.roles ?? {}).find((role) => isReviewing(dispatch, role));
  return requirements.evidence
    .filter((kind) => !isThere(kind))
    .map((kind) => {
      const rule = requirements.rules.find((matched) => matched.rule.evidence?.includes(kind));
      const asker = rule
        ? `the rule ${quote(rule.name)} requires one${rule.rule.when === "agent" ? " of an agent's PR" : ""}`
        : "critical risk requires one";
      const message = `There is no ${kind === "assessment" ? "current " : ""}${kind}, and ${asker}.`;
      const fix = `Give the packet from \`review-gate dispatch ID --role ${reviewer}\` to a fresh reviewer, and commit its assessment.`;
      return finding(MISSING[kind], message, kind === "assessment" && reviewer ? { fix } : {});
    });
}

function reviewFindings(change: Change, { reviews }: Evidence): Finding[] {
  if (reviews.length === 0) return [];
  const needed = neededSections(change.registry).filter((name) => name !== "files" || pathsToList(change).length > 0);
  return [
    ...sectionFindings(reviews, needed),
    ...(hasSection(reviews, "files") ? fileListFindings(change, reviews) : []),
  ];
}

/** What an assignment's `evidence_required` asks for, where the review's usual sections do not already. */
function unreportedFindings(change: Change, { assignments, reviews, receipts, digest }: Evidence): Finding[] {
  const alreadyAsked = reviews.length > 0 ? neededSections(change.registry) : [];
  const hasResults = receipts.some(({ value }) => value.change_digest === digest && (value.checks?.length ?? 0) > 0);
  return assignments.flatMap(({ id, value }) =>
    (value.evidence_required ?? []).flatMap((item) => {
      const section = SECTION_FOR[item];
      if (alreadyAsked.includes(section) || hasSection(reviews, section) || (section === "commands" && hasResults))
        return [];
      const message = `The assignment ${quote(id)} requires ${quote(item)}, and no review has a filled ${quote(describeSection(section).title)} section.`;
      return [finding("scope/missing-evidence", message, { path: reviews[0]?.path })];
    }),
  );
}

/** Everything that the author has said about what keeps running, or null where they have said nothing at all. */
export function declarations({ reviews, receipts }: Evidence): string | null {
  if (reviews.length + receipts.length === 0) return null;
  const continuations = receipts.map(({ value }) => value.continuation).filter(({ kind }) => kind !== "none");
  return [
    ...reviews.map(({ value }) => value.prose),
    ...continuations.flatMap(({ kind: _kind, ...said }) => Object.values(said)),
  ].join("\n");
}
