// Which jobs a new registry may require, and under what names.
import { otherWorkflows } from "../../actions/gate-jobs.ts";
import { ownNames } from "../../actions/job-names.ts";
import {
  contextFactsOf,
  eventsOnHead,
  expectsMergeQueue,
  jobDoubt,
  reportsOnPulls,
  startDoubt,
} from "../../actions/runs.ts";
import { calleeOf, checkNames, namesOverlap, triggerOf, type Job, type Workflow } from "../../actions/workflows.ts";
import { quote } from "../../base/text.ts";
import type { Project } from "../project.ts";
import { globsOfFilter } from "./filter-globs.ts";

export interface RequiredJob {
  workflow: Workflow;
  /** The job whose steps run: for a reusable workflow's job, the called one. */
  job: Job;
  /** Its `ci` name. */
  name: string;
  /** Registry globs for the changes that start it. */
  paths: string[];
}

export interface LeftOut {
  workflow: string;
  job?: string;
  reason: string;
}

/** One way in which a job reports: itself, or a job of the workflow that it calls. */
interface Candidate {
  job: Job;
  pattern: string;
  names: string[];
  reason?: string;
}

const CHORE =
  /(?:^|[^a-z])(?:label(?:s|l?er)?|triage|stale|greet\w*|welcome|assign|notify|deploy|publish|preview|cla|changes|changed|automerge|claude-?(?:code-)?review)(?:$|[^a-z])/i;

export function chooseJobs(project: Project): { required: RequiredJob[]; leftOut: LeftOut[] } {
  const workflows = otherWorkflows(project.workflows);
  const events = expectsMergeQueue(workflows) ? ["pull_request", "merge_group"] : ["pull_request"];
  const required: RequiredJob[] = [];
  const leftOut: LeftOut[] = [];

  for (const workflow of workflows) {
    if (workflow.problem) leftOut.push({ workflow: workflow.path, reason: "is not valid YAML" });
    if (!reportsOnPulls(workflow)) continue;
    const trigger = triggerOf(workflow, "pull_request");
    const paths = trigger ? globsOfFilter(trigger, project.files) : [];
    const unfit =
      first(events, (event) => startDoubt(workflow, { event, base: project.branch })?.why) ??
      (paths.length === 0 ? "has a `paths` filter that no glob here is sure to satisfy" : undefined);
    if (unfit) {
      leftOut.push({ workflow: workflow.path, reason: unfit });
      continue;
    }

    const reporting = [...events, ...eventsOnHead(workflow, project.branch)];
    const candidates = workflow.jobs.flatMap((job) => candidatesOf(job, workflow, workflows, reporting));
    // Every match of a `ci` name must succeed, so a name may not reach a job that is left out.
    const unwanted = candidates.filter(({ reason }) => reason).flatMap(({ pattern, names }) => [pattern, ...names]);
    const isSafe = (name: string): boolean => !unwanted.some((other) => namesOverlap(name, other));
    for (const { job, pattern, names, reason } of candidates) {
      const forms = /\p{L}/u.test(pattern) ? [[pattern], names] : [names];
      const chosen = reason ? undefined : forms.find((form) => form.every(isSafe));
      if (chosen) required.push(...chosen.map((name) => ({ workflow, job, name, paths })));
      else {
        const why = reason ?? "has a name that a job which may be skipped can also have";
        leftOut.push({ workflow: workflow.path, job: pattern, reason: why });
      }
    }
  }
  return { required, leftOut };
}

function candidatesOf(job: Job, workflow: Workflow, workflows: readonly Workflow[], events: string[]): Candidate[] {
  const own = { job, pattern: patternOf(job), names: checkNames(job, workflows) };
  const reason = whyUnfit(job, workflow, events);
  const callee = calleeOf(job, workflows);
  if (job.uses === undefined) return [{ ...own, reason }];
  if (reason || !callee) {
    return [{ ...own, reason: reason ?? `calls ${quote(job.uses)}, whose jobs cannot be seen from here` }];
  }
  return callee.jobs.map((inner) => {
    const pattern = `${own.pattern} / ${patternOf(inner)}${inner.uses === undefined ? "" : " / *"}`;
    const nested = inner.uses && "calls a further workflow";
    return { job: inner, pattern, names: [pattern], reason: whyUnfit(inner, callee, events) ?? nested };
  });
}

/** One name for all of a matrix, so that a PR which changes the matrix is not left waiting for an old name. */
function patternOf(job: Job): string {
  const [pattern = job.id] = ownNames(job.name ?? job.id, job.matrix === undefined ? undefined : null);
  const fitsAll = checkNames({ ...job, uses: undefined }).every((name) => !/[^)]$/.test(name));
  // GitHub cuts a long name short, and drops the brackets of a row whose values are all empty.
  return fitsAll ? pattern : pattern.replace(/ \(\*\)$/, "*");
}

function whyUnfit(job: Job, workflow: Workflow, events: string[]): string | undefined {
  const skipped = first(events, (event) => jobDoubt(job, workflow, contextFactsOf({ event }))?.why);
  if (skipped) return skipped;
  if (job.continueOnError) return "is allowed to fail";
  if (job.environment) return "waits for a deployment environment";
  const readsCode = job.uses ?? job.steps.some(({ uses }) => uses?.includes("checkout"));
  const isChore = CHORE.test(job.id) || (!readsCode && job.needs.length === 0 && job.steps.every(({ run }) => !run));
  return isChore ? "does not look like a check of the code" : undefined;
}

function first(events: string[], reasonFor: (event: string) => string | undefined): string | undefined {
  return events.map(reasonFor).find(Boolean);
}
