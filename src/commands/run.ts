import { existsSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { Option } from "commander";
import { count, quote, quoteSome, UserError } from "../base/text.ts";
import { attachmentsOf } from "../evidence/attachments.ts";
import { authorsWord } from "../evidence/next-receipt.ts";
import { receiptBlock, UNFINISHED_STATES, type Receipt } from "../evidence/receipt.ts";
import { SECTION_FOR } from "../evidence/scope.ts";
import type { AgentRecord } from "../generated/receipt.ts";
import { openRepository } from "../git/repository.ts";
import { isIgnored, untrackedFiles } from "../git/working-tree.ts";
import { paintMessage } from "../render/text.ts";
import { interruptible } from "../workspace/process.ts";
import { updateReview, type ReviewUpdate } from "../workspace/review-file.ts";
import type { RunSettings } from "../workspace/run-checks.ts";
import { isStop, runForReceipt } from "../workspace/run-receipt.ts";
import { unknownAssignment } from "../workspace/tasks.ts";
import { openWork, pathOf, refuseIgnored, type Work } from "../workspace/work.ts";
import { baseOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import {
  duration,
  formatOption,
  paint,
  print,
  printJson,
  progress,
  someText,
  wholeNumber,
  type Register,
} from "./shared/command.ts";
import { printReviewUpdate } from "./shared/review-update.ts";

interface Options extends ChangeOptions, Partial<Pick<AgentRecord, "role" | "model" | "effort" | "session" | "round">> {
  state?: Receipt["lifecycle_state"];
  message?: string;
  subject?: string;
  forkTurns?: string;
  trustAssignment?: true;
  force?: true;
  timeout?: number;
  print?: true;
  format: string;
}

export const register: Register = (program, finish) => {
  program
    .command("run")
    .description("run the required commands, write the receipt, and start or refresh the review")
    .argument("[id]", "the folder in .review-gate (default: the one this change has, else the branch's name)")
    .addOption(baseOption())
    .addOption(registryOption())
    .option("--trust-assignment", "run the assignment's acceptance commands too; read them first")
    .option("--force", "run commands again even where a pass still holds")
    .option("--timeout <time>", "how long each command may take (default: its `timeout`, else 30m)", duration)
    .addOption(
      new Option("--state <state>", "how the work ended; the last three run nothing").choices([
        "complete",
        "blocked_for_human_review",
        ...UNFINISHED_STATES,
      ]),
    )
    .option("--message <text>", "what the reviewer should know")
    .option("--subject <text>", "what the work was, in a line", someText)
    .option("--role <role>", "record who did the work in the receipt's `agents`", someText)
    .option("--model <name>", "with --role", someText)
    .option("--effort <level>", "with --role", someText)
    .option("--session <id>", "with --role", someText)
    .option("--round <number>", "with --role", wholeNumber)
    .option("--fork-turns <turns>", "with --role: the context it inherited", someText)
    .addOption(
      new Option("--print", "print the receipt for the PR's description, and write no file").conflicts("format"),
    )
    .addOption(formatOption())
    .action(async (id: string | undefined, options: Options) =>
      finish(await interruptible((interrupt) => run(id, options, interrupt))),
    );
};

const say: RunSettings["say"] = (message, outcome) => {
  const colour = paint(process.stderr);
  progress(
    `${outcome === "passed" ? colour("green", "✓") : outcome === "failed" ? colour("red", "✗") : colour("dim", "›")} ${paintMessage(message, colour)}`,
  );
};

async function run(id: string | undefined, options: Options, interrupt: AbortSignal): Promise<number> {
  const said = { state: options.state, message: options.message, subject: options.subject, agent: agentOf(options) };
  const opened = await openWork(await openRepository(process.cwd()), localChange(options), id);
  const { change, evidence, repository } = opened;
  if (options.trustAssignment && id !== undefined && !evidence.assignments.some((each) => each.id === id))
    throw unknownAssignment(repository.root, id);
  if (!options.print) await refuseIgnored(opened, pathOf(opened, "receipt"));
  say(`${count(attachmentsOf(change).work.length, "file")} changed since ${quote(change.snapshot.base.ref)}`);

  const { work, file, receipt } = await runForReceipt(opened, {
    said,
    force: options.force ?? false,
    trustAssignment: options.trustAssignment ?? false,
    timeoutMs: options.timeout,
    interrupt,
    say,
  });
  const stopped = file.previous && authorsWord(file.previous);
  if (stopped?.message && isStop(stopped.state) && stopped.message !== receipt.message)
    say(`This ends the earlier stop, ${quote(stopped.state)}: ${quote(stopped.message, 2000)}`);
  if (!interrupt.aborted) await nameUntracked(work);

  if (options.print) print(receiptBlock(receipt));
  else {
    file.write(receipt);
    const review = wantsReview(work, options) && !interrupt.aborted ? await draft(work, receipt) : null;
    if (options.format === "json") printJson({ id: work.id, path: file.path, receipt, review });
    else {
      print(paintMessage(`Wrote ${quote(file.path)}: ${receipt.lifecycle_state}.`, paint()));
      if (review) printReviewUpdate(review);
      if (!isStop(options.state)) print(paintMessage(nextStep(receipt, review !== null), paint()));
    }
  }
  if (interrupt.aborted) return 128 + constants.signals[interrupt.reason as NodeJS.Signals];
  return receipt.overruled ? 1 : 0;
}

/** A review that is attached is judged, so one is started only where it is required. */
function wantsReview(work: Work, { state }: Options): boolean {
  if (existsSync(join(work.repository.root, pathOf(work, "review")))) return true;
  const { requirements, assignments } = work.evidence;
  const isAsked = assignments.some(({ value }) =>
    value.evidence_required?.some((item) => SECTION_FOR[item] !== "commands"),
  );
  return !isStop(state) && (requirements.evidence.includes("review") || isAsked);
}

/** One that git ignores would never reach the PR, so its author keeps it in the description. */
async function draft(work: Work, receipt: Receipt): Promise<ReviewUpdate | null> {
  const path = pathOf(work, "review");
  if (!(await isIgnored(work.repository, path))) return updateReview(work, receipt);
  say(`git ignores ${quote(path)}. Put what \`review-gate draft --print\` prints in the PR's description.`);
  return null;
}

function agentOf({ role, model, effort, session, round, forkTurns }: Options): AgentRecord | undefined {
  const details = Object.entries({ model, effort, session, round, fork_turns: forkTurns }).filter(
    ([, value]) => value !== undefined,
  );
  if (role === undefined && details.length > 0)
    throw new UserError("`--model`, `--effort`, `--session`, `--round` and `--fork-turns` need `--role`.");
  return role === undefined ? undefined : { role, ...Object.fromEntries(details) };
}

async function nameUntracked({ repository, change }: Work): Promise<void> {
  const { evidencePaths } = attachmentsOf(change);
  const counted = (await untrackedFiles(repository)).filter((path) => !evidencePaths.has(path));
  if (counted.length > 0)
    say(
      `Counting ${count(counted.length, "untracked file")} as part of the change, so commit or remove them: ${quoteSome(counted, 20)}`,
    );
}

function nextStep({ overruled, checks = [] }: Receipt, hasReview: boolean): string {
  if (!overruled) return `Commit ${hasReview ? "both files" : "it"} with the change.`;
  return overruled.to === "failed" && checks.length > 0 ? "Fix what failed, and run again." : overruled.reason;
}
