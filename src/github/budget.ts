import { GitHubError } from "./errors.ts";

type Resource = "core" | "graphql";

const RESERVED_SHARE = 0.1;
const MOST_RESERVED = 100;

/** The token's last requests of the hour are kept for taking a green back. */
export class Sparing extends GitHubError {
  constructor(waitMs: number) {
    super(
      "throttled",
      `The token's rate limit is nearly spent. Run the gate again in ${Math.ceil(waitMs / 60_000)} min.`,
      waitMs,
    );
  }
}

/** What GitHub last said of the token's hourly limits. */
export class Budget {
  readonly #lowUntil: Record<Resource, number> = { core: 0, graphql: 0 };

  note(resource: Resource, { limit, remaining, reset }: { limit: number; remaining: number; reset: number }): void {
    if (remaining < Math.min(limit * RESERVED_SHARE, MOST_RESERVED)) this.#lowUntil[resource] = reset * 1000;
  }

  /** How long until there is enough again. */
  get waitMs(): number {
    return Math.max(0, ...Object.values(this.#lowUntil).map((time) => time - Date.now()));
  }
}
