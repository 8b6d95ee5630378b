import { chmodSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { cli, start } from "../support/cli.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";
import { report } from "./support.ts";

const refusal = { code: 2, stdout: "", stderr: expect.stringContaining("`--base REF`") };

describe("the base is never a silent guess", () => {
  test.each(["work", "main"])("one branch, %s, and no remote", async (branch) => {
    const repo = makeRepo({ a: "1" }, branch);
    repo.commit({ b: "2" });
    expect(await Promise.all([cli(repo.dir, ["check"]), cli(repo.dir, ["run"])])).toMatchObject([refusal, refusal]);
    expect((await report(repo, "--base", "HEAD~")).change.files).toBe(1);
  });

  test.each([
    { ref: "origin/work", checkout: ["-B", "work"] },
    { ref: "pull/1/merge", checkout: ["--detach"] },
  ])("the checkout action's single shallow $ref", async ({ ref, checkout }) => {
    const origin = makeRepo({ a: "1" }).branch("work");
    origin.commit({ b: "2" });
    origin.git("checkout", "-q", "main");
    const repo = makeRepo();
    repo.git("remote", "add", "origin", pathToFileURL(origin.dir).href);
    repo.git("fetch", "--depth=1", "origin", `+work:refs/remotes/${ref}`);
    repo.git("checkout", ...checkout, `refs/remotes/${ref}`);
    const refused = await cli(repo.dir, ["check"]);
    expect(refused).toMatchObject(refusal);

    // What it says to run is enough.
    repo.git("-c", `alias.mend=!${/`(git fetch.*)`/.exec(refused.stderr)![1]}`, "mend");
    expect((await report(repo)).change).toMatchObject({ base: "origin/main", files: 1 });
  });

  test("a guess is said aloud", async () => {
    const repo = makeRepo({ a: "1" }, "stable").branch("work").write({ b: "2" });
    expect(await cli(repo.dir, ["check"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Guessing that the base is `stable`"),
    });
  });
});

test("a tool's worktrees and a sandbox's empty read-only dotfiles are no part of the change", async () => {
  const repo = makeRepo({ a: "1", gone: "", ".tracked": "x" }).branch("work");
  repo.git("worktree", "add", "-q", ".claude/worktrees/one");
  repo.git("worktree", "add", "-q", "trees/two");
  repo.write({ ".bashrc": "", ".claude/commands": "", ".tracked": "", ".nojekyll": "", "new/b": "2", gone: null });
  for (const path of [".bashrc", ".claude/commands", ".tracked"]) chmodSync(join(repo.dir, path), 0o444);
  const { change } = await report(repo);
  repo.git("add", ".tracked", ".nojekyll", "new", "gone");
  repo.git("commit", "-qm", "Work");
  expect(change.digest).toBe((await report(repo, "--head", "HEAD")).change.digest);
});

test("Ctrl-C during check leaves no temporary folder", async () => {
  const [temporary, mark] = [scratchFolder(), join(scratchFolder(), "staging")];
  const repo = makeRepo({ ".gitattributes": "slow filter=slow\n" }).branch("work").write({ slow: "1" });
  repo.git("config", "filter.slow.clean", `touch ${mark}; until [ -s ${mark} ]; do sleep 0.05; done; cat`);
  const { child, done } = start("cli.js", ["check"], { cwd: repo.dir, env: { TMPDIR: temporary } });
  await vi.waitUntil(() => existsSync(mark), { timeout: 60_000 });
  child.kill("SIGINT");
  await done;
  writeFileSync(mark, "go on");
  expect([child.signalCode, readdirSync(temporary)]).toEqual(["SIGINT", []]);
});
