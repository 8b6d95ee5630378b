// Knows the gate's own jobs, which are no CI.
import { GATE_WORKFLOW, WAKE_WORKFLOW } from "./gate-names.ts";
import type { Job, Step, Workflow } from "./workflows.ts";

/** The job that the Action is running in. The CLI has none, and knows the gate's jobs by their steps alone. */
export interface RunningJob {
  workflow: string;
  job: string;
  /** The `owner/name` that the Action was fetched from. */
  action: string;
}

export interface GateJob {
  workflow: Workflow;
  job: Job;
  step: Step;
}

const GATE_ACTION = /(?:^|\/)review-gate(?:-action|\.ya?ml)?(?:@|\/?$)/i;
const COMPANION = /^(?:actions\/(?:checkout|upload-artifact)|step-security\/harden-runner|[^@]*app-token[^@]*)@/;
const GATE_OUTPUT = /\bsteps\.[\w-]+\.outputs\.(?:verdict|required-checks|report|snapshot)\b/;
const SHIPPED_JOBS = new Map([
  [GATE_WORKFLOW, "evaluate"],
  [WAKE_WORKFLOW, "wake"],
]);

/** The ids of the jobs in that file that are the gate's by their place alone. */
export function expectedGateJobs(path: string, running?: RunningJob): string[] {
  return [running?.workflow === path ? running.job : undefined, SHIPPED_JOBS.get(path)].filter(
    (id) => id !== undefined,
  );
}

/** Saves parsing a file that plainly does not hold the gate. */
export function mayHoldGate(path: string, text: string, running?: RunningJob): boolean {
  return (
    expectedGateJobs(path, running).length > 0 ||
    /review-gate/i.test(text) ||
    text.includes(running?.action || "review-gate")
  );
}

function isGateAction(uses = "", running?: RunningJob): boolean {
  return GATE_ACTION.test(uses) || (!!running?.action && uses.startsWith(`${running.action}@`));
}

/** The step that runs the Action. A copy of it can have any name, so in the gate's own place it is the last action. */
function gateStepOf({ path }: Workflow, { id, steps }: Job, running?: RunningJob): Step | undefined {
  const inPlace = path !== WAKE_WORKFLOW && expectedGateJobs(path, running).includes(id);
  return (
    steps.find(({ uses }) => isGateAction(uses, running)) ??
    steps.findLast(({ uses }) => inPlace && uses !== undefined && !COMPANION.test(uses))
  );
}

export function gateJobs(workflows: readonly Workflow[]): GateJob[] {
  return workflows.flatMap((workflow) =>
    workflow.jobs.flatMap((job) => {
      const step = gateStepOf(workflow, job);
      return step ? [{ workflow, job, step }] : [];
    }),
  );
}

/**
 * Whether the job does nothing but run or wake the gate. One that also builds or tests is real CI, and its result must
 * count. So is a step that an output of the gate only switches on.
 */
export function isGateJob(workflow: Workflow, job: Job, running?: RunningJob): boolean {
  if (isGateAction(job.uses, running)) return true;
  if (workflow.path === WAKE_WORKFLOW && expectedGateJobs(workflow.path).includes(job.id)) return true;
  const gate = gateStepOf(workflow, job, running);
  const servesGate = (step: Step, index: number): boolean =>
    step === gate ||
    COMPANION.test(step.uses ?? "") ||
    (index > job.steps.indexOf(gate as Step) && GATE_OUTPUT.test(JSON.stringify({ ...step.written, if: null })));
  return gate !== undefined && job.steps.every(servesGate);
}

/** The repository's own CI: the gate never waits for itself. */
export function otherWorkflows(workflows: readonly Workflow[]): Workflow[] {
  return workflows.flatMap((workflow) => {
    const jobs = workflow.jobs.filter((job) => !isGateJob(workflow, job));
    return jobs.length === 0 && workflow.jobs.length > 0 ? [] : [{ ...workflow, jobs }];
  });
}
