// What one file's patch does to its tests.
import { memoize } from "../../base/collections.ts";
import { hunksOf, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { frameworkOf, FUNCTION_NAME, type Framework } from "./test-frameworks.ts";

const LONGEST_LINE = 400;
/** How far below its attribute a test's name may stand. */
const MARK_REACH = 12;

export interface TestCase {
  name: string;
  line: number;
  hunk: number;
  /** The first line under it, and the changed ones, that say something. */
  body: string[];
}

export interface Marker {
  kind: "skip" | "focus";
  text: string;
  line: number;
  /** It skips only under some condition, and arrives with the test or helper that holds it. */
  isPrecondition: boolean;
}

export interface TestEdits {
  lost: TestCase[];
  gained: TestCase[];
  addedMarkers: Marker[];
  removedMarkers: Marker[];
}

export const testEditsOf = memoize((file: ChangedFile): TestEdits | undefined => {
  const [oldKind, newKind] = [frameworkOf(file.previousPath ?? file.path), frameworkOf(file.path)];
  if (!oldKind && !newKind) return undefined;
  const side = (framework: Framework | undefined, hidden: DiffLine["kind"]): [TestCase[], Marker[]] => {
    if (!framework) return [[], []];
    const hunks = hunksOf(file).map((hunk) =>
      hunk
        .filter(({ kind }) => kind !== hidden)
        .map((line) => ({ ...line, text: line.text.trim().slice(0, LONGEST_LINE) })),
    );
    return [
      hunks.flatMap((lines, index) => testsIn(lines, index, framework)),
      hunks.flatMap((lines) => markersIn(lines, framework)),
    ];
  };
  const [before, removedMarkers] = side(oldKind, "added");
  const [after, addedMarkers] = side(newKind, "removed");
  const nameOf = ({ name }: TestCase): string => name;
  return {
    lost: unmatched(before, after, nameOf),
    gained: unmatched(after, before, nameOf),
    addedMarkers,
    removedMarkers,
  };
});

/** The items left when each of `others` has cancelled one with the same key. */
export function unmatched<T>(items: readonly T[], others: readonly T[], keyOf: (item: T) => string): T[] {
  const spare = new Map<string, number>();
  for (const other of others) spare.set(keyOf(other), (spare.get(keyOf(other)) ?? 0) + 1);
  return items.filter((item) => {
    const left = spare.get(keyOf(item)) ?? 0;
    spare.set(keyOf(item), left - 1);
    return left <= 0;
  });
}

// Context lines count too: git often pairs one test's attribute with another's.
function testsIn(
  lines: readonly DiffLine[],
  hunk: number,
  { declares, marks, markedName = FUNCTION_NAME }: Framework,
): TestCase[] {
  const tests: TestCase[] = [];
  let markedUntil = -1;
  lines.forEach(({ kind, text, line }, index) => {
    let match = declares?.exec(text);
    if (!match && marks?.test(text)) {
      markedUntil = index + MARK_REACH;
      match = markedName.exec(text.replace(/^\S+ ?/, ""));
    } else if (!match && index <= markedUntil) match = markedName.exec(text);
    if (match) {
      markedUntil = -1;
      tests.push({ name: match.findLast((group) => group !== undefined) ?? "", line, hunk, body: [] });
    } else if (text.length > 8) {
      // A test that was only renamed keeps its first line as context, and that line is what shows it.
      const { body } = tests.at(-1) ?? {};
      if (kind !== "context" || body?.length === 0) body?.push(text);
    }
  });
  return tests;
}

const CONDITIONAL_SKIP =
  /skip_?(?:if|unless)|cfg_attr|Disabled(?:On|If|For|In)|\b(?:if|unless)\b|^test\.skip\((?!["'`])|skip: (?!true|["'`])/i;
const OPENS_CONDITION = /^(?:\} ?)?(?:if|elif|else|unless|except|rescue|catch|case|default)\b|(?:\|\||&&|\\)$/;
const OPENS_FUNCTION =
  /^(?:(?:async |pub |public |private |protected )*(?:def|func|fn|function|class|void)\b|(?:it|test|describe)[.( ]|@test |\w+\(\) \{)/;

function markersIn(lines: readonly DiffLine[], { skips, focuses }: Framework): Marker[] {
  const markers: Marker[] = [];
  // Each run of changed lines, to learn whether a skip came with new code or was put on code that was there.
  let run = { markers: [] as Marker[], hasFunction: false };
  const closeRun = (): void => {
    if (!run.hasFunction) for (const marker of run.markers) marker.isPrecondition = false;
    run = { markers: [], hasFunction: false };
  };
  lines.forEach(({ kind, text, line }, index) => {
    if (kind === "context") return closeRun();
    const focused = focuses?.test(text) ?? false;
    if (focused || skips.test(text)) {
      const guarded =
        !/^[@#[]|^x|^(?:it|test|describe)\b/.test(text) &&
        lines.slice(Math.max(0, index - 3), index).some((above) => OPENS_CONDITION.test(above.text));
      const marker: Marker = {
        kind: focused ? "focus" : "skip",
        text,
        line,
        isPrecondition: !focused && (guarded || CONDITIONAL_SKIP.test(text.replace(/(["'`]).*\1/, '""'))),
      };
      markers.push(marker);
      run.markers.push(marker);
    } else if (OPENS_FUNCTION.test(text)) run.hasFunction = true;
  });
  closeRun();
  return markers;
}
