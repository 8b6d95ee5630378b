import { groupBy } from "../base/collections.ts";
import { byText } from "../base/text.ts";
import type { CiResult, PullFacts, WorkflowRun } from "../snapshot/types.ts";
import { nameMatcher } from "../base/globs.ts";
import { ciSpec, type CiEntry } from "./workflows.ts";

export interface CurrentResult extends CiResult {
  run?: WorkflowRun;
}

/** What CI says now: superseded runs and attempts are gone. */
export interface CurrentCi {
  results: CurrentResult[];
  runs: WorkflowRun[];
}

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

function newest<T extends { id: number }>(items: T[]): T {
  return items.reduce((a, b) => (b.id > a.id ? b : a));
}

/** The newest run of each workflow and event. A run that was skipped whole tested nothing, so it supersedes nothing. */
function currentRuns(all: readonly WorkflowRun[]): WorkflowRun[] {
  const runs = [...groupBy(all, ({ workflow, event }) => `${event} ${workflow}`).values()].map((same) => {
    const started = same.filter(({ state }) => state !== "skipped");
    return newest(started.length > 0 ? started : same);
  });
  // A concurrency group that two events share cancels one run in favour of the other.
  const gaveWay = (run: WorkflowRun): boolean =>
    run.state === "cancelled" &&
    runs.some(({ workflow, id, state }) => workflow === run.workflow && id > run.id && state !== "skipped");
  return runs.filter((run) => !gaveWay(run));
}

export function currentCi({ ci, runs: allRuns }: Pick<PullFacts, "ci" | "runs">): CurrentCi {
  const runs = currentRuns(allRuns);
  const runOfSuite = new Map(allRuns.map((run) => [run.suiteId, run]));
  const joined = ci.map((result): CurrentResult => ({
    ...result,
    run: result.suiteId === null ? undefined : runOfSuite.get(result.suiteId),
  }));
  const identities = groupBy(
    joined.filter(({ run }) => !run || runs.includes(run)),
    // An Actions suite whose run is unknown may be any workflow's, so it supersedes nothing.
    ({ kind, name, app, suiteId }) =>
      kind === "status" ? name.toLowerCase() : JSON.stringify([app, app === "github-actions" && suiteId, name]),
  );
  const latest = [...identities.values()].flatMap(latestAttempt);
  // A failed run with no failure left in it had two jobs of one name, and only the other was run again.
  const hasFailed = (result: CiResult): boolean => resultProgress(result, true) === "failed";
  const unexplained = runs.filter(
    (run) => run.state === "failure" && !latest.some((result) => result.run === run && hasFailed(result)),
  );
  const results = [
    ...latest,
    ...joined.filter((result) => result.run && unexplained.includes(result.run) && hasFailed(result)),
  ];
  return {
    results: results.sort((a, b) => byText(a.name, b.name) || a.id - b.id),
    runs: runs.sort((a, b) => a.id - b.id),
  };
}

/** Among results of one name in one run, tells a job that was run again from two jobs that share the name. */
function latestAttempt(results: CurrentResult[]): CurrentResult[] {
  const last = newest(results);
  const { run } = last;
  if (!run) return [last];
  if (run.attempt === 1) return results;
  const inAttempt = ({ startedAt }: CiResult): boolean =>
    startedAt !== null && Date.parse(startedAt) >= Date.parse(run.attemptStartedAt ?? "");
  // While a run is repeated, a job behind `needs` still shows the result of the attempt before.
  if (isUnfinished(run) && !inAttempt(last)) return [{ ...last, state: "queued" }];
  return results.filter(
    (result) => result === last || (inAttempt(result) && result.startedAt !== run.attemptStartedAt),
  );
}

export interface CiMatch {
  name: string;
  allowSkipped: boolean;
  results: CurrentResult[];
  /** Unfinished runs that could still add a result that matches. */
  awaited: WorkflowRun[];
}

export function matchCi(ci: CiEntry, current: CurrentCi): CiMatch {
  const { name, workflow, app, allow_skipped = false } = ciSpec(ci);
  const [matchesName, matchesContext] = [nameMatcher(name), nameMatcher(name.toLowerCase())];
  const inWorkflow = (run: WorkflowRun | undefined): boolean =>
    workflow === undefined || (run !== undefined && `/${run.workflow}`.endsWith(`/${workflow}`));
  const fromApp = (slug: string | null): boolean => app === undefined || slug?.toLowerCase() === app.toLowerCase();
  const results = current.results.filter(
    (result) =>
      (result.kind === "status" ? matchesContext(result.name.toLowerCase()) : matchesName(result.name)) &&
      inWorkflow(result.run) &&
      fromApp(result.app),
  );
  // An exact name also waits for another event's run of the workflow that has produced it.
  const couldAdd = (run: WorkflowRun): boolean =>
    name.includes("*") ||
    (results.some((result) => result.run?.workflow === run.workflow) && !results.some((result) => result.run === run));
  const awaited = fromApp("github-actions")
    ? current.runs.filter((run) => isUnfinished(run) && inWorkflow(run) && couldAdd(run))
    : [];
  return { name, allowSkipped: allow_skipped, results, awaited };
}

export function matchProgress({ results, awaited, allowSkipped }: CiMatch): Progress {
  const progress = worstProgress(results.map((result) => resultProgress(result, allowSkipped)));
  return progress === "passed" && (results.length === 0 || awaited.length > 0) ? "pending" : progress;
}
