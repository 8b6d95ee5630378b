import { unique } from "../../base/collections.ts";
import { byText } from "../../base/text.ts";
import { namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile, Entry } from "../../snapshot/types.ts";
import { ASSUMED_MODE, type Comparison } from "./compare.ts";
import { blobId, type ObjectLoader } from "./objects.ts";

const TREE_MODE = "040000";
/** Past this, one fetch with git is quicker than a query that may time out. */
const MOST_FOLDERS = 400;

type Entries = Map<string, Entry>;

/**
 * GitHub's list with real modes and blobs, or null if the trees of the two commits do not bear it out. Every folder
 * above a listed file is read on both sides, so a change that the list leaves out shows as an entry that differs.
 */
export async function confirmListed(
  loader: ObjectLoader,
  { mergeBase, head, listed }: Comparison,
): Promise<ChangedFile[] | null> {
  if (!listed) return null;
  const names = listed.flatMap(namesOf);
  const folders = new Set(["", ...names.flatMap(foldersAbove)]);
  if (folders.size > MOST_FOLDERS) return null;
  const [before, after] = await Promise.all([entriesIn(loader, mergeBase, folders), entriesIn(loader, head, folders)]);
  if (!before || !after) return null;

  const changed = new Set<string>();
  for (const path of unique([...before.keys(), ...after.keys()])) {
    const sides = [before.get(path), after.get(path)];
    if (sides[0]?.oid === sides[1]?.oid && sides[0]?.mode === sides[1]?.mode) continue;
    if (sides.some((entry) => entry?.mode === TREE_MODE) && !folders.has(path)) return null;
    if (sides.some(isFile)) changed.add(path);
  }
  if (changed.size !== names.length || !names.every((name) => changed.delete(name))) return null;

  const files = listed.map((file) => withEntries(file, before, after));
  return files.every((file) => file !== null) ? files.sort((a, b) => byText(a.path, b.path)) : null;
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function isFile(entry: Entry | undefined): entry is Entry {
  return entry !== undefined && entry.mode !== TREE_MODE;
}

async function entriesIn(loader: ObjectLoader, commit: string, folders: Set<string>): Promise<Entries | null> {
  const lists = await Promise.all(
    [...folders].map(async (folder) =>
      ((await loader.load(commit, folder, "entries"))?.entries ?? []).map(({ name, mode, oid }): [string, Entry] => [
        folder ? `${folder}/${name}` : name,
        { mode: mode.toString(8).padStart(6, "0"), oid },
      ]),
    ),
  );
  const all = lists.flat();
  const entries = new Map(all);
  // Two names that are not UTF-8 can arrive as the same text.
  return entries.size === all.length ? entries : null;
}

function withEntries(file: ChangedFile, beforeEntries: Entries, afterEntries: Entries): ChangedFile | null {
  const at = (entries: Entries, path: string): Entry | null => [entries.get(path)].find(isFile) ?? null;
  const { path, previousPath } = file;
  const [before, after] = [at(beforeEntries, previousPath ?? path), at(afterEntries, path)];
  if (!before !== !file.before || !after !== !file.after) return null;
  if (previousPath !== undefined && (at(afterEntries, previousPath) || at(beforeEntries, path))) return null;
  // Git prints a file that became a symlink or a submodule as two patches, and GitHub does not.
  if (before && after && before.mode.slice(0, 2) !== after.mode.slice(0, 2)) return null;

  const empty = blobId(Buffer.alloc(0), (before ?? after)?.oid ?? "");
  if ((before?.oid ?? empty) === (after?.oid ?? empty)) return { ...file, before, after, patch: "", changedLines: 0 };
  // The rules have already seen the listed file, and remember their work on it while it stays the same object.
  const asAssumed = [before, after].every((entry) => !entry || entry.mode === ASSUMED_MODE);
  return Object.assign(asAssumed && after?.oid === file.after?.oid ? file : { ...file }, { before, after });
}
