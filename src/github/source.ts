import { setImmediate } from "node:timers/promises";
import type { RunningJob } from "../actions/gate-jobs.ts";
import { knownJobsOf, otherRuns, withoutGate, type KnownJob } from "../actions/without-gate.ts";
import { unique } from "../base/collections.ts";
import { inParts, mapFew, shared } from "../base/concurrency.ts";
import { byText, UserError } from "../base/text.ts";
import { requiredChecks } from "../gate/required-checks.ts";
import { gateVersion } from "../generated/shipped.ts";
import type { PathNeed } from "../git/objects.ts";
import { remoteFileOf, type RemoteFile } from "../policy/extends.ts";
import { inEvidenceFolder } from "../policy/places.ts";
import { registryNames } from "../policy/registry-names.ts";
import { collect } from "../snapshot/collect.ts";
import { ABSENT, keyOf } from "../snapshot/reads.ts";
import type { Need, PullFacts, Read, Side, Snapshot, Source, WorkflowRun } from "../snapshot/types.ts";
import type { GitHub } from "./client.ts";
import { Moved } from "./errors.ts";
import { ChangeReader } from "./read/change.ts";
import { needsRunList, readResults, runsAreCurrent, runsOf } from "./read/ci.ts";
import { compare, MOST_LISTED_FILES, type Comparison, type PullCommit } from "./read/compare.ts";
import { readDetails, type Details } from "./read/details.ts";
import { forcePushesOf, mergesOf, plainFacts, pushersOf } from "./read/facts.ts";
import { readFailure } from "./read/failure.ts";
import { readFirstBatch, type FirstBatch } from "./read/first-batch.ts";
import { readOfObject } from "./read/objects.ts";
import { readMembership, readPermission, unreadableFrom } from "./read/people.ts";
import { pinOf, type Pin, type Position } from "./read/pins.ts";
import { isHostedAgent, isKnownAgent, readStarter, requestersOf } from "./read/requesters.ts";
import { listRuns, type ListedRun } from "./read/runs.ts";
import { readSharedPolicy } from "./read/shared-policy.ts";
import { readDisabled } from "./read/workflows.ts";

export interface SourceOptions extends Pick<Snapshot, "registryPath" | "registryOverride"> {
  assumeAgent?: boolean;
  running?: RunningJob;
  /** What was sent for this very pin already. */
  batch?: FirstBatch;
}

type QueueFacts = Pick<PullFacts, "queuePaths" | "queueChecks">;

/** One PR at pinned commits. */
export class PullSource implements Source {
  /** The latest look at the PR. */
  details: Details | undefined;
  /** Something that could not be learned. Any verdict but `promoted` stands without it. */
  doubt: Error | undefined;

  readonly #change: ChangeReader;
  #commits: Record<Side, string>;
  #runs: ListedRun[] = [];
  readonly #earlierRuns = shared((sha) => listRuns(this.github, sha));
  readonly #jobs = new Map<string, KnownJob[]>();
  #pullCommits: PullCommit[] = [];
  #queued: Promise<QueueFacts> | undefined;
  #starter: Promise<string | undefined> | undefined;

  constructor(
    private readonly github: GitHub,
    readonly pin: Pin,
    private readonly options: SourceOptions,
    private readonly needs: (snapshot: Snapshot) => Need[],
  ) {
    this.#change = new ChangeReader(github);
    this.#commits = { base: pin.base.sha, default: pin.base.sha, mergeBase: pin.targetSha, head: pin.headSha };
  }

  get judgedCommit(): string {
    return this.pin.queueSha ?? this.pin.headSha;
  }

