// Workflows that run more than once on a commit, as when a PR is opened with a label or is marked ready.
import { expect, test } from "vitest";
import { evaluate, needs } from "../../src/gate/evaluate.ts";
import { person, pullFacts, registryFile, text } from "../support/gate.ts";
import { collectChange } from "../support/memory.ts";
import { at, job, run } from "./support.ts";

const GREEN = "promoted: everything required is met";
const BLOCKED = expect.stringMatching(/^blocked/);
const READY = "!github.event.pull_request.draft";
const matrix = (name: string, more = {}, os: unknown = ["a", "b"]) => ({ name, strategy: { matrix: { os } }, ...more });
const later = { attemptStartedAt: at(3) };
const then = { startedAt: at(4) };

async function reportOf(jobs, runs, ci, registry = {}, pull = {}) {
  const workflow = { ".github/workflows/ci.yml": JSON.stringify({ on: "pull_request", jobs }) };
  const change = { before: { ...registryFile({ approvals: 0, ...registry }), ...workflow }, after: { "a.ts": "1\n" } };
  const reads = { "permission:bob": text("write") };
  return evaluate(await collectChange(change, needs, { pull: pullFacts({ fork: false, runs, ci, ...pull }), reads }));
}

for (const [name, leg, bare = name] of [
  ["Test ${{ matrix.os }}", "Test a"],
  ["${{ matrix.os }}", "a"],
  ["${{ matrix.os }}", "a", "matrix.os"],
] as string[][]) {
  test.each([
    {
      what: "cancelled before it began, then passed",
      jobs: { test: matrix(name) },
      runs: [run(1, "cancelled"), run(2, "success", later)],
      ci: [job(1, bare, "cancelled"), job(2, leg, "success", then)],
      says: GREEN,
    },
    {
      what: "passed, then skipped for an edit",
      jobs: { title: {}, test: matrix(name, { if: "github.event.action != 'edited'" }) },
      runs: [run(1, "success"), run(2, "success", later)],
      ci: [job(1, leg, "success"), job(2, bare, "skipped", then), job(2, "title", "success", then)],
      says: GREEN,
    },
    {
      what: "failed, then skipped for an edit",
      jobs: { title: {}, test: matrix(name, { if: "github.event.action != 'edited'" }) },
      runs: [run(1, "failure"), run(2, "success", later)],
      ci: [job(1, leg, "failure"), job(2, bare, "skipped", then), job(2, "title", "success", then)],
      says: BLOCKED,
    },
    {
      what: "skipped on a draft, beside a job that passed twice",
      jobs: { docs: { name: "Test docs" }, test: matrix(name, { if: READY }, "${{ fromJSON(vars.OS) }}") },
      runs: [run(1, "success"), run(2, "success", later)],
      ci: [job(1, "Test docs", "success"), job(1, bare, "skipped"), job(2, "Test docs", "success", then)].concat(
        job(2, bare, "skipped", then),
      ),
      says: expect.stringMatching(/^waiting/),
    },
  ])(`a matrix that reports as ${bare}: $what`, async ({ jobs, runs, ci, says }) => {
    expect((await reportOf(jobs, runs, ci)).summary).toEqual(says);
  });
}

const withDocs = (more) => ({ changes: {}, docs: { needs: "changes", ...more } });
const cancelledThenSkipped = {
  runs: [run(1, "cancelled"), run(2, "success", later)],
  ci: [
    job(1, "changes", "cancelled"),
    job(1, "docs", "cancelled"),
    job(2, "changes", "success", then),
    job(2, "docs", "skipped", then),
  ],
};

test.each([
  {
    what: "a cancelled job that the next run has no reason to start",
    jobs: withDocs({ if: "needs.changes.outputs.docs" }),
    ...cancelledThenSkipped,
    says: GREEN,
  },
  {
    what: "a cancelled job that the next run skips for its event",
    jobs: withDocs({ if: "needs.changes.outputs.docs && github.event.action != 'edited'" }),
    ...cancelledThenSkipped,
    says: BLOCKED,
  },
  {
    what: "a cancelled job that needs one which asks for the event",
    jobs: { ...withDocs({ if: "needs.changes.outputs.docs" }), changes: { env: { A: "${{ github.event.action }}" } } },
    ...cancelledThenSkipped,
    says: BLOCKED,
  },
  {
    what: "a twin that was cancelled in favour of the run before it",
    runs: [run(1, "success"), run(2, "cancelled")],
    ci: [job(1, "test", "success"), job(2, "test", "cancelled", { startedAt: at(0) })],
    says: GREEN,
  },
  {
    what: "such a twin with no jobs",
    runs: [run(1, "success"), run(2, "cancelled")],
    ci: [job(1, "test", "success")],
    says: GREEN,
  },
  {
    what: "such a twin, while the other is yet to reach the job",
    runs: [run(1, "queued"), run(2, "cancelled")],
    ci: [job(2, "test", "cancelled", { startedAt: at(0) })],
    says: "waiting: for test",
  },
  {
    what: "such a twin, where the other fails",
    runs: [run(1, "failure"), run(2, "cancelled")],
    ci: [job(1, "test", "failure"), job(2, "test", "cancelled", { startedAt: at(0) })],
    says: BLOCKED,
  },
  {
    what: "a pass, then a run that is cancelled",
    runs: [run(1, "success"), run(2, "cancelled", later)],
    ci: [job(1, "test", "success"), job(2, "test", "cancelled", then)],
    says: BLOCKED,
  },
  {
    what: "a pass, then a failure in a twin that is cancelled",
    runs: [run(1, "success"), run(2, "cancelled")],
    ci: [job(1, "test", "success"), job(2, "test", "failure", then)],
    says: BLOCKED,
  },
  {
    what: "a PR's cancelled run beside a push's that passed",
    runs: [run(1, "success", { event: "push" }), run(2, "cancelled")],
    ci: [job(1, "test", "success"), job(2, "test", "cancelled", { startedAt: at(0) })],
    says: BLOCKED,
  },
])("$what", async ({ jobs = { test: {} }, runs, ci, says }) => {
  expect((await reportOf(jobs, runs, ci)).summary).toEqual(says);
});

test("a failure that is set aside does not excuse the jobs that it kept from running", async () => {
  const jobs = { lint: {}, test: { needs: "lint" } };
  const results = [[run(1, "failure")], [job(1, "lint", "failure"), job(1, "test", "skipped")]] as const;
  const blocked = await reportOf(jobs, ...results);
  expect(blocked.findings.map(({ code }) => code)).toEqual(["check/other-failed"]);
  expect((await reportOf(jobs, ...results, { not_ci: ["lint"] })).summary).toBe("waiting: for test");

  const body = `/waive lint ${blocked.change.head_sha} flaky`;
  const comments = [{ author: person("bob"), body, createdAt: at(9), edited: false }];
  expect((await reportOf(jobs, ...results, {}, { comments })).summary).toBe("waiting: for test");
});

test("a failure that a later run skipped says how it can end", async () => {
  const { findings } = await reportOf(
    { changelog: { if: "!contains(github.event.pull_request.labels.*.name, 'no-changelog')" } },
    [run(1, "failure"), run(2, "skipped", later)],
    [job(1, "changelog", "failure"), job(2, "changelog", "skipped", then)],
  );
  expect(findings).toMatchObject([{ severity: "block", fix: expect.stringMatching(/skipped it.*push a commit/) }]);
});
