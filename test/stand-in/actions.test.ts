import { expect, onTestFinished, test } from "vitest";
import { selects } from "./actions/filters.ts";
import { Actions, startGitHub, type ActionsOptions } from "./index.ts";

const file = (name: string) => `.github/workflows/${name}.yml`;
const text = (name: string, on: string, jobs = "{ job: {} }") => `name: ${name}\non: ${on}\njobs: ${jobs}\n`;

/** Workflow names to their `on`, or to their `on` and `jobs`. `started` drains, and names the new runs. */
async function setUp(workflows: Record<string, string | [string, string]>, options?: ActionsOptions) {
  const entries = Object.entries(workflows).map(([name, parts]) => [
    file(name),
    text(name, ...([parts].flat() as [string])),
  ]);
  const github = await startGitHub({ files: Object.fromEntries(entries) });
  onTestFinished(() => github.close());
  const actions = new Actions(github, options);
  let seen = 0;
  async function started() {
    await actions.drain();
    return actions.runs
      .slice(seen, (seen = actions.runs.length))
      .map(({ workflow }) => workflow.name)
      .sort();
  }
  return { github, actions, started };
}

test.each([
  ["**.js", "src/a.js", true],
  ["*.js", "src/a.js", false],
  ["**/README.md", "README.md", true],
  ["v[12].[0-9]+", "v1.10", true],
  ["*.jsx?", "a.js", true],
  ["C\\+\\+ (fast)", "C++ (fast)", true],
  [["**", "!docs/**"], "docs/a.md", false],
  [["**", "!docs/**", "docs/api/**"], "docs/api/a.md", true],
])("the filter %j on %s is %s", (patterns, name, expected) => {
  expect(selects(patterns, name)).toBe(expected);
});

test("types, branches, paths, forks, [skip ci] and disabling decide what starts", async () => {
  const { github, started } = await setUp({
    plain: "pull_request",
    edits: "{ pull_request: { types: [edited] } }",
    docs: "{ pull_request: { paths: ['docs/**'] } }",
    release: "{ pull_request: { branches: ['release/*'] } }",
    tags: "{ push: { tags: ['v*'] } }",
    push: "push",
    target: "pull_request_target",
    off: "pull_request",
  });
  github.disabledWorkflows.add(file("off"));
  const pull = github.openPull({ files: { "a.txt": "a\n" } });
  expect(await started()).toEqual(["plain", "push", "target"]);
  pull.edit("New");
  expect(await started()).toEqual(["edits"]);
  pull.push({ "b.txt": "b\n" }, "Later [skip ci]");
  expect(await started()).toEqual(["target"]);
  github.openPull({ files: { "docs/a.md": "a\n" }, author: "stranger", fork: true });
  expect(await started()).toEqual(["docs", "plain", "target"]);
});

test("pull_request follows the merged files and stops at a conflict, and pull_request_target does neither", async () => {
  const { github, started } = await setUp({ old: "[pull_request, pull_request_target]" });
  const files = {
    [file("old")]: null,
    [file("new")]: text("new", "[pull_request, pull_request_target]"),
    "a.txt": "a\n",
  };
  const pull = github.openPull({ files });
  expect(await started()).toEqual(["new", "old"]);
  github.commit({ "a.txt": "b\n" });
  pull.push({});
  expect(await started()).toEqual(["old"]);
});

test("a chain of workflow_run stops after three levels, and a re-run is not requested", async () => {
  const { github, actions, started } = await setUp({
    ci: "pull_request",
    chain: "{ workflow_run: { workflows: [ci, chain], types: [completed] } }",
    early: "{ workflow_run: { workflows: ['c?i'], types: [requested] } }",
  });
  github.openPull();
  expect(await started()).toEqual(["chain", "chain", "chain", "ci", "early"]);
  actions.rerun(actions.runs[0]!);
  expect(await started()).toEqual(["chain", "chain", "chain"]);
});

test("the workflow's token starts nothing, and neither do Actions' own check runs", async () => {
  const { github, started } = await setUp({ status: "status", check: "{ check_run: { types: [completed] } }" });
  const pull = github.openPull();
  const post = (token: string) =>
    github.fetch(`${github.apiUrl}/repos/acme/widgets/statuses/${pull.head}`, {
      method: "POST",
      headers: { authorization: `token ${token}` },
      body: JSON.stringify({ state: "success" }),
    });
  await post(github.workflowToken());
  pull.ci({ test: "success" });
  expect([github.statuses.length, await started()]).toEqual([1, []]);
  await post(github.appToken());
  github.checkRun(pull.head, "scan", "success");
  expect(await started()).toEqual(["check", "status"]);
});

test("a group keeps one job running and the newest pending", async () => {
  const { github, actions } = await setUp({
    talk: ["issue_comment", "{ job: { concurrency: 'pr-${{ github.event.issue.number }}' } }"],
  });
  const [one, other] = [github.openPull(), github.openPull()];
  for (const pull of [one, one, one, other]) {
    pull.comment("bob", "Hello");
    await actions.drain(({ kind }) => kind !== "finish");
  }
  expect(actions.runs.map(({ jobs }) => jobs[0]!.outcome)).toEqual([
    "in_progress",
    "cancelled",
    "pending",
    "in_progress",
  ]);
  await actions.drain();
  expect(actions.runs.map(({ record }) => record.outcome)).toEqual(["success", "cancelled", "success", "success"]);
});

test("jobs follow their if, needs, matrix and continue-on-error, and failed ones can run again", async () => {
  const jobs = `
  unit: { strategy: { matrix: { node: [lts, next] } }, continue-on-error: "\${{ matrix.node == 'next' }}" }
  build: { needs: unit }
  drafts: { if: github.event.pull_request.draft, strategy: { matrix: { os: [a, b] } } }`;
  const failing = new Set(["unit (lts)"]);
  const { github, actions } = await setUp(
    { ci: ["pull_request", jobs] },
    { outcome: ({ name }) => (failing.has(name) ? "failure" : "success") },
  );
  const results = async () => {
    await actions.drain();
    const { jobs: all, outcome } = github.workflowRuns[0]!;
    return { ...Object.fromEntries(all.map((job) => [job.name, job.outcome])), outcome };
  };
  github.openPull();
  const first = {
    "unit (lts)": "failure",
    "unit (next)": "success",
    build: "skipped",
    drafts: "skipped",
    outcome: "failure",
  };
  expect(await results()).toEqual(first);
  failing.clear();
  failing.add("unit (next)");
  const second = { ...first, "unit (lts)": "success", build: "success", outcome: "success" };
  actions.rerun(actions.runs[0]!, "failed");
  expect(await results()).toEqual(second);
  actions.rerun(actions.runs[0]!);
  expect(await results()).toEqual({ ...second, "unit (next)": "failure" });
});