  /** Every commit that is known to have been the PR's head, or that may have been. */
  get formerHeads(): string[] {
    const forced = this.details?.timelineItems.flatMap((item) =>
      "beforeCommit" in item ? (item.beforeCommit?.oid ?? []) : [],
    );
    return [...this.#pullCommits.map(({ sha }) => sha), ...(forced ?? [])].filter((sha) => sha !== this.pin.headSha);
  }

  /** Two round trips: the PR and its diff, then the modes together with what the rules ask for first. */
  async open(): Promise<Snapshot> {
    const { github, pin, options } = this;
    const batch = options.batch ?? readFirstBatch(github, pin, options.registryPath);
    const details = (this.details = await batch.details);
    const bare = this.#withoutChange(details);
    // While the diff is on its way, git can start on a large change, or the rules can parse the registry.
    if (details.changedFiles > MOST_LISTED_FILES) this.#change.prepare(pin.headSha, details.commits.totalCount);
    else await setImmediate().then(() => this.needs(bare));

    const comparison = await batch.comparison;
    // A list that is plainly cut is not worth holding against the trees.
    const isCut = details.changedFiles > MOST_LISTED_FILES && comparison.listed?.length === MOST_LISTED_FILES;
    this.#commits.mergeBase = comparison.mergeBase;
    this.#commits.default = details.defaultBranch.sha;
    this.#pullCommits = await comparison.commits();
    const draft: Snapshot = {
      ...bare,
      mergeBase: comparison.mergeBase,
      commitMessages: this.#pullCommits.map(({ message }) => message),
      commits: this.#pullCommits.map(({ author, login }) => ({ author, login })),
      files: comparison.listed ?? [],
      pull: this.#plainFacts(details),
    };
    const [{ files, unscanned }, pull] = await Promise.all([
      isCut ? this.#cutFiles(comparison, draft) : this.#change.files(comparison),
      this.#facts(details),
      isCut || this.#prefetch(draft),
    ]);
    this.doubt ??= unscanned;
    return { ...draft, files, pull };
  }

  #withoutChange(details: Details): Snapshot {
    const { pin, options } = this;
    const registries = registryNames(options.registryPath).flatMap((path, index) => {
      const read = readOfObject(details.registries[index] ?? null);
      return read ? [[keyOf({ kind: "file", side: "base", path }), read] as const] : [];
    });
    return {
      version: 1,
      gateVersion,
      takenAt: new Date().toISOString(),
      registryPath: options.registryPath,
      registryOverride: options.registryOverride,
      base: pin.base,
      defaultBranch: details.defaultBranch.ref === pin.base.ref ? undefined : details.defaultBranch,
      mergeBase: pin.targetSha,
      head: { ref: details.headRefName, sha: pin.headSha },
      assumeAgent: options.assumeAgent ?? false,
      commitMessages: [],
      commits: [],
      files: [],
      body: details.body,
      pull: this.#plainFacts(details),
      reads: Object.fromEntries(registries),
    };
  }

  /**
   * While git fetches a large change, there is time for the rules to go through its evidence and its first files. That
   * keeps the thread busy, so it starts only once git needs no more from it.
   */
  async #cutFiles(comparison: Comparison, draft: Snapshot): ReturnType<ChangeReader["files"]> {
    let onWait = (): void => {};
    const waiting = new Promise<void>((resolve) => (onWait = resolve));
    const evidence = draft.files.filter(({ path }) => inEvidenceFolder(path));
    const [change] = await Promise.all([
      this.#change.files({ ...comparison, listed: null }, onWait),
      Promise.all([this.#prefetch({ ...draft, files: evidence }), waiting]).then(() => this.#prefetch(draft)),
    ]);
    return change;
  }

  async #prefetch(draft: Snapshot): Promise<void> {
    // Whether an earlier commit is needed depends on facts that the draft lacks.
    const early = this.needs(draft).filter((need) => !("sha" in need));
    const reads = await this.fetch(early);
    early.forEach((need, index) => (draft.reads[keyOf(need)] = reads[index] as Read));
  }

