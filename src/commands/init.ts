import { posix } from "node:path";
import { createInterface } from "node:readline/promises";
import { InvalidArgumentError, Option } from "commander";
import { count, messageOf, quote, UserError, visible } from "../base/text.ts";
import { choose, parseAction, parseExemptions, parseLogins, parseTools, type Choices } from "../setup/init/choices.ts";
import { nextSteps } from "../setup/init/next-steps.ts";
import { planSetup, writePlan, type SetupPlan } from "../setup/init/plan.ts";
import { openProject, type Project } from "../setup/project.ts";
import { formatOption, paint, print, printJson, progress, type Register } from "./shared/command.ts";

type Options = Partial<Choices> & { base?: string; yes?: boolean; dryRun?: boolean; format: string };

function argument<T>(parse: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export const register: Register = (program) => {
  const tools = (flags: string, about: string): Option =>
    new Option(flags, `${about}: codex, claude, both or none`).preset("both").argParser(argument(parseTools));
  program
    .command("init")
    .description("write a registry that fits this repository, the gate's workflows and instructions for agents")
    .option("--action <owner/name@sha>", "the repository and commit that hold the Action", argument(parseAction))
    .option("--private", "wire the gate to run less often, for a repository whose runs are billed")
    .option("--no-private", "use the wiring for a public repository")
    .option("--self-promotion <logins>", 'who may /promote their own PRs, or "" for nobody', argument(parseLogins))
    .option("--exempt <kinds>", "PRs that need no approval: docs, bumps, both or none", argument(parseExemptions))
    .addOption(tools("--hooks [tools]", "install the Stop hook"))
    .addOption(tools("--roles [tools]", "write mapper, implementer and reviewer files"))
    .option("--outside-ci", "also wake for CI outside GitHub Actions (the default)")
    .option("--no-outside-ci", "wake only for GitHub Actions")
    .option("--update", "bring the triggers of the gate's workflows up to date")
    .option("--copilot", "write the set-up step that gives Copilot's coding agent the CLI")
    .option("--no-copilot", "write none, and do not ask")
    .option("--no-agents-md", "leave AGENTS.md alone")
    .option("--base <branch>", "the branch that pull requests target (default: the default branch)")
    .option("-y, --yes", "ask nothing, and take the default for whatever no flag gives")
    .option("--dry-run", "say what would be written, and write nothing")
    .addOption(formatOption())
    .action(async (options: Options) => {
      const project = await openProject(process.cwd(), options.base);
      const asks = !options.yes && options.format === "text" && process.stdin.isTTY && process.stderr.isTTY;
      const choices = await (asks ? interview(project, options) : choose(project, options));
      const plan = planSetup(project, choices);
      const steps = await nextSteps(project, choices, plan);
      if (!options.dryRun) writePlan(project, plan);
      if (options.format === "text") print(describe(plan, steps, options.dryRun));
      else {
        printJson({
          files: plan.files.map(({ path, outcome, text }) =>
            options.dryRun ? { path, outcome, text } : { path, outcome },
          ),
          checks: Object.keys(plan.proposal?.registry.checks ?? {}),
          leftOut: plan.proposal?.leftOut ?? [],
          nextSteps: steps,
        });
      }
    });
};

async function interview(project: Project, given: Partial<Choices>): Promise<Choices> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new AbortController();
  lines.on("close", () => closed.abort());
  const ask = (question: string): Promise<string> =>
    lines.question(question, { signal: closed.signal }).catch(() => {
      throw new UserError("Stopped. Nothing was written.");
    });
  try {
    return await choose(project, given, { ask, say: progress });
  } finally {
    lines.close();
  }
}

const MOST_LEFT_OUT = 8;

function describe({ files, proposal }: SetupPlan, steps: string[], dryRun = false): string {
  const style = paint();
  const lines = files.map(
    ({ path, outcome }) => `${style(outcome === "kept" ? "dim" : "green", outcome.padEnd(7))}  ${visible(path)}`,
  );
  if (dryRun) lines.unshift(style("bold", "A dry run: nothing was written."));
  if (proposal) {
    const { registry, leftOut } = proposal;
    const ids = Object.keys(registry.checks ?? {});
    lines.push(
      "",
      ids.length > 0 ? `${count(ids.length, "required check")}: ${ids.join(", ")}` : "No checks were found to require.",
    );
    if (leftOut.length > 0) {
      lines.push(
        "Not required by name. A failure still blocks, unless the workflow allows it:",
        ...leftOut
          .slice(0, MOST_LEFT_OUT)
          .map(
            ({ workflow, job, reason }) =>
              `  ${visible(posix.basename(workflow))}${job ? `: ${quote(job)}` : ""} ${reason}`,
          ),
      );
      if (leftOut.length > MOST_LEFT_OUT) lines.push(`  and ${leftOut.length - MOST_LEFT_OUT} more`);
    }
  }
  return [...lines, "", style("bold", "Left to do"), ...steps.map((step, index) => `${index + 1}. ${step}`)].join("\n");
}
