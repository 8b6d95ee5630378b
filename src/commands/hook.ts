import { join } from "node:path";
import { text } from "node:stream/consumers";
import { isRecord } from "../base/collections.ts";
import { normalize, shorten, UserError } from "../base/text.ts";
import { gatherEvidence } from "../evidence/gather.ts";
import { UNFINISHED_STATES } from "../evidence/receipt.ts";
import { definitionOf } from "../findings/finding.ts";
import { decideOn, needs, openChange } from "../gate/evaluate.ts";
import { openRepository } from "../git/repository.ts";
import { collectLocal } from "../git/source.ts";
import { paintFor } from "../render/paint.ts";
import { findingLines } from "../render/text.ts";
import { Reader } from "../snapshot/reads.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { readTextIfAny, replaceFile } from "../workspace/files.ts";
import { baseOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import { print, type Register } from "./shared/command.ts";

/** Claude Code keeps 10,000 characters of a hook's output. */
const LONGEST_FIXES = 6000;
const DIGESTS_KEPT = 100;

export const register: Register = (program) => {
  program
    .command("hook")
    .description("hooks for coding agents")
    .command("stop")
    .description("the Stop hook for Codex and Claude Code: says what the author still has to fix")
    .addOption(baseOption())
    .addOption(registryOption())
    .action(async (options: ChangeOptions) => {
      const reason = await reasonToBlock(await readEvent(), options);
      if (reason !== undefined) print(JSON.stringify({ decision: "block", reason }));
    });
};

async function readEvent(): Promise<Record<string, unknown>> {
  const input = process.stdin.isTTY ? "" : normalize(await text(process.stdin)).trim();
  try {
    const event: unknown = JSON.parse(input || "{}");
    return isRecord(event) ? event : {};
  } catch (error) {
    throw new UserError("The hook's input is not JSON.", { cause: error });
  }
}

async function reasonToBlock(event: Record<string, unknown>, options: ChangeOptions): Promise<string | undefined> {
  if (event.stop_hook_active === true) return undefined;
  const repository = await openRepository(typeof event.cwd === "string" ? event.cwd : process.cwd());
  const snapshot = await collectLocal(repository, { ...localChange(options), assumeAgent: true }, needs);
  if (snapshot.files.length === 0 || isHonestStop(snapshot)) return undefined;
  const { verdict, summary, findings, change } = decideOn(snapshot);
  if (verdict === "error") throw new UserError(summary);
  const toFix = findings.filter(({ severity, code }) => severity === "block" || definitionOf(code)?.move === "author");
  if (toFix.length === 0) return undefined;

  const memory = join(repository.gitDir, "review-gate-blocked");
  const blocked = readTextIfAny(memory)?.split("\n") ?? [];
  if (blocked.includes(change.digest)) return undefined;
  replaceFile(memory, [change.digest, ...blocked].slice(0, DIGESTS_KEPT).join("\n"));
  return [
    "Review Gate would not accept this change yet:",
    shorten(findingLines(toFix, paintFor(false)).join("\n"), LONGEST_FIXES),
    'If you cannot finish, say so and stop: `review-gate run --state awaiting_input --message "what you need"`.',
  ].join("\n");
}

/** A receipt for this very change says that the work is not done. */
function isHonestStop(snapshot: Snapshot): boolean {
  const { change } = openChange(snapshot, new Reader(snapshot.reads));
  const evidence = change && gatherEvidence(change);
  return (
    evidence?.receipts.some(
      ({ value }) => value.change_digest === evidence.digest && UNFINISHED_STATES.includes(value.lifecycle_state),
    ) ?? false
  );
}
