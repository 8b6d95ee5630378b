import { remember } from "../git/objects.ts";

export type Role = "admin" | "maintain" | "write" | "triage" | "read";

export interface Account {
  /** As REST spells it. */
  login: string;
  id: number;
  type: "User" | "Bot" | "Organization";
  role?: Role;
}

export interface App {
  id: number;
  slug: string;
  bot: Account;
}

const knownBots = new Map([
  ["github-actions[bot]", 41898282],
  ["dependabot[bot]", 49699333],
  ["Copilot", 198982749],
]);

/** The committer of what GitHub itself writes and signs: merges by button, and bots' commits through the API. */
export const webFlow = { name: "GitHub", email: "noreply@github.com" };

export const canPush = ({ role }: Account) => role === "admin" || role === "maintain" || role === "write";

/** People, bots, Apps and teams. Naming one creates it, with no access to the repository. */
export class Accounts {
  #accounts = new Map<string, Account>();
  #apps = new Map<string, App>();
  /** Team slugs to logins. */
  readonly teams = new Map<string, string[]>();

  find(login: string) {
    return this.#accounts.get(login.toLowerCase());
  }

  /** GitHub links a commit to an account by its address alone, which anyone can claim. */
  byAddress(email: string) {
    if (email === webFlow.email) return this.get("web-flow");
    return this.find(/^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/.exec(email)?.[1] ?? "");
  }

  get(login: string) {
    return remember(this.#accounts, login.toLowerCase(), (): Account => ({
      login,
      id: knownBots.get(login) ?? 1000 + this.#accounts.size,
      type: knownBots.has(login) || login.endsWith("[bot]") ? "Bot" : "User",
    }));
  }

  app(slug: string) {
    return remember(this.#apps, slug, () => ({
      id: slug === "github-actions" ? 15368 : 500 + this.#apps.size,
      slug,
      bot: this.get(`${slug}[bot]`),
    }));
  }
}
