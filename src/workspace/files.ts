import { randomUUID } from "node:crypto";
import { linkSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { limits } from "../base/limits.ts";
import { messageOf, quote, UserError } from "../base/text.ts";
import { readOfBytes, TOO_LARGE } from "../snapshot/reads.ts";

/** The absolute form of a path in the repository. Refuses one that leaves it or goes through a symlink. */
export function insideRepository(root: string, path: string): string {
  const parts = relative(root, resolve(root, path)).split(sep);
  if (parts[0] === ".." || isAbsolute(parts.join(sep)))
    throw new UserError(`${quote(path)} is outside the repository.`);
  let current = root;
  for (const part of parts) {
    current = join(current, part);
    if (lstatSync(current, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new UserError(`${quote(relative(root, current))} is a symlink. Replace it with a regular file or folder.`);
    }
  }
  return current;
}

/** A file's text, or null if there is no such file. */
export function readTextIfAny(path: string, maxBytes: number = limits.fileBytes): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  if (stats.isDirectory()) throw new UserError(`${quote(path)} is a folder, where a file was expected.`);
  const read = stats.size > maxBytes ? TOO_LARGE : readOfBytes(readFileSync(path));
  if (read.state === "unreadable") throw new UserError(`${quote(path)} could not be read: ${read.reason}.`);
  return read.state === "text" ? read.text : null;
}

export function readText(path: string): string {
  const text = readTextIfAny(path);
  if (text === null) throw new UserError(`There is no file ${quote(path)}.`);
  return text;
}

/** Puts the whole text in place in one step, so that a crash leaves the old file or the new one. */
export function replaceFile(path: string, text: string): void {
  writeBeside(path, text, (temporary) => renameSync(temporary, path));
}

/** Like `replaceFile`, but leaves a file that exists alone and returns false. */
export function createFile(path: string, text: string): boolean {
  if (lstatSync(path, { throwIfNoEntry: false })) return false;
  writeBeside(path, text, (temporary) => linkSync(temporary, path));
  return true;
}

function writeBeside(path: string, text: string, place: (temporary: string) => void): void {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(temporary, text, { mode: statSync(path, { throwIfNoEntry: false })?.mode, flush: true });
      place(temporary);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    throw new UserError(`${quote(path)} could not be written: ${messageOf(error)}`, { cause: error });
  }
}
