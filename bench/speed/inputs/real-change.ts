import { diffFiles } from "../../../src/git/diff.ts";
import { findCommit, openRepository } from "../../../src/git/repository.ts";
import type { ChangedFile, Entry } from "../../../src/snapshot/types.ts";
import { planted, type Change } from "./change.ts";

/** What a repository's latest commits did to `count` text files. Its own CI is left out, since the stage has another. */
export async function realChange(folder: string, count: number): Promise<Change> {
  const repository = await openRepository(folder);
  const { git, gitDir } = repository;
  let changed: ChangedFile[] = [];
  for (let back = 1; changed.length < count - 1; back *= 2) {
    const start = await findCommit(repository, `HEAD~${back}`);
    if (!start) throw new Error(`The repository's history changes fewer than ${count} text files.`);
    changed = (await diffFiles(git, gitDir, start, "HEAD")).filter(
      ({ path, previousPath, patch, before, after }) =>
        patch && !previousPath && /^\w[\w./-]*$/.test(path) && path < "workers" && (after ?? before)?.mode === "100644",
    );
  }
  const textOf = async (entry: Entry | null): Promise<string | null> =>
    entry && ((await git.object(entry.oid))?.bytes?.toString() ?? null);
  const { base, files }: Change = { base: {}, files: { [planted.path]: planted.text } };
  for (let index = 0; index < count - 1; index++) {
    const { path, before, after } = changed[Math.floor((index * changed.length) / (count - 1))]!;
    const old = await textOf(before);
    if (old !== null) base[path] = old;
    files[path] = await textOf(after);
  }
  await git.close();
  return { base, files };
}
