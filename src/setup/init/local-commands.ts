// The commands that an author can run before pushing: CI's own where they work in a checkout, else the usual one.
import { truthOf } from "../../actions/expressions.ts";
import { otherWorkflows } from "../../actions/gate-jobs.ts";
import { contextFactsOf, reportsOnPulls } from "../../actions/runs.ts";
import { calleeOf, type Job, type Step } from "../../actions/workflows.ts";
import { groupBy } from "../../base/collections.ts";
import { shellCommands, type ShellCommand } from "../../base/shell.ts";
import type { Project } from "../project.ts";
import { LANGUAGES, type Ecosystem } from "./languages.ts";

const TASK = /^(?:(?:make|just|task) (?:test|lint|check)|(?:\.\/)?scripts?\/(?:test|check)(?:\.sh)?)$/;
const BUILD = /^(?:npm|pnpm|yarn|bun) (?:run )?build(?: --if-present)?$/;
/** Likely to need services, another platform or a long wait. */
const HEAVY = /e2e|integration|playwright|cypress|docker|bench|perf|cover|smoke|fuzz|regression|windows|macos|wsl/i;
/** It cannot fail, or it writes files that would become part of the change. */
const UNFIT = /--(?:fix|write|cov|junit|output|report|exit-zero)/;
/** Programs that leave nothing behind for a later command. */
const IDLE = new Set("echo printf ls cat pwd which set true date cd pushd popd [ test".split(" "));
/** Actions that only fetch the code, a toolchain or a cache. */
const SETUP_ACTION = /^(?!\.\/)[^@]*(?:checkout|setup|cache|toolchain|install-poetry|harden-runner)/i;
/** Variables that a command passes just as well without. */
const COSMETIC_VARIABLE =
  /^(?:CI|\w*COLOU?R\w*|RUST\w*|CARGO_\w+|HUSKY|\w*VERSION|PYTHONUNBUFFERED|PIP_\w+|UV_\w+|GO111MODULE)$/;
/** CI outside GitHub Actions, whose commands cannot be seen from here. */
const OUTSIDE_TESTS =
  /^(?:\.circleci\/config|\.buildkite\/.+|\.travis|\.cirrus|\.drone|\.woodpecker|\.?appveyor|azure-pipelines)\.ya?ml$|^Jenkinsfile$/;

/** Without the wrappers and assignments in front of it. */
const spelled = ({ words }: ShellCommand): string => words.join(" ");

function isIdle(command: ShellCommand): boolean {
  const [program = "true", ...rest] = command.words;
  return command.redirections.length === 0 && (IDLE.has(program) || /^(?:--)?version$|^-V$/.test(rest.join(" ")));
}

function isPlain({ expands, redirections, within, folder, joiner, env }: ShellCommand): boolean {
  const standsAlone = within.length === 0 && (joiner === ";" || joiner === "&&");
  return standsAlone && !expands && redirections.length === 0 && folder === "." && Object.keys(env).length === 0;
}

function runsAsWritten(step: Step): boolean {
  return (
    Boolean(truthOf(step.if, contextFactsOf({ event: "pull_request" }))) &&
    !step.continueOnError &&
    /^(?:\.\/?)?$/.test(step.workingDirectory ?? "") &&
    Object.keys(step.env).every((name) => COSMETIC_VARIABLE.test(name))
  );
}

/** The job's test and lint commands, up to the first step that may make something which they need. */
export function localCommandsOf(job: Job, project: Project): string[] {
  if (HEAVY.test(`${job.id} ${job.name ?? ""}`) || job.written.services) return [];
  const found: string[] = [];
  for (const { command, isUsable } of commandsIn(job)) {
    const isBuild = BUILD.test(command.text);
    if (!isBuild && !isCheck(command)) {
      if (isIdle(command) || isPreparation(command)) continue;
      break;
    }
    const language = LANGUAGES.find((each) =>
      isBuild ? each.programs.includes(command.words[0] ?? "") : checksIn(each, command),
    );
    const local = isUsable && (language?.inCheckout ? language.inCheckout(command, project) : command.text);
    if (local) found.push(local);
    else if (isBuild && !(isUsable && command.words.includes("--if-present"))) break;
  }
  while (BUILD.test(found.at(-1) ?? "")) found.pop();
  // What follows a build needs it, so they stay together.
  if (found.some((line) => BUILD.test(line))) return [found.join(" && ")];
  // Cargo's commands are often repeated for each set of features, and each repeat is a whole build.
  return [...groupBy(found, (line) => /^cargo \w+/.exec(line)?.[0] ?? line).values()].flatMap((same) =>
    same.slice(0, 1),
  );
}

/** The job's commands before any action that does more than set up, and whether each can be lifted out as it is. */
function commandsIn({ steps }: Job): { command: ShellCommand; isUsable: boolean }[] {
  const opaque = steps.findIndex(({ uses }) => uses !== undefined && !SETUP_ACTION.test(uses));
  return steps.slice(0, opaque < 0 ? undefined : opaque).flatMap((step) =>
    shellCommands(step.run ?? "").map((command, index, all) => {
      const isDependent = all[index - 1]?.joiner.startsWith("|");
      const isFit = !HEAVY.test(command.text) && !UNFIT.test(command.text);
      return { command, isUsable: isFit && !isDependent && isPlain(command) && runsAsWritten(step) };
    }),
  );
}

function checksIn({ tests, lints }: Ecosystem, command: ShellCommand): boolean {
  return tests.test(spelled(command)) || lints.test(spelled(command));
}

function isCheck(command: ShellCommand): boolean {
  return TASK.test(spelled(command)) || LANGUAGES.some((language) => checksIn(language, command));
}

function isPreparation(command: ShellCommand): boolean {
  return LANGUAGES.some(({ prepares }) => prepares.test(spelled(command)));
}

/** Whether the job may test that language's code. A program that no language knows, such as `make`, may test any. */
function mayTest(job: Job, language: Ecosystem): boolean {
  if (job.uses !== undefined) return true;
  if (!job.steps.some(({ uses }) => uses === undefined || uses.includes("checkout"))) return false;
  return job.steps.some(({ uses, run = "" }) => {
    if (uses !== undefined) return uses.startsWith("./") || /test|tox|cargo/i.test(uses);
    return shellCommands(run).some((command) => {
      if (isIdle(command) || isPreparation(command) || /\blint|lint$/.test(command.words.slice(0, 2).join(" ")))
        return false;
      const owner = LANGUAGES.find(({ programs }) => programs.includes(command.words[0] ?? ""));
      return !owner || (owner === language && !language.lints.test(spelled(command)));
    });
  });
}

export interface UsualTest {
  id: string;
  command: string;
  sources: string[];
}

/** A test command for each language at the repository's root whose code no CI on a PR covers. */
export function uncoveredTests(project: Project): UsualTest[] {
  if (project.files.some((path) => OUTSIDE_TESTS.test(path))) return [];
  const jobs = otherWorkflows(project.workflows)
    .filter(reportsOnPulls)
    .flatMap((workflow) => workflow.jobs)
    .flatMap((job) => calleeOf(job, project.workflows)?.jobs ?? job);
  return LANGUAGES.flatMap((language) => {
    const command = jobs.some((job) => mayTest(job, language)) ? undefined : language.usualTest(project);
    return command ? [{ id: `${language.id}-tests`, command, sources: language.sources }] : [];
  });
}
