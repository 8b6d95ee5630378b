import { readFileSync } from "node:fs";

export const LOG = ".roadmap/activity.jsonl";
export const PROJECTION = ".roadmap/roadmap.json";

const fixture = (name: string) => readFileSync(new URL(`../fixtures/ledger/${name}`, import.meta.url), "utf8");

/**
 * A made-up ledger with a legacy event, an amendment, a chain from event 8 on, and values that Python and JavaScript
 * print differently. Its tasks were written out separately, and its hashes come from Python's json and hashlib.
 */
export const sample = { log: fixture("activity.jsonl"), projection: fixture("roadmap.json") };
export const SAMPLE_HASH = "d588a95480a78de63cf62a77ee59d1332ada5478a16097cbb8ded407e15b1e05";
export const SAMPLE_HASH_AS_040 = "31c20eef9afa2196b5d223423f63a1817213e1882cc7f034ae458c6b5ba7bf76";

export type Step = [actor: string, action: string, payload: object, more?: object];

export function logOf(...steps: Step[]) {
  return steps
    .map(([actor, action, payload, more], index) => {
      const envelope = {
        schema_version: "0.4.1",
        event_id: `E${index + 1}`,
        event_seq: index + 1,
        ts: "2027-01-01T00:00:00Z",
      };
      return `${JSON.stringify({ ...envelope, actor, action, payload, ...more })}\n`;
    })
    .join("");
}

export const create = (id: string, more = {}): Step => [
  "lead",
  "task.create",
  { task_id: id, task_kind: "impl", title: `LedgerTask ${id}`, ...more },
];
export const claim = (id: string, actor = "ann"): Step => [actor, "claim", { task_id: id }];
export const complete = (id: string, actor = "ann"): Step => [actor, "complete", { task_id: id }];
export const approve = (id: string, actor = "bo"): Step => [
  actor,
  "review",
  { task_id: id, decision: "approve" },
  { reviewer_role: "qa" },
];
export const finished = (id: string): Step[] => [create(id), claim(id), complete(id), approve(id)];
