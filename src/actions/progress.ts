// What the states of runs, check runs and statuses come to.
import type { CiResult, WorkflowRun } from "../snapshot/types.ts";

export type Progress = "passed" | "failed" | "pending";

const FAILURES = new Set(["failure", "error", "cancelled", "timed_out", "startup_failure", "stale"]);
const SKIPS = new Set(["skipped", "neutral"]);

/** A state that we have never seen is pending, which is never success. */
export function progressOf(state: string, skipPasses: boolean): Progress {
  if (state === "success" || (skipPasses && SKIPS.has(state))) return "passed";
  return FAILURES.has(state) || SKIPS.has(state) ? "failed" : "pending";
}

/** On a check run, `action_required` is a conclusion. On a workflow run it means that nothing has started. */
export function resultProgress({ state }: CiResult, skipPasses: boolean): Progress {
  return state === "action_required" ? "failed" : progressOf(state, skipPasses);
}

export function isUnfinished(run: WorkflowRun): boolean {
  return progressOf(run.state, true) === "pending";
}

export function worstProgress(all: readonly Progress[]): Progress {
  return all.includes("failed") ? "failed" : all.includes("pending") ? "pending" : "passed";
}

export function isSkip({ state }: { state: string }): boolean {
  return SKIPS.has(state);
}

export function hasFailed(result: CiResult): boolean {
  return resultProgress(result, true) === "failed";
}

/** It waits for a maintainer's “Approve and run”. */
export function isHeld({ state }: WorkflowRun): boolean {
  return state === "action_required";
}
