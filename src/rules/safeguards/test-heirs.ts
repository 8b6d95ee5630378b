// Whether tests that are gone live on in another form: as the rows of a table, or written anew.
import { memoize, unique } from "../../base/collections.ts";
import { anyOf } from "./patterns.ts";
import type { SourceLine } from "./source-lines.ts";
import type { TestCase, TestEdits } from "./test-edits.ts";

const TABLE = anyOf(
  /^(?:it|test|describe)\.(?:each|for)\b/,
  /^@(?:pytest\.)?mark\.parametrize\b|^@ParameterizedTest\b/,
  /^\[(?:InlineData|TestCase|DataRow)\(|^#\[(?:case|test_case|DataProvider|TestWith)\b/,
);
/** In Go, the rows stand above this line, in the same function. */
const RUNS_ROWS = /^\w+\.Run\(\w+(?:\.\w+)?,/;
const ROW_TITLE = /^(?:[[{(] ?)?(?:(?:name|title|desc\w*|label): +)?["'](.+?)["'][,:]/;
/** Calls that any test may make, whatever it is about. */
const COMMON_CALL =
  /^(?:expect|assert|require\.|[tb]\.|self\.assert|pytest\.|(?:func|function|async|if|for|len)$)|^\.(?:to(?:be|equal|have|match|throw|contain|strict)|not\.|re(?:solves|jects)\.)/i;
const TRIVIAL = /^(?:\d|".?")$/;
const FEWEST_VALUES = 2;

const literalsIn = (line: string): string[] =>
  (line.match(/"[^"]*"|'[^']*'|(?<![\w.])\d[\d.]*/g) ?? []).map((literal) => literal.replaceAll("'", '"'));
const callsIn = (line: string): string[] =>
  (line.match(/(?<![\w.])[\w.]+(?=!?\()/g) ?? [])
    .filter((callee) => !COMMON_CALL.test(callee))
    .map((callee) => callee.slice(callee.lastIndexOf(".") + 1));

/** Where the statement or the function that begins at `start` ends. Its attributes belong to it. */
function endOf(lines: readonly SourceLine[], start: number): number {
  const level = lines[start]?.bare.search(/\S/) ?? 0;
  for (let [at, isOpen] = [start, false]; at < lines.length; at++) {
    const bare = lines[at]?.bare ?? "";
    const indent = bare.search(/\S/);
    if (indent < 0 || indent > level || /[{})\]"]/.test(bare.charAt(indent))) continue;
    if (isOpen) return at;
    isOpen = !/[@[#]/.test(bare.charAt(indent));
  }
  return lines.length;
}

/** The tests that run a table, each with what it calls and what its new lines hold. */
const tablesIn = memoize((lines: SourceLine[]) => {
  const tables: SourceLine[][] = [];
  let [opening, end] = [0, 0];
  lines.forEach(({ bare }, at) => {
    if (bare.startsWith("func ")) opening = at;
    const start = TABLE.test(bare.trim()) ? at : RUNS_ROWS.test(bare.trim()) ? opening : -1;
    if (start >= end) tables.push(lines.slice(start, (end = endOf(lines, start))));
  });
  return tables.flatMap((table) => {
    const added = table.flatMap(({ kind, code }) => (kind === "added" ? code.trim() : []));
    if (added.length === 0) return [];
    return {
      calls: new Set(table.flatMap(({ bare }) => callsIn(bare))),
      titles: new Set(added.flatMap((text) => ROW_TITLE.exec(text)?.[1] ?? [])),
      literals: new Set(added.flatMap(literalsIn)),
    };
  });
});

/** A table that calls what the test called gains a row with its title, or the values that it tried. */
export function isFolded({ name, body }: TestCase, { whole }: TestEdits): boolean {
  if (!whole) return false;
  const [called, tried] = [unique(body.flatMap(callsIn)), unique(body.flatMap(literalsIn))];
  return tablesIn(whole.after).some(({ calls, titles, literals }) => {
    if (called.filter((callee) => calls.has(callee)).length <= called.length / 2) return false;
    const kept = tried.filter((literal) => literals.has(literal));
    const telling = kept.filter((literal) => !TRIVIAL.test(literal));
    return titles.has(name) || (telling.length >= FEWEST_VALUES && kept.length > tried.length * (2 / 3));
  });
}

/** Without comments and lone brackets. */
const stepsIn = (lines: readonly SourceLine[]): string[] =>
  lines.map(({ code }) => code.trim()).filter((text) => /[\w"']/.test(text));

const stepsAtHead = memoize((head: SourceLine[]) => `\n${stepsIn(head).join("\n")}\n`);
/** They give a test other inputs or surroundings than its steps show. */
const SETS_SCENE = /^\s*(?:@(?!Test\b)|\[(?:Inline|TestCase|DataRow)|#\[case|before(?:Each|All)?\b|def setUp|let\()/;
const setsScenes = memoize((lines: SourceLine[]) => lines.some(({ code }) => SETS_SCENE.test(code)));

/** Its file still takes all of its steps, in a row: it was a copy, or is merged into another test. */
export function isSubsumed({ index }: TestCase, { whole }: TestEdits): boolean {
  if (!whole || setsScenes(whole.before)) return false;
  const steps = stepsIn(whole.before.slice(index + 1, endOf(whole.before, index)));
  return steps.length > 1 && stepsAtHead(whole.after).includes(`\n${steps.join("\n")}\n`);
}

/** In a change that adds tests to more files, the rest are not searched. */
const MOST_HEIRS = 100;

/** Words that any test may have, whatever it is about. */
const COMMON_TERM =
  /^(?:expect|assert\w*|require|to(?:be|equal)\w*|true|false|null|none|const|await|async|self|return)$/i;

const termsIn = (text: string): string[] =>
  unique(text.match(/\w{4,}/g) ?? []).filter((term) => !COMMON_TERM.test(term));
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
