// Whether a workflow or a job runs for a pull request: a real one, or any that might come.
import { quote } from "../base/text.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { bareCondition, outlivesSkips, truthOf, type ContextFacts } from "./expressions.ts";
import { coversBranch, startsOnPath } from "./filters.ts";
import { calleeOf, checkNames, namesOverlap, triggerOf, type Job, type Trigger, type Workflow } from "./workflows.ts";

/** An event of a pull request that is ready for review. What is left out could be anything. */
export interface Occasion {
  event: string;
  base?: string;
  /** The PR's own branch. */
  branch?: string;
  fork?: boolean;
  /** `owner/name`. */
  repository?: string;
  author?: string;
  /** Such as `synchronize`. */
  action?: string;
  /** The changed paths. Without them, a path filter is taken to be met. */
  paths?: readonly string[];
}

/** Why something is not sure to run, as the end of a sentence. `never`: it is sure not to. */
export interface Doubt {
  why: string;
  never: boolean;
}

/** The events by which a PR or its turn in a merge queue starts CI. A push to its branch does too. */
export const PULL_EVENTS = ["pull_request", "pull_request_target", "merge_group"];
const SOME_BRANCH = "any-branch";
/** GitHub holds a path filter against no more files than this. */
const FILTERED_FILES = 300;

const never = (why: string): Doubt => ({ why, never: true });
const perhaps = (why: string): Doubt => ({ why, never: false });

/** Undefined if every push to the PR starts the workflow. */
export function startDoubt(workflow: Workflow, occasion: Occasion): Doubt | undefined {
  const { event, base, paths } = occasion;
  const trigger = triggerOf(workflow, event);
  if (!trigger) return never(`has no ${quote(event)} trigger`);
  if (event === "push") return pushDoubt(trigger, occasion);
  if (base !== undefined && !coversBranch(trigger, base)) return never(`does not run for the branch ${quote(base)}`);
  const needed = event === "merge_group" ? ["checks_requested"] : ["opened", "synchronize"];
  const lacking = needed.find((type) => trigger.types && !trigger.types.includes(type));
  if (lacking) return perhaps(`leaves ${quote(lacking)} out of its \`types\``);
  if (!paths || event === "merge_group" || !hasPathFilter(trigger)) return undefined;
  return paths.slice(0, FILTERED_FILES).some(startsOnPath(trigger)) ? undefined : perhaps("filters these paths out");
}

function hasPathFilter({ paths, pathsIgnore }: Trigger): boolean {
  return paths !== undefined || pathsIgnore !== undefined;
}

function pushDoubt(trigger: Trigger, { base, branch, fork, paths }: Occasion): Doubt | undefined {
  if (fork) return never("runs on `push`, which a fork's branch does not start");
  if (!coversBranch(trigger, branch ?? SOME_BRANCH)) {
    const couldBeCovered = branch === undefined && trigger.branches?.some((name) => name !== base);
    return (couldBeCovered ? perhaps : never)("runs on pushes to other branches");
  }
  // The filter is held against one push, and not against the whole PR.
  return paths && hasPathFilter(trigger) ? perhaps("filters pushes by their paths") : undefined;
}

/** The `push` trigger, if pushes to a branch of any name start it. Such a run reports on a PR, unless from a fork. */
export function branchPushTrigger(workflow: Workflow): Trigger | undefined {
  return startDoubt(workflow, { event: "push" }) ? undefined : triggerOf(workflow, "push");
}

/** Whether its runs put checks on the heads of pull requests or of a merge queue. */
export function reportsOnPulls(workflow: Workflow): boolean {
  return PULL_EVENTS.some((event) => triggerOf(workflow, event)) || branchPushTrigger(workflow) !== undefined;
}

/** The events whose runs of this workflow can report on a PR's head. */
export function eventsOnHead(workflow: Workflow, base?: string): string[] {
  return workflow.triggers
    .map(({ event }) => event)
    .filter(
      (event) =>
        event.startsWith("pull_request") || (event === "push" && !startDoubt(workflow, { event, base })?.never),
    );
}

/** Whether the repository's own CI is written for a merge queue. */
export function expectsMergeQueue(workflows: readonly Workflow[]): boolean {
  return workflows.some((workflow) => triggerOf(workflow, "merge_group"));
}

