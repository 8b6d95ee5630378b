// The log as a sequence of events: its lines, their envelopes and the hash chain.
import { createHash } from "node:crypto";
import { validateLedgerEvent, type LedgerEvent } from "../../generated/ledger-event.ts";
import { limits } from "../../base/limits.ts";
import { explainErrors } from "../../base/schema-errors.ts";
import { normalize, quote } from "../../base/text.ts";
import { canonicalJson, isMapping, isTooDeep, parseJson } from "./python.ts";

export type { LedgerEvent };

export const LEDGER_FOLDER = ".roadmap";
export const LOG_FILE = "activity.jsonl";
export const PROJECTION_FILE = "roadmap.json";

export interface LogLine {
  line: number;
  text: string;
}

export interface LogFault {
  /** The place that the bad event has in the sequence, whatever it claims. */
  seq: number;
  message: string;
  /** It acts on a task that is done. */
  reopens?: boolean;
}

/** An event that cannot follow those before it. */
export class BadEvent extends Error {
  constructor(
    message: string,
    readonly reopens = false,
  ) {
    super(message);
  }
}

export interface Log {
  /** Every line that is not blank. The event with sequence number n is at n - 1. */
  lines: LogLine[];
  /** The events before the first fault. */
  events: LedgerEvent[];
  fault?: LogFault;
  /** What the next event's `prev_event_hash` must be, if the log is chained. */
  chainTip?: string;
}

export function sha256Hex(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function logLines(source: string): LogLine[] {
  const lines: LogLine[] = [];
  normalize(source)
    .split("\n")
    .forEach((text, index) => {
      if (/\S/.test(text)) lines.push({ line: index + 1, text });
    });
  return lines;
}

export function readLog(source: string): Log {
  const lines = logLines(source);
  const events: LedgerEvent[] = [];
  const ids = new Set<string>();
  const fault = firstFault(lines, ({ text }, seq) => {
    const event = readEvent(text, seq);
    if (ids.has(event.event_id)) throw new BadEvent(`The id ${quote(event.event_id)} belongs to an earlier event.`);
    ids.add(event.event_id);
    events.push(event);
  });
  const chain = checkChain(lines, events);
  return chain.fault
    ? { lines, events: events.slice(0, chain.fault.seq - 1), fault: chain.fault }
    : { lines, events, fault, chainTip: chain.tip };
}

/** Takes each item in turn, and stops at the first that `take` refuses. */
export function firstFault<T>(items: readonly T[], take: (item: T, seq: number) => void): LogFault | undefined {
  let seq = 0;
  try {
    for (const item of items) take(item, ++seq);
    return undefined;
  } catch (error) {
    if (error instanceof BadEvent) return { seq, message: error.message, reopens: error.reopens };
    throw error;
  }
}

function readEvent(text: string, seq: number): LedgerEvent {
  let event: unknown;
  try {
    event = parseJson(text);
  } catch {
    const cause = /^(?:<{7}|={7}|>{7})/.test(text) ? "a merge conflict's marker" : "not valid JSON";
    throw new BadEvent(`The line is ${cause}: ${quote(text, 60)}.`);
  }
  if (!isMapping(event)) throw new BadEvent(`The line is not a JSON object: ${quote(text, 60)}.`);
  if (isTooDeep(event)) throw new BadEvent(`It is nested deeper than the limit of ${limits.nesting} levels.`);
  modernize(event, seq);
  if (!validateLedgerEvent(event))
    throw new BadEvent(explainErrors(validateLedgerEvent.errors ?? [])[0]?.message ?? "");
  if (!isMapping(event.payload)) throw new BadEvent("`payload` is a number, but must be a mapping of keys to values.");
  if (event.event_seq !== seq) throw new BadEvent(`\`event_seq\` is ${event.event_seq} where ${seq} is due.`);
  return event;
}

function modernize(event: Record<string, unknown>, seq: number): void {
  if ("data" in event) {
    if (!("payload" in event)) event.payload = event.data;
    delete event.data;
  }
  if (event.action === "run.init") {
    event.action = "run.start";
    event.payload ??= {};
    if (isMapping(event.payload)) event.payload = { status: "initialized", ...event.payload };
  }
  if (!("schema_version" in event)) event.schema_version = "0.3.0";
  if (!("event_id" in event)) event.event_id = `LEGACY-${eventId(seq)}`;
}

export function eventId(seq: number): string {
  return `EV-${String(seq).padStart(8, "0")}`;
}

export function eventHash({ event_hash: _own, ...rest }: LedgerEvent): string {
  return sha256Hex(canonicalJson(rest));
}

function checkChain(lines: readonly LogLine[], events: readonly LedgerEvent[]): { tip?: string; fault?: LogFault } {
  const anchor = events.findLast(({ action }) => action === "chain.anchor");
  if (!anchor) return {};
  const seq = anchor.event_seq;
  let tip = sha256Hex(
    lines
      .slice(0, seq - 1)
      .map(({ text }) => `${text}\n`)
      .join(""),
  );
  if (anchor.payload.anchored_through_seq !== seq - 1)
    return { fault: { seq, message: `The anchor's \`anchored_through_seq\` is not ${seq - 1}, the event before it.` } };
  if (anchor.payload.anchor_sha256 !== tip)
    return {
      fault: {
        seq,
        message: "The anchor's hash is not that of the lines before it, so it or one of them was changed.",
      },
    };
  const fault = firstFault(events, (event) => {
    if (event.event_seq <= seq) return;
    if (event.prev_event_hash !== tip) throw new BadEvent("`prev_event_hash` is not the hash of the event before it.");
    tip = eventHash(event);
    if (event.event_hash !== tip) throw new BadEvent("`event_hash` is not the hash of this event, so it was changed.");
  });
  return { tip, fault };
}
