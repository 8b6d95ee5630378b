import { mayRunOnPulls } from "../../actions/runs.ts";
import {
  calleeOf,
  ciSpec,
  isWorkflowPath,
  matchingJobs,
  readWorkflow,
  WORKFLOW_FOLDER,
  type Job,
  type Workflow,
} from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import type { Change } from "../../policy/change.ts";
import { requiresAllCi } from "../../policy/parse.ts";
import { isRegular } from "../../snapshot/diff.ts";
import type { Read } from "../../snapshot/types.ts";

export function workflowIn(path: string, read: Read): Workflow | undefined {
  return read.state === "text" ? readWorkflow(path, read.text) : undefined;
}

/** The workflows at the merge base. Those that the PR or the registry names are asked for at once, which saves a round. */
export function knownWorkflows({ files, registry, read }: Change, how: "get" | "optional" = "get"): Workflow[] {
  const specs = Object.values(registry.checks ?? {}).flatMap(({ ci }) => (ci === undefined ? [] : [ciSpec(ci)]));
  const folder = read[how]({ kind: "folder", side: "mergeBase", path: WORKFLOW_FOLDER });
  const names = [
    ...specs.flatMap(({ workflow }) => workflow?.split("/").at(-1) ?? []),
    ...(folder.state === "text" ? folder.text.split("\n") : []),
  ];
  const paths = unique([
    ...files.flatMap((file) => (isRegular(file.before) ? [file.previousPath ?? file.path] : [])),
    ...names.map((name) => `${WORKFLOW_FOLDER}/${name}`),
  ]);
  return paths
    .filter(isWorkflowPath)
    .flatMap((path) => workflowIn(path, read[how]({ kind: "file", side: "mergeBase", path })) ?? []);
}

export interface JobThatMustPass {
  workflow: Workflow;
  job: Job;
  /** The registry's check that rests on it. Undefined when only `other_checks: required` does. */
  check?: string;
}

/** The jobs that must pass, with the jobs that they wait for and call. */
export function jobsThatMustPass(
  { registry }: Change,
  checkIds: readonly string[],
  workflows: Workflow[],
): JobThatMustPass[] {
  const found = new Map<Job, JobThatMustPass>();
  const follow = (starts: JobThatMustPass[]): void => {
    for (const required of starts) {
      const { workflow, job, check } = required;
      if (found.has(job)) continue;
      found.set(job, required);
      if (job.needs.length === 0 && job.uses === undefined) continue;
      const callee = calleeOf(job, workflows);
      if (callee) starts.push(...callee.jobs.map((inner) => ({ workflow: callee, job: inner, check })));
      starts.push(
        ...workflow.jobs.filter(({ id }) => job.needs.includes(id)).map((need) => ({ workflow, job: need, check })),
      );
    }
  };
  for (const check of checkIds) {
    const ci = registry.checks?.[check]?.ci;
    if (ci !== undefined) follow(matchingJobs(ci, workflows).map(({ workflow, job }) => ({ workflow, job, check })));
  }
  if (requiresAllCi(registry))
    follow(
      workflows.flatMap((workflow) =>
        workflow.jobs.filter((job) => mayRunOnPulls(job, workflow)).map((job) => ({ workflow, job })),
      ),
    );
  return [...found.values()];
}
