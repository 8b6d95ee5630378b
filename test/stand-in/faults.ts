import { setTimeout as sleep } from "node:timers/promises";
import { Refusal, type Interceptor, type Reply, type Request } from "./http.ts";

const broken =
  (how: Reply["broken"]): Interceptor =>
  () => ({ status: 0, broken: how });

function throttled(request: Request, status: number, message: string, headers: Record<string, string>): Reply {
  return request.route.startsWith("graphql")
    ? { status: 200, headers, body: { errors: [{ type: "RATE_LIMITED", message }] } }
    : { ...new Refusal(status, message).reply, headers };
}

/** The answer once the hour's budget is gone. */
export const spent = (request: Request, headers: Record<string, string> = {}) =>
  throttled(request, 403, "API rate limit exceeded for installation ID 1.", headers);

/** Interceptors for `github.disturb`. One that fails a request keeps it from taking effect, unless in `afterEffect`. */
export const faults = {
  status:
    (status: number, message = "Server Error"): Interceptor =>
    () =>
      new Refusal(status, message).reply,
  /** A TCP reset. */
  reset: broken("reset"),
  /** The connection closes with no answer. */
  drop: broken("drop"),
  /** No answer until the client gives up. */
  hang: broken("hang"),
  /** Half of the honest body, and then the connection closes. */
  truncate: (async (_, next) => ({ ...(await next()), broken: "truncate" })) satisfies Interceptor,
  /** The honest answer arrives late, and so may be out of date. */
  delay:
    (ms: number): Interceptor =>
    async (_, next) =>
      (await Promise.all([next(), sleep(ms)]))[0],
  /** `edit` changes a copy of the body in place, or returns another. */
  rewrite:
    (edit: (body: any, request: Request) => unknown): Interceptor =>
    async (request, next) => {
      const reply = await next();
      const body = structuredClone(reply.body);
      return { ...reply, body: edit(body, request) ?? body };
    },
  /** The request takes effect, and only its answer suffers. */
  afterEffect:
    (fault: Interceptor): Interceptor =>
    async (request, next) => {
      const reply = await next();
      return fault(request, async () => reply);
    },
  /** Changes the world just before the request is answered. */
  before:
    (change: () => unknown): Interceptor =>
    async (_, next) => {
      await change();
      return next();
    },
  /** Changes the world once the answer is fixed, before the client can act on it. */
  after:
    (change: () => unknown): Interceptor =>
    async (_, next) => {
      const reply = await next();
      await change();
      return reply;
    },
  /** The reset time is on the real clock, because the client waits on that. */
  primaryRateLimit:
    (resetInSeconds = 1): Interceptor =>
    (request) =>
      spent(request, {
        "x-ratelimit-remaining": "0",
        "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000) + resetInSeconds}`,
      }),
  /** With `null` there is no retry-after header. Status 200 is for GraphQL. */
  secondaryRateLimit:
    (retryAfterSeconds: number | null = 1, status: 403 | 429 | 200 = 403): Interceptor =>
    (request) => {
      const message = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
      const headers: Record<string, string> =
        retryAfterSeconds === null ? {} : { "retry-after": `${retryAfterSeconds}` };
      return status === 200
        ? throttled(request, 403, message, headers)
        : { ...new Refusal(status, message).reply, headers };
    },
  /** An error under HTTP 200. With a `path`, only that field is null and the rest of the data stays. */
  graphqlError:
    (
      message = "Something went wrong while executing your query.",
      path?: (string | number)[],
      type?: string,
    ): Interceptor =>
    async (_, next) => {
      const data = path ? structuredClone((await next()).body.data) : null;
      const parent = path?.slice(0, -1).reduce((value, key) => value?.[key], data);
      if (parent) parent[path!.at(-1)!] = null;
      return { status: 200, body: { data, errors: [{ type, path, message }] } };
    },
};
