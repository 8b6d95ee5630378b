import { repoShape } from "../rest/shapes.ts";
import { isFinished, type Conclusion, type Outcome, type WorkflowRun } from "../world/checks.ts";
import type { World } from "../world/world.ts";
import type { Groups, Member } from "./concurrency.ts";
import { holds, interpolate, type Scope } from "./expressions.ts";
import type { Delivery } from "./triggers.ts";
import type { JobDefinition, Workflow } from "./workflow.ts";

/** One leg of a job, in one attempt. */
export class Job implements Member {
  outcome: Outcome = "pending";
  readonly name;

  constructor(
    readonly run: Run,
    readonly id: string,
    readonly definition: JobDefinition,
    readonly scope: Scope,
  ) {
    const { name = id } = definition;
    const values = Object.values(scope.matrix ?? {});
    const isPlain = values.length === 0 || name.includes("${{");
    this.name = isPlain ? interpolate(name, scope) : `${name} (${values.join(", ")})`;
  }

  /** The step that runs the Action under test, if the job has one. */
  get gateStep() {
    return this.definition.steps?.find(({ uses }) => /^[^@]*review-gate[^@]*@/.test(uses ?? ""));
  }

  get mayFail() {
    return holds(this.definition["continue-on-error"] ?? false, { ...this.scope, upstream: "success" });
  }

  proceed() {
    this.set("queued");
  }

  cancel() {
    this.set("cancelled");
  }

  set(outcome: Outcome) {
    if (isFinished(this.outcome)) return;
    this.outcome = outcome;
    this.run.record.update({ [this.name]: outcome }, outcome === "in_progress" ? outcome : this.run.record.outcome);
    if (!isFinished(outcome)) return;
    this.run.groups.leave(this);
    this.run.advance();
  }
}

function legsOf({ strategy }: JobDefinition) {
  let legs: object[] = [{}];
  for (const [key, values] of Object.entries(strategy?.matrix ?? {})) {
    if (!Array.isArray(values) || /^(in|ex)clude$/.test(key))
      throw new Error(`The stand-in does not model matrix.${key}.`);
    legs = legs.flatMap((leg) => values.map((value) => ({ ...leg, [key]: value })));
  }
  return legs;
}

/** A workflow that an event has started. `record` is what the API shows of it. */
export class Run implements Member {
  readonly record: WorkflowRun;
  /** As its jobs see it, in every attempt. */
  readonly event;
  /** Those that exist so far. One behind `needs` appears only when its turn comes. */
  jobs: Job[] = [];
  #phase: "held" | "pending" | "running" | "over" = "held";
  #again: Job[] = [];

  constructor(
    world: World,
    readonly groups: Groups,
    readonly workflow: Workflow,
    readonly delivery: Delivery,
    held: boolean,
  ) {
    const { event, head, depth } = delivery;
    const { name, path } = workflow;
    const payload = { ...event.payload, repository: repoShape(world) };
    this.event = { ref: `refs/heads/${world.defaultBranch}`, sha: delivery.files, ...event, payload };
    const options = { ...head, name, path, depth, event: event.name, actor: event.actor };
    this.record = world.ci(head.sha, {}, { ...options, outcome: held ? "action_required" : "pending" });
    if (!held) this.#enter();
  }

  get isOver() {
    return this.#phase === "over";
  }

  /** Waiting for a maintainer to allow it. `rerun` does that. */
  get isHeld() {
    return this.#phase === "held";
  }

  get #github() {
    const { world, id, attempt, name, actor } = this.record;
    const { name: event_name, payload, ref, sha, env } = this.event;
    return {
      event_name,
      event: payload,
      actor: actor.login,
      repository: world.fullName,
      workflow: name,
      run_id: `${id}`,
      run_attempt: `${attempt}`,
      ref,
      ref_name: ref.replace(/^refs\/\w+\//, ""),
      sha,
      head_ref: env?.GITHUB_HEAD_REF ?? "",
      base_ref: env?.GITHUB_BASE_REF ?? "",
    };
  }

  #enter() {
    this.#phase = "pending";
    this.groups.enter(this, this.workflow.concurrency, { github: this.#github });
  }

  proceed() {
    this.#phase = "running";
    this.record.update({}, "queued");
    for (const { id, scope } of this.#again.splice(0)) this.#add(id, [scope]);
    this.advance();
  }

  cancel() {
    this.#phase = "over";
    for (const job of this.jobs) job.cancel();
    this.#end("cancelled");
  }

  /** A new attempt on the old event: of every job, or of those that did not succeed and those that need them. */
  rerun(which: "all" | "failed" = "all") {
    if (!this.isOver && !this.isHeld) throw new Error(`${this.workflow.name} is still running.`);
    const failed = this.jobs.filter(({ outcome }) => !/^(success|skipped)$/.test(outcome));
    const follows = (id: string): boolean =>
      this.#needsOf(id).some((need) => failed.some((job) => job.id === need) || follows(need));
    this.#again = which === "all" ? [] : failed.filter(({ id }) => !follows(id));
    this.jobs = which === "all" ? [] : this.jobs.filter((job) => !failed.includes(job) && !follows(job.id));
    this.record.rerun();
    this.#enter();
  }

  #needsOf(id: string) {
    return [this.workflow.jobs[id]!.needs ?? []].flat();
  }

  /** How a job ended, as those that need it see it. */
  #resultOf(id: string) {
    const legs = this.jobs.filter((job) => job.id === id);
    if (legs.length === 0 || !legs.every(({ outcome }) => isFinished(outcome))) return undefined;
    if (legs.some(({ outcome }) => outcome === "cancelled")) return "cancelled";
    if (legs.some((leg) => !/^(success|skipped)$/.test(leg.outcome) && !leg.mayFail)) return "failure";
    return legs[0]!.outcome === "skipped" ? "skipped" : "success";
  }

  #add(id: string, scopes: Scope[], skipped = false) {
    const legs = scopes.map((scope) => new Job(this, id, this.workflow.jobs[id]!, scope));
    this.jobs.push(...legs);
    for (const leg of legs) {
      if (skipped) leg.set("skipped");
      else this.groups.enter(leg, leg.definition.concurrency, leg.scope);
      if (leg.outcome === "pending") leg.set("pending");
    }
  }

  /** Adds the jobs whose turn has come, and ends the run when none is left. */
  advance() {
    const ids = Object.keys(this.workflow.jobs);
    for (const id of ids) {
      if (this.#phase !== "running" || this.jobs.some((job) => job.id === id)) continue;
      const needs = this.#needsOf(id).map((need) => [need, { result: this.#resultOf(need) }] as const);
      const results = needs.map(([, { result }]) => result);
      if (results.includes(undefined)) continue;
      const upstream = results.includes("failure")
        ? "failure"
        : results.every((result) => result === "success")
          ? "success"
          : "skipped";
      const scope: Scope = { github: this.#github, needs: Object.fromEntries(needs), upstream };
      const definition = this.workflow.jobs[id]!;
      // The condition is read before the matrix is, so a skipped matrix has one job with a bare name.
      if (!holds(definition.if, scope)) this.#add(id, [scope], true);
      else
        this.#add(
          id,
          legsOf(definition).map((matrix) => ({ ...scope, matrix })),
        );
    }
    const results = ids.map((id) => this.#resultOf(id));
    if (this.#phase !== "running" || results.includes(undefined)) return;
    this.#end((["failure", "cancelled", "success"] as const).find((result) => results.includes(result)) ?? "skipped");
  }

  #end(conclusion: Conclusion) {
    this.#phase = "over";
    this.record.update({}, conclusion);
    this.groups.leave(this);
  }
}
