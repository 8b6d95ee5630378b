import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { bundle, cli } from "../support/cli.ts";
import { fillIn } from "../support/gate.ts";
import { makeRepo, scratchFolder, TestRepo } from "../support/repo.ts";
import { parserErrors } from "../support/workflow-parser.ts";
import { CI, initialized, job, REGISTRY, workflow } from "./support.ts";

const node = { "package.json": '{ "scripts": { "test": "node test.js" } }\n' };

test("in a fresh sandbox, the block and the hook get the CLI from the Action's commit", async () => {
  const server = scratchFolder();
  const action = new TestRepo(server).write({ "acme/gate/README.md": "" });
  const published = new TestRepo(join(action.dir, "acme/gate"));
  published.git("init", "-q");
  cpSync(dirname(bundle("cli.js")), join(published.dir, "dist"), { recursive: true });
  const commit = published.commit();
  published.commit({ "dist/cli.js": "throw new Error('a later commit');" });

  const repo = makeRepo({ a: "1" });
  await cli(repo.dir, ["init", "--action", `acme/gate@${commit}`, "--hooks", "claude"]);
  repo.commit();
  repo.branch("work").write({ "src/b": "2" });
  const programs = new TestRepo().write({ node: { symlink: process.execPath } }).dir;
  const sandbox = (command: string, address: string, cwd = repo.dir) =>
    spawnSync("sh", ["-c", command], {
      cwd,
      encoding: "utf8",
      env: {
        PATH: [programs, "/usr/bin", "/bin"].join(delimiter),
        HOME: "/dev/null",
        TMPDIR: server,
        GITHUB_SERVER_URL: pathToFileURL(address).href,
      },
    });
  const hook = JSON.parse(repo.read(".claude/settings.json")).hooks.Stop[0].hooks[0].command;
  const [run, check] = [...repo.read("AGENTS.md").matchAll(/`(sh [^`]*)`/g)].map(([, command]) => command);

  const nowhere = join(server, "nowhere");
  expect([sandbox(hook, nowhere).status, sandbox(run, nowhere)]).toMatchObject([
    1,
    { status: 2, stderr: expect.stringContaining("templates") },
  ]);
  expect(sandbox(hook, server, join(repo.dir, "src")).stdout).toMatch(
    /^\{"decision":"block".*sh \.github\/review-gate/,
  );
  expect(sandbox(run, nowhere).status).toBe(0);
  fillIn(repo, ".review-gate/work/review.md");
  repo.commit();
  expect(sandbox(check, nowhere).status).toBe(0);
  expect(readdirSync(join(server, `review-gate-cache-${process.getuid!()}`))).toEqual([commit]);
});

test("the block says only what the registry asks for, and follows it until someone edits the block", async () => {
  const { repo } = await initialized({ [REGISTRY]: "version: 1\n", "AGENTS.md": "# Rules\r\n" });
  const again = async (files) => (await cli(repo.write(files).dir, ["init"]), repo.read("AGENTS.md"));
  expect(repo.read("AGENTS.md")).not.toMatch(/receipt|dispatch/);
  const rules = "version: 1\nrules: [{ paths: ['**'], evidence: [review] }]\n";
  const withReview = await again({ [REGISTRY]: rules, "AGENTS.md": `${repo.read("AGENTS.md")}\r\n## Later\r\n` });
  expect(withReview).toMatch(/^# Rules\r\n[^]*review-gate run[^]*-->\r\n\r\n## Later\r\n$/);
  expect(withReview).not.toContain("dispatch");
  expect(await again({ [REGISTRY]: rules.replace("review", "assessment") })).toContain("dispatch <id>");
  const edited = withReview.replace("Work on a branch", "Work on a fork");
  expect(await again({ "AGENTS.md": edited })).toBe(edited);
});

test("the block and the hook of release 0.1.0 are brought up to date", async () => {
  const block = new TestRepo(join(import.meta.dirname, "../evidence/stored")).read("block-0.1.0.txt");
  const settings =
    '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "review-gate hook stop" }] }] } }';
  const { repo } = await initialized({ "AGENTS.md": block, ".codex/hooks.json": settings }, "--hooks", "codex");
  expect(repo.read("AGENTS.md")).toBe((await initialized({})).repo.read("AGENTS.md"));
  expect(JSON.parse(repo.read(".codex/hooks.json")).hooks.Stop).toMatchObject([
    { hooks: [{ command: expect.stringContaining(".github/review-gate") }] },
  ]);
});

test("Copilot's set-up step is offered, and written on request", async () => {
  const { repo, stdout } = await initialized({});
  expect(stdout).toContain("init --copilot");
  await cli(repo.dir, ["init", "--copilot"]);
  const text = repo.read(".github/workflows/copilot-setup-steps.yml");
  expect([parserErrors([text]), Object.keys(parse(text).jobs)]).toEqual([[[]], ["copilot-setup-steps"]]);
});

test.each([
  { settings: {}, flags: ["--hooks", "--roles", "--copilot", "--self-promotion", "alice"] },
  { settings: {}, flags: ["--private"] },
  {
    settings: { ".prettierrc": '{ "singleQuote": true, "useTabs": true, "proseWrap": "always" }\n' },
    flags: ["--hooks", "--roles"],
  },
])("what init and run write passes `prettier --check .`: $settings $flags", async ({ settings, flags }) => {
  const paths = "paths: [src/**, package.json, package-lock.json, tsconfig.json, .github/workflows/ci.yml]";
  const files = {
    ...settings,
    "src/a.txt": "",
    [CI]: workflow(`{ pull_request: { ${paths} } }`, { lint: job("npx prettier --check .") }),
  };
  const { repo } = await initialized(files, ...flags);
  repo.commit({ [CI]: null });
  await cli(repo.branch("work").write({ b: "" }).dir, ["run"]);
  const prettier = join(import.meta.dirname, "../../node_modules/prettier/bin/prettier.cjs");
  const result = spawnSync(process.execPath, [prettier, "--list-different", "."], { cwd: repo.dir, encoding: "utf8" });
  expect([result.stdout, result.status]).toEqual(["", 0]);
});

test("pytest in a side dependency group is run with that group", async () => {
  const { registry } = await initialized({
    "pyproject.toml": '[dependency-groups]\ntests = ["pytest"]\n',
    "uv.lock": "",
    "tests/test_a.py": "",
  });
  expect(registry.checks).toEqual({ "python-tests": { run: "uv run --group tests pytest" } });
});

test("paths that a workflow's filter takes back in are covered, and a test that needs a generator is left to CI", async () => {
  const on = "{ pull_request: { paths: ['**', '!docs/**', 'docs/api/**'] } }";
  const { repo, registry } = await initialized({
    ...node,
    "docs/api/a.md": "",
    "docs/b.md": "",
    [CI]: workflow(on, { test: job("node gen.js\nnpm test") }),
  });
  expect.soft(Object.values(registry.checks)).toEqual([{ ci: { name: "test", workflow: "ci.yml" } }]);
  repo.commit();
  const required = async (files) =>
    (await cli(repo.write(files).dir, ["check", "--format", "json"])).json().checks.length;
  expect([await required({ "docs/b.md": "1" }), await required({ "docs/api/a.md": "1" })]).toEqual([0, 1]);
});
