import type { Site } from "../source.ts";
import { outsideInterface } from "./interface.ts";
import { endless, inEndlessLoop, keepsTicking, mainLoop, notOneShot, rearms, requeues } from "./loops.ts";
import { leftRunning, longLivedChild, meantForBackground, notAwaited } from "./processes.ts";
import { creates, definedAt, firstStart, givenPeriod, inJob, inJobTable } from "./scope.ts";
import { staysOpen } from "./sockets.ts";
import { savesFile, written, writtenHere } from "./writes.ts";

/** It is made while matching, and so holds for every match. */
export const NAMED_START = "named-start";

/** What a pattern's `judge` can name. Each must hold for a match to count. */
export const judgements: Readonly<Record<string, (site: Site) => boolean>> = {
  called,
  creates,
  endless,
  "first-start": firstStart,
  "given-period": givenPeriod,
  "in-endless-loop": inEndlessLoop,
  "in-job": inJob,
  "in-job-table": inJobTable,
  "keeps-ticking": keepsTicking,
  "left-running": leftRunning,
  "long-lived-child": longLivedChild,
  "main-loop": mainLoop,
  "meant-for-background": meantForBackground,
  [NAMED_START]: () => true,
  "new-file": newFile,
  "not-awaited": notAwaited,
  "not-one-shot": notOneShot,
  "outside-interface": outsideInterface,
  rearms,
  requeues,
  "saves-file": savesFile,
  "stays-open": staysOpen,
  written,
  "written-here": writtenHere,
};

/** What stands before a name in a prototype, or in a definition whose parameters follow on later lines. */
const TYPED =
  /^\s*(?:(?:public|private|protected|internal|static|void|int|bool|Task)\b[\w<>[\]?, ]{0,80}\s{1,8}|async )\w*$/;
/** A member of a TypeScript or Go interface. */
const SIGNATURE = /^\s*\w+\([^()]*\)(?:: \w| \(?(?:error\b|\*\w))/;

/** A use of a name, rather than its definition, its import or a native signature. */
export function called({ source, row, column }: Site): boolean {
  const before = source.line(row).slice(0, column);
  if (/^\s*(?:import|from|use|using|export \{)\s(?!\(|var)|\b(?:extern|abstract|declare)\s/.test(before)) return false;
  if (TYPED.test(before) || before.endsWith("class ") || SIGNATURE.test(source.code[row] ?? "")) return false;
  if (/\binterface \{$/.test(source.line(source.ancestors(row)[0] ?? -1))) return false;
  return definedAt(source, row) === undefined || /[({=]/.test(before.replace(/^func \([^()]*\)/, ""));
}

/** The first line of code in a file that had none. What is later added to it is an edit. */
function newFile({ source, row }: Site): boolean {
  const first = source.text.findIndex((line) => line.trim() && !line.startsWith("#!"));
  return row === first && source.rows.every(({ changed, text }) => changed || !text);
}
