import { limits } from "../base/limits.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Report } from "../generated/report.ts";
import { signsOfAgent } from "../policy/agent-written.ts";
import type { Change } from "../policy/change.ts";
import type { EvidenceKind } from "../policy/parse.ts";
import { placesOf } from "../policy/places.ts";
import { highestRisk, requirementsOf, type Requirements } from "../policy/requirements.ts";
import { assessmentLoader, type Assessment } from "./assessment.ts";
import { bindAssignments, type BoundAssignment } from "./assignment.ts";
import { attachmentsOf, combine, type DocumentLoader, type Loaded, type Loading } from "./attachments.ts";
import { bindingOf, stillCounts, type Binding } from "./binding.ts";
import { bodyEvidence } from "./body.ts";
import { templatePrompts } from "./pull-template.ts";
import { loadBodyReceipt, receiptLoader, type Receipt } from "./receipt.ts";
import { hasSection, isBareDraft, neededSections, reviewLoader, reviewOf, type ReviewArtifact } from "./review.ts";

export interface BoundReceipt extends Loaded<Receipt> {
  binding: Binding;
  /** It came with an unmerged branch that this one was cut from, and this work has a receipt of its own. */
  inherited: boolean;
}

/** What the PR claims, and what the rules and its assignments ask of it. */
export interface Evidence {
  digest: string;
  mergeBase: string | null;
  signsOfAgent: string[];
  requirements: Requirements;
  attached: Report["evidence"]["attached"];
  /** A description with no marker is the review. */
  unmarkedBodyCounts: boolean;
  /** The digests under which a claim or an assessment counts: this one, and those it had before merges of the base. */
  digests: Set<string>;
  /** Those of a branch that this one was cut from come last. */
  reviews: (Loaded<ReviewArtifact> & { inherited: boolean })[];
  receipts: BoundReceipt[];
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
  const reviews = combine(load("review", reviewLoader));
  // `run` starts a review file, which must not hide the one that its author keeps in the description.
  const onlyDrafts =
    Boolean(snapshot.body?.trim()) &&
    reviews.loaded.length === all.filter(({ kind }) => kind === "review").length &&
    reviews.loaded.every(({ value }) => isBareDraft(value)) &&
    neededSections(registry).some((name) => !hasSection(reviews.loaded, name));
  const unmarkedBodyCounts = byRules.evidence.includes("review") && (!has("review") || onlyDrafts);
  const bodyReview = marked.review ?? (unmarkedBodyCounts ? bodyEvidence(snapshot.body, true).review : undefined);
  if (bodyReview) {
    const asWritten = reviewOf(bodyReview.lines);
    // A description with no section has nothing for a template to explain, and so costs no reads.
    const { prompts, findings } =
      asWritten.sections.length > 0 ? templatePrompts(change) : { prompts: undefined, findings: [] };
    reviews.loaded.push({
      value: prompts?.size ? reviewOf(bodyReview.lines, prompts) : asWritten,
      path: undefined,
      lineOf: () => 1,
    });
    reviews.findings.push(...findings);
  }

  const loadedReceipts = combine([...load("receipt", receiptLoader), ...marked.receipts.map(loadBodyReceipt)]);
  const receipts = bindReceipts(change, loadedReceipts.loaded);
  const folderOf = (path = ""): string | undefined => placesOf(registry)(path)?.id;
  const inheritedFolders = receipts.flatMap(({ inherited, path }) => (inherited && folderOf(path)) || []);
  const cameAlong = ({ path }: Loaded<ReviewArtifact>): boolean => inheritedFolders.includes(folderOf(path) ?? "");
  // With no other review, this one answers for the PR, and so the reviewer must be shown what it says.
  const hasOwnReview = !reviews.loaded.every(cameAlong);
  const assessments = combine(load("assessment", assessmentLoader));
  const bound = tooMany ? { assignments: [], findings: [], merged: [] } : bindAssignments(change, signs.length > 0);

  const risk = highestRisk([byRules.risk, ...bound.assignments.map(({ value }) => value.risk)]);
  const needsAssessment = risk === "critical" && !byRules.evidence.includes("assessment");
  return {
    digest,
    mergeBase: snapshot.mergeBase,
    digests: new Set([
      digest,
      ...receipts
        .filter(({ binding }) => stillCounts(binding))
        .flatMap(({ value }) => [value.change_digest ?? digest, ...(value.ran_on?.earlier_digests ?? [])]),
    ]),
    signsOfAgent: signs,
    requirements: {
      ...byRules,
      risk,
      evidence: needsAssessment ? [...byRules.evidence, "assessment"] : byRules.evidence,
    },
    attached: [
      ...all
        .filter((each) => !bound.merged.some(({ file }) => file === each.file))
        .map(({ kind, file }) => ({ kind, path: file.path })),
      ...bound.assignments
        .filter(({ selfDeclared }) => !selfDeclared)
        .map(({ path = null }) => ({ kind: "assignment", path })),
      ...(bodyReview ? [{ kind: "review", path: null }] : []),
      ...marked.receipts.map(() => ({ kind: "receipt", path: null })),
    ],
    unmarkedBodyCounts,
    reviews: ownFirst(reviews.loaded.map((each) => ({ ...each, inherited: hasOwnReview && cameAlong(each) }))),
    receipts: ownFirst(receipts),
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
      ...[reviews, loadedReceipts, assessments, bound].flatMap(({ findings }) => findings),
    ],
  };
}

function bindReceipts(change: Change, receipts: readonly Loaded<Receipt>[]): BoundReceipt[] {
  const bound = receipts.map((receipt) => ({ ...receipt, binding: bindingOf(change, receipt.value) }));
  const own = bound.find(({ binding }) => stillCounts(binding));
  return bound.map((each) => ({
    ...each,
    inherited: own !== undefined && each.binding === "stale" && each.path !== undefined,
  }));
}

function ownFirst<T extends { inherited: boolean }>(documents: readonly T[]): T[] {
  return documents.toSorted((a, b) => Number(a.inherited) - Number(b.inherited));
}
