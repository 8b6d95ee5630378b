import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { gateWorkflow, wakeWorkflow } from "../../src/setup/gate-workflows.ts";
import { events, runAction, startGitHub } from "../stand-in/index.ts";
import { parserErrors } from "../support/workflow-parser.ts";
import { ACTION, CI, GATE, initialized, job, workflow } from "./support.ts";

describe("under the registry that `init` writes", () => {
  let github;
  beforeAll(async () => {
    const { repo } = await initialized({
      "package.json": '{ "scripts": { "test": "vitest run" }, "dependencies": { "a": "1" } }',
      "src/a.js": "",
      [CI]: workflow("{ pull_request: { paths-ignore: ['**.md'] } }", {
        test: job("./ci.sh", "strategy: { matrix: { node: [20, 24] } }"),
        release: job("./release.sh", "if: github.event_name == 'push'"),
      }),
    });
    repo.commit();
    github = await startGitHub({ repo });
  });
  afterAll(() => github.close());

  const passing = { "test (20)": "success", "test (24)": "success", release: "skipped" };
  async function judge(options, jobs?) {
    const pull = github.openPull(options);
    if (jobs) pull.ci(jobs, { path: CI });
    const report = (await runAction(github, events.wake(pull))).report();
    return {
      verdict: report.verdict,
      codes: report.findings.map(({ code }) => code),
      comments: pull.botComments.length,
    };
  }
  const quiet = { verdict: "ready", codes: [], comments: 0 };

  test("a person's typo fix, which starts no CI, needs only an approval", async () => {
    expect(await judge({ files: { "README.md": "Hello!\n" } })).toEqual(quiet);
  });

  test("a dependency bump needs its CI and no evidence", async () => {
    const files = { "package.json": '{ "scripts": { "test": "vitest run" }, "dependencies": { "a": "2" } }' };
    expect(await judge({ author: "dependabot[bot]", files }, passing)).toEqual(quiet);
  });

  test("one failing row of the matrix blocks", async () => {
    const { verdict } = await judge({ files: { "src/a.js": "1" } }, { ...passing, "test (24)": "failure" });
    expect(verdict).toBe("blocked");
  });

  test("an agent owes evidence", async () => {
    const { codes } = await judge({ branch: "codex/x", files: { "src/a.js": "2" } }, passing);
    expect(codes.sort()).toEqual(["receipt/missing", "review/missing"]);
  });
});

test("GitHub's own parser accepts every variant of the workflows, and this repository's", () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const sound = [
    ...[false, true].flatMap((flag) => [
      gateWorkflow({ action: ACTION, outsideCi: flag }),
      gateWorkflow({ action: ACTION, outsideCi: flag, private: true }),
      wakeWorkflow(flag),
    ]),
    ...[GATE, CI].map((path) => readFileSync(join(root, path), "utf8")),
  ];
  const broken = sound[1].replace("run_attempt >", "run_attempt >>");
  const errors = parserErrors([broken, ...sound]);
  expect(errors).toEqual([expect.arrayContaining([expect.any(String)]), ...sound.map(() => [])]);
});
