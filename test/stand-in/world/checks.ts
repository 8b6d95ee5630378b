import type { Account, App } from "./accounts.ts";
import type { World } from "./world.ts";

export const conclusions = [
  "success",
  "failure",
  "neutral",
  "cancelled",
  "skipped",
  "timed_out",
  "action_required",
] as const;
export type Conclusion = (typeof conclusions)[number] | "stale" | "startup_failure";
export type Progress = "queued" | "in_progress" | "waiting" | "pending" | "requested";
/** How far something has got, or how it ended. */
export type Outcome = Progress | Conclusion;
/** Job names to outcomes. */
export type Jobs = Record<string, Outcome>;

export const isFinished = (outcome: Outcome) => !/^(queued|in_progress|waiting|pending|requested)$/.test(outcome);

export const stateOf = (outcome: Outcome) =>
  isFinished(outcome) ? { status: "completed", conclusion: outcome } : { status: outcome, conclusion: null };

export interface Status {
  id: number;
  sha: string;
  context: string;
  state: "error" | "failure" | "pending" | "success";
  description: string | null;
  targetUrl: string | null;
  creator: Account;
  createdAt: string;
}

export class CheckRun {
  readonly id;
  startedAt;
  completedAt: string | null = null;
  outcome: Outcome = "queued";
  title: string | null = null;
  summary: string | null = null;
  text: string | null = null;
  detailsUrl: string | null;
  externalId = "";
  annotations: any[] = [];
  /** The attempt it belongs to, when Actions made it for a job. */
  attempt: number | null = null;
  /** The APIs go on saying that it is in progress, as they can of a job whose run has ended. */
  lags = false;

  constructor(
    readonly suite: CheckSuite,
    public name: string,
    outcome: Outcome,
  ) {
    this.id = suite.world.nextId();
    this.startedAt = suite.world.clock.tick();
    this.detailsUrl = this.url;
    suite.runs.push(this);
    suite.world.announce({ name: "check_run", run: this, action: "created" });
    this.set(outcome);
  }

  get url() {
    return `${this.suite.world.url}/runs/${this.id}`;
  }

  get shown(): Outcome {
    return this.lags ? "in_progress" : this.outcome;
  }

  set(outcome: Outcome) {
    this.outcome = outcome;
    this.suite.updatedAt = this.suite.world.clock.tick();
    this.completedAt = isFinished(outcome) ? this.suite.updatedAt : null;
    if (this.completedAt) this.suite.world.announce({ name: "check_run", run: this, action: "completed" });
    return this;
  }
}

export class CheckSuite {
  readonly id;
  readonly createdAt;
  updatedAt;
  readonly runs: CheckRun[] = [];
  workflowRun: WorkflowRun | null = null;

  constructor(
    readonly world: World,
    readonly sha: string,
    readonly app: App,
    readonly branch: string | null,
  ) {
    this.id = world.nextId();
    this.createdAt = this.updatedAt = world.clock.tick();
    world.suites.push(this);
  }

  /** Names collapse only inside one suite. */
  get latestRuns() {
    return [...new Map(this.runs.map((run) => [run.name, run])).values()];
  }

  get outcome(): Outcome {
    return this.workflowRun?.outcome ?? overall(this.latestRuns);
  }
}

function overall(runs: CheckRun[]): Outcome {
  const outcomes = runs.map((run) => run.outcome);
  if (outcomes.every((outcome) => outcome === "queued")) return "queued";
  if (!outcomes.every(isFinished)) return "in_progress";
  const worstFirst = ["action_required", "failure", "timed_out", "cancelled", "success", "neutral"] as const;
  return worstFirst.find((outcome) => outcomes.includes(outcome)) ?? outcomes[0]!;
}

export interface RunOptions {
  /** "CI" by default. */
  name?: string;
  /** By default from the name. REST shows an `@ref` suffix, and GraphQL does not. */
  path?: string;
  event?: string;
  branch?: string;
  actor?: string;
  fork?: string | null;
  /** Overrides what the jobs add up to: `in_progress` while a job behind `needs` is yet to appear. */
  outcome?: Outcome;
  /** How many `workflow_run` events led to it. */
  depth?: number;
}

