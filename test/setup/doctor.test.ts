import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { templates } from "../../src/generated/templates.ts";
import { diagnose } from "../../src/setup/doctor/diagnose.ts";
import { gateWorkflow } from "../../src/setup/gate-workflows.ts";
import { openProject } from "../../src/setup/project.ts";
import { cliEnv, faults, startGitHub } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { makeRepo, type Files } from "../support/repo.ts";
import { ACTION, CI, GATE, initialized, job, REGISTRY, WAKE, workflow } from "./support.ts";

const gate = gateWorkflow({ action: ACTION, outsideCi: false });
const released = readFileSync(new URL("../fixtures/released-gate.yml", import.meta.url), "utf8").replace(
  "OWNER/review-gate@SHA",
  ACTION,
);
const registry = (ci = "test", rule = "paths: [src/**]") =>
  `version: 1\nchecks:\n  unit:\n    ci: ${ci}\nrules:\n  - { ${rule}, require: [unit] }\n`;
const sound = {
  [GATE]: gate,
  [WAKE]: templates["review-gate-wake.yml"],
  [CI]: workflow("pull_request", { test: job() }),
  [REGISTRY]: registry(),
  "src/a.ts": "",
  "src/notes.md": "",
};
const examine = async (files: Files, options = {}) =>
  diagnose(await openProject(makeRepo().write({ ...sound, ...files }).dir), { offline: true, ...options });
const ci = (on: string, keys = "") => ({ [CI]: workflow(on, { test: job("make", keys) }) });
const withToken = gate.replace(ACTION, `${ACTION}\n        with: { github-token: "\${{ steps.app.outputs.token }}" }`);

