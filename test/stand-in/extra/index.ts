import type { Context, Node } from "../graphql/node.ts";
import type { Routes } from "../rest/route.ts";

/** GraphQL fields by type and name. They win over the built-in ones. `node.model` is the scenario's object. */
export const extraFields: Record<string, Record<string, (node: Node, args: any, context: Context) => unknown>> = {};

/** REST routes, keyed as in GitHub's OpenAPI description. They win over the built-in ones. */
export const extraRoutes: Routes = {};
