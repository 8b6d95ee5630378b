import { firstFault, readLog, type LedgerEvent, type Log, type LogFault } from "./log.ts";
import { departure, project, readProjection, type LedgerProjection } from "./projection.ts";
import { LedgerState } from "./state.ts";

/** The two files' text. Null where there is no such file. */
export interface LedgerFiles {
  log: string | null;
  projection: string | null;
}

export interface Replay {
  log: Log;
  state: LedgerState;
  fault?: LogFault;
}

/** `inspect` sees each event with the state before it. */
export function replay(source: string, inspect?: (event: LedgerEvent, state: LedgerState) => void): Replay {
  const log = readLog(source);
  const state = new LedgerState();
  const fault = firstFault(log.events, (event) => {
    inspect?.(event, state);
    state.apply(event);
  });
  return { log, state, fault: fault ?? log.fault };
}

/** What `ledger verify` prints as JSON. */
export interface Verification {
  status: "ok" | "mismatch" | "corrupted";
  /** What the log replays to. Null when it does not replay. */
  projection_hash_sha256: string | null;
  last_event_seq: number | null;
  stored_projection_hash_sha256: string | null;
  message?: string;
  first_bad_event?: { event_seq: number; line: number };
}

export function verify({ log, state, fault }: Replay, stored: LedgerProjection | string): Verification {
  const projection = typeof stored === "string" ? undefined : stored;
  const replayed = fault ? undefined : project(state, projection?.meta.schema_version);
  const message = replayed ? (typeof stored === "string" ? stored : departure(stored, replayed)) : fault?.message;
  return {
    status: fault ? "corrupted" : message ? "mismatch" : "ok",
    projection_hash_sha256: replayed?.meta.run.projection_hash_sha256 ?? null,
    last_event_seq: replayed?.meta.run.last_event_seq ?? null,
    stored_projection_hash_sha256: projection?.meta.run.projection_hash_sha256 ?? null,
    message,
    first_bad_event: fault && { event_seq: fault.seq, line: log.lines[fault.seq - 1]?.line ?? 1 },
  };
}

export function verifyFiles({ log, projection }: LedgerFiles): Verification {
  const verification = verify(replay(log ?? ""), readProjection(projection));
  return log === null
    ? {
        ...verification,
        status: "corrupted",
        projection_hash_sha256: null,
        last_event_seq: null,
        message: "The log is missing.",
      }
    : verification;
}

/** What is wrong with the projection, other than that it has yet to take in the log's last events. */
export function contradiction({ log, state }: Replay, stored: LedgerProjection | string): string | undefined {
  if (typeof stored === "string") return stored;
  let then = state;
  if (stored.meta.run.last_event_seq < log.events.length) {
    then = new LedgerState();
    for (const event of log.events.slice(0, stored.meta.run.last_event_seq)) then.apply(event);
  }
  return departure(stored, project(then, stored.meta.schema_version));
}
