import { mergedTree, type Changes, type Identity } from "../git/write.ts";
import { webFlow, type Account } from "./accounts.ts";
import type { Jobs, RunOptions } from "./checks.ts";
import type { World } from "./world.ts";

export interface Version {
  body: string;
  editor: Account;
  at: string;
}

/** A body with its history. */
export class Editable {
  /** Oldest first, beginning with the original. */
  readonly versions: Version[];
  readonly id;
  readonly createdAt;
  updatedAt;

  constructor(
    readonly world: World,
    readonly author: Account,
    body: string,
  ) {
    this.id = world.nextId();
    this.createdAt = this.updatedAt = world.clock.tick();
    this.versions = [{ body, editor: author, at: this.createdAt }];
  }

  get body() {
    return this.versions.at(-1)!.body;
  }

  get lastEdit() {
    return this.versions.length > 1 ? this.versions.at(-1)! : null;
  }

  edit(body: string, by = this.author.login) {
    this.updatedAt = this.world.clock.tick();
    this.versions.push({ body, editor: this.world.accounts.get(by), at: this.updatedAt });
    return this;
  }
}

export class Comment extends Editable {
  constructor(
    readonly pull: Pull,
    author: Account,
    body: string,
  ) {
    super(pull.world, author, body);
  }

  get url() {
    return `${this.pull.url}#issuecomment-${this.id}`;
  }

  override edit(body: string, by = this.author.login) {
    super.edit(body, by);
    this.world.announce({ name: "issue_comment", action: "edited", comment: this, by });
    return this;
  }

  delete(by = this.author.login) {
    this.pull.comments.splice(this.pull.comments.indexOf(this), 1);
    this.world.announce({ name: "issue_comment", action: "deleted", comment: this, by });
  }
}

export type ReviewState = "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "PENDING" | "DISMISSED";

export class Review extends Editable {
  /** The commit that it was given on, wherever GitHub has moved it since. No API tells this. */
  readonly seen;

  constructor(
    readonly pull: Pull,
    author: Account,
    body: string,
    public state: ReviewState,
    public commit: string | null,
  ) {
    super(pull.world, author, body);
    this.seen = commit;
  }

  get url() {
    return `${this.pull.url}#pullrequestreview-${this.id}`;
  }

  dismiss(by = "alice", message = "No longer applies") {
    this.pull.record(by, { type: "review_dismissed", review: this, previousState: this.state, message });
    this.state = "DISMISSED";
    this.world.announce({ name: "pull_request_review", action: "dismissed", review: this, by });
  }
}

type Entry =
  | { type: "labeled" | "unlabeled"; label: string }
  | { type: "head_ref_force_pushed"; before: string; after: string }
  | { type: "base_ref_changed" | "automatic_base_change_succeeded"; from: string; to: string }
  | { type: "review_dismissed"; review: Review; previousState: ReviewState; message: string }
  | { type: "assigned"; assignee: Account }
  | { type: "copilot_work_started" | "closed" | "reopened" | "merged" | "ready_for_review" | "convert_to_draft" };

export type TimelineEvent = Entry & { id: number; actor: Account; at: string };

export interface CommitOptions {
  /** Who makes the commit and pushes it: the PR's author, by default. */
  by?: string;
  /** Whose authorship it claims: `by`'s, by default. */
  author?: Identity;
  /** Whether the committer signed it. By default only a bot's own commit is signed, and GitHub is its committer. */
  verified?: boolean;
}

export interface PullOptions {
  /** Who made that commit. */
  commit?: CommitOptions;
  /** One commit on the base's tip. */
  files?: Changes;
  message?: string;
  /** An existing commit, in place of `files`. */
  head?: string;
  base?: string;
  branch?: string;
  title?: string;
  body?: string;
  /** `x[bot]` and `Copilot` are bots, and `ghost` is a deleted account. */
  author?: string;
  draft?: boolean;
  /** From the author's fork. */
  fork?: boolean;
  labels?: string[];
  /** Who asked Copilot for it. */
  requester?: string;
  /** The trunk, if this PR is part of a stack. */
  stackBase?: string;
}

export interface ForceOptions {
  /** GitHub re-points reviews at the new head after some rebases and merges of the base. */
  moveReviews?: boolean;
  message?: string;
  by?: string;
}

export class Pull extends Editable {
  readonly number;
  readonly branch;
  /** The owner of the fork that the head is in. */
  readonly fork;
  readonly labels = new Set<string>();
  readonly assignees: Account[] = [];
  readonly comments: Comment[] = [];
  readonly reviews: Review[] = [];
  readonly events: TimelineEvent[] = [];
  title;
  draft;
  base;
  stackBase;
  head = "";
  /** The base's tip when the PR last moved. Like GitHub's, it lags behind the branch. */
  recordedBase = "";
  closedAt: string | null = null;
  mergeCommit: string | null = null;

