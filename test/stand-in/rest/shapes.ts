// The objects that REST answers and webhook payloads share, with every field that GitHub's description requires.
import type { FileDiff } from "../git/comparisons.ts";
import type { Signature } from "../git/objects.ts";
import { nodeId } from "../graphql/node.ts";
import { association } from "../graphql/pulls.ts";
import type { Account, App } from "../world/accounts.ts";
import { stateOf, type CheckRun, type Status, type WorkflowRun } from "../world/checks.ts";
import type { Comment, Pull, Review } from "../world/pull.ts";
import type { World } from "../world/world.ts";

const longAgo = "2020-01-01T00:00:00Z";

export const repoApi = (world: World) => `${world.apiUrl}/repos/${world.fullName}`;

/** `NAME_url` for each name. Nothing follows these links, so they need only be well formed. */
const links = (base: string, names: string) =>
  Object.fromEntries(names.split(" ").map((name) => [`${name}_url`, `${base}/${name}`]));

export function userShape(world: World, { login, id, type }: Account) {
  const url = `${world.apiUrl}/users/${encodeURIComponent(login)}`;
  return {
    login,
    id,
    type,
    url,
    node_id: nodeId("U", id),
    gravatar_id: "",
    site_admin: false,
    html_url: `${world.serverUrl}/${encodeURIComponent(login)}`,
    ...links(url, "avatar followers following gists starred subscriptions organizations repos events received_events"),
  };
}

const repoShapes = new WeakMap<Account, ReturnType<typeof describeRepo>>();

/** Made once, since every run and PR holds two copies of its hundred fields. */
export function repoShape(world: World, owner = world.owner) {
  const account = world.accounts.get(owner);
  if (!repoShapes.has(account)) repoShapes.set(account, describeRepo(world, owner));
  return repoShapes.get(account)!;
}

function describeRepo(world: World, owner: string) {
  const account = world.accounts.get(owner);
  const path = `${encodeURIComponent(owner)}/${world.name}`;
  const [url, html_url] = [`${world.apiUrl}/repos/${path}`, `${world.serverUrl}/${path}`];
  return {
    id: account.id + 7e4,
    node_id: nodeId("R", `${owner}/${world.name}`),
    url,
    html_url,
    name: world.name,
    full_name: `${owner}/${world.name}`,
    owner: userShape(world, account),
    private: world.private,
    visibility: world.private ? "private" : "public",
    fork: owner !== world.owner,
    default_branch: world.defaultBranch,
    archived: false,
    disabled: false,
    description: null,
    homepage: null,
    language: null,
    license: null,
    mirror_url: null,
    clone_url: `${html_url}.git`,
    git_url: `${html_url}.git`,
    ssh_url: `${html_url}.git`,
    svn_url: html_url,
    created_at: longAgo,
    updated_at: longAgo,
    pushed_at: longAgo,
    size: 1,
    forks: 0,
    watchers: 0,
    open_issues: 0,
    forks_count: 0,
    stargazers_count: 0,
    watchers_count: 0,
    open_issues_count: 0,
    has_issues: true,
    has_projects: false,
    has_wiki: false,
    has_pages: false,
    has_downloads: false,
    has_discussions: false,
    ...links(url, "archive assignees blobs branches collaborators comments commits compare contents contributors"),
    ...links(url, "deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events"),
    ...links(url, "issues keys labels languages merges milestones notifications pulls releases stargazers statuses"),
    ...links(url, "subscribers subscription tags teams trees"),
  };
}

export const appShape = (world: World, { id, slug }: App) => ({
  id,
  slug,
  name: slug,
  node_id: nodeId("A", id),
  description: null,
  permissions: {},
  events: [],
  external_url: world.serverUrl,
  html_url: `${world.serverUrl}/apps/${slug}`,
  created_at: longAgo,
  updated_at: longAgo,
  owner: userShape(world, world.accounts.get(world.owner)),
});

