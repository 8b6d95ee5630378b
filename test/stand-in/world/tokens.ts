import { Refusal } from "../http.ts";
import type { Account, App } from "./accounts.ts";

export type Scope =
  "actions" | "administration" | "checks" | "contents" | "issues" | "members" | "pull-requests" | "statuses";
export type Level = "read" | "write";
export type Permissions = Partial<Record<Scope, Level | "none">>;

export interface Token {
  kind: "workflow" | "app" | "personal";
  account: Account;
  app: App | null;
  permissions: Permissions;
}

/** What the shipped workflow grants. */
export const gatePermissions: Permissions = {
  actions: "read",
  checks: "write",
  contents: "read",
  "pull-requests": "write",
  statuses: "write",
};

export const readOnly: Permissions = {
  actions: "read",
  checks: "read",
  contents: "read",
  "pull-requests": "read",
  statuses: "read",
};

export const notAccessible = (token: Token) =>
  new Refusal(403, `Resource not accessible by ${token.app ? "integration" : "personal access token"}`);

/** Refuses unless the token holds one of the scopes. Without a token, only public facts can be read. */
export function demand(token: Token | null, level: Level, ...scopes: Scope[]) {
  if (!token) {
    if (level === "read" && !scopes.includes("members") && !scopes.includes("administration")) return;
    throw new Refusal(401, "Requires authentication");
  }
  const held = scopes.map((scope) => token.permissions[scope]);
  if (!held.includes("write") && !held.includes(level)) throw notAccessible(token);
}
