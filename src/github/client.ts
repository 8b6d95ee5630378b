import { Octokit } from "@octokit/rest";
import { isRecord } from "../base/collections.ts";
import { graphqlFault, incomplete, restFault, type GraphqlFault } from "./errors.ts";
import { PASSING_FAULTS, retrying } from "./retry.ts";
import type { Fetch } from "./transport.ts";

export interface Address {
  owner: string;
  repo: string;
  /** Where people and git go, such as https://github.com. */
  serverUrl: string;
  apiUrl: string;
}

export interface Connection extends Address {
  token: string;
  fetch: Fetch;
  timeoutMs?: number;
}

/** Spread into a write that is not safe to repeat blindly. Its caller does the retrying. */
export const ONCE = { request: { once: true } };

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

  constructor({ owner, repo, serverUrl, apiUrl, token, fetch, timeoutMs = 30_000 }: Connection) {
    this.owner = owner;
    this.repo = repo;
    this.serverUrl = serverUrl.replace(/\/+$/, "");
    this.apiUrl = apiUrl.replace(/\/+$/, "");
    this.#token = token;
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
      const path = new URL(this.octokit.request.endpoint(options).url).pathname;
      return retrying(options.request?.once ? [] : PASSING_FAULTS, async () => {
        const response = await Promise.resolve(send(options)).catch((error: unknown) => {
          throw restFault(error, options.method, path);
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

  /** Runs a query with `$owner` and `$repo` filled in. Partial data is a failure. */
  graphql<T>(query: string, variables: Record<string, unknown> = {}): Promise<T> {
    return this.octokit.graphql<T>(query, { ...this.where, ...variables });
  }
}

function checkGraphql(body: unknown, headers: Record<string, string | number | undefined>): void {
  if (isRecord(body) && Array.isArray(body.errors)) throw graphqlFault(body.errors as GraphqlFault[], headers);
  if (!isRecord(body) || !isRecord(body.data)) throw incomplete("a query");
}
