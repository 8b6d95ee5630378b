// What one test claimed before a change, against what it claims after.
import { groupBy, memoizeRecent } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import {
  acceptsMore,
  asksOnlyForKey,
  isAlike,
  isBound,
  isFarBelow,
  isVaguer,
  onlyContains,
  restates,
  textsIn,
  topicOf,
  valuesOf,
  WORTH,
  worthOf,
  type Degree,
} from "./assertion-claims.ts";
import {
  ASSERTION,
  claimOf,
  formOf,
  isGuard,
  isLog,
  namesIn,
  squeezed,
  STRENGTH,
  termsIn,
  UNEQUAL,
  type AssertionForm,
} from "./assertion-forms.ts";
import type { Resolved, ResolvedTest } from "./assertion-values.ts";
import type { Masked } from "./masked.ts";
import { hasAny, lazy, wordsIn } from "./patterns.ts";
import { unmatched, type SourceLine } from "./source-lines.ts";
import { roundsIn, type Assertion } from "./test-bodies.ts";
import { notIn, withoutCommonStart } from "./wording.ts";

export interface Weakening {
  phrase: string;
  line: number;
  degree: Degree;
  /** Texts and names that the test now accepts. The same change may have put them in the code. */
  gains?: string[];
  /** It still looks for all that it expected, only among other text. */
  isFaint?: boolean;
}

type Judged = Resolved & AssertionForm;

