import type { ClaimedResult } from "../generated/receipt.ts";
import { coverageOf } from "../evidence/coverage.ts";
import { newReview, refreshReview } from "../evidence/draft.ts";
import { pathsToList } from "../evidence/review-diff.ts";
import { neededSections } from "../evidence/review.ts";
import { SECTION_FOR } from "../evidence/scope.ts";
import { unique } from "../base/collections.ts";
import { sizeProblem } from "../base/document.ts";
import { quote, UserError } from "../base/text.ts";
import { namesOf } from "../snapshot/diff.ts";
import { insideRepository, readTextIfAny, replaceFile } from "./files.ts";
import { pathOf, type Work } from "./work.ts";

/** What the work is about, where its author has not said. */
export function subjectOf({ id, change, evidence }: Work): string {
  const [firstCommit] = change.snapshot.commitMessages;
  const said = evidence.assignments.find((assignment) => assignment.id === id)?.value.objective ?? firstCommit;
  return said?.trim().split("\n")[0] || id;
}

export function sectionsOf({ change, evidence }: Work): string[] {
  const asked = evidence.assignments.flatMap(({ value }) =>
    (value.evidence_required ?? []).map((item) => SECTION_FOR[item]),
  );
  return unique([...neededSections(change.registry), ...asked]);
}

/** The review as `draft` would leave it, starting from `existing` if there is one. */
export function draftedReview(work: Work, existing: string | null): string {
  const { change, evidence } = work;
  const current = evidence.receipts
    .map(({ value }) => value)
    .filter(({ change_digest }) => change_digest === evidence.digest);
  const others = evidence.reviews.filter(({ path }) => path !== undefined && path !== pathOf(work, "review"));
  const changed = change.files.flatMap(namesOf);
  return refreshReview(existing?.trim() ? existing : newReview(current[0]?.subject ?? subjectOf(work)), {
    sections: sectionsOf(work),
    files: {
      toList: pathsToList(change),
      changed,
      listedElsewhere:
        existing === null
          ? undefined
          : coverageOf(
              others.flatMap(({ value }) => value.listed),
              changed,
            ).covered,
    },
    results: current.length > 0 ? current.flatMap(({ checks = [] }) => checks) : undefined,
  });
}

/** Passes the work's review through `edit`. A result of null writes nothing. */
export function editReview(
  work: Work,
  edit: (existing: string | null) => string | null,
): { path: string; text: string | null; action: "Started" | "Refreshed" | "Kept"; removed: string[] } {
  const path = pathOf(work, "review");
  const file = insideRepository(work.repository.root, path);
  const existing = readTextIfAny(file);
  const oversize = sizeProblem(existing ?? "");
  if (oversize) throw new UserError(`${quote(path)} was left as it is. ${oversize.message} ${oversize.fix}`);
  const text = edit(existing);
  if (text === null || text === existing) return { path, text, action: "Kept", removed: [] };
  replaceFile(file, text);
  const kept = new Set(text.split(/\r?\n/));
  const removed = (existing ?? "").split(/\r?\n/).filter((line) => line.startsWith("- ") && !kept.has(line));
  return { path, text, action: existing === null ? "Started" : "Refreshed", removed };
}

/** Keeps the result lines of a review that this change has drafted in step with its receipt. */
export function updateResults(work: Work, results: readonly ClaimedResult[]): void {
  const isOwn = work.evidence.reviews.some(({ path }) => path === pathOf(work, "review"));
  if (isOwn && results.length > 0) editReview(work, (existing) => existing && refreshReview(existing, { results }));
}
