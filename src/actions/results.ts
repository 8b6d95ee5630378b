// What CI says of a commit now. A result stands until the same job, on the same tree, has a newer one.
import { groupBy } from "../base/collections.ts";
import { byText } from "../base/text.ts";
import type { CiResult, PullFacts, WorkflowRun } from "../snapshot/types.ts";
import { isBareNameOf } from "./job-names.ts";
import { hasFailed, isHeld, isSkip, isUnfinished, resultProgress } from "./progress.ts";
import type { Job } from "./workflows.ts";

export interface CurrentResult extends CiResult {
  run?: WorkflowRun;
}

export interface CurrentCi {
  results: CurrentResult[];
  runs: WorkflowRun[];
  /** Runs that a review started and that are held. A bot's review leaves these behind, and nobody releases them. */
  idle: WorkflowRun[];
}

/** The jobs of a workflow file that can have this name. Undefined where the file is not known. */
export type JobsNamed = (workflow: string, name: string) => Job[] | undefined;

const REVIEW_EVENTS = ["pull_request_review", "pull_request_review_comment"];

/** Runs that test the same thing. These three events all check out the PR merged into its base. */
export function treeOf({ event }: Pick<WorkflowRun, "event">): string {
  return REVIEW_EVENTS.includes(event) ? "pull_request" : event;
}

function newest<T extends { id: number }>(items: T[]): T {
  return items.reduce((a, b) => (b.id > a.id ? b : a));
}

export function currentCi(
  { ci, runs: all }: Pick<PullFacts, "ci" | "runs">,
  jobsNamed: JobsNamed = () => undefined,
): CurrentCi {
  const idle = all.filter((run) => isHeld(run) && REVIEW_EVENTS.includes(run.event));
  const runOfSuite = new Map(all.map((run) => [run.suiteId, run]));
  const joined = ci.map((result): CurrentResult => ({ ...result, run: runOfSuite.get(result.suiteId ?? -1) }));
  const byRun = groupBy(joined, ({ run, isJob }) => (isJob === false ? undefined : run));
  const workflows = [
    ...groupBy(
      all.filter((run) => !idle.includes(run)),
      ({ workflow }) => workflow,
    ).values(),
  ];

  const reports = groupBy(byRun.get(undefined) ?? [], ({ kind, name, app, suiteId, isJob }) =>
    // A job whose run is unknown may be any workflow's, so it supersedes nothing. Nor does a result of an unknown App.
    kind === "status"
      ? name.toLowerCase()
      : JSON.stringify([app, (!app || (app === "github-actions" && isJob !== false)) && suiteId, name]),
  );
  const results = [
    ...[...reports.values()].map(newest),
    ...workflows.flatMap((runs) =>
      standingJobs(
        runs.flatMap((run) => jobsOfRun(run, byRun.get(run) ?? [])),
        runs,
        jobsNamed,
      ),
    ),
  ];
  return {
    results: results.sort((a, b) => byText(a.name, b.name) || a.id - b.id),
    runs: workflows.flatMap((runs) => runs.filter((run) => stillCounts(run, runs))).sort((a, b) => a.id - b.id),
    idle,
  };
}

interface JobResult extends CiResult {
  run: WorkflowRun;
  /** When its attempt began. */
  at: number;
}

const startOf = ({ attemptStartedAt }: WorkflowRun): number => Date.parse(attemptStartedAt ?? "") || 0;
const attemptOf = (run: WorkflowRun): Pick<JobResult, "run" | "at"> => ({ run, at: startOf(run) });

/** A concurrency group that two events share cancels one run in favour of the other. */
function follows(later: Pick<JobResult, "run" | "at">, earlier: Pick<JobResult, "run" | "at">): boolean {
  const isComparable = treeOf(later.run) === treeOf(earlier.run) || earlier.run.state === "cancelled";
  return later.run !== earlier.run && isComparable && (later.at - earlier.at || later.run.id - earlier.run.id) > 0;
}

