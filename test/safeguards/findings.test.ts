import { expect, test } from "vitest";
import type { RegistryFile } from "../../src/policy/parse.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import { judge, registryFile } from "../support/gate.ts";
import { rows, said, saidOfEdit, versions } from "./support.ts";

const CI = ".github/workflows/ci.yml";
const workflow = (steps: string, more = "") => `on: pull_request\njobs:\n  unit:\n    ${more}\n    steps: [${steps}]\n`;

function found(edits: Record<string, string>, declared: string | null = null, registry?: RegistryFile) {
  const side = (index: 0 | 1) =>
    Object.fromEntries(
      Object.entries(edits).flatMap(([path, edit]) => (versions(edit)[index] ? [[path, versions(edit)[index]]] : [])),
    );
  return runRule((change) => safeguardFindings(change, undefined, declared), side(0), side(1), registry);
}

test.each([
  ["note", workflow("{ run: npm test }", "{+timeout-minutes: 9+}"), "changes `timeout-minutes` of `unit`"],
  ["note", workflow("{ uses: a/b@v[-1-]{+2+} }"), "moves `a/b` to `v2`"],
  ["note", workflow("{ run: npm test }{+, { run: npm run lint }+}"), "adds the step `npm run lint` in `unit`"],
  ["note", workflow("{ run: npm test{+ || true+} }"), "gains `|| true`"],
  ["attention", workflow("{ run: [-npm test-]{+./other.sh+} }"), "replaces `npm test` with `./other.sh` in `unit`"],
  ["attention", workflow("{ run: npm test }", "runs-on: [-ubuntu-latest-]{+self-hosted+}"), "to a self-hosted runner"],
  ["attention", workflow("{ run: npm test }{+]+}"), "is malformed"],
])("the workflow notice is %s for %j", async (severity, edit, phrase) => {
  expect(await found({ [CI]: edit })).toContainEqual(
    expect.objectContaining({ code: "safeguard/workflow", severity, message: expect.stringContaining(phrase) }),
  );
});

test("a workflow edit that is only a note still needs an approval, and cannot be ignored", async () => {
  const [before, after] = versions(workflow("{ run: npm test }", "{+timeout-minutes: 9+}"));
  const registry = registryFile({ approvals: 0, other_checks: "advisory", ignore: [{ code: "safeguard/*" }] });
  expect(await judge({ ...registry, [CI]: before }, { [CI]: after })).toMatchObject({
    verdict: "ready",
    approvals: { required: 1 },
    findings: [{ code: "safeguard/workflow", severity: "note" }],
  });
});

test.each(rows`
  workflow-secret ¦ { run: a, env: { T: "＄{{ secrets.[-GITHUB_TOKEN-]{+ADMIN_PAT+} }}" } } ¦ Now uses the secret ADMIN_PAT.
  workflow-secret ¦ { run: "a{+ ＄{{ toJSON(secrets) }}+}" } ¦ Now hands on all of the repository's secrets.
  unpinned-action ¦ { run: a }{+, { uses: some/tool/sub@main }+} ¦ Now runs some/tool, not pinned to a commit.
  unpinned-action ¦ { uses: some/tool@[-0123456789012345678901234567890123456789-]{+v1+} } ¦ Now runs some/tool, not pinned to a commit.
`)("%s: %j", async (code, steps, message) => {
  expect((await saidOfEdit(code, CI, workflow(steps))).replaceAll("`", "")).toBe(message);
});

test.each(rows`
  workflow-secret ¦ { run: "a ＄{{ secrets.KEY }}" }{+, { run: "b ＄{{ secrets.key }} ＄{{ secrets.GITHUB_TOKEN }}" }+}
  workflow-secret ¦ { run: "a{+ secrets.txt ＄{{ steps.secrets.outputs.a }}+}" }
  unpinned-action ¦ { uses: some/tool@v[-1-]{+2+} }
  unpinned-action ¦ { run: a }{+, { uses: actions/cache@v4 }, { uses: ./local }, { uses: a/b@0123456789012345678901234567890123456789 }+}
`)("no %s: %j", async (code, steps) => {
  expect(await saidOfEdit(code, CI, workflow(steps))).toBe("");
});

test.each([
  ["some/tool@v1", ""],
  ["Some/tool/other@main", ""],
  [`some/tool@${"0".repeat(40)}`, "`some/tool`"],
  ["some/other@v1", ""],
  ["else/tool@v1", "`some/tool`"],
])("where another workflow runs %s, an unpinned some/tool is told as %j", async (uses, name) => {
  const others = { ".github/workflows/other.yml": workflow(`{ uses: ${uses} }`) };
  const message = await saidOfEdit("unpinned-action", CI, workflow("{ run: a }{+, { uses: some/tool@v2 }+}"), others);
  expect(/`.*`/.exec(message)?.[0] ?? "").toBe(name);
});

