import type { Change } from "../policy/change.ts";
import type { ClaimedResult } from "../generated/receipt.ts";
import { fillPath, type Shell } from "../base/path-commands.ts";
import { pathMatcher } from "../base/globs.ts";
import type { CheckDefinition } from "../policy/parse.ts";
import type { RequiredCheck } from "../policy/requirements.ts";
import { acceptanceCommands } from "./assignment.ts";
import { attachmentsOf } from "./attachments.ts";
import type { Binding } from "./binding.ts";
import type { Evidence } from "./gather.ts";

/** One command that a check asks for. `path` is the changed file of an `each` check. */
export interface WantedCommand {
  template: string;
  path?: string;
}

export function wantedCommands(change: Change, { run, each }: CheckDefinition): WantedCommand[] {
  if (run === undefined) return [];
  if (each === undefined) return [{ template: run }];
  const [matches, { evidencePaths }] = [pathMatcher([each]), attachmentsOf(change)];
  return change.files
    .filter(({ path, after }) => after && matches(path) && !evidencePaths.has(path))
    .map(({ path }) => ({ template: run, path }));
}

export function commandLine({ template, path }: WantedCommand, shell: Shell): string | undefined {
  return path === undefined ? template.trim() : fillPath(template.trim(), path, shell);
}

export interface AcceptanceCheck extends RequiredCheck {
  assignmentId: string;
}

/** The assignments' acceptance commands, each as a check that only a receipt can answer. */
export function acceptanceChecks({ assignments }: Evidence): AcceptanceCheck[] {
  const owners = new Map(
    assignments.flatMap(({ id, value }) => acceptanceCommands(value).map((command) => [command, id])),
  );
  return [...owners].map(([run, assignmentId], index) => ({
    id: `acceptance:${index + 1}`,
    assignmentId,
    definition: { run },
    requiredBy: [{ name: `assignment ${assignmentId}`, paths: [] }],
  }));
}

export interface Claim extends ClaimedResult {
  binding: Binding;
  /** The base has been merged in since, whether or not into the changed files. */
  predatesMerge: boolean;
  /** Its receipt's own state is `failed`, which is reported in its place. */
  admitsFailure: boolean;
  path: string | undefined;
  line: () => number;
}

export class Claims {
  readonly all: Claim[];
  private readonly byCommand = new Map<string, Claim[]>();

  constructor(readonly evidence: Evidence) {
    const { receipts, mergeBase } = evidence;
    this.all = receipts.flatMap(({ value, binding, path, lineOf }) =>
      (value.checks ?? []).map((result, index) => ({
        ...result,
        binding: isPass(result) && value.earlier_results?.includes(result.command) ? "stale" : binding,
        predatesMerge: value.ran_on !== undefined && value.ran_on.merge_base !== mergeBase,
        admitsFailure: value.lifecycle_state === "failed",
        path,
        line: () => lineOf(["checks", index]),
      })),
    );
    for (const claim of this.all)
      this.byCommand.set(claim.command.trim(), [...(this.byCommand.get(claim.command.trim()) ?? []), claim]);
  }

  /** Results are matched by their command: a pass of some other command under the right id shows nothing. */
  forCommand(wanted: WantedCommand): Claim[] {
    const lines = new Set([commandLine(wanted, "posix"), commandLine(wanted, "cmd")]);
    return [...lines].flatMap((line) => this.byCommand.get(line ?? "") ?? []);
  }

  /** Everything claimed about a check, by its id or by its commands. */
  about(id: string, wanted: readonly WantedCommand[]): Claim[] {
    return [
      ...new Set([
        ...this.all.filter((claim) => claim.id === id),
        ...wanted.flatMap((command) => this.forCommand(command)),
      ]),
    ];
  }
}

export function isPass({ exit_code, timed_out }: ClaimedResult): boolean {
  return exit_code === 0 && !timed_out;
}
