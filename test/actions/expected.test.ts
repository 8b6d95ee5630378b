import { expect, test } from "vitest";
import { evaluate, needs } from "../../src/gate/evaluate.ts";
import { pullFacts, registryFile, text } from "../support/gate.ts";
import { collectChange } from "../support/memory.ts";
import { job, run } from "./support.ts";

const CI = ".github/workflows/ci.yml";
const ci = (on: string, jobs = "test: { steps: [{ run: make }] }") => ({ [CI]: `on: ${on}\njobs:\n  ${jobs}\n` });
const when = (condition: string) => ci("pull_request", `test: { if: "${condition}", steps: [{ run: make }] }`);
const skipped = { runs: [run(1, "skipped")], ci: [job(1, "test", "skipped")] };
const requiring = registryFile({
  approvals: 0,
  checks: { unit: { ci: "test" } },
  rules: [{ paths: ["**"], require: ["unit"] }],
});
const GREEN = "promoted: everything required is met";
const WAITS = "waiting: for ci.yml";

test.each([
  { what: "a workflow on pull_request", before: ci("pull_request"), says: WAITS },
  {
    what: "one that has run",
    before: ci("pull_request"),
    pull: { runs: [run(1, "success")], ci: [job(1, "test", "success")] },
    says: GREEN,
  },
  {
    what: "one that has only run on a push",
    before: ci("[push, pull_request]"),
    pull: { runs: [run(1, "success", { event: "push" })] },
    says: WAITS,
  },
  {
    what: "one that was started by hand",
    before: ci("[pull_request, workflow_dispatch]"),
    pull: { runs: [run(1, "success", { event: "workflow_dispatch" })] },
    says: GREEN,
  },
  { what: "a path filter that is met", before: ci("{ pull_request: { paths: ['**.ts'] } }"), says: WAITS },
  { what: "a path filter that is not", before: ci("{ pull_request: { paths-ignore: ['src/**'] } }"), says: GREEN },
  { what: "another base", before: ci("{ pull_request: { branches: [release] } }"), says: GREEN },
  { what: "types that leave pushes out", before: ci("{ pull_request: { types: [opened] } }"), says: GREEN },
  { what: "a workflow on push", before: ci("push"), says: WAITS },
  { what: "a fork's workflow on push", before: ci("push"), pull: { fork: true }, says: GREEN },
  { what: "pushes to the base alone", before: ci("{ push: { branches: [main] } }"), says: GREEN },
  { what: "pushes filtered by path", before: ci("{ push: { paths: ['src/**'] } }"), says: GREEN },
  { what: "pull_request_target, which a policy may block", before: ci("pull_request_target"), says: GREEN },
  { what: "a nightly", before: ci("{ schedule: [{ cron: 0 0 * * * }] }"), says: GREEN },
  { what: "a disabled workflow", before: ci("pull_request"), reads: { disabled: text(CI) }, says: GREEN },
  {
    what: "one that the PR removes",
    before: ci("pull_request"),
    after: { [CI]: null },
    says: "ready: needs 1 approval",
  },
  { what: "one that the PR adds", before: {}, after: ci("pull_request"), says: WAITS },
  { what: "one that the base has removed", before: ci("pull_request"), since: { [CI]: null }, says: GREEN },
  { what: "one that the base has gained, on a head with no CI", before: {}, since: ci("pull_request"), says: WAITS },
  {
    what: "one that the base has gained since CI ran",
    before: {},
    since: ci("pull_request"),
    pull: { runs: [run(1, "success", { workflow: "other.yml" })] },
    says: GREEN,
  },
  { what: "jobs that are all for another event", before: when("github.event_name == 'push'"), says: GREEN },
  { what: "a job that may be skipped, and was", before: when("vars.RUN"), pull: skipped, says: GREEN },
  {
    what: "a job for forks alone",
    before: when("github.event.pull_request.head.repo.full_name != github.repository"),
    pull: skipped,
    says: GREEN,
  },
  {
    what: "a job skipped on a draft",
    before: when("!github.event.pull_request.draft"),
    pull: skipped,
    says: "waiting: for test",
  },
  {
    what: "a job that only an edit has reached",
    before: when("github.event.action != 'edited'"),
    pull: skipped,
    says: "waiting: for test",
  },
  {
    what: "a workflow in not_ci",
    before: { ...ci("pull_request"), ...registryFile({ approvals: 0, not_ci: ["ci.yml"] }) },
    says: GREEN,
  },
  {
    what: "a running job in not_ci",
    before: { ...ci("pull_request"), ...registryFile({ approvals: 0, not_ci: ["TEST"] }) },
    pull: { runs: [run(1, "in_progress")], ci: [job(1, "test", "in_progress")] },
    says: GREEN,
  },
  {
    what: "advisory CI",
    before: { ...ci("pull_request"), ...registryFile({ approvals: 0, other_checks: "advisory" }) },
    says: GREEN,
  },
  { what: "a merge queue's workflow", before: ci("merge_group"), pull: { queueSha: "e".repeat(40) }, says: WAITS },
  {
    what: "a PR's workflow, in the queue",
    before: ci("pull_request"),
    pull: { queueSha: "e".repeat(40) },
    says: GREEN,
  },
  {
    what: "a required job of a disabled workflow",
    before: { ...ci("pull_request"), ...requiring },
    reads: { disabled: text(CI) },
    says: "blocked: 1 thing to fix (unit failed)",
  },
  {
    what: "a required job that the PR removes",
    before: { ...ci("pull_request"), ...requiring },
    after: { [CI]: null },
    says: "blocked: 1 thing to fix (unit failed)",
  },
  {
    what: "a required job on a fork's push",
    before: { ...ci("push"), ...requiring },
    pull: { fork: true },
    says: "blocked: 1 thing to fix (unit failed)",
  },
  {
    what: "workflows that GitHub does not give",
    before: ci("pull_request"),
    reads: { [`file:base:${CI}`]: { state: "unreadable", cause: "source", reason: "no answer came" } },
    says: expect.stringMatching(/^error/),
  },
])("$what", async ({ before, after, since, pull, reads = {}, says }) => {
  const change = {
    before: { ...registryFile({ approvals: 0 }), ...before },
    after: { "src/a.ts": "1\n", ...after },
    since,
  };
  const snapshot = await collectChange(change, needs, {
    pull: pullFacts({ fork: false, ...pull }),
    reads: { ...reads },
  });
  expect(evaluate(snapshot).summary).toEqual(says);
});
