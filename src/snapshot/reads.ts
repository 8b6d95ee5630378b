import { limits } from "../base/limits.ts";
import { byText } from "../base/text.ts";
import type { Need, Read, Side, Snapshot } from "./types.ts";

export const ABSENT: Read = { state: "absent" };
export const PRESENT: Read = { state: "text", text: "" };
const LACKING: Read = { state: "unreadable", cause: "source", reason: "it is not in the snapshot" };

export function keyOf(need: Need): string {
  switch (need.kind) {
    case "file":
    case "exists":
    case "folder":
      return `${need.kind}:${need.side}:${need.path}`;
    case "permission":
      return `permission:${need.login}`;
    case "member":
      return `member:${need.team}:${need.login}`;
    case "fingerprint":
    case "parts":
      return `${need.kind}:${need.sha}`;
    case "failure":
      return `failure:${need.id}`;
    case "shared":
      return `shared:${need.source}`;
    case "disabled":
      return need.kind;
  }
}

export const TOO_LARGE: Read = {
  state: "unreadable",
  cause: "content",
  reason: `it is larger than the limit of ${limits.fileBytes / 2 ** 20} MB`,
};
const NOT_TEXT: Read = { state: "unreadable", cause: "content", reason: "it is not UTF-8 text" };
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function readOfBytes(bytes: Uint8Array): Read {
  if (bytes.length > limits.fileBytes) return TOO_LARGE;
  try {
    return { state: "text", text: utf8.decode(bytes) };
  } catch {
    return NOT_TEXT;
  }
}

export function readOfNames(names: readonly string[]): Read {
  return { state: "text", text: names.toSorted(byText).join("\n") };
}

/**
 * The rules' only way to anything beyond the diff. It notes what the snapshot does not hold yet, so running the rules
 * is also how `collect` learns what to fetch. Ask for everything that might matter before acting on any of it: each
 * read that waits for another costs a round trip.
 */
export class Reader {
  readonly lacking = new Map<string, Need>();
  /** How often it has been asked for something that it lacks. */
  misses = 0;

  constructor(private readonly reads: Snapshot["reads"]) {}

  get(need: Need): Read {
    const key = keyOf(need);
    const read = this.reads[key];
    if (read) return read;
    this.lacking.set(key, need);
    this.misses++;
    return LACKING;
  }

  /** For what an earlier release did not collect: its snapshots still replay, as though the thing were absent. */
  optional(need: Need): Read {
    const read = this.get(need);
    return read === LACKING ? ABSENT : read;
  }

  file(side: Side, path: string): Read {
    return this.get({ kind: "file", side, path });
  }
}
