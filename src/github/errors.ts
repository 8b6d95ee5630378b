import { isRecord } from "../base/collections.ts";
import { messageOf, quote, UserError } from "../base/text.ts";

/**
 * `transient` may or may not have taken effect, and `throttled` did not; both are worth another try.
 * `short` is a list with less than its total, `denied` a missing permission, and `missing` something absent or hidden.
 */
export type FaultKind = "transient" | "throttled" | "short" | "denied" | "missing" | "rejected";

export class GitHubError extends UserError {
  constructor(
    readonly kind: FaultKind,
    message: string,
    /** How long GitHub asked us to stay away. */
    readonly waitMs = 0,
    readonly status?: number,
  ) {
    super(message);
  }
}

export function isFault(error: unknown, ...kinds: FaultKind[]): error is GitHubError {
  return error instanceof GitHubError && kinds.includes(error.kind);
}

/** An answer that came with HTTP 200 and is not all there. */
export function incomplete(what: string): GitHubError {
  return new GitHubError("transient", `GitHub's answer about ${what} was incomplete. Run the gate again.`);
}

type Headers = Record<string, string | number | undefined>;

export interface GraphqlFault {
  type?: string;
  message?: string;
  path?: (string | number)[];
}

/** Where a refusal came from, and the permissions that open it. */
const PERMISSIONS: [RegExp, ...string[]][] = [
  [/\/(?:teams|memberships)\//, "members"],
  [/\/collaborators\//, "metadata"],
  [/\/actions\/|\bworkflowRun\b/, "actions"],
  [/\bstatusCheckRollup\b/, "checks", "statuses"],
  [/\/check-(?:runs|suites)|\bcheck(?:Suites|Runs)\b/, "checks"],
  [/\/status(?:es)?\b|\.status\b/, "statuses"],
  [/\.baseRef\b/, "contents"],
  [/\/(?:pulls|issues)\b|\bpullRequests?\b/, "pull-requests"],
  [/\/(?:compare|git|contents|commits)\/|^repository\./, "contents"],
];

function denied(place: string, access: "read" | "write", said: string): GitHubError {
  const [, ...names] = PERMISSIONS.find(([pattern]) => pattern.test(place)) ?? [];
  if (names.length === 0 || !/not accessible|required scopes/i.test(said)) {
    return new GitHubError("denied", `GitHub refused the token for ${quote(place)}: ${quote(said)}.`);
  }
  const needed = names.map((name) => quote(`${name}: ${access}`)).join(" and ");
  return new GitHubError("denied", `The token needs ${needed}. Add what it lacks to its permissions.`);
}

function throttled(headers: Headers): GitHubError {
  const untilReset = Number(headers["x-ratelimit-reset"]) - Date.now() / 1000;
  const spent = String(headers["x-ratelimit-remaining"]) === "0";
  const asked = Number(headers["retry-after"] ?? (spent ? untilReset + 1 : NaN));
  const seconds = Number.isFinite(asked) ? Math.max(Math.ceil(asked), 0) : 60;
  return new GitHubError(
    "throttled",
    `GitHub's rate limit was reached. Run the gate again in ${Math.max(Math.ceil(seconds / 60), 1)} min.`,
    seconds * 1000,
  );
}

/** Explains what Octokit threw. The error itself is dropped, since it holds the request and its headers. */
export function restFault(error: unknown, method: string, path: string): GitHubError {
  // A status has room for 140 characters, and the cause must fit.
  const place = path.replace(/^.*?\/repos\/[^/]+\/[^/]+(?=\/)/, "").replace(/\b([0-9a-f]{7})[0-9a-f]{33,}/g, "$1");
  const request = quote(`${method} ${place}`);
  const response = isRecord(error) && isRecord(error.response) ? error.response : undefined;
  if (!response) return new GitHubError("transient", `${request} got no answer: ${quote(messageOf(error))}.`);

  const status = Number(response.status);
  const headers = response.headers as Headers;
  const said = messageOf(error).replace(/ - https?:\S+$/, "");
  const limited = headers["retry-after"] ?? (headers["x-ratelimit-remaining"] === "0" || /rate limit/i.test(said));
  if (status === 429 || (status === 403 && limited)) return throttled(headers);
  if (status === 401) return new GitHubError("denied", "GitHub did not accept the token. It may have expired.");
  if (status === 403) {
    const reading = method === "GET" || path.endsWith("/graphql");
    return denied(place, reading ? "read" : "write", said);
  }
  const kind = status >= 500 || status === 408 ? "transient" : status === 404 ? "missing" : "rejected";
  return new GitHubError(kind, `GitHub answered ${request} with ${status}: ${quote(said)}.`, 0, status);
}

/** GraphQL reports faults under HTTP 200, often beside partial data. */
export function graphqlFault(faults: GraphqlFault[], headers: Headers): GitHubError {
  if (faults.some(({ type }) => type?.startsWith("RATE_LIMIT"))) return throttled(headers);
  const refusal = faults.find(({ type }) => type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES");
  if (refusal) return denied(refusal.path?.join(".") ?? "graphql", "read", refusal.message ?? "");
  const said = quote(faults[0]?.message ?? "no reason given");
  return faults.every(({ type }) => type === "NOT_FOUND")
    ? new GitHubError("missing", `GitHub has no such thing, or the token cannot see it: ${said}.`)
    : new GitHubError("transient", `GitHub could not answer a query: ${said}.`);
}

/** The PR changed under a run: it has another head, base, registry or sibling, or was closed. Start again. */
export class Moved extends UserError {
  constructor(number: number) {
    super(`PR #${number} kept changing while the gate read it. Run the gate again.`);
  }
}
