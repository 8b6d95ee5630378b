// A lock file that survives its holder being killed. Its content is what ESAA's own tool writes and reads, so the two
// keep out of each other's way.
import { createHash, randomUUID } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRecord } from "../base/collections.ts";
import { quote, UserError } from "../base/text.ts";
import { createFile } from "./files.ts";

/** How long to wait for one holder. The wait starts afresh whenever the lock changes hands. */
const PATIENCE = 30_000;
/** After this, a holder that cannot be asked after, on another machine, is taken for dead. */
const FOREIGN_LIFETIME = 120_000;

interface Holder {
  /** Differs for every taking of a lock. */
  identity: string;
  text: string;
  isDead: boolean;
}

/** Runs `work` alone. It is given a check to call just before it writes, which throws if the lock was lost. */
export async function withLock<T>(path: string, work: (confirm: () => void) => T, patience = PATIENCE): Promise<T> {
  let waiting: { identity?: string; since: number } | undefined;
  let mine: string | undefined;
  while ((mine = take(path)) === undefined) {
    const holder = holderOf(path);
    if (holder?.isDead) evict(path, holder, path);
    if (!waiting || waiting.identity !== holder?.identity)
      waiting = { identity: holder?.identity, since: performance.now() };
    else if (performance.now() - waiting.since > patience)
      throw new UserError(
        `Another writer holds ${quote(path)}. Try again, or delete that file if no writer is running.`,
      );
    await sleep(5 + Math.random() * 25);
  }
  const isMine = (): boolean => holderOf(path)?.text === mine;
  try {
    // While the lock is held, no guard has anything to protect. A waiter whose temporary file goes just tries again.
    removeBeside(path, /^\.[\da-f.-]+(?:tmp)?$/);
    return work(() => {
      if (!isMine()) throw new UserError(`Another writer took over ${quote(path)}, so nothing was written. Try again.`);
    });
  } finally {
    if (isMine()) rmSync(path, { force: true });
  }
}

/** Removes the files whose names are `path` and a matching ending. */
export function removeBeside(path: string, ending: RegExp): void {
  const [folder, name] = [dirname(path), basename(path)];
  for (const entry of readdirSync(folder))
    if (entry.startsWith(name) && ending.test(entry.slice(name.length))) rmSync(join(folder, entry), { force: true });
}

function codeOf(error: unknown): unknown {
  return isRecord(error) ? error.code : undefined;
}

/** The lock's new content, or undefined if it is taken. */
function take(path: string): string | undefined {
  const text = `${JSON.stringify({ pid: process.pid, hostname: hostname(), acquired_at: new Date().toISOString(), token: randomUUID() })}\n`;
  try {
    return createFile(path, text) ? text : undefined;
  } catch (error) {
    if (error instanceof UserError && ["EEXIST", "ENOENT"].some((code) => code === codeOf(error.cause)))
      return undefined;
    throw error;
  }
}

function holderOf(path: string): Holder | undefined {
  try {
    const stats = lstatSync(path);
    if (!stats.isFile()) throw new UserError(`${quote(path)} is not a regular file. Delete it.`);
    const text = readFileSync(path, "utf8");
    const identity = createHash("sha256").update(`${stats.ino} ${stats.mtimeMs} ${text}`).digest("hex").slice(0, 16);
    const pid = localPid(text);
    return {
      identity,
      text,
      isDead: pid === undefined ? Date.now() - stats.mtimeMs > FOREIGN_LIFETIME : !isRunning(pid),
    };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

function localPid(text: string): number | undefined {
  try {
    const { pid, hostname: host } = JSON.parse(text) as Record<string, unknown>;
    return host === hostname() && typeof pid === "number" && pid > 0 ? pid : undefined;
  } catch {
    // ESAA's tool creates the file before it fills it.
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  // A lock is held only within one synchronous stretch, so one in this process's name is a dead predecessor's.
  if (pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * Removes a dead holder's lock. Two waiters that both found it dead must not both remove it, or the slower would remove
 * the lock of whoever came next. So removal needs a guard named after the dead holder, and a second look under that
 * guard. A guard whose own holder died is evicted in the same way.
 */
function evict(path: string, dead: Holder, lockPath: string): void {
  const guard = `${lockPath}.${dead.identity}`;
  if (take(guard) === undefined) {
    const holder = holderOf(guard);
    if (holder?.isDead) evict(guard, holder, lockPath);
    return;
  }
  try {
    if (holderOf(path)?.identity === dead.identity) rmSync(path, { force: true });
  } finally {
    rmSync(guard, { force: true });
  }
}
