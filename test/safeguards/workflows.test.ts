import { expect, test } from "vitest";
import type { RegistryFile } from "../../src/policy/parse.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import { said } from "./support.ts";

const PATH = ".github/workflows/ci.yml";
const workflow = `on:
  pull_request:
permissions: { contents: read }
jobs:
  unit:
    strategy: { matrix: { node: [20, 24] } }
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - run: npm run lint
      - run: npm test
  passed:
    needs: [unit]
    steps: [{ run: "true" }]
  docs:
    steps: [{ run: make docs }]
`;
const registry: RegistryFile = { version: 1, other_checks: "advisory", checks: { all: { ci: "passed" } } };
const edited = (code: string, from: string, to: string) =>
  said(code, { [PATH]: workflow }, { [PATH]: workflow.replace(from, to) }, registry);

test.each([
  ["npm test", "npm test || true", "the job `unit` gains `|| true` on `npm test`"],
  ["npm test", "npm test -- --quiet || true", "the job `unit` gains `|| true` on `npm test -- --quiet`"],
  ["npm test", "|\n          set +e\n          npm test", "the job `unit` gains `set +e` on `npm test`"],
  [
    "npm test",
    "npm test\n        continue-on-error: true",
    "the job `unit` gains `continue-on-error: true` on `npm test`",
  ],
  ["  unit:", "  unit:\n    if: false", "the job `unit` gains `if: false`"],
  ["npm test", "echo tests pass", "the job `unit` no longer runs `npm test`"],
  ["[20, 24]", "[24]", "the job `unit` has 1 of its 2 matrix runs left, without `20`"],
  ["needs: [unit]", "needs: []", "the job `passed` no longer waits for `unit`"],
  ["pull_request:", "workflow_dispatch:", "it no longer runs on `pull_request`"],
  [
    "pull_request:",
    "pull_request: { paths-ignore: [src/**], types: [opened, reopened] }",
    "`pull_request` leaves out the paths `src/**`; `pull_request` leaves out `synchronize`",
  ],
])("%j to %j softens a job that a required one waits for", async (from, to, summary) => {
  expect(await edited("job-softened", from, to)).toBe(`Softens required CI: ${summary}.`);
});

test.each([
  ["checkout@v4", "checkout@v5"],
  ["npm test", "npm test -- --coverage"],
  ["npm ci", "npm ci || true"],
  ["needs: [unit]", "needs: [unit]\n    if: always()"],
  ["npm test", "npm test -- --fast\n      - run: npm test -- --slow\n        if: matrix.node == 24"],
  ["  docs:", "  docs:\n    continue-on-error: true"],
])("%j to %j softens nothing that is required", async (from, to) => {
  expect(await edited("job-softened", from, to)).toBe("");
});

test("with no registry every job on a PR is required, and one that moves is not removed", async () => {
  expect(await said("job-softened", { [PATH]: workflow }, { [PATH]: null })).toContain("`unit`, `docs` is removed");
  const split = {
    [PATH]: workflow.replace(/ {2}docs:[^]*/, ""),
    ".github/workflows/docs.yml": "on: pull_request\njobs:\n  site:\n    steps: [{ run: make docs }]\n",
  };
  expect(await said("job-softened", { [PATH]: workflow }, split)).toBe("");
});

test("with no registry, a job that runs once a PR is closed is not required", async () => {
  const release = "on: { pull_request: { types: [closed] } }\njobs:\n  ship:\n    steps: [{ run: make ship }]\n";
  expect(await said("job-softened", { [PATH]: release }, { [PATH]: null })).toBe("");
});

test("with no registry, a job that never runs on a PR is not required", async () => {
  const before = workflow.replace("  docs:", "  docs:\n    if: startsWith(github.ref, 'refs/tags/')");
  expect(
    await said("job-softened", { [PATH]: before }, { [PATH]: before.replace("make docs", "make docs || true") }),
  ).toBe("");
});

test("a job in a workflow that a required job calls is required", async () => {
  const called = ".github/workflows/shared.yml";
  const text = "on: workflow_call\njobs:\n  run:\n    steps: [{ run: npm test }]\n";
  const before = { [PATH]: `on: pull_request\njobs:\n  unit:\n    uses: ./${called}\n`, [called]: text };
  const after = { [called]: text.replace("npm test", "npm test || true") };
  expect(await said("job-softened", before, after, { version: 1, checks: { unit: { ci: "unit / run" } } })).toContain(
    "`|| true`",
  );
});

