import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundle, cli } from "../support/cli.ts";
import { codes, fillIn, registryFile } from "../support/gate.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";
import { project, RECEIPT, report, REVIEW, written } from "./support.ts";

const lines = (first: string, last: string) => `${first}\n${"abcdefghij".replace(/./g, "$&\n")}${last}\n`;

test("a pass is not reused once the base has been merged in, or a file's mode has changed", async () => {
  const repo = project({ unit: { run: "grep -q sound lib" } }, { lib: "sound" });
  await cli(repo.dir, ["run"]);
  repo.commit();
  expect((await cli(repo.mergeBase({ lib: "broken" }).dir, ["run"])).code).toBe(1);

  // Nor is one that was only typed in.
  repo.write({ [RECEIPT]: repo.read(RECEIPT).replace('"exit_code": 1', '"exit_code": 0') });
  expect((await cli(repo.dir, ["run"])).code).toBe(1);

  await cli(repo.write({ lib: "sound" }).dir, ["run"]);
  chmodSync(join(repo.dir, "src/a.ts"), 0o755);
  expect((await cli(repo.dir, ["run"])).stderr).toContain("passed after");
});

test("a command that rewrites a tracked file costs no round, and runs again once that is undone", async () => {
  const repo = project({ build: { run: "cp src/a.ts built" } }, { built: "0" });
  expect(await cli(repo.dir, ["run"])).toMatchObject({ code: 0, stderr: expect.stringContaining("changed `built`") });
  expect([(await report(repo)).checks[0].state, repo.read(REVIEW)]).toEqual([
    "claimed",
    expect.stringContaining("- `built`"),
  ]);
  await cli(repo.write({ built: "0" }).dir, ["run"]);
  expect(repo.read("built")).toBe("1");
});

test("a pass that breaks the tree is no pass", async () => {
  const repo = project({ unit: { run: "grep -q 1 src/a.ts && echo 2 > src/a.ts" } });
  expect([(await cli(repo.dir, ["run"])).code, written(repo).checks[0].exit_code]).toEqual([1, 1]);
});

test("a build that differs each time is never reused, and one that makes new files without end fails", async () => {
  const stamped = project({ build: { run: "echo x >> stamp" } }, { stamp: "" });
  expect([(await cli(stamped.dir, ["run"])).code, written(stamped).ran_on.reuse_key]).toEqual([0, undefined]);
  const endless = project({ build: { run: "touch out-$$" } });
  expect(await cli(endless.dir, ["run"])).toMatchObject({ code: 1, stdout: expect.stringContaining("git ignore") });
});

test("a merge of the base into a changed file turns nothing red, until the author edits it again", async () => {
  const repo = project({ unit: { run: "true" } }, { "src/b.ts": lines("top", "end") });
  await cli(repo.write({ "src/b.ts": lines("mine", "end") }).dir, ["run"]);
  await cli(repo.dir, ["draft"]);
  fillIn(repo, REVIEW);
  repo.commit();
  const merged = await report(repo.mergeBase({ "src/b.ts": lines("top", "theirs") }));
  expect([merged.verdict, codes(merged), merged.checks[0]]).toMatchObject([
    "ready",
    ["receipt/before-merge"],
    { state: "claimed", detail: expect.stringContaining("before the base was merged in") },
  ]);
  expect((await report(repo.mergeBase({ "src/b.ts": null, "src/c.ts": lines("top", "theirs") }))).verdict).toBe(
    "ready",
  );
  expect(codes(await report(repo.write({ "src/c.ts": lines("other", "theirs") })))).toContain("receipt/stale");
});