  constructor(world: World, options: PullOptions) {
    super(world, world.accounts.get(options.author ?? "dev"), options.body ?? "");
    this.number = world.pulls.push(this);
    this.title = options.title ?? `Change ${this.number}`;
    this.draft = options.draft ?? false;
    this.base = options.base ?? world.defaultBranch;
    this.stackBase = options.stackBase;
    this.branch = options.branch ?? `work-${this.number}`;
    this.fork = options.fork ? this.author.login : null;
    this.#moveTo(options.head ?? this.#commit([this.baseTip], options.files ?? {}, options.message, options.commit));
    for (const label of options.labels ?? []) this.label(label);
    if (options.requester) {
      this.assign(options.requester, this.author.login);
      this.record(options.requester, { type: "copilot_work_started" });
    }
  }

  get url() {
    return `${this.world.url}/pull/${this.number}`;
  }

  get baseTip() {
    return this.world.branches.get(this.base) ?? this.recordedBase;
  }

  comparison() {
    return this.world.comparisons.of(this.closedAt ? this.recordedBase : this.baseTip, this.head)!;
  }

  record(by: string, entry: Entry) {
    this.updatedAt = this.world.clock.tick();
    this.events.push({ ...entry, id: this.world.nextId(), actor: this.world.accounts.get(by), at: this.updatedAt });
  }

