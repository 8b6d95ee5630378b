#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import type { Register } from "./commands/shared/command.ts";
import { gateVersion } from "./generated/shipped.ts";
import { messageOf } from "./input/text.ts";

const names = [
  "check",
  "run",
  "draft",
  "validate",
  "init",
  "doctor",
  "hook",
  "plan",
  "dispatch",
  "ledger",
  "replay",
  "history",
  "queue",
];
const given = process.argv[2] ?? "";
const program = new Command("review-gate").version(gateVersion).exitOverride();
try {
  for (const name of names.includes(given) ? [given] : names) {
    const { register } = (await import(`./commands/${name}.ts`)) as { register: Register };
    register(program, (code) => (process.exitCode = code));
  }
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) process.stderr.write(`review-gate: ${messageOf(error)}\n`);
  // To a coding agent, a hook's exit code 2 means "do not stop".
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : given === "hook" ? 1 : 2;
}
