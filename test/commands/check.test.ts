import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { validateReport } from "../../src/generated/report.ts";
import { sha256 } from "../../src/snapshot/digest.ts";
import { cli } from "../support/cli.ts";
import { assignment, codes, receipt, REGISTRY, registryFile, review } from "../support/gate.ts";
import { makeRepo, scratchFolder, TestRepo } from "../support/repo.ts";

const registry = registryFile({
  checks: { unit: { ci: "test" } },
  rules: [
    { paths: ["src/**"], require: ["unit"] },
    { paths: ["**"], when: "agent", evidence: ["receipt"] },
  ],
});
const check = async (dir: string, ...args: string[]) => (await cli(dir, ["check", "--format", "json", ...args])).json();

test("the working tree, untracked files included, reads as its commit would, and the repository is not touched", async () => {
  const repo = makeRepo({ ...registry, ".gitattributes": "*.ts text\n", ".gitignore": "*.log\n", gone: "x" }).branch(
    "work",
  );
  repo.write({ "src/é a.ts": "one\r\n", "x.log": "", gone: null });
  const state = () => [repo.git("status", "--porcelain"), repo.git("count-objects")];
  const before = state();
  const working = await check(join(repo.dir, "src"));
  expect(state()).toEqual(before);
  expect(validateReport(working)).toBe(true);
  expect(working).toMatchObject({ verdict: "waiting", change: { files: 2, head_sha: null } });
  repo.commit();
  expect((await check(repo.dir, "--head", "HEAD")).change.digest).toBe(working.change.digest);
});

test("exit codes are 0, 1 and 2, and colour is for terminals", async () => {
  const repo = makeRepo(registry).branch("work").write({ a: "1" });
  const [ready, blocked, wrong, coloured] = await Promise.all([
    cli(repo.dir, ["check"]),
    cli(repo.dir, ["check", "--agent"]),
    cli(repo.dir, ["check", "--base", "nope"]),
    cli(repo.dir, ["check"], { env: { FORCE_COLOR: "1", NO_COLOR: undefined } }),
  ]);
  expect([ready.code, blocked.code, wrong.code]).toEqual([0, 1, 2]);
  expect([ready.stdout.includes("\u001b["), coloured.stdout.includes("\u001b[")]).toEqual([false, true]);
  expect(blocked.stdout).toMatch(/Run `review-gate run` and commit the receipt.*\[receipt\/missing\]/);
  expect(wrong.stderr).toMatch(/^review-gate: `nope` is not a commit[^\n]*\n$/);
  expect((await cli(scratchFolder(), ["check"])).stderr).toContain("not in a git repository");
});

test("the user's git configuration changes nothing", async () => {
  const repo = makeRepo({ ...registry, "src/a.ts": "a\n\nb\n" }).branch("work");
  repo.commit(
    { "src/a.ts": "a\n\nb\nsetInterval(poll, 1000);\n", "src/é.ts": "1" },
    "Café\n\nCo-authored-by: x <noreply@anthropic.com>",
  );
  const clean = await check(repo.dir);
  const settings = {
    "color.ui": "always",
    "diff.noprefix": "true",
    "diff.mnemonicPrefix": "true",
    "core.quotePath": "true",
    "diff.external": "false",
    "diff.renames": "copies",
    "diff.suppressBlankEmpty": "true",
    "diff.context": "0",
    "diff.relative": "true",
    "core.autocrlf": "true",
    "core.safecrlf": "true",
    "core.splitIndex": "true",
    "log.showSignature": "true",
    "format.pretty": "oneline",
    "i18n.logOutputEncoding": "UTF-16",
    "status.showUntrackedFiles": "no",
  };
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
  expect({ ...(await check(repo.dir)), snapshot_hash: "" }).toEqual({ ...clean, snapshot_hash: "" });
});

test("it works before the first commit, with any default branch, detached, and in a linked worktree", async () => {
  expect((await check(makeRepo().write({ a: "1" }).dir)).change).toMatchObject({ files: 1, base_sha: null });
  expect((await check(makeRepo({ a: "1" }, "stable").branch("work").write({ b: "2" }).dir)).change).toMatchObject({
    files: 1,
    base: "stable",
  });

  const clone = new TestRepo();
  clone.git("clone", "-q", makeRepo(registry, "release/next").dir, ".");
  clone.commit({ "src/a": "1" });
  const linked = new TestRepo(join(scratchFolder(), "linked"));
  clone.git("worktree", "add", "-q", "--detach", linked.dir);
  expect(await check(linked.write({ b: "2" }).dir)).toMatchObject({
    verdict: "waiting",
    change: { files: 2, base: "origin/release/next" },
  });
});