  #announce(action: string, by = this.author.login, details?: object) {
    this.world.announce({ name: "pull_request", action, pull: this, by, details });
  }

  override edit(body: string, by = this.author.login) {
    const changes = { body: { from: this.body } };
    super.edit(body, by);
    this.#announce("edited", by, { changes });
    return this;
  }

  #commit(
    parents: string[],
    changes: Changes,
    message = this.title,
    options: CommitOptions & { tree?: string; button?: boolean } = {},
  ) {
    const { by = this.author.login, author = by, tree } = options;
    const byGitHub = options.button ?? (author === by && this.world.accounts.get(by).type === "Bot");
    const { verified = byGitHub } = options;
    const committer = byGitHub && verified ? webFlow : by;
    return this.world.writeCommit({ parents, changes, message, tree, author, committer, verified });
  }

  #moveTo(sha: string, by = this.author.login) {
    const before = this.head;
    [this.head, this.recordedBase, this.updatedAt] = [sha, this.baseTip, this.world.clock.tick()];
    this.world.objects.disk.setRef(`refs/pull/${this.number}/head`, sha);
    if (!this.fork) this.world.setBranch(this.branch, sha, by);
    this.#announce(before ? "synchronize" : "opened", by, before ? { before, after: sha } : {});
    return sha;
  }

  #mergedTree(onto: string) {
    const tree = mergedTree(this.world.objects, onto, this.head);
    if (!tree) throw new Error(`PR #${this.number} conflicts with ${onto}.`);
    return tree;
  }

  /** Adds a commit and returns the new head. */
  push(changes: Changes, message?: string, options?: CommitOptions) {
    return this.#moveTo(this.#commit([this.head], changes, message, options), options?.by);
  }

  /** Replaces the whole branch: with a given commit, or with one commit of these changes on the base's tip. */
  forcePush(to: Changes | string, { moveReviews, message, by = this.author.login }: ForceOptions = {}) {
    const before = this.head;
    const after = this.#moveTo(typeof to === "string" ? to : this.#commit([this.baseTip], to, message, { by }), by);
    this.record(by, { type: "head_ref_force_pushed", before, after });
    if (moveReviews) this.#moveReviews(before);
    return after;
  }

  #moveReviews(from: string) {
    for (const review of this.reviews) if (review.commit === from) review.commit = this.head;
  }

  /** Force-pushes the same change as one commit on the base's tip. */
  rebase(options: ForceOptions = {}) {
    return this.forcePush(
      this.#commit([this.baseTip], {}, options.message, { by: options.by, tree: this.#mergedTree(this.baseTip) }),
      options,
    );
  }

  /** Merges the base in, as the "Update branch" button does. */
  updateBranch({ moveReviews, by, message = `Merge branch '${this.base}' into ${this.branch}` }: ForceOptions = {}) {
    const [before, tree] = [this.head, this.#mergedTree(this.baseTip)];
    this.#moveTo(this.#commit([before, this.baseTip], {}, message, { by, tree, button: true }), by);
    if (moveReviews) this.#moveReviews(before);
    return this.head;
  }

  /** `automatic` is what GitHub does when the old base is merged and deleted. */
  retarget(base: string, { automatic = false, by = this.author.login } = {}) {
    this.record(by, {
      type: automatic ? "automatic_base_change_succeeded" : "base_ref_changed",
      from: this.base,
      to: base,
    });
    const changes = { base: { ref: { from: this.base }, sha: { from: this.recordedBase } } };
    this.base = base;
    this.recordedBase = this.baseTip;
    this.#announce("edited", by, { changes });
  }

  label(label: string, by = this.author.login) {
    this.labels.add(label);
    this.record(by, { type: "labeled", label });
    this.#announce("labeled", by, { label: { name: label } });
  }

  unlabel(label: string, by = this.author.login) {
    this.labels.delete(label);
    this.record(by, { type: "unlabeled", label });
    this.#announce("unlabeled", by, { label: { name: label } });
  }

  assign(login: string, by = this.author.login) {
    const assignee = this.world.accounts.get(login);
    this.assignees.push(assignee);
    this.record(by, { type: "assigned", assignee });
    this.#announce("assigned", by);
  }

  setDraft(draft: boolean) {
    this.draft = draft;
    this.record(this.author.login, { type: draft ? "convert_to_draft" : "ready_for_review" });
    this.#announce(draft ? "converted_to_draft" : "ready_for_review");
  }

  review(by: string, state: ReviewState = "APPROVED", options: { body?: string; commit?: string | null } = {}) {
    const { body = "", commit = this.head } = options;
    const review = new Review(this, this.world.accounts.get(by), body, state, commit);
    this.reviews.push(review);
    this.updatedAt = review.createdAt;
    if (state !== "PENDING") this.world.announce({ name: "pull_request_review", action: "submitted", review, by });
    return review;
  }

  comment(by: string, body: string) {
    const comment = new Comment(this, this.world.accounts.get(by), body);
    this.comments.push(comment);
    this.updatedAt = comment.createdAt;
    this.world.announce({ name: "issue_comment", action: "created", comment, by });
    return comment;
  }

  close(by = this.author.login) {
    this.record(by, { type: "closed" });
    this.closedAt = this.updatedAt;
    this.#announce("closed", by);
  }

  reopen(by = this.author.login) {
    this.record(by, { type: "reopened" });
    this.closedAt = null;
    this.#announce("reopened", by);
  }

  #mergeOnto(parent: string) {
    const message = `Merge pull request #${this.number} from ${this.fork ?? this.world.owner}/${this.branch}`;
    return this.#commit([parent, this.head], {}, message, { tree: this.#mergedTree(parent), button: true });
  }

  merge(by = "alice") {
    this.recordedBase = this.baseTip;
    this.mergeCommit = this.world.setBranch(this.base, this.#mergeOnto(this.baseTip), by);
    this.record(by, { type: "merged" });
    this.close(by);
    return this.mergeCommit;
  }

  /** Makes the merge queue's commit and branch, on the base's tip or behind another entry. */
  enqueue(behind?: { sha: string }): QueueEntry {
    const parent = behind?.sha ?? this.baseTip;
    const branch = `gh-readonly-queue/${this.base}/pr-${this.number}-${parent}`;
    const sha = this.world.setBranch(branch, this.#mergeOnto(parent), "github-merge-queue[bot]");
    const ci = (jobs: Jobs, options?: RunOptions) =>
      this.world.ci(sha, jobs, { event: "merge_group", branch, ...options });
    const entry = { pull: this, sha, parent, branch, ci };
    this.world.announce({ name: "merge_group", entry });
    return entry;
  }

  /** A host reports on its preview of the head. */
  deploy(state = "success") {
    this.world.announce({ name: "deployment_status", pull: this, state });
  }

  /** A workflow run on the head, started by this PR. */
  ci(jobs: Jobs, options?: RunOptions) {
    const { branch, fork, author } = this;
    return this.world.ci(this.head, jobs, { event: "pull_request", branch, fork, actor: author.login, ...options });
  }

  /** A run that a maintainer has yet to allow. It has no check runs until `update` gives it jobs. */
  ciAwaitingApproval(options?: RunOptions) {
    return this.ci({}, { outcome: "action_required", ...options });
  }

  /** The gate's latest status on the head. */
  get gateStatus() {
    return this.world.latestStatus(this.head, `review-gate/${this.stackBase ?? this.base}`);
  }

  get botComments() {
    return this.comments.filter((comment) => comment.author.type === "Bot");
  }
}

export interface QueueEntry {
  pull: Pull;
  sha: string;
  parent: string;
  branch: string;
  ci: Pull["ci"];
}
