import { unique } from "../base/collections.ts";
import { parseDuration } from "../base/duration.ts";
import { quote, quoteSome, UserError } from "../base/text.ts";
import { shortHash } from "../evidence/binding.ts";
import { acceptanceChecks, commandLine, isPass, wantedCommands } from "../evidence/claims.ts";
import type { RunFacts } from "../evidence/next-receipt.ts";
import type { ClaimedResult } from "../generated/receipt.ts";
import { pathChanges } from "../snapshot/digest.ts";
import { runCommand, shell } from "./process.ts";
import { pathOf, reopenWork, type Work } from "./work.ts";

export interface CheckCommand {
  id: string;
  command: string;
  timeoutMs?: number;
  /** Only an assignment asks for it, so nobody has vouched for it. */
  fromAssignment: boolean;
}

/** The commands that this change needs results for, each once. */
export function stepsOf(work: Work): CheckCommand[] {
  const { change, evidence } = work;
  const { checks } = evidence.requirements;
  const steps = new Map<string, CheckCommand>();
  for (const check of [...checks, ...acceptanceChecks(evidence)]) {
    for (const wanted of wantedCommands(change, check.definition)) {
      const command = commandLine(wanted, shell);
      if (command === undefined)
        throw new UserError(
          `${quote(wanted.path ?? "")} cannot be passed safely to a command in this shell. Rename it.`,
        );
      if (!steps.has(command))
        steps.set(command, {
          id: check.id,
          command,
          timeoutMs: parseDuration(check.definition.timeout ?? ""),
          fromAssignment: !checks.includes(check),
        });
    }
  }
  return [...steps.values()];
}

/** Equal only for the very same tree, this work's evidence aside, and the same passes on it. */
export function reuseKey(work: Work, results: readonly ClaimedResult[]): string {
  const passes = results.filter((result) => isPass(result) && result.duration_ms !== undefined);
  return shortHash([work.change.snapshot.mergeBase, [...statesOf(work)], passes.map(({ command }) => command).sort()]);
}

/** Each path that differs from the merge base, with what it holds. */
function statesOf(work: Work): Map<string, string> {
  const own = (["receipt", "review", "assessment"] as const).map((kind) => pathOf(work, kind));
  return new Map(
    pathChanges(work.change.files)
      .filter(({ path }) => !own.includes(path))
      .map(({ path, after }) => [path, `${after?.mode} ${after?.oid}`]),
  );
}

function touchedPaths(before: Work, after: Work): string[] {
  const [was, is] = [statesOf(before), statesOf(after)];
  return unique([...was.keys(), ...is.keys()]).filter((path) => was.get(path) !== is.get(path));
}

export interface RunSettings {
  /** What passed on this very tree. */
  passes: readonly ClaimedResult[];
  trustAssignment: boolean;
  timeoutMs?: number;
  interrupt: AbortSignal;
  say: (message: string, outcome?: "passed" | "failed") => void;
}

export interface RunOutcome {
  /** As the commands left it. */
  work: Work;
  results: ClaimedResult[];
  /** The commands ran on this very tree, and left it as it was. */
  isReusable: boolean;
  forced?: RunFacts["forced"];
}

/** Runs what the change needs. Where that changes the tree, as a build does, it runs once more on the new one. */
export async function runRequired(opened: Work, settings: RunSettings): Promise<RunOutcome> {
  const { say, interrupt } = settings;
  const first = await runOnce(opened, settings);
  if (first.touched.length === 0 || interrupt.aborted) return first;

  say(`The commands changed ${quoteSome(first.touched, 10)}. That is now part of the change, so they run again on it.`);
  const second = await runOnce(first.work, { ...settings, passes: [] });
  const fresh = second.touched.filter((path) => !first.touched.includes(path));
  if (fresh.length === 0 || interrupt.aborted) {
    if (second.touched.length > 0) say(`They write ${quoteSome(second.touched, 10)} differently each time.`);
    return second;
  }
  const reason = `The commands changed ${quoteSome(fresh, 10)} on their second run, so the results are for a tree that is gone. Have git ignore such files, and run again.`;
  return { ...second, results: [], forced: { to: "failed", reason } };
}

async function runOnce(opened: Work, settings: RunSettings): Promise<RunOutcome & { touched: string[] }> {
  const { say, interrupt, trustAssignment } = settings;
  const passes = new Map(settings.passes.map((result) => [result.command, result]));
  const all = stepsOf(opened);
  if (all.length === 0) say("No rule or assignment asks for a command for this change.");
  const isWithheld = ({ fromAssignment, command }: CheckCommand): boolean =>
    fromAssignment && !trustAssignment && !passes.has(command);
  const [steps, withheld] = [all.filter((step) => !isWithheld(step)), all.filter(isWithheld)];

  const results: ClaimedResult[] = [];
  for (const [index, step] of steps.entries()) {
    const label = `[${index + 1}/${steps.length}] ${step.id}`;
    const reused = passes.get(step.command);
    if (reused) say(`${label}: ${quote(step.command)} passed on this same tree, so it is not run again`, "passed");
    const result = reused ? { ...reused, id: step.id } : await runStep(opened, step, label, settings);
    if (result) results.push(result);
  }
  for (const { command } of withheld) say(`Not run, since it comes from the assignment: ${quote(command, Infinity)}`);

  // Ctrl-C reaches git as well.
  const work = steps.every(({ command }) => passes.has(command))
    ? opened
    : await reopenWork(opened).catch((error: unknown) =>
        interrupt.aborted ? undefined : Promise.reject(error as Error),
      );
  const touched = work ? touchedPaths(opened, work) : [];
  const outcome = { work: work ?? opened, results, touched, isReusable: work !== undefined && touched.length === 0 };
  if (interrupt.aborted) {
    const forced = { to: "canceled", reason: "The run was interrupted." } as const;
    return { ...outcome, results: outcome.isReusable ? results : [], forced };
  }
  if (withheld.length === 0 || !results.every(isPass)) return outcome;
  const reason = "The assignment's commands have not run. Read them, then run again with `--trust-assignment`.";
  return { ...outcome, forced: { to: "awaiting_input", reason } };
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000;

/** Nothing, once the run is interrupted. */
async function runStep(
  { repository }: Work,
  { id, command, ...step }: CheckCommand,
  label: string,
  { timeoutMs, interrupt, say }: RunSettings,
): Promise<ClaimedResult | undefined> {
  if (interrupt.aborted) return undefined;
  say(`${label}: ${quote(command, 2000)}`);
  const ending = await runCommand(
    command,
    repository.root,
    timeoutMs ?? step.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    interrupt,
  );
  if (interrupt.aborted) return undefined;
  const result = {
    id,
    command,
    exit_code: ending.exitCode,
    duration_ms: ending.durationMs,
    ...(ending.timedOut && { timed_out: true }),
  };
  const how = ending.timedOut ? "timed out" : isPass(result) ? "passed" : `exited with ${ending.exitCode}`;
  const leftovers = ending.leftProcesses ? ", and what it left running was ended" : "";
  say(
    `${label}: ${how} after ${(ending.durationMs / 1000).toFixed(1)} s${leftovers}`,
    isPass(result) ? "passed" : "failed",
  );
  return result;
}
