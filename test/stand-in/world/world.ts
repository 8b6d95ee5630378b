import { TestRepo } from "../../support/repo.ts";
import { Comparisons } from "../git/comparisons.ts";
import { Disk } from "../git/disk.ts";
import { Objects, remember } from "../git/objects.ts";
import { writeCommit, type Changes, type NewCommit } from "../git/write.ts";
import { Accounts, type Role } from "./accounts.ts";
import type { Budget } from "./budget.ts";
import { CheckRun, CheckSuite, WorkflowRun, type Jobs, type Outcome, type RunOptions, type Status } from "./checks.ts";
import { Clock } from "./clock.ts";
import type { Happening } from "./happenings.ts";
import { githubLimits } from "./limits.ts";
import { Pull, type PullOptions } from "./pull.ts";
import { gatePermissions, readOnly, type Permissions, type Token } from "./tokens.ts";

export interface WorldOptions {
  /** The default branch's first commit. */
  files?: Changes;
  /** A repository to serve, with the branches it has now, in place of `files`. */
  repo?: TestRepo;
  defaultBranch?: string;
  private?: boolean;
  /** Enterprise Server: /api/v3, /api/graphql, and an older schema. */
  enterprise?: boolean;
  limits?: Partial<typeof githubLimits>;
}

/** What a ruleset or a classic protection asks of a branch. */
export interface Protection {
  /** `app` is the slug of the App that the result must come from. */
  checks?: (string | { context: string; app: string })[];
  approvals?: number;
  dismissStale?: boolean;
  mergeQueue?: boolean;
}

/** One repository on GitHub, and the means to make things happen to it. */
export class World {
  readonly owner = "acme";
  readonly name = "widgets";
  readonly fullName = `${this.owner}/${this.name}`;
  readonly clock = new Clock();
  readonly accounts = new Accounts();
  readonly branches = new Map<string, string>();
  readonly rulesets = new Map<string, Protection>();
  readonly protections = new Map<string, Protection>();
  readonly tokens = new Map<string, Token>();
  readonly pulls: Pull[] = [];
  readonly suites: CheckSuite[] = [];
  readonly workflowRuns: WorkflowRun[] = [];
  /** Oldest first, superseded ones included. */
  readonly statuses: Status[] = [];
  /** Paths of workflows that someone has turned off. */
  readonly disabledWorkflows = new Set<string>();
  /** Slugs of Apps that GraphQL will not show to the workflow's token. */
  readonly privateApps = new Set<string>();
  /** Fields that the schema has lost, such as `PullRequest.stack`. */
  readonly missingFields = new Set<string>();
  /** Commits whose committer's signature GitHub has verified. */
  readonly verifiedCommits = new Set<string>();
  readonly objects;
  readonly comparisons;
  readonly defaultBranch;
  readonly private;
  readonly enterprise;
  readonly limits;
  budget: Budget = { core: Infinity, graphql: Infinity };
  serverUrl = "";
  /** Told of whatever could start a workflow. */
  listener?: (happening: Happening) => void;
  #quiet = false;
  // Past 32 bits, as GitHub's are.
  #lastId = 5_000_000_000;
  #workflowIds = new Map<string, number>();

  constructor(options: WorldOptions) {
    this.defaultBranch = options.defaultBranch ?? "main";
    this.private = options.private ?? false;
    this.enterprise = options.enterprise ?? false;
    this.limits = { ...githubLimits, ...options.limits };
    this.objects = new Objects(new Disk(this.defaultBranch, options.repo));
    if (options.repo) {
      this.objects.load();
      const refs = this.repo.git("for-each-ref", "--format=%(refname:strip=2) %(objectname)", "refs/heads");
      for (const ref of refs.split("\n")) this.branches.set(...(ref.split(" ") as [string, string]));
    } else this.commit(options.files ?? { "README.md": "# Widgets\n" }, { message: "Start" });
    this.comparisons = new Comparisons(this.objects);
    this.accounts.get(this.owner).type = "Organization";
    this.user("alice", "admin").user("bob", "write").user("carol", "write").user("dev", "write");
  }

