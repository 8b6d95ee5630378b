import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { normalize } from "../../src/base/text.ts";
import { fileKindOf } from "../../src/classifier/file-kinds.ts";
import { PatternSet, shippedPatterns } from "../../src/classifier/patterns.ts";
import { scanSide } from "../../src/classifier/scan.ts";

// Each change opens with `=== CATEGORY PATH | title`. It is a new file, or an edit that adds the lines marked `»`.
const changes = normalize(readFileSync(new URL("changes.txt", import.meta.url), "utf8"))
  .split(/^=== /m)
  .slice(1)
  .map((change) => {
    const [header, ...lines] = change.trimEnd().split("\n");
    const [, category, path, title] = /^(\w+) (\S+) \| (.+)/.exec(header);
    const rows = lines.map((line, index) => ({
      text: line.replace("»", ""),
      line: index + 1,
      changed: !change.includes("»") || line.startsWith("»"),
    }));
    return { category, path, title, rows };
  });
const patterns = new PatternSet(shippedPatterns());

function categoriesOf({ path, rows }) {
  const kind = fileKindOf(path, rows[0].text);
  return kind ? scanSide(path, kind, rows, patterns.select(kind)).hits.map(({ pattern }) => pattern.category) : [];
}

test.each(changes.filter(({ category }) => category !== "nothing"))("finds $category in $path: $title", (change) => {
  expect(categoriesOf(change)).toContain(change.category);
});

test.each(changes.filter(({ category }) => category === "nothing"))("finds nothing in $path: $title", (change) => {
  expect(categoriesOf(change)).toEqual([]);
});
