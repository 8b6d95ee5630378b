import { nodeId } from "../graphql/node.ts";
import { ordered } from "../graphql/pulls.ts";
import { found, invalid } from "../http.ts";
import type { Pull, TimelineEvent } from "../world/pull.ts";
import type { Scope } from "../world/tokens.ts";
import { diffReply } from "./git.ts";
import { accepts, list, ok, pullOf, reading, writing, type Call, type Routes } from "./route.ts";
import {
  commentShape,
  commitShape,
  fileShape,
  issueShape,
  pullShape,
  repoApi,
  reviewShape,
  userShape,
} from "./shapes.ts";

const conversation: Scope[] = ["pull-requests", "issues"];

function listPulls(call: Call) {
  const { world, query } = call;
  const [state, head, base] = [query.get("state") ?? "open", query.get("head"), query.get("base")];
  const field = query.get("sort") === "updated" ? "UPDATED_AT" : "CREATED_AT";
  const direction = query.get("direction")?.toUpperCase() ?? (field === "CREATED_AT" ? "DESC" : "ASC");
  const pulls = ordered(world.pulls, { field, direction })
    .filter((pull) => state === "all" || (state === "closed") === (pull.closedAt !== null))
    .filter(
      (pull) =>
        (!base || pull.base === base) &&
        (!head?.includes(":") || head === `${pull.fork ?? world.owner}:${pull.branch}`),
    );
  return list(call, pulls, pullShape);
}

function getPull(call: Call) {
  const pull = pullOf(call);
  const comparison = pull.comparison();
  if (accepts(call, "diff")) return diffReply(call.world, comparison);
  const { files, commits } = comparison;
  return ok({
    ...pullShape(pull),
    merged: pull.mergeCommit !== null,
    merged_by: null,
    mergeable: null,
    mergeable_state: "unknown",
    comments: pull.comments.length,
    review_comments: 0,
    maintainer_can_modify: false,
    commits: commits.length,
    changed_files: files.length,
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
  });
}

function eventShape({ world }: Pull, event: TimelineEvent) {
  return {
    id: event.id,
    node_id: nodeId("E", event.id),
    url: `${repoApi(world)}/issues/events/${event.id}`,
    event: event.type,
    actor: userShape(world, event.actor),
    created_at: event.at,
    commit_id: "after" in event ? event.after : null,
    commit_url: null,
    performed_via_github_app: null,
    ...("label" in event && {
      label: {
        name: event.label,
        color: "ededed",
      },
    }),
    ...("assignee" in event && { assignee: userShape(world, event.assignee) }),
    ...("review" in event && {
      dismissed_review: {
        state: event.previousState.toLowerCase(),
        review_id: event.review.id,
        dismissal_message: event.message,
      },
    }),
  };
}

const submittedReviews = (pull: Pull) => pull.reviews.filter((review) => review.state !== "PENDING");

function timeline(call: Call) {
  const pull = pullOf(call);
  const items = [
    ...pull.events.map((event) => eventShape(pull, event)),
    ...pull.comments.map(commentShape).map((comment) => ({ ...comment, event: "commented", actor: comment.user })),
    ...submittedReviews(pull).map((review) => ({
      ...reviewShape(review),
      event: "reviewed",
      commit_id: review.commit ?? "",
      state: review.state.toLowerCase(),
    })),
  ];
  return list(
    call,
    items.sort((a, b) => a.id - b.id),
    (item) => item,
  );
}

function commentBody({ world, body }: Call): string {
  if (typeof body?.body !== "string" || !body.body.trim())
    throw invalid("IssueComment", "body", "Body cannot be blank");
  if (Buffer.byteLength(body.body) <= world.limits.commentBytes) return body.body;
  throw invalid("IssueComment", "body", "Body is too long (maximum is 65536 characters)");
}

const commentOf = ({ world, params }: Call) =>
  found(world.pulls.flatMap((pull) => pull.comments).find((comment) => comment.id === Number(params.comment_id)));

export const pullRoutes: Routes = {
  "GET /repos/{owner}/{repo}/pulls": reading("pull-requests", listPulls),
  "GET /repos/{owner}/{repo}/pulls/{pull_number}": reading("pull-requests", getPull),
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/files": reading("pull-requests", (call) => {
    const pull = pullOf(call);
    const files = pull.comparison().files.slice(0, call.world.limits.pullFiles);
    return list(call, files, (file) => fileShape(call.world, pull.head, file));
  }),
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits": reading("pull-requests", (call) => {
    const commits = pullOf(call).comparison().commits.slice(0, call.world.limits.commits);
    return list(call, commits, (sha) => commitShape(call.world, sha));
  }),
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": reading("pull-requests", (call) =>
    list(call, submittedReviews(pullOf(call)), reviewShape),
  ),
  // Scenarios have no review requests and no comments on lines.
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers": reading("pull-requests", (call) =>
    ok(pullOf(call) && { users: [], teams: [] }),
  ),
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": reading("pull-requests", (call) => ok(pullOf(call) && [])),
  "GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls": reading("pull-requests", (call) =>
    list(call, call.world.pullsWith(call.params.commit_sha!), pullShape),
  ),
  "GET /repos/{owner}/{repo}/issues/{issue_number}": reading(conversation, (call) => ok(issueShape(pullOf(call)))),
  "GET /repos/{owner}/{repo}/issues/{issue_number}/timeline": reading(conversation, timeline),
  "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": reading(conversation, (call) => {
    const since = Date.parse(call.query.get("since") ?? "") || 0;
    return list(
      call,
      pullOf(call).comments.filter((comment) => Date.parse(comment.updatedAt) >= since),
      commentShape,
    );
  }),
  "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": writing(conversation, (call) =>
    ok(commentShape(pullOf(call).comment(call.token!.account.login, commentBody(call))), 201),
  ),
  "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": writing(conversation, (call) =>
    ok(commentShape(commentOf(call).edit(commentBody(call), call.token!.account.login))),
  ),
  "DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}": writing(conversation, (call) => {
    commentOf(call).delete();
    return { status: 204 };
  }),
};
