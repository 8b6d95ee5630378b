import { isGateCheckRun, isGateContext, WAKE_WORKFLOW } from "../actions/gate-names.ts";
import { quote, UserError } from "../base/text.ts";
import { workflowPathOf } from "../github/read/ci.ts";
import { COMMAND } from "../github/read/facts.ts";

/** Which PRs an event is about. Nothing else is taken from it: the facts are read afresh. */
export interface Wake {
  number?: number;
  /** Every open PR with this head. */
  sha?: string;
  /** Every open PR that this branch's registry judges, or with `true` every open PR. */
  sweep?: string | true;
  /** `sweep` is the default branch, whose registry also judges the bases that have none. */
  sweepsBorrowers?: boolean;
  /** The branch of the merge queue entry that `sha` is. */
  queueBranch?: string;
  /** `sha` may be a merge queue's commit. Anyone who can push may give a branch such a name, so that needs proof. */
  perhapsQueued?: boolean;
  /** The PRs that `sha` is likely to be judged for: to read ahead, and should the run fail before it finds them. */
  likely?: { number?: number; base: string }[];
  /** The run's branch, where that tells whose commit `sha` is: a PR's, or the default branch's own. */
  branch?: string;
  /** No event names `sha`: the event's PR has moved on from it. */
  wasLeft?: true;
  /** Only CI has moved, or an event that was made at this time may have been answered already. */
  routine?: true | { since: string };
}

interface PullPayload {
  number: number;
  head: { sha: string };
  base: { ref: string; repo?: { id?: number } };
}

export interface RunnerPayload {
  pull_request?: PullPayload;
  issue?: { number: number; pull_request?: object };
  comment?: { body?: string };
  changes?: { body?: { from?: string } };
  workflow_run?: {
    event: string;
    path?: string;
    created_at?: string;
    head_sha: string;
    head_branch: string | null;
    pull_requests?: (PullPayload | null)[] | null;
  };
  merge_group?: { head_sha: string; head_ref: string };
  check_run?: { name: string; external_id?: string; head_sha: string };
  check_suite?: { head_sha: string };
  context?: string;
  sha?: string;
  ref?: string;
  after?: string;
  repository?: { id?: number; default_branch?: string };
}

export function queueEntryOf(branch: string): { base: string; number: number } | undefined {
  const [, base, number] = /^(?:refs\/heads\/)?gh-readonly-queue\/(.+)\/pr-(\d+)-[0-9a-f]+$/.exec(branch) ?? [];
  return base ? { base, number: Number(number) } : undefined;
}

function likelyOf({ number, base }: PullPayload): { number: number; base: string } {
  return { number, base: base.ref };
}

function inQueue(sha: string, queueBranch: string): Wake {
  const entry = queueEntryOf(queueBranch);
  if (!entry) throw new UserError(`The merge queue's branch ${quote(queueBranch)} names no PR.`);
  return { sha, queueBranch, likely: [{ base: entry.base }] };
}

function sweepOf(branch: string, defaultBranch?: string): Wake {
  return { sweep: branch, sweepsBorrowers: branch === defaultBranch };
}

function ofWorkflowRun(run: NonNullable<RunnerPayload["workflow_run"]>, repository: RunnerPayload["repository"]): Wake {
  const defaultBranch = repository?.default_branch;
  const { event, head_sha: sha, head_branch: branch } = run;
  if (event === "merge_group") return inQueue(sha, branch ?? "");
  const isWake = workflowPathOf(run.path ?? "") === WAKE_WORKFLOW;
  if (event === "push" && branch && isWake) return sweepOf(branch, defaultBranch);
  // A fork's own PR that takes this branch is listed too, under its number there.
  const isOurs = ({ head, base }: PullPayload): boolean => head.sha === sha && base.repo?.id === repository?.id;
  const listed = run.pull_requests?.flatMap((pull) => (pull && isOurs(pull) ? [likelyOf(pull)] : [])) ?? [];
  // A fork's run lists no PR.
  const guessed = event.startsWith("pull_request") && defaultBranch ? [{ base: defaultBranch }] : [];
  const likely = listed.length > 0 ? listed : guessed;
  // Nor does a deployment of a fork's head, or a copy of it that was pushed here. Only the commit leads to that PR.
  const isTelling = likely.length > 0 || (event === "push" && branch === defaultBranch);
  return {
    sha,
    perhapsQueued: !!queueEntryOf(branch ?? ""),
    likely,
    branch: (isTelling && branch) || undefined,
    routine: isWake ? { since: run.created_at ?? "" } : true,
  };
}

/** Null for an event that is the gate's own doing, or that cannot change a verdict. */
export function wakeOf(event: string, payload: RunnerPayload): Wake | null {
  const { pull_request: pull, issue, workflow_run: run, merge_group: group, check_run: check } = payload;
  if (pull) return { number: pull.number, sha: pull.head.sha, likely: [likelyOf(pull)] };
  if (run) return ofWorkflowRun(run, payload.repository);
  if (group) return inQueue(group.head_sha, group.head_ref);
  if (check)
    return isGateCheckRun(check.name, check.external_id)
      ? null
      : { sha: check.head_sha, perhapsQueued: true, routine: true };
  switch (event) {
    case "issue_comment": {
      // Editing a command away takes it back.
      const bodies = [payload.comment?.body ?? "", payload.changes?.body?.from ?? ""];
      return issue?.pull_request && bodies.some((body) => COMMAND.test(body)) ? { number: issue.number } : null;
    }
    case "check_suite":
      return { sha: payload.check_suite?.head_sha, perhapsQueued: true };
    case "status":
      return isGateContext(payload.context ?? "") ? null : { sha: payload.sha, perhapsQueued: true, routine: true };
    case "push": {
      const [, branch] = /^refs\/heads\/(.+)/.exec(payload.ref ?? "") ?? [];
      return branch
        ? {
            sha: payload.after,
            ...sweepOf(branch, payload.repository?.default_branch),
            perhapsQueued: !!queueEntryOf(branch),
          }
        : null;
    }
    case "schedule":
    case "workflow_dispatch":
      return { sweep: true };
    default:
      throw new UserError(`The event ${quote(event)} names no PR. Pass its number as the input \`pull-request\`.`);
  }
}
