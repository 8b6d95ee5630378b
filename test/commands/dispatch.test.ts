import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { assignment, registryFile, review } from "../support/gate.ts";
import { makeRepo, scratchFolder, type TestRepo } from "../support/repo.ts";

const roles = {
  implementer: { model: "model-small", effort: "medium" },
  "task-review": { model: "model-small", effort: "high" },
};
const project = () =>
  makeRepo({
    ...registryFile({ dispatch: { roles } }),
    ".review-gate/retry/assignment.yml": assignment({
      acceptance_commands: ["true"],
      limits: { max_rework_rounds: 1 },
    }),
  }).branch("work");
const dispatch = (repo: Pick<TestRepo, "dir">, role: string, ...args: string[]) =>
  cli(repo.dir, ["dispatch", "retry", "--role", role, ...args]);

test("a brief has the row, the assignment and the commands, and says what kind of checkout this is", async () => {
  const repo = project();
  const { stdout } = await dispatch(repo, "implementer");
  expect(stdout).toMatch(
    /^Start with: role=implementer model=model-small effort=medium fork_turns=none\n\n[^]*objective: Retry uploads[^]*review-gate run retry --trust-assignment/,
  );
  const dir = join(scratchFolder(), "linked");
  repo.git("worktree", "add", "-q", "--detach", dir);
  expect((await dispatch({ dir }, "implementer")).stdout).toMatch(/linked worktree[^]*HEAD is detached/);
});

test("unknown ids and roles get a suggestion", async () => {
  const repo = project();
  expect(await cli(repo.dir, ["run", "retyr", "--trust-assignment"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean `retry`?"),
  });
  expect(await cli(repo.dir, ["dispatch", "retyr", "--role", "implementer"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean `retry`?"),
  });
  expect(await dispatch(repo, "task-reveiw")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean `task-review`?"),
  });
});

test("a packet is blind, keeps to its budget and names what was cut", async () => {
  const repo = project().write({
    "src/small.ts": "```\nsmall change\n",
    "src/big.ts": "é big change\n".repeat(2000),
    ".review-gate/retry/review.md": review("- src/").replace("None.", "model-small could not test offline."),
  });
  await cli(repo.dir, [
    "run",
    "--trust-assignment",
    "--role",
    "implementer",
    "--model",
    "model-small",
    "--session",
    "session-7",
  ]);
  const { stdout, stderr } = await dispatch(repo, "task-review", "--budget", "6000");
  expect(stderr).toContain("model=model-small effort=high fork_turns=none");
  expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(6000);
  expect(stdout).not.toMatch(/model-small|session-7|big change/);
  for (const part of [
    "objective: Retry uploads",
    "run of true exited with 0",
    "could not test offline",
    "````diff",
    "+small change",
    "src/big.ts (2000 changed lines)",
  ])
    expect(stdout).toContain(part);
  expect((await dispatch(repo, "task-review")).stdout).toContain("big change");
});

test("rework goes into the next brief, until the rounds run out", async () => {
  const repo = project().write({ "src/a.ts": "1" });
  const ask = async (round: string) => {
    const { receipt } = (
      await cli(repo.dir, [
        "run",
        "retry",
        "--trust-assignment",
        "--role",
        "implementer",
        "--round",
        round,
        "--format",
        "json",
      ])
    ).json();
    const findings = [
      { severity: "high", path: "src/a.ts", line: 1, message: "It retries for ever." },
      { severity: "low", status: "resolved", message: "Old news." },
    ];
    repo.write({
      ".review-gate/retry/assessment.json": JSON.stringify({
        version: 1,
        verdict: "rework",
        change_digest: receipt.change_digest,
        findings,
      }),
    });
    return dispatch(repo, "implementer");
  };
  const { stdout } = await ask("1");
  expect(stdout).toMatch(/round 2[^]*\[high\] src\/a\.ts:1: It retries for ever\./);
  expect(stdout).not.toContain("Old news");
  expect((await dispatch(repo.write({ "src/a.ts": "2" }), "implementer")).stdout).toContain("round 2");
  expect(await ask("2")).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("past the limit of 2") });
});
