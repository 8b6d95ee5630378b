import { memoize } from "../../base/collections.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { kindOf } from "../../classifier/file-kinds.ts";
import type { Hit } from "../../classifier/match.ts";

/** One line such as `while True:` is the same everywhere, so a move is recognised by this many in a row. */
const RUN = 4;

/** Each line of one kind, by number, with the lines after it. */
function runsOf(file: ChangedFile, kind: "added" | "removed"): [number, string][] {
  const lines = linesOf(file, kind)
    .map(({ line, text }) => ({ line, text: text.trim() }))
    .filter(({ text }) => /\w/.test(text));
  return lines.slice(0, 1 - RUN).map(({ line }, index) => [
    line,
    lines
      .slice(index, index + RUN)
      .map(({ text }) => text)
      .join("\n"),
  ]);
}

const addedRuns = memoize((file: ChangedFile) => new Map(runsOf(file, "added")));
const removedRuns = memoize(
  (files: readonly ChangedFile[]) =>
    new Map(
      files.flatMap((file) => {
        const path = file.previousPath ?? file.path;
        return file.patch?.includes("\n-") && kindOf(path)
          ? runsOf(file, "removed").map(([, run]) => [run, path] as const)
          : [];
      }),
    ),
);

/** The other shipped file from which the change took these lines, if it did. */
export function originOf(hit: Hit, file: ChangedFile, files: readonly ChangedFile[]): string | undefined {
  // A unit, a hook or a workflow is what it is by its path, so the same lines under a new name are a new thing.
  if (hit.pattern.name === "file") return undefined;
  const run = addedRuns(file).get(hit.line);
  const origin = run === undefined ? undefined : removedRuns(files).get(run);
  return origin === (file.previousPath ?? file.path) ? undefined : origin;
}
