import { limits } from "../base/limits.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Report } from "../generated/report.ts";
import { signsOfAgent } from "../policy/agent-written.ts";
import type { Change } from "../policy/change.ts";
import type { EvidenceKind } from "../policy/parse.ts";
import { highestRisk, requirementsOf, type Requirements } from "../policy/requirements.ts";
import { assessmentLoader, type Assessment } from "./assessment.ts";
import { bindAssignments, type BoundAssignment } from "./assignment.ts";
import { attachmentsOf, combine, type DocumentLoader, type Loaded, type Loading } from "./attachments.ts";
import { bodyEvidence } from "./body.ts";
import { loadBodyReceipt, receiptLoader, type Receipt } from "./receipt.ts";
import { reviewLoader, reviewOf, type ReviewArtifact } from "./review.ts";

/** What the PR claims, and what the rules and its assignments ask of it. */
export interface Evidence {
  digest: string;
  signsOfAgent: string[];
  requirements: Requirements;
  attached: Report["evidence"]["attached"];
  /** A description with no marker is the review. */
  unmarkedBodyCounts: boolean;
  reviews: Loaded<ReviewArtifact>[];
  receipts: Loaded<Receipt>[];
  assessments: Loaded<Assessment>[];
  assignments: BoundAssignment[];
  /** About documents that could not be read or are not valid. */
  findings: Finding[];
}

export function gatherEvidence(change: Change): Evidence {
  const { snapshot, registry } = change;
  const { all, digest } = attachmentsOf(change);
  const tooMany = all.length > limits.evidenceFiles;
  const has = (kind: EvidenceKind): boolean => all.some((attachment) => attachment.kind === kind);
  const load = <T>(kind: EvidenceKind, loader: DocumentLoader<T>): Loading<T>[] =>
    tooMany
      ? []
      : all
          .filter((attachment) => attachment.kind === kind)
          .map((attachment) => loader.fromAttachment(change, attachment));

  const marked = bodyEvidence(snapshot.body, false);
  const signs = signsOfAgent(snapshot, registry, has("receipt") || marked.receipts.length > 0);
  const byRules = requirementsOf(change, signs.length > 0);
  const unmarkedBodyCounts = byRules.evidence.includes("review") && !has("review");
  const bodyReview = marked.review ?? (unmarkedBodyCounts ? bodyEvidence(snapshot.body, true).review : undefined);

  const reviews = combine(load("review", reviewLoader));
  if (bodyReview) reviews.loaded.push({ value: reviewOf(bodyReview.lines), path: undefined, lineOf: () => 1 });
  const receipts = combine([...load("receipt", receiptLoader), ...marked.receipts.map(loadBodyReceipt)]);
  const assessments = combine(load("assessment", assessmentLoader));
  const bound = tooMany ? { assignments: [], findings: [] } : bindAssignments(change, signs.length > 0);

  const risk = highestRisk([byRules.risk, ...bound.assignments.map(({ value }) => value.risk)]);
  const needsAssessment = risk === "critical" && !byRules.evidence.includes("assessment");
  return {
    digest,
    signsOfAgent: signs,
    requirements: {
      ...byRules,
      risk,
      evidence: needsAssessment ? [...byRules.evidence, "assessment"] : byRules.evidence,
    },
    attached: [
      ...all.map(({ kind, file }) => ({ kind, path: file.path })),
      ...bound.assignments
        .filter(({ selfDeclared }) => !selfDeclared)
        .map(({ path = null }) => ({ kind: "assignment", path })),
      ...(bodyReview ? [{ kind: "review", path: null }] : []),
      ...marked.receipts.map(() => ({ kind: "receipt", path: null })),
    ],
    unmarkedBodyCounts,
    reviews: reviews.loaded,
    receipts: receipts.loaded,
    assessments: assessments.loaded,
    assignments: bound.assignments,
    findings: [
      ...(tooMany
        ? [
            finding(
              "input/too-large",
              `The PR has ${all.length} evidence files, past the limit of ${limits.evidenceFiles}.`,
            ),
          ]
        : []),
      ...[reviews, receipts, assessments, bound].flatMap(({ findings }) => findings),
    ],
  };
}
