import { checkNames, readWorkflow, type Job, type Step } from "./workflows.ts";
import { GATE_WORKFLOW, WAKE_WORKFLOW } from "./gate-names.ts";

/** The job that the Action is running in. The CLI has none, and knows the gate's jobs by their steps alone. */
export interface RunningJob {
  workflow: string;
  job: string;
  /** The `owner/name` that the Action was fetched from. */
  action: string;
}

export interface KnownJob {
  /** The names of its check runs, where `*` is what only a run can tell. */
  names: string[];
  /** It does nothing but run or wake the gate. */
  isGate: boolean;
  /** A gate job needs it, so it is over by the time that one starts. */
  precedesGate: boolean;
}

const GATE_ACTION = /(?:^|\/)review-gate(?:-action|\.ya?ml)?(?:@|\/?$)/i;
const COMPANION = /^(?:actions\/(?:checkout|upload-artifact)|step-security\/harden-runner|[^@]*app-token[^@]*)@/;
const GATE_OUTPUT = /\bsteps\.[\w-]+\.outputs\.(?:verdict|required-checks|report|snapshot)\b/;
const SHIPPED_JOBS = new Map([
  [GATE_WORKFLOW, "evaluate"],
  [WAKE_WORKFLOW, "wake"],
]);

/** The jobs of a workflow that may hold the gate, from each version of its file. Empty for any other workflow. */
export function jobsOf(path: string, texts: string[], running?: RunningJob): KnownJob[] {
  const current = running?.workflow === path ? running.job : undefined;
  const known = [current, SHIPPED_JOBS.get(path)].filter((id) => id !== undefined);
  if (texts.length === 0) return known.map((id) => ({ names: [id], isGate: true, precedesGate: false }));

  const action = running?.action || "review-gate";
  if (known.length === 0 && !texts.some((text) => /review-gate/i.test(text) || text.includes(action))) return [];
  const isGateAction = (uses = ""): boolean => GATE_ACTION.test(uses) || uses.startsWith(`${action}@`);

  return texts.flatMap((text) => {
    const { jobs } = readWorkflow(path, text);
    const gates = jobs.filter((job) => {
      const expected = known.includes(job.id);
      if ((expected && path === WAKE_WORKFLOW) || isGateAction(job.uses)) return true;
      // A copy of the Action can have any name.
      const step =
        job.steps.find(({ uses }) => isGateAction(uses)) ??
        job.steps.findLast(({ uses }) => expected && uses !== undefined && !COMPANION.test(uses));
      return step !== undefined && onlyRunsGate(job, step, sourceOfSteps(text, job, jobs));
    });
    const needed = new Set(gates);
    for (const job of needed) for (const other of jobs) if (job.needs.includes(other.id)) needed.add(other);
    return jobs.map((job) => ({ names: checkNames(job), isGate: gates.includes(job), precedesGate: needed.has(job) }));
  });
}

function sourceOfSteps(text: string, job: Job, jobs: Job[]): string[] {
  const lines = text.split("\n");
  const end = jobs[jobs.indexOf(job) + 1]?.line ?? lines.length + 1;
  return job.steps.map(({ line }, index) => lines.slice(line - 1, (job.steps[index + 1]?.line ?? end) - 1).join("\n"));
}

/** A job that also builds or tests is real CI, and its result must count. So is a step that an output only switches on. */
function onlyRunsGate({ steps }: Job, gate: Step, sources: string[]): boolean {
  return steps.every(
    (step, index) =>
      step === gate ||
      COMPANION.test(step.uses ?? "") ||
      (step.line > gate.line && GATE_OUTPUT.test(sources[index]?.replace(step.if ?? "", "") ?? "")),
  );
}
