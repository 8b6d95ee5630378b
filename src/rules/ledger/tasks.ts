// How a payload becomes a task, or amends one. Every key set here goes into the projection's hash.
import { quote, quoteSome } from "../../base/text.ts";
import { BadEvent } from "./log.ts";
import { isMapping, isTruthy, str, strip } from "./python.ts";

export const TASK_KINDS = ["spec", "impl", "qa"];
export const TASK_TYPES = ["feature", "hotfix", "audit", "release", "memory", "governance", "maintenance"];
export const REVIEW_MODES = ["functional", "security", "regression", "docs", "governance", "release"];

export type EventPayload = Record<string, unknown>;

export interface LedgerTask {
  [key: string]: unknown;
  task_id: string;
  task_kind: string;
  status: "todo" | "in_progress" | "review" | "done";
  depends_on: unknown[];
  assigned_to?: string;
  superseded_by?: string[];
}

export function textAt(payload: EventPayload, key: string): string {
  const value = payload[key];
  if (typeof value === "string") return value;
  throw new BadEvent(`${quote(`payload.${key}`)} is ${value === undefined ? "missing" : "not text"}.`);
}

function listAt(payload: EventPayload, key: string): unknown[] {
  const { [key]: value = [] } = payload;
  if (Array.isArray(value)) return value;
  throw new BadEvent(`${quote(`payload.${key}`)} is not a list.`);
}

/** An optional list of text that is not blank. */
export function textsAt(payload: EventPayload, key: string): string[] {
  return (payload[key] === null ? [] : listAt(payload, key)).map((item) => {
    if (typeof item === "string" && strip(item)) return item;
    throw new BadEvent(`${quote(`payload.${key}`)} holds ${quote(str(item), 60)}, where text is due.`);
  });
}

/** An optional value from a fixed set. */
export function checkChoice(payload: EventPayload, key: string, choices: readonly string[]): void {
  const value = payload[key];
  if (value === undefined || value === null || choices.some((choice) => choice === value)) return;
  throw new BadEvent(
    `${quote(`payload.${key}`)} is ${quote(str(value), 60)}, and not one of ${quoteSome(choices, 10)}.`,
  );
}

export function copyPresent(task: LedgerTask, payload: EventPayload, keys: readonly string[]): void {
  for (const key of keys) if (key in payload) task[key] = payload[key];
}

export function newTask(payload: EventPayload): LedgerTask {
  const { description, outputs = { files: [] } } = payload;
  const task: LedgerTask = {
    task_id: textAt(payload, "task_id"),
    task_kind: textAt(payload, "task_kind"),
    title: textAt(payload, "title"),
    description: typeof description === "string" && strip(description) ? description : payload.title,
    status: "todo",
    depends_on: listAt(payload, "depends_on"),
    targets: listAt(payload, "targets"),
    outputs,
    immutability: { done_is_immutable: true },
  };
  if (isTruthy(payload.is_hotfix)) {
    task.is_hotfix = true;
    copyPresent(task, payload, ["issue_id", "fixes", "scope_patch", "required_verification", "baseline_id"]);
  }
  if (isTruthy(payload.boundary_grant)) task.boundary_grant = payload.boundary_grant;
  copyPresent(task, payload, ["task_type", "acceptance_criteria", "required_review_mode", "supersedes"]);
  if (isTruthy(payload.plugin)) task.plugin = payload.plugin;
  return task;
}

export function amendTask(task: LedgerTask, payload: EventPayload): void {
  for (const key of ["description", "title", "task_type", "required_review_mode", "task_kind"]) {
    const value = payload[key];
    const text = typeof value === "string" ? strip(value) : "";
    if (text && (key !== "task_kind" || TASK_KINDS.includes(text))) task[key] = text;
  }
  const tidy = (items: unknown[]): string[] => items.map((item) => strip(str(item))).filter(Boolean);
  const { acceptance_criteria: criteria, depends_on: dependencies, required_verification: checks, outputs } = payload;
  if (criteria !== undefined) {
    if (!Array.isArray(criteria) || criteria.length === 0)
      throw new BadEvent("`payload.acceptance_criteria` is not a list with at least one entry.");
    task.acceptance_criteria = tidy(criteria);
  }
  if (Array.isArray(dependencies)) task.depends_on = tidy(dependencies);
  if (Array.isArray(checks) && tidy(checks).length > 0) task.required_verification = tidy(checks);
  if (isMapping(outputs) && Array.isArray(outputs.files) && outputs.files.length > 0)
    task.outputs = { files: tidy(outputs.files) };
}
