// Which of two runs of one workflow, or of two of their jobs, speaks later.
import type { CiResult, WorkflowRun } from "../snapshot/types.ts";
import { isHeld, isUnfinished } from "./progress.ts";

export const REVIEW_EVENTS = ["pull_request_review", "pull_request_review_comment"];

/** Runs that test the same thing. These three events all check out the PR merged into its base. */
export function treeOf({ event }: Pick<WorkflowRun, "event">): string {
  return REVIEW_EVENTS.includes(event) ? "pull_request" : event;
}

/** A run, or a job in it. */
export interface Moment {
  run: WorkflowRun;
  /** When its attempt began. */
  at: number;
  /** When it was last seen to begin work. */
  workedAt: number;
}

export const timeOf = (time: string | null): number => Date.parse(time ?? "") || 0;

export function momentOf(run: WorkflowRun, jobs: CiResult[]): Moment {
  const at = timeOf(run.attemptStartedAt);
  const worked = run.state === "cancelled" ? [] : jobs.map(({ startedAt }) => timeOf(startedAt));
  return { run, at, workedAt: Math.max(at, ...worked) };
}

/** A concurrency group takes runs that start together in any order, so the one that it keeps may be the older. */
function outlasts(kept: Moment, cancelled: Moment): boolean {
  return (
    cancelled.run.state === "cancelled" &&
    kept.run.state !== "cancelled" &&
    treeOf(kept.run) === treeOf(cancelled.run) &&
    ((isUnfinished(kept.run) && !isHeld(kept.run)) || (cancelled.at > 0 && kept.workedAt > cancelled.workedAt))
  );
}

/** A concurrency group that two events share cancels one run in favour of the other. */
export function follows(later: Moment, earlier: Moment): boolean {
  if (later.run === earlier.run || outlasts(earlier, later)) return false;
  const isComparable = treeOf(later.run) === treeOf(earlier.run) || earlier.run.state === "cancelled";
  return outlasts(later, earlier) || (isComparable && (later.at - earlier.at || later.run.id - earlier.run.id) > 0);
}
