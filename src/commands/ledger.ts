import { InvalidArgumentError, Option, type Command } from "commander";
import { count, quote } from "../base/text.ts";
import { LedgerRefusal, type Draft } from "../rules/ledger/append.ts";
import { LOG_FILE } from "../rules/ledger/log.ts";
import type { LedgerProjection } from "../rules/ledger/projection.ts";
import { strip } from "../rules/ledger/python.ts";
import { REVIEWER_ROLES } from "../rules/ledger/state.ts";
import { REVIEW_MODES, TASK_KINDS, TASK_TYPES } from "../rules/ledger/tasks.ts";
import { appendToLedger, findLedger, rebuildLedger, verifyLedger } from "../workspace/ledger.ts";
import { formatOption, paint, print, printJson, progress, type Finish, type Register } from "./shared/command.ts";

interface Common {
  dir?: string;
  format: string;
}

/** The values of an event's own options. Those that may repeat are lists. */
type Given = Record<string, string | string[] | undefined>;

type AddEvent = (
  usage: string,
  description: string,
  draftOf: (id: string, given: Given) => Omit<Draft, "actor">,
) => Command;

export const register: Register = (program, finish) => {
  const ledger = program.command("ledger").description("verify the task event log, or add to it");

  withCommon(ledger.command("verify"))
    .description("replay the log and hold the projection against it; exits 0 only on ok")
    .action(async ({ dir, format }: Common) => {
      const result = await verifyLedger(findLedger(dir));
      const { status, message, first_bad_event: bad, projection_hash_sha256: hash } = result;
      finish(status === "ok" ? 0 : 1);
      if (format === "json") return printJson(result);
      const place = bad ? `event ${bad.event_seq}, at line ${bad.line} of ${LOG_FILE}. ` : "";
      const detail = message ?? `the projection matches the log's ${count(result.last_event_seq ?? 0, "event")}.`;
      print(`${paint()(status === "ok" ? "green" : "red", status)}: ${place}${detail}`);
      if (hash) print(`projection_hash_sha256: ${hash}`);
      if (result.repaired) print("An interrupted append had left the projection behind. It is now up to date.");
      if (status === "mismatch")
        print("Restore whichever file was edited, or run `review-gate ledger rebuild` if the log is right.");
      if (status === "corrupted") print("Restore the log from git, or mend that line.");
    });

  const append = ledger.command("append").description("add one validated event and rewrite the projection");
  const event: AddEvent = (usage, description, draftOf) =>
    withCommon(append.command(usage))
      .description(description)
      .requiredOption("--actor <name>", "who does it", text)
      .action((id: string, options: Common & Given & { actor: string }, command: Command) => {
        if (!strip(id)) command.error("error: the id is blank.");
        return report(options, finish, async () => {
          const draft = { actor: options.actor, ...draftOf(strip(id), options) };
          const { event: added, projection } = await appendToLedger(findLedger(options.dir), draft);
          return {
            summary: `event ${added.event_seq} records ${added.action} of ${quote(id)}.`,
            projection,
            event: added,
          };
        });
      });
  addEvents(event);

  withCommon(ledger.command("rebuild"))
    .description("write the projection afresh from the log")
    .action((options: Common) =>
      report(options, finish, async () => ({
        summary: "the projection is rebuilt from the log.",
        projection: await rebuildLedger(findLedger(options.dir)),
      })),
    );
};

