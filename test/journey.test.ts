import { expect, onTestFinished, test } from "vitest";
import { events, runAction, startGitHub } from "./stand-in/index.ts";
import { cli } from "./support/cli.ts";
import { assignment, codes, fillIn, registryFile } from "./support/gate.ts";
import { makeRepo, type TestRepo } from "./support/repo.ts";

const filesOf = (repo: TestRepo, paths: string) =>
  Object.fromEntries(paths.split("\n").map((path) => [path, repo.read(path)]));

test("a repository goes from init, through an agent's work and its independent review, to promoted", async () => {
  const repo = makeRepo({
    "package.json": JSON.stringify({ name: "uploader", scripts: { test: "node test.js" } }),
    "src/upload.js": "exports.tries = 1;\n",
    "test.js": 'require("./src/upload.js");\n',
    ".github/workflows/ci.yml":
      "name: CI\non: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: npm test\n",
  });
  const gate = (...args: string[]) => cli(repo.dir, args);
  expect((await gate("init", "--hooks", "--roles", "--action", `acme/review-gate@${"a".repeat(40)}`)).code).toBe(0);
  repo.commit({
    ".review-gate/retry/assignment.yml": assignment({
      acceptance_commands: ["node --check src/upload.js"],
      risk: "critical",
    }),
  });
  const github = await startGitHub({ files: filesOf(repo, repo.git("ls-files")) });
  onTestFinished(() => github.close());

  const { stdout: brief } = await gate("dispatch", "retry", "--role", "implementer");
  repo.branch("codex/retry").write({ "src/upload.js": "exports.tries = 4;\n" });
  expect((await gate("hook", "stop")).json()).toEqual({
    decision: "block",
    reason: expect.stringMatching(/review\/missing[^]*receipt\/missing[^]*assessment\/missing/),
  });

  const commands = brief.split("\n").filter((line) => line.startsWith("review-gate "));
  expect(commands).toHaveLength(1);
  for (const command of commands) expect((await gate(...command.split(" ").slice(1))).code).toBe(0);
  fillIn(repo, ".review-gate/retry/review.md");
  expect(codes((await gate("check", "--format", "json")).json(), "block")).toEqual(["assessment/missing"]);

  const { stdout: packet } = await gate("dispatch", "retry", "--role", "reviewer");
  expect(packet).toContain("+exports.tries = 4;");
  const form = JSON.parse(/```json\n([^]*?)```/.exec(packet)![1]!);
  repo.commit({ ".review-gate/retry/assessment.json": JSON.stringify({ ...form, verdict: "pass", findings: [] }) });

  const pull = github.openPull({
    branch: "codex/retry",
    files: filesOf(repo, repo.git("diff", "--name-only", "main")),
  });
  expect((await runAction(github, events.workflowRun(pull.ci({ test: "success" })))).outputs.verdict).toBe("ready");
  pull.review("bob");
  const { report } = await runAction(github, events.wake(pull));
  expect(report()).toMatchObject({
    verdict: "promoted",
    risk: "critical",
    findings: [],
    checks: [{ state: "passed", claim: "passed" }, { state: "claimed" }],
  });
  expect(pull.gateStatus?.state).toBe("success");
});

test("an agent with no CLI passes in one round, and a merge of the base turns nothing red", async () => {
  const source = (first: string, last: string) => `${first}\n${"line\n".repeat(10)}${last}\n`;
  const rules = [{ paths: ["**"], when: "agent", require: ["smoke"], evidence: ["review", "receipt"] }];
  const github = await startGitHub({
    files: { ...registryFile({ checks: { smoke: { run: "make smoke" } }, rules }), "a.js": source("top", "end") },
  });
  onTestFinished(() => github.close());
  const pull = github.openPull({ branch: "copilot/fix", body: "Fixes it.", files: { "a.js": source("mine", "end") } });
  const judged = async () => (await runAction(github, events.wake(pull))).report();

  const { findings } = await judged();
  expect(codes({ findings })).toEqual(["review/missing", "receipt/missing"]);
  const pasted = findings.map(({ template }) => template).join("\n\n");
  pull.edit(pasted.replace(/<!-- [A-Z].*-->/g, "Words.").replace(/"<run.*>"/, "0"));
  expect(await judged()).toMatchObject({ verdict: "ready", findings: [] });

  github.commit({ "a.js": source("top", "theirs") });
  pull.updateBranch();
  expect(await judged()).toMatchObject({ verdict: "ready", findings: [{ code: "receipt/before-merge" }] });
});
