import { quote, quoteSome } from "../base/text.ts";
import { finding, type Finding, type FindingCode } from "../findings/finding.ts";
import { settled, type Change } from "../policy/change.ts";
import { isReviewing } from "../policy/dispatch.ts";
import type { EvidenceKind } from "../policy/parse.ts";
import { agentFindings } from "./agents.ts";
import { assessmentFindings } from "./assessment.ts";
import { stillCounts } from "./binding.ts";
import { describeSection } from "./concepts.ts";
import type { Evidence } from "./gather.ts";
import { receiptFindings } from "./receipt.ts";
import { fileListFindings, pathsToList } from "./review-diff.ts";
import { hasSection, neededSections, sectionFindings } from "./review.ts";
import { scopeFindings, SECTION_FOR } from "./scope.ts";
import { sectionsFor } from "./sections.ts";
import { receiptTemplate, reviewTemplate } from "./templates.ts";

/** Holds each of the PR's claims against git, the rules and the other claims. */
export function evidenceFindings(change: Change, evidence: Evidence): Finding[] {
  const { digests, receipts, assessments, assignments } = evidence;
  const values = <T>(all: readonly { value: T }[]): T[] => all.map(({ value }) => value);
  return [
    ...evidence.findings,
    ...missingEvidence(change, evidence),
    ...reviewFindings(change, evidence),
    ...receipts.flatMap((receipt) => receiptFindings(change, receipt)),
    ...assignments.flatMap((assignment) => scopeFindings(change, assignment)),
    ...unreportedFindings(change, evidence),
    ...assessments.flatMap((assessment) => assessmentFindings(assessment, digests)),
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

function missingEvidence(change: Change, evidence: Evidence): Finding[] {
  const { dispatch } = change.registry;
  const { requirements, attached, assessments, digests } = evidence;
  const stale = assessments.filter(({ value }) => !digests.has(value.change_digest)).length;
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
      if (kind === "review") return finding(MISSING[kind], message, { template: reviewTemplate(change, evidence) });
      if (kind === "receipt") return finding(MISSING[kind], message, { template: receiptTemplate(change, evidence) });
      const fix = `Give the packet from \`review-gate dispatch ID --role ${reviewer}\` to a fresh reviewer, and commit its assessment.`;
      return finding(MISSING[kind], message, kind === "assessment" && reviewer ? { fix } : {});
    });
}

function reviewFindings(change: Change, evidence: Evidence): Finding[] {
  const { reviews, receipts } = evidence;
  if (reviews.length === 0) return [];
  const needed = neededSections(change.registry).filter((name) => name !== "files" || pathsToList(change).length > 0);
  const own = reviews.filter(({ inherited }) => !inherited);
  const lacking = needed.filter((name) => !hasSection(own, name));
  if (lacking.length > 0 && own.every(({ path }) => path === undefined))
    return [incompleteDescription(change, evidence, needed, lacking)];

  const baseCameIn = receipts.some(({ binding }) => binding === "before-merge");
  const listFindings = hasSection(reviews, "files")
    ? settled(
        change,
        `file lists ${baseCameIn} ${reviews.map(({ path, value }) => [path, value.listed.length]).join()}`,
        () => fileListFindings(change, reviews, baseCameIn),
      )
    : [];
  return [...sectionFindings(own, needed), ...listFindings];
}

/** One paste mends all that a description lacks, so it is one blocker. */
function incompleteDescription(change: Change, evidence: Evidence, needed: string[], lacking: string[]): Finding {
  const titles = quoteSome(
    lacking.map((name) => describeSection(name).title),
    lacking.length,
  );
  const template = reviewTemplate(change, evidence);
  const headed = needed.filter((name) =>
    evidence.reviews.some(({ value }) => sectionsFor(value.sections, name).length > 0),
  );
  return evidence.unmarkedBodyCounts && headed.length * 2 < needed.length
    ? finding("review/missing", `A rule requires a review, and the PR's description is none: it lacks ${titles}.`, {
        template,
      })
    : finding("review/missing-section", `The review in the PR's description has nothing of its own under ${titles}.`, {
        template,
        fix: "Fill those in, or put this in the review's place and answer its prompts.",
      });
}

/** What an assignment's `evidence_required` asks for, where the review's usual sections do not already. */
function unreportedFindings(change: Change, { assignments, reviews, receipts, requirements }: Evidence): Finding[] {
  // The template of a missing review has these sections too.
  if (reviews.length === 0 && requirements.evidence.includes("review") && !change.registry.severity?.[MISSING.review])
    return [];
  const alreadyAsked = reviews.length > 0 ? neededSections(change.registry) : [];
  const hasResults = receipts.some(({ value, binding }) => stillCounts(binding) && (value.checks?.length ?? 0) > 0);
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
