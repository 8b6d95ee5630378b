import { structuredPatch } from "diff";
import { unique } from "../../src/base/collections.ts";
import { byText } from "../../src/base/text.ts";
import { gateVersion } from "../../src/generated/shipped.ts";
import { blobId } from "../../src/github/read/objects.ts";
import { DEFAULT_REGISTRY_PATH } from "../../src/policy/registry-names.ts";
import { collect } from "../../src/snapshot/collect.ts";
import { ABSENT, PRESENT, readOfBytes, readOfNames } from "../../src/snapshot/reads.ts";
import type { ChangedFile, Need, Snapshot } from "../../src/snapshot/types.ts";
import type { Files } from "./repo.ts";

// Changes that need no repository, for the rules' tests. test/git/ holds them to what git gives.

interface Blob {
  mode: string;
  oid: string;
  bytes: Buffer;
}
type Tree = Map<string, Blob>;

export type Contents = Record<string, Files[string] | { submodule: string }>;

function treeOf(files: Contents, from: Tree = new Map()): Tree {
  const tree = new Map(from);
  for (const [path, content] of Object.entries(files)) {
    if (!tree.delete(path)) for (const name of from.keys()) if (name.startsWith(`${path}/`)) tree.delete(name);
    if (content === null) continue;
    if (typeof content === "object" && "submodule" in content) {
      tree.set(path, {
        mode: "160000",
        oid: content.submodule,
        bytes: Buffer.from(`Subproject commit ${content.submodule}\n`),
      });
      continue;
    }
    const isLink = typeof content === "object" && "symlink" in content;
    const bytes = Buffer.from(isLink ? content.symlink : content);
    tree.set(path, { mode: isLink ? "120000" : "100644", oid: blobId(bytes, ""), bytes });
  }
  return tree;
}

function patchOf(before?: Blob, after?: Blob): string | null {
  if (before && after && before.mode !== after.mode) return `${patchOf(before)}\n${patchOf(undefined, after)}`;
  if ([before, after].some((blob) => blob?.bytes.subarray(0, 8000).includes(0))) return null;
  const { hunks } = structuredPatch("", "", before?.bytes.toString() ?? "", after?.bytes.toString() ?? "", "", "", {
    context: 3,
  });
  const range = (start: number, length: number) => (length === 1 ? start : `${length ? start : start - 1},${length}`);
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ])
    .join("\n");
}

/** As git has it, a file is renamed when half of it is the same. */
function isAlike(a: Blob, b: Blob) {
  if (a.oid === b.oid || a.mode !== b.mode) return a.oid === b.oid && a.mode === b.mode;
  const kept = new Set(b.bytes.toString().split("\n"));
  const same = a.bytes
    .toString()
    .split("\n")
    .filter((line) => kept.has(line));
  return same.join("\n").length * 2 >= Math.max(a.bytes.length, b.bytes.length);
}

function diff(from: Tree, to: Tree): ChangedFile[] {
  const gone = new Set([...from.keys()].filter((path) => !to.has(path)));
  const fileOf = (path: string, previousPath?: string): ChangedFile => {
    const [before, after] = [from.get(previousPath ?? path), to.get(path)];
    const patch = patchOf(before, after);
    return {
      path,
      previousPath,
      status: previousPath ? "renamed" : !before ? "added" : after ? "modified" : "deleted",
      before: before ? { mode: before.mode, oid: before.oid } : null,
      after: after ? { mode: after.mode, oid: after.oid } : null,
      patch,
      changedLines: patch === null ? null : (patch.match(/\n[+-]/g)?.length ?? 0),
    };
  };
  const present = [...to].flatMap(([path, blob]) => {
    const old = from.get(path);
    if (old) return old.oid === blob.oid && old.mode === blob.mode ? [] : fileOf(path);
    const previousPath = [...gone].find((name) => isAlike(from.get(name)!, blob));
    gone.delete(previousPath!);
    return fileOf(path, previousPath);
  });
  return [...present, ...[...gone].map((path) => fileOf(path))].sort((a, b) => byText(a.path, b.path));
}

function read(tree: Tree, { kind, path }: Extract<Need, { path: string }>) {
  const blob = tree.get(path);
  if (kind === "file") return blob ? readOfBytes(blob.bytes) : ABSENT;
  const inside = [...tree.keys()].flatMap((name) =>
    name.startsWith(`${path}/`) ? name.slice(path.length + 1).split("/", 1) : [],
  );
  if (kind === "exists") return blob || inside.length > 0 ? PRESENT : ABSENT;
  return inside.length > 0 ? readOfNames(unique(inside)) : ABSENT;
}

/** The branch `work` makes the changes `after` to `before`. `since` is what `main` has gained meanwhile. */
export function collectChange(
  { before, after, since }: { before: Contents; after: Contents; since?: Contents },
  needs: (snapshot: Snapshot) => Need[],
  more: Partial<Snapshot> = {},
) {
  const mergeBase = treeOf(before);
  const trees: Record<string, Tree> = {
    mergeBase,
    base: treeOf(since ?? {}, mergeBase),
    head: treeOf(after, mergeBase),
  };
  const open = async (): Promise<Snapshot> => ({
    version: 1,
    gateVersion,
    takenAt: "2027-01-02T12:00:00Z",
    registryPath: DEFAULT_REGISTRY_PATH,
    base: { ref: "main", sha: (since ? "b" : "a").repeat(40) },
    mergeBase: "a".repeat(40),
    head: { ref: "work", sha: "c".repeat(40) },
    assumeAgent: false,
    commitMessages: ["Change"],
    files: diff(mergeBase, trees.head!),
    body: null,
    pull: null,
    reads: {},
    ...more,
  });
  const fetch = async (wanted: Need[]) =>
    wanted.map((need) => ("path" in need && trees[need.side] ? read(trees[need.side]!, need) : ABSENT));
  return collect({ open, fetch }, needs);
}
