import { parseDuration } from "../base/duration.ts";
import { quote, quoteSome, UserError } from "../base/text.ts";
import { attachmentsOf } from "../evidence/attachments.ts";
import { acceptanceChecks, commandLine, isPass, wantedCommands } from "../evidence/claims.ts";
import type { ClaimedResult } from "../generated/receipt.ts";
import { collectLocal } from "../git/source.ts";
import { requirementsOf } from "../policy/requirements.ts";
import { pathChanges } from "../snapshot/digest.ts";
import type { ChangedFile } from "../snapshot/types.ts";
import { runCommand, shell } from "./process.ts";
import { pathOf, type Work } from "./work.ts";

export interface Step {
  id: string;
  command: string;
  timeoutMs?: number;
  /** Only an assignment asks for it, so nobody has vouched for it. */
  fromAssignment: boolean;
}

/** The commands that this change needs results for, each once. */
export function stepsOf(work: Work): Step[] {
  const { change, evidence } = work;
  // The evidence that is about to be written will be part of the PR, and may match rules of its own.
  const coming = (["receipt", "review"] as const).map((kind): ChangedFile => ({
    path: pathOf(work, kind),
    status: "added",
    before: null,
    after: null,
    patch: "",
    changedLines: 0,
  }));
  const { checks } = requirementsOf({ ...change, files: [...change.files, ...coming] }, true);
  const steps = new Map<string, Step>();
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

export interface RunSettings {
  /** Results from a receipt whose digest still holds. */
  earlier: readonly ClaimedResult[];
  timeoutMs?: number;
  interrupt: AbortSignal;
  say: (message: string, outcome?: "passed" | "failed") => void;
}

export interface RunOutcome {
  results: ClaimedResult[];
  /** Why the results are no longer about this tree. */
  treeChanged?: string;
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000;

export async function runSteps(
  work: Work,
  steps: readonly Step[],
  { earlier, timeoutMs, interrupt, say }: RunSettings,
): Promise<RunOutcome> {
  const results: ClaimedResult[] = [];
  let treeChanged: string | undefined;
  for (const [index, { id, command, ...step }] of steps.entries()) {
    const label = `[${index + 1}/${steps.length}] ${id}`;
    const reused = earlier.find((result) => result.command === command && isPass(result));
    if (reused) {
      say(`${label}: ${quote(command)} passed on this same change, so it is not run again`, "passed");
      results.push({ ...reused, id });
    }
    if (reused || treeChanged || interrupt.aborted) continue;

    say(`${label}: ${quote(command, 2000)}`);
    const ending = await runCommand(
      command,
      work.repository.root,
      timeoutMs ?? step.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      interrupt,
    );
    if (interrupt.aborted) continue;
    const result = {
      id,
      command,
      exit_code: ending.exitCode,
      duration_ms: ending.durationMs,
      ...(ending.timedOut && { timed_out: true }),
    };
    results.push(result);
    const how = ending.timedOut ? "timed out" : isPass(result) ? "passed" : `exited with ${ending.exitCode}`;
    const leftovers = ending.leftProcesses ? ", and what it left running was ended" : "";
    say(
      `${label}: ${how} after ${(ending.durationMs / 1000).toFixed(1)} s${leftovers}`,
      isPass(result) ? "passed" : "failed",
    );

    // Ctrl-C reaches git as well.
    const touched = await touchedPaths(work).catch((error: unknown) =>
      interrupt.aborted ? [] : Promise.reject(error as Error),
    );
    if (touched.length > 0) treeChanged = `${quote(command)} changed ${quoteSome(touched, 10)}`;
  }
  return { results, treeChanged };
}

/** The paths that are not as they were when the work was opened. */
async function touchedPaths({ repository, change }: Work): Promise<string[]> {
  const { files } = await collectLocal(repository, { base: change.snapshot.mergeBase ?? undefined }, () => []);
  const states = (some: ChangedFile[]): Map<string, string> => {
    const { evidencePaths } = attachmentsOf({ registry: change.registry, files: some });
    return new Map(
      pathChanges(some)
        .filter(({ path }) => !evidencePaths.has(path))
        .map(({ path, after }) => [path, `${after?.mode} ${after?.oid}`]),
    );
  };
  const [before, after] = [states(change.files), states(files)];
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}
