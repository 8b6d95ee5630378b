import type { PullFacts, PullReview } from "../snapshot/types.ts";
import { atOrAfter } from "./authority.ts";

/**
 * The commit that a reviewer saw, where that can be proved. GitHub may move a review's commit to the new head on a
 * force-push, so after one the review's own word is not enough.
 */
export function reviewedCommit(
  { commit, submittedAt, namedCommits }: PullReview,
  { forcePushes }: PullFacts,
): string | undefined {
  const position = forcePushes.findIndex(({ at }) => atOrAfter(at, submittedAt));
  const push = forcePushes[position];
  if (!push) return commit ?? undefined;
  if (commit !== null && namedCommits.includes(commit)) return commit;
  const { before, beforeHeadAt } = push;
  if (before === null) return undefined;

  // Between force-pushes a head only moves forward. One that was the head before the review and still was at the next
  // force-push was the head all along.
  const wasHeadEarlier =
    forcePushes[position - 1]?.after === before || (beforeHeadAt !== null && !atOrAfter(beforeHeadAt, submittedAt));
  const cameBack = forcePushes.slice(position).some(({ after }) => after === before);
  return wasHeadEarlier || namedCommits.includes(before) || (commit === before && !cameBack) ? before : undefined;
}
