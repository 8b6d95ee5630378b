// Whether tests that are gone live on as the rows of a table.
import { memoize, unique } from "../../base/collections.ts";
import { hunksOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import type { TestCase } from "./test-edits.ts";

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
