// How closely a receipt's results are tied to the change as it now is.
import type { RanOn, Receipt } from "../generated/receipt.ts";
import type { Change } from "../policy/change.ts";
import { pathChanges, sha256 } from "../snapshot/digest.ts";
import { placedEdits } from "../snapshot/edits.ts";
import type { ChangedFile } from "../snapshot/types.ts";
import { attachmentsOf } from "./attachments.ts";

/**
 * `current`: the changed files are the very ones that the commands ran on. `before-merge`: the author's edits are, and
 * the base has since been merged into those files. `unbound`: the receipt has no digest.
 */
export type Binding = "current" | "before-merge" | "stale" | "unbound";

export function stillCounts(binding: Binding): boolean {
  return binding === "current" || binding === "before-merge";
}

export function shortHash(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(-24);
}

/** The schema's limit on `edited_files`. In a larger change, a rename by the base costs a new run. */
const MOST_RENAMEABLE = 20;

/** What the author did to a file. */
function editOf({ before, after, patch }: ChangedFile): unknown {
  return before && after && patch !== null ? placedEdits(patch) : (after?.oid ?? null);
}

/** The change without its evidence. git takes pruned evidence for renamed into the new, once that is written. */
function workOf(change: Change): ChangedFile[] {
  const { evidencePaths } = attachmentsOf(change);
  return change.files.flatMap((file) => {
    if (!evidencePaths.has(file.path)) return file;
    const { previousPath: path } = file;
    return path === undefined ? [] : { ...file, path, previousPath: undefined, after: null };
  });
}

export function groundsOf(change: Change): Pick<RanOn, "merge_base" | "base_files" | "edits" | "edited_files"> {
  const work = workOf(change);
  const inPlace = work.filter(({ before, after, previousPath }) => before && after && previousPath === undefined);
  const renameable = inPlace.length <= MOST_RENAMEABLE ? inPlace : [];
  return {
    merge_base: change.snapshot.mergeBase,
    base_files: shortHash(pathChanges(work).flatMap(({ path, before }) => (before ? [path, before.oid] : []))),
    edits: shortHash(work.map((file) => shortHash([renameable.includes(file) || file.path, editOf(file)])).sort()),
    ...(renameable.length > 0 && { edited_files: renameable.map(({ path }) => path) }),
  };
}

export function bindingOf(change: Change, { change_digest: digest, ran_on: then }: Receipt): Binding {
  if (digest === undefined) return "unbound";
  if (digest === attachmentsOf(change).digest) return "current";
  if (!then || then.merge_base === change.snapshot.mergeBase) return "stale";
  const now = groundsOf(change);
  // With the same files underneath, the same lines can only differ by having moved, which is the author's doing.
  if (now.edits !== then.edits || now.base_files === then.base_files) return "stale";
  // An edit that has left a file which is still there was moved by the author, and not by a rename.
  const left = (then.edited_files ?? []).filter((path) => !now.edited_files?.includes(path));
  const states = left.map((path) => change.read.get({ kind: "exists", side: "head", path }).state);
  return states.every((state) => state === "absent") ? "before-merge" : "stale";
}