function addEvents(event: AddEvent): void {
  event("create <task>", "create a task", (id, given) => ({
    action: "task.create",
    payload: {
      task_id: id,
      task_kind: given.kind,
      title: given.title,
      description: given.description,
      depends_on: given.dependsOn,
      targets: given.target,
      outputs: given.output && { files: given.output },
      task_type: given.type,
      acceptance_criteria: given.criterion,
      required_review_mode: given.reviewMode,
      supersedes: given.supersedes,
    },
  }))
    .requiredOption("--title <text>", "what the task is", text)
    .option("--description <text>", "more about it", text)
    .addOption(new Option("--kind <kind>", "the kind of work").choices(TASK_KINDS).default("impl"))
    .addOption(new Option("--type <type>", "its purpose").choices(TASK_TYPES))
    .addOption(new Option("--review-mode <mode>", "the review that it needs").choices(REVIEW_MODES))
    .option("--depends-on <task>", "a task that must be done first (repeatable)", more)
    .option("--supersedes <task>", "a task that this one replaces (repeatable)", more)
    .option("--criterion <text>", "an acceptance criterion (repeatable)", more)
    .option("--target <name>", "what it concerns (repeatable)", more)
    .option("--output <path>", "a file that it produces (repeatable)", more);

  event("claim <task>", "start work on a task", (id) => ({
    action: "claim",
    payload: { action: "claim", task_id: id, prior_status: "todo" },
  }));

  event("complete <task>", "hand a task in for review", (id, given) => ({
    action: "complete",
    payload: {
      action: "complete",
      task_id: id,
      prior_status: "in_progress",
      notes: given.notes,
      verification: given.check && { checks: given.check },
    },
  }))
    .option("--check <text>", "something that was verified (repeatable)", more)
    .option("--notes <text>", "anything else to record", text);

  event("review <task>", "approve a task, or send it back", (id, given) => ({
    action: "review",
    payload: {
      action: "review",
      task_id: id,
      prior_status: "review",
      decision: given.decision,
      tasks: [id],
      review_mode: given.mode,
      notes: given.notes,
    },
    reviewer_role: String(given.role),
  }))
    .addOption(
      new Option("--decision <decision>", "the outcome").choices(["approve", "request_changes"]).makeOptionMandatory(),
    )
    .addOption(new Option("--role <role>", "the reviewer's role").choices(REVIEWER_ROLES).default("qa"))
    .addOption(new Option("--mode <mode>", "the kind of review").choices(REVIEW_MODES))
    .option("--notes <text>", "anything else to record", text);

  event("issue <issue>", "report an issue", (id, given) => ({
    action: "issue.report",
    payload: {
      action: "issue.report",
      issue_id: id,
      task_id: given.task,
      severity: given.severity,
      title: given.title,
      evidence: { symptom: given.symptom ?? given.title, repro_steps: given.step },
    },
  }))
    .requiredOption("--title <text>", "what is wrong", text)
    .option("--task <task>", "the task that it concerns", text)
    .addOption(
      new Option("--severity <level>", "how bad it is")
        .choices(["low", "medium", "high", "critical"])
        .default("medium"),
    )
    .option("--symptom <text>", "what was seen", text)
    .option("--step <text>", "a step that reproduces it (repeatable)", more);
}

function withCommon(command: Command): Command {
  return command
    .option("--dir <folder>", "the project's folder, or the one that holds the log (default: the nearest ledger)")
    .addOption(formatOption());
}

function text(value: string): string {
  if (!strip(value)) throw new InvalidArgumentError("It is blank.");
  return strip(value);
}

function more(value: string, earlier: string[] = []): string[] {
  return [...earlier, text(value)];
}

async function report(
  { format }: Common,
  finish: Finish,
  write: () => Promise<{ summary: string; projection: LedgerProjection; event?: unknown }>,
): Promise<void> {
  try {
    const { summary, projection, event } = await write();
    const { projection_hash_sha256, last_event_seq } = projection.meta.run;
    if (format === "json") printJson({ status: "ok", projection_hash_sha256, last_event_seq, event });
    else print(`${paint()("green", "ok")}: ${summary}\nprojection_hash_sha256: ${projection_hash_sha256}`);
  } catch (error) {
    if (!(error instanceof LedgerRefusal)) throw error;
    if (format === "json") printJson({ status: "refused", projection_hash_sha256: null, message: error.message });
    else progress(`${paint(process.stderr)("red", "refused")}: ${error.message}`);
    finish(1);
  }
}