export function commitShape(world: World, sha: string) {
  const { author, committer, message, tree, parents } = world.objects.commit(sha)!;
  const address = (oid: string) => ({
    sha: oid,
    url: `${repoApi(world)}/commits/${oid}`,
    html_url: `${world.url}/commit/${oid}`,
  });
  const [{ url }, verified] = [address(sha), world.verifiedCommits.has(sha)];
  const user = ({ email }: Signature) => {
    const account = world.accounts.byAddress(email);
    return account ? userShape(world, account) : null;
  };
  return {
    ...address(sha),
    node_id: nodeId("O", sha),
    comments_url: `${url}/comments`,
    author: user(author),
    committer: user(committer),
    commit: {
      url,
      author,
      committer,
      message,
      comment_count: 0,
      verification: {
        verified,
        reason: verified ? "valid" : "unsigned",
        signature: null,
        payload: null,
        verified_at: verified ? committer.date : null,
      },
      tree: {
        sha: tree,
        url: `${repoApi(world)}/git/trees/${tree}`,
      },
    },
    parents: parents.map(address),
  };
}

export function fileShape(world: World, head: string, file: FileDiff) {
  const tooLarge = Buffer.byteLength(file.patch) > world.limits.patchBytes || file.patchLines > world.limits.patchLines;
  // Where GitHub gives up on a diff its counts are zero too, so such a file looks like a binary one.
  const { additions, deletions, patch } = tooLarge ? { additions: 0, deletions: 0, patch: "" } : file;
  const path = encodeURIComponent(file.path);
  return {
    sha: file.oid,
    filename: file.path,
    previous_filename: file.previousPath,
    status: file.status,
    additions,
    deletions,
    changes: additions + deletions,
    patch: patch || undefined,
    blob_url: `${world.url}/blob/${head}/${path}`,
    raw_url: `${world.url}/raw/${head}/${path}`,
    contents_url: `${repoApi(world)}/contents/${path}?ref=${head}`,
  };
}

export const labelShape = (world: World, name: string) => ({
  id: 1,
  node_id: nodeId("LA", name),
  name,
  color: "ededed",
  default: false,
  description: "",
  url: `${repoApi(world)}/labels/${encodeURIComponent(name)}`,
});

function conversationFields(pull: Pull) {
  const { world, number, title, draft } = pull;
  const assignees = pull.assignees.map((account) => userShape(world, account));
  return {
    id: pull.id,
    node_id: nodeId("PR", pull.id),
    number,
    title,
    draft,
    html_url: pull.url,
    body: pull.body || null,
    state: pull.closedAt ? "closed" : "open",
    locked: false,
    milestone: null,
    assignees,
    assignee: assignees[0] ?? null,
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
    user: userShape(world, pull.author),
    author_association: association(pull),
    labels: [...pull.labels].map((name) => labelShape(world, name)),
  };
}

const pullLinks = (pull: Pull) => ({
  url: `${repoApi(pull.world)}/pulls/${pull.number}`,
  html_url: pull.url,
  diff_url: `${pull.url}.diff`,
  patch_url: `${pull.url}.patch`,
  merged_at: pull.mergeCommit && pull.closedAt,
});

export const issueUrl = (pull: Pull) => `${repoApi(pull.world)}/issues/${pull.number}`;

export const issueShape = (pull: Pull) => ({
  ...conversationFields(pull),
  url: issueUrl(pull),
  repository_url: repoApi(pull.world),
  comments: pull.comments.length,
  ...links(issueUrl(pull), "labels comments events"),
  pull_request: pullLinks(pull),
});

export function pullShape(pull: Pull) {
  const { world } = pull;
  const { url } = pullLinks(pull);
  const side = (owner: string, ref: string, sha: string) => {
    const repo = repoShape(world, owner);
    return { label: `${owner}:${ref}`, ref, sha, user: repo.owner, repo };
  };
  const related = "comments commits statuses html issue review_comments review_comment self".split(" ");
  return {
    ...conversationFields(pull),
    ...pullLinks(pull),
    ...links(url, "commits review_comments review_comment comments statuses"),
    issue_url: issueUrl(pull),
    merge_commit_sha: pull.mergeCommit,
    auto_merge: null,
    requested_reviewers: [],
    requested_teams: [],
    head: side(pull.fork ?? world.owner, pull.branch, pull.head),
    base: side(world.owner, pull.base, pull.recordedBase),
    _links: Object.fromEntries(related.map((name) => [name, { href: `${url}/${name}` }])),
  };
}