export function contextFactsOf({ event, base, branch, fork, repository, author, action }: Occasion): ContextFacts {
  const everywhere = {
    "github.event_name": event,
    "github.repository": repository,
    "github.repository_owner": repository?.split("/")[0],
  };
  if (!event.startsWith("pull_request")) {
    const name = event === "push" ? (branch ?? SOME_BRANCH) : `gh-readonly-queue/${base ?? SOME_BRANCH}/pr-1`;
    return { ...everywhere, "github.ref": `refs/heads/${name}`, "github.event.pull_request": null };
  }
  return {
    ...everywhere,
    "github.ref": event === "pull_request_target" ? undefined : "refs/pull/1/merge",
    "github.base_ref": base,
    "github.head_ref": branch,
    "github.event.action": action,
    "github.event.pull_request.draft": false,
    "github.event.pull_request.user.login": author,
    "github.event.pull_request.base.ref": base,
    "github.event.pull_request.head.ref": branch,
    "github.event.pull_request.head.repo.full_name": fork === undefined ? undefined : fork ? "some/fork" : repository,
  };
}

/** Undefined if the job runs in every run of its workflow in which nothing fails. */
export function jobDoubt(job: Job, workflow: Workflow, facts: ContextFacts): Doubt | undefined {
  const doubts: Doubt[] = [];
  const waiting = new Set([job]);
  for (const each of waiting) {
    const doubt = (why: string, isNever: boolean): number =>
      doubts.push({ why: each === job ? why : `needs ${quote(each.id)}, which ${why}`, never: isNever });
    const truth = truthOf(each.if, facts);
    if (!truth) doubt(`runs only if ${quote(bareCondition(each.if ?? ""), 80)}`, truth === false);
    else if (/\bneeds\./.test(JSON.stringify(each.matrix ?? ""))) doubt("has a matrix that may be empty", false);
    if (outlivesSkips(each.if)) continue;
    for (const needed of workflow.jobs) if (each.needs.includes(needed.id)) waiting.add(needed);
  }
  return doubts.find((doubt) => doubt.never) ?? doubts[0];
}

/** Release and deploy jobs often share a workflow with the tests. */
export function mayRunOnPulls(job: Job, workflow: Workflow): boolean {
  return [...PULL_EVENTS, "push"].some(
    (event) =>
      !startDoubt(workflow, { event })?.never &&
      triggerOf(workflow, event)?.types?.join() !== "closed" &&
      (event !== "push" || branchPushTrigger(workflow)) &&
      !jobDoubt(job, workflow, contextFactsOf({ event }))?.never,
  );
}

/** Whether the job, which runs for a PR that is ready, is skipped while it is a draft. */
export function skipsDrafts(job: Job, workflow: Workflow): boolean {
  const ready = contextFactsOf({ event: "pull_request" });
  const draft = { ...ready, "github.event.pull_request.draft": true };
  return !jobDoubt(job, workflow, ready)?.never && jobDoubt(job, workflow, draft)?.never === true;
}

/** Why a check that the `ci` name matches may be skipped: the job's own, or that of a job in a workflow that it calls. */
export function whyMatchSkipped(
  name: string,
  job: Job,
  workflow: Workflow,
  workflows: readonly Workflow[],
  event: string,
): string | undefined {
  const facts = contextFactsOf({ event });
  const reason = jobDoubt(job, workflow, facts)?.why;
  const callee = calleeOf(job, workflows);
  if (reason || !callee) return reason;
  const callers = checkNames({ ...job, uses: undefined });
  for (const inner of callee.jobs) {
    const names = checkNames(inner, workflows).flatMap((end) => callers.map((start) => `${start} / ${end}`));
    const doubt = names.some((each) => namesOverlap(name, each)) && jobDoubt(inner, callee, facts);
    if (doubt) return `calls ${quote(inner.id)}, which ${doubt.why}`;
  }
  return undefined;
}

const SKIP_MARK = /\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]|^skip-checks: ?true$/im;

/** The words in the head's message that keep `push` and `pull_request` from starting anything. */
export function skipMarkOf({ pull, commitMessages }: Snapshot): string | undefined {
  return pull?.queueSha === null ? SKIP_MARK.exec(commitMessages.at(-1) ?? "")?.[0] : undefined;
}
