// What one file's patch does to its tests.
import { parsePatch, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { Versions } from "../versions.ts";
import { sidesOf, unmatched, type SourceLine } from "./source-lines.ts";
import { blockAt } from "./test-code.ts";
import { frameworkOf, FUNCTION_NAME, type Framework } from "./test-frameworks.ts";

const LONGEST_LINE = 400;
/** How far below its attribute a test's name may stand. */
const MARK_REACH = 12;

/** The test still runs, and records a known fault. */
export const EXPECTS_FAILURE = /^[^"'`]*(?:\bxfail|expectedFailure|\.fail(?:s|ing)?)\b/;
/** On a new test, these say that it is run on request, is yet to be built, or records a known fault. */
const BY_CONVENTION = new RegExp(
  String.raw`^#\[ignore\]|^(?:@\S+ )*@(?:wip|pending)\b|^(?=@|it\.|test\.)${EXPECTS_FAILURE.source}`,
);

/** One version of a test file, or of a hunk of it. */
export interface Side {
  lines: RunningLine[];
  tests: TestCase[];
}

export interface TestCase {
  name: string;
  line: number;
  side: Side;
  /** Where among the lines of its side it is named, and where it opens, which may be at an attribute. */
  index: number;
  start: number;
  hunk: number;
  /** The first line under it, and the changed ones, that say something. */
  body: string[];
  /** Where its first line stands, if the change leaves that alone. */
  anchor?: number;
}

export interface Marker {
  kind: "skip" | "focus";
  text: string;
  line: number;
  isConditional: boolean;
  /** It skips only under some condition, and arrives with the test or helper that holds it. */
  isPrecondition: boolean;
  /** The tests that it arrives with, if it is one of the marks that new tests bear by convention. */
  bearers?: TestCase[];
  /** With the lines that it is wrapped onto. */
  shown: string;
}

/** `remaining` is the file's new version: whole if that was read, and else hunk by hunk. */
export type Placed<T> = T & { path: string; file: ChangedFile; remaining: Side[] };

export interface TestEdits {
  file: ChangedFile;
  lost: Placed<TestCase>[];
  gained: Placed<TestCase>[];
  addedMarkers: Placed<Marker>[];
  removedMarkers: Placed<Marker>[];
}

/** Whether a line of the `kinds` matches one of the framework's `forms`. It costs far less than `testEditsOf`. */
export function hasLine(
  { path, patch }: ChangedFile,
  kinds: RegExp,
  forms: (framework: Framework) => (RegExp | undefined)[],
): boolean {
  const framework = frameworkOf(path);
  const own = framework ? forms(framework).filter((form) => form !== undefined) : [];
  return (patch?.match(kinds) ?? []).some((line) => {
    const text = line.slice(1).trim().slice(0, LONGEST_LINE);
    return own.some((form) => form.test(text));
  });
}

/** Given the `whole` file, what stands inside a string or a block comment is no test. A patch alone cannot tell. */
export function testEditsOf(file: ChangedFile, whole?: Versions<SourceLine[]>): TestEdits | undefined {
  const paths = { before: file.previousPath ?? file.path, after: file.path };
  if (!frameworkOf(paths.before) && !frameworkOf(paths.after)) return undefined;
  // Parsed afresh, or every line of every test in a huge change would be kept.
  const hunks = parsePatch(file.patch ?? "");
  const sides = whole ? [] : hunks.map(sidesOf);
  const starts = hunks.map((hunk) => hunk[0]?.line ?? 0);
  const hunkAt = (line: number): number => starts.findLastIndex((start) => start <= line);
  const [old, now] = (["before", "after"] as const).map((name) => {
    const framework = frameworkOf(paths[name]);
    if (!framework) return undefined;
    const pieces = whole ? [runningLines(whole[name])] : sides.map((each) => runningLines(each[name]));
    const own = pieces.map((lines) => {
      const side: Side = { lines, tests: [] };
      side.tests = testsIn(lines, framework).map((test) => Object.assign(test, { side, hunk: hunkAt(test.line) }));
      return side;
    });
    const isKept = ({ side, index }: TestCase): number => Number(side.lines[index]?.kind === "context");
    return {
      sides: own,
      // Of tests that share a name, the one whose line is left alone is the one that stays.
      tests: own.flatMap(({ tests }) => tests).sort((a, b) => isKept(b) - isKept(a)),
      markers: (newTests: ReadonlySet<number>) => pieces.flatMap((lines) => markersIn(lines, framework, newTests)),
    };
  });
  const [before, after] = [old?.tests ?? [], now?.tests ?? []];
  const nameOf = ({ name }: TestCase): string => name;
  const [gained, lost] = [unmatched(after, before, nameOf), unmatched(before, after, nameOf)];
  const addedMarkers = now?.markers(new Set(gained.map(({ line }) => line))) ?? [];
  // A marker may be the very line that declares a new test, or the one above its title.
  const declarations = new Set(gained.flatMap(({ line }) => [line, line - 1]));
  for (const marker of addedMarkers)
    marker.isPrecondition ||= marker.isConditional && (!file.before || declarations.has(marker.line));
  for (const marker of lost.length === 0 ? addedMarkers.filter(({ text }) => BY_CONVENTION.test(text)) : []) {
    const next = gained.find(({ line }) => line >= marker.line);
    const isBorne = next && blockAt(next.side.lines, next.start).some(({ line }) => line === marker.line);
    marker.bearers = isBorne ? [next] : file.before ? [] : gained;
  }
  const remaining = now?.sides ?? [];
  const placed = <T extends object>(items: T[]): Placed<T>[] =>
    items.map((item) => Object.assign(item, { path: file.path, file, remaining }));
  return {
    file,
    lost: placed(lost),
    gained: placed(gained),
    addedMarkers: placed(addedMarkers),
    removedMarkers: placed(old?.markers(new Set()) ?? []),
  };
}

export interface RunningLine extends DiffLine {
  indent: number;
  /** What it says inside a string or a comment that began further up. */
  hidden?: string;
}

/** Trimmed, and empty where a line goes on with a string or a comment. Comments that are directives stay. */
export function runningLines(lines: readonly (DiffLine | SourceLine)[]): RunningLine[] {
  return lines.map((each) => {
    const { kind, line, text } = each;
    const trimmed = text.trim().slice(0, LONGEST_LINE);
    const indent = trimmed === "" ? 0 : text.indexOf(trimmed.charAt(0));
    const isInside = "hides" in each && each.hides(indent) && !/^(?:["'`#*]|\/[/*])/.test(trimmed);
    return { kind, line, indent, text: isInside ? "" : trimmed, hidden: isInside ? trimmed : undefined };
  });
}

// Context lines count too: git often pairs one test's attribute with another's.
export function testsIn(
  lines: readonly DiffLine[],
  { declares, marks, markedName = FUNCTION_NAME }: Framework,
): Omit<TestCase, "hunk" | "side">[] {
  const tests: Omit<TestCase, "hunk" | "side">[] = [];
  let markedUntil = -1;
  lines.forEach(({ kind, text, line }, index) => {
    let match = declares?.exec(text);
    if (!match && marks?.test(text)) {
      markedUntil = index + MARK_REACH;
      match = markedName.exec(text.replace(/^\S+ ?/, ""));
    } else if (!match && index <= markedUntil) match = markedName.exec(text);
    if (match) {
      const start = index <= markedUntil ? markedUntil - MARK_REACH : index;
      markedUntil = -1;
      // A test of one line has its body after its title.
      const body = /=> *([^{\s].{8,})/.exec(text.slice(match.index + match[0].length))?.slice(1) ?? [];
      tests.push({ name: match.findLast((group) => group !== undefined) ?? "", line, index, start, body });
    } else if (text.length > 8) {
      // A test that was only renamed keeps its first line as context, and that line is what shows it.
      const test = tests.at(-1);
      if (kind === "context" && test?.body.length === 0) test.anchor = line;
      if (kind !== "context" || test?.body.length === 0) test?.body.push(text);
    }
  });
  return tests;
}

const CONDITIONAL_SKIP =
  /skip[_.]?(?:if|unless|when)|^@skip_(?!test|for_now)|skip\w{2,}\([tb]\b|assume[A-Z]\w*\((?!false\b)|^@Enabled|importorskip|->skip\((?:fn|function|!)|runIf|^(?:const |\().*\?|cfg_attr|Disabled(?:On|If|For|In)|\b(?:if|unless)\b|^test\.skip\((?!["'`])|skip: (?!true|["'`])/i;
/** A test that is run on request, or that names what it needs, is waiting for a condition and not for a fix. */
const ON_REQUEST =
  /^\[.*\bExplicit\b|["'](?:requires|needs) (?!.*\b(?:fix|updat|re(?:work|writ|factor)|investigat))|\brun (?:manually|via|with --)|--ignored\b/i;
const OPENS_CONDITION =
  /^(?:\} ?|#)?(?:if|elif|else|unless|guard|try|except|rescue|catch|case|default)\b|(?:\|\||&&|\\)$/;
/** A comment, or the end of an opening that began further up. */
const OPENS_NOTHING = /^(?:$|[{)*]|\/[/*]|#(?!if|el))/;
const FARTHEST_CONDITION = 40;
const OPENS_FUNCTION =
  /^(?:(?:async |pub |public |private |protected )*(?:def|func|fn|function|class|void)\b|(?:it|test|describe)[.( ]|@test |\w+\(\) \{)/;

/** It is called for the tests that were already there. */
const OPENS_HOOK = /^def pytest_/;

/** Whether the block that holds a line is a branch. Indentation stands in for the blocks of any language. */
function isGuarded(lines: readonly RunningLine[], index: number): boolean {
  const above = lines
    .slice(Math.max(0, index - FARTHEST_CONDITION), index)
    .filter(({ text }) => !OPENS_NOTHING.test(text));
  const indent = lines[index]?.indent ?? 0;
  // The line above may be a condition at the same depth, such as `#if` or one that ends in `||`.
  return [above.findLast((line) => line.indent < indent), above.at(-1)].some((line) =>
    OPENS_CONDITION.test(line?.text ?? ""),
  );
}

/** A line with those that hold the rest of its arguments, unless one of these is a test's function. */
function unwrapped(lines: readonly RunningLine[], index: number): string {
  let shown = lines[index]?.text ?? "";
  for (const { text, hidden = text } of lines.slice(index + 1, index + MARK_REACH)) {
    if (shown.split("(").length <= shown.split(")").length || /(?:[{:]|\bdo)$/.test(shown)) break;
    shown += shown.endsWith("(") || hidden.startsWith(")") ? hidden : ` ${hidden}`;
  }
  return shown;
}

/** `newTests` are the lines that declare a test that the file did not have. */
function markersIn(
  lines: readonly RunningLine[],
  { skips, focuses }: Framework,
  newTests: ReadonlySet<number>,
): Marker[] {
  const markers: Marker[] = [];
  // Each run of changed lines, to learn whether a skip came with new code or was put on code that was there.
  let run = { markers: [] as Marker[], hasFunction: false };
  const closeRun = (): void => {
    if (!run.hasFunction) for (const marker of run.markers) marker.isPrecondition = false;
    run = { markers: [], hasFunction: false };
  };
  lines.forEach(({ kind, text: opening, line }, index) => {
    if (kind === "context") return closeRun();
    const focused = focuses?.test(opening) ?? false;
    if (focused || skips.test(opening)) {
      // Its title or its reason may be wrapped onto the next line.
      const text = opening.endsWith("(") ? opening + (lines[index + 1]?.text ?? "") : opening;
      const guarded = !/^[@#[]|^x|^(?:it|test|describe)\b/.test(text) && isGuarded(lines, index);
      const isConditional =
        !focused &&
        (guarded ||
          ON_REQUEST.test(text) ||
          CONDITIONAL_SKIP.test(text.replace(/(["'`])(?:\\.|(?!\1)[^\\])*\1/g, '""')));
      const marker: Marker = {
        kind: focused ? "focus" : "skip",
        text,
        shown: unwrapped(lines, index),
        line,
        isConditional,
        isPrecondition: isConditional,
      };
      markers.push(marker);
      run.markers.push(marker);
    } else if (newTests.has(line) || (OPENS_FUNCTION.test(opening) && !OPENS_HOOK.test(opening)))
      run.hasFunction = true;
  });
  closeRun();
  return markers;
}
