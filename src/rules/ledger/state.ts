import { quote, quoteSome } from "../../base/text.ts";
import { BadEvent, type LedgerEvent } from "./log.ts";
import { isTruthy, str, strip } from "./python.ts";
import {
  amendTask,
  checkChoice,
  copyPresent,
  newTask,
  REVIEW_MODES,
  TASK_TYPES,
  textAt,
  textsAt,
  type EventPayload,
  type LedgerTask,
} from "./tasks.ts";

export const REVIEWER_ROLES = ["qa", "orchestrator"];

/** What the events so far add up to. */
export class LedgerState {
  readonly project: EventPayload = { name: "esaa-core", audit_scope: ".roadmap/" };
  readonly tasks: LedgerTask[] = [];
  /** The parts of the projection's `meta` that events set. The hash does not cover them. */
  readonly run: EventPayload = { run_id: null, status: "initialized", verify_status: "unknown" };
  correlationId: unknown = null;
  lastEvent: LedgerEvent | undefined;

  private readonly byId = new Map<unknown, LedgerTask>();
  private readonly issues = new Set<string>();
  private readonly inProgress = new Map<string | undefined, Set<string>>();

  task(id: unknown): LedgerTask | undefined {
    return this.byId.get(id);
  }

  /** Throws BadEvent, after which the state is of no further use. */
  apply(event: LedgerEvent): void {
    const { payload } = event;
    switch (event.action) {
      case "run.start":
        this.correlationId = payload.master_correlation_id ?? null;
        if ("run_id" in payload) this.run.run_id = payload.run_id;
        this.run.status = payload.status ?? "initialized";
        if (isTruthy(payload.project_name)) this.project.name = payload.project_name;
        if (isTruthy(payload.audit_scope)) this.project.audit_scope = payload.audit_scope;
        break;
      case "run.end":
        this.run.status = payload.status ?? "success";
        break;
      case "verify.ok":
        this.run.verify_status = "ok";
        break;
      case "verify.fail":
        this.run.verify_status = payload.verify_status === "fail" ? "mismatch" : (payload.verify_status ?? "mismatch");
        break;
      case "task.create":
        this.create(payload);
        break;
      case "hotfix.create":
        if (this.byId.has(payload.task_id)) throw new BadEvent(alreadyExists(payload));
        this.add(newTask(payload));
        break;
      case "task.amend":
        amendTask(this.taskIn("todo", strip(textAt(payload, "task_id")), "amended"), payload);
        break;
      case "claim":
        this.claim(event);
        break;
      case "complete":
        this.complete(event);
        break;
      case "review":
        this.review(event);
        break;
      case "issue.report":
        this.issues.add(textAt(payload, "issue_id"));
        break;
      case "issue.resolve":
        if (!this.issues.has(textAt(payload, "issue_id")))
          throw new BadEvent(`The issue ${quote(str(payload.issue_id))} was never reported.`);
        break;
    }
    this.lastEvent = event;
  }

  /**
   * Why an event should not come next, though it would replay. ESAA's own tool allows these and real logs hold them,
   * so only new events are held to this.
   */
  objection({ action, actor, payload }: LedgerEvent): string | undefined {
    const task = this.task(payload.task_id);
    if (!task) return undefined;
    const id = quote(task.task_id);
    if (action === "task.create") return alreadyExists(payload);
    if (action === "review" && task.status === "review" && task.assigned_to === actor)
      return `${quote(actor)} did the task ${id}, so someone else must review it.`;
    if (action !== "claim" || task.status !== "todo") return undefined;
    const awaited = task.depends_on.filter((other) => this.task(other)?.status !== "done");
    if (awaited.length > 0) return `The task ${id} cannot be claimed before ${quoteSome(awaited.map(str))} is done.`;
    const [held] = this.inProgress.get(actor) ?? [];
    return held === undefined ? undefined : `${quote(actor)} must complete ${quote(held)} before claiming ${id}.`;
  }

