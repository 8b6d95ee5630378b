// The workflows and composite actions that a change touches, on both sides.
import { isDeepStrictEqual } from "node:util";
import { isWorkflowPath, readWorkflow, type Trigger, type Workflow } from "../../actions/workflows.ts";
import { isRecord } from "../../base/collections.ts";
import { anyValue, parseDocument } from "../../base/document.ts";
import type { FindingCode } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { versionsOf } from "../versions.ts";
import { workflowIn } from "./required-jobs.ts";
import { ignoresFile, type Signal } from "./signal.ts";
import { joinLines, MOST_WHOLE_FILES, sidesOf, wholeDiff } from "./source-lines.ts";
import { notIn } from "./wording.ts";

export interface WorkflowEdit {
  file: ChangedFile;
  path: string;
  before: Workflow | undefined;
  after: Workflow | undefined;
}

export const isActionPath = (path: string): boolean => /(?:^|\/)action\.ya?ml$/.test(path);

/** A compiler writes an agentic workflow's jobs from Markdown. They run an agent, and change with each of its versions. */
export const isCompiled = (workflow: Workflow | undefined): boolean =>
  workflow?.path.endsWith(".lock.yml") === true && workflow.jobs.some(({ id }) => id === "activation");

export const isSameTrigger = (before: Trigger | undefined, after: Trigger): boolean =>
  isDeepStrictEqual({ ...before, line: after.line }, after);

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

/** Each composite action as a workflow of one job. Its lines are not the file's. */
export function actionEditsOf(change: Change): WorkflowEdit[] {
  return change.files
    .filter(({ path }) => isActionPath(path) && !isWorkflowPath(path))
    .slice(0, MOST_WHOLE_FILES)
    .flatMap((file) => {
      const lines = wholeDiff(change, file);
      const [before, after] = Object.values(sidesOf(lines ?? [])).map((side) => {
        const parsed = parseDocument(joinLines(side), "yaml", anyValue);
        const runs = parsed.ok && isRecord(parsed.value) ? parsed.value.runs : undefined;
        return isRecord(runs) && runs.using === "composite"
          ? readWorkflow(file.path, JSON.stringify({ jobs: { action: runs } }))
          : undefined;
      });
      return after ? [{ file, path: file.path, before, after }] : [];
    });
}

export interface Caused {
  signal: Signal;
  workflow: Workflow | undefined;
  gains: string[];
}

/** Only those who can write to the repository start these, so a gain on any other event is another matter. */
export const isOwnEvent = (event: string): boolean =>
  /^(?:push|release|schedule|workflow_(?:dispatch|call))$/.test(event);

/** Where a file gains nothing that another does not, it takes the other's words, so that the two fold into one finding. */
export function toldAlike(change: Change, code: FindingCode, found: readonly Caused[]): Signal[] {
  const all = found.map(({ signal, workflow, gains }) => ({
    signal,
    causes: [...gains, ...(workflow?.triggers ?? []).flatMap(({ event }) => (isOwnEvent(event) ? [] : `on ${event}`))],
  }));
  const leaders = all
    .slice(0, MOST_WHOLE_FILES)
    .filter(({ signal: { path = "" } }) => !ignoresFile(change, code, path))
    .sort((a, b) => b.causes.length - a.causes.length);
  const led = all.map((each) => ({
    own: each.signal,
    leader: (leaders.find(({ causes }) => notIn(each.causes, causes).length === 0) ?? each).signal,
  }));
  // A folded finding is placed at its first file, of which its words must be true.
  return led
    .sort((a, b) => Number(b.own === b.leader) - Number(a.own === a.leader))
    .map(({ own, leader }) => ({ ...own, message: leader.message, names: leader.names }));
}