  fetch(needs: Need[]): Promise<Read[]> {
    return inParts(
      needs,
      (need) => "path" in need,
      (paths) => this.#change.paths(this.#commits, paths as PathNeed[]),
      (others) => mapFew(others as Exclude<Need, PathNeed>[], 8, (need) => this.#fetchOne(need)),
    );
  }

  /** What can change without a new commit, as it is now. Throws Moved if the pinned commits no longer hold. */
  async lookAgain(): Promise<Pick<Snapshot, "body" | "pull">> {
    const details = await readDetails(this.github, this.pin, this.options.registryPath, "later");
    if (details.registryKey !== this.details?.registryKey) throw new Moved(details.number);
    this.details = details;
    return { body: details.body, pull: await this.#facts(details) };
  }

  close(): Promise<void> {
    return this.#change.close();
  }

  #fetchOne(need: Exclude<Need, PathNeed>): Promise<Read> {
    switch (need.kind) {
      case "permission":
        return readPermission(this.github, need.login);
      case "member":
        return readMembership(this.github, need.team, need.login);
      case "fingerprint":
        return this.#change.earlier(this.pin.targetSha, need);
      case "parts":
        // It only informs the reviewer, so no fault of GitHub's or git's may cost the verdict.
        return this.#change.earlier(this.pin.targetSha, need).catch(() => ABSENT);
      case "failure":
        return readFailure(this.github, need.id).catch(unreadableFrom);
      case "shared":
        return readSharedPolicy(this.github, remoteFileOf(need.source) as RemoteFile);
      case "disabled":
        return readDisabled(this.github).catch(unreadableFrom);
    }
  }

  #plainFacts(details: Details): PullFacts {
    const { repositoryUrl, owner, repo } = this.github;
    return {
      number: details.number,
      url: `${repositoryUrl}/pull/${details.number}`,
      repositoryUrl,
      ...plainFacts(details),
      fork: details.headRepository?.nameWithOwner.toLowerCase() !== `${owner}/${repo}`.toLowerCase(),
      ...(details.baseRefName !== this.pin.base.ref && { target: details.baseRefName }),
      queueSha: this.pin.queueSha,
      pushers: pushersOf(details, this.#pullCommits),
      requesters: [],
      forcePushes: [],
      ci: [],
      runs: [],
    };
  }

  async #facts(details: Details): Promise<PullFacts> {
    const [queued, requesters, forcePushes, merges, ci] = await Promise.all([
      (this.#queued ??= this.#queueFacts()),
      this.#requesters(details),
      forcePushesOf(details, this.#earlierRuns),
      mergesOf(
        details,
        this.#pullCommits,
        (sha) => this.#pushedAt(sha, details),
        (sha) => this.#change.commitsOf(this.pin.targetSha, sha),
      ),
      this.#ci(details),
    ]);
    return { ...this.#plainFacts(details), ...queued, requesters, forcePushes, merges, ...ci };
  }

  /** The first sign of a commit that nobody can backdate: a check suite or a run on it. */
  async #pushedAt(sha: string, { suites }: Details): Promise<string | null> {
    const times =
      sha === this.judgedCommit
        ? suites.map(({ createdAt }) => createdAt)
        : (await this.#earlierRuns(sha)).map((run) => run.created_at);
    return times.sort(byText)[0] ?? null;
  }

  async #queueFacts(): Promise<QueueFacts> {
    const { base, queueSha, queue } = this.pin;
    if (queueSha === null) return {};
    const comparison = await compare(this.github, base.sha, queueSha);
    const ahead = (await comparison.commits()).flatMap(({ sha }) => (sha !== queueSha && queue?.get(sha)) || []);
    const [queuePaths, checks] = await Promise.all([
      this.#change.names(comparison),
      mapFew(ahead, 4, (position) => this.#checksOf(position)),
    ]);
    return { queuePaths, queueChecks: unique(checks.flat()).sort(byText) };
  }

  /** What another PR requires rests on who wrote it, which its commit in the queue does not show. */
  async #checksOf(position: Position): Promise<string[]> {
    const source = new PullSource(
      this.github,
      await pinOf(this.github, position),
      { ...this.options, batch: undefined },
      this.needs,
    );
    const snapshot = await collect(source, (partial) => requiredChecks(partial).lacking).finally(() => source.close());
    return requiredChecks(snapshot).ids;
  }

  async #requesters(details: Details): Promise<string[]> {
    if (!isHostedAgent(details)) return isKnownAgent(details) ? requestersOf(details, undefined) : [];
    const requesters = requestersOf(details, await (this.#starter ??= readStarter(this.github, details.number)));
    if (requesters.length === 0) {
      this.doubt ??= new UserError(
        "GitHub does not say who asked the agent for this PR. Assign the PR to that person.",
      );
    }
    return requesters;
  }

  async #ci(details: Details): Promise<Pick<PullFacts, "ci" | "runs">> {
    if (needsRunList(details) && !runsAreCurrent(this.#runs, details))
      this.#runs = await listRuns(this.github, this.judgedCommit);
    const runs = runsOf(this.#runs, details.suites);
    await this.#readWorkflows(runs);
    const ci = await readResults(this.github, this.judgedCommit, details.results, otherRuns(runs, this.#jobs));
    return withoutGate(ci, runs, this.#jobs);
  }

  /** A `pull_request` run follows the head's file and a `pull_request_target` run does not, so both are read. */
  async #readWorkflows(runs: WorkflowRun[]): Promise<void> {
    const sides = ["base", "head"] as const;
    const paths = unique(runs.map(({ workflow }) => workflow)).filter((path) => !this.#jobs.has(path));
    const reads = await this.fetch(paths.flatMap((path) => sides.map((side): Need => ({ kind: "file", side, path }))));
    for (const path of paths) {
      const texts = reads.splice(0, sides.length).flatMap((read) => (read.state === "text" ? [read.text] : []));
      this.#jobs.set(path, knownJobsOf(path, unique(texts), this.options.running));
    }
  }
}
