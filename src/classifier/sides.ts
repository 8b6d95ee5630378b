import { normalize } from "../base/text.ts";
import type { DiffLine } from "../snapshot/diff.ts";
import type { FileKind } from "./file-kinds.ts";
import type { Row } from "./source.ts";

/** A longer line is minified code or data. No pattern ever sees one whole. */
export const LONGEST_LINE = 2000;

/** A script this long on one line is a bundle, which nearly always matches something. It is named without a search. */
export function isMinified({ language }: FileKind, length: number): boolean {
  return language === "javascript" && length > 10 * LONGEST_LINE;
}

function rowOf(text: string, line: number, changed: boolean): Row {
  return { text: text.length > LONGEST_LINE ? "" : text.trimEnd(), line, changed };
}

/** One side of a change, as far as the hunks show it. */
export function rowsOfHunks(hunks: readonly DiffLine[][], side: "added" | "removed"): Row[] {
  return hunks.flatMap((hunk) =>
    hunk
      .filter(({ kind }) => kind === side || kind === "context")
      .map(({ text, line, kind }) => rowOf(text, line, kind === side)),
  );
}

/** One side of a change in full, given the new file. The old side is that with the hunks undone, which saves reading it. */
export function rowsOfSide(hunks: readonly DiffLine[][], side: "added" | "removed", head: string | undefined): Row[] {
  if (head === undefined) return rowsOfHunks(hunks, side);
  const lines = normalize(head.replace(/\r(?!\n)/g, " ")).split("\n");
  const rows: Row[] = [];
  let next = 1;
  const fillTo = (line: number): void => {
    for (; next < line && next <= lines.length; next++) rows.push(rowOf(lines[next - 1] ?? "", next, false));
  };
  for (const { kind, line, text } of hunks.flat()) {
    if (kind === "context") continue;
    fillTo(line);
    if (kind === side) rows.push(rowOf(text, line, true));
    if (kind === "added") next = line + 1;
  }
  fillTo(Infinity);
  return rows;
}

export function rowsOfNewFile(text: string): Row[] {
  return normalize(text)
    .split("\n")
    .map((line, index) => rowOf(line, index + 1, true));
}

const SLICE = 500;

/** Overlapping slices of the added lines that are too long to judge. They show whether there is anything to judge. */
export function* slicesOfLongLines(hunks: readonly DiffLine[][]): Generator<Row> {
  for (const { kind, text, line } of hunks.flat()) {
    if (kind !== "added" || text.length <= LONGEST_LINE) continue;
    for (let start = 0; start < text.length; start += SLICE)
      yield rowOf(text.slice(start, start + 1.2 * SLICE), line, true);
  }
}
