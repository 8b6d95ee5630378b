// Lines of some kind that a change brings: the frame of the safeguards that look for one line at a time.
import { groupBy, memoize } from "../../base/collections.ts";
import type { Change } from "../../policy/change.ts";
import { hunksOf, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import {
  bestSource,
  LONGEST_SOURCE_LINE,
  MOST_WHOLE_FILES,
  ownFiles,
  saysGenerated,
  sidesOf,
  unmatched,
  type SourceLine,
} from "./source-lines.ts";

type Side = "before" | "after";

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
  /** Such a mark is not new where it takes the place of one that is not. */
  isMilder?: (mark: string) => boolean;
  /** The same for two marks of a file that say the same in other words. */
  shapeOf?: (mark: string) => string;
}

/** The sides of a file on which a changed line is hinted. Every round asks this of every file. */
const hintedSides = memoize((kind: LineKind) =>
  memoize((file: ChangedFile): Side[] => {
    if (!file.patch || !kind.isAbout(file.path) || !kind.isHinted(file.patch)) return [];
    const has = (wanted: DiffLine["kind"]): boolean =>
      hunksOf(file).some((hunk) =>
        hunk.some((line) => line.kind === wanted && kind.isHinted(line.text.slice(0, LONGEST_SOURCE_LINE))),
      );
    return (["before", "after"] as const).filter((side) => has(side === "before" ? "removed" : "added"));
  }),
);

/** By file. A line that only moved, or whose mark takes the place of the same in its file, is not new. */
export function newMarkedLines(change: Change, kind: LineKind): MarkedLine[][] {
  const sidesIn = hintedSides(kind);
  const hinted = ownFiles(change).filter((file) => sidesIn(file).length > 0);
  const whole = new Set(hinted.filter((file) => sidesIn(file).includes("after")).slice(0, MOST_WHOLE_FILES));
  if (whole.size === 0) return [];
  const marked = hinted.flatMap((file) => {
    const source = bestSource(change, file, whole.has(file));
    if (saysGenerated(whole.has(file) ? source.after : sidesOf(hunksOf(file).flat()).after)) return [];
    return sidesIn(file).flatMap((side) => {
      const marks = kind.marksIn(source[side], file.path);
      return source[side].flatMap((line, index) => {
        // A formatter may align it with its neighbours.
        const mark = marks[index]?.replace(/\s+/g, " ");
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
  const inFile = ({ path, mark }: MarkedLine): string => `${path} ${kind.shapeOf?.(mark) ?? mark}`;
  const left = unmatched(removed, added, inFile);
  const eased = new Set(left.flatMap(({ path, mark }) => (kind.isMilder?.(mark) ? [] : path)));
  const arrived = unmatched(unmatched(added, removed, inFile), left, ({ mark }) => mark).filter(
    ({ path, mark }) => !(kind.isMilder?.(mark) && eased.has(path)),
  );
  return [...groupBy(arrived, ({ path }) => path).values()];
}