describe("from the files", () => {
  test("the gate is found in any file, under any name that the Action knows itself by", async () => {
    const elsewhere = {
      [GATE]: null,
      ".github/workflows/gate.yml": gate.replace(ACTION, `acme/review-gate-action@${"a".repeat(40)}`),
    };
    expect((await examine(elsewhere)).findings).toEqual([]);
  });

  test("`init` offers to update an earlier release's workflow, and `--update` keeps its steps", async () => {
    const own = `${released}        with: { comment: never } # ours\n`;
    const repo = makeRepo({ ...sound, [GATE]: own });
    expect([(await cli(repo.dir, ["init"])).stdout, repo.read(GATE)]).toEqual([
      expect.stringContaining("init --update"),
      own,
    ]);
    await cli(repo.dir, ["init", "--update"]);
    const shipped = parse(gateWorkflow({ action: ACTION }));
    shipped.jobs.evaluate.steps[0].with = { comment: "never" };
    expect([parse(repo.read(GATE)), repo.read(GATE)]).toEqual([shipped, expect.stringMatching(/# zizmor[^]*# ours/)]);
    expect((await diagnose(await openProject(repo.dir), { offline: true })).findings).toEqual([]);
  });

  test("`--update` leaves a repository with no registry on the default rules", async () => {
    const repo = makeRepo({ [GATE]: released });
    const written = async (...flags) =>
      JSON.parse((await cli(repo.dir, ["init", "--format=json", ...flags])).stdout).files.map(({ path }) => path);
    expect(await written("--update")).not.toContain(".github/review-gate.yml");
    expect(repo.read(GATE)).toContain("in_progress");
    expect(await written("--update", "--exempt=docs")).toContain(".github/review-gate.yml");
  });

  test("`init --action` moves the Action together with the CLI's script", async () => {
    const { repo } = await initialized({});
    const later = ACTION.replace(/a{40}/, "b".repeat(40));
    await cli(repo.dir, ["init", "--action", later]);
    expect(repo.read(GATE)).toContain(later);
    expect((await diagnose(await openProject(repo.dir), { offline: true })).findings).toEqual([]);
  });

  test.each([
    { what: "a plain set-up", files: {} },
    { what: "Windows line ends", files: { [GATE]: `\uFEFF${gate.replaceAll("\n", "\r\n")}` } },
    { what: "a filter as wide as the rule", files: ci("{ pull_request: { paths: [src/**] } }") },
    {
      what: "two workflows that share the paths between them",
      files: {
        ...ci("{ pull_request: { paths: ['**.ts'] } }"),
        ".github/workflows/docs.yml": workflow("{ pull_request: { paths-ignore: ['**.ts'] } }", { test: job() }),
      },
    },
    {
      what: "a skip that is allowed",
      files: { ...ci("pull_request", "if: vars.X"), [REGISTRY]: registry("{ name: test, allow_skipped: true }") },
    },
  ])("nothing is wrong with $what", async ({ files }) => {
    expect(await examine(files)).toMatchObject({ ok: true, findings: [] });
  });

  test.each([
    { found: "problem ci/no-job", says: "Did you mean `test`?", files: { [REGISTRY]: registry("tset") } },
    {
      found: "problem ci/no-job",
      says: "Write `test *`",
      files: ci("pull_request", "strategy: { matrix: { n: [20] } }"),
    },
    { found: "problem ci/no-job", says: "named `Unit tests`", files: ci("pull_request", "name: Unit tests") },
    { found: "problem ci/no-job", says: "`evaluate`", files: { [REGISTRY]: registry("evaluate") } },
    {
      found: "problem ci/no-job",
      says: "Did you mean `ci.yml`?",
      files: { [REGISTRY]: registry("{ name: test, workflow: ci.yaml }") },
    },
    {
      found: "problem ci/path-filter",
      says: "`src/notes.md`",
      files: ci("{ pull_request: { paths-ignore: ['**.md'] } }"),
    },
    { found: "problem ci/path-filter", says: "2 files", files: ci("{ pull_request: { paths: [src] } }") },
    { found: "problem ci/never-starts", says: "no `pull_request`", files: ci("{ push: { branches: [main] } }") },
    { found: "problem ci/never-starts", says: "`main`", files: ci("{ pull_request: { branches: [master] } }") },
    { found: "problem ci/never-starts", says: "`synchronize`", files: ci("{ pull_request: { types: [opened] } }") },
    {
      found: "warning ci/may-skip",
      says: "on `push`",
      files: ci("[pull_request, push]", "if: github.event_name != 'push'"),
    },
    { found: "warning ci/never-starts", says: "fork", files: ci("push") },
    { found: "warning ci/may-skip", says: "vars.X", files: ci("pull_request", "if: vars.X") },
    {
      found: "problem ci/merge-queue",
      says: "merge_group",
      files: { ".github/workflows/other.yml": workflow("merge_group", { other: job() }) },
    },
    { found: "problem glob/no-match", says: "letter case", files: { [REGISTRY]: registry("test", "paths: [Src/**]") } },
    { found: "problem glob/no-match", says: "`**/*.ts`", files: { [REGISTRY]: registry("test", "paths: ['*.ts']") } },
    { found: "problem registry/invalid", says: "`rules`", files: { [REGISTRY]: "version: 1\nrule: []\n" } },
    { found: "warning registry/missing", says: "default", files: { [REGISTRY]: null } },
    { found: "problem workflow/invalid", says: "YAML", files: { ".github/workflows/x.yml": "on: [" } },
    { found: "problem gate/missing", says: "init", files: { [GATE]: null } },
    { found: "problem gate/placeholder", says: "--action", files: { [GATE]: templates["review-gate.yml"] } },
    { found: "warning gate/other-cli", says: ACTION, files: { ".github/review-gate": templates["launcher.sh"] } },
    {
      found: "problem ci/waits-for-gate",
      says: "merge-gatekeeper",
      files: {
        ".github/workflows/all.yml": workflow("pull_request", {
          all: "{ runs-on: x, steps: [uses: upsidr/merge-gatekeeper@v1] }",
        }),
      },
    },
    { found: "warning gate/unpinned", says: "@v1", files: { [GATE]: gate.replace(/@a+/, "@v1") } },
    {
      found: "problem gate/permissions",
      says: "lacks `statuses: write`.",
      files: { [GATE]: gate.replace("statuses: write", "statuses: read") },
    },
    {
      found: "problem gate/checks-out-pr",
      says: "PR's code",
      files: {
        [GATE]: gate.replace(
          "steps:",
          'steps:\n      - { uses: actions/checkout@v7, with: { ref: "${{ github.event.workflow_run.head_sha }}" } }',
        ),
      },
    },
    {
      found: "problem gate/teams",
      says: "`acme/dba`",
      files: { [REGISTRY]: registry("test", "paths: [src/**], approvers: [bob, acme/dba]") },
    },
    {
      found: "problem gate/triggers",
      says: "base or description",
      files: { [WAKE]: templates["review-gate-wake.yml"].replace("edited, ", "") },
    },
    { found: "problem gate/triggers", says: "a review is submitted", files: { [WAKE]: null } },
    { found: "problem gate/triggers", says: "`CI` ends", files: { [GATE]: gate.replace('"**"', "Review gate wake") } },
    { found: "problem gate/triggers", says: "its own", files: { [GATE]: gate.replace('"**"', '"**", Review gate') } },
    {
      found: "problem gate/triggers",
      says: "outside GitHub Actions",
      files: { [REGISTRY]: registry("{ name: build, app: circleci-checks }") },
    },
    { found: "warning gate/outdated", says: "CI is run again", files: { [GATE]: released } },
    {
      found: "problem gate/triggers",
      says: "`Preview` ends",
      files: {
        [GATE]: released,
        ".github/workflows/preview.yml": workflow("deployment_status", { e2e: job() }).replace("CI", "Preview"),
      },
    },
    {
      found: "problem gate/triggers",
      says: "`.circleci/config.yml`",
      files: { ".circleci/config.yml": "version: 2.1\n" },
    },
    {
      found: "warning ci/draft",
      says: "ready_for_review",
      files: ci("pull_request", "if: github.event.pull_request.draft == false"),
    },
    { found: "warning gate/triggers", says: "/promote", files: { [GATE]: gate.replace(/ +issue_comment:.*\n/, "") } },
    {
      found: "warning evidence/no-instructions",
      says: "nothing tells agents",
      files: { [REGISTRY]: registry("test", "paths: [src/**], evidence: [review]") },
    },
  ])("$found: $says", async ({ found, says, files }) => {
    const { ok, findings } = await examine(files);
    expect(findings.map(({ level, code }) => `${level} ${code}`)).toEqual([found]);
    expect(`${findings[0].message} ${findings[0].fix}`).toContain(says);
    expect(ok).toBe(found.startsWith("warning"));
  });

  test("a merge queue that is not known of is named as not checked", async () => {
    expect((await examine({})).notChecked.join()).toContain("It would not start `ci.yml`");
    expect((await examine({}, { mergeQueue: true })).findings).toMatchObject([{ code: "ci/merge-queue", path: CI }]);
  });

  test("the command gives the place, exits 1, and says what it could not check", async () => {
    const { code, stdout } = await cli(makeRepo({ ...sound, [REGISTRY]: registry("tset") }).dir, ["doctor"]);
    expect(code).toBe(1);
    expect(stdout).toContain("problem  .github/review-gate.yml:4  ci/no-job");
    expect(stdout).toMatch(/Not checked:\n {2}Whether `review-gate\/main` is required\. No git remote/);
  });
});

describe("with a token", () => {
  async function ask(arrange: (github) => unknown, files: Files = {}) {
    const github = await startGitHub({ files: { ...sound, ...files } });
    onTestFinished(() => github.close());
    arrange(github);
    const result = await cli(github.clone().dir, ["doctor", "--format", "json"], { env: cliEnv(github) });
    expect(github.requests.filter(({ kind }) => kind !== "read")).toEqual([]);
    return { exit: result.code, ...result.json() };
  }
  const status = "review-gate/main";

  test.each([
    { kind: "rulesets", rule: { checks: [status] }, codes: [] },
    { kind: "protections", rule: { checks: ["Review-Gate/main"] }, codes: [] },
    { kind: "rulesets", rule: { approvals: 1 }, codes: ["protection/not-required"] },
    {
      kind: "protections",
      rule: { checks: ["evaluate"] },
      codes: ["protection/not-required", "protection/job-required"],
    },
    { kind: "rulesets", rule: { checks: [status, "Promotion checklist"] }, codes: ["protection/job-required"] },
    { kind: "rulesets", rule: { checks: [{ context: status, app: "gatekeeper" }] }, codes: ["protection/source"] },
    { kind: "rulesets", rule: { checks: [{ context: status, app: "github-actions" }] }, codes: [] },
    { kind: "rulesets", rule: { checks: [status], mergeQueue: true }, codes: ["ci/merge-queue"] },
  ])("$kind with $rule", async ({ kind, rule, codes }) => {
    const { exit, findings, checked } = await ask((github) => github[kind].set("main", rule));
    expect(findings.map(({ code }) => code)).toEqual(codes);
    expect(exit).toBe(codes.length > 0 ? 1 : 0);
    expect(checked).toContain("what GitHub requires of `main`");
  });

  test("an App's token protects nothing until the rule names the App", async () => {
    const { findings } = await ask((github) => github.rulesets.set("main", { checks: [status] }), {
      [GATE]: withToken,
    });
    expect(findings).toMatchObject([{ level: "warning", code: "protection/source" }]);
  });

  test("a private repository on a plan without rulesets is still judged", async () => {
    const refusal = { status: 403, body: { message: "Upgrade to GitHub Pro or make this repository public" } };
    const { findings } = await ask((github) => github.disturb("/rules/", () => refusal));
    expect(findings).toMatchObject([{ code: "protection/not-required" }]);
  });

  test("an answer that fails is not taken for an answer", async () => {
    const { findings, checked, notChecked } = await ask((github) => github.disturb("/rules/", faults.status(404)));
    expect([findings, checked.join()]).toEqual([[], expect.not.stringContaining("GitHub")]);
    expect(notChecked[0]).toMatch(/^Whether `review-gate\/main` is required\..*404/);
  });
});

describe("this repository gates itself", () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const read = (path: string) => readFileSync(`${root}/${path}`, "utf8");

  test("with the shipped workflows, run from the default branch's own code", () => {
    const [own, shipped] = [read(GATE), templates["review-gate.yml"]].map((text) => parse(text));
    expect(own.jobs.evaluate.steps).toMatchObject([
      { with: { ref: "${{ github.event.repository.default_branch }}", "persist-credentials": false } },
      { uses: "./" },
    ]);
    expect({ ...own, jobs: { evaluate: { ...own.jobs.evaluate, steps: shipped.jobs.evaluate.steps } } }).toEqual(
      shipped,
    );
    expect(read(WAKE)).toBe(templates["review-gate-wake.yml"]);
    expect(read("AGENTS.md")).toContain("review-gate run");
  });

  test("and doctor finds nothing wrong with its workflows and checks", async () => {
    const files = Object.fromEntries([GATE, WAKE, CI, REGISTRY, "AGENTS.md"].map((path) => [path, read(path)]));
    const { findings } = await examine(files, { mergeQueue: true });
    expect(findings.filter(({ code }) => code !== "glob/no-match")).toEqual([]);
  });
});
