import { setImmediate as nextTurn } from "node:timers/promises";
import type { Request } from "../http.ts";
import { Random } from "../random.ts";
import { runAction } from "../runner.ts";
import type { GitHub } from "../server.ts";
import type { Conclusion } from "../world/checks.ts";
import type { Happening } from "../world/happenings.ts";
import type { Permissions } from "../world/tokens.ts";
import { Groups } from "./concurrency.ts";
import { interpolate } from "./expressions.ts";
import { Run, type Job } from "./run.ts";
import { deliveriesOf, workflowsFor, type Delivery } from "./triggers.ts";
import type { Workflow } from "./workflow.ts";

/** Runs the Action for a job, and says whether the job passes. */
export type GateRunner = (job: Job, inputs: Record<string, string>) => Promise<boolean>;

export interface ActionsOptions {
  seed?: number;
  /** How a job that is not the gate's ends. By default it succeeds. */
  outcome?: (job: Job) => Conclusion;
  /** By default the built bundle runs. */
  gate?: GateRunner;
  /** Whether a wildcard under `workflows` matches the listener's own runs. Reports differ; by default it does. */
  hearsItself?: boolean;
  /** How likely a step is to be the next, beside the others that could be. */
  weight?: (step: Step) => number;
  /** Called for each step, to look before and after it calls `take`. */
  watch?: (step: Step, take: () => void) => void;
}

/** One thing that can happen next. */
export type Step = { take: () => void } & (
  | { kind: "deliver"; delivery: Delivery; workflow: Workflow; job?: undefined }
  | { kind: "start" | "finish"; job: Job }
  | { kind: "request"; job: Job; request: Request }
);

/** A gate job in progress. Each of its API requests waits here for its turn. */
interface Process {
  job: Job;
  waiting: Set<Step>;
  ended?: { passed: boolean } | { error: unknown };
}

/** GitHub Actions for one stand-in. Events pile up as the scenario moves, and nothing runs until `step` or `drain`. */
export class Actions {
  readonly runs: Run[] = [];
  /** Owners of forks whose runs wait for a maintainer. */
  readonly newcomers = new Set<string>();
  #active: Run[] = [];
  #deliveries = new Set<Step>();
  #processes = new Map<Request["token"], Process>();
  #groups = new Groups();
  #random;
  #stirred = () => {};

  constructor(
    readonly github: GitHub,
    readonly options: ActionsOptions = {},
  ) {
    this.#random = new Random(options.seed ?? 1);
    github.listener = (happening) => this.#hear(happening);
    github.intercept((request, next) => {
      const process = this.#processes.get(request.token);
      if (!process || request.kind === "git") return next();
      return new Promise((resolve) => {
        const take = () => {
          process.waiting.delete(step);
          resolve(next());
        };
        const step: Step = { kind: "request", job: process.job, request, take };
        process.waiting.add(step);
        this.#stirred();
      });
    });
  }

  #hear(happening: Happening) {
    for (const delivery of deliveriesOf(this.github, happening)) {
      for (const workflow of workflowsFor(this.github, delivery, this.options.hearsItself ?? true)) {
        const take = () => {
          this.#deliveries.delete(step);
          const run = new Run(
            this.github,
            this.#groups,
            workflow,
            delivery,
            this.newcomers.has(delivery.outsider ?? ""),
          );
          this.runs.push(run);
          this.#active.push(run);
        };
        const step: Step = { kind: "deliver", delivery, workflow, take };
        this.#deliveries.add(step);
      }
    }
  }

  /** Runs a workflow again, or releases one that awaits approval. */
  rerun(run: Run, which?: "all" | "failed") {
    run.rerun(which);
    if (!this.#active.includes(run)) this.#active.push(run);
  }

  get steps() {
    this.#active = this.#active.filter((run) => !run.isOver);
    const steps = [...this.#deliveries];
    for (const job of this.#active.flatMap((run) => run.jobs)) {
      if (job.outcome === "queued") steps.push({ kind: "start", job, take: () => this.#start(job) });
      else if (job.outcome === "in_progress" && !job.gateStep)
        steps.push({ kind: "finish", job, take: () => job.set(this.options.outcome?.(job) ?? "success") });
    }
    // A job that was cancelled sends nothing more.
    for (const { job, waiting } of this.#processes.values()) if (job.outcome === "in_progress") steps.push(...waiting);
    return steps;
  }

  /** Takes one of the steps that are allowed, and returns it. */
  async step(allowed: (step: Step) => boolean = () => true) {
    const steps = this.steps.filter(allowed);
    if (steps.length === 0) return undefined;
    const step = this.#random.pick(steps, this.options.weight);
    if (this.options.watch) this.options.watch(step, step.take);
    else step.take();
    for (const [token, process] of this.#processes) if (process.job === step.job) await this.#follow(token, process);
    return step;
  }

  /** Takes steps until none is left that is allowed. */
  async drain(allowed?: (step: Step) => boolean) {
    for (let steps = 0; await this.step(allowed); steps++) if (steps > 20_000) throw new Error("The runs never end.");
  }

  #start(job: Job) {
    job.set("in_progress");
    if (!job.gateStep) return;
    const token = this.github.workflowToken(permissionsOf(job));
    const given = Object.entries(job.gateStep.with ?? {}).map(([name, value]) => [name, interpolate(value, job.scope)]);
    const process: Process = { job, waiting: new Set() };
    this.#processes.set(this.github.tokens.get(token)!, process);
    void (this.options.gate ?? runBundle)(job, { ...Object.fromEntries(given), "github-token": token })
      .then(
        (passed) => (process.ended = { passed }),
        (error: unknown) => (process.ended = { error }),
      )
      .then(() => this.#stirred());
  }

  /** Lets a gate job run until it can do no more. In this process, that makes the order of its requests repeatable. */
  async #follow(token: Request["token"], process: Process) {
    while (!process.ended && process.waiting.size === 0)
      await new Promise<void>((resolve) => (this.#stirred = resolve));
    for (let seen = -1; !process.ended && seen !== process.waiting.size; await nextTurn().then(nextTurn))
      seen = process.waiting.size;
    if (!process.ended) return;
    this.#processes.delete(token);
    if ("error" in process.ended) throw process.ended.error;
    process.job.set(process.ended.passed ? "success" : "failure");
  }
}

/** What the workflow grants, cut down to reading where GitHub would do that. */
function permissionsOf({ definition, run }: Job): Permissions {
  const granted = definition.permissions ?? run.workflow.permissions ?? { contents: "read" };
  const scopes = ["actions", "checks", "contents", "issues", "pull-requests", "statuses"] as const;
  const levelOf = (level = "none") => (level === "write" && run.delivery.event.readOnly ? "read" : level);
  return Object.fromEntries(scopes.map((scope) => [scope, levelOf(granted[scope])]));
}

export const runBundle: GateRunner = async ({ id, run, gateStep }, inputs) => {
  const { world, name, path, attempt } = run.record;
  const { event } = run;
  const env = {
    GITHUB_JOB: id,
    GITHUB_WORKFLOW: name,
    GITHUB_WORKFLOW_REF: `${world.fullName}/${path}@${event.ref}`,
    GITHUB_RUN_ID: `${run.record.id}`,
    GITHUB_RUN_ATTEMPT: `${attempt}`,
    GITHUB_ACTION_REPOSITORY: gateStep!.uses!.split("@")[0],
  };
  return (await runAction(world as GitHub, event, { inputs, env })).code === 0;
};
