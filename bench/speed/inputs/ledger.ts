import { createHash } from "node:crypto";
import { times, type Random } from "./random.ts";

/** A log that takes each task through four events to done, and the projection and hash that it must replay to. */
export function generateLedger(random: Random, eventCount: number): { files: Record<string, string>; hash: string } {
  const lines: string[] = [];
  const record = (actor: string, action: string, payload: object, more = {}): string => {
    const sequence = lines.length + 1;
    const ts = new Date(Date.UTC(2026, 0, 5) + sequence * 1000).toISOString().replace(".000", "");
    const event = {
      schema_version: "0.4.1",
      event_id: `EV-${sequence}`,
      event_seq: sequence,
      ts,
      actor,
      action,
      payload,
    };
    lines.push(`${JSON.stringify({ ...event, ...more })}\n`);
    return ts;
  };
  const tasks = times(eventCount / 4, (index) => {
    const [task_id, worker] = [`T-${index}`, `agent-${index % 7}`];
    const title = `${random.verb()} each ${random.noun()} by ${random.noun()}`;
    const outputs = { files: [`src/${random.noun()}.ts`] };
    const depends_on = index % 3 ? [`T-${index - 1}`] : [];
    record("orchestrator", "task.create", { task_id, task_kind: "impl", title, depends_on, outputs });
    const started_at = record(worker, "claim", { task_id });
    const verification = { checks: ["unit tests pass"] };
    record(worker, "complete", { task_id, verification });
    const completed_at = record("agent-qa", "review", { task_id, decision: "approve" }, { reviewer_role: "qa" });
    // The hash wants sorted keys, so every object here is written in that order.
    return {
      assigned_to: worker,
      completed_at,
      depends_on,
      description: title,
      immutability: { done_is_immutable: true },
      outputs,
      started_at,
      status: "done",
      targets: [],
      task_id,
      task_kind: "impl",
      title,
      verification,
    };
  });
  const indexes = { by_kind: { impl: tasks.length }, by_status: { done: tasks.length } };
  const project = { audit_scope: ".roadmap/", name: "esaa-core" };
  const hashed = JSON.stringify({ indexes, project, schema_version: "0.4.1", tasks });
  const hash = createHash("sha256").update(`${hashed}\n`).digest("hex");
  const meta = { schema_version: "0.4.1", run: { last_event_seq: lines.length, projection_hash_sha256: hash } };
  const projection = JSON.stringify({ meta, project, tasks, indexes }, null, 2);
  return { files: { ".roadmap/activity.jsonl": lines.join(""), ".roadmap/roadmap.json": `${projection}\n` }, hash };
}
