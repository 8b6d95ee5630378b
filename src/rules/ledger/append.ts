// What the ledger's files become. Writing them is workspace/ledger.ts's job.
import { quote, UserError } from "../../base/text.ts";
import { BadEvent, eventHash, eventId, LOG_FILE, PROJECTION_FILE, type LedgerEvent } from "./log.ts";
import { CURRENT_VERSION, project, projectionText, readProjection, type LedgerProjection } from "./projection.ts";
import { str } from "./python.ts";
import type { LedgerState } from "./state.ts";
import { contradiction, replay, type LedgerFiles, type Replay } from "./verify.ts";

export type Draft = Pick<LedgerEvent, "actor" | "action" | "payload" | "reviewer_role">;

/** The ledger is not in a state to be written to, or does not allow the event. Nothing was written. */
export class LedgerRefusal extends UserError {}

function replayWhole(source: string): Replay {
  const replayed = replay(source);
  const { fault, log } = replayed;
  if (fault)
    throw new LedgerRefusal(
      `${LOG_FILE} is corrupted at line ${log.lines[fault.seq - 1]?.line}. ${fault.message} Mend that line first.`,
    );
  return replayed;
}

function versionOf(stored: LedgerProjection | string): string {
  return typeof stored === "string" ? CURRENT_VERSION : stored.meta.schema_version;
}

/** The projection that the log replays to, whatever is stored. */
export function rebuilt(files: LedgerFiles): LedgerProjection {
  if (files.log === null) throw new LedgerRefusal(`${LOG_FILE} is missing. Restore it from git.`);
  return project(replayWhole(files.log).state, versionOf(readProjection(files.projection)));
}

/** The projection, if the stored one is right as far as it goes and has only fallen behind. */
export function caughtUp(files: LedgerFiles): LedgerProjection | undefined {
  const replayed = replay(files.log ?? "");
  const stored = readProjection(files.projection);
  if (files.log === null || replayed.fault || (files.projection !== null && contradiction(replayed, stored)))
    return undefined;
  return project(replayed.state, versionOf(stored));
}

export interface Appended {
  event: LedgerEvent;
  log: string;
  projection: LedgerProjection;
}

/** The files with one more event. A new log first gets the event that names its project, which ESAA would call `esaa-core`. */
export function appended(files: LedgerFiles, draft: Draft, now: Date, projectName: string): Appended {
  if (files.log?.trim()) return withEvent(files, draft, now);
  const start: Draft = { actor: draft.actor, action: "run.start", payload: { project_name: projectName } };
  const { log, projection } = withEvent(files, start, now);
  return withEvent({ log, projection: projectionText(projection) }, draft, now);
}

function withEvent(files: LedgerFiles, draft: Draft, now: Date): Appended {
  const text = files.log ?? "";
  const replayed = replayWhole(text);
  const stored = readProjection(files.projection);
  // The projection may be the only witness that the log was edited, so it is not overwritten without being asked.
  const conflict = files.projection === null ? undefined : contradiction(replayed, stored);
  if (conflict)
    throw new LedgerRefusal(
      `${PROJECTION_FILE} does not match the log. ${conflict} Restore whichever was edited, or run \`review-gate ledger rebuild\` if the log is right.`,
    );

  const { log, state } = replayed;
  const version = versionOf(stored);
  const seq = log.events.length + 1;
  const taken = new Set(log.events.map(({ event_id: id }) => id));
  let id = eventId(seq);
  while (taken.has(id)) id += "+";
  const event: LedgerEvent = {
    schema_version: version,
    event_id: id,
    event_seq: seq,
    ts: now.toISOString().replace(/\.\d+Z$/, "Z"),
    runner: { runner_id: "review-gate" },
    ...draft,
    // Without the options that were not given, the hashes see the payload as it will be read back.
    payload: JSON.parse(JSON.stringify(draft.payload)) as Draft["payload"],
  };
  if (event.action === "issue.report" && "task_id" in event.payload)
    event.payload.prior_status = state.task(event.payload.task_id)?.status;
  admit(event, state);
  if (log.chainTip !== undefined) {
    event.prev_event_hash = log.chainTip;
    event.event_hash = eventHash(event);
  }

  // ESAA's reader would take these three characters for line ends.
  const line = JSON.stringify(event).replace(
    /[\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const separator = text === "" || text.endsWith("\n") ? "" : lineEnd;
  return { event, log: text + separator + line + lineEnd, projection: project(state, version) };
}

function admit(event: LedgerEvent, state: LedgerState): void {
  const { action, payload } = event;
  const named = [(action === "task.create" ? payload.depends_on : payload.task_id) ?? []].flat();
  const unknown = named.find((id) => !state.task(id));
  const objection = unknown === undefined ? state.objection(event) : `There is no task ${quote(str(unknown))}.`;
  if (objection) throw new LedgerRefusal(objection);
  try {
    state.apply(event);
  } catch (error) {
    throw error instanceof BadEvent ? new LedgerRefusal(error.message, { cause: error }) : error;
  }
}
