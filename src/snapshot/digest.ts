import { createHash } from "node:crypto";
import { byText } from "../base/text.ts";
import type { ChangedFile, Entry, Snapshot } from "./types.ts";

type Changed = Pick<ChangedFile, "path" | "previousPath" | "before" | "after">;

export interface PathChange {
  path: string;
  before: Entry | null;
  after: Entry | null;
}

export function sha256(text: string | Iterable<string>): string {
  const hash = createHash("sha256");
  for (const piece of typeof text === "string" ? [text] : text) hash.update(piece);
  return `sha256:${hash.digest("hex")}`;
}

/** What `JSON.stringify` gives, a file or a read at a time. As one string it takes several times the memory of the change. */
export function* snapshotText(snapshot: Snapshot): Generator<string> {
  const { files, reads } = snapshot;
  // Inside a string their quotes would be escaped, and no other key has either name.
  for (const part of JSON.stringify({ ...snapshot, files: [], reads: {} }).split(/(?<="files":\[|"reads":\{)/)) {
    yield part;
    if (part.endsWith('"files":['))
      for (const [index, file] of files.entries()) yield (index > 0 ? "," : "") + JSON.stringify(file);
    if (part.endsWith('"reads":{'))
      for (const [index, [key, read]] of Object.entries(reads).entries())
        yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:${JSON.stringify(read)}`;
  }
}

export function snapshotHash(snapshot: Snapshot): string {
  return sha256(snapshotText(snapshot));
}

/** The change without rename detection, on which git and GitHub may differ: a rename is a deletion and an addition. */
export function pathChanges(files: readonly Changed[]): PathChange[] {
  return files
    .flatMap(({ path, previousPath, before, after }) =>
      previousPath === undefined
        ? [{ path, before, after }]
        : [
            { path: previousPath, before, after: null },
            { path, before: null, after },
          ],
    )
    .sort((a, b) => byText(a.path, b.path));
}

/** What a receipt's results are about: each changed path and its new blob. The caller leaves evidence files out. */
export function changeDigest(changes: readonly PathChange[]): string {
  return sha256(changes.map(({ path, after }) => `${path}\0${after?.oid ?? ""}\0`).join(""));
}

/** Equal for two changes only if every path's old and new mode and blob are. An approval carries over on this. */
export function changeFingerprint(files: readonly Changed[]): string {
  return sha256(
    JSON.stringify(
      pathChanges(files).map(({ path, before, after }) => [path, before?.mode, before?.oid, after?.mode, after?.oid]),
    ),
  );
}
