import { memoize } from "../base/collections.ts";
import type { ChangedFile, Entry } from "./types.ts";

export interface DiffLine {
  kind: "added" | "removed" | "context";
  /** The line in the new file. For a removed line, the line that now stands where it was. */
  line: number;
  text: string;
}

/** The hunks of one file's unified diff, each as its lines. */
export function parsePatch(patch: string): DiffLine[][] {
  const hunks: DiffLine[][] = [];
  let hunk: DiffLine[] = [];
  let line = 0;
  for (const row of patch.split("\n")) {
    const mark = row[0];
    if (mark === "@") {
      const [, start, length] = /^@@ -[\d,]+ \+(\d+)(?:,(\d+))?/.exec(row) ?? [];
      // An empty range names the line before it.
      line = Number(start) + (length === "0" ? 1 : 0);
      hunks.push((hunk = []));
    } else if (mark === "+" || mark === "-" || mark === " ") {
      const text = row.slice(row[1] === "\uFEFF" ? 2 : 1, row.endsWith("\r") ? -1 : undefined);
      if (mark === "-") hunk.push({ kind: "removed", line, text });
      else hunk.push({ kind: mark === "+" ? "added" : "context", line: line++, text });
    }
  }
  return hunks;
}

export const hunksOf = memoize((file: ChangedFile): DiffLine[][] => parsePatch(file.patch ?? ""));

/** Parsed afresh, since rules that look at every file would otherwise keep every line of a huge change. */
export function linesOf(file: ChangedFile, kind: DiffLine["kind"]): DiffLine[] {
  return parsePatch(file.patch ?? "").flatMap((hunk) => hunk.filter((line) => line.kind === kind));
}

/** Both names of a renamed file, else its one. */
export function namesOf(file: ChangedFile): string[] {
  return file.previousPath === undefined ? [file.path] : [file.path, file.previousPath];
}

export function isRegular(entry: Entry | null): boolean {
  return entry?.mode.startsWith("100") ?? false;
}

const BINARY_ENDINGS = new Set(
  `png jpg jpeg gif webp avif heic ico icns bmp tif tiff psd pdf woff woff2 otf ttf eot
  mp3 mp4 m4a m4v mov avi mkv webm wav ogg flac zip gz xz tgz bz2 zst 7z jar
  whl wasm exe dll so dylib class pyc bin docx xlsx pptx sqlite sqlite3 parquet npy onnx`.split(/\s+/),
);

/** A name proves nothing about content. It only says that a file with no lines is no surprise. */
export function hasBinaryName(path: string): boolean {
  return BINARY_ENDINGS.has(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
}
