import { events, faults, runAction, type ActionEvent, type GitHub, type Pull } from "../stand-in/index.ts";
import { approved, code, gate, needsTest, REGISTRY, snapshotOf, successes, test, verdictOf } from "./support.ts";

const ways: Record<string, (github: GitHub, pull: Pull) => ActionEvent> = {
  "a workflow run that is requested": (_, pull) =>
    events.workflowRun(pull.ci({ wake: "queued" }, { name: "Review gate wake" })),
  "the wake workflow after a review": (_, pull) => events.wake(pull, "pull_request_review"),
  pull_request: (_, pull) => events.pullRequest(pull),
  pull_request_review: (_, pull) => events.pullRequestReview(pull.reviews[0]!),
  pull_request_target: (_, pull) => events.pullRequestTarget(pull),
  issue_comment: (_, pull) => events.issueComment(pull.comment("carol", `/promote ${pull.head}`)),
  status: (github, pull) => events.status(github, github.status(pull.head, "other", "success")),
  check_run: (github, pull) => events.checkRun(github.checkRun(pull.head, "other", "success")),
  schedule: () => events.schedule(),
  "a push to the base": (github) => events.push(github),
};

for (const [way, eventOf] of Object.entries(ways)) {
  test(`the gate wakes on ${way}, and posts on the head alone`, async ({ open, expect }) => {
    const github = await open();
    const pull = approved(github);
    expect((await runAction(github, eventOf(github, pull))).code).toBe(0);
    expect(github.statuses.filter(({ context }) => context !== "other")).toMatchObject([
      { sha: pull.head, context: "review-gate/main", state: "success" },
    ]);
  });
}

test("a fork's PR and Dependabot's are judged through the wake workflow", async ({ open, expect }) => {
  const github = await open();
  const fork = approved(github, { author: "visitor", fork: true });
  const bump = approved(github, { author: "dependabot[bot]" });
  expect(await Promise.all([verdictOf(fork), verdictOf(bump)])).toEqual(["promoted", "promoted"]);
});

test("a number by hand judges that PR, leaves a closed one alone and refuses an unknown one", async ({
  open,
  expect,
}) => {
  const github = await open();
  const [first, second] = [approved(github), approved(github)];
  const byHand = (number: string) =>
    runAction(github, events.workflowDispatch(), { inputs: { "pull-request": number } });
  await byHand("2");
  expect([first.gateStatus, second.gateStatus?.state]).toEqual([undefined, "success"]);
  first.close();
  expect(await byHand("1")).toMatchObject({ code: 0, writes: [], outputs: { verdict: "" } });
  expect(await byHand("9")).toMatchObject({ code: 1, writes: [], log: expect.stringContaining("number of 9") });
});