test("a shallow clone with no merge base names the fetch that is needed", async () => {
  const origin = makeRepo({ a: "1" }).branch("work");
  origin.commit({ b: "2" });
  origin.git("checkout", "-q", "main");
  for (const single of ["--no-single-branch", "--single-branch"]) {
    const clone = new TestRepo();
    clone.git("clone", "-q", "--depth=1", single, "--branch=work", pathToFileURL(origin.dir).href, ".");
    expect(await cli(clone.dir, ["check"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("git fetch --unshallow"),
    });
  }
});

test("a branch that was cloned alone is not taken for its own base", async () => {
  const origin = makeRepo(registry).branch("work");
  origin.commit({ "src/a": "1" });
  origin.git("checkout", "-q", "main");
  const clone = new TestRepo();
  clone.git("clone", "-q", "--single-branch", "--branch=work", origin.dir, ".");
  expect(await cli(clone.dir, ["check"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--base") });
});

test("a snapshot replays byte for byte with no repository, and names what it lacks", async () => {
  const repo = makeRepo(registry).branch("work");
  repo.commit({ "src/a": "1", ".review-gate/w/receipt.json": receipt() });
  const elsewhere = scratchFolder();
  const file = join(elsewhere, "snapshot.json");
  for (const format of ["text", "markdown", "json"]) {
    const first = await cli(repo.dir, ["check", "--head", "work", "--snapshot", file, "--format", format]);
    expect(await cli(elsewhere, ["replay", file, "--format", format])).toMatchObject({
      code: first.code,
      stdout: first.stdout,
      stderr: "",
    });
  }
  expect((await cli(elsewhere, ["replay", file, "--format", "json"])).json().snapshot_hash).toBe(
    sha256(readFileSync(file, "utf8")),
  );

  const snapshot = JSON.parse(readFileSync(file, "utf8"));
  delete snapshot.reads["file:head:.review-gate/w/receipt.json"];
  writeFileSync(file, JSON.stringify({ ...snapshot, gateVersion: "0.0.1" }));
  expect(await cli(elsewhere, ["replay", file])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/0\.0\.1[^]*lacks.*receipt\.json/),
  });
  writeFileSync(file, "my notes");
  expect((await cli(elsewhere, ["replay", file])).stderr).toContain("could not be read as a snapshot");
  expect((await cli(repo.dir, ["check", "--head", "work", "--snapshot", file])).code).toBe(2);
  expect([readFileSync(file, "utf8"), readdirSync(elsewhere)]).toEqual(["my notes", ["snapshot.json"]]);
});

test("--body and --registry stand in for the PR's description and the base's registry", async () => {
  const repo = makeRepo({ x: "" }).branch("work").write({ a: "1" });
  const outside = new TestRepo().write({
    body: review("- b"),
    ...registryFile({ rules: [{ paths: ["a"], evidence: ["review"] }] }),
  });
  expect(
    codes(await check(repo.dir, "--body", join(outside.dir, "body"), "--registry", join(outside.dir, REGISTRY))),
  ).toEqual(["review/omitted-file"]);
});

test("validate tells each kind of file by its name or its keys", async () => {
  const good = {
    ...registry,
    "r.json": receipt(),
    "task.yml": assignment(),
    "review.md": review("- a"),
    ".codex/agents/a.toml": 'name = "a"\ndescription = "b"\ndeveloper_instructions = "c"',
  };
  const folder = new TestRepo().write({
    ...good,
    "bad.yml": "version: 1\nrulez: []\n",
    "link/receipt.json": { symlink: "../r.json" },
  });
  const valid = await cli(folder.dir, ["validate", "--format", "json", ...Object.keys(good)]);
  expect([valid.code, valid.json().files.map(({ kind }: any) => kind)]).toEqual([
    0,
    ["registry", "receipt", "assignment", "review", "role"],
  ]);
  expect(await cli(folder.dir, ["validate", "bad.yml"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/bad\.yml:2: Unknown key `rulez`\.\n.*Did you mean `rules`/),
  });
  expect((await cli(folder.dir, ["validate", "link/receipt.json"])).stdout).toContain("is a symlink");
  mkdirSync(join(folder.dir, "dir"));
  for (const path of ["missing.yml", "dir"]) expect((await cli(folder.dir, ["validate", path])).code).toBe(2);
});

test("during a merge, conflicts are refused and the base's own work is not the change", async () => {
  const repo = makeRepo({ a: "1\n", b: "1\n" }).branch("work");
  repo.commit({ a: "ours\n" });
  repo.git("checkout", "-q", "main");
  repo.commit({ a: "theirs\n", b: "2\n" });
  repo.git("checkout", "-q", "work");
  expect(() => repo.git("merge", "main")).toThrow("git merge");
  expect(await cli(repo.dir, ["check"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("`a` is in conflict"),
  });
  repo.write({ a: "both\n" }).git("add", "a");
  const { change } = await check(repo.dir);
  repo.commit();
  expect([change.files, change.digest]).toEqual([1, (await check(repo.dir, "--head", "HEAD")).change.digest]);
});

test("a sparse checkout counts files outside its cone and deletes none, and an empty nested repository is named", async () => {
  const repo = makeRepo({ "src/a": "1", "other/b": "1" }).branch("work");
  repo.git("sparse-checkout", "set", "--cone", "src");
  expect((await check(repo.write({ "src/a": "2", ".review-gate/w/receipt.json": receipt() }).dir)).change.files).toBe(
    2,
  );
  repo.git("init", "-q", "src/nested");
  expect((await cli(repo.dir, ["check"])).stderr).toContain("`src/nested/` is a git repository with no commit");
});

test("a number in quotes is told from a number", async () => {
  const folder = new TestRepo().write({ "review-gate.yml": 'version: "1"\napprovals: "2"\n' });
  expect((await cli(folder.dir, ["validate", "review-gate.yml"])).stdout).toMatch(
    /`version` is the string `"1"`, but must be a number[^]*`approvals` is the string[^]*Remove the quotes/,
  );
});
