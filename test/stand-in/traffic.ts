import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { threadId } from "node:worker_threads";
import type { Reply, Request } from "./http.ts";

/** Names a folder in which every honest REST exchange is kept, for scripts/check-openapi.ts. */
export const trafficVariable = "STAND_IN_TRAFFIC";

export interface Exchange {
  route: string;
  params: Record<string, string>;
  query: Record<string, string>;
  request?: unknown;
  status: number;
  /** Absent unless it is JSON. */
  response?: unknown;
}

export function recordTraffic(
  { route, query, body: request }: Request,
  params: Exchange["params"],
  { status, body }: Reply,
) {
  const folder = process.env[trafficVariable];
  if (!folder) return;
  const response = typeof body === "string" || Buffer.isBuffer(body) ? undefined : body;
  const exchange: Exchange = { route, params, query: Object.fromEntries(query), request, status, response };
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, `${process.pid}-${threadId}.jsonl`), `${JSON.stringify(exchange)}\n`);
}