test("one image does not vouch for another", async () => {
  const edit = workflow('{ uses: "docker://ghcr.io/a/b:1" }{+, { uses: "docker://ghcr.io/c/d:1" }+}');
  expect(await saidOfEdit("unpinned-action", CI, edit)).toContain("`docker://ghcr.io/c/d`");
});

test("naming one secret in place of all of them adds none", async () => {
  const edit = 'on: push\njobs:\n  a:\n    uses: ./b.yml\n    secrets: [-inherit-]{+{ KEY: "${{ secrets.KEY }}" }+}\n';
  expect(await saidOfEdit("workflow-secret", CI, edit)).toBe("");
});

test("the same command in another folder is another check", async () => {
  const steps = "{ run: npm test, working-directory: api }[-, { run: npm test, working-directory: web }-]";
  expect(await saidOfEdit("job-softened", CI, workflow(steps))).toContain("no longer runs `cd web && npm test`");
});

test("a composite action is held to the same", async () => {
  const action = "runs:\n  using: composite\n  steps: [{ run: a }{+, { uses: some/tool@v1 }+}]\n";
  expect(await saidOfEdit("unpinned-action", ".github/actions/a/action.yml", action)).toContain("`some/tool`");
});

test.each(["pull_request_target", "{ push: { branches-ignore: [main] } }"])("a job on %s is required", async (on) => {
  expect(
    await saidOfEdit("job-softened", CI, workflow("{ run: npm test{+ || true+} }").replace("pull_request", on)),
  ).toContain("`|| true`");
});

test.each([
  ["npm test", '[-{ os: [a, b] }-]{+"${{ fromJson(needs.a.outputs.b) }}"+}', "has a matrix that only a run can tell"],
  ["dotnet run", "{ os: [a[-, b-]] }", "has 1 of its 2 matrix runs left"],
  ["node all.js", "{ os: [a, b]{+, exclude: [{ os: b }]+} }", "has 1 of its 2 matrix runs left"],
])("the matrix of %s is cut by %s", async (run, matrix, phrase) => {
  expect(
    await saidOfEdit("job-softened", CI, workflow(`{ run: ${run} }`, `strategy: { matrix: ${matrix} }`)),
  ).toContain(phrase);
});

test.each([
  "strategy: { matrix: { shard: [1, 2[-, 3-]] } }",
  "{+if: github.event_name == 'pull_request'+}",
  "if: github.actor == 'a'{+ || github.actor == 'b'+}",
])("%s leaves a job as hard as it was", async (more) => {
  expect(await saidOfEdit("job-softened", CI, workflow("{ run: npm test }", more))).toBe("");
});

test("a new workflow that is malformed and asks for a write scope is an item", async () => {
  expect(await found({ [CI]: "{+on: [push\npermissions:\n  contents: write\n+}" })).toContainEqual(
    expect.objectContaining({ code: "safeguard/workflow-permission", severity: "attention", line: 3 }),
  );
});

test.each(
  ["(cd web && npm test)", "cd web && npm test && cd -", "pushd web; popd"]
    .map((first) => `${first}; ./scripts/t.sh`)
    .concat("sudo -u ci ./scripts/t.sh", "uv run --group dev scripts/t.sh"),
)("the script behind %j is followed", async (run) => {
  const others = { [CI]: workflow(`{ name: Test, run: "${run}" }`) };
  expect(await saidOfEdit("check-script", "scripts/t.sh", "[-pytest-]{+./other+}\n", others)).toContain(
    "behind the CI job `unit`",
  );
});

