// The workflows and composite actions that a change touches, on both sides.
import { posix } from "node:path";
import { isWorkflowPath, readWorkflow, type Step, type Workflow } from "../../actions/workflows.ts";
import { isRecord } from "../../base/collections.ts";
import { anyValue, parseDocument } from "../../base/document.ts";
import type { Change } from "../../policy/change.ts";
import { namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile, Side } from "../../snapshot/types.ts";
import { versionsOf } from "../versions.ts";
import { workflowIn } from "./required-jobs.ts";
import { joinLines, LONGEST_SOURCE_LINE, MOST_WHOLE_FILES, sidesOf, wholeDiff } from "./source-lines.ts";

export interface WorkflowEdit {
  file: ChangedFile;
  path: string;
  before: Workflow | undefined;
  after: Workflow | undefined;
}

/** `unread` are those that are unreadable, or malformed on either side. */
export function workflowEditsOf(change: Change): { edits: WorkflowEdit[]; unread: ChangedFile[] } {
  const unread: ChangedFile[] = [];
  const edits = change.files
    .filter((file) => namesOf(file).some(isWorkflowPath))
    .flatMap((file): WorkflowEdit[] => {
      const reads = versionsOf(change, file, isWorkflowPath);
      const before = workflowIn(file.previousPath ?? file.path, reads.before);
      const after = workflowIn(file.path, reads.after);
      const readable =
        reads.before.state !== "unreadable" &&
        reads.after.state !== "unreadable" &&
        !before?.problem &&
        !after?.problem;
      if (!readable) unread.push(file);
      return readable ? [{ file, path: file.path, before, after }] : [];
    });
  return { edits, unread };
}

/** A composite action as a workflow of one job, with the inputs that it is `given`. Its lines are not the file's. */
function readAction(path: string, text: string, given?: Step["with"]): Workflow | undefined {
  const parsed = parseDocument(text, "yaml", anyValue);
  const { runs, inputs } = parsed.ok && isRecord(parsed.value) ? parsed.value : {};
  if (!isRecord(runs) || runs.using !== "composite") return undefined;
  const fill = (whole: string, name: string): string => {
    const input = isRecord(inputs) ? inputs[name] : undefined;
    const value = given && (given[name] ?? (isRecord(input) ? input.default : undefined));
    return typeof value === "string" && value.length < LONGEST_SOURCE_LINE ? JSON.stringify(value).slice(1, -1) : whole;
  };
  return readWorkflow(
    path,
    JSON.stringify({ jobs: { action: runs } }).replace(/\$\{\{ ?inputs\.([\w-]+) ?\}\}/g, fill),
  );
}

/** The repository's own composite action that a step uses. */
export function actionOf({ read }: Change, side: Side, step: Step): Workflow | undefined {
  if (!/^\.(?:\/(?!\.\.)[\w.-]+)+\/?$/.test(step.uses ?? "")) return undefined;
  const path = posix.join(step.uses ?? "", "action.yml");
  const found = read.optional({ kind: "file", side, path });
  return found.state === "text" ? readAction(path, found.text, step.with) : undefined;
}

export function actionEditsOf(change: Change): WorkflowEdit[] {
  return change.files
    .filter(({ path }) => /(?:^|\/)action\.ya?ml$/.test(path) && !isWorkflowPath(path))
    .slice(0, MOST_WHOLE_FILES)
    .flatMap((file) => {
      const lines = wholeDiff(change, file);
      const [before, after] = Object.values(sidesOf(lines ?? [])).map((side) => readAction(file.path, joinLines(side)));
      return after ? [{ file, path: file.path, before, after }] : [];
    });
}
