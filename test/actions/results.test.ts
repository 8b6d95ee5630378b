import { expect, test } from "vitest";
import { judgeCi } from "../../src/rules/checks/ci.ts";
import { foldOtherCi, judgeOtherCi } from "../../src/rules/checks/other-ci.ts";
import { currentCi } from "../../src/actions/results.ts";

const at = (minute: number) => `2027-01-02T09:0${minute}:00Z`;
let nextId = 0;
const run = (id: number, state: string, more = {}) => ({
  id,
  suiteId: id,
  workflow: ".github/workflows/ci.yml",
  event: "pull_request",
  attempt: 1,
  attemptStartedAt: at(0),
  state,
  url: null,
  ...more,
});
const job = (suiteId: number, name: string, state: string, more = {}) => ({
  id: ++nextId,
  suiteId,
  name,
  state,
  kind: "check_run" as const,
  app: "github-actions",
  startedAt: at(1),
  url: null,
  ...more,
});
const status = (name: string, state: string) => ({
  ...job(0, name, state),
  kind: "status" as const,
  app: "buildkite",
  suiteId: null,
});
const other = { workflow: ".github/workflows/other.yml" };
const again = { attempt: 2, attemptStartedAt: at(5) };

test.each([
  [
    "a failure, then a run skipped whole",
    { name: "test", allow_skipped: true },
    [run(1, "failure"), run(2, "skipped")],
    [job(1, "test", "failure"), job(2, "test", "skipped")],
    "failed",
  ],
  [
    "a run cancelled for another event's",
    "test",
    [run(1, "cancelled", { event: "push" }), run(2, "success")],
    [job(1, "test", "cancelled"), job(2, "test", "success")],
    "passed",
  ],
  [
    "the other job of one name run again",
    "test",
    [run(1, "failure", again)],
    [job(1, "test", "failure"), job(1, "test", "success"), job(1, "test", "success", { startedAt: at(6) })],
    "failed",
  ],
  ["nothing yet", "test", [], [], "pending"],
  ["a state never seen", "test", [run(1, "success")], [job(1, "test", "pondering")], "pending"],
  ["a skip", "test", [run(1, "success")], [job(1, "test", "skipped")], "failed"],
  [
    "an allowed skip",
    { name: "test", allow_skipped: true },
    [run(1, "success")],
    [job(1, "test", "neutral")],
    "passed",
  ],
  [
    "one name in two workflows",
    "test",
    [run(1, "failure", other), run(2, "success")],
    [job(1, "test", "failure"), job(2, "test", "success")],
    "failed",
  ],
  [
    "the named workflow only",
    { name: "test", workflow: "ci.yml" },
    [run(1, "failure", other), run(2, "success")],
    [job(1, "test", "failure"), job(2, "test", "success")],
    "passed",
  ],
  ["another app's result", { name: "test", app: "github-actions" }, [], [status("test", "success")], "pending"],
  [
    "a newer run",
    "test",
    [run(1, "cancelled"), run(2, "success")],
    [job(2, "test", "success"), job(1, "test", "cancelled")],
    "passed",
  ],
  [
    "a newer run with no job yet",
    "test",
    [run(1, "success"), run(2, "queued")],
    [job(1, "test", "success")],
    "pending",
  ],
  [
    "another event's run with no job yet",
    "test",
    [run(1, "success", { event: "push" }), run(2, "queued")],
    [job(1, "test", "success")],
    "pending",
  ],
  [
    "a newer attempt",
    "test",
    [run(1, "success", again)],
    [job(1, "test", "failure"), job(1, "test", "success", { startedAt: at(6) })],
    "passed",
  ],
  [
    "an attempt that has not reached the job",
    "test",
    [run(1, "in_progress", again)],
    [job(1, "test", "success")],
    "pending",
  ],
  [
    "two jobs of one name in a run",
    "test",
    [run(1, "failure")],
    [job(1, "test", "failure"), job(1, "test", "success")],
    "failed",
  ],
  ["suites whose runs are unknown", "test", [], [job(1, "test", "failure"), job(2, "test", "success")], "failed"],
  [
    "a matrix and a reusable name",
    "test*",
    [run(1, "success")],
    [job(1, "test (20, a/b)", "success"), job(1, "test / unit", "success")],
    "passed",
  ],
  ["a wildcard while a run goes on", "Lint*", [run(1, "in_progress")], [job(1, "Lint js", "success")], "pending"],
  [
    "the newest status, in any case",
    "CI/build",
    [],
    [status("ci/build", "failure"), status("CI/Build", "success")],
    "passed",
  ],
])("%s", (_name, wanted, runs, ci, state) => {
  expect(judgeCi("unit", wanted, currentCi({ ci, runs })).state).toBe(state);
});

test.each([
  [
    "a nightly that failed",
    [run(1, "failure", { event: "schedule" })],
    [job(1, "nightly", "failure"), status("x", "success")],
    "passed",
  ],
  ["a skipped job", [run(1, "success")], [job(1, "deploy", "skipped")], "passed"],
  ["a run that goes on", [run(1, "in_progress")], [job(1, "a", "success")], "pending"],
  ["a workflow that could not start", [run(1, "startup_failure")], [], "failed"],
  ["a run that awaits approval", [run(1, "action_required")], [], "pending"],
  ["a failed status", [], [status("x", "error")], "failed"],
])("under other_checks: required, %s", (_name, runs, ci, state) => {
  const required = judgeOtherCi({ version: 1, other_checks: "required" }, [], currentCi({ ci, runs }));
  const advisory = judgeOtherCi({ version: 1 }, [], currentCi({ ci, runs }));
  const blocks = ({ findings }: typeof required) => findings.some(({ severity }) => severity === "block");
  expect([
    foldOtherCi(required.outcomes)?.state,
    blocks(required),
    foldOtherCi(advisory.outcomes),
    blocks(advisory),
  ]).toEqual([state, state === "failed", null, false]);
});
