// Whether a job is sure to run. To the gate, a job that is skipped or never starts has not passed.
import { quote } from "../base/text.ts";
import { calleeOf, checkNames, namesOverlap, triggerOf, type Job, type Trigger, type Workflow } from "./workflows.ts";
import { coversBranch } from "./filters.ts";

/** Why pushes to a pull request against `branch` may not start the workflow, whatever files they change. */
export function whyNotStarted(workflow: Workflow, branch: string, event = "pull_request"): string | undefined {
  const trigger = triggerOf(workflow, event);
  if (!trigger) return `has no ${quote(event)} trigger`;
  if (!coversBranch(trigger, branch)) return `does not run for the branch ${quote(branch)}`;
  const needed = event === "merge_group" ? ["checks_requested"] : ["opened", "synchronize"];
  const lacking = needed.find((type) => trigger.types && !trigger.types.includes(type));
  return lacking && `leaves ${quote(lacking)} out of its \`types\``;
}

/** The `push` trigger, if pushes to a branch of any name start it. Such a run reports on a PR, unless from a fork. */
export function branchPushTrigger(workflow: Workflow): Trigger | undefined {
  const trigger = triggerOf(workflow, "push");
  return trigger && coversBranch(trigger, "any-branch") ? trigger : undefined;
}

/** The events whose runs of this workflow can report on a PR's head. A job that any one of them skips has not passed. */
export function eventsOnHead({ triggers }: Workflow, branch: string): string[] {
  const reachesOtherBranches = (trigger: Trigger): boolean =>
    trigger.branches?.some((name) => name !== branch) ?? coversBranch(trigger, "any-branch");
  return triggers
    .filter(
      (trigger) =>
        trigger.event.startsWith("pull_request") || (trigger.event === "push" && reachesOtherBranches(trigger)),
    )
    .map(({ event }) => event);
}

/** Whether the repository's own CI is written for a merge queue. */
export function expectsMergeQueue(workflows: readonly Workflow[]): boolean {
  return workflows.some((workflow) => triggerOf(workflow, "merge_group"));
}

/** Why the job may be skipped in a run for `event` in which nothing fails. */
export function whySkipped(job: Job, workflow: Workflow, event: string): string | undefined {
  const waiting = new Set([job]);
  for (const each of waiting) {
    const condition = bare(each.if);
    const doubt = !isSure(condition, event)
      ? `runs only if ${quote(condition.replace(/\s+/g, " "), 80)}`
      : /\bneeds\./.test(JSON.stringify(each.matrix ?? ""))
        ? "has a matrix that may be empty"
        : undefined;
    if (doubt) return each === job ? doubt : `needs ${quote(each.id)}, which ${doubt}`;
    if (/\b(?:always|cancelled)\(\)/.test(condition) && !condition.includes("success()")) continue;
    for (const needed of workflow.jobs) if (each.needs.includes(needed.id)) waiting.add(needed);
  }
  return undefined;
}

/** Like `whySkipped`, and also for each job of a called workflow whose check the `ci` name can match. */
export function whyMatchSkipped(
  name: string,
  job: Job,
  workflow: Workflow,
  workflows: readonly Workflow[],
  event: string,
): string | undefined {
  const reason = whySkipped(job, workflow, event);
  const callee = calleeOf(job, workflows);
  if (reason || !callee) return reason;
  const callers = checkNames({ ...job, uses: undefined });
  for (const inner of callee.jobs) {
    const names = checkNames(inner, workflows).flatMap((end) => callers.map((start) => `${start} / ${end}`));
    const doubt = names.some((each) => namesOverlap(name, each)) && whySkipped(inner, callee, event);
    if (doubt) return `calls ${quote(inner.id)}, which ${doubt}`;
  }
  return undefined;
}

function bare(condition = "true"): string {
  return condition.replace(/^\$\{\{([^]*)\}\}$/, "$1").trim();
}

/** True only for an `if` that holds in every run for the event. Anything not understood is unsure. */
export function isSure(written: string | undefined, event: string): boolean {
  const condition = bare(written);
  const alternatives = splitOutsideBrackets(condition, "||");
  if (alternatives.length > 1) return alternatives.some((part) => isSure(part, event));
  const parts = splitOutsideBrackets(condition, "&&");
  if (parts.length > 1) return parts.every((part) => isSure(part, event));

  const [, inner] = /^\(([^]*)\)$/.exec(condition) ?? [];
  if (inner !== undefined) return isSure(inner, event);
  const [, operator, name] = /^github\.event_name\s*([=!])=\s*'(\w+)'$/.exec(condition) ?? [];
  if (name !== undefined) return (name === event) === (operator === "=");
  return /^(?:true|always\(\)|success\(\)|!\s*(?:cancelled|failure)\(\))$/.test(condition);
}

function splitOutsideBrackets(condition: string, operator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of condition.matchAll(/'[^']*'|&&|\|\||[^]/g)) {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    if (token === operator && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}