test("a push that changes the registry judges that branch's open PRs again", async ({ open, expect }) => {
  const github = await open();
  github.commit({}, { branch: "release" });
  const pulls = Array.from({ length: 6 }, () => approved(github));
  const elsewhere = approved(github, { base: "release" });
  github.commit({ [REGISTRY]: null }, { branch: "old" });
  const borrower = approved(github, { base: "old" });
  const sha = github.commit({ [REGISTRY]: `version: 1\napprovals: 2\n${needsTest}` });
  const wake = github.ci(sha, { wake: "success" }, { name: "Review gate wake" });
  const run = await runAction(github, events.workflowRun(wake));
  expect(pulls.map((pull) => pull.gateStatus?.state)).toEqual(Array(6).fill("pending"));
  expect([elsewhere.gateStatus, borrower.gateStatus?.state]).toEqual([undefined, "pending"]);
  expect(run.summary.match(/^- \[PR #\d\]/gm)).toHaveLength(7);

  const ordinary = await runAction(github, events.workflowRun(github.ci(sha, { test: "success" })));
  expect([ordinary.code, ordinary.requests.length]).toEqual([0, 1]);
});

test("the gate's own status, check run and comment wake nothing", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  await gate(pull, { token: github.appToken(), inputs: { comment: "always" } });
  for (const event of [
    events.status(github, pull.gateStatus!),
    events.checkRun(github.checkRunsOn(pull.head, "Promotion checklist")[0]!),
    events.issueComment(pull.botComments[0]!),
  ]) {
    expect(await runAction(github, event)).toMatchObject({ code: 0, requests: [] });
  }
});

test("the gate does not wait for its own work, but sees a result that lands in its suite", async ({ open, expect }) => {
  const github = await open(null);
  const pull = github.openPull({ files: code });
  pull.ci({ wake: "queued" }, { name: "Review gate wake" });
  pull.ci({ evaluate: "cancelled" }, { name: "Review gate", event: "pull_request_target" });
  const own = pull.ci({ evaluate: "in_progress" }, { name: "Review gate", event: "pull_request_target" });
  const wake = () => runAction(github, events.pullRequestTarget(pull), { env: { GITHUB_RUN_ID: `${own.id}` } });
  await wake();
  pull.review("bob");
  expect(snapshotOf(await wake()).pull).toMatchObject({ ci: [], runs: [] });
  expect(pull.gateStatus?.state).toBe("success");

  github.checkRun(pull.head, "Test report", "failure", "github-actions");
  expect((await wake()).outputs.verdict).toBe("blocked");
});

const inCi = (jobs: string) => ({
  files: { ".github/workflows/ci.yml": `name: CI\non: pull_request\njobs:\n${jobs}` },
});
const gateStep = "{ uses: someone/review-gate@0123456789012345678901234567890123456789 }";
function fromCi(pull: Pull, job: string) {
  const env = { GITHUB_JOB: job, GITHUB_WORKFLOW_REF: "acme/widgets/.github/workflows/ci.yml@refs/pull/1/merge" };
  return runAction(pull.world as GitHub, events.pullRequest(pull), { env }).then(({ outputs }) => outputs.verdict);
}

test("as a job inside ordinary CI, the gate ignores that job and no other", async ({ open, expect }) => {
  const jobs = `  test: { steps: [{ run: npm test }] }
  late: { needs: test, steps: [{ run: npm run e2e }] }
  gate:
    name: The gate
    steps:
      - ${gateStep}
      - run: echo "$VERDICT"
        env: { VERDICT: "\${{ steps.gate.outputs.verdict }}" }\n`;
  const pull = (await open(null, inCi(jobs))).openPull({ files: code });
  pull.review("bob");
  const run = pull.ci({ test: "success", "The gate": "in_progress" });
  expect(await fromCi(pull, "gate")).toBe("waiting");
  run.update({ late: "failure" });
  expect(await fromCi(pull, "gate")).toBe("blocked");
  run.rerun({ late: "success", "The gate": "in_progress" });
  expect(await fromCi(pull, "gate")).toBe("promoted");
});

test("a job that tests and then runs the gate is real CI", async ({ open, expect }) => {
  const github = await open(null, inCi(`  test: { steps: [{ run: npm test }, ${gateStep}] }\n`));
  const pull = github.openPull({ files: code });
  pull.review("bob");
  pull.ci({ test: "failure" });
  expect(await fromCi(pull, "test")).toBe("blocked");
});

test("a PR cannot hide a failing job by editing it to look like the gate", async ({ open, expect }) => {
  const github = await open(null, inCi("  scan: { steps: [{ run: ./scan }] }\n"));
  const pull = github.openPull(inCi(`  scan: { steps: [${gateStep}] }\n`));
  pull.review("bob");
  pull.ci({ scan: "failure" }, { event: "pull_request_target" });
  expect(await verdictOf(pull)).toBe("blocked");
});

test("the jobs of a dispatched run are read, though GitHub's roll-up leaves them out", async ({ open, expect }) => {
  const pull = (await open()).openPull({ files: code });
  pull.ci({ test: "failure" }, { event: "workflow_dispatch" });
  expect(snapshotOf(await gate(pull)).pull.ci).toMatchObject([{ name: "test", state: "failure" }]);
});

test("PRs that share a head and base get the worst of their verdicts", async ({ open, expect }) => {
  const github = await open();
  github.commit({}, { branch: "release" });
  const first = approved(github);
  github.openPull({ head: first.head }).review("carol", "CHANGES_REQUESTED");
  github.openPull({ head: first.head, base: "release" }).review("bob");
  const run = await runAction(github, events.pullRequestTarget(first));
  expect(run.outputs.verdict).toBe("blocked");
  expect(first.gateStatus).toMatchObject({
    state: "failure",
    description: expect.stringMatching(/^blocked \(PR #2\)/),
  });
  expect(first.botComments[0]!.body).toContain("PR #2 has the same head and base");
  expect(successes(github)).toMatchObject([{ context: "review-gate/release" }]);
});

test("a stacked PR is held to its trunk's registry, on its own diff", async ({ open, expect }) => {
  const github = await open();
  const lower = github.openPull({ files: { [REGISTRY]: "version: 1\napprovals: 0\n" } });
  const upper = github.openPull({ files: code, base: lower.branch, stackBase: "main" });
  expect((await gate(upper)).report()).toMatchObject({ verdict: "waiting", change: { base: "main", files: 1 } });
  expect(github.statuses).toMatchObject([{ sha: upper.head, context: "review-gate/main" }]);
});

test("merge_group and other CI's status reach the queue commit, and a branch named like one does not", async ({
  open,
  expect,
}) => {
  const github = await open();
  const entry = approved(github).enqueue();
  await runAction(github, events.mergeGroup(entry));
  expect(github.latestStatus(entry.sha, "review-gate/main")?.state).toBe("pending");
  entry.ci({ wake: "success" }, { name: "Review gate wake" });
  await runAction(github, events.status(github, github.status(entry.sha, "test", "success")));
  expect(successes(github)).toMatchObject([{ sha: entry.sha }]);

  const branch = `gh-readonly-queue/main/pr-1-${"a".repeat(40)}`;
  const sha = github.commit({ "src/unreviewed.ts": "export {};\n" }, { branch });
  const run = await runAction(github, events.workflowRun(github.ci(sha, { test: "success" }, { branch })));
  expect(run.writes).toEqual([]);
});

const changes: Record<string, (github: GitHub, pull: Pull) => unknown> = {
  "a push": (_, pull) => pull.push({ "src/b.ts": "export {};\n" }),
  "a retarget": (_, pull) => pull.retarget("release"),
  "a dismissal": (_, pull) => pull.reviews[0]!.dismiss(),
  "a request for changes": (_, pull) => pull.review("carol", "CHANGES_REQUESTED"),
  "a re-run of CI": (github) => github.workflowRuns[0]!.rerun(),
  "a new sibling": (github, pull) => github.openPull({ head: pull.head }),
  "a stricter registry": (github) => github.commit({ [REGISTRY]: "version: 1\napprovals: 2\n" }),
};

for (const [what, change] of Object.entries(changes)) {
  test(`${what} during a run leaves no green`, async ({ open, expect }) => {
    const github = await open();
    github.commit({}, { branch: "release" });
    const pull = approved(github);
    const moment = github.disturb(
      "/permission",
      faults.after(() => change(github, pull)),
    );
    const run = await runAction(github, events.pullRequestTarget(pull));
    expect([moment.hits, run.code, successes(github)]).toEqual([1, 0, []]);
    expect(pull.gateStatus?.state).toMatch(/pending|failure/);
  });
}

test("a success that waited out a rate limit is called off if the approval went meanwhile", async ({
  open,
  expect,
}) => {
  const github = await open();
  const pull = approved(github);
  github.disturb("POST /repos/{owner}/{repo}/statuses", (request, next) => {
    pull.reviews[0]!.dismiss();
    return faults.secondaryRateLimit(1)(request, next);
  });
  expect(await verdictOf(pull, { inputs: { comment: "always" } })).toBe("ready");
  expect([successes(github), pull.botComments.length]).toEqual([[], 1]);
});

test("a queue commit needs the CI of the entries ahead of it, and hears of a later review", async ({
  open,
  expect,
}) => {
  const github = await open("checks: { unit: { ci: test } }\nrules: [{ paths: ['src/**'], require: [unit] }]\n");
  const ahead = approved(github, { files: { "src/a.ts": "export {};\n" } }).enqueue();
  const entry = approved(github, { files: { "docs/b.md": "Words.\n" } }).enqueue(ahead);
  const state = () => github.latestStatus(entry.sha, "review-gate/main")?.state;
  const ci = entry.ci({ test: "failure" });
  await runAction(github, events.workflowRun(ci));
  expect(state()).toBe("failure");
  await runAction(github, events.workflowRun(ci.update({ test: "success" })));
  expect(state()).toBe("success");
  entry.pull.review("carol", "CHANGES_REQUESTED");
  await runAction(github, events.wake(entry.pull));
  expect([entry.pull.gateStatus?.state, state()]).toEqual(["failure", "failure"]);
});

test("a later review reaches a queue commit past the first page of branches", async ({ open, expect }) => {
  const github = await open("approvals: 1\n", { limits: { pageSize: 1 } });
  const ahead = approved(github, { files: { "docs/a.md": "Words.\n" } }).enqueue();
  const entry = approved(github, { files: { "docs/b.md": "Words.\n" } }).enqueue(ahead);
  const state = () => github.latestStatus(entry.sha, "review-gate/main")?.state;
  await runAction(github, events.workflowRun(entry.ci({ test: "success" })));
  expect(state()).toBe("success");
  entry.pull.review("carol", "CHANGES_REQUESTED");
  await runAction(github, events.wake(entry.pull));
  expect(state()).toBe("failure");
});