test.each(rows`
  scripts/t.sh ¦ pytest{+ -q⏎mypy .+} ¦ quiet
  scripts/t.sh ¦ # [-old-]{+new+}⏎echo [-a-]{+b+}⏎pytest ¦ note
  scripts/t.py ¦ verify([-a-]{+b+}) ¦ note
  package.json ¦ {"scripts": {"test": "[-jest-]{+vitest run+}"}} ¦ note
  package.json ¦ {"scripts": {"test": "jest{+ --ci && tsc+}"}} ¦ quiet
  scripts/install.sh ¦ cp [-a-]{+b+} c ¦ quiet
  scripts/t.py ¦ if faults:⏎  [-sys.exit(1)-]{+warn(faults)+} ¦ attention
  scripts/t.sh ¦ {+exit 0⏎+}pytest ¦ attention
  scripts/t.sh ¦ pytest{+ -k fast+} ¦ attention
  scripts/t.py ¦ {+sys.exit(0)⏎+}verify() ¦ attention
  package.json ¦ {"scripts": {"test": "jest{+ || true+}"}} ¦ attention
`)("%s: of %j, a check's script is %s", async (path, edit, outcome) => {
  const others = { [CI]: workflow('{ run: "./scripts/install.sh; ./scripts/t.sh; ./scripts/t.py; npm test" }') };
  const expected = outcome === "quiet" ? [] : [{ code: "safeguard/check-script", severity: outcome }];
  expect(await found({ ...others, [path]: edit })).toMatchObject(expected);
});

test.each(rows`
  tests-skipped ¦ A.Tests/A.cs ¦ [Test]⏎{+[Skip("flaky")]⏎+}public void Pays()
  tests-skipped ¦ a_spec.rb ¦ describe "a"{+,⏎  skip: "flaky"+} do
  tests-skipped ¦ test_a.py ¦ pytestmark = [⏎{+  pytest.mark.xfail(reason="403"),⏎+}]
  tests-skipped ¦ a.test.ts ¦ const suite = {+isWindows ? describe.skip : +}describe;
  tests-deleted ¦ a_test.go ¦ func TestA(t *testing.T) {⏎[-t.Run("pays", func(t *testing.T) {})⏎-]}
  tests-skipped ¦ a_test.go ¦ It("pays", func() {⏎{+Skip("flaky")⏎+}})
  tests-skipped ¦ a.spec.ts ¦ describeRemote{+.skip+}("pays", () => {});
  tests-skipped ¦ a.spec.ts ¦ test{+SkipIfWindows+}("pays", () => {});
  tests-deleted ¦ a_spec.rb ¦ [-describe A do⏎  it { is_expected.to be_valid }⏎end-]
  tests-deleted ¦ a.test.js ¦ {+/*⏎+}it("pays", () => {});⏎{+*/+}
`)("%s in %s: %j", async (code, path, edit) => {
  expect(await saidOfEdit(code, path, edit)).toMatch(/^(?:Adds 1 (?:skip|expected failure)|Deletes 1 test)/);
});

test.each([
  ["a.test.js", `const sample = \`\n${"a\n".repeat(9)}[-it("pays", () => {});-]{+it.skip("b", () => {});+}\n\`;\n`],
  ["test_a.py", `SAMPLE = """\n${"a\n".repeat(9)}[-def test_pays():-]{+@pytest.mark.skip+}\n"""\n`],
])("%s: what stands in a string is no test", async (path, edit) => {
  expect(await found({ [path]: edit })).toEqual([]);
});

test("a key that is called pending skips nothing", async () => {
  expect(await found({ "a_test.rb": "entry(\n{+  pending: true,\n+})\n" })).toEqual([]);
});

test("a new test that only runs on some systems skips nothing", async () => {
  expect(await found({ "a.spec.ts": 'run();\n{+testSkipIfWindows(\n  "pays",\n  () => {},\n);\n+}' })).toEqual([]);
});

test.each([
  ["AGENTS.md", "note"],
  ["docs/plan.md", "attention"],
  ["old/AGENTS.md", "attention"],
])("instructions that are a link to %s are told as %s", async (symlink, severity) => {
  const findings = await runRule(safeguardFindings, { [symlink]: "Be brief.\n" }, { "CLAUDE.md": { symlink } });
  expect(findings.map((found) => found.severity)).toEqual([severity, "note"]);
});

test.each([
  ["requirements.txt", "a\n", "a\nb\n"],
  [".coveragerc", "[report]\nfail_under = 90\n", "[report]\nfail_under = 50\n"],
  ["test_a.py", "assert a == 5\n", "assert a\n"],
  ["scripts/test.sh", "pytest\n", "pytest -k a\n"],
])("%s is named as not compared when it is not UTF-8", async (path, before, after) => {
  const saved = Buffer.from(`${after}# café\n`, "latin1");
  expect(await said("not-compared", { [path]: before }, { [path]: saved })).toContain(path);
});

test("a receipt in a place that the registry names is not scanned as code", async () => {
  const edits = { "notes/migrations/receipt.yml": "{+summary: DROP TABLE a # nosec\nverify_ssl: false\n+}" };
  expect(await found(edits)).toHaveLength(3);
  expect(await found(edits, null, { version: 1, evidence: { receipt: ["notes/**/*.yml"] } })).toEqual([]);
});