  private add(task: LedgerTask): void {
    this.tasks.push(task);
    // ESAA lets `task.create` repeat an id. Later events then mean the first task.
    if (!this.byId.has(task.task_id)) this.byId.set(task.task_id, task);
  }

  private create(payload: EventPayload): void {
    const task = newTask(payload);
    checkChoice(payload, "task_type", TASK_TYPES);
    checkChoice(payload, "required_review_mode", REVIEW_MODES);
    textsAt(payload, "acceptance_criteria");
    const superseded = textsAt(payload, "supersedes");
    if (superseded.includes(task.task_id) || new Set(superseded).size < superseded.length)
      throw new BadEvent("`payload.supersedes` names the task itself, or another task twice.");
    const isRepeat = this.byId.has(task.task_id);
    for (const id of superseded) {
      const successors = (this.existing(id).superseded_by ??= []);
      if (!isRepeat || !successors.includes(task.task_id)) successors.push(task.task_id);
    }
    this.add(task);
  }

  private claim({ payload, actor, ts }: LedgerEvent): void {
    const task = this.taskIn("todo", textAt(payload, "task_id"), "claimed");
    task.assigned_to = actor;
    task.started_at = ts;
    this.move(task, "in_progress");
  }

  private complete({ payload, actor }: LedgerEvent): void {
    const task = this.taskIn("in_progress", textAt(payload, "task_id"), "completed");
    if (task.assigned_to !== actor) throw new BadEvent(`${heldBy(task)}, so ${quote(actor)} cannot complete it.`);
    if (isTruthy(payload.verification)) task.verification = payload.verification;
    copyPresent(task, payload, ["issue_id", "fixes"]);
    this.move(task, "review");
  }

  private review({ payload, actor, ts, reviewer_role: declaredRole }: LedgerEvent): void {
    const task = this.taskIn("review", textAt(payload, "task_id"), "reviewed");
    checkChoice(payload, "review_mode", REVIEW_MODES);
    if (isTruthy(task.required_review_mode) && payload.review_mode !== task.required_review_mode)
      throw new BadEvent(
        `The task ${quote(task.task_id)} needs a review in the mode ${quote(str(task.required_review_mode))}.`,
      );
    const role = declaredRole || payload._reviewer_role;
    if (task.assigned_to !== actor && !REVIEWER_ROLES.some((known) => known === role))
      throw new BadEvent(`${heldBy(task)}, and ${quote(actor)} has neither of the roles ${quoteSome(REVIEWER_ROLES)}.`);
    const decision = textAt(payload, "decision");
    checkChoice(payload, "decision", ["approve", "request_changes"]);
    if (decision === "approve") task.completed_at = ts;
    this.move(task, decision === "approve" ? "done" : "in_progress");
  }

  private move(task: LedgerTask, status: LedgerTask["status"]): void {
    task.status = status;
    const held = this.inProgress.get(task.assigned_to) ?? new Set();
    this.inProgress.set(task.assigned_to, held);
    if (status === "in_progress") held.add(task.task_id);
    else held.delete(task.task_id);
  }

  private existing(id: string): LedgerTask {
    const task = this.task(id);
    if (!task) throw new BadEvent(`There is no task ${quote(id)}.`);
    return task;
  }

  private taskIn(status: LedgerTask["status"], id: string, verb: string): LedgerTask {
    const task = this.existing(id);
    if (task.status === status) return task;
    const message = `The task ${quote(id)} is ${quote(task.status)}, and only one that is ${quote(status)} can be ${verb}.`;
    throw new BadEvent(message, task.status === "done");
  }
}

function alreadyExists(payload: EventPayload): string {
  return `There is already a task ${quote(str(payload.task_id))}.`;
}

function heldBy(task: LedgerTask): string {
  return `The task ${quote(task.task_id)} is assigned to ${quote(task.assigned_to ?? "")}`;
}
