import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf } from "../../src/snapshot/diff.ts";
import { runRule } from "../support/change.ts";
import { snapshotOf } from "../support/gate.ts";
import { makeRepo, type Files } from "../support/repo.ts";

async function filesByGit(before: Files, after: Files) {
  const repo = makeRepo(before).branch("work");
  repo.commit(after);
  return (await snapshotOf(repo)).files;
}

test("the changes that the rules' tests make in memory are the ones that git gives", async () => {
  const long = "one\ntwo\nthree\nfour\nfive\nsix\n";
  const before = { edited: "1\n2\n", gone: "gone\n", "old/moved": long, linked: "x\n", image: "\0a", same: "s" };
  const after = {
    edited: "1\n3",
    gone: null,
    old: null,
    moved: `${long}seven\n`,
    linked: { symlink: "same" },
    image: "\0b",
    empty: "",
    added: "new\n",
  };
  const inGit = (await filesByGit(before, after)).map((file) => ({
    ...file,
    patch: file.patch?.replace(/(?<=^@@ .* @@).*/gm, "") ?? null,
  }));
  expect(await runRule((change) => change.files, before, after)).toEqual(inGit);
});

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
  const files = await filesByGit(side(0), side(1));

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
