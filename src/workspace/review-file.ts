import { sizeProblem } from "../base/document.ts";
import { quote, UserError } from "../base/text.ts";
import { bindingOf, stillCounts } from "../evidence/binding.ts";
import { coverageOf } from "../evidence/coverage.ts";
import { newReview, refreshReview } from "../evidence/draft.ts";
import { receiptLoader, type Receipt } from "../evidence/receipt.ts";
import { pathsToList } from "../evidence/review-diff.ts";
import { authorsLines, reviewLoader, sectionFindings } from "../evidence/review.ts";
import { sectionsAsked } from "../evidence/templates.ts";
import type { Finding } from "../findings/finding.ts";
import { namesOf } from "../snapshot/diff.ts";
import { insideRepository, readTextIfAny, replaceFile } from "./files.ts";
import { stepsOf } from "./run-checks.ts";
import { pathOf, type Work } from "./work.ts";

/** What the work is about, where its author has not said. */
export function subjectOf({ id, change, evidence, foreign }: Work): string {
  // The first commits of a branch that was cut from another are the other's.
  const commit = foreign.size > 0 ? undefined : change.snapshot.commitMessages[0];
  const said = evidence.assignments.find((assignment) => assignment.id === id)?.value.objective ?? commit;
  return said?.trim().split("\n")[0] || id;
}

/** The review brought up to date, starting from `existing` if there is one. `written` is a receipt newer than the work. */
export function draftedReview(work: Work, existing: string | null, written?: Receipt): string {
  const { change, evidence } = work;
  const current = written
    ? [written]
    : evidence.receipts.filter(({ binding }) => stillCounts(binding)).map(({ value }) => value);
  const results = current.flatMap(({ checks = [], earlier_results: earlier }) =>
    checks.filter(({ command }) => !earlier?.includes(command)),
  );
  const others = evidence.reviews.filter(({ path }) => path !== undefined && path !== pathOf(work, "review"));
  const changed = change.files.flatMap(namesOf);
  const listedElsewhere = coverageOf(
    others.flatMap(({ value }) => value.listed),
    changed,
  ).covered;
  return refreshReview(existing?.trim() ? existing : newReview(current[0]?.subject ?? subjectOf(work)), {
    sections: sectionsAsked(change, evidence),
    files: { toList: pathsToList(change), changed, listedElsewhere: existing === null ? undefined : listedElsewhere },
    results: current.length > 0 ? results : undefined,
    needsNoCommand: current.length > 0 && results.length === 0 && stepsOf(work).length === 0,
  });
}

export interface ReviewUpdate {
  path: string;
  action: "started" | "refreshed" | "kept";
  /** The lines that no longer hold. */
  removed: string[];
  /** The sections that the author has yet to fill in. */
  findings: Finding[];
  /** The code has changed since the author wrote it. */
  reread: boolean;
}

/** Starts the work's review, or refreshes its file list and results. */
export async function updateReview(work: Work, written?: Receipt): Promise<ReviewUpdate> {
  const path = pathOf(work, "review");
  const file = insideRepository(work.repository.root, path);
  const existing = readTextIfAny(file);
  const oversize = sizeProblem(existing ?? "");
  if (oversize) throw new UserError(`${quote(path)} was left as it is. ${oversize.message} ${oversize.fix}`);
  const text = draftedReview(work, existing, written);
  if (text !== existing) replaceFile(file, text);
  const kept = new Set(text.split(/\r?\n/));
  return {
    path,
    action: existing === null ? "started" : text === existing ? "kept" : "refreshed",
    removed: (existing ?? "").split(/\r?\n/).filter((line) => line.startsWith("- ") && !kept.has(line)),
    findings: sectionFindings(reviewLoader.fromText(text, path).loaded, sectionsAsked(work.change, work.evidence)),
    reread: existing !== null && (await predatesCode(work, path, existing)),
  };
}

/** Prose is written after a run, so it is about the code of the last receipt, or of the one that it was committed with. */
async function predatesCode(work: Work, path: string, text: string): Promise<boolean> {
  const proseOf = (review = ""): string =>
    reviewLoader
      .fromText(review, path)
      .loaded.flatMap(({ value }) => authorsLines(value))
      .join("\n");
  const prose = proseOf(text);
  if (!prose) return false;
  const receiptPath = pathOf(work, "receipt");
  const [review, receipt] = await Promise.all(
    [path, receiptPath].map(async (each) => (await work.repository.git.object(`HEAD:${each}`))?.bytes?.toString()),
  );
  const isOfOtherCode = ({ value }: { value: Receipt }): boolean => bindingOf(work.change, value) === "stale";
  return receipt !== undefined && proseOf(review) === prose
    ? receiptLoader.fromText(receipt, receiptPath).loaded.some(isOfOtherCode)
    : work.evidence.receipts.some((each) => each.path === receiptPath && isOfOtherCode(each));
}
