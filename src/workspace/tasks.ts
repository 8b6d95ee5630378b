import { existsSync, readdirSync } from "node:fs";
import { assignmentLoader } from "../evidence/assignment.ts";
import { documentPaths, EVIDENCE_FOLDER } from "../policy/places.ts";
import { receiptLoader } from "../evidence/receipt.ts";
import type { Finding } from "../findings/finding.ts";
import { suggest } from "../base/schema-errors.ts";
import { byText, quote, UserError } from "../base/text.ts";
import type { PlannedTask } from "../planning/plan.ts";
import { insideRepository, readTextIfAny } from "./files.ts";

/** The folders in the working tree's .review-gate. */
export function folderIds(root: string): string[] {
  const folder = insideRepository(root, EVIDENCE_FOLDER);
  return existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true })
        .filter((entry) => !entry.isFile())
        .map(({ name }) => name)
        .sort(byText)
    : [];
}

function textsAt(root: string, paths: readonly string[]): { path: string; text: string }[] {
  return paths.flatMap((path) => {
    const text = readTextIfAny(insideRepository(root, path));
    return text === null ? [] : [{ path, text }];
  });
}

export function isDone(root: string, id: string): boolean {
  const receipts = textsAt(root, documentPaths(id, "receipt")).flatMap(
    ({ path, text }) => receiptLoader.fromText(text, path).loaded,
  );
  return receipts.some(({ value }) => value.lifecycle_state === "complete");
}

/** Every assignment in the working tree. `ids` includes those that are not valid. */
export function readTasks(root: string): { tasks: PlannedTask[]; ids: string[]; findings: Finding[] } {
  const all = folderIds(root).flatMap((id) =>
    textsAt(root, documentPaths(id, "assignment")).map(({ path, text }) => ({
      id,
      ...assignmentLoader.fromText(text, path),
    })),
  );
  return {
    tasks: all.flatMap(({ id, loaded }) => loaded.map((each) => ({ ...each, id, done: isDone(root, id) }))),
    ids: all.map(({ id }) => id),
    findings: all.flatMap(({ findings }) => findings),
  };
}

export function unknownAssignment(root: string, id: string): UserError {
  const { ids } = readTasks(root);
  const hint = ids.length > 0 ? suggest(id, ids) : `Write ${quote(`${EVIDENCE_FOLDER}/${id}/assignment.yml`)}.`;
  return new UserError(`There is no assignment ${quote(id)}. ${hint}`);
}
