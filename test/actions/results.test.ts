import { expect, test } from "vitest";
import { changeOf } from "../../src/policy/change.ts";
import { judgeCi } from "../../src/rules/checks/ci.ts";
import { foldOtherCi, judgeOtherCi } from "../../src/rules/checks/other-ci.ts";
import { ciOf as pullCi } from "../../src/rules/checks/pull-ci.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import { pullFacts } from "../support/gate.ts";
import { at, job, run, status } from "./support.ts";

const ciOf = (runs, ci, registry = {}) => {
  const snapshot = { pull: pullFacts({ runs, ci }), files: [], commitMessages: [] };
  return pullCi(changeOf(snapshot, { version: 1, ...registry }, new Reader({})));
};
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
  [
    "a pass, then a skip",
    "test",
    [run(1, "success"), run(2, "success")],
    [job(1, "test", "success"), job(2, "test", "skipped")],
    "passed",
  ],
  [
    "a failed leg, then its matrix skipped",
    { name: "test*", allow_skipped: true },
    [run(1, "failure"), run(2, "success")],
    [job(1, "test (a)", "failure"), job(2, "test", "skipped")],
    "failed",
  ],
  [
    "a failed leg, then other legs",
    "test (*)",
    [run(1, "failure"), run(2, "success")],
    [job(1, "test (a)", "failure"), job(2, "test (b)", "success")],
    "failed",
  ],
  [
    "a skipped matrix, then its legs",
    "test*",
    [run(1, "success"), run(2, "success")],
    [job(1, "test", "skipped"), job(2, "test (a)", "success")],
    "passed",
  ],
  [
    "a job cancelled for a run that skips it",
    { name: "test", allow_skipped: true },
    [run(1, "cancelled"), run(2, "success")],
    [job(1, "test", "cancelled"), job(2, "test", "skipped")],
    "failed",
  ],
  [
    "a failure, while a newer run is yet to reach the job",
    "test",
    [run(1, "failure"), run(2, "queued")],
    [job(1, "test", "failure")],
    "pending",
  ],
  [
    "an older run that passed on a second attempt",
    "test",
    [run(1, "success", again), run(2, "failure")],
    [job(1, "test", "failure"), job(2, "test", "failure"), job(1, "test", "success", { startedAt: at(6) })],
    "passed",
  ],
  [
    "an older pass, copied into a second attempt",
    "test",
    [run(1, "success", again), run(2, "failure", { attemptStartedAt: at(3) })],
    [job(2, "test", "failure", { startedAt: at(4) }), job(1, "test", "success")],
    "failed",
  ],
  [
    "a skipped call",
    { name: "unit / run", allow_skipped: true },
    [run(1, "success")],
    [job(1, "unit", "skipped")],
    "passed",
  ],
  [
    "a skipped job whose name kept its expression",
    { name: "test on linux", allow_skipped: true },
    [run(1, "success")],
    [job(1, "test on ${{ matrix.os }}", "skipped")],
    "passed",
  ],
  [
    "a bare name that passed, which is another job",
    "test (*)",
    [run(1, "success")],
    [job(1, "test", "success")],
    "pending",
  ],
  [
    "a cut name that shows the fit",
    "test (*)",
    [run(1, "success")],
    [job(1, `test (${"x".repeat(91)}...`, "success")],
    "passed",
  ],
  [
    "a cut name that only might fit",
    "* (windows)",
    [run(1, "success")],
    [job(1, `test (${"x".repeat(91)}...`, "success")],
    "pending",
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
  expect(judgeCi("unit", wanted, ciOf(runs, ci)).state).toBe(state);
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
  const required = judgeOtherCi({ version: 1, other_checks: "required" }, [], ciOf(runs, ci));
  const advisory = judgeOtherCi({ version: 1, other_checks: "advisory" }, [], ciOf(runs, ci));
  const blocks = ({ findings }: typeof required) => findings.some(({ severity }) => severity === "block");
  expect([
    foldOtherCi(required.outcomes)?.state,
    blocks(required),
    foldOtherCi(advisory.outcomes),
    blocks(advisory),
  ]).toEqual([state, state === "failed", null, false]);
});