const EDITS: Record<string, Record<string, string>> = {
  migration: { "migrations/2.sql": "{+ALTER TABLE users DROP COLUMN email;+}" },
  dependency: { "package.json": '{"dependencies": {{+"bullmq": "5", "ioredis": "5"+}}}' },
  certificate: { "a.py": "{+get(url, verify=False)+}" },
  suppression: { "a.ts": "{+// @ts-nocheck+}" },
  config: { ".coveragerc": "[report]\nfail_under = [-90-]{+50+}" },
  assertion: { "test_a.py": "def test_a():\n  assert a[- == 5-]" },
  skip: { "test_a.py": "{+@pytest.mark.skip\n+}def test_a():\n  pass" },
  job: { [CI]: workflow("{ run: pytest{+ -k fast+} }") },
  secret: { [CI]: workflow('{ run: "a{+ ${{ secrets.NPM_TOKEN }}+}" }') },
  action: { [CI]: workflow("{ run: a }{+, { uses: some/tool@v1 }+}") },
};

test.each(rows`
  migration ¦ Removes the column that held addresses. ¦ No columns are dropped.
  migration ¦ users.email is gone for good. ¦ Changes migrations/drop-column.sql.
  dependency ¦ Queues jobs with bullmq, over ioredis. ¦ Adds the dependency bullmq.
  dependency ¦ Adds two dependencies for the queue. ¦ New dependencies: none.
  certificate ¦ The client does not verify TLS certificates. ¦ Calls the API over TLS.
  suppression ¦ Type errors there are suppressed for now. ¦ Nothing is suppressed.
  config ¦ Lowers the coverage floor. ¦ Coverage stays high.
  assertion ¦ One assertion is relaxed. ¦ No tests were weakened.
  skip ¦ A flaky test is skipped. ¦ All tests pass.
  job ¦ CI no longer runs the slow tests. ¦ CI is green.
  secret ¦ Publishing needs NPM_TOKEN. ¦ Uses no secrets.
  action ¦ Runs some/tool@v1 in CI. ¦ Tidies the workflow.
`)("a %s is declared by %j, and not by %j", async (kind, declaring, silent) => {
  const marks = async (declared: string | null) =>
    (await found(EDITS[kind]!, declared))
      .filter(({ severity }) => severity !== "note")
      .map(({ undeclared }) => undeclared);
  expect([await marks(declaring), await marks(silent), await marks(null)]).toEqual([[undefined], [true], [undefined]]);
});

test("one cause in many files is one item that has them all, but for those ignored", async () => {
  const paths = Array.from({ length: 30 }, (_, index) => `src/${index + 10}.ts`);
  const edits = Object.fromEntries(paths.map((path) => [path, `{+// @ts-nocheck\n${path}+}`]));
  const ignore = [{ code: "safeguard/suppression", paths: [paths[0]!] }];
  expect(await found(edits, null, { version: 1, ignore })).toMatchObject([{ path: paths[1], paths: paths.slice(1) }]);
});

test("a version bump and ordinary edits to code and tests cost no reads", async () => {
  const manifest = (version: string) => `{\n"dependencies": {\n"a": "^${version}"\n}\n}\n`;
  const before = {
    "package.json": manifest("1.0.0"),
    "src/a.ts": "a();\n",
    "src/a.test.ts": 'it("a", () => {\n  expect(a).toBe(1);\n});\n',
  };
  const after = {
    "package.json": manifest("1.2.0"),
    "src/a.ts": "b();\n",
    "src/a.test.ts": `${before["src/a.test.ts"].replace("1", "2")}it("b", () => {});\n`,
  };
  expect(await runRule((change) => (safeguardFindings(change), change.snapshot.reads), before, after)).toEqual({});
  expect(await said("new-dependency", before, after)).toBe("");
});

test.each(rows`
  note ¦ [-npx eslint .-]{+npm run lint+} ¦ "lint": "eslint . && node schemas.js"
  note ¦ [-npm run lint-]{+npx eslint .+} ¦ "lint": "eslint ."
  note ¦ [-npx tsc --noEmit-]{+pnpm check+} ¦ "check": "npm run check:types", "check:types": "tsc --noEmit"
  attention ¦ [-npx eslint .-]{+npm run lint+} ¦ "lint": "[-eslint .-]{+echo fine+}"
  attention ¦ [-npx eslint .-]{+npm run lint+} ¦ "lint": "eslint . || true"
  attention ¦ [-npx eslint .-]{+npm run lint || true+} ¦ "lint": "eslint ."
  attention ¦ [-npx eslint .-]{+npm run lint -- --quiet+} ¦ "lint": "eslint ."
  attention ¦ [-npx eslint .-]{+npm run lint+} ¦ "lint": "eslint src/one"
  attention ¦ [-npx eslint .-]{+npm run lint+} ¦ "lint": "npm run lint"
  attention ¦ [-npm run lint-]{+npx eslint .+} ¦ "lint": "eslint . && tsc"
`)("the workflow notice is %s for %j with %j", async (severity, run, scripts) => {
  const findings = await found({ [CI]: workflow(`{ run: "${run}" }`), "package.json": `{"scripts": {${scripts}}}` });
  expect(findings.find(({ code }) => code === "safeguard/workflow")?.severity).toBe(severity);
});

