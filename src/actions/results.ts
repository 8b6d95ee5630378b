// What CI says of a commit now. A result stands until the same job, on the same tree, has a newer one.
import { groupBy, unique } from "../base/collections.ts";
import { byText } from "../base/text.ts";
import type { CiResult, PullFacts, WorkflowRun } from "../snapshot/types.ts";
import { isBareNameOf, isUnexpanded } from "./job-names.ts";
import { follows, momentOf, REVIEW_EVENTS, timeOf, treeOf, type Moment } from "./order.ts";
import { hasFailed, isHeld, isSkip, isUnfinished, resultProgress } from "./progress.ts";
import type { PullWorkflows } from "./pull-workflows.ts";

export interface CurrentResult extends CiResult {
  run?: WorkflowRun;
  /** A later run skipped the job. */
  skippedSince?: true;
}

export interface CurrentCi {
  results: CurrentResult[];
  runs: WorkflowRun[];
  /** Runs that a review started and that are held. A bot's review leaves these behind, and nobody releases them. */
  idle: WorkflowRun[];
}

function newest<T extends { id: number }>(items: T[]): T {
  return items.reduce((a, b) => (b.id > a.id ? b : a));
}

export function currentCi({ ci, runs: all }: Pick<PullFacts, "ci" | "runs">, files: PullWorkflows): CurrentCi {
  const idle = all.filter((run) => isHeld(run) && REVIEW_EVENTS.includes(run.event));
  const runOfSuite = new Map(all.map((run) => [run.suiteId, run]));
  const joined = ci.map((result): CurrentResult => ({ ...result, run: runOfSuite.get(result.suiteId ?? -1) }));
  const byRun = groupBy(joined, ({ run, isJob }) => (isJob === false ? undefined : run));
  const workflows = [
    ...groupBy(
      all.filter((run) => !idle.includes(run)),
      ({ workflow }) => workflow,
    ).values(),
  ].map((runs) => runs.map((run) => momentOf(run, byRun.get(run) ?? [])));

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
        runs.flatMap(({ run }) => jobsOfRun(run, byRun.get(run) ?? [])),
        runs,
        files,
      ),
    ),
  ];
  return {
    results: results.sort((a, b) => byText(a.name, b.name) || a.id - b.id),
    runs: workflows
      .flatMap((runs) => runs.filter((run) => stillCounts(run, runs)))
      .map(({ run }) => run)
      .sort((a, b) => a.id - b.id),
    idle,
  };
}

type JobResult = CiResult & Moment;

/** A run that was skipped whole tested nothing, so it supersedes nothing. One that goes on may yet fail. */
function stillCounts(own: Moment, runs: Moment[]): boolean {
  if (isUnfinished(own.run) && !isHeld(own.run)) return true;
  return !runs.some((other) => other.run.state !== "skipped" && follows(other, own));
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
    at: timeOf(inAttempt(result) || isUnfinished(run) ? run.attemptStartedAt : result.startedAt),
    workedAt: timeOf(result.startedAt ?? run.attemptStartedAt),
  }));
}

const UNDER_WAY = ["queued", "in_progress"];

/** For each name that kept its expressions, the names that its job has where it does start. */
function legsOf(jobs: JobResult[], files: PullWorkflows): Map<string, Set<string>> {
  const [names, path] = [unique(jobs.map(({ name }) => name)), jobs[0]?.run.workflow ?? ""];
  const idsOf = (name: string): string[] => files.ownersOf(path, name)?.map(({ id }) => id) ?? [];
  return new Map(
    names.filter(isUnexpanded).map((bare) => {
      const ids = bare.includes(" / ") ? [] : idsOf(bare);
      const isLeg = (name: string): boolean =>
        ids.length > 0 ? idsOf(name).some((id) => ids.includes(id)) : isBareNameOf(bare, name);
      return [bare, new Set(names.filter(isLeg))];
    }),
  );
}

/** What is left of the jobs of one workflow's runs. A skip says nothing, so it neither overturns a result nor hides one. */
function standingJobs(jobs: JobResult[], runs: Moment[], files: PullWorkflows): CurrentResult[] {
  const legs = [...legsOf(runs.length > 1 ? jobs : [], files)];
  const standsFor = (bare: string, name: string): boolean =>
    bare === name || (legs.find(([each]) => each === bare)?.[1].has(name) ?? isBareNameOf(bare, name));
  const stemOf = ({ name }: JobResult): string | undefined =>
    (legs.find(([, names]) => names.has(name))?.[0] ?? name).split(/ \(| \/ |\$\{\{/, 1)[0];
  return [...groupBy(jobs, stemOf).values()].flatMap((kin) =>
    kin.flatMap((job): CurrentResult[] => {
      const { at: _at, workedAt: _workedAt, ...result } = job;
      const laterRuns = runs.filter((each) => each.run.state !== "skipped" && follows(each, job)).map(({ run }) => run);
      const isOf = (other: JobResult): boolean =>
        job.state === "success" ? other.name === job.name : standsFor(job.name, other.name);
      const replaces = (other: JobResult): boolean =>
        isSkip(job)
          ? isOf(other) &&
            other.run !== job.run &&
            (follows(other, job) || (!isSkip(other) && treeOf(other.run) === treeOf(job.run)))
          : isOf(other) && !isSkip(other) && follows(other, job);
      if (kin.some(replaces)) return [];
      const skips = kin.filter((other) => isSkip(other) && standsFor(other.name, job.name));
      if (job.state === "cancelled") {
        // A job is cancelled before its condition is weighed. The next run shows that it was never to start.
        const wasNotDue =
          job.run.state === "cancelled" &&
          skips.some(({ name, run }) => name === job.name && run.event === job.run.event && laterRuns.includes(run)) &&
          files.ignoresActivity(job.run.workflow, job.name);
        if (wasNotDue || laterRuns.some((run) => treeOf(run) !== treeOf(job.run))) return [];
      }

      const silent = laterRuns.filter(
        (run) => !kin.some((other) => other.run === run && standsFor(other.name, job.name)),
      );
      const coming = silent.find(isUnfinished);
      if (coming) return [{ ...result, run: coming, state: "queued" }];
      // Every job of a finished run is listed, if only as skipped. So this one has left the workflow, and cannot succeed.
      const ended = silent.filter(({ state }) => state === "success" || state === "failure");
      if (ended.length === 0)
        return [skips.some((other) => follows(other, job)) ? { ...result, skippedSince: true } : result];
      const defined = resultProgress(job, true) === "passed" ? [] : files.jobsNamed(job.run.workflow, job.name);
      const hasKin = kin.some((other) => ended.includes(other.run));
      return (defined ? defined.length > 0 : hasKin) ? [result] : [];
    }),
  );
}
