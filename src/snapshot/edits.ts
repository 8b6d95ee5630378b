// What a patch does, in a form that a merge of the base leaves alone.

/** Lines that give way to others, with the line above and the line below. At an end of the file there is none. */
export type PlacedEdit = [above: string | null, removed: string[], added: string[], below: string | null];

const isChanged = (row: string): boolean => row[0] !== " ";

/**
 * Each edit between its two neighbours. git merges by itself only where the other side left those alone, so they
 * outlast a merge, as line numbers and wider context do not. They do not outlast a move of the same lines.
 */
export function placedEdits(patch: string): PlacedEdit[] {
  return patch
    .split(/(?:^|\n)@@[^\n]*/)
    .map((hunk) => hunk.split("\n").filter((row) => /^[ +-]/.test(row)))
    .flatMap((rows) => {
      const starts = startsOf(rows);
      return starts.map((start, index) =>
        trimmed(rows[start - 1]?.slice(1) ?? null, rows.slice(start, starts[index + 1])),
      );
    });
}

/** Two diffs of one edit may disagree on which blank line or bracket is the new one, so only words part two edits. */
function startsOf(rows: readonly string[]): number[] {
  const starts: number[] = [];
  let isOpen = false;
  for (const [start, row] of rows.entries()) {
    if (isChanged(row) && !isOpen) starts.push(start);
    isOpen = isChanged(row) || (isOpen && !/[\p{L}\p{N}]/u.test(row));
  }
  return starts;
}

/** Without what both sides share. An edit that could stand in several places stands in the last. */
function trimmed(above: string | null, rows: readonly string[]): PlacedEdit {
  const without = (mark: string): string[] => rows.filter((row) => row[0] !== mark).map((row) => row.slice(1));
  const [old, now] = [without("+"), without("-")];
  const shared = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === now[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [
    old[head - 1] ?? above,
    old.slice(head, old.length - tail),
    now.slice(head, now.length - tail),
    old[old.length - tail] ?? null,
  ];
}
