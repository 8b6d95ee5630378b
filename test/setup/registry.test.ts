import { describe, expect, test } from "vitest";
import { filterMatcher } from "../../src/actions/filters.ts";
import { parseRegistry } from "../../src/policy/parse.ts";
import { diagnose } from "../../src/setup/doctor/diagnose.ts";
import { proposeRegistry, registryText } from "../../src/setup/init/registry.ts";
import { openProject } from "../../src/setup/project.ts";
import { makeRepo, type Files } from "../support/repo.ts";
import { CI, job, REGISTRY, workflow } from "./support.ts";

/** The proposed registry, which must be valid and give `doctor` nothing to say about its CI or globs. */
async function propose(files: Files) {
  const repo = makeRepo().write({ "README.md": "", ...files });
  const { registry, leftOut } = proposeRegistry(await openProject(repo.dir), { selfPromotion: [], exempt: [] });
  const text = registryText(registry);
  expect(parseRegistry(text)).toMatchObject({ ok: true, value: JSON.parse(JSON.stringify(registry)) });
  const { findings } = await diagnose(await openProject(repo.write({ [REGISTRY]: text }).dir), { offline: true });
  expect(findings.filter(({ code }) => /^(ci|glob)\//.test(code) && code !== "ci/draft")).toEqual([]);
  const checks = Object.values(registry.checks ?? {});
  return {
    registry,
    leftOut,
    names: checks.flatMap(({ ci }) => ci?.name ?? []),
    runs: checks.flatMap(({ run }) => run ?? []),
  };
}

describe("only a job that is sure to run is required", () => {
  test.each([
    { keys: "if: \"github.event_name == 'push'\"", required: false },
    { keys: 'if: "github.event.pull_request.draft == false"', required: true },
    { keys: "if: \"always() && (github.actor != 'a || true')\"", required: false },
    { keys: "if: \"(github.event_name != 'push' || inputs.x) && (inputs.y)\"", required: false },
    { keys: "needs: sometimes", required: false },
    { keys: "continue-on-error: true", required: false },
    { keys: "environment: production", required: false },
    { keys: "needs: first, strategy: { matrix: '${{ fromJSON(needs.first.outputs.m) }}' }", required: false },
    { keys: "needs: first", required: true },
    { keys: "needs: sometimes, if: '${{ !cancelled() }}'", required: true },
    { keys: "if: \"github.event_name == 'pull_request' || inputs.force\"", required: true },
  ])("$keys", async ({ keys, required }) => {
    const jobs = { first: job(), sometimes: job("make", "if: vars.X"), subject: job("make", keys) };
    const { names } = await propose({ [CI]: workflow("pull_request", jobs) });
    expect(names).toEqual(required ? ["first", "subject"] : ["first"]);
  });

  test.each([
    "push",
    "pull_request_target",
    "{ pull_request: { branches: [release/*] } }",
    "{ pull_request: { branches-ignore: [ma*] } }",
    "{ pull_request: { types: [opened, labeled] } }",
    "{ pull_request: { paths-ignore: ['*.jsx?'] } }",
  ])("not under `on: %s`", async (on) => {
    expect((await propose({ [CI]: workflow(on, { test: job() }) })).names).toEqual([]);
  });

  test.each([
    { push: "{}", names: [] },
    { push: "{ branches: [main, 'fix/**'] }", names: [] },
    { push: "{ branches: [main] }", names: ["test"] },
    { push: "{ tags: [v*] }", names: ["test"] },
  ])("a run for `push: $push` may skip it on the same commit", async ({ push, names }) => {
    const jobs = { test: job("make", "if: github.event_name == 'pull_request'") };
    expect((await propose({ [CI]: workflow(`{ pull_request: {}, push: ${push} }`, jobs) })).names).toEqual(names);
  });

  test("where there is a merge queue, it must run there too", async () => {
    const { names, leftOut } = await propose({
      [CI]: workflow("[pull_request, merge_group]", {
        test: job(),
        title: job("make", "if: github.event_name == 'pull_request'"),
      }),
      ".github/workflows/lint.yml": workflow("pull_request", { lint: job() }),
    });
    expect(names).toEqual(["test"]);
    expect(leftOut.at(-1).reason).toBe("has no `merge_group` trigger");
  });

  test("a failure of the others still blocks", async () => {
    const other = async (keys) =>
      (await propose({ [CI]: workflow("pull_request", { a: job("make", keys) }) })).registry.other_checks;
    expect([await other("if: vars.X"), await other("continue-on-error: true")]).toEqual(["required", "required"]);
  });
});

describe("names", () => {
  const matrix = "strategy: { matrix: { node: [20, 24] } }";

  test("one name covers a matrix, and never reaches a job that may be skipped", async () => {
    const jobs = {
      test: job("make", matrix),
      build: job("make", `name: "Build \${{ matrix.node }}", ${matrix}`),
      docs: job("make", "name: Build docs, if: vars.X"),
    };
    expect((await propose({ [CI]: workflow("pull_request", jobs) })).names).toEqual([
      "test (*)",
      "Build 20",
      "Build 24",
    ]);
  });

  test("a called workflow's jobs are judged one by one", async () => {
    const { names } = await propose({
      [CI]: workflow("pull_request", {
        here: "{ uses: ./.github/workflows/shared.yml }",
        elsewhere: "{ uses: acme/ci/.github/workflows/x.yml@v1 }",
      }),
      ".github/workflows/shared.yml": workflow("workflow_call", { unit: job(), slow: job("make", "if: inputs.slow") }),
    });
    expect(names).toEqual(["here / unit"]);
  });
});

describe("a rule covers only the paths that start the workflow", () => {
  const files = { "main.go": "", "src/a.go": "", "src/a.md": "", "docs/guide.md": "", "docs.txt": "" };

  test.each([
    { filter: "paths: ['**.go', gone/**]", paths: ["**/*.go"] },
    { filter: "paths: [src/**, '!**.md']", paths: ["src/**", "!**/*.md"] },
    { filter: "paths: [src, docs/, main.go]", paths: ["main.go"] },
    { filter: "paths: ['**', '!docs/**', docs/guide.md]", paths: ["**", "!docs/**"] },
    { filter: "paths-ignore: ['docs**', '*.md']", paths: ["**", "!docs*", "!docs*/**", "!*.md"] },
  ])("$filter", async ({ filter, paths }) => {
    const { registry } = await propose({
      ...files,
      [CI]: workflow(`{ pull_request: { ${filter} } }`, { test: job() }),
    });
    expect(registry.rules[0]).toMatchObject({ paths, require: ["test"] });
  });

  test.each([
    ["*.js", "src/a.js", false],
    ["**.js", "src/a.js", true],
    ["**/README.md", "README.md", true],
    ["docs/**/*.md", "docs/a.md", true],
    ["*.jsx?", "a.js", true],
    ["v[12].[0-9]+", "v1.10", true],
    ["a.b", "axb", false],
    ["[z-a]", "b", false],
  ])("GitHub's %s against %s", (pattern, name, matches) => {
    expect(filterMatcher([pattern])(name)).toBe(matches);
  });
});

describe("commands for the author", () => {
  const scripts = (test: string) => JSON.stringify({ scripts: { test } });

  test.each([
    { files: { "package.json": scripts("vitest run"), "pnpm-lock.yaml": "" }, runs: ["pnpm test"] },
    { files: { "package.json": `\uFEFF${scripts("vitest run")}`, "bun.lock": "" }, runs: ["bun run test"] },
    { files: { "package.json": scripts('echo "Error: no test specified" && exit 1') }, runs: [] },
    { files: { "package.json": "{" }, runs: [] },
    {
      files: { "pyproject.toml": '[dependency-groups]\ndev = ["pytest>=8"]', "uv.lock": "", "tests/test_a.py": "" },
      runs: ["uv run pytest"],
    },
    { files: { "setup.py": "", "tests/test_a.py": "import unittest" }, runs: ["python -m unittest discover -s tests"] },
    { files: { "go.mod": "" }, runs: ["go test ./..."] },
    { files: { "Cargo.toml": "" }, runs: ["cargo test --workspace"] },
  ])("with no CI: $runs, of agents only", async ({ files, runs }) => {
    const proposal = await propose(files);
    expect(proposal.runs).toEqual(runs);
    expect(proposal.registry.rules.map(({ when }) => when)).toEqual(Array(runs.length + 1).fill("agent"));
  });

  test.each([
    {
      script: "go build ./...\ngo vet ./...\ngo test -tags x ./... # all",
      run: "go vet ./... && go test -tags x ./...",
    },
    { script: "cd sub\ngo test -tags x ./...", run: undefined },
    { script: "go test -tags ${{ matrix.tags }} ./...", run: undefined },
    { script: "go test -coverprofile=c.out ./...", run: undefined },
  ])("CI's own command, where it works as it stands: $script", async ({ script, run }) => {
    expect((await propose({ "go.mod": "", [CI]: workflow("pull_request", { test: job(script) }) })).runs).toEqual(
      run ? [run] : [],
    );
  });
});

describe("no command that cannot pass in a checkout", () => {
  const node = { "package.json": JSON.stringify({ scripts: { test: "node test.js", lint: "eslint ." } }) };
  const python = (toml: string, more = {}) => ({ "pyproject.toml": toml, "tests/test_a.py": "", ...more });
  const side = '[dependency-groups]\ndev = ["ruff"]\ntests = ["pytest"]';
  const ci = (script: string, keys = "") => ({ [CI]: workflow("pull_request", { test: job(script, keys) }) });

  test.each([
    { why: "plain", files: { ...node, ...ci("npm ci\nnpm test") }, runs: ["npm test"] },
    { why: "generated code", files: { ...node, ...ci("npm run lint\nnode gen.js\nnpm test") }, runs: ["npm run lint"] },
    {
      why: "a build",
      files: { "package.json": '{"scripts":{"build":"tsc","test":"jest"}}', ...ci("npm run build\nnpm test") },
      runs: ["npm run build && npm test"],
    },
    { why: "no build to run", files: { ...node, ...ci("npm run build --if-present\nnpm test") }, runs: ["npm test"] },
    { why: "a service", files: { ...node, ...ci("npm test", "services: { db: { image: postgres } }") }, runs: [] },
    { why: "a variable", files: { ...node, ...ci("npm test", "env: { DATABASE_URL: x }") }, runs: [] },
    { why: "no such script", files: { ...node, ...ci("npm run typecheck && npm test") }, runs: ["npm test"] },
    { why: "covered by make", files: { ...node, ...ci("make ci") }, runs: [] },
    { why: "covered outside Actions", files: { ...node, ".circleci/config.yml": "" }, runs: [] },
    { why: "CI for another language", files: { ...node, ...ci("go test ./...") }, runs: ["go test ./...", "npm test"] },
    { why: "a side group", files: python(side), runs: [] },
    { why: "a side group under uv", files: python(side, { "uv.lock": "" }), runs: ["uv run --group tests pytest"] },
    {
      why: "a group that CI syncs",
      files: python(side, ci("uv sync --group tests\nuv run pytest -q")),
      runs: ["uv run --group tests pytest -q"],
    },
    {
      why: "a group that dev includes",
      files: python(side.replace('"ruff"', '{ include-group = "tests" }'), { "uv.lock": "" }),
      runs: ["uv run pytest"],
    },
    { why: "a tool that only CI installs", files: python("", ci("pip install pytest\npytest")), runs: [] },
    {
      why: "a requirements file",
      files: python("", { "requirements.txt": "pytest==8\n" }),
      runs: ["python -m pytest"],
    },
  ])("$why", async ({ files, runs }) => {
    expect((await propose(files)).runs).toEqual(runs);
  });
});
