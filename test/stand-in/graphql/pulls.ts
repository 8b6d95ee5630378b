import { canPush } from "../world/accounts.ts";
import type { Comment, Editable, Pull, Review, TimelineEvent } from "../world/pull.ts";
import type { World } from "../world/world.ts";
import { objectNode, refNode } from "./git.ts";
import { actorNode, nodeId, type Node } from "./node.ts";

const labelNode = (name: string) => ({ id: nodeId("LA", name), name });

function editableFields(item: Editable, prefix: string): Partial<Node> {
  const { world, author, body, createdAt, updatedAt, lastEdit } = item;
  return {
    model: item,
    id: nodeId(prefix, item.id),
    databaseId: item.id,
    fullDatabaseId: `${item.id}`,
    body,
    createdAt,
    updatedAt,
    author: actorNode(world, author),
    authorAssociation: association(item),
    viewerDidAuthor: (_, { token }) => token.account === author,
    lastEditedAt: lastEdit?.at ?? null,
    editor: lastEdit && actorNode(world, lastEdit.editor),
    includesCreatedEdit: lastEdit !== null,
    userContentEdits: () =>
      (lastEdit ? item.versions : [])
        .map(({ body: diff, editor, at }, index) => ({
          id: nodeId("UCE", `${item.id}:${index}`),
          diff,
          createdAt: at,
          editedAt: at,
          updatedAt: at,
          deletedAt: null,
          deletedBy: null,
          editor: actorNode(world, editor),
        }))
        .reverse(),
  };
}

/** Not a permission: a private member with write access shows as a contributor. */
export const association = ({ author }: Editable) => (author.role ? "CONTRIBUTOR" : "NONE");

const commentNode = (comment: Comment): Node => ({
  ...editableFields(comment, "IC"),
  __typename: "IssueComment",
  url: comment.url,
  isMinimized: false,
});

const reviewNode = (review: Review): Node => ({
  ...editableFields(review, "PRR"),
  __typename: "PullRequestReview",
  url: review.url,
  state: review.state,
  submittedAt: review.state === "PENDING" ? null : review.createdAt,
  authorCanPushToRepository: canPush(review.author),
  commit: () => objectNode(review.world, review.commit),
});

function eventFields(world: World, event: TimelineEvent): Partial<Node> {
  switch (event.type) {
    case "labeled":
    case "unlabeled":
      return { label: labelNode(event.label) };
    case "head_ref_force_pushed":
      return { beforeCommit: () => objectNode(world, event.before), afterCommit: () => objectNode(world, event.after) };
    case "base_ref_changed":
      return { previousRefName: event.from, currentRefName: event.to };
    case "automatic_base_change_succeeded":
      return { oldBase: event.from, newBase: event.to };
    case "review_dismissed":
      return {
        review: reviewNode(event.review),
        previousReviewState: event.previousState,
        dismissalMessage: event.message,
      };
    case "assigned":
      return { assignee: actorNode(world, event.assignee) };
    default:
      return {};
  }
}

const eventNode = (world: World, event: TimelineEvent): Node => ({
  ...eventFields(world, event),
  __typename: `${event.type.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase())}Event`,
  model: event,
  id: nodeId("E", event.id),
  createdAt: event.at,
  actor: actorNode(world, event.actor),
});

function timeline(pull: Pull, itemTypes?: string[], since?: string) {
  const items = [
    ...pull.events
      .filter((event) => event.type !== "copilot_work_started")
      .map((event) => eventNode(pull.world, event)),
    ...pull.comments.map(commentNode),
    ...pull.reviews.filter((review) => review.state !== "PENDING").map(reviewNode),
  ].sort((a, b) => a.model.id - b.model.id);
  const kept = items
    .filter((item) => itemTypes?.includes(item.__typename.replace(/\B[A-Z]/g, "_$&").toUpperCase()) ?? true)
    .filter((item) => !since || Date.parse(item.createdAt as string) >= Date.parse(since));
  // `totalCount` is not narrowed by `itemTypes`.
  return Object.assign(kept, { totalCount: items.length });
}

export const pullState = (pull: Pull) => (pull.mergeCommit ? "MERGED" : pull.closedAt ? "CLOSED" : "OPEN");

export function ordered<T extends Editable>(items: T[], orderBy?: { field: string; direction: string }) {
  const key = orderBy?.field === "UPDATED_AT" ? "updatedAt" : "createdAt";
  const sorted = items.toSorted((a, b) => a[key].localeCompare(b[key]));
  return orderBy?.direction === "DESC" ? sorted.reverse() : sorted;
}

export function pullNode(pull: Pull): Node {
  const { world, number, title, url, fork, closedAt } = pull;
  const files = () => pull.comparison().files;
  const sum = (key: "additions" | "deletions") => () => files().reduce((n, file) => n + file[key], 0);
  const repository = (owner: string) => ({
    name: world.name,
    nameWithOwner: `${owner}/${world.name}`,
    url: `${world.serverUrl}/${owner}/${world.name}`,
    owner: actorNode(world, world.accounts.get(owner)),
    isFork: owner !== world.owner,
    isPrivate: world.private,
  });
  const head = repository(fork ?? world.owner);
  return {
    ...editableFields(pull, "PR"),
    __typename: "PullRequest",
    number,
    title,
    url,
    closedAt,
    permalink: url,
    state: pullState(pull),
    closed: closedAt !== null,
    merged: pull.mergeCommit !== null,
    mergedAt: pull.mergeCommit && closedAt,
    mergeCommit: () => objectNode(world, pull.mergeCommit),
    isDraft: pull.draft,
    isCrossRepository: fork !== null,
    headRefOid: pull.head,
    headRefName: pull.branch,
    headRef: fork
      ? {
          name: pull.branch,
          target: () => objectNode(world, pull.head),
        }
      : refNode(world, pull.branch),
    headRepository: fork === "ghost" ? null : head,
    headRepositoryOwner: head.owner,
    baseRefName: pull.base,
    baseRefOid: pull.recordedBase,
    baseRef: refNode(world, pull.base),
    baseRepository: repository(world.owner),
    stack: pull.stackBase ? { baseRefName: pull.stackBase } : null,
    changedFiles: () => files().length,
    additions: sum("additions"),
    deletions: sum("deletions"),
    files: () =>
      files()
        .slice(0, world.limits.pullFiles)
        .map(({ path, additions, deletions, status }) => ({
          path,
          additions,
          deletions,
          changeType: status === "removed" ? "DELETED" : status.toUpperCase(),
        })),
    commits: () => {
      const { commits } = pull.comparison();
      const nodes = commits.slice(0, world.limits.commits).map((oid) => ({ commit: () => objectNode(world, oid) }));
      return Object.assign(nodes, { totalCount: commits.length });
    },
    labels: [...pull.labels].map(labelNode),
    assignees: pull.assignees.filter(({ type }) => type === "User").map((account) => actorNode(world, account)),
    comments: ({ orderBy }) => ordered(pull.comments, orderBy).map(commentNode),
    reviews: ({ states, author }, { token }) =>
      pull.reviews
        .filter((review) => review.state !== "PENDING" || review.author === token.account)
        .filter((review) => (states?.includes(review.state) ?? true) && (!author || review.author.login === author))
        .map(reviewNode),
    timelineItems: ({ itemTypes, since }) => timeline(pull, itemTypes, since),
  };
}