  /** The repository on disk, as of now. Read this again after the scenario has moved. */
  get repo() {
    return this.objects.disk.repo;
  }

  get url() {
    return `${this.serverUrl}/${this.fullName}`;
  }

  get apiUrl() {
    return this.serverUrl + (this.enterprise ? "/api/v3" : "");
  }

  get graphqlUrl() {
    return this.serverUrl + (this.enterprise ? "/api/graphql" : "/graphql");
  }

  nextId() {
    return ++this.#lastId;
  }

  announce(happening: Happening) {
    if (!this.#quiet) this.listener?.(happening);
  }

  /** What the workflow's token does starts no workflow. */
  actAs<T>(token: Token | null, work: () => T) {
    return token?.kind === "workflow" ? this.#quietly(work) : work();
  }

  #quietly<T>(work: () => T) {
    this.#quiet = true;
    try {
      return work();
    } finally {
      this.#quiet = false;
    }
  }

  workflowId(path: string) {
    return remember(this.#workflowIds, path.replace(/@.*/, ""), () => this.nextId());
  }

  /** Gives someone a role, or with none takes their access away. */
  user(login: string, role?: Role) {
    this.accounts.get(login).role = role;
    return this;
  }

  team(slug: string, logins: string[]) {
    this.accounts.teams.set(slug, logins);
    return this;
  }

  #issue(prefix: string, token: Token) {
    const secret = `${prefix}_standin${this.tokens.size + 1}secret`;
    this.tokens.set(secret, token);
    return secret;
  }

  /** `changes` go on top of the shipped workflow's permissions. It can never hold an organization's. */
  workflowToken(changes: Permissions = {}) {
    const app = this.accounts.app("github-actions");
    const permissions = { ...gatePermissions, ...changes, members: "none", administration: "none" } as const;
    return this.#issue("ghs", { kind: "workflow", account: app.bot, app, permissions });
  }

  forkToken() {
    return this.workflowToken(readOnly);
  }

  appToken(slug = "gatekeeper", changes: Permissions = {}) {
    const app = this.accounts.app(slug);
    const permissions = { ...gatePermissions, members: "read", ...changes } as const;
    return this.#issue("ghs", { kind: "app", account: app.bot, app, permissions });
  }

  personalToken(login = "alice", changes: Permissions = {}) {
    const account = this.accounts.get(login);
    const administration = account.role === "admin" ? "read" : "none";
    const permissions = { ...gatePermissions, members: "read", administration, ...changes } as const;
    return this.#issue("ghp", { kind: "personal", account, app: null, permissions });
  }

  writeCommit({ verified, ...commit }: Omit<NewCommit, "at"> & { verified?: boolean }) {
    for (const who of [commit.author, commit.committer]) if (typeof who === "string") this.accounts.get(who);
    const sha = writeCommit(this.objects, { ...commit, at: this.clock.tick() });
    if (verified) this.verifiedCommits.add(sha);
    return sha;
  }

  setBranch(name: string, sha: string, by = "alice") {
    const before = this.branches.get(name);
    this.objects.disk.setRef(`refs/heads/${name}`, sha);
    this.branches.set(name, sha);
    this.announce({ name: "push", branch: name, before, by });
    return sha;
  }

  deleteBranch(name: string) {
    this.objects.disk.setRef(`refs/heads/${name}`, null);
    this.branches.delete(name);
  }

  /** Commits straight to a branch. A new one starts from the default branch. */
  commit(changes: Changes, { branch = this.defaultBranch, message = "Change", author = "alice" } = {}) {
    const parent = this.branches.get(branch) ?? this.branches.get(this.defaultBranch);
    return this.setBranch(
      branch,
      this.writeCommit({ parents: parent ? [parent] : [], changes, message, author }),
      author,
    );
  }