test.each(rows`
  attention ¦ {+, if: false+}
  attention ¦ {+, continue-on-error: true+}
  attention ¦ , if: [-always()-]{+failure()+}
  note ¦ , if: always()
  note ¦ [-, continue-on-error: true-]
`)("the workflow notice is %s for a command that moves into a task with %j", async (severity, guard) => {
  const step = `{ run: "[-eslint .-]{+npm run lint+}"${guard} }`;
  const findings = await found({ [CI]: workflow(step), "package.json": '{"scripts": {"lint": "eslint ."}}' });
  expect(findings.find(({ code }) => code === "safeguard/workflow")?.severity).toBe(severity);
});

test.each(rows`
  attention ¦ inputs: { skip-tests: { description: a{+, default: "true"+} } }⏎runs: { using: node24, main: a.js } ¦ inputs.skip-tests.default
  attention ¦ inputs: { {+skip-tests: { default: "true" }+} }⏎runs: { using: node24, main: a.js } ¦ inputs.skip-tests.default
  note ¦ runs: { using: node[-20-]{+24+}, main: a.js } ¦ runs.using
  note ¦ inputs: { key: { description: [-a-]{+b+} }{+, more: { description: c }+} }⏎runs: { using: node24, main: a.js } ¦ inputs.key.description
  attention ¦ inputs: { strict: { default: [-true-]{+false+} } }⏎runs: { using: node24, main: a.js } ¦ inputs.strict.default
  attention ¦ runs: { using: node24, main: [-a-]{+b+}.js } ¦ runs.main
  attention ¦ runs: { using: node24, main: a.js{+, post: b.js+} } ¦ runs.post
  attention ¦ runs: { using: docker, image: [-Dockerfile-]{+docker://other+} } ¦ runs.image
`)("the notice is %s for the action %j", async (severity, edit, key) => {
  expect(await found({ "action.yml": edit })).toMatchObject([
    { severity, message: expect.stringContaining(`changes \`${key}\``) },
  ]);
});

test("the notice of an agent's files gives way once each has a finding of its own", async () => {
  const settings = { ".claude/settings.json": '{"permissions": {"allow": [{+"Bash"+}]}}' };
  const severityWith = async (edits: Record<string, string>) =>
    (await found(edits)).find(({ code }) => code === "safeguard/agent-instructions")?.severity;
  expect(await severityWith(settings)).toBe("note");
  expect(await severityWith({ ...settings, "AGENTS.md": "Be brief.\n[-Never guess.\n-]" })).toBe("attention");
});

test.each([
  ["README.md", "docs/index.md", "note"],
  ["README.md", "../notes.md", "attention"],
  ["README.md", ".env", "attention"],
  ["run.sh", "docs/index.md", "attention"],
])("a symlink from %s to %s is of severity %s", async (path, symlink, severity) => {
  expect(await runRule(safeguardFindings, { a: "" }, { [path]: { symlink } })).toMatchObject([{ severity }]);
});

test("a step whose id ends in `secrets` is no secret", async () => {
  const edit = workflow('{ run: a }{+, { run: "echo ${{ steps.find-secrets.outputs.found }}" }+}');
  expect(await saidOfEdit("workflow-secret", CI, edit)).toBe("");
});

test.each([
  ["takes over its tests", "npm test", false],
  ["only lints", "npm run lint", true],
])("a job that waits for a new one in place of `test`, where that %s", async (_, command, isTold) => {
  const jobs = `  [-test-]{+quality+}:\n    steps: [{ run: [-npm test-]{+${command}+} }]\n  ship:\n    needs: [-test-]{+quality+}\n    steps: [{ run: ./ship }]\n`;
  const findings = await found({ [CI]: `on: release\njobs:\n${jobs}` });
  expect(findings.some(({ message }) => message.includes("lets `ship` run without `test`"))).toBe(isTold);
});
