import { actorNode, type Context, type Node } from "../graphql/node.ts";
import type { Routes } from "../rest/route.ts";
import type { Pull } from "../world/pull.ts";
import { jobRoutes } from "./jobs.ts";

/** The logins whose review a scenario has requested. */
export const reviewRequests = new WeakMap<Pull, string[]>();

/** GraphQL fields by type and name. They win over the built-in ones. `node.model` is the scenario's object. */
export const extraFields: Record<string, Record<string, (node: Node, args: any, context: Context) => unknown>> = {
  PullRequest: {
    reviewRequests: ({ model }, _, { world }) =>
      (reviewRequests.get(model) ?? []).map((login) => ({
        requestedReviewer: actorNode(world, world.accounts.get(login)),
      })),
  },
};

/** REST routes, keyed as in GitHub's OpenAPI description. They win over the built-in ones. */
export const extraRoutes: Routes = jobRoutes;
