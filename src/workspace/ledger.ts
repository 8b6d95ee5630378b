// The ledger on disk. A write leaves a mark, replaces the log in one step, replaces the projection in another, and
// removes the mark. A kill can therefore leave only a projection that is behind, with the mark to say why.
// The mark holds the hash of the log that was being written, so a forgotten one excuses no later edit.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { limits } from "../base/limits.ts";
import { quote, UserError } from "../base/text.ts";
import { Git } from "../git/git.ts";
import { appended, caughtUp, rebuilt, LedgerRefusal, type Appended, type Draft } from "../rules/ledger/append.ts";
import { LEDGER_FOLDER, LOG_FILE, logLines, PROJECTION_FILE } from "../rules/ledger/log.ts";
import { projectionText, type LedgerProjection } from "../rules/ledger/projection.ts";
import { verifyFiles, type LedgerFiles, type Verification } from "../rules/ledger/verify.ts";
import { sha256 } from "../snapshot/digest.ts";
import { insideRepository, readTextIfAny, replaceFile } from "./files.ts";
import { removeBeside, withLock } from "./lock.ts";

export interface LedgerPaths {
  log: string;
  projection: string;
  lock: string;
  mark: string;
}

/** `given` is a project's folder or the ledger's own. The default is the nearest ledger, or the repository's root. */
export function findLedger(given: string | undefined): LedgerPaths {
  const root = given === undefined ? nearestProject(resolve()) : resolve(given);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`There is no folder ${quote(given ?? root)}.`);
  const folder = isLedgerFolder(root) ? "." : LEDGER_FOLDER;
  const path = (name: string): string => insideRepository(root, join(folder, name));
  return {
    log: path(LOG_FILE),
    projection: path(PROJECTION_FILE),
    lock: path(`${LOG_FILE}.lock`),
    mark: path(`${LOG_FILE}.writing`),
  };
}

function isLedgerFolder(folder: string): boolean {
  return (
    basename(folder) === LEDGER_FOLDER ||
    (existsSync(join(folder, LOG_FILE)) && !existsSync(join(folder, LEDGER_FOLDER)))
  );
}

function nearestProject(start: string): string {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, LEDGER_FOLDER)) || existsSync(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) return start;
  }
}

function readFiles(paths: LedgerPaths): LedgerFiles {
  return { log: readTextIfAny(paths.log), projection: readTextIfAny(paths.projection) };
}

function readExisting(paths: LedgerPaths): LedgerFiles {
  const files = readFiles(paths);
  if (files.log === null && files.projection === null)
    throw new UserError(
      `There is no ledger at ${quote(paths.log)}. Start one with \`review-gate ledger append create\`.`,
    );
  return files;
}

/** Bytes that are not text are a fault of the ledger, and get a status like any other. */
function undecodableFile({ log, projection }: LedgerPaths): Verification | undefined {
  const none = { projection_hash_sha256: null, last_event_seq: null, stored_projection_hash_sha256: null };
  const isUndecodable = (path: string): boolean => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats !== undefined && stats.isFile() && stats.size <= limits.fileBytes && !isUtf8(readFileSync(path));
  };
  if (isUndecodable(log)) {
    const lines = logLines(readFileSync(log, "latin1"));
    const index = lines.findIndex(({ text }) => !isUtf8(Buffer.from(text, "latin1")));
    const bad = { event_seq: index + 1, line: lines[index]?.line ?? 1 };
    return { status: "corrupted", ...none, message: "The line is not UTF-8 text.", first_bad_event: bad };
  }
  return isUndecodable(projection)
    ? { status: "mismatch", ...none, message: "The projection is not UTF-8 text." }
    : undefined;
}

/** Writes only to finish an append that was killed. */
export async function verifyLedger(paths: LedgerPaths): Promise<Verification & { repaired?: true }> {
  const undecodable = undecodableFile(paths);
  if (undecodable) return undecodable;
  const files = readExisting(paths);
  const verification = verifyFiles(files);
  if (verification.status !== "mismatch") {
    // A first append may have come between the two reads.
    if ((files.log !== null || !existsSync(paths.log)) && !existsSync(paths.mark)) return verification;
  } else if (!existsSync(paths.mark)) {
    const again = readFiles(paths);
    if (again.log === files.log && again.projection === files.projection) return verification;
  }
  return locked(paths, (confirm) => {
    const now = readFiles(paths);
    const projection = readTextIfAny(paths.mark) === sha256(now.log ?? "") ? caughtUp(now) : undefined;
    if (projection) write(paths, confirm, projection);
    else rmSync(paths.mark, { force: true });
    return { ...verifyFiles(readFiles(paths)), ...(projection && { repaired: true }) };
  });
}

/** What its remote calls the repository, since a worktree or a sandbox's checkout may have any name. */
async function projectName({ log }: LedgerPaths): Promise<string> {
  const folder = dirname(dirname(log));
  const git = new Git(folder);
  const [url, top] = await Promise.all([
    git.attempt(["config", "remote.origin.url"]),
    git.attempt(["rev-parse", "--show-toplevel"]),
  ]);
  return /([^/\\:]+?)(?:[/\\]?\.git)?[/\\]*$/.exec(url ?? "")?.[1] ?? basename(top ?? folder);
}

export async function appendToLedger(paths: LedgerPaths, draft: Draft): Promise<Appended> {
  const name = statSync(paths.log, { throwIfNoEntry: false })?.size ? "" : await projectName(paths);
  // A refusal leaves no folder behind in a repository that has no ledger.
  if (!existsSync(dirname(paths.log))) appended({ log: null, projection: null }, draft, new Date(), name);
  return locked(paths, (confirm) => {
    const result = appended(readFiles(paths), draft, new Date(), name);
    write(paths, confirm, result.projection, result.log);
    return result;
  });
}

export function rebuildLedger(paths: LedgerPaths): Promise<LedgerProjection> {
  readExisting(paths);
  return locked(paths, (confirm) => {
    const projection = rebuilt(readFiles(paths));
    write(paths, confirm, projection);
    return projection;
  });
}

function locked<T>(paths: LedgerPaths, work: (confirm: () => void) => T): Promise<T> {
  return withLock(paths.lock, (confirm) => {
    for (const path of [paths.log, paths.projection, paths.mark]) removeBeside(path, /^\.[\da-f-]{36}\.tmp$/);
    return work(confirm);
  });
}

function write(paths: LedgerPaths, confirm: () => void, projection: LedgerProjection, log?: string): void {
  const text = projectionText(projection);
  if ([text, log ?? ""].some((each) => Buffer.byteLength(each) > limits.fileBytes))
    throw new LedgerRefusal(
      `The ledger would pass the limit of ${limits.fileBytes / 2 ** 20} MB a file. Archive it and start another.`,
    );
  confirm();
  if (log !== undefined) {
    replaceFile(paths.mark, sha256(log));
    replaceFile(paths.log, log);
  }
  replaceFile(paths.projection, text);
  rmSync(paths.mark, { force: true });
}