export function commentShape(comment: Comment) {
  const { world, id, body } = comment;
  return {
    id,
    body,
    node_id: nodeId("IC", id),
    url: `${repoApi(world)}/issues/comments/${id}`,
    html_url: comment.url,
    issue_url: issueUrl(comment.pull),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
    user: userShape(world, comment.author),
    author_association: association(comment),
  };
}

export function reviewShape(review: Review) {
  const { world, id, body, state } = review;
  const { url } = pullLinks(review.pull);
  return {
    id,
    body,
    state,
    node_id: nodeId("PRR", id),
    html_url: review.url,
    pull_request_url: url,
    commit_id: review.commit,
    submitted_at: state === "PENDING" ? undefined : review.createdAt,
    user: userShape(world, review.author),
    author_association: association(review),
    _links: {
      html: { href: review.url },
      pull_request: { href: url },
    },
  };
}

export const statusShape = (world: World, { id, sha, state, context, description, ...status }: Status) => ({
  id,
  state,
  context,
  description,
  node_id: nodeId("SC", id),
  url: `${repoApi(world)}/statuses/${sha}`,
  target_url: status.targetUrl,
  avatar_url: null,
  created_at: status.createdAt,
  updated_at: status.createdAt,
  creator: userShape(world, status.creator),
});

/** Open PRs with this head, whatever caused the run. Those from forks never appear. */
function matchingPulls(world: World, sha: string) {
  const repo = { id: repoShape(world).id, url: repoApi(world), name: world.name };
  return world.pulls
    .filter((pull) => pull.head === sha && !pull.fork && !pull.closedAt)
    .map((pull) => ({
      id: pull.id,
      number: pull.number,
      url: pullLinks(pull).url,
      head: {
        ref: pull.branch,
        sha,
        repo,
      },
      base: {
        ref: pull.base,
        sha: pull.recordedBase,
        repo,
      },
    }));
}

export function checkRunShape(run: CheckRun) {
  const { id, name, title, summary, text, suite } = run;
  const url = `${repoApi(suite.world)}/check-runs/${id}`;
  return {
    id,
    name,
    url,
    node_id: nodeId("CR", id),
    head_sha: suite.sha,
    html_url: run.url,
    ...stateOf(run.shown),
    external_id: run.externalId,
    details_url: run.detailsUrl,
    started_at: run.startedAt,
    completed_at: run.lags ? null : run.completedAt,
    output: {
      title,
      summary,
      text,
      annotations_count: run.annotations.length,
      annotations_url: `${url}/annotations`,
    },
    check_suite: { id: suite.id },
    app: appShape(suite.world, suite.app),
    pull_requests: matchingPulls(suite.world, suite.sha),
  };
}

export function workflowRunShape(run: WorkflowRun, { outcome, attempt, startedAt, updatedAt } = run.state) {
  const { world, id, name, path, event, sha, suite } = run;
  const { tree, message, author, committer } = world.objects.commit(sha)!;
  const url = `${repoApi(world)}/actions/runs/${id}`;
  const actor = userShape(world, run.actor);
  const person = (who: Signature) => ({ name: who.name, email: who.email });
  return {
    id,
    name,
    path,
    event,
    url,
    node_id: nodeId("WFR", id),
    html_url: run.url,
    ...stateOf(outcome),
    head_sha: sha,
    head_branch: suite.branch,
    display_title: message.split("\n")[0],
    actor,
    triggering_actor: actor,
    run_number: run.number,
    run_attempt: attempt,
    workflow_id: run.workflowId,
    check_suite_id: suite.id,
    check_suite_node_id: nodeId("CS", suite.id),
    created_at: suite.createdAt,
    updated_at: updatedAt,
    run_started_at: startedAt,
    ...links(url, "jobs logs check_suite artifacts cancel rerun workflow"),
    head_commit: {
      id: sha,
      tree_id: tree,
      message,
      timestamp: committer.date,
      author: person(author),
      committer: person(committer),
    },
    pull_requests: matchingPulls(world, sha),
    repository: repoShape(world),
    head_repository: repoShape(world, run.fork ?? world.owner),
  };
}
