import { readFileSync } from "node:fs";
import { validateSnapshot } from "../generated/snapshot.ts";
import { isRecord } from "../base/collections.ts";
import { explainErrors } from "../base/schema-errors.ts";
import { messageOf, normalize, quote, UserError } from "../base/text.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { createFile, replaceFile } from "./files.ts";

/** Written as the very text that the report's hash is of. Only an older snapshot is ever replaced. */
export function saveSnapshot(path: string, snapshot: Snapshot): void {
  const text = JSON.stringify(snapshot);
  if (createFile(path, text)) return;
  const old = readFileSync(path, "utf8");
  if (old !== "" && !/^\{"version":\d+,.*"takenAt":/.test(old.slice(0, 200)))
    throw new UserError(`${quote(path)} exists and is no snapshot. Choose another name.`);
  replaceFile(path, text);
}

export function loadSnapshot(path: string): Snapshot {
  let value: unknown;
  try {
    value = JSON.parse(normalize(readFileSync(path, "utf8")));
  } catch (error) {
    throw new UserError(`${quote(path)} could not be read as a snapshot: ${quote(messageOf(error))}.`, {
      cause: error,
    });
  }
  if (validateSnapshot(value)) return value;
  if (isRecord(value) && typeof value.version === "number" && value.version > 1) {
    throw new UserError(
      `${quote(path)} has format version ${value.version}, from a later release. Upgrade review-gate.`,
    );
  }
  const [fault] = explainErrors(validateSnapshot.errors ?? []);
  throw new UserError(
    `${quote(path)} is not a snapshot. ${fault?.message} Save one with \`review-gate check --head REF --snapshot FILE\`.`,
  );
}
