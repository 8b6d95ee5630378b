import type { Change } from "../../policy/change.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { MOST_NAMED, placeOfAll } from "../condense.ts";
import { topLevel } from "./masked.ts";
import { wordsIn } from "./patterns.ts";
import { ignoresFile } from "./signal.ts";
import { MOST_WHOLE_FILES, unmatched, wholeSource } from "./source-lines.ts";
import { isGuard } from "./test-code.ts";
import {
  EXPECTS_FAILURE,
  hasLine,
  testEditsOf,
  type Marker,
  type Placed,
  type TestCase,
  type TestEdits,
} from "./test-edits.ts";
import { frameworkOf, FUNCTION_NAME, hasTestName } from "./test-frameworks.ts";
import { isMerged, rewrittenAmong } from "./test-heirs.ts";
import { orphansAmong } from "./test-subjects.ts";
import { notCompared, notIn } from "./wording.ts";

/** What may put the tests below it into a comment. */
const OPENS_COMMENT = /^\+\s*(?:\/\*(?!\*|.*\*\/)|=begin|"""\s*$)/m;

/** The share of their words that two names of one test have in common. */
const ALIKE_NAMES = 0.75;
const FEWEST_SHARED_WORDS = 4;
/** A line or a word that more new tests share says little of any. */
const MOST_HOLDERS = 20;

interface TestChanges {
  edited: TestEdits[];
  deleted: Placed<TestCase>[];
  /** The new tests that stand for no old one. */
  spare: Placed<TestCase>[];
  marked: Placed<Marker>[];
}

function changesOf(edited: TestEdits[]): TestChanges {
  const all = <T>(pick: (edits: TestEdits) => T[]): T[] => edited.flatMap(pick);
  const lost = all((edits) => edits.lost);
  const added = all(({ addedMarkers }) => addedMarkers);
  const oldNames = new Set(added.some(({ bearers }) => bearers) ? lost.map(plainName) : []);
  // A test that moves to another file is not new there.
  for (const marker of added)
    if (marker.bearers?.length) marker.isPrecondition ||= !marker.bearers.some((test) => oldNames.has(plainName(test)));
  return {
    edited,
    ...(lost.length > 0
      ? deletedTests(
          lost,
          all(({ gained }) => gained),
        )
      : { deleted: [], spare: [] }),
    marked: newMarkers(
      added,
      all(({ removedMarkers }) => removedMarkers),
      new Set(lost.map(({ path }) => path)),
    ),
  };
}

/** New tests matter only as the heirs of lost ones, so a change that can lose none is read only where it marks one. */
function editsIn(files: ChangedFile[]): TestEdits[] {
  const own = files.filter(({ path, previousPath = path }) => frameworkOf(path) ?? frameworkOf(previousPath));
  const mayLose = (file: ChangedFile): boolean =>
    file.before !== null &&
    (file.previousPath !== undefined ||
      file.patch === null ||
      OPENS_COMMENT.test(file.patch) ||
      hasLine(file, /^-.*/gm, ({ declares, marks, markedName = FUNCTION_NAME }) => [
        declares,
        marks,
        marks && markedName,
      ]));
  const mayMark = (file: ChangedFile): boolean => hasLine(file, /^[-+].*/gm, ({ skips, focuses }) => [skips, focuses]);
  return (own.some(mayLose) ? own : own.filter(mayMark)).flatMap((file) => testEditsOf(file) ?? []);
}

/** By the snapshot's files, since the rule runs again once those in doubt have been read. */
const changesInPatches = new WeakMap<ChangedFile[], TestChanges>();

/** What the patches show, looked at again in the whole of each file that seems to lose or skip a test. */
function testChangesOf(change: Change): TestChanges {
  const { files, isGenerated } = change;
  const first = changesInPatches.get(files) ?? changesOf(editsIn(files.filter(({ path }) => !isGenerated(path))));
  changesInPatches.set(files, first);
  const inDoubt = new Set([...first.deleted, ...first.marked].map(({ path }) => path));
  const { misses } = change.read;
  const wholes = new Map(
    first.edited
      .filter(
        ({ file }) => inDoubt.has(file.path) || isHidden(file) || (file.before && OPENS_COMMENT.test(file.patch ?? "")),
      )
      .slice(0, MOST_WHOLE_FILES)
      .map(({ file }) => [file, wholeSource(change, file)]),
  );
  if (wholes.size === 0 || change.read.misses > misses) return first;
  return changesOf(
    first.edited.map((edits) => {
      const whole = wholes.get(edits.file);
      return (whole && testEditsOf(edits.file, whole)) ?? edits;
    }),
  );
}

export function testFindings(change: Change): Finding[] {
  const { misses } = change.read;
  const { edited, deleted, spare, marked } = testChangesOf(change);
  const told = deleted.filter(({ path }) => !ignoresFile(change, "safeguard/tests-deleted", path));
  // Each is given the tests that those above it leave.
  const excuses: Record<string, (tests: Placed<TestCase>[]) => Placed<TestCase>[]> = {
    " along with the code under test": (tests) => orphansAmong(tests, change.files),
    " whose cases another test has": (tests) => tests.filter(isMerged),
    " and adds others in their place": (tests) => {
      const rest = outnumbering(tests, spare);
      const shrinks = edited.reduce((sum, { gained, lost }) => sum + gained.length - lost.length, 0) < 0;
      return [...notIn(tests, rest), ...(shrinks ? [] : rewrittenAmong(rest, spare))];
    },
  };
  let left = told;
  const notes = Object.entries(excuses).flatMap(([why, excuse]) => {
    // The rule runs again once the files that it lacks have been read.
    const excused = new Set(left.length > 0 && change.read.misses === misses ? excuse(left) : []);
    const own = left.filter((test) => excused.has(test));
    left = notIn(left, own);
    return deletionFindings(own, why).map((found): Finding => ({ ...found, severity: "note" }));
  });
  return [
    ...edited.flatMap(wholeFileFindings),
    ...deletionFindings(left),
    ...notes,
    ...[...groupBy(marked, ({ kind, path }) => `${kind} ${path}`).values()].flatMap(markerFindings),
  ];
}

/** Tests that go together nearly always go for one reason, so they are one finding. */
function deletionFindings(deleted: Placed<TestCase>[], why = ""): Finding[] {
  const files = [...groupBy(deleted, ({ path }) => path)].sort(([, a], [, b]) => b.length - a.length);
  const [paths, tests] = [files.map(([path]) => path), files.flatMap(([, own]) => own)];
  const [first] = tests;
  if (!first) return [];
  const from = paths.length > 1 ? ` from ${quoteSome(paths, MOST_NAMED)}` : "";
  const guards = tests.filter(isGuard);
  const names = unique([...guards, ...tests].map(({ name }) => name));
  const message = `Deletes ${count(tests.length, "test")}${from}${why}: ${quoteSome(names, 3, tests.length)}.`;
  return [
    finding("safeguard/tests-deleted", message, {
      ...placeOfAll(paths),
      line: first.file.after ? first.line : undefined,
    }),
  ];
}

/** A test file is renamed to something that runners do not collect. */
function isHidden({ path, previousPath }: ChangedFile): boolean {
  const isCollected = (name: string): boolean => hasTestName(name) && frameworkOf(name) !== undefined;
  const isInFolder = /(?:^|\/)(?:__tests__|tests?)\/.*\.(?:[cm]?[jt]sx?|rs)$/;
  return previousPath !== undefined && isCollected(previousPath) && !isCollected(path) && !isInFolder.test(path);
}

/** Test files whose patch does not tell the story. */
function wholeFileFindings({ file, lost }: TestEdits): Finding[] {
  const { path, previousPath = path, before, after, patch } = file;
  // Git may take a helper for the test file that it came from. The tests that it lacks are then followed by name.
  const isHelper = frameworkOf(path) && lost[0]?.remaining.every(({ tests }) => tests.length === 0);
  if (isHidden(file) && !isHelper) {
    const message = `${quote(previousPath)} is renamed to ${quote(path)}, where a test runner is unlikely to find it.`;
    return [finding("safeguard/tests-deleted", message, { path })];
  }
  if (patch !== null || !before) return [];
  if (after) return [notCompared(path)];
  return hasTestName(path)
    ? [finding("safeguard/tests-deleted", `Deletes the test file ${quote(path)}.`, { path })]
    : [];
}

/** Without case and separators, a name survives a move to another framework. */
const plainName = memoize(({ name }: TestCase) => name.toLowerCase().replace(/^test|[^a-z\d\u00c0-\uffff]+/g, ""));
const wordsOfName = memoize(({ name }: TestCase) => unique(wordsIn(name)).filter((word) => word !== "test"));

/** A lost test lives on if a new one has its name, its first line, most of its body or of its name, or its place in a hunk that does not shrink. Each new test stands for one. */
function deletedTests(
  allLost: Placed<TestCase>[],
  allGained: Placed<TestCase>[],
): Pick<TestChanges, "deleted" | "spare"> {
  let [lost, gained] = [allLost, allGained];
  const cancel = (
    keyOf: (test: Placed<TestCase>) => string,
    hasKey: (test: TestCase) => boolean = () => true,
  ): void => {
    [lost, gained] = [unmatched(lost, gained.filter(hasKey), keyOf), unmatched(gained, lost.filter(hasKey), keyOf)];
  };
  /** `isEnough` is given how many parts the two share, and how many the old and the new one have. */
  const inherit = (
    partsOf: (test: Placed<TestCase>) => string[],
    isEnough: (shared: number, old: number, now: number) => boolean,
  ): void => {
    if (gained.length === 0) return;
    const holders = new Map(lost.flatMap(partsOf).map((part): [string, Placed<TestCase>[]] => [part, []]));
    if (holders.size === 0) return;
    for (const test of gained)
      for (const part of partsOf(test)) {
        const others = holders.get(part);
        if (others && others.length < MOST_HOLDERS && others.at(-1) !== test) others.push(test);
      }
    const heirs = new Set<TestCase>();
    lost = lost.filter((old) => {
      const parts = new Set(partsOf(old));
      const shared = new Map<Placed<TestCase>, number>();
      for (const part of parts)
        for (const test of holders.get(part) ?? []) shared.set(test, (shared.get(test) ?? 0) + 1);
      let heir: Placed<TestCase> | undefined;
      let most = 0;
      shared.forEach((amount, test) => {
        if (amount > most && !heirs.has(test) && isEnough(amount, parts.size, partsOf(test).length))
          [heir, most] = [test, amount];
      });
      if (heir) heirs.add(heir);
      return !heir;
    });
    gained = gained.filter((test) => !heirs.has(test));
  };
  cancel(plainName);
  cancel(
    ({ path, anchor }) => `${anchor} ${path}`,
    ({ anchor }) => anchor !== undefined,
  );
  inherit(
    ({ body }) => body,
    (shared, old) => shared > old / 2,
  );
  inherit(
    wordsOfName,
    (shared, old, now) => shared >= FEWEST_SHARED_WORDS && shared >= Math.max(old, now) * ALIKE_NAMES,
  );
  const [emptied, filled] = [lost, gained].map((tests) => new Set(tests.map(placeOf)));
  const isEdited = (place: string): boolean => Boolean(emptied?.has(place) && filled?.has(place));
  inherit(
    (test) => (isEdited(placeOf(test)) ? wordsOfName(test).map((word) => `${word} ${placeOf(test)}`) : []),
    (shared, old, now) => shared > Math.max(old, now) / 2,
  );
  const deleted = outnumbering(lost, gained);
  return { deleted, spare: unmatched(gained, notIn(lost, deleted), placeOf) };
}

const placeOf = ({ path, hunk }: Placed<TestCase>): string => `${hunk} ${path}`;

/** All the tests of each hunk that loses more than it gains, since nothing says which of them are replaced. */
function outnumbering(lost: Placed<TestCase>[], gained: Placed<TestCase>[]): Placed<TestCase>[] {
  const places = new Set(unmatched(lost, gained, placeOf).map(placeOf));
  return lost.filter((test) => places.has(placeOf(test)));
}

/** In how many ways a skip can come about. Undefined for one whose condition goes on in another line. */
function breadthOf({ isConditional, text }: Marker): number | undefined {
  if (!isConditional) return Infinity;
  const bare = text.replace(/"[^"]*"|'[^']*'/g, "");
  if (!topLevel(bare).includes(")") && bare.includes("(") && !bare.endsWith(",")) return undefined;
  return bare.split(/runIf|unless|assumeT/i.test(bare) ? /&&| and / : /\|\|| or /).length;
}

/** A marker that only moved, or that replaces another in its file and is no broader, is not new. `losers` are the files that lose tests. */
function newMarkers(added: Placed<Marker>[], removed: Placed<Marker>[], losers: ReadonlySet<string>): Placed<Marker>[] {
  // Without the function that follows a title, it reads the same however it is wrapped.
  const byText = ({ text }: Marker): string => text.replace(/,(?: (?:async\b|function\b|\().*)?$/, "");
  const byFile = ({ kind, path }: Placed<Marker>): string => `${kind} ${path}`;
  const inPlace = (marker: Placed<Marker>): string => `${marker.path} ${byText(marker)}`;
  const [come, gone] = [unmatched(added, removed, inPlace), unmatched(removed, added, inPlace)];
  // One that holds whatever happens can only leave its file with its test.
  const leaving = gone.filter(({ path, isConditional, file }) => isConditional || !file.after || losers.has(path));
  const arrived = unmatched(come, leaving, byText).filter(({ isPrecondition }) => !isPrecondition);
  const broadest = new Map(
    [...groupBy(gone, byFile)].map(([key, old]) => [
      key,
      old.reduce((most, each) => Math.max(most, breadthOf(each) ?? Infinity), 0),
    ]),
  );
  const broader = arrived.filter((marker) => (breadthOf(marker) ?? 0) > (broadest.get(byFile(marker)) ?? 0));
  return unique([...broader, ...unmatched(arrived, gone, byFile)]);
}

function markerFindings(markers: Placed<Marker>[]): Finding[] {
  const [first] = markers;
  if (!first) return [];
  const [code, noun] =
    first.kind === "skip"
      ? ([
          "safeguard/tests-skipped",
          markers.every(({ text }) => EXPECTS_FAILURE.test(text)) ? "expected failure" : "skip",
        ] as const)
      : (["safeguard/tests-focused", "focus marker"] as const);
  const message = `Adds ${count(markers.length, noun)}${markers.length > 1 ? ", the first" : ""}: ${quote(first.shown, 160)}.`;
  return [finding(code, message, { path: first.path, line: first.line })];
}
