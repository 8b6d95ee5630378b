import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, utimesSync, watch } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withLock } from "../../src/workspace/lock.ts";
import { sha256 } from "../../src/snapshot/digest.ts";
import { cli, start } from "../support/cli.ts";
import { makeRepo, type TestRepo } from "../support/repo.ts";
import { create, LOG, logOf, PROJECTION, sample, SAMPLE_HASH } from "../ledger/support.ts";

const LOCK = `${LOG}.lock`;
const withSample = () => makeRepo().write({ [LOG]: sample.log, [PROJECTION]: sample.projection });
const run = (repo: TestRepo, line: string) => cli(repo.dir, ["ledger", ...line.split(" "), "--format", "json"]);
const filesIn = (repo: TestRepo) => readdirSync(join(repo.dir, ".roadmap")).sort();
const deadLock = () => JSON.stringify({ pid: spawnSync("git", ["--version"]).pid, hostname: hostname() });

test("a task goes from creation to done, and the files verify", async () => {
  const repo = makeRepo();
  for (const line of [
    "create T1 --title Retry --actor lead --output a.ts",
    "claim T1 --actor ann",
    "complete T1 --actor ann --check unit",
    "review T1 --actor bo --decision approve",
    "issue I1 --title Slow --task T1 --actor bo",
  ])
    expect(await run(repo, `append ${line}`)).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse(repo.read(PROJECTION)).tasks).toMatchObject([
    {
      task_id: "T1",
      status: "done",
      assigned_to: "ann",
      outputs: { files: ["a.ts"] },
      verification: { checks: ["unit"] },
    },
  ]);
  expect((await run(repo, "verify")).json()).toMatchObject({ status: "ok", last_event_seq: 6 });
  expect(filesIn(repo)).toEqual(["activity.jsonl", "roadmap.json"]);
});

test("verify finds the ledger from a subfolder, and exits 0 only on ok", async () => {
  const repo = withSample().write({ "src/a.ts": "" });
  const verify = () => cli(join(repo.dir, "src"), ["ledger", "verify"]);
  expect(await verify()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`projection_hash_sha256: ${SAMPLE_HASH}`),
  });
  repo.write({ [PROJECTION]: sample.projection.replace("Mend it", "Other") });
  expect(await verify()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^mismatch: `title` of the task `H`/),
  });
  repo.write({ [LOG]: Buffer.from(sample.log, "latin1") });
  expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringMatching(/^corrupted: event 1, .*not UTF-8/) });
  repo.write({ ".roadmap": null });
  expect(await verify()).toMatchObject({ code: 2, stderr: expect.stringContaining("There is no ledger") });
});

test("an append continues the chain and the file's line ends, with any text", async () => {
  const log = sample.log.trimEnd().replaceAll("\n", "\r\n");
  const repo = withSample().write({ [LOG]: log });
  await run(repo, "append create D --actor lead --title a\u2028b\n😀");
  expect(repo.read(LOG).slice(log.length)).toMatch(/^\r\n\{.*a\\u2028b\\n😀.*"event_hash".*\}\r\n$/);
  expect((await run(repo, "verify")).json()).toMatchObject({ status: "ok", last_event_seq: 15 });
});

test.each([
  ["create A --title Again --actor lead", "already a task"],
  ["create D --title New --depends-on Z --actor lead", "no task `Z`"],
  ["claim A --actor ann", "is `done`"],
])("a refused event writes nothing: %s", async (line, message) => {
  const repo = withSample();
  const result = await run(repo, `append ${line}`);
  expect([result.code, result.json()]).toMatchObject([
    1,
    { status: "refused", message: expect.stringContaining(message) },
  ]);
  expect({ log: repo.read(LOG), projection: repo.read(PROJECTION) }).toEqual(sample);
});

test("an append does not paper over a mismatch, which only rebuild overwrites", async () => {
  const repo = withSample().write({
    [PROJECTION]: sample.projection.replace("Mend it", "Other"),
    [`${LOG}.writing`]: "",
  });
  expect((await run(repo, "append claim B --actor ann")).json().message).toContain("ledger rebuild");
  expect((await run(repo, "verify")).json().status).toBe("mismatch");
  expect((await run(repo, "rebuild")).json()).toMatchObject({ status: "ok", projection_hash_sha256: SAMPLE_HASH });
  expect((await run(repo, "verify")).code).toBe(0);
});

