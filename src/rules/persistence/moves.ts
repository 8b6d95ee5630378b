// Code that the change took from another file starts nothing new.
import { fileKindOf } from "../../classifier/file-kinds.ts";
import type { Hit } from "../../classifier/match.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { FileScan } from "./scans.ts";

/** One line such as `while True:` is the same everywhere, so a move is recognised by this many in a row. */
const RUN = 4;

/** Each line of one kind, by number, with the lines after it. */
function runsOf(file: ChangedFile, kind: "added" | "removed"): [number, string][] {
  const lines = linesOf(file, kind)
    .map(({ line, text }) => ({ line, text: ownWords(text) }))
    .filter(({ text }) => /\w/.test(text));
  return lines.slice(0, 1 - RUN).map(({ line }, index) => [
    line,
    lines
      .slice(index, index + RUN)
      .map(({ text }) => text)
      .join("\n"),
  ]);
}

/** Code that leaves its class reaches the same things through another name. */
function ownWords(text: string): string {
  return text.replace(/\b(?:this|self|ctx|deps)\./g, "").trim();
}

function removesAny(patch: string, lines: ReadonlySet<string>): boolean {
  for (let start = patch.indexOf("\n-"); start >= 0; start = patch.indexOf("\n-", start + 1)) {
    const end = patch.indexOf("\n", start + 1);
    if (lines.has(ownWords(patch.slice(start + 2, end < 0 ? undefined : end)))) return true;
  }
  return false;
}

/** For each hit whose lines the change took from another shipped file, that file. */
export function originsOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  const wanted = new Set(scans.flatMap(({ hits }) => hits.map(({ text }) => ownWords(text))));
  const removed = new Map<string, string>();
  for (const file of wanted.size > 0 ? files : []) {
    const path = file.previousPath ?? file.path;
    if (!fileKindOf(path) || !removesAny(file.patch ?? "", wanted)) continue;
    for (const [, run] of runsOf(file, "removed")) removed.set(run, path);
  }
  const origins = new Map<Hit, string>();
  for (const { file, hits } of removed.size > 0 ? scans : []) {
    const added = new Map(runsOf(file, "added"));
    // A unit, a hook or a workflow is what it is by its path, so the same lines under a new name are a new thing.
    for (const hit of hits.filter(({ pattern }) => pattern.name !== "file")) {
      const origin = removed.get(added.get(hit.line) ?? "");
      if (origin !== undefined && origin !== (file.previousPath ?? file.path)) origins.set(hit, origin);
    }
  }
  return origins;
}