test("the author's state, message and results outlive a failing run", async () => {
  const repo = project({ unit: { run: "grep -q 1 src/a.ts" } });
  await cli(repo.dir, ["run", "--state", "blocked_for_human_review", "--message", "Which region?"]);
  const own = { id: "by-hand", command: "make e2e", exit_code: 0 };
  repo.write({ [RECEIPT]: JSON.stringify({ ...written(repo), checks: [...written(repo).checks, own] }) });
  expect((await cli(repo.write({ "src/a.ts": "2" }).dir, ["run"])).code).toBe(1);
  expect((await cli(repo.write({ "src/a.ts": "11" }).dir, ["run"])).code).toBe(0);
  expect(written(repo)).toMatchObject({
    lifecycle_state: "blocked_for_human_review",
    message: "Which region?",
    checks: [{ id: "unit", exit_code: 0 }, own],
    earlier_results: ["make e2e"],
  });
});

test.each([[[]], [["chosen-id"]]])("a branch cut from an unmerged one gets a folder of its own: run %j", async (id) => {
  const repo = project({ unit: { run: "true" } });
  const first = (await cli(repo.dir, ["run", ...id, "--format", "json"])).json();
  await cli(repo.dir, ["draft"]);
  fillIn(repo, `.review-gate/${first.id}/review.md`);
  repo.commit();
  repo.branch("second").write({ "src/b.ts": "" });
  expect((await cli(repo.dir, ["run", "--format", "json"])).json().id).toBe("second");
  expect(repo.git("status", "--porcelain", `.review-gate/${first.id}`)).toBe("");
  // The first one's review answers for none of the second's sections, and its receipt is no fault.
  expect(codes(await report(repo))).toEqual(Array(3).fill("review/missing-section"));
});

test("a renamed branch keeps its folder", async () => {
  const repo = project({});
  await cli(repo.dir, ["run"]);
  repo.commit();
  repo.git("branch", "-m", "better-name");
  expect((await cli(repo.dir, ["run", "--format", "json"])).json().id).toBe("work");
});

test("commands run with CI set", async () => {
  expect((await cli(project({ unit: { run: 'test -n "$CI"' } }).dir, ["run"])).code).toBe(0);
});

test("a reader that leaves early fails no command, and /dev/stderr can be written to", () => {
  const repo = project({ loud: { run: "seq 200000 && echo last > /dev/stderr" } });
  spawnSync("sh", ["-c", '"$0" "$1" run 2>&1 | head -n 1', process.execPath, bundle("cli.js")], { cwd: repo.dir });
  expect(written(repo)).toMatchObject({ lifecycle_state: "complete", checks: [{ exit_code: 0 }] });
});

test("git is asked no more for many `each` commands than for few", async () => {
  const gitCalls = async (files: number) => {
    const trace = join(scratchFolder(), "trace");
    const repo = project({ each: { run: "test -f {path}", each: "src/**" } });
    repo.write(Object.fromEntries(Array.from({ length: files }, (_, index) => [`src/${index}`, ""])));
    await cli(repo.dir, ["run"], { env: { GIT_TRACE: trace } });
    return readFileSync(trace, "utf8").match(/built-in: git/g)!.length;
  };
  expect(await gitCalls(12)).toBe(await gitCalls(1));
});

test("a review is started only where one is required, and says so where no command is", async () => {
  const receiptOnly = makeRepo(registryFile({ rules: [{ paths: ["**"], evidence: ["receipt"] }] })).branch("work");
  await cli(receiptOnly.write({ a: "" }).dir, ["run"]);
  expect(existsSync(join(receiptOnly.dir, REVIEW))).toBe(false);
  const { review } = (await cli(project({}).dir, ["run", "--format", "json"])).json();
  expect(review).toMatchObject({ path: REVIEW, action: "started", findings: { length: 3 } });
});

test("a receipt that release 0.1.0 wrote still counts, and its pass is not reused", async () => {
  const stored = readFileSync(new URL("../evidence/stored/receipt-0.1.0.json", import.meta.url), "utf8");
  const repo = project({ unit: { run: "true" } }).write({ [RECEIPT]: stored });
  const judged = await report(repo);
  expect([judged.checks[0].state, codes(judged)]).toEqual(["claimed", ["review/missing"]]);
  expect(await cli(repo.dir, ["run"])).toMatchObject({ code: 0, stderr: expect.stringContaining("passed after") });
});