export interface RunState {
  outcome: Outcome;
  attempt: number;
  startedAt: string;
  updatedAt: string;
}

export class WorkflowRun {
  readonly id;
  readonly suite;
  readonly name;
  readonly path;
  readonly event;
  readonly actor;
  readonly fork;
  readonly number;
  readonly depth;
  readonly workflowId: number;
  attempt = 1;
  startedAt;
  #outcome: Outcome | undefined;
  #told = new Set<string>();
  #listed: RunState | null | undefined;

  constructor(
    readonly world: World,
    readonly sha: string,
    jobs: Jobs,
    options: RunOptions,
  ) {
    this.name = options.name ?? "CI";
    this.path = options.path ?? `.github/workflows/${this.name.toLowerCase().replace(/\W+/g, "-")}.yml`;
    this.event = options.event ?? "push";
    this.actor = world.accounts.get(options.actor ?? "dev");
    this.fork = options.fork ?? null;
    const earlier = world.workflowRuns.filter((run) => run.path === this.path);
    this.number = earlier.length + 1;
    this.workflowId = world.workflowId(this.path);
    this.id = world.nextId();
    this.suite = new CheckSuite(
      world,
      sha,
      world.accounts.app("github-actions"),
      options.branch ?? world.defaultBranch,
    );
    this.suite.workflowRun = this;
    this.startedAt = this.suite.createdAt;
    this.depth = options.depth ?? 0;
    world.workflowRuns.push(this);
    this.#tell("requested", { ...this.state, outcome: "queued" });
    this.update(jobs, options.outcome);
  }

  get url() {
    return `${this.world.url}/actions/runs/${this.id}`;
  }

  /** The newest attempt of each job. */
  get jobs() {
    return [...new Map(this.suite.runs.filter((run) => run.attempt).map((run) => [run.name, run])).values()];
  }

  get outcome(): Outcome {
    return this.#outcome ?? overall(this.jobs);
  }

  get state(): RunState {
    return { outcome: this.outcome, attempt: this.attempt, startedAt: this.startedAt, updatedAt: this.suite.updatedAt };
  }

  /** What the REST list of runs says of it. That list comes from a search index, which can lag. */
  get listed() {
    return this.#listed === undefined ? this.state : this.#listed;
  }

  /** Leaves the run out of that list, keeps it there as it is now, or lets the list catch up. */
  list(how: "hidden" | "frozen" | "current") {
    this.#listed = { hidden: null, frozen: this.state, current: undefined }[how];
    return this;
  }

  /** Moves this attempt's jobs on, and adds those that are new. */
  update(jobs: Jobs, outcome?: Outcome) {
    this.#outcome = outcome;
    for (const [name, result] of Object.entries(jobs)) {
      const current = this.jobs.find((job) => job.name === name && job.attempt === this.attempt);
      const job = current?.set(result) ?? new CheckRun(this.suite, name, result);
      Object.assign(job, { attempt: this.attempt, detailsUrl: `${this.url}/job/${job.id}` });
    }
    this.suite.updatedAt = this.world.clock.now;
    if (this.outcome === "in_progress") this.#tell("in_progress");
    else if (isFinished(this.outcome)) this.#tell("completed");
    return this;
  }

  /** Each is sent once an attempt. A re-run sends no `requested`, and a job that ends while its run goes on sends nothing. */
  #tell(action: "requested" | "in_progress" | "completed", state = this.state) {
    if (this.#told.has(action + this.attempt)) return;
    this.#told.add(action + this.attempt);
    this.world.announce({ name: "workflow_run", run: this, action, state });
  }

  /** A new attempt in the same suite. With no jobs it is queued, and only the old attempt's check runs exist. */
  rerun(jobs: Jobs = {}) {
    this.attempt++;
    this.startedAt = this.suite.updatedAt = this.world.clock.tick();
    return this.update(jobs, Object.keys(jobs).length ? undefined : "queued");
  }
}
