import { timestamp } from "../git/objects.ts";
import { rateOf } from "../world/budget.ts";
import { demand } from "../world/tokens.ts";
import type { World } from "../world/world.ts";
import { expressionNode, objectNode, refNode } from "./git.ts";
import { actorNode, FieldError, needing, nodeId, type Context, type Node } from "./node.ts";
import { ordered, pullNode, pullState } from "./pulls.ts";

function repositoryNode(world: World): Node {
  return {
    __typename: "Repository",
    model: world,
    id: nodeId("R", world.fullName),
    name: world.name,
    nameWithOwner: world.fullName,
    owner: actorNode(world, world.accounts.get(world.owner)),
    url: world.url,
    isPrivate: world.private,
    isFork: false,
    isArchived: false,
    visibility: world.private ? "PRIVATE" : "PUBLIC",
    viewerPermission: (_, { token }) => (token.app ? null : (token.account.role ?? "read").toUpperCase()),
    defaultBranchRef: needing("contents", () => refNode(world, world.defaultBranch)),
    refs: needing("contents", ({ refPrefix }) =>
      [...world.branches.keys()]
        .filter((name) => `refs/heads/${name}`.startsWith(refPrefix))
        .map((name) => ({
          ...refNode(world, name),
          prefix: refPrefix,
          name: `refs/heads/${name}`.slice(refPrefix.length),
        })),
    ),
    ref: needing("contents", ({ qualifiedName }) => refNode(world, qualifiedName.replace(/^refs\/heads\//, ""))),
    object: needing("contents", ({ oid, expression }) =>
      oid ? objectNode(world, oid) : expressionNode(world, expression ?? ""),
    ),
    pullRequest: needing("pull-requests", ({ number }) => {
      const pull = world.pull(number);
      if (!pull) throw new FieldError("NOT_FOUND", `Could not resolve to a PullRequest with the number of ${number}.`);
      return pullNode(pull);
    }),
    pullRequests: needing("pull-requests", ({ states, baseRefName, headRefName, labels, orderBy }) =>
      ordered(world.pulls, orderBy)
        .filter((pull) => states?.includes(pullState(pull)) ?? true)
        .filter((pull) => labels?.some((label: string) => pull.labels.has(label)) ?? true)
        .filter((pull) => (baseRefName ?? pull.base) === pull.base && (headRefName ?? pull.branch) === pull.branch)
        .map(pullNode),
    ),
  };
}

/** Fields that lead from git's objects back to PRs, which git.ts cannot import. */
export const backLinks: Record<string, Record<string, (node: Node, args: any, context: Context) => unknown>> = {
  Commit: {
    associatedPullRequests: ({ model }, { orderBy }, { world, token }) => {
      demand(token, "read", "pull-requests");
      return ordered(world.pullsWith(model.oid), orderBy).map(pullNode);
    },
  },
};

export const root: Node = {
  __typename: "Query",
  repository: ({ owner, name }, { world, token }) => {
    const hidden = world.private && !token.app && !token.account.role;
    if (!hidden && `${owner}/${name}`.toLowerCase() === world.fullName) return repositoryNode(world);
    throw new FieldError("NOT_FOUND", `Could not resolve to a Repository with the name '${owner}/${name}'.`);
  },
  // The schema types the viewer as a User, so this is the one place where a bot's login keeps its suffix.
  viewer: (_, { world, token }) => ({
    ...actorNode(world, token.account),
    __typename: "User",
    login: token.account.login,
  }),
  rateLimit: (_, { world, cost }) => {
    const { reset, ...rate } = rateOf(world.budget, "graphql");
    return world.enterprise
      ? null
      : { ...rate, cost: cost.points, nodeCount: cost.nodes, resetAt: timestamp(reset * 1000) };
  },
};
