// What a green must mean, and when one is owed. This reads the stand-in's own state and imports nothing of the gate.
import type { Pull } from "../stand-in/index.ts";
import { canPush } from "../stand-in/world/accounts.ts";
import { isFinished, type CheckRun, type WorkflowRun } from "../stand-in/world/checks.ts";
import type { Review } from "../stand-in/world/pull.ts";
import { BOT, HOLD, type Setting } from "./setting.ts";

/** A commit that carries a status for a PR: its head, or its entry in the merge queue. */
export interface Target {
  pull: Pull;
  sha: string;
}

/**
 * Some states can fairly be called either way, such as a failure and a success that overlapped. With `lenient` they
 * count for the PR, so any objection forbids a green. With `strict` they count against it, so no objection demands one.
 */
export type Reading = "lenient" | "strict";

export const SILENCED = "a label would go unheard";

export function objections(setting: Setting, target: Target, reading: Reading) {
  return sharing(target).flatMap((each) => [
    ...aboutPeople(setting, each.pull, reading),
    ...aboutCi(setting, each, reading),
  ]);
}

/** A status belongs to its commit, so it speaks for every open PR with that head. */
export function sharing({ pull, sha }: Target): Target[] {
  const pulls = sha === pull.head ? pull.world.pulls.filter(({ head, closedAt }) => head === sha && !closedAt) : [pull];
  return pulls.map((each) => ({ pull: each, sha }));
}

const changesOf = ({ world, baseTip }: Pull, sha: string) => world.comparisons.of(baseTip, sha)!.changes;
const pathsOf = (pull: Pull, sha: string) => changesOf(pull, sha).map(({ path }) => path);

const rulesFor = ({ policy }: Setting, paths: string[]) =>
  policy?.rules?.filter(({ folder }) => paths.some((path) => path.startsWith(`${folder}/`))) ?? [];

