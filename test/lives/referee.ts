// Holds what the gate posts against the oracle and against a fresh verdict.
import type { Job } from "../stand-in/actions/run.ts";
import type { Step } from "../stand-in/index.ts";
import { isFinished } from "../stand-in/world/checks.ts";
import { freshVerdict } from "./gate.ts";
import type { Life } from "./life.ts";
import { short } from "./moves.ts";
import { ciRunsOn, objections, type Target } from "./oracle.ts";
import { isCi } from "./setting.ts";

/** How often each check was made and each allowance used, over all lives. */
export type Tally = Record<string, number>;

const CONTEXT = "review-gate/main";
const states = { error: "error", blocked: "failure", waiting: "pending", ready: "pending", promoted: "success" };

export class Referee {
  #startedAt = new Map<Job, number>();
  /** By commit: when the oracle last had no objection, when a gate job last started, when a CI job last ended. */
  #provedAt = new Map<string, number>();
  #wokenAt = new Map<string, number>();
  #endedAt = new Map<string, number>();
  /** When an event that the private wiring hears for itself last made a CI run. */
  #madeAt = new Map<string, number>();

  constructor(
    readonly life: Life,
    readonly tally: Tally,
  ) {}

  /** The stand-in's ids put everything in order, its own events included. */
  get #now() {
    return this.life.github.nextId();
  }

  #count(what: string) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }

  /** To be called before anything changes what the oracle reads. */
  observe() {
    for (const target of this.life.targets)
      if (objections(this.life.setting, target, "lenient").length === 0) this.#provedAt.set(target.sha, this.#now);
  }

  watch(step: Step, take: () => void) {
    const { life } = this;
    const ofCi = isCi(step.kind === "deliver" ? step : step.job.run);
    if (ofCi) this.observe();
    const posted = life.github.statuses.length;
    take();
    if (step.kind === "deliver") {
      if (ofCi && step.delivery.event.name === "pull_request") this.#madeAt.set(step.delivery.about, this.#now);
      if (ofCi)
        life.story.push(`  ${life.nameOf(life.actions.runs.at(-1)!)} is ${life.actions.runs.at(-1)!.record.outcome}`);
      return;
    }
    const { job } = step;
    const name = life.nameOf(job.run);
    if (ofCi) {
      if (step.kind === "finish") this.#endedAt.set(job.run.record.sha, this.#now);
      life.story.push(`  ${name}: ${job.name} is ${job.outcome}${job.run.isOver ? ", and the run ends" : ""}`);
    } else if (step.kind === "start" && job.gateStep) {
      this.#count("gate jobs");
      this.#startedAt.set(job, this.#now);
      this.#wokenAt.set(job.run.delivery.about, this.#now);
      life.story.push(`    ${name} starts`);
    }
    for (const { sha, state, description } of life.github.statuses.slice(posted)) {
      life.story.push(`    ${name} posts on ${short(sha)}: ${description}`);
      if (state === "success") this.#checkGreen(job, sha);
    }
  }

  /** No job can read and write in one instant. So a green is sound if it was true at some moment of its job. */
  #checkGreen(job: Job, sha: string) {
    this.#count("greens posted");
    this.observe();
    if ((this.#provedAt.get(sha) ?? 0) > this.#startedAt.get(job)!) return;
    const target = this.life.targets.find((each) => each.sha === sha);
    // A sweep judges the crowd too, which never changes.
    const bystander = this.life.github.pulls.find((pull) => pull.head === sha && !this.life.pulls.includes(pull));
    if (bystander && objections(this.life.setting, { pull: bystander, sha }, "lenient").length === 0) return;
    // A commit that has left the merge queue can never be merged, whatever its status.
    if (!target && this.life.github.objects.commit(sha)!.message.startsWith("Merge pull request"))
      return this.#count("allowed: a green on a dropped queue entry");
    const why = target ? objections(this.life.setting, target, "lenient").join("; ") : "it is nobody's head";
    throw new Error(`a false green was posted on ${short(sha)}: ${why}`);
  }

  /** To be called once events have drained. */
  async compare() {
    const { github, setting, targets } = this.life;
    for (const target of targets) {
      const status = github.latestStatus(target.sha, CONTEXT);
      const complain = (fault: string) => {
        throw new Error(
          `${fault}. #${target.pull.number} at ${short(target.sha)} has "${status?.description ?? "no status"}"`,
        );
      };
      const fresh = await freshVerdict(github, target, this.life.queue);
      this.#count(`compared when ${fresh.verdict}`);
      if (target.sha !== target.pull.head) this.#count("compared in the queue");
      const against = objections(setting, target, "lenient").join("; ");
      if (against && fresh.verdict === "promoted") complain(`a fresh verdict is a false green: ${against}`);
      if (against && status?.state === "success") complain(`a stale green stands: ${against}`);
      if (fresh.verdict === "error") complain(`a fresh verdict is "${fresh.summary}"`);

      if (status?.state !== states[fresh.verdict] || !status.description?.startsWith(fresh.verdict)) {
        const allowance = this.#allowance(target, status?.state);
        this.#count(
          `allowed: ${allowance ?? complain(`the status is out of date: a fresh verdict is "${fresh.summary}"`)}`,
        );
      }
      if (objections(setting, target, "strict").length === 0) {
        this.#count("greens owed");
        if (fresh.verdict !== "promoted") complain(`a wait does not end: a fresh verdict is "${fresh.summary}"`);
      }
    }
  }

  /** Why else the gate cannot know that its status is out of date. Neither reason excuses a green. */
  #allowance(target: Target, state: string | undefined) {
    if (state === "success") return undefined;
    const { sha, pull } = target;
    const { setting, actions } = this.life;
    // A force-push back to a `[skip ci]` commit is as silent as its first push was.
    const since = pull.events.findLast((event) => "after" in event && event.after === sha)?.id ?? 0;
    const wasTold = actions.runs.some(
      ({ workflow, delivery, record }) =>
        workflow.name === "Review gate" && delivery.about === sha && record.id > since,
    );
    if (!wasTold && (!state || since > 0)) return "no event told of this head";
    const isLost = pull.fork && setting.crowd > 0 && !actions.runs.some(({ record }) => record.sha === sha);
    if (!state) return isLost ? "nothing leads from a fork's head to its PR" : undefined;
    const holder = this.life.pulls.find(({ number }) =>
      this.life.github.latestStatus(sha, CONTEXT)!.description!.includes(`(PR #${number})`),
    );
    if (holder && !actions.runs.some(({ delivery }) => delivery.about === holder.head))
      return "no event told that a twin has left";
    const isRunning = ciRunsOn(setting, target).some(({ outcome }) => !isFinished(outcome));
    if (isRunning && (this.#endedAt.get(sha) ?? 0) > (this.#wokenAt.get(sha) ?? 0))
      return "a job ended while its run goes on";
    if (setting.wiring === "private" && isRunning && (this.#madeAt.get(sha) ?? 0) > (this.#wokenAt.get(sha) ?? 0))
      return "a run was made after the gate had answered the same event";
    return undefined;
  }
}