/** A run that was skipped whole tested nothing, so it supersedes nothing. One that goes on may yet fail. */
function stillCounts(run: WorkflowRun, runs: WorkflowRun[]): boolean {
  if (isUnfinished(run) && !isHeld(run)) return true;
  return !runs.some((other) => other.state !== "skipped" && follows(attemptOf(other), attemptOf(run)));
}

/** Each job's newest attempt, telling a job that was run again from two jobs that share a name. */
function jobsOfRun(run: WorkflowRun, results: CiResult[]): JobResult[] {
  const inAttempt = ({ startedAt }: CiResult): boolean =>
    run.attempt === 1 || Date.parse(startedAt ?? "") >= Date.parse(run.attemptStartedAt ?? "");
  const latest = [...groupBy(results, ({ name }) => name).values()].flatMap((same) => {
    const last = newest(same);
    // While a run is repeated, a job behind `needs` still shows the result of the attempt before.
    if (isUnfinished(run) && !inAttempt(last)) return [{ ...last, state: "queued" }];
    return same.filter(
      (each) => each === last || run.attempt === 1 || (inAttempt(each) && each.startedAt !== run.attemptStartedAt),
    );
  });
  // A failed run with no failure left in it had two jobs of one name, and only the other was run again.
  const twins = run.state === "failure" && !latest.some(hasFailed) ? results.filter(hasFailed) : [];
  return [...latest, ...twins].map((result) => ({
    ...result,
    // A job can read as running after its run has ended, and no later event would put that right.
    state: !isUnfinished(run) && UNDER_WAY.includes(result.state) ? run.state : result.state,
    run,
    at: inAttempt(result) || isUnfinished(run) ? startOf(run) : Date.parse(result.startedAt ?? "") || 0,
  }));
}

const UNDER_WAY = ["queued", "in_progress"];

/** What is left of the jobs of one workflow's runs. A skip says nothing, so it neither overturns a result nor hides one. */
function standingJobs(jobs: JobResult[], runs: WorkflowRun[], jobsNamed: JobsNamed): CurrentResult[] {
  const byStem = groupBy(jobs, ({ name }) => name.split(/ \(| \/ |\$\{\{/, 1)[0]);
  return [...byStem.values()].flatMap((kin) =>
    kin.flatMap((job): CurrentResult[] => {
      const { at: _at, ...result } = job;
      const laterRuns = runs.filter((run) => run.state !== "skipped" && follows(attemptOf(run), job));
      const isOf = (other: JobResult): boolean =>
        other.name === job.name || (job.state !== "success" && isBareNameOf(job.name, other.name));
      const replaces = (other: JobResult): boolean =>
        isSkip(job)
          ? isOf(other) &&
            other.run !== job.run &&
            (follows(other, job) || (!isSkip(other) && treeOf(other.run) === treeOf(job.run)))
          : isOf(other) && !isSkip(other) && follows(other, job);
      if (kin.some(replaces)) return [];
      if (job.state === "cancelled" && laterRuns.some((run) => treeOf(run) !== treeOf(job.run))) return [];

      const silent = laterRuns.filter(
        (run) =>
          !kin.some((other) => other.run === run && (other.name === job.name || isBareNameOf(other.name, job.name))),
      );
      const coming = silent.find(isUnfinished);
      if (coming) return [{ ...result, run: coming, state: "queued" }];
      // Every job of a finished run is listed, if only as skipped. So this one has left the workflow, and cannot succeed.
      const ended = silent.filter(({ state }) => state === "success" || state === "failure");
      if (ended.length === 0) return [result];
      const defined = resultProgress(job, true) === "passed" ? [] : jobsNamed(job.run.workflow, job.name);
      const hasKin = kin.some((other) => ended.includes(other.run));
      return (defined ? defined.length > 0 : hasKin) ? [result] : [];
    }),
  );
}
