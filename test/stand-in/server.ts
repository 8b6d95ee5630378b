import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { spent } from "./faults.ts";
import { serveGit } from "./git/smart-http.ts";
import { serveGraphql } from "./graphql/execute.ts";
import { Refusal, type Interceptor, type Reply, type Request } from "./http.ts";
import { matchRoute } from "./rest/router.ts";
import { recordTraffic } from "./traffic.ts";
import { rateHeaders } from "./world/budget.ts";
import { demand } from "./world/tokens.ts";
import { World, type WorldOptions } from "./world/world.ts";

export interface GitHubOptions extends WorldOptions {
  /** The least time that any request takes, git's included. The stand-in's own work runs within it. */
  latencyMs?: number;
}

/** Text that the request's `route` contains, a pattern for it, or a test of the whole request. */
export type Match = string | RegExp | ((request: Request) => boolean);

const matches = (match: Match, request: Request) =>
  typeof match === "function"
    ? match(request)
    : typeof match === "string"
      ? request.route.includes(match)
      : match.test(request.route);

type Incoming = Pick<IncomingMessage, "url" | "method" | "headers">;

export class GitHub extends World {
  /** In order of arrival. Empty it with `requests.length = 0`. */
  readonly requests: Request[] = [];
  /** On GitHub, each one costs a TLS handshake. */
  connections = 0;
  latencyMs;
  #interceptors = new Set<Interceptor>();
  #gaps: unknown[] = [];
  #server = createServer((incoming, response) => {
    buffer(incoming)
      .then((bytes) => this.#serve(incoming, bytes))
      .then(
        (reply) => send(reply, response),
        (error) => {
          if (incoming.complete) this.#gaps.push(error);
          send(new Refusal(501, String(error)).reply, response);
        },
      );
  }).on("connection", () => this.connections++);

  constructor(options: GitHubOptions) {
    super(options);
    this.latencyMs = options.latencyMs ?? 0;
  }

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.serverUrl = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async close() {
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
    this.assertModelled();
  }

  /** Throws if a client asked for something that the stand-in lacks, since the client may have hidden the failure. */
  assertModelled() {
    const [gap] = this.#gaps.splice(0);
    if (gap) throw gap;
  }

  /** Sees every request, the first added outermost. Returns a function that removes it. */
  intercept(interceptor: Interceptor) {
    this.#interceptors.add(interceptor);
    return () => void this.#interceptors.delete(interceptor);
  }

  /** Applies a fault to matching requests, once by default. `hits` says how often it struck. */
  disturb(match: Match, fault: Interceptor, { times = 1, skip = 0 } = {}) {
    const disturbance = {
      hits: 0,
      stop: this.intercept((request, next) => {
        if (disturbance.hits >= times || !matches(match, request) || skip-- > 0) return next();
        disturbance.hits++;
        return fault(request, next);
      }),
    };
    return disturbance;
  }

  /** A `fetch` for a client in this process, which goes round the network. */
  readonly fetch = async (url: string, { method = "GET", headers, body }: RequestInit = {}) => {
    const incoming = { url, method, headers: headers as IncomingHttpHeaders };
    const reply = await this.#serve(incoming, Buffer.from((body as string | undefined) ?? "")).catch((error) => {
      this.#gaps.push(error);
      return new Refusal(501, String(error)).reply;
    });
    if (reply.broken) throw new TypeError("fetch failed");
    const bytes = bytesOf(reply);
    // As much of a Response as Octokit uses. A real one costs more than the answer does.
    const response: Partial<Response> = {
      url,
      status: reply.status,
      headers: new Headers({ "content-type": jsonType, ...reply.headers }),
      text: async () => bytes.toString(),
      arrayBuffer: async () => Uint8Array.from(bytes).buffer,
    };
    return response as Response;
  };

  async #serve(incoming: Incoming, bytes: Buffer) {
    const { request, answer } = this.#read(incoming, bytes);
    this.requests.push(request);
    const chain = [...this.#interceptors];
    const step = async (index: number): Promise<Reply> =>
      chain[index] ? chain[index](request, () => step(index + 1)) : answer();
    const [, reply] = await Promise.all([this.latencyMs && sleep(this.latencyMs), step(0)]);
    request.status = reply.status;
    return reply;
  }

  #read({ url = "", method = "", headers }: Incoming, bytes: Buffer) {
    const { pathname, searchParams: query } = new URL(url, this.serverUrl);
    const address = this.serverUrl + pathname;
    const path = address.startsWith(`${this.apiUrl}/`) ? address.slice(this.apiUrl.length) : "";
    const [scheme = "", credential = ""] = headers.authorization?.split(" ") ?? [];
    const secret = /^basic$/i.test(scheme) ? Buffer.from(credential, "base64").toString().split(":")[1] : credential;
    const token = this.tokens.get(secret ?? "") ?? null;
    const common = { method, path: path || pathname, query, headers, token };
    const exchange = (request: Request, work: () => Reply | Promise<Reply>, params?: Record<string, string>) => ({
      request,
      answer: async () => {
        const resource = request.route.startsWith("graphql") ? "graphql" : "core";
        // Enterprise Server has no rate limits by default.
        const isMetered = request.kind !== "git" && !this.enterprise;
        const cost = isMetered && request.route !== "GET /rate_limit" ? 1 : 0;
        const reply = await orRefusal(() => {
          if (headers.authorization && !token) throw new Refusal(401, "Bad credentials");
          if (this.budget[resource] < cost) return spent(request);
          this.budget[resource] -= cost;
          return this.actAs(token, work);
        });
        if (params) recordTraffic(request, params, reply);
        return isMetered ? { ...reply, headers: { ...rateHeaders(this.budget, resource), ...reply.headers } } : reply;
      },
    });

    const gitPath = new RegExp(`^/${this.fullName}(?:\\.git)?/(info/refs|git-upload-pack)$`).exec(pathname)?.[1];
    if (gitPath) {
      const request: Request = { ...common, kind: "git", route: "git", body: undefined };
      return exchange(request, () => {
        // GitHub's git endpoints take a token only as a Basic password.
        if (!token || !/^basic$/i.test(scheme))
          return { status: 401, headers: { "www-authenticate": 'Basic realm="GitHub"' } };
        demand(token, "read", "contents");
        return serveGit(this.repo.dir, gitPath, request, bytes);
      });
    }

    const body = bytes.length ? JSON.parse(bytes.toString()) : undefined;
    if (address === this.graphqlUrl) {
      const [, operation, name = ""] = /^\s*(query|mutation)\b\s*(\w+)?/m.exec(body?.query ?? "") ?? [];
      const request: Request = {
        ...common,
        kind: operation === "mutation" ? "write" : "read",
        route: `graphql ${name}`.trim(),
        body,
      };
      return exchange(request, () => serveGraphql(this, request));
    }

    const match = matchRoute(method, path);
    if (!match) throw new Error(`The stand-in does not model ${method} ${pathname}.`);
    const { route, handler, params } = match;
    const request: Request = { ...common, kind: method === "GET" ? "read" : "write", route, body };
    const work = () => {
      const hidden = this.private && !token?.app && !token?.account.role;
      if (params.repo && (hidden || `${params.owner}/${params.repo}`.toLowerCase() !== this.fullName))
        throw new Refusal(404, "Not Found");
      return handler({ ...request, world: this, params });
    };
    return exchange(request, work, params);
  }
}

async function orRefusal(work: () => Reply | Promise<Reply>) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return error.reply;
    throw error;
  }
}

const jsonType = "application/json; charset=utf-8";

const bytesOf = ({ body = "" }: Reply) =>
  Buffer.isBuffer(body) ? body : Buffer.from(typeof body === "string" ? body : JSON.stringify(body));

function send(reply: Reply, response: ServerResponse) {
  const { status, headers, broken } = reply;
  if (broken === "reset") response.socket?.resetAndDestroy();
  else if (broken === "drop") response.socket?.end();
  else if (broken !== "hang") {
    const bytes = bytesOf(reply);
    response.writeHead(status, {
      "content-type": jsonType,
      "content-length": bytes.length,
      ...headers,
    });
    if (broken === "truncate") response.write(bytes.subarray(0, bytes.length >> 1), () => response.socket?.end());
    else response.end(bytes);
  }
}

export const startGitHub = (options: GitHubOptions = {}) => new GitHub(options).listen();
