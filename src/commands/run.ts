import { constants } from "node:os";
import { Option } from "commander";
import { nextReceipt, type RunFacts } from "../evidence/next-receipt.ts";
import { UNFINISHED_STATES, type Receipt } from "../evidence/receipt.ts";
import type { AgentRecord } from "../generated/receipt.ts";
import { openRepository } from "../git/repository.ts";
import { untrackedFiles } from "../git/working-tree.ts";
import { attachmentsOf } from "../evidence/attachments.ts";
import { count, quote, quoteSome, UserError } from "../base/text.ts";
import { paintMessage } from "../render/text.ts";
import { interruptible } from "../workspace/process.ts";
import { openReceipt, receiptJson } from "../workspace/receipt-file.ts";
import { subjectOf, updateResults } from "../workspace/review-file.ts";
import { runSteps, stepsOf, type RunSettings } from "../workspace/run-checks.ts";
import { unknownAssignment } from "../workspace/tasks.ts";
import { openWork, refuseIgnored, type Work } from "../workspace/work.ts";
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
    .description("run the required commands, and write the receipt")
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
  const now = (): string => new Date().toISOString().replace(/\.\d+/, "");
  const startedAt = now();
  const said = { state: options.state, message: options.message, subject: options.subject, agent: agentOf(options) };
  const work = await openWork(await openRepository(process.cwd()), localChange(options), id);
  const { digest, assignments } = work.evidence;
  if (options.trustAssignment && id !== undefined && !assignments.some((each) => each.id === id))
    throw unknownAssignment(work.repository.root, id);
  const { path, previous } = openReceipt(work);
  if (!options.print) await refuseIgnored(work, path);
  await nameUntracked(work);

  const earlier = previous?.change_digest === digest && !options.force ? (previous.checks ?? []) : [];
  const isStop = options.state !== undefined && UNFINISHED_STATES.includes(options.state);
  const { results, forced } = isStop
    ? { results: earlier, forced: undefined }
    : await runRequired(work, options, { earlier, timeoutMs: options.timeout, interrupt, say });

  // The commands may have taken long enough for the author to edit the receipt meanwhile.
  const file = openReceipt(work);
  const receipt = nextReceipt(file.previous, {
    digest,
    startedAt,
    endedAt: now(),
    results,
    forced,
    said,
    fallbackSubject: subjectOf(work),
  });
  if (options.print) print(`\`\`\`receipt\n${receiptJson(receipt)}\`\`\``);
  else {
    file.write(receipt);
    updateResults(work, results);
    if (options.format === "json") printJson({ id: work.id, path, receipt });
    else
      print(
        paintMessage(
          `Wrote ${quote(path)}: ${receipt.lifecycle_state}. ${nextStep(work, receipt, isStop, forced)}`.trimEnd(),
          paint(),
        ),
      );
  }
  if (interrupt.aborted) return 128 + constants.signals[interrupt.reason as NodeJS.Signals];
  return isStop || !UNFINISHED_STATES.includes(receipt.lifecycle_state) ? 0 : 1;
}

async function runRequired(
  work: Work,
  { trustAssignment }: Options,
  settings: RunSettings,
): Promise<Pick<RunFacts, "results" | "forced">> {
  const steps = stepsOf(work);
  const hasPassed = (command: string): boolean =>
    settings.earlier.some((result) => result.command === command && result.exit_code === 0);
  const withheld = steps.filter(
    ({ fromAssignment, command }) => fromAssignment && !trustAssignment && !hasPassed(command),
  );
  if (steps.length === 0) say("No rule or assignment asks for a command for this change.");
  const { results, treeChanged } = await runSteps(
    work,
    steps.filter((step) => !withheld.includes(step)),
    settings,
  );
  for (const { command } of withheld) say(`Not run, since it comes from the assignment: ${quote(command, Infinity)}`);

  if (settings.interrupt.aborted)
    return { results, forced: { state: "canceled", message: "The run was interrupted." } };
  if (treeChanged) {
    return {
      results,
      forced: {
        state: "failed",
        message: `${treeChanged}, so the results are for a tree that is gone. Keep, undo or ignore those files, and run again.`,
      },
    };
  }
  if (withheld.length === 0 || results.some(({ exit_code }) => exit_code !== 0)) return { results };
  return {
    results,
    forced: {
      state: "awaiting_input",
      message: "The assignment's commands have not run. Read them, then run again with `--trust-assignment`.",
    },
  };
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

function nextStep(
  { evidence }: Work,
  { lifecycle_state }: Receipt,
  isStop: boolean,
  forced: RunFacts["forced"],
): string {
  if (isStop) return "";
  if (forced) return forced.message;
  if (lifecycle_state === "failed") return "Fix what failed, and run again.";
  return evidence.reviews.length === 0 && evidence.requirements.evidence.includes("review")
    ? "Next, run `review-gate draft`."
    : "Commit it with the change.";
}
