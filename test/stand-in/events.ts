import {
  checkRunShape,
  commentShape,
  issueShape,
  pullShape,
  reviewShape,
  statusShape,
  workflowRunShape,
} from "./rest/shapes.ts";
import { isFinished, type CheckRun, type Status, type WorkflowRun } from "./world/checks.ts";
import type { Comment, Pull, QueueEntry, Review } from "./world/pull.ts";
import type { World } from "./world/world.ts";

/** What starts a job. Unless it says otherwise, the job runs on the default branch with a token that can write. */
export interface ActionEvent {
  name: string;
  /** Fixed when the event is made, so it goes stale as a real one does. `repository` and `sender` are added. */
  payload: object;
  actor?: string;
  ref?: string;
  sha?: string;
  readOnly?: boolean;
  env?: Record<string, string>;
}

const branchNames = (pull: Pull) => ({ GITHUB_BASE_REF: pull.base, GITHUB_HEAD_REF: pull.branch });

/** The job runs on a test merge commit, which is neither the head nor anything to post on. */
const onMergeCommit = (pull: Pull) => ({
  ref: `refs/pull/${pull.number}/merge`,
  sha: pull.world.writeCommit({ parents: [pull.baseTip, pull.head], message: "Test merge", author: "GitHub" }),
  readOnly: pull.fork !== null || pull.author.login === "dependabot[bot]",
});

export const events = {
  workflowRun: (
    run: WorkflowRun,
    action = isFinished(run.outcome) ? "completed" : "requested",
    state = run.state,
  ): ActionEvent => ({
    name: "workflow_run",
    actor: run.actor.login,
    payload: {
      action,
      workflow_run: workflowRunShape(run, state),
      workflow: { id: run.workflowId, name: run.name, path: run.path },
    },
  }),

  /** Runs the shipped wake workflow for a PR or a queue entry, and gives the event for its end. */
  wake: (subject: Pull | QueueEntry, event?: "pull_request_review"): ActionEvent =>
    events.workflowRun(subject.ci({ wake: "success" }, { name: "Review gate wake", ...(event && { event }) })),

  issueComment: (comment: Comment, action = "created"): ActionEvent => ({
    name: "issue_comment",
    actor: comment.author.login,
    payload: {
      action,
      issue: issueShape(comment.pull),
      comment: commentShape(comment),
      ...(action === "edited" && { changes: { body: { from: comment.versions.at(-2)?.body } } }),
    },
  }),

  pullRequestTarget: (pull: Pull, action = "synchronize"): ActionEvent => ({
    name: "pull_request_target",
    actor: pull.author.login,
    payload: { action, number: pull.number, pull_request: pullShape(pull) },
    env: branchNames(pull),
  }),

  pullRequest: (pull: Pull, action = "synchronize"): ActionEvent => ({
    ...events.pullRequestTarget(pull, action),
    ...onMergeCommit(pull),
    name: "pull_request",
  }),

  pullRequestReview: (
    review: Review,
    action = review.state === "DISMISSED" ? "dismissed" : "submitted",
  ): ActionEvent => ({
    name: "pull_request_review",
    actor: review.author.login,
    payload: {
      action,
      review: { ...reviewShape(review), state: review.state.toLowerCase() },
      pull_request: pullShape(review.pull),
    },
    ...onMergeCommit(review.pull),
  }),

  status: (world: World, status: Status): ActionEvent => ({
    name: "status",
    actor: status.creator.login,
    payload: {
      ...statusShape(world, status),
      creator: undefined,
      sha: status.sha,
      name: world.fullName,
      commit: { sha: status.sha },
      branches: [],
    },
  }),

  checkRun: (run: CheckRun, action = isFinished(run.outcome) ? "completed" : "created"): ActionEvent => ({
    name: "check_run",
    actor: run.suite.app.bot.login,
    payload: {
      action,
      check_run: {
        ...checkRunShape(run),
        check_suite: { id: run.suite.id, head_sha: run.suite.sha, head_branch: run.suite.branch },
      },
    },
  }),

  mergeGroup: ({ pull, sha, parent, branch }: QueueEntry): ActionEvent => ({
    name: "merge_group",
    ref: `refs/heads/${branch}`,
    sha,
    payload: {
      action: "checks_requested",
      merge_group: {
        head_sha: sha,
        head_ref: `refs/heads/${branch}`,
        base_sha: parent,
        base_ref: `refs/heads/${pull.base}`,
      },
    },
  }),

  deploymentStatus: ({ head: sha, branch }: Pull, state = "success"): ActionEvent => ({
    name: "deployment_status",
    actor: "previews[bot]",
    ref: `refs/heads/${branch}`,
    sha,
    payload: {
      action: "created",
      deployment: { sha, ref: branch, environment: "Preview" },
      deployment_status: { state, environment: "Preview" },
    },
  }),

  workflowDispatch: (inputs: Record<string, string> = {}): ActionEvent => ({
    name: "workflow_dispatch",
    payload: { inputs, workflow: ".github/workflows/review-gate.yml" },
  }),

  schedule: (): ActionEvent => ({ name: "schedule", payload: { schedule: "17 * * * *" } }),

  /** The push of a branch's newest commit. As in Actions, its commits do not list their files. */
  push(world: World, branch = world.defaultBranch, from?: string): ActionEvent {
    const [ref, sha] = [`refs/heads/${branch}`, world.branches.get(branch)!];
    const found = world.objects.commit(sha);
    const commit = { id: sha, tree_id: found!.tree, message: found!.message, distinct: true };
    const before = from ?? found!.parents[0] ?? "0".repeat(40);
    const payload = {
      ref,
      before,
      after: sha,
      created: false,
      deleted: false,
      forced: false,
      commits: [commit],
      head_commit: commit,
    };
    return { name: "push", ref, sha, payload };
  },
};
