// Whether an edit to a script or a task could change what it proves. One that only adds to it does not.
import { shellCommands } from "../../base/shell.ts";
import { quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { checkCommandsIn, doesWork, namesCheck, softenedCommands } from "./check-commands.ts";
import { isShellScript, softenedScripts } from "./scripts.ts";
import { unmatched } from "./source-lines.ts";
import type { Recipe } from "./tasks.ts";
import { notIn } from "./wording.ts";

const MOST_COMPARED = 200;

/** Whether each of the old lists of words lives on in a new one, perhaps with more words. */
function allLiveOn(before: string[][], after: string[][]): boolean {
  const [lost, gained] = [unmatched(before, after, String), unmatched(after, before, String).slice(0, MOST_COMPARED)];
  return (
    lost.length <= MOST_COMPARED && lost.every((words) => gained.some((others) => notIn(words, others).length === 0))
  );
}

export interface ScriptEdit {
  /** What can be said of it. For a task, the end of a sentence about it. */
  detail?: string;
  /** Whether it can be seen to prove less, and is not only different. */
  provesLess: boolean;
}

/** Nothing if the edit only adds. `isCheck` says that the task is known to be one, whatever its commands are called. */
export function taskEditOf(
  isCheck: boolean,
  before: Recipe | undefined,
  after: Recipe | undefined,
): ScriptEdit | undefined {
  const shown = ({ script }: Recipe): string => quote(script.trim().replaceAll("\n", "; "), 100);
  if (!after) return before && { detail: "is removed", provesLess: isCheck };
  if (!before) return { detail: `is new, as ${shown(after)}`, provesLess: isCheck };
  const dropped = notIn(before.needs, after.needs);
  if (dropped.length > 0)
    return {
      detail: `no longer runs ${quoteSome(dropped)} first`,
      provesLess: dropped.some(namesCheck) || dropped.length === before.needs.length,
    };
  if (before.script === after.script) return undefined;
  const [softened] = softenedCommands(
    checkCommandsIn(before.script, { isCheck }),
    checkCommandsIn(after.script, { isCheck }),
  );
  if (softened !== undefined) return { detail: `is softened, as ${softened}`, provesLess: true };
  const workOf = ({ script }: Recipe): string[][] =>
    shellCommands(script)
      .filter(doesWork)
      .map(({ words }) => words.filter((word) => !/^\d+$/.test(word)));
  const [old, now] = [workOf(before), workOf(after)];
  if (old.length > 0 && allLiveOn(old, now)) return undefined;
  return {
    detail: shown(before) === shown(after) ? "is edited" : `goes from ${shown(before)} to ${shown(after)}`,
    provesLess: now.length === 0 || checkCount(after.script) < checkCount(before.script),
  };
}

const checkCount = (script: string): number =>
  checkCommandsIn(script).filter(({ purpose }) => namesCheck(purpose)).length;

const COMMENT = /^\s*(?:$|#|\/\/|\/?\*)/;
const SUCCEEDS = /^\s*(?:(?:process|sys|os)\.)?exit(?:\(0?\)| 0)/i;
const FAILS = /\bexit(?:\(| |Code = )[1-9$]|^\s*(?:raise|throw|abort|assert|fail)\b|^set -\w*e/i;

/** Nothing if the edit only adds. */
export function fileEditOf(change: Change, file: ChangedFile): ScriptEdit | undefined {
  if (file.patch === null || !file.before || !file.after) return { provesLess: true };
  const softened = isShellScript(file) ? softenedScripts(change, file) : [];
  if (softened.length > 0) return { detail: softened.join("; "), provesLess: true };
  const [before = [], after = []] = (["removed", "added"] as const).map((kind) =>
    linesOf(file, kind).flatMap(({ text }) => (COMMENT.test(text) ? [] : text.slice(0, 500))),
  );
  const growth = (pattern: RegExp): number =>
    after.filter((line) => pattern.test(line)).length - before.filter((line) => pattern.test(line)).length;
  if (growth(SUCCEEDS) > 0 || growth(FAILS) < 0) return { provesLess: true };
  const wordsOf = (line: string): string[] => line.match(/[\w-]+|[<>=!]+/g) ?? [];
  if (
    file.previousPath === undefined &&
    allLiveOn(
      before.map(wordsOf).filter(({ length }) => length > 0),
      after.map(wordsOf),
    )
  )
    return undefined;
  const losesChecks = isShellScript(file) && checkCount(after.join("\n")) < checkCount(before.join("\n"));
  return { provesLess: losesChecks || (after.length === 0 && before.length > 0) };
}
