// Lines of some kind that a change brings: the frame of the safeguards that look for one line at a time.
import { groupBy } from "../../base/collections.ts";
import type { Change } from "../../policy/change.ts";
import { hunksOf, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import {
  bestSource,
  LONGEST_SOURCE_LINE,
  MOST_WHOLE_FILES,
  ownFiles,
  saysGenerated,
  unmatched,
  type SourceLine,
} from "./source-lines.ts";

export interface MarkedLine {
  path: string;
  line: number;
  /** What makes it one of the kind. */
  mark: string;
}

export interface LineKind {
  /** A quick test of a whole patch or of one line, which spares nearly every file the rest. */
  isHinted: (text: string) => boolean;
  isAbout: (path: string) => boolean;
  /** Given one side of a file, the mark on each line that has one. */
  marksIn: (lines: SourceLine[], path: string) => (string | undefined)[];
}

/** By file. A line that only moved, or whose mark takes the place of the same in its file, is not new. */
export function newMarkedLines(change: Change, kind: LineKind): MarkedLine[][] {
  const hinted = ownFiles(change).filter(({ path, patch }) => patch && kind.isAbout(path) && kind.isHinted(patch));
  const has = (file: ChangedFile, wanted: DiffLine["kind"]): boolean =>
    hunksOf(file).some((hunk) =>
      hunk.some((line) => line.kind === wanted && kind.isHinted(line.text.slice(0, LONGEST_SOURCE_LINE))),
    );
  const gaining = new Set(hinted.filter((file) => has(file, "added")));
  if (gaining.size === 0) return [];
  const whole = new Set([...gaining].slice(0, MOST_WHOLE_FILES));
  const marked = hinted
    .filter((file) => gaining.has(file) || has(file, "removed"))
    .flatMap((file) => {
      const { before, after } = bestSource(change, file, whole.has(file));
      if (saysGenerated(after)) return [];
      return [before, after].flatMap((side) => {
        if (side.every((line) => line.kind === "context")) return [];
        const marks = kind.marksIn(side, file.path);
        return side.flatMap((line, index) => {
          const mark = marks[index];
          return mark === undefined || line.kind === "context"
            ? []
            : [{ kind: line.kind, line: line.line, path: file.path, mark }];
        });
      });
    });
  const [added, removed] = [
    marked.filter(({ kind }) => kind === "added"),
    marked.filter(({ kind }) => kind === "removed"),
  ];
  const inFile = ({ path, mark }: MarkedLine): string => `${path} ${mark}`;
  const arrived = unmatched(unmatched(added, removed, inFile), unmatched(removed, added, inFile), ({ mark }) => mark);
  return [...groupBy(arrived, ({ path }) => path).values()];
}
