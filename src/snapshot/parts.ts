import { namesOf } from "./diff.ts";
import { sha256 } from "./digest.ts";
import type { ChangedFile } from "./types.ts";

/** Each file's part in a change: its added and removed lines wherever they stand, so that a merge of the base keeps it. */
export function changeParts(files: readonly ChangedFile[]): Record<string, string> {
  return Object.fromEntries(
    files.map((file) => {
      const edit = file.patch?.match(/^[+-].*/gm) ?? (file.patch === null ? file.after?.oid : []);
      return [file.path, sha256(JSON.stringify([namesOf(file), file.after?.mode, edit])).slice(-16)];
    }),
  );
}
