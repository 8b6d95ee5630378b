import type { Files } from "../../support/repo.ts";
import { isSameEntry, remember, sortKey, typeOf, type Objects, type TreeEntry } from "./objects.ts";

/** Paths to contents, as for `makeRepo`, with two more kinds of entry. */
export type Changes = Record<string, Files[string] | { executable: string } | { submodule: string }>;

/** A login, which stands for that account's no-reply address, or any name and address. */
export type Identity = string | { name: string; email: string };

export interface NewCommit {
  parents: string[];
  message: string;
  author: Identity;
  /** The author, by default. */
  committer?: Identity;
  at: string;
  /** The tree to start from, in place of the first parent's. */
  tree?: string;
  changes?: Changes;
}

type Leaf = Pick<TreeEntry, "mode" | "oid">;
type Edit = [path: string, leaf: Leaf | undefined];

function leafOf(objects: Objects, content: Changes[string]): Leaf | undefined {
  const blob = (mode: string, bytes: string | Uint8Array) => ({ mode, oid: objects.write("blob", Buffer.from(bytes)) });
  if (content === null) return undefined;
  if (typeof content === "string" || content instanceof Uint8Array) return blob("100644", content);
  if ("symlink" in content) return blob("120000", content.symlink);
  if ("executable" in content) return blob("100755", content.executable);
  return { mode: "160000", oid: content.submodule };
}

function editTree(objects: Objects, oid: string | undefined, edits: Edit[]): string {
  const entries = new Map((oid ? objects.tree(oid) : []).map((entry) => [entry.name, entry]));
  const put = (name: string, leaf?: Leaf) =>
    leaf ? entries.set(name, { ...leaf, name, type: typeOf(leaf.mode) }) : entries.delete(name);
  const folders = new Map<string, Edit[]>();
  for (const [path, leaf] of edits) {
    const [name = "", ...rest] = path.split("/");
    if (rest.length > 0) remember(folders, name, () => []).push([rest.join("/"), leaf]);
    else put(name, leaf);
  }
  for (const [name, inside] of folders) {
    const old = entries.get(name)?.type === "tree" ? entries.get(name)!.oid : undefined;
    const tree = editTree(objects, old, inside);
    if (objects.tree(tree).length > 0) put(name, { mode: "040000", oid: tree });
    else if (old) put(name);
  }
  const rows = [...entries.values()]
    .map((entry) => ({ ...entry, key: sortKey(entry) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .flatMap((entry) => [Buffer.from(`${Number(entry.mode)} ${entry.name}\0`), Buffer.from(entry.oid, "hex")]);
  return objects.write("tree", Buffer.concat(rows));
}

export function writeCommit(objects: Objects, commit: NewCommit) {
  const { parents, message, author, committer = author, at, changes = {} } = commit;
  const signature = (who: Identity) => {
    const { name, email } = typeof who === "string" ? { name: who, email: `${who}@users.noreply.github.com` } : who;
    return `${name} <${email}> ${Date.parse(at) / 1000} +0000`;
  };
  const edits = Object.entries(changes).map(([path, content]): Edit => [path, leafOf(objects, content)]);
  const lines = [
    `tree ${editTree(objects, commit.tree ?? objects.commit(parents[0] ?? "")?.tree, edits)}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${signature(author)}`,
    `committer ${signature(committer)}`,
  ];
  return objects.write("commit", Buffer.from(`${lines.join("\n")}\n\n${message}\n`));
}

/** The tree that merging two commits gives, or null on a conflict. Git is asked only if both changed one file. */
export function mergedTree(objects: Objects, ours: string, theirs: string) {
  const changes = objects.changes(objects.mergeBase(ours, theirs), theirs);
  if (changes.every(({ path, before }) => isSameEntry(objects.entry(ours, path), before))) {
    const edits = changes.map(({ path, after }): Edit => [path, after]);
    return editTree(objects, objects.commit(ours)!.tree, edits);
  }
  try {
    const tree = objects.disk.git("merge-tree", "--write-tree", ours, theirs).toString().trim();
    if (!objects.read(tree)) objects.load();
    return tree;
  } catch (error) {
    if ((error as { status?: number }).status === 1) return null;
    throw error;
  }
}
