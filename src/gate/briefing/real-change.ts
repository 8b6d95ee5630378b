import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";

export interface LineCounts {
  added: number;
  removed: number;
}

export function lineCounts({ patch, changedLines, before, after }: ChangedFile): LineCounts {
  const counts = { added: 0, removed: 0 };
  // Of a file that is too large to compare, only the sum is known.
  if (patch === null) return { ...counts, [after || !before ? "added" : "removed"]: changedLines ?? 0 };
  for (let end = patch.indexOf("\n"); end >= 0; end = patch.indexOf("\n", end + 1)) {
    const mark = patch[end + 1];
    if (mark === "+") counts.added++;
    else if (mark === "-") counts.removed++;
  }
  return counts;
}

const COMMENT = /^(?:\/\/(?!go:)|\/\*|\*(?: |\/|$)|# |#$|-- )/;
const IMPORT = /^(?:import |from \S+ import |using [\w.]+;|use [\w:]+|#include )/;
/** What a line is worth where new code is worth 1. */
const WEIGHTS = { removed: 0.4, deletedFile: 0.1, light: 0.1 };

const UNSEEN_LINES = 100;

export interface RealChange {
  /** How much there is to think about, in lines of new code. */
  weight: number;
  touchesCode: boolean;
}

/** Lines count for little when they are imports or punctuation, or only moved within or between these files. */
export function realChanges(files: readonly ChangedFile[]): Map<ChangedFile, RealChange> {
  const codeOf = (file: ChangedFile, kind: "added" | "removed"): string[] =>
    linesOf(file, kind)
      .map(({ text }) => text.trim())
      .filter((text) => text && !COMMENT.test(text));
  const edits = files.map((file) => ({ file, added: codeOf(file, "added"), removed: codeOf(file, "removed") }));
  const allAdded = new Set(edits.flatMap(({ added }) => added));
  const allRemoved = new Set(edits.flatMap(({ removed }) => removed));
  const weigh = (lines: string[], otherSide: Set<string>): number =>
    lines.reduce(
      (sum, line) => sum + (otherSide.has(line) || !/\w/.test(line) || IMPORT.test(line) ? WEIGHTS.light : 1),
      0,
    );

  return new Map(
    edits.map(({ file, added, removed }) => {
      // Code that is too large to compare, or that passes for binary, is where a reviewer would never look unasked.
      if (file.patch === null) return [file, { weight: file.changedLines || UNSEEN_LINES, touchesCode: true }];
      const weight =
        weigh(added, allRemoved) + weigh(removed, allAdded) * (file.after ? WEIGHTS.removed : WEIGHTS.deletedFile);
      return [file, { weight, touchesCode: added.length + removed.length > 0 }];
    }),
  );
}
