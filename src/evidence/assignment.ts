import { unique } from "../base/collections.ts";
import { parseDocument, type Format, type Parsed } from "../base/document.ts";
import { globFaults } from "../base/globs.ts";
import type { Fault } from "../base/schema-errors.ts";
import { quote } from "../base/text.ts";
import { finding, type Finding } from "../findings/finding.ts";
import { validateAssignment, type Assignment } from "../generated/assignment.ts";
import type { Change } from "../policy/change.ts";
import { documentPaths, idsOfBranch, placesOf } from "../policy/places.ts";
import { namesOf } from "../snapshot/diff.ts";
import { attachmentsOf, combine, documentLoader, type Attachment, type Loaded } from "./attachments.ts";
import { receiptLoader, UNFINISHED_STATES } from "./receipt.ts";

export type { Assignment };

export interface BoundAssignment extends Loaded<Assignment> {
  id: string;
  /** The PR brings it. The base's copy is authority. */
  selfDeclared: boolean;
}

export function parseAssignment(text: string, format: Format): Parsed<Assignment> {
  return parseDocument(text, format, validateAssignment, (assignment) => [
    ...globFaults(assignment.scope.paths, ["scope", "paths"]),
    ...globFaults(assignment.scope.forbidden ?? [], ["scope", "forbidden"]),
    ...specFaults(assignment),
  ]);
}

function specFaults({ acceptance_specs: specs = [] }: Assignment): Fault[] {
  const plain = (value: string | number): string => String(value).trim().replace(/\s+/g, " ");
  return specs.flatMap(({ id, positive, negative, boundary }, index) => {
    const faults: Fault[] = [];
    const fault = (key: string, problem: string, fix: string): number =>
      faults.push({ at: ["acceptance_specs", index, key], message: `The spec ${quote(id)} ${problem}.`, fix });
    if (specs.findIndex((other) => other.id === id) < index)
      fault("id", "is given twice", "Give each spec its own id.");
    if (plain(boundary.inside) === plain(boundary.outside)) {
      fault(
        "boundary",
        `has ${quote(plain(boundary.inside))} on both sides of its boundary`,
        "Give the last case that works and the first that does not.",
      );
    }
    const refused = new Set(negative.map(plain));
    const both = positive.find((each) => refused.has(plain(each)));
    if (both) fault("negative", `has ${quote(both)} as a positive and a negative case`, "Keep it on one side.");
    return faults;
  });
}

export function acceptanceCommands({ acceptance_commands, acceptance_specs = [] }: Assignment): string[] {
  return unique(
    [...acceptance_commands, ...acceptance_specs.map(({ command }) => command)].map((command) => command.trim()),
  );
}

export const assignmentLoader = documentLoader("scope/invalid-assignment", parseAssignment);

/** The base holds a receipt for finished work in this folder. After a stop midway, the work and its assignment go on. */
export function isFinished(change: Change, id: string): boolean {
  return documentPaths(id, "receipt")
    .flatMap((path) => receiptLoader.fromPath(change, "base", path).loaded)
    .some(({ value }) => !UNFINISHED_STATES.includes(value.lifecycle_state));
}

/** The assignment of finished work is history, unless the PR takes that work up again. */
function isOfFinishedWork(change: Change, path: string): boolean {
  const id = placesOf(change.registry)(path)?.id;
  const isResumed = attachmentsOf(change).all.some((each) => each.id === id && each.kind !== "assignment");
  return id !== undefined && !isResumed && isFinished(change, id);
}

/** Whether the path holds an assignment that a worker may still be held to. */
export function isLiveAssignment(change: Change, path: string): boolean {
  return placesOf(change.registry)(path)?.kind === "assignment" && !isOfFinishedWork(change, path);
}

/**
 * The assignments that this change answers to. A folder binds when the PR puts evidence or an assignment in it, when
 * the author names it, or when an agent's branch is named after it.
 */
export function bindAssignments(
  change: Change,
  agentWritten: boolean,
): { assignments: BoundAssignment[]; findings: Finding[]; merged: Attachment[] } {
  const { snapshot, files, read } = change;
  const attached = attachmentsOf(change).all;
  const merged = attached.filter(
    ({ kind, file }) =>
      kind === "assignment" && file.before && isOfFinishedWork(change, file.previousPath ?? file.path),
  );
  const all = attached.filter((each) => !merged.includes(each));
  const brought = all.filter(({ kind }) => kind === "assignment");
  // A PR that only writes assignments plans work, and is not held to them.
  const onlyPlans = brought.length > 0 && files.flatMap(namesOf).every((path) => placesOf(change.registry)(path));
  const worked = all.filter(({ kind }) => kind !== "assignment" || !onlyPlans).flatMap(({ id }) => id ?? []);
  const branchIds =
    agentWritten && !onlyPlans ? idsOfBranch(snapshot.head.ref).filter((id) => !isFinished(change, id)) : [];
  const ids = unique([...worked, ...(snapshot.workId === undefined ? [] : [snapshot.workId]), ...branchIds]);

  const held = ids.map((id) => {
    const paths = documentPaths(id, "assignment").filter(
      (path) => read.optional({ kind: "file", side: "base", path }).state !== "absent",
    );
    return {
      id,
      selfDeclared: false,
      ...combine(paths.map((path) => assignmentLoader.fromPath(change, "base", path))),
    };
  });
  const declared = brought.map((attachment) => ({
    id: attachment.id ?? "",
    selfDeclared: true,
    ...assignmentLoader.fromAttachment(change, attachment),
  }));
  const assignments = [...held, ...declared.filter(({ id }) => ids.includes(id))].flatMap(
    ({ id, selfDeclared, loaded }) => loaded.map((each) => ({ ...each, id, selfDeclared })),
  );

  const notices = assignments
    .filter(({ selfDeclared }) => selfDeclared)
    .map(({ id, path, value }) => {
      const message = held.some((base) => base.id === id && base.loaded.length > 0)
        ? `The PR edits its own assignment ${quote(id)}. The base's copy still holds, and so does the edit.`
        : `The assignment ${quote(id)} is self-declared: ${quote(value.objective)}.`;
      return finding("scope/self-declared", message, { path });
    });
  return { assignments, merged, findings: [...[...held, ...declared].flatMap(({ findings }) => findings), ...notices] };
}