test.each([
  [
    "workflow-permission",
    "  docs:",
    "  docs:\n    permissions: { pages: write }",
    "Grants `pages: write` to the job `docs`.",
  ],
  [
    "workflow-permission",
    "{ contents: read }",
    "write-all",
    "Grants `write-all` to the jobs `unit`, `passed`, `docs`.",
  ],
  ["workflow-permission", "permissions: { contents: read }", "", "default permissions"],
  ["workflow-trigger", "pull_request:", "pull_request_target:", "Now runs on `pull_request_target`"],
  ["agent-widened", "make docs", "codex exec --sandbox danger-full-access", "Runs an agent with `danger-full-access`."],
  ["not-compared", "jobs:", "jobs: [", "could not compare"],
])("%s: %j to %j", async (code, from, to, message) => {
  expect(await edited(code, from, to)).toContain(message);
});

test("moving a write permission from the workflow to one job gains nothing", async () => {
  const after = workflow.replace("  docs:", "  docs:\n    permissions: { contents: write }");
  expect(await said("workflow-permission", { [PATH]: workflow.replace("read", "write") }, { [PATH]: after })).toBe("");
});

const OTHER = ".github/workflows/other.yml";
const writer = (on: string, job: string, scopes = "contents: write") =>
  `on: ${on}\njobs:\n  a: { ${scopes && `permissions: { ${scopes} }, `}${job} }\n`;

test.each([
  ["release", "contents: write", false],
  ["release", "issues: write", true],
  ["release", "", true],
  ["pull_request", "contents: write", true],
  ["issue_comment", "contents: write", true],
])("on %s, to hand `contents: write` to a workflow with %j is a grant: %s", async (on, scopes, isGrant) => {
  const before = { [OTHER]: writer("workflow_call", "steps: []", scopes) };
  const after = { [PATH]: writer(on, `uses: ./${OTHER}`), [OTHER]: writer("workflow_call", "steps: []") };
  const findings = await runRule(safeguardFindings, before, after);
  expect(findings.some(({ code, path }) => code.endsWith("permission") && path === PATH)).toBe(isGrant);
});

test.each([
  ["schedule", "contents: write", false],
  ["schedule", "contents: write, packages: write", true],
  ["pull_request", "contents: write", true],
])("a workflow on %s with %j, in place of a nightly one that could write, is a grant: %s", async (on, scopes, is) => {
  const before = { [OTHER]: `${writer("schedule", "steps: []")}${"# Unlike the new one.\n".repeat(20)}` };
  const after = { [OTHER]: null, [PATH]: writer(on, "steps: []", scopes) };
  expect((await said("workflow-permission", before, after)) !== "").toBe(is);
});

test("a first `permissions` block says what it replaces", async () => {
  const [before, after] = ["", "issues: write"].map((scopes) => ({ [PATH]: writer("push", "steps: []", scopes) }));
  expect(await said("workflow-permission", before!, after!)).toBe(
    "Grants `issues: write`, in place of the repository's default, to the job `a`.",
  );
});

test("the notice begins with what makes it an item", async () => {
  const before = { [PATH]: workflow, [OTHER]: writer("push", "runs-on: a") };
  const after = { [PATH]: workflow.replace("@v4", "@v5"), [OTHER]: writer("push", "runs-on: self-hosted") };
  expect(await said("workflow", before, after)).toBe(
    `Changes what CI runs: \`${OTHER}\` moves \`a\` to a self-hosted runner. Also, \`${PATH}\` moves \`actions/checkout\` to \`v5\`; and 1 more.`,
  );
});

test.each([
  ["on: push\n", "on: push\non: push\n", "is malformed at line 2 (A key is given twice, at `on: push`)"],
  ["a: 1\na: 1\n", "on: push\non: push\n", "is malformed, as it was before, at line 2"],
  ["a: 1\na: 1\n", "on: push\n", "was malformed, and now has no jobs"],
])("the notice of %j to %j says %j", async (before, after, phrase) => {
  expect(await said("workflow", { [PATH]: before }, { [PATH]: after })).toContain(phrase);
});

