// The commands and actions in a job that check something, rather than prepare or report.
import type { Job, Step } from "../../actions/workflows.ts";
import { memoize } from "../../base/collections.ts";
import { shellCommands } from "../../base/shell.ts";
import {
  checkCommandsIn,
  doesWork,
  failuresIn,
  kindOf,
  namesCheck,
  namesSupport,
  type CheckingCommand,
} from "./check-commands.ts";
import { wordsIn } from "./patterns.ts";

export interface StepCheck extends CheckingCommand {
  step: Step;
}

const NAMES_A_GUARD = /^\W*(?:check(?! ?out| if| whether)|verify|validate|assert|ensure|enforce|fail)\b/i;

/** Comparing two workflows asks for each job's checks a dozen times. */
export const jobChecks = memoize((job: Job): StepCheck[] =>
  job.steps.flatMap((step) => checksIn(step, job).map((command) => ({ ...command, step }))),
);

/** Whether it runs what is known to be a check, and not only a build or some script. */
export const provesSomething = (job: Job): boolean => jobChecks(job).some(({ purpose }) => namesCheck(purpose));

export const testsOrInspects = (purpose: string): boolean => (kindOf({ purpose }) ?? "builds") !== "builds";

/** A job that only labels, comments or deploys proves nothing, whatever it builds on the way. */
export const onlyServes = (job: Job): boolean =>
  namesSupport(job.id) && !namesCheck(job.id) && !jobChecks(job).some(({ purpose }) => testsOrInspects(purpose));

export function worksInShell({ steps }: Job): boolean {
  return steps.some(({ run = "" }) => shellCommands(run).some(doesWork));
}

function checksIn(step: Step, job: Job): CheckingCommand[] {
  const env = Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, String(value)]));
  const name = typeof step.written.name === "string" ? step.written.name : "";
  // Actions that retry a command, or give it a display or an emulator, take it as an input.
  const runsInput = /retry|xvfb|emulator|headless/i.test(step.uses ?? "");
  const script = step.run ?? (runsInput ? (step.with.command ?? step.with.run ?? step.with.script) : undefined);
  if (typeof script !== "string") return namesSupport(name) ? [] : actionChecks(step, env);
  const options = { pipefail: hasPipefail(step, job), env, folder: step.workingDirectory };
  const checks = checkCommandsIn(script, options);
  // "Upload test results" runs no test, unless its commands say so themselves.
  if (namesSupport(name))
    return checks.filter(({ purpose }) => namesCheck(purpose) && !/coverage|report/.test(purpose));
  if (checks.length > 0) return checks;
  const isNamedCheck =
    /^\W*run .{0,80} tests$/i.test(name) ||
    wordsIn(name)
      .slice(0, 3)
      .some((word) => /^(?:tests?|lint)$/.test(word));
  const work = isNamedCheck ? checkCommandsIn(script, { ...options, isCheck: true }) : [];
  if (work.length > 0 || !NAMES_A_GUARD.test(name) || script.includes("GITHUB_OUTPUT")) return work;
  // A check that is written in the step itself is its way to fail.
  if (failuresIn(script) > 0)
    return [{ words: ["exit", "1"], text: `exit 1 # ${name}`, purpose: "exit 1", env, hiddenBy: [] }];
  // `docker info` and `node --version` only look at the runner.
  return checkCommandsIn(script, { ...options, isCheck: true }).filter(({ words }) =>
    words.some((word) => /\.(?:py|[cm]?[jt]s|rb)$|^-m$/.test(word)),
  );
}

/** Only the default shell of Linux and macOS, and a plain `sh`, take a pipeline's status from its last command. */
function hasPipefail({ shell }: Step, job: Job): boolean {
  if (shell === undefined) return String(job.written["runs-on"]).startsWith("windows");
  return !/^sh\b|^bash (?!.*pipefail)/.test(shell);
}

/** An action's inputs are read as the options of a command. */
function actionChecks(step: Step, env: Record<string, string>): CheckingCommand[] {
  const action = step.uses?.split(/\/?@/)[0] ?? "";
  if (!namesCheck(action.replace(/coverage|^gradle\//g, "")) || namesSupport(action)) return [];
  const inputs = Object.entries(step.with).flatMap(([name, value]) =>
    name === "args"
      ? String(value).split(/\s+/)
      : `--${name.replaceAll("_", "-")}=${String(value).trim().replaceAll("\n", ",")}`,
  );
  return [{ words: [action, ...inputs], text: action, purpose: action, env, hiddenBy: [] }];
}
