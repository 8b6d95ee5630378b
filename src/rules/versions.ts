import type { Change } from "../policy/change.ts";
import { isRegular } from "../snapshot/diff.ts";
import { ABSENT } from "../snapshot/reads.ts";
import type { ChangedFile, Read } from "../snapshot/types.ts";

export type TextRead = Extract<Read, { state: "text" }>;

export interface Versions<T> {
  before: T;
  after: T;
}

/** A changed file, whole, at the merge base and at the head. A side is absent if its name does not pass `counts`. */
export function versionsOf(
  { read }: Change,
  file: ChangedFile,
  counts: (path: string) => boolean = () => true,
): Versions<Read> {
  const oldPath = file.previousPath ?? file.path;
  return {
    before: isRegular(file.before) && counts(oldPath) ? read.file("mergeBase", oldPath) : ABSENT,
    after: isRegular(file.after) && counts(file.path) ? read.file("head", file.path) : ABSENT,
  };
}
