import { Octokit } from "@octokit/rest";
import { isRecord } from "../base/collections.ts";
import { quote } from "../base/text.ts";
import { Budget, Sparing } from "./budget.ts";
import { GitHubError, graphqlFault, incomplete, restFault, type GraphqlFault } from "./errors.ts";
import { PASSING_FAULTS, retrying } from "./retry.ts";
import { transport, type Fetch } from "./transport.ts";

export interface Address {
  owner: string;
  repo: string;
  /** Where people and git go, such as https://github.com. */
  serverUrl: string;
  apiUrl: string;
}

export interface Connection extends Address {
  token: string;
  fetch?: Fetch;
  timeoutMs?: number;
  /** Stop short of the rate limit, but for the requests that take a green back. */
  keepsReserve?: boolean;
}

/** Spread into a write that is not safe to repeat blindly. Its caller does the retrying. */
export const ONCE = { request: { once: true } };

/** Spread into a request that may spend the reserve. */
export const ESSENTIAL = { request: { essential: true } };

const API_VERSION = "2022-11-28";

/** Fields that a query can do without. GitHub refuses `app` for a private App, and the others are new. */
const OPTIONAL_FIELDS = { stack: "stack { baseRefName }", app: "app { slug }", runAttempt: "runAttempt" };
type OptionalField = keyof typeof OPTIONAL_FIELDS;

/** The only way to ask for such a field, since the client must find it to take it out. */
export const optional = (field: OptionalField): string => OPTIONAL_FIELDS[field];

const silent = (): void => {};

/**
 * One repository on one GitHub. Every request has a time limit and bounded retries, and fails with a GitHubError whose
 * message names the cause.
 */
export class GitHub implements Address {
  readonly owner: string;
  readonly repo: string;
  readonly serverUrl: string;
  readonly apiUrl: string;
  /** For REST: `octokit.rest.repos.get(github.where)`. */
  readonly octokit: Octokit;
  readonly #token: string;
  readonly #budget = new Budget();
  readonly #withheld = new Set<OptionalField>();

  constructor({
    owner,
    repo,
    serverUrl,
    apiUrl,
    token,
    fetch = transport,
    timeoutMs = 30_000,
    keepsReserve,
  }: Connection) {
    this.owner = owner;
    this.repo = repo;
    this.serverUrl = serverUrl.replace(/\/+$/, "");
    this.apiUrl = apiUrl.replace(/\/+$/, "");
    this.#token = token;
    // Enterprise Server's schema lags behind, and asking would cost every run a request.
    if (this.apiUrl.endsWith("/api/v3")) this.#withheld.add("stack");
    this.octokit = new Octokit({
      auth: token,
      baseUrl: this.apiUrl,
      userAgent: "review-gate",
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: {
        fetch: (url: string, init: RequestInit) => fetch(url, { ...init, signal: AbortSignal.timeout(timeoutMs) }),
      },
    });
    this.octokit.hook.wrap("request", (send, options) => {
      options.headers["x-github-api-version"] = API_VERSION;
      const path = new URL(this.octokit.request.endpoint(options).url).pathname;
      return retrying(options.request?.once ? [] : PASSING_FAULTS, async () => {
        if (keepsReserve && !options.request?.essential && this.#budget.waitMs > 0)
          throw new Sparing(this.#budget.waitMs);
        const response = await Promise.resolve(send(options)).catch((error: unknown) => {
          throw restFault(error, options.method, path);
        });
        const header = (name: string): number => Number(response.headers[`x-ratelimit-${name}`]);
        this.#budget.note(path.endsWith("/graphql") ? "graphql" : "core", {
          limit: header("limit"),
          remaining: header("remaining"),
          reset: header("reset"),
        });
        // Octokit hands over a body that was cut short as text.
        if (response.status !== 204 && typeof response.data !== "object") throw incomplete(path);
        if (path.endsWith("/graphql")) checkGraphql(response.data, response.headers);
        return response;
      });
    });
  }

  get where(): { owner: string; repo: string } {
    return { owner: this.owner, repo: this.repo };
  }

  get repositoryUrl(): string {
    return `${this.serverUrl}/${this.owner}/${this.repo}`;
  }

  /** The token as git sends it. */
  get basicCredentials(): string {
    return Buffer.from(`x-access-token:${this.#token}`).toString("base64");
  }

  /** Whether the token is down to its reserve. Asking costs nothing. */
  async isSparing(): Promise<boolean> {
    const { core } = (await this.octokit.rest.rateLimit.get(ESSENTIAL)).data.resources;
    this.#budget.note("core", core);
    return this.#budget.waitMs > 0;
  }

  /** Runs a query with `$owner` and `$repo` filled in. Partial data is a failure, and an optional field is dropped. */
  async graphql<T>(query: string, variables: Record<string, unknown> = {}): Promise<T> {
    const asked = [...this.#withheld].reduce((text, field) => text.replaceAll(optional(field), ""), query);
    try {
      return await this.octokit.graphql<T>(asked, { ...this.where, ...variables });
    } catch (error) {
      if (!(error instanceof Withheld) || !asked.includes(optional(error.field))) throw error;
      this.#withheld.add(error.field);
      return this.graphql(query, variables);
    }
  }
}

class Withheld extends GitHubError {
  constructor(readonly field: OptionalField) {
    super("rejected", `GitHub refused the field ${quote(field)}.`);
  }
}

/** A refusal has the field in its path, and a schema that lacks the field names it in quotes. */
function optionalFieldIn({ path = [], message = "" }: GraphqlFault): OptionalField | undefined {
  const fields = Object.keys(OPTIONAL_FIELDS) as OptionalField[];
  return fields.find((field) => path.includes(field) || new RegExp(`field ['"]${field}['"]`, "i").test(message));
}

function checkGraphql(body: unknown, headers: Record<string, string | number | undefined>): void {
  if (isRecord(body) && Array.isArray(body.errors)) {
    const faults = body.errors as GraphqlFault[];
    // A passing fault is no reason to go without the field: a stacked PR would be judged by the wrong registry.
    const isLasting = ({ type, message = "" }: GraphqlFault): boolean =>
      type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES" || /doesn't exist|cannot query/i.test(message);
    const field = faults.filter(isLasting).map(optionalFieldIn).find(Boolean);
    throw field ? new Withheld(field) : graphqlFault(faults, headers);
  }
  if (!isRecord(body) || !isRecord(body.data)) throw incomplete("a query");
}
