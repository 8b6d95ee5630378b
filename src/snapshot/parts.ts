import { jsonRecord } from "../base/json.ts";
import { byText } from "../base/text.ts";
import { namesOf } from "./diff.ts";
import { sha256 } from "./digest.ts";
import { placedEdits } from "./edits.ts";
import type { ChangedFile } from "./types.ts";

/** What the file was, what it became, and a hash of the edit between them. */
type Part = [before: string, after: string, edit: string];

const hash = (value: unknown): string => sha256(JSON.stringify(value)).slice(-16);

/** A merge of the base leaves this as it was. */
function editOf(file: ChangedFile): string {
  const lines = file.patch === null ? file.after?.oid : placedEdits(file.patch);
  return hash([namesOf(file), file.before?.mode === file.after?.mode || file.after?.mode, lines]);
}

function endsOf({ previousPath = "", before, after }: ChangedFile): [string, string] {
  return [`${previousPath}:${before?.oid.slice(0, 16)}`, `${after?.mode}:${after?.oid.slice(0, 16)}`];
}

/** Each file's part in a change. */
export function changeParts(files: readonly ChangedFile[]): Record<string, Part> {
  return Object.fromEntries(files.map((file) => [file.path, [...endsOf(file), editOf(file)]]));
}

/** The files whose part is not what it was in an earlier change, given as JSON. One that has left the change is among them. */
export function pathsThatDiffer(earlier: string, files: readonly ChangedFile[]): string[] | undefined {
  const parts = jsonRecord(earlier);
  if (!parts) return undefined;
  const then = new Map(Object.entries(parts));
  const differing = files.filter((file) => {
    const part = then.get(file.path);
    if (!Array.isArray(part)) return true;
    const [before, after] = endsOf(file);
    // Where the base has left the file alone its content decides, which also sees the same lines in another place.
    return part[0] === before ? part[1] !== after : part[1] !== after && part[2] !== editOf(file);
  });
  const now = new Set(files.flatMap(namesOf));
  return [...differing.map(({ path }) => path), ...[...then.keys()].filter((path) => !now.has(path))].sort(byText);
}
