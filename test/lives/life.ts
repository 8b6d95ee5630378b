import type { Job, Run } from "../stand-in/actions/run.ts";
import { remember } from "../stand-in/git/objects.ts";
import { Actions, type GitHub, type Pull, type Step } from "../stand-in/index.ts";
import { Random } from "../stand-in/random.ts";
import { startGitHub } from "../stand-in/server.ts";
import type { QueueEntry } from "../stand-in/world/pull.ts";
import { runInProcess, wiringFiles } from "./gate.ts";
import { moves, open, sharedFile, short } from "./moves.ts";
import { aboutCi, aboutPeople, SILENCED, type Target } from "./oracle.ts";
import { Referee, type Tally } from "./referee.ts";
import { codeOwners, HOLD, isCi, randomSetting, REGISTRY, registryText, type Setting } from "./setting.ts";

/** Plays one life. What it throws holds the seed and the story. */
export async function play(seed: number, tally: Tally) {
  const random = new Random(seed);
  const setting = randomSetting(random);
  const files = {
    ...sharedFile,
    ...codeOwners,
    ...wiringFiles(setting),
    ...Object.fromEntries(setting.ci.filter(({ isNew }) => !isNew).map(({ path, text }) => [path, text])),
    ...(setting.policy && { [REGISTRY]: registryText(setting.policy) }),
  };
  const github = await startGitHub({
    files,
    private: setting.wiring === "private",
    limits: { pageSize: setting.pageSize },
  });
  const life = new Life(github, setting, random, tally);
  try {
    await life.live();
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error([`Seed ${seed}: ${message}`, ...life.story, `Seed ${seed}: ${message}`].join("\n"), { cause });
  } finally {
    await github.close();
  }
}

const whileRunning = (step: Step) => !(step.kind === "finish" && isCi(step.job.run));

/** Ways for events to drain: with all CI over, with CI still running, and with new runs still waiting for a runner. */
const pauses: ((step: Step) => boolean)[] = [
  () => true,
  () => true,
  whileRunning,
  (step) => !(step.job && isCi(step.job.run) && (step.kind === "finish" || step.job.run.record.attempt === 1)),
];

export class Life {
  readonly story: string[] = [];
  /** Those that it plays, as against the crowd. */
  readonly pulls: Pull[] = [];
  readonly queue: QueueEntry[] = [];
  readonly actions;
  #referee;
  #failureOdds;
  #runnerSpeed;
  #speeds = new Map<Job, { reading: number; posting: number }>();

  constructor(
    readonly github: GitHub,
    readonly setting: Setting,
    readonly random: Random,
    tally: Tally,
  ) {
    const { ci, ...rest } = setting;
    this.story.push(JSON.stringify(rest), ...ci.map(({ text }) => text.replaceAll(/,?"runs-on".*?\]|"/g, "")));
    for (const { path, disabled } of ci) if (disabled) github.disabledWorkflows.add(path);
    if (random.chance(0.5)) github.privateApps.add("scanner");
    this.#failureOdds = random.pick([0, 0.15, 0.4]);
    this.#runnerSpeed = random.pick([0.1, 0.3, 3]);
    this.#referee = new Referee(this, tally);
    this.actions = new Actions(github, {
      seed: random.below(2 ** 31),
      hearsItself: setting.hearsItself,
      outcome: (job) => this.#outcomeOf(job),
      weight: (step) => this.#weightOf(step),
      watch: (step, take) => {
        this.#referee.watch(step, take);
        if (setting.lags && random.chance(0.4)) this.#lag(step);
      },
      gate: async (job, inputs) => {
        const failures = await runInProcess(github, job, inputs["github-token"]!);
        for (const failure of failures) this.story.push(`    ${this.nameOf(job.run)} fails: ${failure}`);
        return failures.length === 0;
      },
    });
  }

  get open() {
    return this.pulls.filter(({ closedAt }) => !closedAt);
  }

  get targets(): Target[] {
    return [...this.open.map((pull) => ({ pull, sha: pull.head })), ...this.queue];
  }

  /** CI only. */
  runsOn(sha: string) {
    return this.actions.runs.filter((run) => run.record.sha === sha && isCi(run));
  }

  nameOf({ record: { name, number, event, attempt }, delivery }: Run) {
    const cause = [event, delivery.action, delivery.source && `of ${delivery.source}`].filter(Boolean).join(" ");
    return `${name} ${number}${attempt > 1 ? `.${attempt}` : ""} (${cause}, ${short(delivery.about)})`;
  }

  #outcomeOf({ name, run }: Job) {
    const odds = name === "title" ? 0 : name.includes("nightly") ? 0.5 : this.#failureOdds;
    const outcome = this.random.chance(odds) ? "failure" : "success";
    if (name === "test" && this.setting.reports)
      this.github.checkRun(run.record.sha, "report", outcome, "github-actions");
    return outcome;
  }

  #lag(step: Step) {
    const run = step.kind === "deliver" ? this.actions.runs.at(-1)! : step.job.run;
    if (!isCi(run)) return;
    if (step.kind === "deliver") run.record.list("hidden");
    else if (run.isOver) run.record.jobs.find(({ name }) => name === step.job.name)!.lags = true;
    else run.record.list("frozen");
    this.story.push(`  what the API says of ${this.nameOf(run)} lags`);
  }

