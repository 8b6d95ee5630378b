// Which workflow runs wake the gate, going by its own triggers and `if`.
import { truthOf } from "../actions/expressions.ts";
import { filterMatcher } from "../actions/filters.ts";
import type { GateJob } from "../actions/gate-jobs.ts";
import { triggerOf } from "../actions/workflows.ts";

export interface RunEvent {
  /** The name of the workflow that ran, and the event that started it. */
  name: string;
  event: string;
  /** `in_progress` stands for the start of a second attempt. */
  action: "in_progress" | "completed";
}

/** An `if` that cannot be weighed is taken to let the event through. */
export function hearsRun({ workflow, job }: GateJob, { name, event, action }: RunEvent): boolean {
  const trigger = triggerOf(workflow, "workflow_run");
  if (!trigger || !(trigger.types?.includes(action) ?? true) || !filterMatcher(trigger.workflows ?? [])(name))
    return false;
  const absent = ["issue", "comment", "changes", "check_run", "context", "pull_request"].map((key) => [
    `github.event.${key}`,
    null,
  ]);
  const facts = {
    ...Object.fromEntries(absent),
    "github.event_name": "workflow_run",
    "github.workflow": workflow.name,
    "github.event.action": action,
    "github.event.workflow_run.name": name,
    "github.event.workflow_run.event": event,
    "github.event.workflow_run.run_attempt": 2,
  };
  return truthOf(job.if, facts) !== false;
}

/** What the shipped workflow hears and this one does not. Empty for one that listens to no runs, such as a sweep. */
export function missedRuns(gate: GateJob): string[] {
  const [listed] = triggerOf(gate.workflow, "workflow_run")?.workflows ?? [];
  if (listed === undefined) return [];
  const usual: RunEvent = { name: listed, event: "pull_request", action: "completed" };
  const trials: [string, Partial<RunEvent>][] = [
    ["CI is run again", { action: "in_progress" }],
    ["a run on `deployment_status` ends", { event: "deployment_status" }],
    ["a run on `pull_request_review_comment` ends", { event: "pull_request_review_comment" }],
    ["a workflow that it does not list ends", { name: "Added / later" }],
  ];
  return trials.filter(([, trial]) => !hearsRun(gate, { ...usual, ...trial })).map(([when]) => when);
}

export function hearsOutsideCi({ workflow }: GateJob): boolean {
  return ["status", "check_run", "check_suite"].some((event) => triggerOf(workflow, event));
}