test("a symlinked ledger is not written through", async () => {
  const repo = makeRepo().write({ "elsewhere/keep": "", ".roadmap": { symlink: "elsewhere" } });
  expect(await run(repo, "append create A --title New --actor lead")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("symlink"),
  });
});

test("twenty writers who meet a dead writer's lock lose nothing", { timeout: 60_000 }, async () => {
  const repo = withSample().write({ [LOCK]: deadLock() });
  const ids = Array.from({ length: 20 }, (_, index) => `N${index}`);
  const results = await Promise.all(ids.map((id) => run(repo, `append create ${id} --title New --actor lead`)));
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(ids.map(() => [0, ""]));
  expect((await run(repo, "verify")).json()).toMatchObject({ status: "ok", last_event_seq: 34 });
  const created = JSON.parse(repo.read(PROJECTION)).tasks.slice(4);
  expect(new Set(created.map((task) => task.task_id))).toEqual(new Set(ids));
  expect(filesIn(repo)).toEqual(["activity.jsonl", "roadmap.json"]);
});

test("verify finishes an append that stopped between the two files, and only that", async () => {
  const repo = withSample();
  await run(repo, "append claim B --actor ann");
  repo.write({ [PROJECTION]: sample.projection });
  expect((await run(repo, "verify")).json().status).toBe("mismatch");
  repo.write({ [`${LOG}.writing`]: sha256(sample.log) });
  expect((await run(repo, "verify")).json().status).toBe("mismatch");
  repo.write({ [`${LOG}.writing`]: sha256(repo.read(LOG)), [LOCK]: deadLock() });
  expect((await run(repo, "verify")).json()).toMatchObject({ status: "ok", last_event_seq: 15, repaired: true });
  expect(filesIn(repo)).toEqual(["activity.jsonl", "roadmap.json"]);
});

test("a writer killed as each of its files appears leaves a ledger that verifies", { timeout: 60_000 }, async () => {
  const repo = makeRepo().write({ [LOG]: logOf(...Array.from({ length: 2000 }, (_, index) => create(`T${index}`))) });
  await run(repo, "rebuild");
  const stages = [
    /\.lock$/,
    /\.writing$/,
    /^activity\.jsonl\.[\da-f-]+\.tmp$/,
    /^activity\.jsonl$/,
    /^roadmap\.json\./,
  ];
  for (const [index, stage] of stages.entries()) {
    const args = `ledger append create K${index} --title New --actor lead`.split(" ");
    const { child, done } = start("cli.js", args, { cwd: repo.dir });
    const watcher = watch(join(repo.dir, ".roadmap"), (_, name) => {
      if (stage.test(name ?? "") && existsSync(join(repo.dir, ".roadmap", name ?? ""))) child.kill("SIGKILL");
    });
    await done;
    watcher.close();
    expect((await run(repo, "verify")).json().status, String(stage)).toBe("ok");
  }
  expect((await run(repo, "append claim T0 --actor ann")).code).toBe(0);
  expect(filesIn(repo)).toEqual(["activity.jsonl", "roadmap.json"]);
});

test("a live holder keeps its lock, and one on another machine keeps it for two minutes", async () => {
  const repo = makeRepo();
  const path = join(repo.dir, LOCK);
  const attempt = () => withLock(path, () => "ran", 50);
  const longAgo = new Date(Date.now() - 180_000);
  repo.write({ [LOCK]: JSON.stringify({ pid: process.ppid, hostname: hostname() }) });
  utimesSync(path, longAgo, longAgo);
  await expect(attempt()).rejects.toThrow("Another writer holds");
  repo.write({ [LOCK]: JSON.stringify({ pid: 1, hostname: "another-machine" }) });
  await expect(attempt()).rejects.toThrow("Another writer holds");
  utimesSync(path, longAgo, longAgo);
  await expect(withLock(path, () => "ran")).resolves.toBe("ran");
});

test("a new ledger's project is named after the repository", async () => {
  const repo = makeRepo();
  repo.git("remote", "add", "origin", "git@host.example:acme/widgets.git");
  await run(repo, "append create T1 --title Retry --actor lead");
  expect(JSON.parse(repo.read(PROJECTION)).project.name).toBe("widgets");
});
