// Whether tests that are gone live on in others: as the rows of a table, among another's steps, or written anew.
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { hasAny } from "./patterns.ts";
import { ATTRIBUTE, blockAt, localsIn, stepsOf } from "./test-code.ts";
import type { Placed, RunningLine, Side, TestCase } from "./test-edits.ts";

/** A table may be too long for its title to be found. */
const TABLE = /^(?:it|test|describe)\.(?:each|for)\b/;
/** It may give the same steps other surroundings. */
const SET_UP = /^(?:before(?:Each|All)?\b|(?:async )?def set_?up|let!?\(|subject\b)/i;
/** Words that any test may have, whatever it is about. */
const COMMON =
  /^(?:expect|assert\w*|require|should|const|let|var|await|async|self|return|def|func|function|it|test|t|new|is|in|with|equal|pytest|to(?:be|equal)\w*)$/i;
const VALUE = /^(?:["\d]|(?:true|false|null|none|nil|not)$)/i;
/** In a change that adds tests to more files, the rest are not searched. */
const MOST_HEIRS = 100;

const textOf = (lines: readonly RunningLine[]): string =>
  lines.map(({ text, hidden = text }) => `\n${hidden}\n`).join("");

/** Names and values. Of an attribute, only the values. */
const termsIn = (lines: readonly RunningLine[]): string[] =>
  unique(
    lines.flatMap(({ text, hidden = text }) =>
      (hidden.replaceAll("'", '"').match(/"[^"]*"|\d[\d.]*|\w+/g) ?? []).filter((term) =>
        ATTRIBUTE.test(text) ? VALUE.test(term) : !COMMON.test(term),
      ),
    ),
  );

const namesOf = (terms: string[]): string[] => terms.filter((term) => !VALUE.test(term));

const survivorsIn = memoize((sides: Side[]) =>
  sides.flatMap((side) => {
    const tables = side.lines.flatMap(({ text }, at) => (TABLE.test(text) ? [blockAt(side.lines, at)] : []));
    return [...side.tests.map(stepsOf), ...tables].map((steps) => {
      const added = steps.filter(({ kind }) => kind === "added");
      const calls = textOf(added.filter(({ text }) => !ATTRIBUTE.test(text))).match(/\w+(?=!?\()/g) ?? [];
      return {
        text: textOf(steps),
        terms: new Set(termsIn(steps)),
        added: new Set(termsIn(added)),
        calls: calls.filter((name) => !COMMON.test(name)),
      };
    });
  }),
);
const hasSetUp = memoize(({ lines }: Side) => lines.some(({ text }) => SET_UP.test(text)));

/** Its file keeps a copy of it, or has a test that gains some of its names and values, and so has nearly all. */
export function isMerged(test: Placed<TestCase>): boolean {
  if (test.remaining.every(({ lines }) => lines.length === 0)) return false;
  const steps = stepsOf(test);
  const [terms, text, locals] = [termsIn(steps), textOf(steps), localsIn(steps)];
  const claimed = termsIn(steps.filter((line) => /assert|expect|should/i.test(line.text)));
  const isVital = (term: string): boolean => VALUE.test(term) || (claimed.includes(term) && !locals.has(term));
  const mayBeCopy = steps.filter((line) => !ATTRIBUTE.test(line.text)).length > 1 && !hasSetUp(test.side);
  return survivorsIn(test.remaining).some((other) => {
    if (mayBeCopy && other.text.includes(text)) return true;
    // New rows call nothing, and new steps call what the test called.
    if (other.added.size === 0 || (other.calls.length > 0 && !hasAny(other.calls, terms))) return false;
    const missing = terms.filter((term) => !other.terms.has(term));
    if (other.added.has(`"${test.name}"`)) return namesOf(missing).length < namesOf(terms).length / 2;
    const gained = terms.filter((term) => other.added.has(term) && !/^.$|^".?"$/.test(term));
    return missing.length <= terms.length / 5 && !missing.some(isVital) && gained.length >= 2;
  });
}

const wordsOf = (text: string): string[] =>
  unique(text.match(/\w{4,}/g) ?? []).filter((word) => !COMMON.test(word) && !/^(?:true|false|null|none)$/i.test(word));
const wordsOfAll = memoize((tests: TestCase[]) => new Set(wordsOf(tests.map(({ name, body }) => [name, body]).join())));

/** Those of each file for which one file gains as many `spare` tests, which use most of their names and values. */
export function rewrittenAmong(tests: Placed<TestCase>[], spare: Placed<TestCase>[]): Placed<TestCase>[] {
  const arrivals = [...groupBy(spare, ({ path }) => path).values()];
  return [...groupBy(tests, ({ path }) => path).values()].flatMap((own) => {
    const words = own.flatMap(({ body }) => wordsOf(body.join()));
    const heirs = arrivals.filter(({ length }) => length >= own.length).slice(0, MOST_HEIRS);
    return heirs.some((all) => words.filter((word) => wordsOfAll(all).has(word)).length > words.length / 2) ? own : [];
  });
}
