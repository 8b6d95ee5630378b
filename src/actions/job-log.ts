import { stripVTControlCharacters } from "node:util";
import { unique } from "../base/collections.ts";
import { normalize, shorten } from "../base/text.ts";

const MOST_LINES = 14;
const LONGEST_LINE = 240;
/** What follows an error often says where, or what was expected. */
const LINES_AFTER = 3;

const STAMP = /^\uFEFF?(\d{4}-\d\d-\d\dT[\d:.]+Z) ?/;
const ERROR_MARK = "##[error]";
const STEP_START = "##[group]Run ";

/** How compilers, linters and test runners open the report of one fault. */
const FAULTS = [
  /^##\[error\]/,
  /(?:^|[\s:])(?:fatal error|error|ERROR)(?: [A-Z]+\d+|\[\w+\])?:/,
  /^\s*(?:\[ERROR\]|E {3}|panic:|fatal:|thread '.*' .*panicked)/,
  /^\s*(?:--- FAIL|FAIL(?:ED)?\b|Failed \S+ \[|not ok \d|[●✗✘✖×] |\d+\) \S)/,
  /^\s*\d+:\d+\s+error\s|^\S+\.\w+:\d+:\d+: (?!warning|note)/,
];
/** Tests that pass log these too, so one counts only after a fault, or where there is no other. */
const EXCEPTION = /^\s*[\w.]*(?:Error|Exception)(?: \[\w+\])?:/;
/** What a passing run prints as well. */
const HARMLESS = /^\s*(?:[✓✔√]|ok\b|PASS|● Console|# Subtest|(?:npm )?warn)/i;
/** ESLint names the file, and Python the place, before the error. */
const PLACE_BEFORE = /^\S*\/\S+$|^> {2}|^\s+File ".*", line \d/;
const RULER = /^\s*[-=_⎯~^]{3,}(?:\[[\d/]+\]⎯*)?$/;
const FOREIGN_FRAME = /^\s+at .*(?:node_modules|node:)/;

/** The runner's own last word on a step, which names no cause. */
export function isExitNotice(line: string): boolean {
  return /(?:^|\])(?:Process completed with exit code \d+|The process '.*' failed with exit code \d+)\.?$/.test(line);
}

/** The first lines of some messages, each message with a fair share. */
export function excerptOf(messages: readonly string[]): string[] {
  const distinct = unique(messages.filter((message) => message.trim()));
  const share = Math.max(Math.floor(MOST_LINES / distinct.length), LINES_AFTER + 1);
  return distinct
    .flatMap((message) =>
      normalize(stripVTControlCharacters(message))
        .split("\n")
        .filter((line) => line.trim())
        .slice(0, share),
    )
    .slice(0, MOST_LINES)
    .map((line) => shorten(line.trimEnd(), LONGEST_LINE));
}

/** What the failed step printed, without its command and environment. Steps before it may have failed and been let pass. */
function stepOutput(log: string, startedAt: string | null | undefined): string[] {
  const rows = log.split("\n");
  const start = Date.parse(startedAt ?? "");
  const isInStep = (row: string): boolean => !(Date.parse(STAMP.exec(row)?.[1] ?? "") < start);
  const marked = rows.findIndex((row) => row.includes(ERROR_MARK) && isInStep(row));
  if (marked < 0) return [];
  const header = rows.slice(0, marked).findLastIndex((row) => row.includes(STEP_START));
  const headerEnd = header < 0 ? -1 : rows.findIndex((row, index) => index > header && row.includes("##[endgroup]"));
  const next = rows.findIndex(
    (row, index) => index > marked && (row.includes(STEP_START) || /Post job cleanup|Cleaning up orphan/.test(row)),
  );
  return rows
    .slice((headerEnd < marked ? headerEnd : header) + 1, next < 0 ? undefined : next)
    .map((row) => stripVTControlCharacters(row.slice(0, 2000).replace(STAMP, "")).trimEnd())
    .map((line) => line.slice(line.lastIndexOf("\r") + 1))
    .filter(
      (line) => line !== "" && !/^##\[(?:group|endgroup|debug|warning)\]/.test(line) && !FOREIGN_FRAME.test(line),
    );
}

/** The first errors of the failed step in a job's log, or its last lines where none stands out. */
export function stepErrors(log: string, startedAt?: string | null): string[] {
  const output = stepOutput(log, startedAt).filter((line) => !isExitNotice(line) && !RULER.test(line));
  const isFault = (line: string): boolean => !HARMLESS.test(line) && FAULTS.some((fault) => fault.test(line));
  const firstFault = output.findIndex(isFault);
  const kept = new Set<number>();
  let left = 0;
  for (const [index, line] of output.entries()) {
    if (kept.size >= MOST_LINES) break;
    if (isFault(line) || (index > firstFault && EXCEPTION.test(line))) {
      const place = [index - 1, index - 2].find((earlier) => PLACE_BEFORE.test(output[earlier] ?? ""));
      if (place !== undefined) kept.add(place);
      left = LINES_AFTER + 1;
    } else if (HARMLESS.test(line)) left = 0;
    if (left-- > 0) kept.add(index);
  }
  const lines = kept.size > 0 ? output.filter((_, index) => kept.has(index)) : output.slice(-MOST_LINES);
  return lines.slice(0, MOST_LINES).map((line) => shorten(line.replace(ERROR_MARK, ""), LONGEST_LINE));
}
