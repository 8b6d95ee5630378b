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

/** The end of a sentence about the task, or nothing if the edit needs no telling. */
export function describeTaskEdit(
  isCheck: boolean,
  before: Recipe | undefined,
  after: Recipe | undefined,
): string | undefined {
  const shown = ({ script }: Recipe): string => quote(script.trim().replaceAll("\n", "; "), 100);
  if (!after) return before && "is removed";
  if (!before) return `is new, as ${shown(after)}`;
  const dropped = notIn(before.needs, after.needs);
  if (dropped.length > 0) return `no longer runs ${quoteSome(dropped)} first`;
  if (before.script === after.script) return undefined;
  const checksOf = ({ script }: Recipe) => checkCommandsIn(script, { isCheck });
  const [softened] = softenedCommands(checksOf(before), checksOf(after));
  if (softened !== undefined) return `is softened, as ${softened}`;
  const workOf = ({ script }: Recipe): string[][] =>
    shellCommands(script)
      .filter(doesWork)
      .map(({ words }) => words.filter((word) => !/^\d+$/.test(word)));
  const [old, now] = [workOf(before), workOf(after)];
  // A task that checks nothing matters only when it comes to do less.
  if (allLiveOn(old, now) || (!isCheck && !namesCheck(before.script) && now.length >= old.length)) return undefined;
  return shown(before) === shown(after) ? "is edited" : `goes from ${shown(before)} to ${shown(after)}`;
}

const SAYS_NOTHING = /^\s*(?:$|#|\/\/|\/?\*|(?:echo|printf|print|puts|console\.\w+)\b)/;
const LEAVES_EARLY = /^\s*(?:(?:process|sys|os)\.)?exit(?:\(0?\)| 0)/i;

/** What can be said of the edit, which may be nothing. Undefined if it needs no telling. */
export function describeFileEdit(change: Change, file: ChangedFile): string[] | undefined {
  if (file.patch === null || !file.before || !file.after || file.previousPath !== undefined) return [];
  const softened = isShellScript(file) ? softenedScripts(change, file) : [];
  if (softened.length > 0) return softened;
  const [before = [], after = []] = (["removed", "added"] as const).map((kind) =>
    linesOf(file, kind).flatMap(({ text }) => (SAYS_NOTHING.test(text) ? [] : text.slice(0, 500))),
  );
  const leaves = (lines: string[]): number => lines.filter((line) => LEAVES_EARLY.test(line)).length;
  const wordsOf = (line: string): string[] => line.match(/[\w-]+|[<>=!]+/g) ?? [];
  return leaves(after) <= leaves(before) &&
    allLiveOn(
      before.map(wordsOf).filter(({ length }) => length > 0),
      after.map(wordsOf),
    )
    ? undefined
    : [];
}
