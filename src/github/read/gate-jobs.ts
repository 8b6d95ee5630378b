import { isRecord } from "../../input/collections.ts";
import { anyValue, parseDocument } from "../../input/document.ts";
import { GATE_WORKFLOW, WAKE_WORKFLOW } from "../names.ts";

/** The job that the Action is running in. The CLI has none, and knows the gate's jobs by their steps alone. */
export interface RunningJob {
  workflow: string;
  job: string;
  /** The `owner/name` that the Action was fetched from. */
  action: string;
}

export interface Job {
  /** The name of its check run, with `*` for each expression. */
  name: string;
  /** It does nothing but run or wake the gate. */
  isGate: boolean;
  /** It makes exactly one check run, with exactly that name. */
  isSingle: boolean;
  /** A gate job needs it, so it is over by the time that one starts. */
  precedesGate: boolean;
}

const GATE_ACTION = /(?:^|\/)review-gate(?:-action|\.ya?ml)?(?:@|\/?$)/i;
const COMPANION = /^(?:actions\/(?:checkout|create-github-app-token|upload-artifact)|step-security\/harden-runner)@/;
const SHIPPED_JOBS = new Map([
  [GATE_WORKFLOW, "evaluate"],
  [WAKE_WORKFLOW, "wake"],
]);

/** The jobs of a workflow that may hold the gate, from each version of its file. Empty for any other workflow. */
export function jobsOf(path: string, texts: string[], running?: RunningJob): Job[] {
  const current = running?.workflow === path ? running.job : undefined;
  const known = [current, SHIPPED_JOBS.get(path)].filter((id) => id !== undefined);
  if (texts.length === 0) return known.map((name) => ({ name, isGate: true, isSingle: true, precedesGate: false }));

  const isGateAction = (uses: string): boolean =>
    GATE_ACTION.test(uses) || (running !== undefined && uses.startsWith(`${running.action}@`));
  const mentionsGate = (text: string): boolean =>
    /review-gate/i.test(text) || (!!running?.action && text.includes(running.action));
  if (known.length === 0 && !texts.some(mentionsGate)) return [];

  return texts.flatMap((text) => {
    const jobs = definitionsIn(text);
    const gates = [...jobs].flatMap(([id, job]) => {
      const local = known.includes(id);
      const own =
        (path === WAKE_WORKFLOW && local) ||
        isGateAction(textOf(job.uses)) ||
        onlyRunsGate(job, (uses) => isGateAction(uses) || (local && uses.startsWith("./")));
      return own ? [id] : [];
    });
    const needed = new Set(gates);
    for (const id of needed) for (const other of [jobs.get(id)?.needs ?? []].flat()) needed.add(textOf(other));
    return [...jobs].map(([id, job]) => {
      const name = (textOf(job.name) || id).replace(/\$\{\{.*?\}\}/g, "*");
      return {
        name,
        isGate: gates.includes(id),
        isSingle: job.strategy === undefined && job.uses === undefined && !name.includes("*"),
        precedesGate: needed.has(id),
      };
    });
  });
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function definitionsIn(text: string): Map<string, Record<string, unknown>> {
  const parsed = parseDocument(text, "yaml", anyValue);
  const jobs = parsed.ok && isRecord(parsed.value) && isRecord(parsed.value.jobs) ? parsed.value.jobs : {};
  return new Map(Object.entries(jobs).flatMap(([id, job]) => (isRecord(job) ? [[id, job] as const] : [])));
}

/** A job that also builds or tests is real CI, and its result must count. */
function onlyRunsGate(job: Record<string, unknown>, isGateAction: (uses: string) => boolean): boolean {
  const steps = Array.isArray(job.steps) ? job.steps.filter(isRecord) : [];
  const gate = steps.findLast(({ uses }) => isGateAction(textOf(uses)));
  const reads = (reader: unknown, step: Record<string, unknown>): boolean =>
    JSON.stringify(reader).includes(`steps.${textOf(step.id)}.outputs`);
  return (
    gate !== undefined &&
    steps.every(
      // A step that the gate's outputs merely switch on is real work.
      (step) =>
        step === gate || COMPANION.test(textOf(step.uses)) || reads(gate, step) || reads({ ...step, if: 0 }, gate),
    )
  );
}
