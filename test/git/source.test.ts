import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linesOf } from "../../src/snapshot/diff.ts";
import { cli } from "../support/cli.ts";
import { REGISTRY, registryFile } from "../support/gate.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";
import { runRule } from "../support/change.ts";

const long = "one\ntwo\nthree\nfour\nfive\n";

test("every kind of change gets its own patch, whatever the names and contents", async () => {
  const files = await runRule(
    ({ files }) => files,
    { "a link": "plain\n", gone: "x\n", old: long, "z.txt": "1\n" },
    {
      ".gitattributes": "* -diff\n",
      "a link": { symlink: "z.txt" },
      "bin.dat": "a\0b",
      empty: "",
      gone: null,
      "line\nend é": "diff --git a/x b/x\n@@ -1 +1 @@\n",
      old: null,
      renamed: long,
      "z.txt": "1\n2\r\n",
    },
  );
  expect(
    files.map((file) => [
      file.path,
      file.status,
      file.patch === null ? null : linesOf(file, "added").map(({ line, text }) => `${line}:${text}`),
    ]),
  ).toEqual([
    [".gitattributes", "added", ["1:* -diff"]],
    ["a link", "modified", ["1:z.txt"]],
    ["bin.dat", "added", null],
    ["empty", "added", []],
    ["gone", "deleted", []],
    ["line\nend é", "added", ["1:diff --git a/x b/x", "2:@@ -1 +1 @@"]],
    ["renamed", "renamed", []],
    ["z.txt", "modified", ["2:2"]],
  ]);
});

test("a read is text, absent or unreadable", async () => {
  const reads = await runRule(
    ({ read }) => [
      read.file("base", "a"),
      read.file("head", "a"),
      read.file("head", "new\nline"),
      read.file("head", "dir"),
      read.get({ kind: "exists", side: "head", path: "dir" }),
      read.file("head", "latin"),
    ],
    { a: "old" },
    { a: "\uFEFFnew", "new\nline": "odd", "dir/x": "", latin: Uint8Array.of(0xe9, 0x20) },
  );
  expect(reads.map((read) => (read.state === "text" ? read.text : read.state))).toEqual([
    "old",
    "new",
    "odd",
    "absent",
    "",
    "unreadable",
  ]);
});

test("large and empty files arrive whole and in order, and a folder is listed", async () => {
  const files = { "d/big": "é".repeat(400_000), "d/empty": "", "d/small": "\n" };
  const reads = await runRule(
    ({ read }) => [
      ...Object.keys(files).map((path) => read.file("head", path)),
      read.get({ kind: "folder", side: "head", path: "d" }),
    ],
    { a: "" },
    files,
  );
  expect(reads.map((read) => read.state === "text" && read.text)).toEqual([
    ...Object.values(files),
    "big\nempty\nsmall",
  ]);
});

test("a registry whose object is missing is an error, and is not taken for no registry", async () => {
  const repo = makeRepo(registryFile({})).branch("work");
  repo.commit({ a: "1" });
  repo.write({ [`.git/objects/${repo.git("rev-parse", `main:${REGISTRY}`).replace(/^../, "$&/")}`]: null });
  expect(await cli(repo.dir, ["check", "--head", "work"])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("object is missing"),
  });
});

test("a partial clone fetches the change's blobs once", async () => {
  const repo = makeRepo({ "a.txt": "1\n" });
  repo.git("config", "uploadpack.allowFilter", "true");
  repo.git("switch", "-c", "work");
  repo.commit({ "a.txt": "2\n", "b.txt": "3\n" });
  const [clone, trace] = [scratchFolder(), join(scratchFolder(), "trace")];
  repo.git("clone", "--bare", "--filter=blob:none", `file://${repo.dir}`, clone);
  const run = await cli(clone, ["check", "--base", "main", "--head", "work", "--format", "json"], {
    env: { GIT_TRACE: trace },
  });
  expect(run.json().change.files).toBe(2);
  expect(readFileSync(trace, "utf8").match(/built-in: git fetch /g)).toHaveLength(1);
});