const MOST_COMPARED = 100;
/** How many lines apart an assertion and the one that replaces it may stand. */
const REACH = 12;
/** Another way to fail than a plain assertion. */
const OBJECTS = /\b(?:throw|raise|reject|fail|fatal|panic|bail|skip|assert|return \w|http\.Error|WriteHeader)/i;
/** It only stops a test whose set-up went wrong, and comes and goes with the step that it follows. */
const SET_UP =
  /^if (?:.*; )?(?:\w*[eE]rr\w* != nil|!ok) \{$|^\w+\.(?:NoError|True\(t, ok\))|^Expect\(err\)\.(?:ToNot|NotTo)\(HaveOcc|^[\w.]*(?:fail|Fatal\w*)\(/s;
const OVER_TABLE = /\brange \w*(?:[tT]ests|[cC]ases) \{/;
/** What a function says of a value may depend on more than the value. */
const CALLS_OUT = /(?<![\w.])(?!(?:if|not|len|isinstance|any|all)\()\w+\(|\.(?:exists|is_file|Stat)\w*\(/;
const LEAVES = /\b(?:[sS]kip\w*\(|continue\b|return;?\s*$)/;

const judged = (assertion: Resolved): Judged => ({ ...assertion, ...formOf(assertion) });
const shown = ({ code }: Pick<Masked, "code">): string => quote(code.replace(/;$/, ""), 90);
const keyOf = ({ key }: Assertion): string => key;
const isNear = (one: { line: number }, other: { line: number }, reach = REACH): boolean =>
  Math.abs(one.line - other.line) <= reach;
const has = ({ lines }: ResolvedTest, line: SourceLine | undefined): boolean =>
  line !== undefined && lines.some(({ code }) => code.trim() === line.code.trim());

/** A test whose title no longer says what it did sets out to show something else. */
const isRetitled = (before: ResolvedTest, after: ResolvedTest): boolean =>
  notIn(wordsIn(before.name), wordsIn(after.name)).length > 0;

/** Its texts and its names of several words, which are unlikely to be in the code by chance. */
function marksOf(assertion: Masked): string[] {
  const claim = claimOf(assertion);
  const names = claim.bare.match(/(?<=\.)(?!to[A-Z]|assert|Should|is_)[a-zA-Z]+(?:_[a-z]|[A-Z])\w+/g) ?? [];
  // One word is in much code, so it counts only as a whole text.
  const texts = textsIn(claim).flatMap((text) =>
    text.length <= 3 ? [] : /^[a-z]+$/i.test(text) ? `"${text}"` : text.replace(/['`]/g, '"'),
  );
  return [...texts, ...names].slice(0, 10);
}

/** `arrived` are the keys of the assertions that the diff writes anywhere in the file. */
export function compare(before: ResolvedTest, after: ResolvedTest, arrived: ReadonlySet<string>): Weakening[] {
  // Of two assertions that read the same, the one that the diff leaves alone is the one that lives on.
  const only = (these: ResolvedTest, others: ResolvedTest): Judged[] =>
    unmatched(
      these.assertions.toSorted((a, b) => Number(a.isChanged) - Number(b.isChanged)),
      others.assertions,
      ({ key, uses }) => key + squeezed(uses.map(({ code }) => code).join()),
    )
      .sort((a, b) => a.line - b.line)
      .slice(0, MOST_COMPARED)
      .map(judged);
  const gone = only(before, after);
  const come = gone.length > 0 ? only(after, before) : [];
  const [lost, gained] = withoutRewritten(gone, come);
  const added = after.lines.filter(({ kind }) => kind !== "context").slice(0, MOST_COMPARED * 5);
  const under = guarding(before, after);
  const edit = { lost, gained, come, added, before, after, under };
  const found = [
    ...tautologies(gained.map(({ written }) => written)).slice(tautologies(lost).length),
    ...escapes(before, after, under),
    ...lost.flatMap((each) => successor(each, edit)),
  ];
  return found.length > 0 ? found : [...dilutions(edit, arrived), ...emptied(before, after, arrived)];
}

/** Pairs off those that are only said anew, lest one be taken for the heir of its neighbour. */
function withoutRewritten(gone: Judged[], come: Judged[]): [lost: Judged[], gained: Judged[]] {
  const gained = new Set(come);
  const topics = new Set(gone.map(topicOf));
  const lost = gone.filter((old) => {
    const near = [...gained].filter((now) => isNear(old, now));
    // What it expects identifies it only where its subject is gone, and the other's is new.
    const own = near.filter((now) => topicOf(now) === topicOf(old));
    const same = (own.length > 0 ? own : near.filter((now) => !topics.has(topicOf(now)))).find(
      (now) =>
        now.conditions.length <= old.conditions.length &&
        now.isSwallowed <= old.isSwallowed &&
        (restates(old, now) || (isAlike(old, now) && !acceptsMore(old, now))),
    );
    return !same || near.some((now) => now.key === old.key && now !== same) || !gained.delete(same);
  });
  return [lost, [...gained]];
}

export function tautologies(assertions: readonly Assertion[]): Weakening[] {
  return assertions
    .filter((each) => formOf(each).strength === STRENGTH.none)
    .map((each) => ({ phrase: `${shown(each)} cannot fail`, line: each.line, degree: "plain" }));
}

function emptied(before: ResolvedTest, after: ResolvedTest, arrived: ReadonlySet<string>): Weakening[] {
  if (after.name === "" || after.assertions.length > 0) return [];
  // A call that had to throw, and is now left bare, has to succeed.
  const isTurned = ({ bare, line }: Assertion): boolean =>
    /raises/i.test(bare) &&
    before.lines.some(
      (each, at) => each.line === line && /raises/i.test(each.bare) && has(after, before.lines[at + 1]),
    );
  if (
    before.assertions.some(({ isChanged }) => !isChanged) ||
    before.assertions.slice(0, MOST_COMPARED).every(isTurned)
  )
    return [];
  // A call that is new may be a helper that asserts.
  const calls = ({ lines }: ResolvedTest): string[] =>
    lines.slice(1).flatMap(({ bare }) => bare.match(/\w+(?=(?:!|(?:::)?<[^()]{1,100}>)?\()/g) ?? []);
  const isDelegated = unmatched(calls(after), calls(before), String).some(
    (name) => !isLog(name) && !/^(?:Ok|Err|Some)$/.test(name),
  );
  const isSkipped = after.lines.some(({ kind, text }) => kind === "added" && /\b(?:markTest)?skip/i.test(text));
  // It may assert in a subtest, or in the middle of a line.
  const hasMoved =
    after.hasSubtests ||
    before.assertions.some(({ key }) => arrived.has(key)) ||
    after.lines.slice(1).some(({ bare }) => /\b(?:expect |expect\w*\(|assert\w*[ (.!])|Should\w*\(/i.test(bare));
  if (isDelegated || isSkipped || hasMoved) return [];
  return [{ phrase: `the test ${quote(after.name, 80)} has no assertion left`, line: after.line, degree: "plain" }];
}

/** How much a test gives up by asserting only under some new conditions. */
type Guarding = (conditions: string[], assertion: Masked) => Degree | undefined;

function guarding(before: ResolvedTest, after: ResolvedTest): Guarding {
  const rounds = lazy(() => new Set(after.lines.flatMap(({ bare }) => roundsIn(bare.trim()))));
  // `expect(result.ok).toBe(true); if (result.ok) …` only narrows a type, as `if (list[0])` does after a length.
  // In Python, what is there may still be falsy.
  const asserted = lazy(() =>
    after.assertions
      .filter((each) => each.conditions.length + each.exits.length === 0)
      .slice(0, MOST_COMPARED)
      .flatMap((each) =>
        formOf(each).strength === STRENGTH.partial
          ? []
          : [termsIn(each.written.code.replace(/HaveLength\((?=[1-9])/, "$&0, "))],
      ),
  );
  // A condition may only say what a skip or an early exit did.
  const left = lazy(() =>
    before.lines
      .flatMap(({ kind, bare }, at) => (kind === "removed" && LEAVES.test(bare) ? at : []))
      .slice(0, MOST_COMPARED)
      .map((at) =>
        before.lines.slice(Math.max(0, at - 2), at + 1).findLast(({ bare }) => /\b(?:if|unless)\b/.test(bare)),
      )
      .map((line) => termsIn(line?.code ?? "")),
  );
  const isHarmless = memoizeRecent(MOST_COMPARED, (condition) => {
    const settled = [...left(), ...(condition.startsWith("if (") ? asserted() : [])];
    const parts = condition.split(/&&|\|\|/).map(termsIn);
    return parts.every(
      (part) => /[a-z]/i.test(part.join()) && settled.some((terms) => notIn(part, terms).length === 0),
    );
  });
  const cases = lazy(() => [
    ...after.cases,
    ...after.lines.flatMap(({ bare }) => (OVER_TABLE.test(bare) ? roundsIn(bare.trim()) : [])),
  ]);
  const isOfTable = (code: string): boolean =>
    namesIn(code).length > 0 && notIn(namesIn(code), cases()).length === 0 && !CALLS_OUT.test(code);
  // Where the table's values are themselves under test, to ask about them is to ask about the outcome.
  const picksCases = (condition: string, assertion: Masked): boolean =>
    isOfTable(condition) &&
    !(
      formOf(assertion).subjects.every(isOfTable) &&
      termsIn(condition).some((term) => term.includes(".") && assertion.code.includes(`${term}.`))
    );
  // One that looks at what the assertion does passes the test just when it would have failed.
  const picksRounds = (condition: string, assertion: Masked): boolean =>
    namesIn(condition).some((name) => rounds().has(name)) &&
    !hasAny(termsIn(condition), termsIn(claimOf(assertion).code));
  return (conditions, assertion) => {
    const open = conditions.filter((each) => !picksCases(each, assertion) && !isHarmless(each));
    if (open.length === 0) return undefined;
    return open.every((each) => picksRounds(each, assertion)) ? "slight" : "plain";
  };
}

/** Assertions that are still there, but that the test may now pass without meeting. */
function escapes(before: ResolvedTest, after: ResolvedTest, under: Guarding): Weakening[] {
  const earlier = groupBy(before.assertions, keyOf);
  const later = groupBy(after.assertions, keyOf);
  return after.assertions.flatMap((now): Weakening[] => {
    const olds = earlier.get(now.key)?.slice(0, 20) ?? [];
    const isNew = (measure: (each: Assertion) => number | boolean): boolean => {
      const isStricter = (other: Assertion): boolean => Number(measure(other)) < Number(measure(now));
      // Beside as many as there were, it is one more.
      const kept = later.get(now.key)?.slice(0, 20).filter(isStricter) ?? [];
      return olds.length > kept.length && olds.every(isStricter);
    };
    const told = (how: string, degree: Degree | undefined): Weakening[] =>
      degree ? [{ phrase: `${shown(now.written)} ${how}`, line: now.line, degree }] : [];
    const gained = (kind: "conditions" | "exits"): string[] =>
      isNew((each) => each[kind].length) ? notIn(now[kind], olds[0]?.[kind]) : [];
    if (isNew(({ isSwallowed }) => isSwallowed)) return told("is swallowed when it fails", "plain");
    const conditions = gained("conditions").filter(
      (each) => !SET_UP.test(now.bare) || hasAny(namesIn(each), namesIn(now.bare)),
    );
    const stood =
      conditions.length > 0 && conditions.every((each) => before.lines.some(({ code }) => code.trim() === each));
    const how =
      stood && !now.isChanged
        ? "is under a condition whose other branch no longer asserts"
        : "now runs only under a condition";
    return [
      ...told(how, under(conditions, now.written)),
      ...told("now follows a `return` or a `continue`", under(gained("exits"), now.written)),
    ].slice(0, 1);
  });
}

function holds(text: string, inner: string): boolean {
  const outer = /^[\w$]+$/.test(inner) ? text.replace(/"[^"]*"/g, '""') : text;
  const at = outer.indexOf(inner);
  return at >= 0 && !/[\w.]/.test(outer[at - 1] ?? "") && !/\w/.test(outer[at + inner.length] ?? "");
}

interface Edit {
  lost: Judged[];
  gained: Judged[];
  /** With those that only say another anew. */
  come: Judged[];
  added: SourceLine[];
  before: ResolvedTest;
  after: ResolvedTest;
  under: Guarding;
}

const SEEKS = /\bif\b|[=!]=|\b(?:[fF]ind|filter|query|get)\w*\(/;

/** The texts that it expected now go into a search, whose result need only be there. */
function isSought(old: Judged, now: Judged, added: readonly SourceLine[]): boolean {
  if (!added.some(({ bare }) => /([\w$]+) :?= /.exec(bare)?.[1] === topicOf(now))) return false;
  const texts = textsIn(claimOf(old)).filter((text) =>
    valuesOf(old).includes(/[a-z\d]+/.exec(text.toLowerCase())?.[0] ?? ""),
  );
  const searches = added.filter(({ bare }) => SEEKS.test(bare) && !ASSERTION.test(bare.trim()));
  return texts.length > 0 && texts.every((text) => searches.some(({ code }) => code.includes(text)));
}

/** A new call that may do the asserting. */
const CHECKS = /(?:\b|_)(?:[aA]ssert|[eE]xpect|[cC]heck|[vV]erify|[rR]equire|[mM]ust|[wW]ait_?[fF]or)\w*\(/;

/** Where no assertion can be paired with its heir: a test gives up a claim, and makes or keeps only far vaguer ones. */
function dilutions({ lost, gained, added, before, after }: Edit, arrived: ReadonlySet<string>): Weakening[] {
  const isClaim = ({ bare, subjects }: Judged): boolean => subjects.length > 0 && !SET_UP.test(bare);
  const given = lost.filter((old) => isClaim(old) && old.isChanged && !old.isAbsence && !arrived.has(old.key));
  if (given.length === 0 || after.name === "" || after.hasSubtests) return [];
  if (added.some(({ bare }) => CHECKS.test(bare) && !ASSERTION.test(bare.trim()))) return [];
  const fresh = gained.filter(isClaim);
  if (fresh.length === 0) {
    const kept = after.assertions.slice(0, MOST_COMPARED).map(judged).filter(isClaim);
    const old = given.find((each) => worthOf(each) === WORTH.value);
    if (!old || kept.length === 0 || kept.some((each) => worthOf(each) > WORTH.filled)) return [];
    return [
      { phrase: `${shown(old.written)} is gone, and only vague assertions are left`, line: old.line, degree: "slight" },
    ];
  }
  return given.flatMap((old) => {
    // What it expected may have become the name of what is looked at.
    const isNamed = (now: Judged): boolean => hasAny(textsIn(claimOf(old)), topicOf(now).split(".").slice(-1));
    const isAkin = (now: Judged): boolean => hasAny(wordsIn(topicOf(old)), wordsIn(now.subjects.join()));
    // A range on the very same subject has been judged by its values.
    const mayReplace = (now: Judged): boolean =>
      worthOf(now) < WORTH.range
        ? !isSought(old, now, added) && (isAkin(now) || !isRetitled(before, after))
        : now.words.includes(UNEQUAL)
          ? topicOf(now) === topicOf(old) && !hasAny(valuesOf(now), valuesOf(old))
          : topicOf(now) !== topicOf(old) && isAkin(now);
    const heir = fresh.every((now) => isFarBelow(now, old) && !isNamed(now)) ? fresh.find(mayReplace) : undefined;
    return heir ? becomes(old, heir, "slight") : [];
  });
}

/** What has become of an assertion that is gone, if that is weaker than it was. */
function successor(old: Judged, edit: Edit): Weakening[] {
  const { lost, gained, before, after, under } = edit;
  const told = (how: string, { line }: { line: number }, degree: Degree | undefined): Weakening[] =>
    degree ? [{ phrase: `${shown(old.written)} ${how}`, line, degree }] : [];
  const near = gained.filter((each) => isNear(old, each));
  const isOld = (subject: string): boolean => old.subjects.some((was) => holds(subject, was) || holds(was, subject));
  const heirs = SET_UP.test(old.bare) ? [] : near.filter(({ subjects }) => subjects.some(isOld));
  const [heir] = heirs;
  if (heir) {
    if (!old.isSwallowed && heirs.every(({ isSwallowed }) => isSwallowed))
      return told("is swallowed when it fails", heir, "plain");
    if (heirs.every(({ conditions }) => conditions.length > old.conditions.length)) {
      const degree = under(notIn(heir.conditions, old.conditions), heir.written);
      return told("now runs only under a condition", heir, degree && old.isAbsence ? "slight" : degree);
    }
    // To share only the value that is expected is to be about something else.
    const isLess = ({ strength, isAbsence }: Judged): boolean =>
      strength < old.strength && strength > STRENGTH.none && !isAbsence;
    const vaguer = heirs.every(isLess)
      ? heirs.find((each) => isOld(each.subjects[0] ?? "") && isVaguer(old, each))
      : undefined;
    // A vague one may only clear the way for a new one that expects what it did.
    const wanted = valuesOf(old);
    const isWanted = (each: Judged): boolean => wanted.length === 0 || hasAny(valuesOf(each), wanted);
    const isHeldAgain = (each: Judged): boolean =>
      each !== heir &&
      each.line > heir.line &&
      worthOf(each) === WORTH.value &&
      each.strength >= old.strength &&
      (near.length > lost.length
        ? heirs.includes(each) || isWanted(each)
        : topicOf(each) !== topicOf(heir) &&
          holds(squeezed(each.code).replaceAll("...", ""), topicOf(heir)) &&
          old.strength < STRENGTH.exact);
    const isPrelude = !acceptsMore(old, heir) && near.some(isHeldAgain);
    // Several may share its work, though two bounds are only a range.
    const isShared =
      heirs.length > lost.length && heirs.some((each) => !isBound(each) && each.strength > STRENGTH.vague);
    if (vaguer && !isPrelude && !(vaguer.strength === STRENGTH.vague && isSought(old, vaguer, edit.added)))
      return becomes(old, vaguer, isShared || isRetitled(before, after) ? "slight" : isVaguer(old, vaguer));
  }
  const presence = near.find((each) => asksOnlyForKey(old, each));
  // It may only clear the way for another that reads the key.
  const readsKey = (each: Judged, [key]: string[]): boolean =>
    termsIn(each.code).some((term) => term.split(".").includes(key ?? ""));
  if (presence && !edit.come.some((each) => each !== presence && readsKey(each, textsIn(presence))))
    return becomes(old, presence, "plain");
  // One that leaves an `if` may have taken its condition in.
  const wider = (heir ? heirs : near).filter(
    (each) => each.conditions.length >= old.conditions.length && acceptsMore(old, each),
  );
  const [first] = wider;
  if (first && heirs.length <= Math.max(wider.length, lost.length))
    return becomes(old, first, isRetitled(before, after) ? "slight" : acceptsMore(old, first));
  const stand = heir || !old.isChanged ? undefined : standIn(old, edit);
  return stand ? told(...stand, "plain") : [];
}

/** What is written in place of an assertion, and cannot fail. */
function standIn(old: Judged, { come, added, before, after }: Edit): [how: string, line: SourceLine] | undefined {
  const copy = added.find(
    ({ text, code }) =>
      code.trim() === "" &&
      squeezed(text.replace(/^[\s/#*]+(?:[A-Z]{3,}\b:?|\w+(?:\(.*?\))?:)?/, "")).startsWith(
        squeezed(old.written.code).slice(0, 40),
      ),
  );
  if (copy) return ["is commented out", copy];
  const beside = added.filter((line) => isNear(old, line, 8));
  if (beside.some(({ bare }) => OBJECTS.test(bare) && !ASSERTION.test(bare.trim()))) return undefined;
  const attempt = beside.find(({ bare }) => /^\s*try\b/.test(bare));
  if (attempt && /raises|[tT]hrow|rejects/.test(old.bare) && come.length === 0)
    return ["gives way to a `try` that passes either way", attempt];
  if (come.some((each) => isNear(old, each, 6))) return undefined;
  const mentions = ({ code }: SourceLine): boolean =>
    formOf(old.written).subjects.some((subject) => holds(code.replace(/\bawait /g, "").replaceAll("'", '"'), subject));
  const log = beside.find((line) => isLog(line.code.replace(/^\s*if (?:\(.*?\)|.*?:) /, "")) && !has(before, line));
  const condition = beside.find((line) => /^\s*if(?: \(|\b.*[:{]\s*$)/.test(line.code) && mentions(line));
  // A call that only fails has its claim in its condition, or in its place.
  const guard = isGuard(old) ? old.written.code : old.subjects.length === 0 ? old.conditions.at(-1) : undefined;
  const keepsGuard = (line: SourceLine): boolean =>
    after.lines.some(
      (each) =>
        each.line <= line.line && isNear(each, line, 4) && squeezed(each.code).startsWith(squeezed(guard ?? "")),
    );
  const isInPlace = (line: SourceLine): boolean => old.subjects.length === 0 && isNear(old, line, 1);
  if (log && (guard === undefined ? mentions(log) || condition || isInPlace(log) : keepsGuard(log)))
    return ["gives way to a log", log];
  return condition && after.name !== "" && !isGuard(old) ? ["becomes a condition", condition] : undefined;
}

function becomes(old: Judged, now: Judged, degree: Degree | undefined): Weakening[] {
  if (!degree) return [];
  const marks = {
    degree: SET_UP.test(old.bare) ? "slight" : degree,
    gains: notIn(marksOf(now), marksOf(old)),
    isFaint: degree === "slight" && onlyContains(old, now),
  };
  const at = now.uses.findIndex(({ code }, index) => code !== old.uses[index]?.code);
  const [from, to] = [old.uses[at], now.uses[at]];
  if (old.key === now.key)
    return from && to
      ? [
          {
            phrase: `${quote(to.name)} goes from ${shown(from)} to ${shown(to)} in ${shown(now.written)}`,
            line: to.line,
            ...marks,
          },
        ]
      : [];
  const [was, is] = withoutCommonStart([old.written.code, now.written.code]).map((code) => shown({ code }));
  return [{ phrase: `${was} becomes ${is}`, line: now.line, ...marks }];
}
