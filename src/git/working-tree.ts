import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { delimiter, join } from "node:path";
import { unique } from "../base/collections.ts";
import { messageOf, quote, quoteSome, UserError } from "../base/text.ts";
import type { Git } from "./git.ts";
import { leftoverPaths } from "./leftovers.ts";
import type { Repository } from "./repository.ts";
import { temporaryFolder } from "./temporary.ts";

export interface StagedTree {
  tree: string;
  /** Sees the staged objects, until `discard`. */
  git: Git;
  discard: () => Promise<void>;
}

const STOPPED_MIDWAY = ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

async function refuseConflicts({ git }: Repository): Promise<void> {
  const rows = await git.records(["ls-files", "-z", "--unmerged"]);
  const paths = unique(rows.map((row) => row.slice(row.indexOf("\t") + 1)));
  if (paths.length > 0) throw new UserError(`${quoteSome(paths)} is in conflict. Resolve it and \`git add\` it first.`);
}

/** The other parents that a commit of the working tree would have. What they bring is not this change's work. */
export function commitsBeingMerged({ gitDir }: Repository): string[] {
  const file = join(gitDir, "MERGE_HEAD");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
}

/** The working tree as git would commit it, staged into a copy of the index. The repository is left untouched. */
export async function stageWorkingTree(repository: Repository): Promise<StagedTree> {
  if (!repository.hasWorkTree) throw new UserError("There is no working tree here. Name a commit with `--head`.");
  if (STOPPED_MIDWAY.some((name) => existsSync(join(repository.gitDir, name)))) await refuseConflicts(repository);
  const { path: folder, remove } = temporaryFolder();
  try {
    const [index, objects] = [join(folder, "index"), join(folder, "objects")];
    mkdirSync(objects);
    const original = statSync(repository.indexFile, { throwIfNoEntry: false });
    if (original) {
      copyFileSync(repository.indexFile, index);
      // Git rereads files as new as the index. A fresh time on the copy would hide an edit made in that same second.
      utimesSync(index, original.atime, Math.floor(original.mtimeMs / 1000));
    }
    const alternates = [JSON.stringify(repository.objectsDir), process.env.GIT_ALTERNATE_OBJECT_DIRECTORIES];
    const git = repository.git.with({
      GIT_INDEX_FILE: index,
      GIT_OBJECT_DIRECTORY: objects,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates.filter(Boolean).join(delimiter),
    });
    const settings = [
      "core.splitIndex=false",
      "core.safecrlf=false",
      "core.looseCompression=0",
      "core.fsync=none",
    ].flatMap((setting) => ["-c", setting]);
    // Evidence is written at the root, which a sparse checkout may leave out.
    const sparse = existsSync(join(repository.gitDir, "info", "sparse-checkout")) ? ["--sparse"] : [];
    const stage = async (): Promise<unknown> => {
      if (leftoverPaths(repository).length === 0) return git.bytes([...settings, "add", "--all", ...sparse]);
      // A pathspec that left them out would also hide edits to whatever is tracked there.
      const [untracked] = await Promise.all([
        untrackedFiles(repository),
        git.bytes([...settings, "add", "--update", ...sparse]),
      ]);
      const input = untracked.map((path) => `${path.replace(/\/$/, "")}\0`).join("");
      return git.bytes([...settings, "update-index", "--add", "--replace", "-z", "--stdin"], { input });
    };
    await stage().catch((error: unknown) => {
      const [, nested] = /'(.*)' does not have a commit checked out/.exec(messageOf(error)) ?? [];
      throw nested
        ? new UserError(
            `${quote(nested)} is a git repository with no commit, which git cannot add. Ignore it, or remove it.`,
          )
        : error;
    });
    return { tree: await git.text([...settings, "write-tree"]), git, discard: () => git.close().then(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Those that are part of the change. */
export async function untrackedFiles(repository: Repository): Promise<string[]> {
  const leftovers = leftoverPaths(repository);
  const paths = await repository.git.records(["ls-files", "-z", "--others", "--exclude-standard"]);
  return paths.filter((path) => !leftovers.some((each) => path === each || path.startsWith(`${each}/`)));
}

/** The tracked files that are not as that commit has them, and the submodules with work of their own. */
export async function editedSince({ git }: Repository, commit: string): Promise<string[]> {
  const settings = ["--no-optional-locks", "-c", "diff.autoRefreshIndex=true"];
  const options = ["--name-only", "-z", "--no-renames", "--no-relative", "--ignore-submodules=none"];
  return git.records([...settings, "diff", ...options, commit, "--"]);
}

/** Work inside a submodule that is not committed there, which no tree records. */
export async function hasDirtySubmodule({ git, root }: Repository): Promise<boolean> {
  if (!existsSync(join(root, ".gitmodules"))) return false;
  const rows = await git.records(["--no-optional-locks", "status", "--porcelain=v2", "-z", "--ignore-submodules=none"]);
  return rows.some((row) => /^[12] .. S.(?:M.|.U)/.test(row));
}

/** Whether `git add` would pass the path over. It need not exist. */
export async function isIgnored({ git }: Repository, path: string): Promise<boolean> {
  return (await git.attempt(["check-ignore", "--", path])) !== null;
}
