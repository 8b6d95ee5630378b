import type { PullFacts, PullReview } from "../snapshot/types.ts";
import { atOrAfter } from "./authority.ts";

/**
 * The commit that a reviewer saw, where that can be proved. GitHub may move a review to the merge commit of "Update
 * branch", so a merge counts as seen only if it was there before the review, or the review names it.
 */
export function reviewedCommit(review: PullReview, pull: PullFacts, head: string | null): string | undefined {
  const merges = new Map(pull.merges?.map((merge) => [merge.sha, merge]));
  let commit = acrossForcePushes(review, pull, head);
  for (let merge = merges.get(commit ?? ""); merge; merge = merges.get(merge.parent)) {
    if (
      review.namedCommits.includes(merge.sha) ||
      (merge.pushedAt !== null && !atOrAfter(merge.pushedAt, review.submittedAt))
    )
      break;
    merges.delete(merge.sha);
    commit = merge.parent;
  }
  return commit;
}

/** GitHub may also move a review to the new head on a force-push, so after one the review's own word is not enough. */
function acrossForcePushes(
  { commit, submittedAt, namedCommits }: PullReview,
  { forcePushes }: PullFacts,
  head: string | null,
): string | undefined {
  const position = forcePushes.findIndex(({ at }) => atOrAfter(at, submittedAt));
  const push = forcePushes[position];
  if (!push) return commit ?? undefined;
  if (commit !== null && namedCommits.includes(commit)) return commit;
  // A review is only ever moved to a later head. One that points elsewhere stands where it was given.
  const laterHeads = [head, ...forcePushes.slice(position).flatMap(({ before, after }) => [before, after])];
  if (commit !== null && !laterHeads.includes(commit)) return commit;
  const { before, beforeHeadAt } = push;
  if (before === null) return undefined;

  // Between force-pushes a head only moves forward. One that was the head before the review and still was at the next
  // force-push was the head all along.
  const wasHeadEarlier =
    forcePushes[position - 1]?.after === before || (beforeHeadAt !== null && !atOrAfter(beforeHeadAt, submittedAt));
  const cameBack = forcePushes.slice(position).some(({ after }) => after === before);
  return wasHeadEarlier || namedCommits.includes(before) || (commit === before && !cameBack) ? before : undefined;
}
