import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { validatePersistencePattern } from "../../src/generated/persistence-pattern.ts";
import { patternFaults } from "../../src/classifier/custom.ts";

const folder = new URL("../../registry/persistence/", import.meta.url);
const files = readdirSync(folder).map((file) => [file, parse(readFileSync(new URL(file, folder), "utf8"))]);

describe.each(files)("%s", (file, patterns) => {
  test.each(patterns)("$id finds its positive examples and none of its negative ones", (pattern) => {
    expect(validatePersistencePattern(pattern) || validatePersistencePattern.errors).toBe(true);
    expect(`${pattern.category}.yml`).toBe(file);
    expect(Object.keys(pattern.examples.positive)).not.toHaveLength(0);
    expect(Object.keys(pattern.examples.negative)).not.toHaveLength(0);
    expect(patternFaults([pattern]).map(({ message }) => message)).toEqual([]);
  });
});

test("no two shipped patterns share an id", () => {
  const ids = files.flatMap(([, patterns]) => patterns.map(({ id }) => id));
  expect(ids).toEqual([...new Set(ids)]);
});
