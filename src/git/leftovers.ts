// What an agent's tool puts in a checkout for its own use. Untracked, it is no part of the change.
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Repository } from "./repository.ts";

const WORKTREE_FOLDER = ".claude/worktrees";
/** The names that a sandbox masks are dotfiles in the root, or stand in one of these. */
const MASKED_FOLDERS = [".claude", ".codex"];

function namesIn(folder: string): string[] {
  return lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
}

/** A sandbox keeps a name from being written by putting a device, or an empty read-only file, in its place. */
function isMask(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  return stats.isCharacterDevice() || (stats.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0);
}

/** Files and folders, from the root. */
export function leftoverPaths({ root, commonDir }: Repository): string[] {
  const masks = [
    ...namesIn(root).filter((name) => name.startsWith(".")),
    ...MASKED_FOLDERS.flatMap((folder) => namesIn(join(root, folder)).map((name) => `${folder}/${name}`)),
  ].filter((path) => path === WORKTREE_FOLDER || isMask(join(root, path)));
  const worktrees = namesIn(join(commonDir, "worktrees")).flatMap((name) => {
    const link = join(commonDir, "worktrees", name, "gitdir");
    if (!existsSync(link)) return [];
    const path = relative(root, dirname(resolve(dirname(link), readFileSync(link, "utf8").trim())));
    return path === "" || path.startsWith("..") ? [] : path.replaceAll(sep, "/");
  });
  return [...masks, ...worktrees];
}
