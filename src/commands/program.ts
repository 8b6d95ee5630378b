import { Command, CommanderError } from "commander";
import { messageOf, visible } from "../base/text.ts";
import { gateVersion } from "../generated/shipped.ts";
import type { Register } from "./shared/command.ts";

// Only the command that was asked for is loaded.
const groups: Record<string, Record<string, () => Promise<{ register: Register }>>> = {
  "Every day:": {
    run: () => import("./run.ts"),
    check: () => import("./check.ts"),
    queue: () => import("./queue.ts"),
  },
  "Setting up and looking after it:": {
    init: () => import("./init.ts"),
    doctor: () => import("./doctor.ts"),
    history: () => import("./history.ts"),
    prune: () => import("./prune.ts"),
  },
  "Single steps:": {
    draft: () => import("./draft.ts"),
    validate: () => import("./validate.ts"),
    replay: () => import("./replay.ts"),
    hook: () => import("./hook.ts"),
  },
  "Optional, for assignments, dispatch and the ledger:": {
    plan: () => import("./plan.ts"),
    dispatch: () => import("./dispatch.ts"),
    ledger: () => import("./ledger.ts"),
  },
};

export async function runProgram(): Promise<void> {
  const given = process.argv[2] ?? "";
  // To a coding agent, a hook's exit code 2 means "do not stop".
  const failure = given === "hook" ? 1 : 2;
  // A reader such as `head` may leave early, which is no failure of ours.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", ({ code }: NodeJS.ErrnoException) => {
      if (code !== "EPIPE") process.exitCode = failure;
    });
  }

  try {
    const program = new Command("review-gate")
      .description("Holds an agent's pull request to its claims, and says what is left for a human to judge.")
      .version(gateVersion)
      .showHelpAfterError("Add --help to see the options.")
      .exitOverride();
    const isKnown = Object.values(groups).some((commands) => Object.hasOwn(commands, given));
    for (const [heading, commands] of Object.entries(groups)) {
      program.commandsGroup(heading);
      for (const [name, load] of Object.entries(commands))
        if (name === given || !isKnown) (await load()).register(program, (code) => (process.exitCode = code));
    }
    program.commandsGroup("Help:").helpCommand(true);
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError))
      process.stderr.write(`review-gate: ${messageOf(error).split("\n").map(visible).join("\n")}\n`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : failure;
  }
}