  /** The id that a branch, a PR's ref or an object id stands for. A fork's branch names mean nothing here. */
  resolve(ref: string) {
    const branch = ref === "HEAD" ? this.defaultBranch : ref.replace(/^(refs\/)?heads\//, "");
    const number = /^(?:refs\/)?pull\/(\d+)\/head$/.exec(ref)?.[1];
    return this.branches.get(branch) ?? this.pull(Number(number))?.head ?? this.objects.read(ref)?.oid;
  }

  /** A contributor's clone, on the PR's branch if one is given, with this repository's address as `origin`. */
  clone(pull?: Pull) {
    const clone = new TestRepo();
    clone.git("clone", "--quiet", "--template=", "--shared", `--branch=${this.defaultBranch}`, this.repo.dir, ".");
    clone.git("remote", "set-url", "origin", `${this.url}.git`);
    if (pull) clone.git("checkout", "--quiet", "-B", pull.branch, pull.head);
    return clone;
  }

  openPull(options: PullOptions = {}) {
    return new Pull(this, options);
  }

  /** Other people's PRs, which start no workflow. */
  crowd(count: number) {
    const open = (_: unknown, index: number) => this.openPull({ files: { [`crowd/${index}.txt`]: `${index}\n` } });
    return this.#quietly(() => Array.from({ length: count }, open));
  }

  pull(number: number) {
    return this.pulls[number - 1];
  }

  /** The PRs that hold a commit. GitHub finds none for a fork's. */
  pullsWith(sha: string) {
    return this.pulls.filter((pull) => !pull.fork && pull.comparison().commits.includes(sha));
  }

  /** A workflow run on any commit. */
  ci(sha: string, jobs: Jobs, options: RunOptions = {}) {
    return new WorkflowRun(this, sha, jobs, options);
  }

  /** An App's check run. It lands in the App's first suite on the commit: for Actions, some other workflow's. */
  checkRun(sha: string, name: string, outcome: Outcome, slug = "other-ci") {
    const app = this.accounts.app(slug);
    const branch = [...this.branches].find(([, tip]) => tip === sha)?.[0] ?? null;
    const suite = this.suitesOn(sha).find((existing) => existing.app === app) ?? new CheckSuite(this, sha, app, branch);
    return new CheckRun(suite, name, outcome);
  }

  status(
    sha: string,
    context: string,
    state: Status["state"],
    options: { by?: string; description?: string | null; targetUrl?: string | null } = {},
  ) {
    const { by = "other-ci[bot]", description = null, targetUrl = null } = options;
    const [id, creator, createdAt] = [this.nextId(), this.accounts.get(by), this.clock.tick()];
    const status: Status = { id, sha, context, state, description, targetUrl, creator, createdAt };
    this.statuses.push(status);
    this.announce({ name: "status", status });
    return status;
  }

  suitesOn(sha: string) {
    return this.suites.filter((suite) => suite.sha === sha);
  }

  checkRunsOn(sha: string, name?: string) {
    return this.suitesOn(sha).flatMap((suite) => suite.runs.filter((run) => name === undefined || run.name === name));
  }

  /** The newest of each context, whatever its letter case. */
  latestStatuses(sha: string) {
    const own = this.statuses.filter((status) => status.sha === sha);
    return [...new Map(own.map((status) => [status.context.toLowerCase(), status])).values()];
  }

  latestStatus(sha: string, context: string) {
    return this.latestStatuses(sha).find((status) => status.context.toLowerCase() === context.toLowerCase());
  }

  /** Failure before pending before success, and pending when there are none. */
  combinedState(sha: string) {
    const states = this.latestStatuses(sha).map((status) => status.state);
    if (states.includes("failure") || states.includes("error")) return "failure";
    return states.length === 0 || states.includes("pending") ? "pending" : "success";
  }
}
