import type { Change } from "../../policy/change.ts";
import { finding, unreadableFinding, type Finding } from "../../findings/finding.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import { isRegular, namesOf } from "../../snapshot/diff.ts";
import type { Read } from "../../snapshot/types.ts";
import { LEDGER_FOLDER, LOG_FILE, logLines, PROJECTION_FILE, type LogLine } from "./log.ts";
import { readProjection } from "./projection.ts";
import { canonicalJson } from "./python.ts";
import type { LedgerState } from "./state.ts";
import type { LedgerTask } from "./tasks.ts";
import { replay, verify } from "./verify.ts";

const LOG = `${LEDGER_FOLDER}/${LOG_FILE}`;
const PROJECTION = `${LEDGER_FOLDER}/${PROJECTION_FILE}`;
const MOST_OBJECTIONS = 10;

export function ledgerFindings({ files, snapshot, read }: Change): Finding[] {
  const touched = files.filter((file) => namesOf(file).some((name) => name === LOG || name === PROJECTION));
  if (touched.length === 0) return [];
  const logChanged = touched.some((file) => namesOf(file).includes(LOG));
  const head = read.file("head", LOG);
  const projection = read.file("head", PROJECTION);
  const start = logChanged ? read.file("mergeBase", LOG) : head;
  const base = logChanged && snapshot.base.sha !== snapshot.mergeBase ? read.file("base", LOG) : start;
  // A roadmap.json with no log belongs to some other tool.
  if (start.state === "absent" && head.state === "absent") return [];

  const irregular = touched.find(
    ({ path, after }) => (path === LOG || path === PROJECTION) && after && !isRegular(after),
  );
  if (irregular) {
    const details = { path: irregular.path, fix: "Replace it with a regular file." };
    return [finding("ledger/corrupted", `${quote(irregular.path)} is a symlink or a submodule.`, details)];
  }
  const unreadable = [head, start, base].find((each) => each.state === "unreadable");
  if (unreadable) return [unreadableFinding("ledger/corrupted", LOG, unreadable)];
  if (projection.state === "unreadable") return [unreadableFinding("ledger/mismatch", PROJECTION, projection)];
  return judgeLog(textOf(start) ?? "", textOf(base) ?? "", textOf(head), textOf(projection));
}

function textOf(read: Read): string | null {
  return read.state === "text" ? read.text : null;
}

function judgeLog(start: string, base: string, head: string | null, projection: string | null): Finding[] {
  const earlier = logLines(start);
  if (head === null)
    return [
      finding("ledger/rewritten", `The log is deleted, with its ${count(earlier.length, "event")}.`, { path: LOG }),
    ];

  const objections: { seq: number; message: string }[] = [];
  const replayed = replay(head, (event, state) => {
    const message = event.event_seq > earlier.length ? state.objection(event) : undefined;
    if (message) objections.push({ seq: event.event_seq, message });
  });
  const { log, state, fault } = replayed;
  const at = (seq: number): { path: string; line?: number } => ({ path: LOG, line: log.lines[seq - 1]?.line });
  const findings: Finding[] = [];

  const changedSeq = firstDeparture(earlier, log.lines);
  if (changedSeq) {
    const message =
      changedSeq > log.lines.length
        ? `The log is cut from ${count(earlier.length, "event")} to ${log.lines.length}.`
        : `Event ${changedSeq} is not as it was. The log may only grow at its end.`;
    findings.push(finding("ledger/rewritten", message, at(changedSeq)));
    if (!fault) findings.push(...reopenedTasks(replay(start).state, state));
  } else if (base !== start) {
    const seq = firstDeparture(logLines(base), log.lines);
    if (seq) findings.push(finding("ledger/diverged", `The base branch now has another event ${seq}.`, at(seq)));
  }
  for (const { seq, message } of objections.slice(0, MOST_OBJECTIONS))
    findings.push(finding("ledger/out-of-turn", `Event ${seq}: ${message}`, at(seq)));

  if (fault)
    return [
      ...findings,
      finding(
        fault.reopens ? "ledger/reopened" : "ledger/corrupted",
        `Event ${fault.seq}: ${fault.message}`,
        at(fault.seq),
      ),
    ];
  const { message } = verify(replayed, readProjection(projection));
  return message ? [...findings, finding("ledger/mismatch", message, { path: PROJECTION })] : findings;
}

/** The sequence number of the first earlier event that the later log lacks or changes, or 0. */
function firstDeparture(earlier: readonly LogLine[], later: readonly LogLine[]): number {
  return earlier.findIndex(({ text }, index) => later[index]?.text !== text) + 1;
}

function reopenedTasks(before: LedgerState, after: LedgerState): Finding[] {
  // A later task may supersede one that is done.
  const content = (task: LedgerTask | undefined): string => canonicalJson({ ...task, superseded_by: null });
  const ids = before.tasks
    .filter((task) => task.status === "done" && content(task) !== content(after.task(task.task_id)))
    .map((task) => task.task_id);
  return ids.length > 0
    ? [
        finding("ledger/reopened", `Changes or removes ${count(ids.length, "done task")}: ${quoteSome(ids)}.`, {
          path: LOG,
        }),
      ]
    : [];
}
