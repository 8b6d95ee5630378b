import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { fileKindOf } from "../../classifier/file-kinds.ts";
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

/** For the hits of a file, the other shipped file from which the change took their lines, if it did. */
export function originFinder(files: readonly ChangedFile[]): (file: ChangedFile) => (hit: Hit) => string | undefined {
  let removed: Map<string, string> | undefined;
  return (file) => {
    removed ??= new Map(
      files.flatMap((other) => {
        const path = other.previousPath ?? other.path;
        return other.patch?.includes("\n-") && fileKindOf(path)
          ? runsOf(other, "removed").map(([, run]) => [run, path] as const)
          : [];
      }),
    );
    const added = new Map(removed.size > 0 ? runsOf(file, "added") : []);
    return ({ pattern, line }) => {
      // A unit, a hook or a workflow is what it is by its path, so the same lines under a new name are a new thing.
      const origin = pattern.name === "file" ? undefined : removed?.get(added.get(line) ?? "");
      return origin === (file.previousPath ?? file.path) ? undefined : origin;
    };
  };
}
