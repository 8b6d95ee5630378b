import { found, type Reply, type Request } from "../http.ts";
import { demand, type Level, type Scope } from "../world/tokens.ts";
import type { World } from "../world/world.ts";

export interface Call extends Request {
  world: World;
  params: Record<string, string>;
}

export type Handler = (call: Call) => Reply;

/** Keyed as in GitHub's OpenAPI description: `GET /repos/{owner}/{repo}/pulls`. */
export type Routes = Record<string, Handler>;

export const ok = (body: unknown, status = 200): Reply => ({ status, body });

const guarded =
  (level: Level) =>
  (scopes: Scope | Scope[], handler: Handler): Handler =>
  (call) => {
    demand(call.token, level, ...[scopes].flat());
    return handler(call);
  };
export const reading = guarded("read");
export const writing = guarded("write");

export const accepts = (call: Call, mediaType: string) =>
  new RegExp(`\\.${mediaType}\\b`).test(call.headers.accept ?? "");

export const pullOf = ({ world, params }: Call) => found(world.pull(Number(params.pull_number ?? params.issue_number)));

export function commitOf({ world }: Call, ref: string) {
  return found(world.objects.commit(world.resolve(ref) ?? ""));
}

/** One page of a list, with its Link header. `shape` turns that page's items into the body. */
export function paged<T>(call: Call, items: T[], shape: (page: T[]) => unknown): Reply {
  const size = Math.min(Number(call.query.get("per_page")) || 30, call.world.limits.pageSize);
  const page = Number(call.query.get("page")) || 1;
  const last = Math.ceil(items.length / size);
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  }).map(([relation, number]) => {
    const query = new URLSearchParams(call.query);
    query.set("page", `${number}`);
    return `<${call.world.apiUrl}${call.path}?${query.toString()}>; rel="${relation}"`;
  });
  const body = shape(items.slice((page - 1) * size, page * size));
  return { status: 200, headers: links.length ? { link: links.join(", ") } : {}, body };
}

export const list = <T>(call: Call, items: T[], shape: (item: T) => unknown) =>
  paged(call, items, (page) => page.map(shape));
