import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DiffParser } from "../../src/git/diff-parser.ts";
import { Git } from "../../src/git/git.ts";
import { cli } from "../support/cli.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";

function parse(chunks: Buffer[]) {
  const parser = new DiffParser();
  for (const chunk of chunks) parser.take(chunk);
  return parser.end();
}

test("a diff is read the same wherever its chunks end", () => {
  const long = "one\ntwo\nthree\nfour\nfive\n";
  const repo = makeRepo({ edited: "1\n", gone: "x\n", linked: "plain\n", old: long });
  repo.commit({
    "a\ndiff --git a": "diff --git a/x b/x\n",
    "b\ndiff --git b": "é😀\n",
    binary: "a\0b",
    edited: "1\n2\n",
    empty: "",
    gone: null,
    linked: { symlink: "edited" },
    old: null,
    renamed: long,
    zeros: `${"text\n".repeat(2000)}\0\0\n`,
  });
  const output = execFileSync("git", ["diff-tree", "-r", "-z", "--raw", "-p", "-M", "HEAD~", "HEAD"], {
    cwd: repo.dir,
  });
  const whole = parse([output]);
  expect(whole.map(({ changedLines }) => changedLines)).toEqual([1, 1, null, 1, 0, 1, 2, 0, 2001]);
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 }), (sizes) => {
      const chunks = [];
      for (let start = 0; start < output.length;)
        chunks.push(output.subarray(start, (start += sizes[chunks.length % sizes.length]!)));
      expect(parse(chunks)).toEqual(whole);
    }),
    { seed: 3, numRuns: 300 },
  );
});

/** A PATH whose `git` is the real one, but runs `fault` when it is given `argument`. */
function pathWithFault(argument: string, fault: string) {
  const folder = scratchFolder();
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const script = `#!/bin/sh\nreal() { "${real}" "$@"; }\ncase " $* " in *" ${argument} "*) ${fault};; esac\nexec "${real}" "$@"\n`;
  writeFileSync(join(folder, "git"), script, { mode: 0o755 });
  return folder + delimiter + process.env.PATH;
}

const faults = {
  "fails at once": "echo broken >&2; exit 128",
  "fails after its last patch": 'real "$@"; exit 128',
  "is killed midway": 'real "$@" | head -c 200; kill -KILL $$',
};

test.each(["m", "M"].flatMap((half) => Object.entries(faults).map(([what, fault]) => ({ half, what, fault }))))(
  "the whole diff fails if its half --diff-filter=$half $what",
  async ({ half, fault }) => {
    const repo = makeRepo({ edited: "1\n" }).branch("work");
    repo.commit({ edited: "2\n", added: "new\n" });
    const env = { PATH: pathWithFault(`--diff-filter=${half}`, fault) };
    expect(await cli(repo.dir, ["check"], { env })).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("git diff-tree failed"),
    });
  },
);

test("git is stopped when what it prints is refused", async () => {
  const git = new Git(scratchFolder(), { PATH: pathWithFault("endless", "exec yes") });
  const refuse = () => {
    throw new Error("refused");
  };
  await expect(git.stream(["endless"], refuse)).rejects.toThrow("refused");
  await expect(git.stream(["endless"], () => {})).rejects.toThrow("larger than the limit of 400 MB");
});

test("git is stopped when it takes too long, and said to be missing when it is", async () => {
  const git = new Git(scratchFolder(), { PATH: pathWithFault("stuck", "exec sleep 600") });
  await expect(git.text(["stuck"], { timeoutMs: 1 })).rejects.toThrow("git stuck failed: it timed out");
  await expect(git.with({ PATH: scratchFolder() }).text(["version"])).rejects.toThrow("git was not found");
});

test("a diff of several MB is read to its end, and V8 has no complaint about how its heap is then set", async () => {
  const repo = makeRepo({ a: "1\n" }).branch("work");
  repo.commit({
    "large.txt": "a line of some length, and no more\n".repeat(120_000),
    "z.js": "setInterval(sweep, 5);\n",
  });
  expect(await cli(repo.dir, ["check"])).toMatchObject({ stdout: expect.stringContaining("z.js:1"), stderr: "" });
});
