// Whether tests that are gone live on in another form: as the rows of a table, or written anew.
import { memoize, unique } from "../../base/collections.ts";
import { hunksOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import type { TestCase, TestEdits } from "./test-edits.ts";

const TABLE = anyOf(
  /^(?:it|test|describe)\.(?:each|for)\b/,
  /^@(?:pytest\.)?mark\.parametrize\b|^@ParameterizedTest\b/,
  /^\[(?:InlineData|TestCase|DataRow)\(|^#\[(?:case|test_case|DataProvider|TestWith)\b/,
  /^\w+\.Run\(\w+(?:\.\w+)?,/,
);
const ROW_TITLE = /^(?:[[{(] ?)?(?:(?:name|title|desc\w*|label): +)?["'](.+?)["'][,:]/;
const COMMENT = /^(?:\/[/*]|\*|# )/;

const literalsIn = (line: string): string[] =>
  (line.match(/"[^"]*"|'[^']*'|(?<![\w.])\d[\d.]*/g) ?? []).map((literal) => literal.replaceAll("'", '"'));

const rowsIn = memoize((file: ChangedFile) => {
  const lines = hunksOf(file)
    .flat()
    .map(({ kind, text }) => ({ kind, text: text.trim().slice(0, 400) }));
  const added = lines.flatMap(({ kind, text }) => (kind === "added" && !COMMENT.test(text) ? text : []));
  const hasTable = lines.some(({ kind, text }) => kind !== "removed" && TABLE.test(text));
  return {
    titles: new Set(added.flatMap((text) => ROW_TITLE.exec(text)?.[1] ?? [])),
    literals: new Set(hasTable ? added.flatMap(literalsIn) : []),
  };
});

/** A new row has its title, or a table gains the values that it tried. */
export function isFolded({ name, body }: TestCase, file: ChangedFile): boolean {
  const { titles, literals } = rowsIn(file);
  const own = unique(body.flatMap(literalsIn));
  return titles.has(name) || own.filter((literal) => literals.has(literal)).length > own.length * (2 / 3);
}

/** In a change that adds tests to more files, the rest are not searched. */
const MOST_HEIRS = 100;

const termsIn = (text: string): string[] => unique(text.match(/\w{4,}/g) ?? []);
const termsOfNewTests = memoize(
  ({ gained }: TestEdits) => new Set(termsIn(gained.flatMap(({ name, body }) => [name, ...body]).join())),
);

/** The suite does not shrink, and one file gains as many tests as these, which use most of their names and values. */
export function areRewritten(tests: readonly TestCase[], edited: readonly TestEdits[]): boolean {
  if (edited.reduce((sum, { gained, lost }) => sum + gained.length - lost.length, 0) < 0) return false;
  const terms = tests.flatMap(({ body }) => termsIn(body.join()));
  return edited
    .filter(({ gained }) => gained.length >= tests.length)
    .slice(0, MOST_HEIRS)
    .some((edits) => terms.filter((term) => termsOfNewTests(edits).has(term)).length > terms.length / 2);
}