export function* aboutPeople(setting: Setting, pull: Pull, reading: Reading) {
  const promotions = pull.comments.filter(({ body, lastEdit }) => body === `/promote ${pull.head}` && !lastEdit);
  const words = [...pull.reviews.filter(({ state }) => state !== "COMMENTED"), ...promotions]
    .filter(({ author }) => author.type === "User" && canPush(author) && author !== pull.author)
    .sort((a, b) => a.id - b.id);
  const change = JSON.stringify(changesOf(pull, pull.head));
  const stands = (review: Review) =>
    reading === "lenient"
      ? JSON.stringify(changesOf(pull, review.seen!)) === change
      : review.seen === pull.head && !pull.events.some((event) => "after" in event && event.id > review.id);
  const approvers: string[] = [];
  for (const word of new Map(words.map((each) => [each.author, each])).values()) {
    if (!("state" in word) || (word.state === "APPROVED" && stands(word))) approvers.push(word.author.login);
    else if (word.state === "CHANGES_REQUESTED") yield `${word.author.login} asks for changes`;
  }

  const { approvals: usual = 1, exempt, holds, owners } = setting.policy ?? {};
  const paths = pathsOf(pull, pull.head);
  const isExempt =
    exempt && paths.length > 0 && (paths.every((path) => path.startsWith("docs/")) || isPatchBump(pull, reading));
  const asked = rulesFor(setting, paths).map((rule) => rule.approvals ?? 0);
  if (paths.some((path) => path.startsWith(".github/"))) asked.push(1);
  const needed = Math.max(isExempt ? 0 : usual, ...asked);
  if (approvers.length < needed) yield `${approvers.length} of ${needed} approvals`;
  if (owners && !isExempt && paths.some((path) => /^(docs|billing)\//.test(path)) && !approvers.includes("carol"))
    yield "carol owns a path, and has not approved";
  if (holds && pull.labels.has(HOLD)) yield "its label holds it";
  const isSilenced =
    setting.wiring === "default" && pull.world.objects.commit(pull.head)!.message.includes("[skip ci]");
  if (holds && isSilenced && reading === "strict") yield SILENCED;
}

/** Whether every commit is a patch bump that the bot made. A merge of the base brings nobody's work, so it may count either way. */
function isPatchBump(pull: Pull, reading: Reading) {
  const commits = pull.comparison().commits.map((sha) => pull.world.objects.commit(sha)!);
  const own = commits.filter(({ parents }) => reading === "strict" || parents.length === 1);
  const isOpener = reading === "lenient" || pull.author.login === BOT;
  return (
    isOpener &&
    own.every(
      ({ author, committer, message }) =>
        author.name === BOT && committer.name === "GitHub" && message.includes("semver-patch"),
    )
  );
}

const treeOf = ({ event }: WorkflowRun) => (event === "pull_request_review" ? "pull_request" : event);
const runOf = (job: CheckRun) => job.suite.workflowRun!;

function overturns(success: CheckRun, failure: CheckRun, reading: Reading) {
  const [later, earlier] = [runOf(success), runOf(failure)];
  if (success.outcome !== "success" || success.name !== failure.name) return false;
  if (later === earlier) return success.id > failure.id;
  // A concurrency group that two events share cancels one run in favour of the other.
  const isComparable = treeOf(later) === treeOf(earlier) || (reading === "lenient" && failure.outcome === "cancelled");
  if (later.path !== earlier.path || !isComparable) return false;
  return reading === "strict"
    ? success.id > failure.id && later.startedAt > failure.startedAt
    : success.id > failure.id || later.startedAt > earlier.startedAt;
}

export const ciRunsOn = ({ ci }: Setting, { pull, sha }: Target) =>
  pull.world.workflowRuns.filter((run) => run.sha === sha && ci.some(({ path }) => path === run.path));

export function* aboutCi(setting: Setting, target: Target, reading: Reading) {
  const { pull, sha } = target;
  const runs = ciRunsOn(setting, target);
  const jobs = runs.flatMap(({ suite }) => suite.runs.filter(({ attempt }) => attempt));
  const paths = pathsOf(pull, sha);

  for (const ci of setting.ci.filter(({ path }) => pull.world.objects.entry(sha, path))) {
    const tree = sha === pull.head ? ci.dueOn({ paths, fork: pull.fork !== null }) : ci.queued && "merge_group";
    for (const name of tree ? ci.jobs : []) {
      const passed = jobs.some(
        (job) =>
          job.name === name && job.outcome === "success" && (reading === "lenient" || treeOf(runOf(job)) === tree),
      );
      if (!passed) yield `${name} is due on ${tree}, and has not passed`;
    }
  }
  for (const { job: name } of rulesFor(setting, paths))
    if (name && !jobs.some((job) => job.name === name && job.outcome === "success")) yield `a rule needs ${name}`;

  for (const run of runs) {
    const isFollowed = runs.some(
      (other) => other.path === run.path && other.outcome === "success" && other.startedAt > run.startedAt,
    );
    if (!isFinished(run.outcome)) yield `${run.name} is ${run.outcome}`;
    else if (reading === "strict" && !/^(success|skipped)$/.test(run.outcome) && !isFollowed)
      yield `${run.name} ended as ${run.outcome}`;
  }
  for (const job of jobs.filter(({ outcome }) => outcome === "failure" || outcome === "cancelled")) {
    const mayFail = setting.ci.some((ci) => ci.mayFail?.includes(job.name));
    const isExcused = mayFail && (reading === "lenient" || runOf(job).outcome === "success");
    if (!isExcused && !jobs.some((other) => overturns(other, job, reading)))
      yield `${job.name} ended as ${job.outcome}`;
  }

  const reports = pull.world.checkRunsOn(sha).filter(({ attempt, name }) => !attempt && name !== "Promotion checklist");
  for (const { name, outcome } of new Map(
    reports.sort((a, b) => a.id - b.id).map((each) => [each.name, each]),
  ).values())
    if (outcome !== "success") yield `${name} is ${outcome}`;
  for (const { context, state } of pull.world.latestStatuses(sha))
    if (state !== "success" && !/^(review-gate\/|tide$)/.test(context)) yield `${context} is ${state}`;
}