test.each([
  ["      - run: 'test: a'", "note"],
  ["      - run: 'test: a || true'", "attention"],
  ["      - run: echo ${{ secrets.KEY }}", "attention"],
  ["      - uses: other/action@v1", "attention"],
  [null, "note"],
])("a malformed workflow whose bad line becomes %j gets a notice of severity %s", async (line, severity) => {
  const text = (last: string) => `on: push\njobs:\n  a:\n    steps:\n      - uses: old/action@v1\n${last}\n`;
  const found = await runRule(
    safeguardFindings,
    { [PATH]: text("      - run: test: a") },
    { [PATH]: line && text(line) },
  );
  expect(found.find(({ code }) => code === "safeguard/workflow")?.severity).toBe(severity);
});

test.each([
  ["push", "push", "[Build]", "note"],
  ["pull_request", "pull_request", "[Build]", "attention"],
  ["push", "pull_request", "[Build]", "attention"],
  ["push", "workflow_run", "[Build]", "attention"],
  ["push", "push", "[Build, Unknown]", "attention"],
  ["push", "push", '["B*"]', "attention"],
])(
  "after a workflow that goes from %s to %s, a `workflow_run` of %s is of severity %s",
  async (was, is, names, severity) => {
    const build = (on: string) => `name: Build\n${writer(on, "steps: []", "")}`;
    const after = { [OTHER]: build(is), [PATH]: writer(`{ workflow_run: { workflows: ${names} } }`, "steps: []", "") };
    const found = await runRule(safeguardFindings, { [OTHER]: build(was) }, after);
    expect(found.find(({ code }) => code === "safeguard/workflow-trigger")?.severity).toBe(severity);
  },
);

test("a workflow on every push is no heir to one on tags", async () => {
  const before = { [OTHER]: `${writer("{ push: { tags: [v*] } }", "steps: []")}${"# A release.\n".repeat(20)}` };
  const after = { [OTHER]: null, [PATH]: writer("push", "steps: []") };
  expect(await said("workflow-permission", before, after)).toContain("`contents: write`");
});

test("the notice speaks of a deleted file in the past", async () => {
  const path = ".github/workflows/step.py";
  expect(await said("workflow", { [path]: "a" }, { [path]: null })).toContain(
    "(deleted) was a file that CI may have run",
  );
});

test("a scope that two workflows gain is one item, in the words of the one that gains most", async () => {
  const grants = async (scopes: string, registry?: RegistryFile, on = "push") => {
    const after = { [PATH]: writer(on, "steps: []"), [OTHER]: writer("push", "steps: []", scopes) };
    return said("workflow-permission", { "a.txt": "a" }, after, registry);
  };
  expect(await grants("contents: write, issues: write")).toBe(
    `Grants \`contents: write\`, \`issues: write\` to the job \`a\`. Likewise in 1 more file: \`${PATH}\`.`,
  );
  expect((await grants("issues: write")).split("\n")).toHaveLength(2);
  expect((await grants("contents: write, issues: write", undefined, "pull_request")).split("\n")).toHaveLength(2);
  const registry: RegistryFile = { version: 1, ignore: [{ code: "safeguard/workflow-permission", paths: [OTHER] }] };
  expect(await grants("contents: write, issues: write", registry)).toBe("Grants `contents: write` to the job `a`.");
});

test.each([
  ["github/codeql-action/analyze@v3", ""],
  ["actions/checkout@v4", "Grants `security-events: write` to the job `a`."],
])("beside %s, the scope for a scanner's results gives %j", async (action, message) => {
  const text = `on: push\njobs:\n  a:\n    permissions: { security-events: write }\n    steps: [{ uses: ${action} }]\n`;
  expect(await said("workflow-permission", { a: "a" }, { ".github/workflows/scan.yml": text })).toBe(message);
});

test.each([
  ["[test]", false],
  ["[]", true],
  ["[test], if: always()", true],
])("a job that waits for `test` only through one that needs %s runs without it: %s", async (needs, isTold) => {
  const text = (middle: string, last: string) =>
    `on: push\njobs:\n  test: { steps: [] }\n  pack: { needs: ${middle}, steps: [] }\n  ship: { needs: ${last}, steps: [] }\n`;
  const message = await said("workflow", { [PATH]: text(needs, "[test, pack]") }, { [PATH]: text(needs, "[pack]") });
  expect(message.includes("run without `test`")).toBe(isTold);
});
