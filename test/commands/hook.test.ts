import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { REGISTRY, registryFile } from "../support/gate.ts";
import { makeRepo, scratchFolder, type TestRepo } from "../support/repo.ts";

const project = () =>
  makeRepo(registryFile({ rules: [{ paths: ["**"], when: "agent", evidence: ["receipt"] }] })).branch("work");
const stop = (repo: TestRepo, event = {}) =>
  cli(scratchFolder(), ["hook", "stop"], {
    input: JSON.stringify({ cwd: repo.dir, hook_event_name: "Stop", ...event }),
  });
const silent = { code: 0, stdout: "" };

test("it blocks once per change with the fixes, and is silent when nothing is left", async () => {
  const repo = project();
  expect(await stop(repo)).toMatchObject(silent);
  expect(await stop(repo.write({ a: "1" }), { stop_hook_active: true })).toMatchObject(silent);
  const blocked = await stop(repo);
  expect([blocked.code, blocked.json()]).toEqual([
    0,
    { decision: "block", reason: expect.stringContaining("Run `review-gate run`") },
  ]);
  expect(await stop(repo)).toMatchObject(silent);
  expect((await stop(repo.write({ a: "2" }))).json().decision).toBe("block");
  await cli(repo.write({ a: "3" }).dir, ["run"]);
  expect(await stop(repo)).toMatchObject(silent);
});

test.each(["awaiting_input", "failed", "canceled"])(
  "an honest %s stop is allowed, until the change moves on",
  async (state) => {
    const repo = project().write({ a: "1" });
    expect((await cli(repo.dir, ["run", "--state", state, "--message", "Which region?"])).code).toBe(0);
    expect(await stop(repo)).toMatchObject(silent);
    expect((await stop(repo.write({ a: "2" }))).json().decision).toBe("block");
  },
);

test("red tests block once, though the receipt admits them, until the agent chooses a state", async () => {
  const checks = { unit: { run: "false" } };
  const repo = makeRepo(registryFile({ checks, rules: [{ paths: ["**"], require: ["unit"] }] })).branch("work");
  await cli(repo.write({ a: "1" }).dir, ["run"]);
  expect((await stop(repo)).stdout).toContain("`false` exited with 1");
  expect(await stop(repo)).toMatchObject(silent);
  await cli(repo.write({ a: "2" }).dir, ["run"]);
  await cli(repo.dir, ["run", "--state", "failed"]);
  expect(await stop(repo)).toMatchObject(silent);
});

test("evidence that is left out of the commit blocks once", async () => {
  const repo = project();
  repo.commit({ a: "1" });
  await cli(repo.dir, ["run"]);
  expect((await stop(repo)).stdout).toContain("Commit `.review-gate/work/receipt.json`");
  expect(await stop(repo)).toMatchObject(silent);
});

test("an agent that plans, or that edits with a person on the default branch, may stop", async () => {
  const repo = project().write({ a: "1" });
  expect(await stop(repo, { permission_mode: "plan" })).toMatchObject(silent);
  repo.git("checkout", "-q", "main");
  expect(await stop(repo)).toMatchObject(silent);
});

test("a session that only edits is told once, and again when it commits", async () => {
  const [repo, session] = [project(), { session_id: "one" }];
  expect((await stop(repo.write({ a: "1" }), session)).stdout).toContain('"block"');
  expect(await stop(repo.write({ a: "2" }), session)).toMatchObject(silent);
  repo.commit();
  expect((await stop(repo, session)).stdout).toContain('"block"');
});

test("it blocks once where it cannot write to the git folder", async () => {
  const repo = project().write({ a: "1" });
  // Permissions would not stop root, so something else stands where it would write.
  mkdirSync(join(repo.dir, ".git/review-gate-blocked"));
  const again = () => cli(repo.dir, ["hook", "stop"], { env: { TMPDIR: join(repo.dir, "..") } });
  expect((await again()).stdout).toContain('"block"');
  expect(await again()).toMatchObject(silent);
});

test("its own failure never traps the agent", async () => {
  const broken = makeRepo({ [REGISTRY]: "version: [" })
    .branch("work")
    .write({ a: "1" });
  const failures = await Promise.all([
    stop(broken),
    cli(scratchFolder(), ["hook", "stop"]),
    cli(broken.dir, ["hook", "stop"], { input: "{" }),
    cli(broken.dir, ["hook", "stop", "--nope"]),
    cli(broken.dir, ["hook"]),
  ]);
  for (const failure of failures)
    expect(failure).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/\w/) });
});
