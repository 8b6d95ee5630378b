import { groupBy } from "../base/collections.ts";
import { nameMatcher } from "../base/globs.ts";
import type { CiResult, WorkflowRun } from "../snapshot/types.ts";
import { expectedGateJobs, isGateJob, mayHoldGate, type RunningJob } from "./gate-jobs.ts";
import { checkNames, readWorkflow } from "./workflows.ts";

export interface KnownJob {
  /** The names of its check runs, where `*` is what only a run can tell. */
  names: string[];
  isGate: boolean;
  /** A gate job needs it, so it is over by the time that one starts. */
  precedesGate: boolean;
}

/** The jobs of a workflow that may hold the gate, from each version of its file. Empty for any other workflow. */
export function knownJobsOf(path: string, texts: string[], running?: RunningJob): KnownJob[] {
  if (texts.length === 0)
    return expectedGateJobs(path, running).map((id) => ({ names: [id], isGate: true, precedesGate: false }));
  if (!texts.some((text) => mayHoldGate(path, text, running))) return [];
  return texts.flatMap((text) => {
    const workflow = readWorkflow(path, text);
    const { jobs } = workflow;
    const gates = jobs.filter((job) => isGateJob(workflow, job, running));
    const needed = new Set(gates);
    for (const job of needed) for (const other of jobs) if (job.needs.includes(other.id)) needed.add(other);
    return jobs.map((job) => ({ names: checkNames(job), isGate: gates.includes(job), precedesGate: needed.has(job) }));
  });
}

const UNFINISHED = new Set(["queued", "in_progress", "waiting", "pending", "requested"]);
const HARMLESS = new Set(["success", "skipped", "neutral"]);

/** Drops the runs of workflows that hold nothing but the gate. */
export function otherRuns(runs: WorkflowRun[], jobs: Map<string, KnownJob[]>): WorkflowRun[] {
  return runs.filter(({ workflow }) => {
    const defined = jobs.get(workflow) ?? [];
    return defined.length === 0 || defined.some(({ isGate }) => !isGate);
  });
}

/**
 * CI as it would be without the gate, which must not wait for itself or fail on its own earlier failure. Results go by
 * name and never by suite, since GitHub puts a check run made through the API in any workflow's suite.
 */
export function withoutGate(
  ci: CiResult[],
  runs: WorkflowRun[],
  jobs: Map<string, KnownJob[]>,
): { ci: CiResult[]; runs: WorkflowRun[] } {
  const bySuite = groupBy(ci, ({ suiteId }) => suiteId);
  const own = new Set<CiResult>();
  const restated = runs.map((run) => {
    const defined = jobs.get(run.workflow) ?? [];
    const results = bySuite.get(run.suiteId) ?? [];
    const gates = results.filter(({ name }) => {
      const candidates = defined.filter((job) => makes(job, name));
      return candidates.length > 0 && candidates.every(({ isGate }) => isGate);
    });
    for (const result of gates) own.add(result);
    const rest = results.filter((result) => !own.has(result));
    const heldByGate = UNFINISHED.has(run.state)
      ? gates.some(({ state }) => UNFINISHED.has(state))
      : gates.some(({ state }) => !HARMLESS.has(state));
    return heldByGate ? { ...run, state: stateOf(run, defined, rest) } : run;
  });
  return { ci: ci.filter((result) => !own.has(result)), runs: otherRuns(restated, jobs) };
}

function makes({ names }: KnownJob, resultName: string): boolean {
  return names.some((name) => nameMatcher(name)(resultName));
}

/** A run that the gate's job holds open or has failed is over once every other job is known to be. */
function stateOf(run: WorkflowRun, defined: KnownJob[], results: CiResult[]): string {
  const newest = new Map(results.map(({ name, state }) => [name, state]));
  const appeared = (job: KnownJob): boolean =>
    job.isGate || job.precedesGate || job.names.every((name) => newest.has(name));
  const states = [...newest.values()];
  if (!defined.every(appeared) || states.some((state) => UNFINISHED.has(state))) return run.state;
  return states.every((state) => HARMLESS.has(state)) ? "success" : "failure";
}
