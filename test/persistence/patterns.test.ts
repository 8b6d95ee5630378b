import { expect, test } from "vitest";
import { keywordsOf } from "../../scripts/keywords.ts";
import { readPatterns } from "../../scripts/persistence-data.ts";
import { patternFaults } from "../../src/classifier/custom.ts";
import { derivedKeywords } from "../../src/classifier/patterns.ts";
import { validatePersistencePattern } from "../../src/generated/persistence-pattern.ts";

const patterns = readPatterns();

test.each(patterns)("$id finds its positive examples and none of its negative ones", (pattern) => {
  const { alternatives: _, ...written } = pattern;
  expect(validatePersistencePattern(written) || validatePersistencePattern.errors).toBe(true);
  expect(Object.keys(pattern.examples.positive)).not.toHaveLength(0);
  expect(Object.keys(pattern.examples.negative)).not.toHaveLength(0);
  expect(patternFaults([pattern]).map(({ message }) => message)).toEqual([]);
});

test("no two shipped patterns share an id", () => {
  const ids = patterns.map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)]);
});

test("only a pattern for files of one format looks at every line", () => {
  const everyLine = patterns
    .filter((each) => !each.keywords && !derivedKeywords(each))
    .flatMap(({ languages }) => languages);
  expect(new Set(everyLine)).toEqual(
    new Set(["startup", "procfile", "git-hook", "package-script", "crontab", "cron-script", "run-script"]),
  );
});

test.each([
  [String.raw`\b[sS]et(?:Interval|Timeout)\(`, false, ["setinterval(", "settimeout("]],
  [String.raw`\w+\.watch(?:File)?\(|(?<!no)poll`, false, [".watch(", ".watchfile(", "poll"]],
  [String.raw`chokidar\s*\.watchAnything`, false, ["chokidar"]],
  ["brew services start", true, ["brew"]],
  [String.raw`listen|\d+`, false, undefined],
])("the keywords of %s", (source, isCommand, keywords) => {
  expect(keywordsOf(source, isCommand)).toEqual(keywords);
});

test("no shipped expression holds a backspace, which is what YAML makes of \\b in double quotes", () => {
  expect(patterns.filter((each) => Object.values(each).join().includes("\b")).map(({ id }) => id)).toEqual([]);
});
