import type { Change } from "../../policy/change.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { groupBy, memoize } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { MOST_NAMED, placeOfAll } from "../condense.ts";
import { ignoresFile } from "./signal.ts";
import { MOST_WHOLE_FILES, unmatched, wholeSource } from "./source-lines.ts";
import { testEditsOf, type Marker, type TestCase, type TestEdits } from "./test-edits.ts";
import { frameworkOf, hasTestName } from "./test-frameworks.ts";
import { notCompared } from "./wording.ts";

type EditedFile = TestEdits & { file: ChangedFile };
type Placed<T> = T & { path: string };

/** What may put the tests below it into a comment. */
const OPENS_COMMENT = /^\+\s*(?:\/\*(?!\*|.*\*\/)|=begin|"""\s*$)/m;

/** The rule runs again once the files in doubt have been read. */
const editsInPatch = memoize((file: ChangedFile) => testEditsOf(file));

export function testFindings(change: Change): Finding[] {
  let reads = 0;
  const edited = change.files.flatMap((file): EditedFile[] => {
    const edits = editsInPatch(file);
    if (!edits || change.isGenerated(file.path)) return [];
    const isInDoubt =
      edits.lost.length + edits.addedMarkers.length > 0 || (file.before && OPENS_COMMENT.test(file.patch ?? ""));
    const whole = isInDoubt && reads++ < MOST_WHOLE_FILES ? wholeSource(change, file) : undefined;
    return [{ ...((whole && testEditsOf(file, whole)) ?? edits), file }];
  });
  const all = <T>(pick: (edits: TestEdits) => T[]): Placed<T>[] =>
    edited.flatMap((edits) => pick(edits).map((item) => ({ ...item, path: edits.file.path })));
  const deleted = deletedTests(
    all(({ lost }) => lost),
    all(({ gained }) => gained),
  );
  const marked = newMarkers(
    all(({ addedMarkers }) => addedMarkers),
    all(({ removedMarkers }) => removedMarkers),
  );
  const gone = new Set(edited.flatMap(({ file }) => (file.after ? [] : [file.path])));
  return [
    ...edited.flatMap(({ file }) => wholeFileFindings(file)),
    ...deletionFindings(
      deleted.filter(({ path }) => !ignoresFile(change, "safeguard/tests-deleted", path)),
      gone,
    ),
    ...[...groupBy(marked, ({ kind, path }) => `${kind} ${path}`).values()].flatMap(markerFindings),
  ];
}

/** Tests that go together nearly always go for one reason, so they are one finding. */
function deletionFindings(deleted: Placed<TestCase>[], gone: ReadonlySet<string>): Finding[] {
  const files = [...groupBy(deleted, ({ path }) => path)].sort(([, a], [, b]) => b.length - a.length);
  const [paths, tests] = [files.map(([path]) => path), files.flatMap(([, own]) => own)];
  const [first] = tests;
  if (!first) return [];
  const from = paths.length > 1 ? ` from ${quoteSome(paths, MOST_NAMED)}` : "";
  const message = `Deletes ${count(tests.length, "test")}${from}: ${quoteSome(tests.map(({ name }) => name))}.`;
  return [
    finding("safeguard/tests-deleted", message, {
      ...placeOfAll(paths),
      line: gone.has(first.path) ? undefined : first.line,
    }),
  ];
}

/** Test files whose patch does not tell the story. */
function wholeFileFindings({ path, previousPath, before, after, patch }: ChangedFile): Finding[] {
  if (
    previousPath !== undefined &&
    hasTestName(previousPath) &&
    frameworkOf(previousPath) &&
    !(hasTestName(path) && frameworkOf(path)) &&
    !/(?:^|\/)(?:__tests__|tests?)\/.*\.(?:[cm]?[jt]sx?|rs)$/.test(path)
  ) {
    const message = `${quote(previousPath)} is renamed to ${quote(path)}, where a test runner is unlikely to find it.`;
    return [finding("safeguard/tests-deleted", message, { path })];
  }
  if (patch !== null || !before) return [];
  if (after) return [notCompared(path)];
  return hasTestName(path)
    ? [finding("safeguard/tests-deleted", `Deletes the test file ${quote(path)}.`, { path })]
    : [];
}

/** A lost test lives on if a new one has its name, most of its body, or its place. Each new test stands for one. */
function deletedTests(allLost: Placed<TestCase>[], allGained: Placed<TestCase>[]): Placed<TestCase>[] {
  let [lost, gained] = [allLost, allGained];
  const cancel = (keyOf: (test: Placed<TestCase>) => string): void => {
    [lost, gained] = [unmatched(lost, gained, keyOf), unmatched(gained, lost, keyOf)];
  };
  // Without case and separators, a name survives a move to another framework.
  cancel(({ name }) => name.toLowerCase().replace(/^test|[^\p{L}\p{N}]/gu, ""));

  const holders = groupBy(
    gained.flatMap((test) => [...new Set(test.body)].map((text) => ({ text, test }))),
    ({ text }) => text,
  );
  const heirs = new Set<TestCase>();
  lost = lost.filter(({ body }) => {
    const lines = [...new Set(body)];
    const shared = groupBy(
      lines.flatMap((text) => holders.get(text)?.slice(0, 20) ?? []),
      ({ test }) => test,
    );
    const heir = [...shared].find(([test, { length }]) => !heirs.has(test) && length > lines.length / 2)?.[0];
    if (heir) heirs.add(heir);
    return !heir;
  });
  gained = gained.filter((test) => !heirs.has(test));
  cancel(({ path, hunk }) => `${hunk} ${path}`);
  return lost;
}

/** A marker that only moved, or that replaces another in its file, is not new. */
function newMarkers(added: Placed<Marker>[], removed: Placed<Marker>[]): Placed<Marker>[] {
  const byText = ({ text }: Marker): string => text;
  const byFile = ({ kind, path }: Placed<Marker>): string => `${kind} ${path}`;
  const arrived = unmatched(added, removed, byText).filter(({ isPrecondition }) => !isPrecondition);
  return unmatched(arrived, unmatched(removed, added, byText), byFile);
}

function markerFindings(markers: Placed<Marker>[]): Finding[] {
  const [first] = markers;
  if (!first) return [];
  const [code, noun] =
    first.kind === "skip"
      ? (["safeguard/tests-skipped", "skip"] as const)
      : (["safeguard/tests-focused", "focus marker"] as const);
  const message = `Adds ${count(markers.length, noun)}${markers.length > 1 ? ", the first" : ""}: ${quote(first.text, 120)}.`;
  return [finding(code, message, { path: first.path, line: first.line })];
}
