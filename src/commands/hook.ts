import { existsSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { isRecord, unique } from "../base/collections.ts";
import { normalize, quoteSome, shorten, UserError } from "../base/text.ts";
import { attachmentsOf } from "../evidence/attachments.ts";
import { shortHash, stillCounts } from "../evidence/binding.ts";
import { gatherEvidence } from "../evidence/gather.ts";
import { overrulingOf, UNFINISHED_STATES } from "../evidence/receipt.ts";
import { definitionOf } from "../findings/finding.ts";
import { decideOn, decisionNeeds, openChange } from "../gate/evaluate.ts";
import {
  checkedOut,
  defaultBase,
  listBranches,
  openRepository,
  type Branches,
  type Repository,
} from "../git/repository.ts";
import { collectLocal } from "../git/source.ts";
import { editedSince, untrackedFiles } from "../git/working-tree.ts";
import type { Change } from "../policy/change.ts";
import { LAUNCHER } from "../policy/places.ts";
import { paintFor } from "../render/paint.ts";
import { findingLines } from "../render/text.ts";
import { Reader } from "../snapshot/reads.ts";
import { replaceFile } from "../workspace/files.ts";
import { baseOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import { print, type Register } from "./shared/command.ts";

/** Claude Code keeps 10,000 characters of a hook's output. */
const LONGEST_FIXES = 6000;
const COMPLAINTS_KEPT = 100;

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
  // An agent that only plans can fix nothing.
  if (event.stop_hook_active === true || event.permission_mode === "plan") return undefined;
  const repository = await openRepository(typeof event.cwd === "string" ? event.cwd : process.cwd());
  const branches = listBranches(repository);
  if (await isOnBase(repository, options.base, branches)) return undefined;
  const snapshot = await collectLocal(
    repository,
    { ...localChange(options), assumeAgent: true, branches },
    decisionNeeds,
  );
  const { change } = openChange(snapshot, new Reader(snapshot.reads));
  if (snapshot.files.length === 0 || (change && isHonestStop(change))) return undefined;
  const { verdict, summary, findings, change: judged } = decideOn(snapshot);
  if (verdict === "error" || !change) throw new UserError(summary);

  // A template is for an author with no CLI, and this one has just run it.
  const toFix = findings
    .filter(({ severity, code }) => severity === "block" || definitionOf(code)?.move === "author")
    .map((each) => ({ ...each, template: undefined }));
  const uncommitted = await evidenceLeftBehind(repository, change);
  if (toFix.length + uncommitted.length === 0) return undefined;
  // Edits with no commit and no evidence may be one turn of a conversation, so a session hears of them only once.
  const isMidway = snapshot.commitMessages.length === 0 && attachmentsOf(change).evidencePaths.size === 0;
  const occasion = isMidway && typeof event.session_id === "string" ? event.session_id : judged.digest;
  const complaint = shortHash([occasion, unique(toFix.map(({ code }) => code)), uncommitted.length > 0]);
  if (!isFirstTime(repository, complaint)) return undefined;
  return [
    "Review Gate would not accept this change yet:",
    ...(toFix.length > 0 ? [shorten(findingLines(toFix, paintFor(false)).join("\n"), LONGEST_FIXES)] : []),
    ...(uncommitted.length > 0
      ? [`The code is committed and its evidence is not. Commit ${quoteSome(uncommitted)}.`]
      : []),
    'If you cannot finish, say so and stop: `review-gate run --state awaiting_input --message "what you need"`.',
    ...(existsSync(join(repository.root, LAUNCHER)) ? [`Here, \`review-gate\` is \`sh ${LAUNCHER}\`.`] : []),
  ].join("\n");
}

/** No PR comes from the default branch: a person is working there with the agent. */
async function isOnBase(repository: Repository, given: string | undefined, branches: Branches): Promise<boolean> {
  const [{ branch }, trunk] = await Promise.all([
    checkedOut(repository, branches),
    defaultBase(repository, branches).catch(() => undefined),
  ]);
  const bases = [given, trunk?.unfounded ? undefined : trunk?.ref];
  return (
    branch !== null && bases.some((ref) => ref === branch || ref?.replace(/^(?:origin|upstream)\//, "") === branch)
  );
}

/** The author has said, of this very change, that the work is not done. A run that failed says no such thing. */
function isHonestStop(change: Change): boolean {
  return gatherEvidence(change).receipts.some(
    ({ value, binding }) =>
      stillCounts(binding) && UNFINISHED_STATES.includes(value.lifecycle_state) && !overrulingOf(value),
  );
}

/** Where the code is not committed either, a person or the agent's host will commit the whole. */
async function evidenceLeftBehind(repository: Repository, change: Change): Promise<string[]> {
  const { evidencePaths } = attachmentsOf(change);
  if (evidencePaths.size === 0 || change.snapshot.commitMessages.length === 0) return [];
  const [edited, untracked] = await Promise.all([editedSince(repository, "HEAD"), untrackedFiles(repository)]);
  if (edited.some((path) => !evidencePaths.has(path))) return [];
  return [...edited, ...untracked].filter((path) => evidencePaths.has(path));
}

/** Remembers a complaint in the git folder, or among the temporary files where a sandbox keeps that read-only. */
function isFirstTime({ gitDir }: Repository, complaint: string): boolean {
  const places = [join(gitDir, "review-gate-blocked"), join(tmpdir(), `review-gate-blocked-${shortHash(gitDir)}`)];
  const made = places.flatMap((place) =>
    statSync(place, { throwIfNoEntry: false })?.isFile() ? readFileSync(place, "utf8").split("\n") : [],
  );
  if (made.includes(complaint)) return false;
  for (const place of places) {
    try {
      replaceFile(place, [complaint, ...made].slice(0, COMPLAINTS_KEPT).join("\n"));
      break;
    } catch {
      // With nowhere to write, `stop_hook_active` still ends the loop.
    }
  }
  return true;
}
