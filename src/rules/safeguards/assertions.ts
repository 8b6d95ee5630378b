// Assertions that a change makes unable to fail, or easier to meet. Most edits to an assertion are neither.
import { groupBy, unique } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import { finding } from "../../findings/finding.ts";
import { assertionData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import type { DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { mayWeaken, movedConstants, type MovedConstant } from "./assertion-patches.ts";
import { acceptsMore, mayAccept, restates } from "./assertion-claims.ts";
import { formOf, STRENGTH, type AssertionForm } from "./assertion-forms.ts";
import { hasAny, wordsIn } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import {
  isUnreadable,
  MOST_WHOLE_FILES,
  ownFiles,
  sourceOf,
  unmatched,
  wholeDiff,
  type SourceLine,
} from "./source-lines.ts";
import { testBodies, type Assertion, type TestBody } from "./test-bodies.ts";
import { frameworkOf, type Framework } from "./test-frameworks.ts";
import { listed, notCompared } from "./wording.ts";

interface Weakening {
  phrase: string;
  line: number;
}

const MOST_COMPARED = 100;
/** How many lines apart an assertion and the one that replaces it may stand. */
const REACH = 12;

export function assertionFindings(change: Change): Signal[] {
  return ownFiles(change)
    .filter((file) => file.before && file.after && frameworkOf(file.path) && mayWeaken(file))
    .flatMap((file, index) => {
      const framework = frameworkOf(file.path);
      if (index >= MOST_WHOLE_FILES) return [notCompared(file.path)];
      const lines = wholeDiff(change, file);
      if (!lines || !framework) return isUnreadable(change, file) ? [notCompared(file.path)] : [];
      const found = weakeningsIn(lines, file, framework);
      const [first] = found;
      if (!first) return [];
      const message = `Weakens ${found.length > 1 ? "assertions" : "an assertion"}: ${listed(unique(found.map(({ phrase }) => phrase)), 3, "; ")}.`;
      return [finding("safeguard/assertion-weakened", message, { path: file.path, line: first.line })];
    });
}

function weakeningsIn(lines: readonly DiffLine[], file: ChangedFile, framework: Framework): Weakening[] {
  const source = sourceOf(lines, file);
  const moves = movedConstants(lines);
  const usesMoved = (text: string): boolean => moves.some(({ name }) => text.includes(name));
  const edited = lines.filter(({ kind, text }) => kind !== "context" || usesMoved(text)).map(({ line }) => line);
  const [before, after] = [testBodies(source.before, framework, edited), testBodies(source.after, framework, edited)];
  const paired = pairs(before, after);
  const heirs = new Set(paired.map(([, now]) => now));
  const changedIn = ({ assertions }: TestBody): Assertion[] => assertions.filter(({ isChanged }) => isChanged);
  const arrived = new Set(after.flatMap(changedIn).map(keyOf));
  // A test that is written anew may be a placeholder for those that went.
  const fresh = before.flatMap(changedIn).length > 0 ? after.filter((body) => !heirs.has(body)) : [];
  return [
    ...paired.flatMap(([old, now]) => weakenings(old, now, arrived)),
    ...tautologies(fresh.flatMap(changedIn).map(judged)),
    ...moves.flatMap((move) => loosenedBy(move, after)),
  ];
}

/** An assertion that reads the same may accept more, since its bound or its tolerance stands in a constant. */
function loosenedBy({ name, from, to, line }: MovedConstant, bodies: TestBody[]): Weakening[] {
  const use = new RegExp(String.raw`(?<![\w.])(?:self\.)?${name}\b`, "g");
  const given = (value: string, { code, bare, ...rest }: Assertion): Judged =>
    judged({ ...rest, code: code.replace(use, value), bare: bare.replace(use, value) });
  // A test that also makes its input from the constant has only grown.
  const isOnlyBound = ({ lines, assertions }: TestBody): boolean =>
    lines.filter(({ bare }) => bare.includes(name)).length <=
    assertions.filter(({ bare }) => bare.includes(name)).length;
  const loosened = bodies
    .filter(isOnlyBound)
    .flatMap(({ assertions }) => assertions.filter(({ bare, isChanged }) => !isChanged && bare.includes(name)))
    .slice(0, MOST_COMPARED)
    // As the thing that is measured, a larger number is harder to meet.
    .filter((each) => !formOf(each).subjects[0]?.includes(name))
    .find((each) => acceptsMore(given(from, each), given(to, each)));
  return loosened ? [{ phrase: `${quote(name)} goes from ${from} to ${to} in ${shown(loosened)}`, line }] : [];
}

/** A test is the same by its name, or else by a line that the diff leaves in it or by its place. */
function pairs(before: TestBody[], after: TestBody[]): [TestBody, TestBody][] {
  const signsOf = ({ name, line, lines }: TestBody): string[] => {
    const kept = lines.filter(({ kind, code }) => kind === "context" && code.trim().length > 12).slice(0, 5);
    return [
      ...kept.map((each) => `${name} ${each.line}`),
      `name ${name}`,
      ...kept.map((each) => `line ${each.line}`),
      `place ${line}`,
    ];
  };
  const twice = new Set(
    [before, after].flatMap((bodies) =>
      [...groupBy(bodies, ({ name }) => name)].flatMap(([name, same]) => (same.length > 1 ? `name ${name}` : [])),
    ),
  );
  const names = new Set(before.map(({ name }) => name));
  const bySign = new Map(
    after.flatMap((body) =>
      signsOf(body)
        .filter((sign) => !twice.has(sign) && !(names.has(body.name) && /^(?:line|place) /.test(sign)))
        .map((sign) => [sign, body] as const),
    ),
  );
  return before.flatMap((old): [TestBody, TestBody][] => {
    const now = signsOf(old)
      .map((sign) => bySign.get(sign))
      .find(Boolean);
    // One that was passed over on either side has no edit.
    return now &&
      old.lines.length > 0 &&
      now.lines.length > 0 &&
      [...old.lines, ...now.lines].some(({ kind }) => kind !== "context")
      ? [[old, now]]
      : [];
  });
}

const shown = ({ code }: Assertion): string => quote(code.replace(/;$/, ""), 90);
const keyOf = ({ key }: Assertion): string => key;

/** `arrived` are the keys of the assertions that the diff writes anywhere in the file. */
function weakenings(before: TestBody, after: TestBody, arrived: ReadonlySet<string>): Weakening[] {
  // Of two assertions that read the same, the one that the diff leaves alone is the one that lives on.
  const only = (these: TestBody, others: TestBody): Assertion[] =>
    unmatched(
      these.assertions.toSorted((a, b) => Number(a.isChanged) - Number(b.isChanged)),
      others.assertions,
      keyOf,
    )
      .sort((a, b) => a.line - b.line)
      .slice(0, MOST_COMPARED);
  const lost = only(before, after);
  const gained = lost.length > 0 ? only(after, before).map(judged) : [];
  const added = after.lines.filter(({ kind }) => kind === "added").slice(0, MOST_COMPARED * 5);
  const found = [
    ...tautologies(gained),
    ...escapes(before, after),
    ...lost.flatMap((each) => successor(judged(each), gained, added, lost.length)),
  ];
  if (found.length > 0 || after.name === "" || after.assertions.length > 0 || before.assertions.length === 0)
    return found;
  // A call that is new may be a helper that asserts.
  const calls = ({ lines }: TestBody): string[] =>
    lines.slice(1).flatMap(({ bare }) => bare.match(/\w+(?=!?\()/g) ?? []);
  const isDelegated = unmatched(calls(after), calls(before), String).some((name) => !isLog(name));
  const isSkipped = added.some(({ text }) => /\bskip/i.test(text));
  // It may now assert in a subtest, or in the middle of a line.
  const hasMoved =
    after.hasSubtests ||
    before.assertions.some(({ key }) => arrived.has(key)) ||
    added.some(({ bare }) => /\b(?:expect|assert\w*)[ (.!]/i.test(bare));
  return isDelegated || isSkipped || hasMoved
    ? []
    : [{ phrase: `the test ${quote(after.name, 80)} has no assertion left`, line: after.line }];
}

function tautologies(assertions: readonly Judged[]): Weakening[] {
  return assertions
    .filter(({ strength }) => strength === STRENGTH.none)
    .map((each) => ({ phrase: `${shown(each)} cannot fail`, line: each.line }));
}

/** Assertions that are still there, but that the test may now pass without meeting. */
function escapes(before: TestBody, after: TestBody): Weakening[] {
  const earlier = groupBy(before.assertions, keyOf);
  const later = groupBy(after.assertions, keyOf);
  const asserted = after.assertions
    .slice(0, MOST_COMPARED)
    .filter(({ conditions }) => conditions.length === 0)
    .map(keyOf)
    .join();
  // `expect(result.ok).toBe(true); if (result.ok) …` only narrows a type.
  const isAsserted = (condition: string): boolean =>
    asserted.includes(/[\w$]+(?:\.[\w$]+)*/.exec(condition.replace(/^.*?\b(?:if|unless)\b/, ""))?.[0] ?? "\n") &&
    condition.startsWith("if (");
  return after.assertions.flatMap((now): Weakening[] => {
    // A call that only fails belongs under a condition.
    const olds = /^[\w.]*fail\(/i.test(now.bare) ? [] : (earlier.get(now.key)?.slice(0, 20) ?? []);
    const isNew = (measure: (each: Assertion) => number | boolean): boolean => {
      const isStricter = (other: Assertion): boolean => Number(measure(other)) < Number(measure(now));
      // Beside as many as there were, it is one more.
      const kept = later.get(now.key)?.slice(0, 20).filter(isStricter) ?? [];
      return olds.length > kept.length && olds.every(isStricter);
    };
    const how = isNew(({ isSwallowed }) => isSwallowed)
      ? "is swallowed when it fails"
      : isNew(({ conditions }) => conditions.length) && !now.conditions.every(isAsserted)
        ? "now runs only under a condition"
        : isNew(({ followsReturn }) => followsReturn) && "now follows a `return`";
    return how ? [{ phrase: `${shown(now)} ${how}`, line: now.line }] : [];
  });
}

type Judged = Assertion & AssertionForm;

const judged = (assertion: Assertion): Judged => ({ ...assertion, ...formOf(assertion) });

function holds(outer: string, inner: string): boolean {
  const at = outer.indexOf(inner);
  return at >= 0 && !/[\w.]/.test(outer[at - 1] ?? "") && !/\w/.test(outer[at + inner.length] ?? "");
}

/** What has become of an assertion that is gone, if that is weaker than it was. `siblings` is how many its test loses. */
function successor(old: Judged, gained: Judged[], added: SourceLine[], siblings: number): Weakening[] {
  const told = (how: string, { line }: { line: number }): Weakening[] => [{ phrase: `${shown(old)} ${how}`, line }];
  const near = gained.filter(({ line }) => Math.abs(line - old.line) <= REACH);
  const isOld = (subject: string): boolean => old.subjects.some((was) => holds(subject, was) || holds(was, subject));
  const heirs = near.filter(({ subjects }) => subjects.some(isOld));
  const [heir] = heirs;
  if (heir) {
    if (!old.isSwallowed && heirs.every(({ isSwallowed }) => isSwallowed))
      return told("is swallowed when it fails", heir);
    if (heirs.every(({ conditions }) => conditions.length > old.conditions.length))
      return told("now runs only under a condition", heir);
    if (heirs.some((each) => restates(old, each))) return [];
    // To share only the value that is expected is to be about something else.
    const isVaguer =
      heirs.every(({ strength, isAbsence }) => strength < old.strength && strength > STRENGTH.none && !isAbsence) &&
      heirs.some((each) => isOld(each.subjects[0] ?? "") && mayAccept(old, each));
    // A vague one may only clear the way for an exact one that is new.
    const isPrelude =
      heir.strength === STRENGTH.vague &&
      near.length > siblings &&
      near.some(({ strength, line }) => strength === STRENGTH.exact && line > heir.line);
    if (isVaguer && !isPrelude && !old.isAbsence) return becomes(old, heir);
  }
  const wider = (heir ? heirs : near).filter((each) => acceptsMore(old, each));
  // Where several take its place, they may share the work.
  const [first] = wider;
  if (first && heirs.length <= Math.max(wider.length, siblings)) return becomes(old, first);
  if (heir) return [];
  const squeezed = (text: string): string => text.replace(/\bawait |[\s;,]/g, "").replaceAll("'", '"');
  const copy = added.find(
    ({ text, code }) => code.trim() === "" && squeezed(text).includes(squeezed(old.code).slice(0, 40)),
  );
  if (copy) return told("is commented out", copy);
  const beside = added.filter(({ line }) => Math.abs(line - old.line) <= REACH);
  const mentions = (text: string): boolean =>
    old.subjects.some((subject) => holds(text.replace(/\bawait /g, "").replaceAll("'", '"'), subject));
  const log = beside.find(
    ({ code, line }) =>
      isLog(code) &&
      ((near.length === 0 && Math.abs(line - old.line) <= 4) || (mentions(code) && Math.abs(line - old.line) <= 6)),
  );
  if (log) return told("gives way to a log", log);
  const isUnconditional = near.some(({ conditions }) => conditions.length <= old.conditions.length);
  const condition = beside.find(
    ({ code, line }) =>
      /^\s*if\b/.test(code) &&
      mentions(code) &&
      !added.some((next) => next.line === line + 1 && /throw|raise|fail|skip/i.test(next.code)),
  );
  return condition && !isUnconditional ? told("becomes a condition", condition) : [];
}

/** Where the two would be cut short before they differ, their common beginning is left out. */
function becomes(old: Assertion, now: Assertion): Weakening[] {
  let same = 0;
  while (same < old.code.length && old.code[same] === now.code[same]) same++;
  const [was, is] = [old, now].map((each) =>
    shown(same < 70 ? each : { ...each, code: `…${each.code.slice(same - 30)}` }),
  );
  return [{ phrase: `${was} becomes ${is}`, line: now.line }];
}

function isLog(code: string): boolean {
  return hasAny(wordsIn(/^[\w.:!]+/.exec(code.trim())?.[0] ?? ""), assertionData.logs);
}
