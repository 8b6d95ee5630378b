// Merged evidence leaves the working tree, and git keeps it.
import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { groupBy, unique } from "../base/collections.ts";
import { byText } from "../base/text.ts";
import { receiptLoader } from "../evidence/receipt.ts";
import { hasSection, reviewLoader } from "../evidence/review.ts";
import { findCommit, type Repository } from "../git/repository.ts";
import { editedSince, untrackedFiles } from "../git/working-tree.ts";
import type { RegistryFile } from "../policy/parse.ts";
import { documentPaths, EVIDENCE_FOLDER, inEvidenceFolder, newEvidencePath, placesOf } from "../policy/places.ts";
import { insideRepository, readTextIfAny } from "./files.ts";
import { readTasks } from "./tasks.ts";

export interface Pruning {
  /** The files to remove. */
  removed: string[];
  kept: { id: string; reason: string }[];
}

/** What is in the working tree just as the base has it, and that no open assignment needs. */
export async function planPruning(repository: Repository, registry: RegistryFile, base: string): Promise<Pruning> {
  const { git, root } = repository;
  const [merged, edited, untracked] = await Promise.all([
    git.records(["ls-tree", "-r", "-z", "--name-only", base]),
    editedSince(repository, base),
    untrackedFiles(repository),
  ]);
  const isThere = (path: string): boolean => existsSync(join(root, path));
  const differing = new Set([...edited, ...untracked].filter(isThere));
  const placeOf = placesOf(registry);

  const { tasks, ids } = readTasks(root);
  const reasons = new Map<string, string>();
  for (const { id, value } of tasks.filter(({ done }) => !done))
    for (const needed of value.depends_on ?? []) reasons.set(needed, `the open assignment ${id} depends on it`);
  for (const id of ids)
    if (!tasks.some((task) => task.id === id && task.done)) reasons.set(id, "its assignment is open");

  const inFolders = unique([...merged.filter(inEvidenceFolder).filter(isThere), ...differing]).filter(
    (path) => inEvidenceFolder(path) && path.split("/").length > 2,
  );
  const folders = [...groupBy(inFolders, (path) => path.split("/")[1] ?? "")].filter(([, paths]) =>
    paths.some(placeOf),
  );
  for (const [id, paths] of folders)
    if (!reasons.has(id) && paths.some((path) => differing.has(path))) reasons.set(id, "not all of it is merged");

  // A place that the registry adds may hold other documents too, or be one file that every PR rewrites.
  const spared = new Set([
    ...[...reasons.keys()].flatMap((id) => [
      newEvidencePath(registry, "review", id),
      newEvidencePath(registry, "receipt", id),
    ]),
    ...(registry.evidence?.review ?? []),
    ...(registry.evidence?.receipt ?? []),
  ]);
  const isEvidence = (path: string): boolean => {
    const text = readTextIfAny(insideRepository(root, path)) ?? "";
    return placeOf(path)?.kind === "receipt"
      ? receiptLoader.fromText(text, path).loaded.length > 0
      : ["files", "weaknesses"].every((name) => hasSection(reviewLoader.fromText(text, path).loaded, name));
  };
  const elsewhere = merged.filter(
    (path) => !inEvidenceFolder(path) && placeOf(path) && !differing.has(path) && !spared.has(path) && isEvidence(path),
  );
  return {
    removed: [...folders.flatMap(([id, paths]) => (reasons.has(id) ? [] : paths)), ...elsewhere].sort(byText),
    kept: folders.flatMap(([id]) => {
      const reason = reasons.get(id);
      return reason ? { id, reason } : [];
    }),
  };
}

/** Removes the files, and the folders that this leaves empty. */
export function removeFiles({ root }: Repository, paths: readonly string[]): void {
  const folders = paths.map((path) => insideRepository(root, dirname(path)));
  for (const path of paths) rmSync(join(root, path));
  for (let folder of unique(folders))
    for (; folder !== root && existsSync(folder) && readdirSync(folder).length === 0; folder = dirname(folder))
      rmdirSync(folder);
}

/** The assignments that were done when they were removed from the tree. */
export async function prunedIds(repository: Repository): Promise<string[]> {
  const { git, root } = repository;
  if (!(await findCommit(repository, "HEAD"))) return [];
  const assignments = `:(glob)${EVIDENCE_FOLDER}/*/assignment.*`;
  const format = ["--format=%H", "--name-only", "-z", "--no-renames", "--diff-filter=D", "--no-show-signature"];
  const [log, tracked] = await Promise.all([
    git.records(["log", ...format, "HEAD", "--", assignments]),
    git.records(["ls-tree", "-r", "-z", "--name-only", "HEAD", "--", EVIDENCE_FOLDER]),
  ]);
  // Each id with the last commit that held it. The log gives a commit, then the files that it removed.
  const lastSeen = new Map<string, string>();
  let commit = "HEAD";
  for (const record of [...tracked.filter((path) => !existsSync(join(root, path))), ...log].map((each) =>
    each.trim(),
  )) {
    const id = record.split("/")[1];
    if (id === undefined) commit = `${record}^`;
    else if (documentPaths(id, "assignment").includes(record) && !lastSeen.has(id)) lastSeen.set(id, commit);
  }
  const done = await Promise.all(
    [...lastSeen].flatMap(([id, revision]) =>
      documentPaths(id, "receipt").map(async (path) => {
        const text = (await git.object(`${revision}:${path}`))?.bytes?.toString();
        const receipts = text === undefined ? [] : receiptLoader.fromText(text, path).loaded;
        return receipts.some(({ value }) => value.lifecycle_state === "complete") ? [id] : [];
      }),
    ),
  );
  return unique(done.flat());
}
