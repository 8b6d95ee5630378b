import type { Account } from "../world/accounts.ts";
import { demand, type Scope, type Token } from "../world/tokens.ts";
import type { World } from "../world/world.ts";

export interface Context {
  world: World;
  token: Token;
  /** What the query is charged. */
  cost: { points: number; nodes: number };
}

export type Resolver = (args: any, context: Context) => unknown;

/**
 * A GraphQL object. A field is a value or a function of its arguments; a connection is a plain array, which the
 * executor pages. `model` is the scenario's own object, for resolvers in ../extra/.
 */
export interface Node {
  __typename: string;
  model?: any;
  [field: string]: Resolver | string | number | boolean | null | undefined | object;
}

/** An entry of `errors`, with GitHub's `type`. */
export class FieldError extends Error {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(message);
  }
}

export const needing =
  (scope: Scope, resolver: Resolver): Resolver =>
  (args, context) => {
    demand(context.token, "read", scope);
    return resolver(args, context);
  };

export const nodeId = (type: string, key: string | number) => `${type}_${Buffer.from(`${key}`).toString("base64url")}`;

export function actorNode(world: World, account: Account): Node | null {
  if (account.login === "ghost") return null;
  const login = account.login === "Copilot" ? "copilot-swe-agent" : account.login.replace(/\[bot\]$/, "");
  const url = `${world.serverUrl}/${account.type === "Bot" ? "apps/" : ""}${login}`;
  return { __typename: account.type, model: account, id: nodeId("U", account.id), databaseId: account.id, login, url };
}
