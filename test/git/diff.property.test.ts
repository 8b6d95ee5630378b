import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf } from "../../src/snapshot/diff.ts";
import { runRule } from "../support/change.ts";

test("each file's hunks turn its old lines into its new ones, whatever the lines look like", async () => {
  const line = fc.constantFrom(
    "a",
    "b",
    "",
    " ",
    "+x",
    "-x",
    "@@ -1 +1 @@",
    "diff --git a/x b/x",
    "--- a/x",
    "+++ b/x",
    "\\ No newline at end of file",
    "Binary files a and b differ",
    "é😀",
  );
  const content = fc.record({ lines: fc.array(line, { maxLength: 25 }), end: fc.constantFrom("\n", "\r\n") });
  const pairs = fc.sample(fc.tuple(content, content), { seed: 11, numRuns: 300 });
  const side = (which: 0 | 1) =>
    Object.fromEntries(
      pairs.map((pair, index) => [`f "${index}"\té`, pair[which].lines.map((text) => text + pair[which].end).join("")]),
    );
  const files = await runRule((change) => change.files, side(0), side(1));

  expect(files.length).toBeGreaterThan(280);
  for (const file of files) {
    const [before, after] = pairs[Number(/\d+/.exec(file.path))]!;
    const lines = [...before.lines];
    for (const { kind, line, text } of hunksOf(file).flat()) {
      if (kind === "added") lines.splice(line - 1, 0, text);
      expect(lines[line - 1]).toBe(text);
      if (kind === "removed") lines.splice(line - 1, 1);
    }
    expect(lines).toEqual(after.lines);
  }
});
