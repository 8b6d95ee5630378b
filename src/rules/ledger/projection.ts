import { validateLedgerProjection, type LedgerProjection } from "../../generated/ledger-projection.ts";
import { groupBy } from "../../base/collections.ts";
import { syntaxProblem } from "../../base/document.ts";
import { limits } from "../../base/limits.ts";
import { explainErrors } from "../../base/schema-errors.ts";
import { byText, normalize, quote } from "../../base/text.ts";
import { sha256Hex } from "./log.ts";
import { canonicalJson, indentedJson, isMapping, isTooDeep, parseJson, str } from "./python.ts";
import type { LedgerState } from "./state.ts";

export type { LedgerProjection };

export const CURRENT_VERSION = "0.4.1";

/** The whole of roadmap.json, as ESAA's own tool writes it. It shares its tasks with the state. */
export function project(state: LedgerState, version = CURRENT_VERSION): LedgerProjection {
  const counts = (key: "status" | "task_kind"): Record<string, number> =>
    Object.fromEntries(
      [...groupBy(state.tasks, (task) => task[key])]
        .sort(([a], [b]) => byText(a, b))
        .map(([value, tasks]) => [value, tasks.length]),
    );
  const body = {
    project: state.project,
    tasks: state.tasks,
    indexes: { by_status: counts("status"), by_kind: counts("task_kind") },
  };
  return {
    meta: {
      schema_version: version,
      esaa_version: "0.4.x",
      immutable_done: true,
      master_correlation_id: state.correlationId,
      run: {
        run_id: state.run.run_id,
        status: state.run.status,
        last_event_seq: state.lastEvent?.event_seq ?? 0,
        projection_hash_sha256: sha256Hex(`${canonicalJson({ schema_version: version, ...body })}\n`),
        verify_status: state.run.verify_status,
      },
      updated_at: state.lastEvent?.ts ?? "1970-01-01T00:00:00Z",
    },
    ...body,
  };
}

export function projectionText(projection: LedgerProjection): string {
  return `${indentedJson(projection)}\n`;
}

/** The stored projection, or why it is not one. */
export function readProjection(source: string | null): LedgerProjection | string {
  if (source === null) return "The projection is missing.";
  let value: unknown;
  try {
    value = parseJson(normalize(source));
  } catch {
    const problem = syntaxProblem(source, "json");
    return `The projection cannot be read${problem ? ` at line ${problem.line}. ${problem.message}` : "."}`;
  }
  // A task's values sit one level deeper here than in their event.
  if (isTooDeep(value, limits.nesting + 1)) return "The projection is nested deeper than any log can make it.";
  if (validateLedgerProjection(value)) return value;
  return `The projection is malformed. ${explainErrors(validateLedgerProjection.errors ?? [])[0]?.message}`;
}

/** How the stored projection departs from the replayed one. Its body counts, and not only the hash that it states. */
export function departure(stored: LedgerProjection, replayed: LedgerProjection): string | undefined {
  const [has, due] = [stored.meta.run, replayed.meta.run];
  if (has.last_event_seq !== due.last_event_seq)
    return `The projection stops at event ${has.last_event_seq}, and the log at event ${due.last_event_seq}.`;
  for (const part of ["project", "tasks", "indexes"] as const) {
    const found = difference(stored[part], replayed[part]);
    if (!found) continue;
    const [index, ...keys] = found.at;
    const id = part === "tasks" ? (replayed.tasks[Number(index)] ?? stored.tasks[Number(index)])?.task_id : undefined;
    const place =
      id === undefined
        ? quote([part, ...found.at].join("."))
        : `${keys.length > 0 ? `${quote(keys.join("."))} of the` : "The"} task ${quote(str(id))}`;
    return `${place} is ${shown(found.has)} in the projection, and ${shown(found.due)} by the log.`;
  }
  if (has.projection_hash_sha256 === due.projection_hash_sha256) return undefined;
  return `The projection states the hash ${quote(has.projection_hash_sha256)}, which is not that of its content.`;
}

function shown(value: unknown): string {
  return value === undefined ? "absent" : quote(canonicalJson(value), 80);
}

/** The first place at which two values differ. */
function difference(has: unknown, due: unknown): { at: string[]; has: unknown; due: unknown } | undefined {
  if (has === due) return undefined;
  if (!(Array.isArray(has) && Array.isArray(due)) && !(isMapping(has) && isMapping(due)))
    return has !== undefined && due !== undefined && canonicalJson(has) === canonicalJson(due)
      ? undefined
      : { at: [], has, due };
  const [ours, theirs] = [has as Record<string, unknown>, due as Record<string, unknown>];
  for (const key of Object.keys(theirs)) {
    const found = difference(Object.hasOwn(ours, key) ? ours[key] : undefined, theirs[key]);
    if (found) return { ...found, at: [key, ...found.at] };
  }
  const extra = Object.keys(ours).find((key) => !Object.hasOwn(theirs, key));
  return extra === undefined ? undefined : { at: [extra], has: ours[extra], due: undefined };
}
