// Whether an edit to a script or a task could change what it proves. One that only adds to it does not.
import { shellCommands } from "../../base/shell.ts";
import { quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { hunksOf, linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { checkCommandsIn, doesWork, namesCheck, softenedCommands } from "./check-commands.ts";
import { isShellScript, softenedScripts } from "./scripts.ts";
import { unmatched } from "./source-lines.ts";
import type { Recipe } from "./tasks.ts";
import { about, notIn } from "./wording.ts";

const MOST_COMPARED = 200;
const LONGEST_SHOWN = 100;
const LONGEST_SHORTCUT = 20;

/** Whether each of the old lists of words lives on in a new one, perhaps with more words. */
function allLiveOn(before: string[][], after: string[][]): boolean {
  const [lost, gained] = [unmatched(before, after, String), unmatched(after, before, String).slice(0, MOST_COMPARED)];
  return (
    lost.length <= MOST_COMPARED && lost.every((words) => gained.some((others) => notIn(words, others).length === 0))
  );
}

export interface ScriptEdit {
  /** What can be said of it. For a task, the end of a sentence about it. */
  detail: string;
  /** Whether it can be seen to prove less, and is not only different. */
  provesLess: boolean;
}

/** Nothing if the edit only adds. `isCheck` says that the task is known to be one, whatever its commands are called. */
export function taskEditOf(
  isCheck: boolean,
  before: Recipe | undefined,
  after: Recipe | undefined,
): ScriptEdit | undefined {
  const shown = ({ script }: Recipe): string => quote(script.trim().replaceAll("\n", "; "), LONGEST_SHOWN);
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
  // Where the two would be cut short, only the words that differ are shown.
  const isLong = Math.max(before.script.length, after.script.length) > LONGEST_SHOWN;
  const differing = isLong ? differenceOf(old.flat(), now.flat()) : undefined;
  const isEmptied = now.length === 0 && (isCheck || old.length > 0 || !onlyTidies(before.script));
  return {
    detail:
      differing ?? (shown(before) === shown(after) ? "is edited" : `goes from ${shown(before)} to ${shown(after)}`),
    provesLess: isEmptied || checksIn(after.script).length < checksIn(before.script).length,
  };
}

const onlyTidies = (script: string): boolean =>
  shellCommands(script).every(({ words }) => /^(?:rm|rimraf|mkdir|cp|echo)$/.test(words[0] ?? ""));

function differenceOf(before: string[], after: string[]): string | undefined {
  const some = (verb: string, these: string[], others: string[]): string[] =>
    about(
      notIn(these, others),
      (texts) => `${verb} ${quoteSome(texts.map((text) => text.trim().slice(0, LONGEST_SHOWN)))}`,
    );
  return [...some("loses", before, after), ...some("gains", after, before)].join(", and ") || undefined;
}

const checksIn = (script: string): string[] =>
  checkCommandsIn(script).flatMap(({ purpose, text }) => (namesCheck(purpose) ? text : []));

const COMMENT = /^\s*(?:$|#|\/\/|\/?\*)/;
const SUCCEEDS = /^\s*(?:(?:process|sys|os)\.)?exit(?:\(0?\)| 0)/i;
const FAILS = /\bexit(?:\(| |Code = )[1-9$]|^\s*(?:await |return )?(?:raise|throw|abort|assert|fail)\b|^set -\w*e/i;

/** A statement that only calls a function, as a script calls each of its checks. */
const CALL = /^\s*(?:await )?([\w.]+)\(.*\);?\s*$/;

/** Nothing if the edit only adds. */
export function fileEditOf(change: Change, file: ChangedFile): ScriptEdit | undefined {
  const weaker = (what = "is edited"): ScriptEdit => ({ detail: `it ${what}`, provesLess: true });
  if (!file.before || !file.after) return weaker(file.after ? "is new" : "is deleted");
  if (file.patch === null) return weaker("cannot be compared");
  const softened = isShellScript(file) ? softenedScripts(change, file) : [];
  if (softened.length > 0) return { detail: softened.join("; "), provesLess: true };
  const linesOfCode = (kind: "removed" | "added"): string[] =>
    linesOf(file, kind).flatMap(({ text }) => (COMMENT.test(text) ? [] : text.slice(0, 500).trim()));
  const [before, after] = [linesOfCode("removed"), linesOfCode("added")];
  const matching = (pattern: RegExp): string[][] =>
    [before, after].map((lines) => lines.filter((line) => pattern.test(line)));
  const [[exits = [], newExits = []], [failures = [], newFailures = []]] = [matching(SUCCEEDS), matching(FAILS)];
  // In a long stretch of new code, an exit most likely ends a stub, a subshell or a mode of its own.
  const gainedExit = newExits.length > exits.length ? newExits[0] : undefined;
  const passes = (exit: string): string => `gains a way to pass, ${quote(exit.trim(), LONGEST_SHOWN)}`;
  const [shortcut] = (gainedExit === undefined ? [] : (file.patch.match(/(?:^\+.*\n?)+/gm) ?? []))
    .map((run) => run.split(/\n?^\+/m).filter((line) => !COMMENT.test(line)))
    .flatMap((lines) => (lines.length > LONGEST_SHORTCUT ? [] : lines.filter((line) => SUCCEEDS.test(line))));
  if (shortcut !== undefined) return weaker(passes(shortcut));
  if (newFailures.length < failures.length)
    return weaker(`loses a way to fail, ${quote(unmatched(failures, newFailures, String)[0] ?? "", LONGEST_SHOWN)}`);
  const wordsOf = (line: string): string[] => line.match(/[\w-]+|[<>=!]+/g) ?? [];
  if (
    file.previousPath === undefined &&
    allLiveOn(
      before.map(wordsOf).filter(({ length }) => length > 0),
      after.map(wordsOf),
    )
  )
    return gainedExit === undefined ? undefined : { detail: `it ${passes(gainedExit)}`, provesLess: false };
  const [checks = [], newChecks = []] = [before, after].map((lines) =>
    isShellScript(file) ? checksIn(lines.join("\n")) : lines.filter((line) => namesCheck(CALL.exec(line)?.[1] ?? "")),
  );
  if (newChecks.length < checks.length) return weaker(differenceOf(checks, newChecks));
  const what = file.previousPath === undefined ? differenceOf(before, after) : `was ${quote(file.previousPath)}`;
  // To lose only some lines is mostly to lose entries of a list, which may as well be a list of exceptions.
  const isEmptied =
    before.length > 0 &&
    hunksOf(file)
      .flat()
      .every(({ kind, text }) => kind === "removed" || COMMENT.test(text));
  return { detail: `it ${what ?? "is edited"}`, provesLess: isEmptied };
}
