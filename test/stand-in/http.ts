import type { IncomingHttpHeaders } from "node:http";
import type { Token } from "./world/tokens.ts";

export interface Request {
  /** A GraphQL query is a read, although it is a POST. */
  kind: "read" | "write" | "git";
  /** `GET /repos/{owner}/{repo}/pulls`, `graphql OperationName` or `git`. */
  route: string;
  method: string;
  /** Without the Enterprise prefix and the query. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** The parsed JSON, if there was any. */
  body: any;
  token: Token | null;
  /** Set once it has been answered. */
  status?: number;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Strings and buffers go out as they are, anything else as JSON. */
  body?: any;
  /** What goes wrong with the connection. */
  broken?: "reset" | "drop" | "hang" | "truncate";
}

/** `next` carries the request out, side effects included, and gives the honest reply. */
export type Interceptor = (request: Request, next: () => Promise<Reply>) => Reply | Promise<Reply>;

/** An answer of GitHub's that says no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: object[],
  ) {
    super(message);
  }

  get reply(): Reply {
    const { status, message, errors } = this;
    return {
      status,
      body: { message, errors, documentation_url: "https://docs.github.com/rest", status: `${status}` },
    };
  }
}

export function found<T>(value: T | null | undefined, message = "Not Found"): T {
  if (value == null) throw new Refusal(404, message);
  return value;
}

export const invalid = (resource: string, field: string, message: string) =>
  new Refusal(422, "Validation Failed", [{ resource, code: "custom", field, message }]);