  #catchUp() {
    for (const run of this.github.workflowRuns) for (const job of run.list("current").suite.runs) job.lags = false;
  }

  /** Gate jobs go at very different speeds, and some stall just before they post, so that they overtake each other. */
  #weightOf(step: Step) {
    if (step.kind === "deliver") return 6;
    if (step.kind !== "request") return step.job.gateStep ? this.#runnerSpeed : 1;
    const { reading, posting } = remember(this.#speeds, step.job, () => ({
      reading: this.random.pick([1, 5, 20]),
      posting: this.random.pick([0.02, 0.2, 5]),
    }));
    return step.request.route.includes("/statuses/") ? posting : reading;
  }

  async live() {
    const { random, actions } = this;
    await this.#make(() => open(this));
    this.github.crowd(this.setting.crowd);
    for (let left = 3 + random.below(7); left > 0; left--) {
      if (random.chance(0.45)) await this.#pause(random.pick(pauses));
      else for (let steps = random.below(40); steps > 0; steps--) await actions.step();
      if (random.chance(0.2)) {
        // One job ends, perhaps while its run goes on.
        await this.#pause(whileRunning);
        if (await actions.step()) await this.#pause(whileRunning);
      }
      if (random.chance(0.12)) await this.#putRight(random.pick(this.open));
      await this.#make(() => this.#anyMove());
    }
    await this.#pause();
    await this.#putRight(random.pick(this.open));
  }

  #anyMove(): string {
    const pull = this.random.pick(this.open);
    const [, move] = this.random.pick(Object.values(moves), ([weight]) => weight);
    const line = move(this, pull);
    return line ? `#${pull.number}: ${line}` : this.#anyMove();
  }

  /** People are slower than GitHub is at making the runs for their last move, though not than any job. */
  async #make(move: () => string) {
    await this.actions.drain((step) => step.kind === "deliver" && step.delivery.head.sha === step.delivery.about);
    this.#referee.observe();
    this.story.push(move());
    // GitHub drops an entry, and those behind it, when its PR or the base moves.
    const stale = this.queue.findIndex(
      ({ pull, sha, parent }, place) =>
        pull.closedAt ||
        pull.draft ||
        this.github.objects.commit(sha)!.parents[1] !== pull.head ||
        (place === 0 && parent !== pull.baseTip),
    );
    for (const { branch } of stale < 0 ? [] : this.queue.splice(stale)) this.github.deleteBranch(branch);
  }

  async #pause(allowed?: (step: Step) => boolean) {
    await this.actions.drain(allowed);
    this.story.push("  -- events have drained");
    this.#catchUp();
    await this.#referee.compare();
  }

  /** Does what a team would to get a PR merged. The referee then insists on a green. */
  async #putRight(pull: Pull) {
    const { github, setting, actions } = this;
    const odds = this.#failureOdds;
    this.#failureOdds = 0;
    const act = async (line: string, change: () => unknown) => {
      await this.#make(() => (change(), `#${pull.number}: ${line}`));
      await actions.drain();
    };
    const unproved = () => [...aboutCi(setting, { pull, sha: pull.head }, "strict")];
    const mend = async () => {
      for (const { sha } of this.targets.filter((target) => target.pull === pull)) {
        for (const run of this.runsOn(sha).filter(({ record }) => !/^(success|skipped)$/.test(record.outcome)))
          await act(`${this.nameOf(run)} is run again`, () => actions.rerun(run));
        if (github.latestStatus(sha, "farm")) await act("farm passes", () => github.status(sha, "farm", "success"));
        if (github.checkRunsOn(sha, "scan").some(({ outcome }) => outcome !== "success"))
          await act("scan passes", () => github.checkRun(sha, "scan", "success", "scanner"));
      }
    };
    await actions.drain();
    if (pull.draft) await act("marked ready", () => pull.setDraft(false));
    if (pull.labels.has(HOLD)) await act("the label comes off", () => pull.unlabel(HOLD, "alice"));
    await mend();
    const isSilenced = [...aboutPeople(setting, pull, "strict")].includes(SILENCED);
    if (isSilenced || unproved().length > 0)
      await act("an empty commit starts CI", () => pull.push({}, "Run CI")).then(mend);
    for (const login of ["bob", "carol"])
      if ([...aboutPeople(setting, pull, "strict")].length > 0)
        await act(`${login} approves`, () => pull.review(login));
    await mend();
    const left = [...unproved(), ...aboutPeople(setting, pull, "strict")];
    if (left.length > 0) throw new Error(`The life could not put #${pull.number} right: ${left.join("; ")}`);
    await this.#pause();
    this.#failureOdds = odds;
  }
}
