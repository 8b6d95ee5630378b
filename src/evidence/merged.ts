// Merged evidence is history. A rename or a formatter may touch it, and that makes it no claim of this PR's.
import { posix } from "node:path";
import type { RegistryFile } from "../policy/parse.ts";
import { idsOfBranch, newEvidencePath, placesOf } from "../policy/places.ts";
import { isRegular, linesOf } from "../snapshot/diff.ts";
import type { ChangedFile } from "../snapshot/types.ts";
import type { Attachment } from "./attachments.ts";

/** The values that say which work a receipt or an assessment is about, and how it ended. */
const IDENTITY = /\b(change_digest|ended_at|lifecycle_state|round)["']?\s*:\s*["']?([\w:.+-]+)/g;

function isRewritten(file: ChangedFile): boolean {
  const valuesOf = (kind: "added" | "removed"): string =>
    linesOf(file, kind)
      .flatMap(({ text }) => [...text.matchAll(IDENTITY)].map(([, key, value]) => `${key} ${value}`))
      .sort()
      .join();
  return file.patch === null || valuesOf("added") !== valuesOf("removed");
}

/** Of the changed files in the places for evidence, those that were written for this change. */
export function withoutHistory(
  placed: readonly Attachment[],
  registry: RegistryFile,
  branch: string | null,
): Attachment[] {
  const isNew = ({ kind, file }: Attachment): boolean =>
    kind === "assignment" ||
    !file.before ||
    !isRegular(file.after) ||
    placesOf(registry)(file.previousPath ?? file.path)?.kind !== kind;
  const own = new Set(placed.filter((each) => isNew(each) || (each.kind !== "review" && isRewritten(each.file))));

  // A review has no such values. It goes with its receipt, or else with the branch that it is named after.
  const ids = [...own].flatMap(({ kind, id, file }) => (kind === "receipt" ? (id ?? posix.parse(file.path).name) : []));
  if (![...own].some(({ kind }) => kind === "review")) ids.push(...idsOfBranch(branch));
  const places = new Set([
    ...ids.map((id) => newEvidencePath(registry, "review", id)),
    ...(registry.evidence?.review ?? []),
  ]);
  return placed.filter(
    (each) => own.has(each) || (each.kind === "review" && (ids.includes(each.id ?? "") || places.has(each.file.path))),
  );
}
