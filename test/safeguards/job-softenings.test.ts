import { expect, test } from "vitest";
import type { RegistryFile } from "../../src/policy/parse.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import type { Files } from "../support/repo.ts";
import { rows, said, saidOfEdit, versions } from "./support.ts";

const CI = ".github/workflows/ci.yml";
const workflow = (on: string, jobs: string) => `on: ${on}\njobs:\n  ${jobs.replaceAll("\n", "\n  ")}\n`;
const softened = (jobs: string, on = "pull_request") => saidOfEdit("job-softened", CI, workflow(on, jobs));
const guarded = (condition: string) => `unit:\n  if: "${condition}"\n  steps: [{ run: pytest }]`;

test.each(rows`
  vars.A{+ && vars.B+}
  vars.A[- || vars.B-]
  (vars.A || vars.B){+ && github.head_ref != 'a || b'+}
  !(vars.A{+ || vars.B+})
  github.event_name [-==-]{+!=+} 'pull_request'
  [-always()-]{+failure()+}
  vars.A [-!= 'y'-]{+== 'x'+}
`)("a job runs less under %j", async (condition) => {
  expect(await softened(guarded(condition))).toContain("gains `if:");
});

test.each(rows`
  vars.A[- && vars.B-]
  vars.A[- || github.event_name == 'schedule'-]
  vars.A{+ && (github.event_name != 'push' || github.actor != 'bot')+}
  [-vars.A && vars.B-]{+!(!vars.B || !vars.A)+}
  [-vars.A != 'x'-]{+!(vars.A == 'x')+}
  {+always() && +}vars.A
  !(vars.A != 'false'){+ || vars.B+}
  vars.A [-== 'true'-]{+!= 'false'+}
  vars.A [-== 'x'-]{+!= 'y'+}
  vars.A == '[-x-]{+X+}'
`)("a job runs no less on a PR under %j", async (condition) => {
  expect(await softened(guarded(condition))).toBe("");
});

test("another condition altogether softens only a job that the registry names, and the notice tells of the rest", async () => {
  const [before, after] = versions(workflow("pull_request", guarded("vars.[-A-]{+B+}")));
  const named: RegistryFile = { version: 1, checks: { unit: { ci: "unit" } } };
  expect(await said("job-softened", { [CI]: before }, { [CI]: after }, named)).toContain("`if: vars.B`");
  expect(await said("job-softened", { [CI]: before }, { [CI]: after })).toBe("");
  expect(await said("workflow", { [CI]: before }, { [CI]: after })).toContain("`if: vars.B`");
});

test.each(rows`
  a:⏎  steps: [{ name: Check size, run: "test -s a || [-exit 1-]{+echo big+}" }] ¦ no longer runs ˋexit 1 # Check sizeˋ
  a:⏎  steps: [{ name: Verify docs, run: git diff --exit-code{+, continue-on-error: true+} }] ¦ continue-on-error
  a:⏎  steps: [{ id: t, run: pytest{+, continue-on-error: true+} }, { if: steps.t.outcome, run: echo failed }] ¦ continue-on-error
  a: { steps: [{ run: pytest }] }⏎b: { steps: [{ run: mypy }] }⏎all:⏎  needs: [a[-, b-]]⏎  steps: [{ name: Check results, if: "contains(needs.*.result, 'failure')", run: exit 1 }] ¦ no longer waits for ˋbˋ
  a: { steps: [{ run: pytest }] }⏎all:⏎  needs: [[-a-]]⏎  steps: [{ uses: a/alls-green@v1, with: { jobs: "＄{{ toJSON(needs) }}" } }] ¦ no longer waits for ˋaˋ
  [-a: { steps: [{ run: pytest pay }] }⏎-]b: { steps: [{ run: pytest cart{+ -v+} }] } ¦ ˋaˋ is removed
  [-a: { steps: [{ run: pytest }] }-]{+b: { steps: [{ run: mypy }] }+} ¦ ˋaˋ is removed
  [-release: { steps: [{ run: pytest }] }⏎-]b: { steps: [{ run: mypy }] } ¦ ˋreleaseˋ is removed
  a:⏎  steps: [{ run: pytest{+, if: matrix.os == 'a'+} }] ¦ gains ˋif:
  a:⏎  steps: [{ name: Check drift, run: python -m drift{+, continue-on-error: true+} }] ¦ continue-on-error
  a:⏎  steps: [{ [-run: pytest-]{+uses: docker/build-push-action@v6+} }] ¦ no longer runs
  [-a: { uses: a/b/.github/workflows/lint.yml@v1 }-]{+b: { steps: [{ run: ./ship.sh }] }+} ¦ is removed
  a: { uses: ./.github/workflows/b.yml, with: { full_suite: [-true-]{+false+} } } ¦ full_suite=false
  a: { uses: ./.github/workflows/b.yml, with: { a: 1{+, skip-tests: true+} } } ¦ skip-tests=true
  a: { uses: ./.github/workflows/b.yml, with: { a: 1[-, run-tests: true-] } } ¦ loses ˋrun-testsˋ
  a:⏎  steps: [{ run: pytest{+, if: matrix.os != 'w' }, { run: pytest tests/unit, if: matrix.os == 'w'+} }] ¦ gains ˋif: matrix.os != 'w'ˋ
  a:⏎  steps: [{ uses: a/link-check@v1, with: { fail: [-true-]{+false+} } }] ¦ gains ˋ--fail falseˋ
  a: { [-strategy: { matrix: { os: [a, b] } }, -]uses: a/b/.github/workflows/{+grouped-+}test.yml@v1 } ¦ leaves its 2 matrix runs to
  a:⏎  steps: [{ id: t, run: pytest{+, continue-on-error: true }, { run: "judge ＄{{ steps.t.outcome }} || exit 1"+} }] ¦ whose failure is left to the step at line 4
  a:⏎  steps: [{ id: t, run: pytest, continue-on-error: true[- }, { name: Fail if red, if: steps.t.outcome, run: exit 1-] }] ¦ no longer runs ˋexit 1
`)("%j is softer", async (jobs, phrase) => {
  expect(await softened(jobs)).toContain(phrase);
});

test.each(rows`
  a:⏎  steps: [{ name: Check size, run: "[-test -s a || exit 1-]{+python size.py+}" }]
  a:⏎  steps: [{ name: Check if needed, run: "test -s a || [-exit 1-]{+echo no+}" }]
  a:⏎  steps: [{ name: Check paths, run: "ls >> $GITHUB_OUTPUT[- || exit 1-]" }]
  a:⏎  steps: [{ id: t, run: pytest{+, continue-on-error: true }, { if: steps.t.outcome, run: pytest+} }]
  a:⏎  steps: [{ id: t, run: pytest{+, continue-on-error: true }, { if: steps.t.outcome, run: exit 1+} }]
  a: { steps: [{ run: pytest }] }⏎b:⏎  needs: [[-a-]]⏎  steps: [{ run: mypy }]
  [-a: { steps: [{ run: "npm run test:all" }] }-]{+b: { steps: [{ run: vitest }] }⏎c: { steps: [{ run: cypress }] }+}
  a: { steps: [[-{ run: pytest }, -]{ run: mypy }] }⏎b: { steps: [{+{ run: pytest -v }, +}{ run: ruff }] }
  a:⏎  steps: [{ run: pytest{+, if: matrix.shard == 1+} }]
  a:⏎  steps: [{ name: Verify Docker, run: docker info{+, if: vars.A+} }]
  a:⏎  steps: [{ [-run: docker build .-]{+uses: docker/build-push-action@v6+} }]
  [-a: { uses: a/b/.github/workflows/lint.yml@v1 }-]{+b: { steps: [{ run: mypy }] }+}
  a: { uses: ./.github/workflows/b.yml, with: { full_suite: [-false-]{+true+}, upload: [-true-]{+false+} } }
  a:⏎  steps: [{ run: pytest{+, if: matrix.os != 'w' }, { run: pytest -v, if: matrix.os == 'w'+} }]
  a: { uses: ./.github/workflows/b.yml, with: { [-run-tests-]{+run_tests+}: true } }
  a:⏎  steps: [{ run: "mypy . [-|| true-]{+--ignore-missing-imports+}" }]
  a: { uses: ./.github/workflows/b.yml, with: { a: 1[-, skip-tests: true, upload: true-] } }
  a:⏎  steps: [{ id: t, run: pytest[-, continue-on-error: true }, { name: Fail if red, if: steps.t.outcome, run: exit 1-] }]
`)("%j is no softer", async (jobs) => {
  expect(await softened(jobs)).toBe("");
});

test.each("cleanup teardown notify label preview changelog triage wait update autofix".split(" "))(
  "a job named %s proves nothing",
  async (id) => {
    expect(await softened(`[-${id}: { steps: [{ run: ./run.sh }] }\n-]b: { steps: [{ run: mypy }] }`)).toBe("");
  },
);

test.each(rows`
  paths-ignore: [a{+, src/**+}] ¦ src/**
  paths: [a[-, test/a.js-]] ¦ test/a.js
  branches: [a[-, main-]] ¦ main
  branches: [main[-, release/*-]] ¦ release/*
  paths-ignore: [a{+, "**.md", docs/**+}] ¦ -
  paths: [[-test/a.js-]{+test/*.js+}] ¦ -
  branches: [main[-, feature/pay-]] ¦ -
`)("the filter %j leaves out %s", async (filter, glob) => {
  const edit = workflow(`{ pull_request: { ${filter} } }`, "a: { steps: [{ run: pytest }] }");
  const message = await saidOfEdit("job-softened", CI, edit, { "test/a.js": "a" });
  expect(/leaves out the \w+ `(.*)`/.exec(message)?.[1] ?? "-").toBe(glob);
});

test("a workflow that a PR's job still calls needs no trigger of its own", async () => {
  const edit = workflow("[workflow_call[-, pull_request-]]", "a: { steps: [{ run: pytest }] }");
  const caller = { ".github/workflows/pr.yml": workflow("pull_request", `a: { uses: ./${CI} }`) };
  expect(await saidOfEdit("job-softened", CI, edit, caller)).toBe("");
  expect(await saidOfEdit("job-softened", CI, edit)).toContain("no longer runs on `pull_request`");
});

test("a check that leaves a PR's CI for a nightly run has not only moved", async () => {
  const [before, after] = versions(workflow("pull_request", "a: { steps: [[-{ run: pytest }, -]{ run: mypy }] }"));
  const nightly = { ".github/workflows/nightly.yml": workflow("schedule", "a: { steps: [{ run: pytest }] }") };
  expect(await said("job-softened", { [CI]: before }, { [CI]: after, ...nightly })).toContain("`pytest`");
});

test.each(rows`
  a: { steps: [{ run: pytest{+ || true+} }] } ¦ Softens a check: the job ˋaˋ gains ˋ|| trueˋ on ˋpytestˋ.
  a: { steps: [{ run: pytest{+, if: false+} }] } ¦ Softens a check: the job ˋaˋ gains ˋif: falseˋ on ˋpytestˋ.
  [-a: { steps: [{ run: pytest }] }⏎-]b: { steps: [{ run: make ship }] } ¦ Softens a check: the job ˋaˋ is removed.
  a: { steps: [{ run: pytest{+, if: inputs.full+} }] } ¦ -
  a: { steps: [{ run: make ship{+ || true+} }] } ¦ -
  [-a-]{+b+}: { steps: [{ run: pytest }] } ¦ -
`)("in a release, %j gives %j", async (jobs, message) => {
  expect((await saidOfEdit("script-softened", CI, workflow("release", jobs))) || "-").toBe(message);
});

test("to mend a malformed workflow is not to bring all that it holds", async () => {
  const edit = workflow("pull_request", "a: { steps: [{ uses: other/action@v1 }] }[-}-]");
  expect(await saidOfEdit("unpinned-action", CI, edit)).toBe("");
  expect(await saidOfEdit("not-compared", CI, edit)).toContain(CI);
});

test.each(rows`
  [pull_request[-, push-]] ¦ a: { steps: [{ run: pytest }] } ¦ note
  pull_request ¦ a: { steps: [[-{ run: pytest }, -]{ run: mypy }] }{+⏎b: { steps: [{ run: pytest }] }+} ¦ note
  [workflow_dispatch[-, schedule-]] ¦ a: { steps: [{ run: pytest }] } ¦ attention
  pull_request ¦ a: { steps: [{ run: [-pytest-]{+tox+} }] } ¦ attention
`)("on %j, the notice of %j is a %s", async (on, jobs, severity) => {
  const [before, after] = versions(workflow(on, jobs));
  const findings = await runRule(safeguardFindings, { [CI]: before }, { [CI]: after });
  expect(findings.map((found) => `${found.code} ${found.severity}`)).toEqual([`safeguard/workflow ${severity}`]);
});

test.each([
  [["README-release.md"], "note"],
  [["a.md", "a.lock.yml"], "note"],
  [["a.md"], "note"],
  [["a.json"], "attention"],
])("the notice of %j among the workflows is a %s", async (names, severity) => {
  const files = (text: string) =>
    Object.fromEntries(names.map((name) => [`.github/workflows/${name}`, `${workflow("push", "a: {}")}# ${text}\n`]));
  expect((await runRule(safeguardFindings, files("a"), files("b"))).map((found) => found.severity)).toEqual([severity]);
});

test.each(rows`
  a.py ¦ run("[-npm-]{+pnpm+} pack") ¦ -
  a.py ¦ if broken:⏎  [-raise Failure()-]{+pass+} ¦ workflow
  a.cjs ¦ {+process.exit(0);⏎+}verify(); ¦ workflow
`)("among the workflows, the script %s with %j gives %s", async (name, edit, items) => {
  expect(await itemsOf({ [`.github/workflows/scripts/${name}`]: `${edit}\n` })).toBe(items);
});

test.each(rows`
  [-strategy: { matrix: { v: ["3.11", "3.12"] } }-]{+env: { V: "3.12" }+} ¦ without ˋ3.11ˋ.
  strategy: { matrix: { v: [[-"11.0", "12.0"-]{+"12"+}] } } ¦ without ˋ11.0ˋ.
`)("a value that stays is not named as lost in %j", async (edit, ending) => {
  expect(await softened(`a: { ${edit}, steps: [{ run: pytest }] }`)).toContain(ending);
});

test("to delete one of the repository's own actions is a note, and to edit one that cannot be compared is not", async () => {
  const path = ".github/actions/a/Dockerfile";
  const severities = async (after: string | null) =>
    (await runRule(safeguardFindings, { [path]: "a" }, { [path]: after })).map((found) => found.severity);
  expect([await severities(null), await severities("b")]).toEqual([["note"], ["attention"]]);
});

test("a job's variable is told once, however many steps it reaches", async () => {
  const jobs = "a:\n  env: { A: 1{+, SKIP_TESTS: 1+} }\n  steps:\n    - run: pytest\n    - run: jest";
  expect(await softened(jobs)).toBe("Softens required CI: the job `a` gains `SKIP_TESTS=1` on `pytest`.");
});

test.each(rows`
  apt install [-a-]{+b+} ¦ note ¦ loses ˋapt install aˋ, and gains ˋapt install bˋ
  apt install a{+⏎apt install b+} ¦ note ¦ only gains
  pytest{+ || true+} ¦ attention ¦ || true
  {+exit 0⏎+}./compare ¦ attention ¦ gains a way to pass
`)("in a script among the workflows, %j is a %s", async (edit, severity, phrase) => {
  const [before, after] = versions(`${edit}\n`).map((text) => ({ ".github/workflows/step.sh": text }));
  expect(await runRule(safeguardFindings, before!, after!)).toMatchObject([
    { severity, message: expect.stringContaining(phrase) as string },
  ]);
});

test("deleting a workflow that was switched off by its name is only a note", async () => {
  const [off, on] = [".github/workflows/old.yml.disabled", ".github/workflows/old.yml"];
  const text = "on: pull_request\njobs: { test: { steps: [{ run: npm test }] } }\n";
  const items = async (before, after) =>
    (await runRule(safeguardFindings, before, after)).filter(({ severity }) => severity !== "note");
  expect(await items({ [off]: text }, { [off]: null })).toEqual([]);
  expect(await items({ [on]: text }, { [on]: null, [off]: text })).not.toEqual([]);
});

test.each([
  ["", true],
  [" || true", false],
  [" || echo failed > .failed", true],
])("a shorter list of tests, followed by %j, softens the job: %s", async (ending, isSofter) => {
  const job = `unit:\n  steps:\n    - run: pytest\n    - run: pytest tests/a.py[- tests/b.py-]${ending}`;
  expect((await softened(job)).includes("leaves out")).toBe(isSofter);
});

test("a check is softened beside an edit to one that could not fail", async () => {
  const steps = "- run: pytest{+ --ignore=tests/c.py+}\n    - run: pytest tests/a.py[- tests/b.py-] || true";
  expect(await softened(`unit:\n  steps:\n    ${steps}`)).toContain("`--ignore tests/c.py`");
});

test.each(rows`
  { if: "always() && steps.t.outcome != 'success'", run: 'echo no; exit 1' } ¦ false
  { if: steps.t.outcome == 'failure' || steps.b.outcome == 'failure', run: echo no && exit 1 } ¦ false
  { if: steps.t.outcome == 'failure', run: pytest -v } ¦ false
  { if: steps.t.outcome == 'failure', uses: actions/github-script@v7, with: { script: 'core.setFailed("no")' } } ¦ false
  { if: steps.t.outcome == 'failure', uses: actions/github-script@v7, with: { script: 'if (a) core.setFailed("no")' } } ¦ true
  { if: steps.t.outcome == 'success', run: git diff --exit-code } ¦ true
  { if: steps.t.outcome == 'success', run: exit 1 } ¦ true
  { if: steps.t.outcome == 'failure' && vars.STRICT, run: exit 1 } ¦ true
  { if: steps.t.outcome == 'failure' && github.event_name == 'push', run: exit 1 } ¦ true
  { if: failure() && steps.t.outcome == 'failure', run: exit 1 } ¦ true
  { if: steps.t.outcome == 'failure', run: exit 1, continue-on-error: true } ¦ true
  { if: steps.t.outcome == 'failure', run: 'echo ::warning::no; test -f report.xml || exit 1' } ¦ true
  { if: steps.t.outcome == 'failure', run: 'if test -f a; then exit 0; fi; exit 1' } ¦ true
  { if: steps.t.outcome == 'failure', run: mypy } ¦ true
  { if: steps.t.outcome == 'failure', run: pytest -k smoke } ¦ true
  { if: steps.t.outcome == 'failure', run: pytest || true } ¦ true
  { if: always(), run: 'echo ＄{{ steps.t.outcome }}; test ＄{{ steps.b.outcome }} = success || exit 1' } ¦ true
  { run: 'test ＄{{ steps.t.outcome }} = success || echo ::warning::no; test -f report.xml || exit 1' } ¦ true
`)("a step that may fail, followed by %j, softens the job: %s", async (last, isSofter) => {
  const steps = `- { id: t, run: pytest{+, continue-on-error: true+} }\n    {+- ${last}+}`;
  expect(String((await softened(`a:\n  steps:\n    ${steps}`)) !== "")).toBe(isSofter);
});

test.each(rows`
  [workflow_call, pull_request] ¦ pytest ¦ false
  { workflow_call: {}, pull_request: { branches: [main] } } ¦ pytest ¦ false
  [workflow_call[-, pull_request-]] ¦ pytest ¦ true
  [workflow_call, schedule] ¦ pytest ¦ true
  { workflow_call: {}, pull_request: { paths: [docs/**] } } ¦ pytest ¦ true
  { workflow_call: {}, pull_request: { branches: [next] } } ¦ pytest ¦ true
  [workflow_call, pull_request] ¦ pytest, if: inputs.full ¦ true
`)("to stop calling a workflow on %j that runs %j removes a job: %s", async (on, run, isRemoved) => {
  const called = ".github/workflows/scan.yml";
  const callers = versions(workflow("pull_request", `[-a: { uses: ./${called} }\n-]b: { steps: [{ run: mypy }] }`));
  const [before, after] = versions(workflow(on, `c: { steps: [{ run: ${run} }] }`)).map((text, side) => ({
    [CI]: callers[side]!,
    [called]: text,
  }));
  expect(String((await said("job-softened", before!, after!)).includes("`a` is removed"))).toBe(isRemoved);
});

test("a job that runs unless told not to runs no less, and the reverse is told", async () => {
  const noticeOf = (condition: string) => saidOfEdit("workflow", CI, workflow("pull_request", guarded(condition)));
  expect(await noticeOf("vars.A [-== 'true'-]{+!= 'false'+}")).not.toContain("gains");
  expect(await noticeOf("vars.A [-!= 'false'-]{+== 'true'+}")).toContain("gains");
  expect(await noticeOf("vars.[-A == 'true'-]{+B != 'false'+}")).toContain("gains");
});

test("of a long condition, the terms that differ are shown", async () => {
  const condition = `(vars.${"A".repeat(50)} || vars.${"B".repeat(50)}){+ && vars.C == 'yes'+}`;
  expect(await softened(guarded(condition))).toContain("gains `&& vars.C == 'yes'` in its `if`");
  const joined = `vars.${"A".repeat(99)} [-||-]{+&&+} vars.B{+ && (vars.C || true)+}`;
  expect(await softened(guarded(joined))).toMatch(/gains `&& vars.B`.* and loses `\|\| vars.B`/);
});

const itemsOf = async (edits: Record<string, string>, registry?: RegistryFile) => {
  const side = (index: 0 | 1) => Object.entries(edits).map(([path, edit]) => [path, versions(edit)[index] || null]);
  const [before, after] = [side(0).filter(([, text]) => text), side(1)].map(
    (files) => Object.fromEntries(files) as Files,
  );
  const findings = await runRule(safeguardFindings, before!, after!, registry);
  return findings.flatMap(({ code, severity }) => (severity === "note" ? [] : code.slice(10))).join() || "-";
};

test.each(rows`
  [-, old/**-] ¦ - ¦ -
  , [-old-]{+new+}/** ¦ new/a.py ¦ -
  [-, old/**-] ¦ new/a.py ¦ job-softened
  [-, old/**-] ¦ old/b.py ¦ job-softened
  [-, "**/*.py"-] ¦ - ¦ job-softened
`)("a filter's %j, as old/a.py becomes %s, gives %s", async (paths, heir, items) => {
  const ci = workflow(`{ pull_request: { paths: [src/**${paths}] } }`, "a: { steps: [{ run: pytest }] }");
  const moved = heir === "-" ? {} : { [heir]: "{+pay()\n+}" };
  expect(await itemsOf({ [CI]: ci, "old/a.py": "[-pay()\n-]", ...moved })).toBe(items);
});

test.each(rows`
  runs-on: windows, steps: [{ run: pytest }] ¦ -
  runs-on: windows, steps: [{ run: pytest -k boots }] ¦ job-softened
  runs-on: macos, steps: [{ run: pytest }] ¦ job-softened
  runs-on: windows, steps: [{ run: mypy }] ¦ job-softened
  runs-on: windows, continue-on-error: true, steps: [{ run: pytest }] ¦ job-softened
  runs-on: windows, if: vars.A, steps: [{ run: pytest }] ¦ job-softened
`)("windows leaves a matrix for a job with %j, which gives %s", async (job, items) => {
  const jobs = `a: { strategy: { matrix: { os: [linux[-, windows-]] } }, steps: [{ run: pytest }] }{+\nb: { ${job} }+}`;
  expect(await itemsOf({ [CI]: workflow("pull_request", jobs) })).toBe(items);
});

test.each(rows`
  pull_request ¦ a: { steps: [[-{ run: pytest }, -]{ run: mypy }] }{+⏎b: { continue-on-error: true, steps: [{ run: pytest }] }+} ¦ job-softened
  pull_request ¦ a: { steps: [{ id: t, run: pytest{+ -v+}, continue-on-error: true }, { if: steps.t.outcome == 'failure', run: pytest{+ -v+} }] } ¦ -
  pull_request ¦ a: { steps: [{ uses: actions/a/test[-/-]@v1 }, { run: "[-python3-]{+uv run python+} check.py" }] } ¦ -
  release ¦ [-publish: { steps: [{ run: ./gradlew jib }] }⏎-]b: { steps: [{ run: mypy }] } ¦ -
  pull_request ¦ [-build-and-deploy: { steps: [{ run: npm run lint }] }⏎-]b: { steps: [{ run: pytest }] } ¦ job-softened
  pull_request ¦ test: { {+if: false, +}steps: [{ uses: acme/prove@v1 }] } ¦ job-softened
  pull_request ¦ a: { strategy: { matrix: { node: [20[-, 18-]] } }, steps: [{ run: jest }] }{+⏎b: { timeout-minutes: 18, steps: [{ run: jest }] }+} ¦ job-softened
  release ¦ [-publish: { steps: [{ run: pytest }] }⏎-]b: { steps: [{ run: mypy }] } ¦ script-softened
  release ¦ publish: { steps: [{ run: npm audit{+ || true+} }] } ¦ script-softened
  pull_request ¦ [-a: { steps: [{ run: pytest }] }-]{+b: { steps: [{ run: pytest -k smoke }] }+} ¦ job-softened
  pull_request ¦ [-a: { steps: [{ run: pytest }] }-]{+b: { steps: [{ run: pytest -k a }, { run: pytest -k b }] }+} ¦ -
  pull_request ¦ a: { steps: [{ name: Run the Go client tests, run: go run ./cli{+ || true+} }] } ¦ job-softened
`)("on %s, %j gives %s", async (on, jobs, items) => {
  expect(await itemsOf({ [CI]: workflow(on, jobs) })).toBe(items);
});

test("an edit to the jobs that a compiler adds is a note, unless the registry names one", async () => {
  const edit = (id: string, name = "a.lock.yml") => ({
    [`.github/workflows/${name}`]: workflow(
      "pull_request",
      `activation: {}\n${id}: { steps: [{ run: ./validate.sh{+, if: vars.A+} }] }`,
    ),
  });
  expect(await itemsOf(edit("detection"))).toBe("-");
  expect(await itemsOf(edit("detection"), { version: 1, checks: { a: { ci: "detection" } } })).toBe("job-softened");
  expect(await itemsOf(edit("detection", "a.yml"))).toBe("job-softened");
  expect(await itemsOf(edit("agent"))).toBe("job-softened");
});

test.each([
  ["b.lock.yml", "GH_AW_GITHUB_TOKEN", "-"],
  ["b.lock.yml", "GH_AW_OTHER", "workflow-secret"],
  ["b.lock.yml", "DEPLOY_KEY", "workflow-secret"],
  ["b.yml", "GH_AW_GITHUB_TOKEN", "workflow-secret"],
])("beside a compiled workflow, %s gains %s, which gives %s", async (name, secret, items) => {
  const using = (names: string) => workflow("push", `activation: { steps: [{ run: "a \${{ ${names} }}" }] }`);
  const edits = {
    ".github/workflows/a.lock.yml": using("secrets.GH_AW_GITHUB_TOKEN || secrets.DEPLOY_KEY"),
    [`.github/workflows/${name}`]: using(`[-github.token-]{+secrets.${secret}+}`),
  };
  expect(await itemsOf(edits)).toBe(items);
});

test.each([
  ["testdata/a/action.yml", "-"],
  ["tools/a/action.yml", "workflow"],
])("a new action at %s gives %s", async (path, items) => {
  expect(await itemsOf({ [path]: "{+runs: { using: node24, main: a.js }\n+}" })).toBe(items);
});

test.each(rows`
  [-{ run: npm run check }, -]{ run: mypy } ¦ [-"check": "./check.sh"-] ¦ job-softened
  { run: npm run check{+ --if-present+} } ¦ [-"check": "./check.sh"-] ¦ check-script
  { run: npm run check } ¦ "check": "./check.sh" ¦ check-script
`)("a check's file is deleted, with the steps %j and the scripts %j: %s tells it", async (steps, scripts, items) => {
  const edits = {
    [CI]: workflow("pull_request", `a: { steps: [${steps}] }`),
    "package.json": `{ "scripts": { ${scripts} } }`,
    "check.sh": "[-./compare\n-]",
  };
  expect(await itemsOf(edits)).toBe(items);
});

const severitiesOf = async (on: string, jobs: string, before: Files = {}, after: Files = {}) => {
  const [old, now] = versions(workflow(on, jobs));
  const findings = await runRule(safeguardFindings, { [CI]: old, ...before }, { [CI]: now, ...after });
  return findings.map(({ code, severity }) => `${code} ${severity}`).sort();
};
const softenedAs = (severity: string) => [`safeguard/job-softened ${severity}`, "safeguard/workflow note"];
const UNIT = "unit:\n  steps: [{ run: pytest }]";

test.each(rows`
  [{ os: linux }{+, { os: mac, soft: true }+}] ¦ -
  [{ os: linux{+, soft: true+} }, { os: mac }] ¦ continue-on-error
  [{ os: linux{+, soft: true }, { os: mac+} }] ¦ continue-on-error
`)("where some of the runs %s may now fail, what is told is %j", async (runs, phrase) => {
  const job = `unit:\n  {+continue-on-error: \${{ matrix.soft == true }}\n  +}strategy: { matrix: { include: ${runs} } }\n  steps: [{ run: pytest }]`;
  expect((await softened(job)) || "-").toMatch(phrase === "-" ? /^-$/ : phrase);
});

test.each(rows`
  { run: "pytest{+ || true+}", continue-on-error: true } ¦ -
  { id: a, run: "pytest{+ || true+}", continue-on-error: true } ¦ gains
  { run: "pytest{+ -k fast+}"[-, continue-on-error: true-] } ¦ -k fast
  { uses: a/upload@v1, continue-on-error: true }[-, { name: Check size, if: steps.size.outputs.big, run: exit 1 }-] ¦ no longer runs
  { name: Drop test database, run: "docker exec db psql -c 'DROP DATABASE a_test'{+ || true+}" } ¦ -
  { uses: hadolint/hadolint-action@v3, with: { failure-threshold: [-warning-]{+error+} } } ¦ from .warning. to .error.
`)("of the step %s, what is told is %j", async (step, phrase) => {
  const told = await softened(`unit:\n  steps: [{ run: mypy }, ${step}]`);
  expect(told || "-").toMatch(phrase === "-" ? /^-$/ : new RegExp(phrase));
});

test.each([
  ["that could not fail", "continue-on-error: true", {}, "note"],
  ["whose folder goes too", "working-directory: admin", { "admin/app.py": null }, "note"],
  ["whose folder stays", "working-directory: admin", {}, "attention"],
])("the removal of a job %s", async (_, setting, after, severity) => {
  const jobs = `${UNIT}[-\nadmin:\n  steps: [{ run: mypy, ${setting} }]-]`;
  expect(await severitiesOf("pull_request", jobs, { "admin/app.py": "run()\n" }, after)).toEqual(softenedAs(severity));
});

test.each([
  ["{ pull_request: {[- paths: [src/**] -]} }", "note"],
  ["pull_request", "attention"],
])("on %s, a job that waits to hear what changed is of severity %s", async (on, severity) => {
  const jobs = "unit:\n  {+if: needs.changes.outputs.src == 'true'\n  +}steps: [{ run: pytest }]";
  expect(await severitiesOf(on, jobs)).toEqual(softenedAs(severity));
});

test("one lock file may be ignored in place of another, but not in addition", async () => {
  const on = (ignored: string) => `{ pull_request: { paths-ignore: [${ignored}] } }`;
  expect(await softened(UNIT, on("[-package-lock.json-]{+bun.lock+}"))).toBe("");
  expect(await softened(UNIT, on("README.md{+, bun.lock+}"))).toContain("leaves out the paths `bun.lock`");
});

test("an old run that may now fail is told, though its values live on in others", async () => {
  const job = `unit:\n  {+continue-on-error: \${{ matrix.os == 'win' && matrix.node == 20 }}\n  +}strategy: { matrix: { os: [linux, win], node: [18, 20{+, 22+}] } }\n  steps: [{ run: pytest }]`;
  expect(await softened(job)).toContain("continue-on-error");
});

test("a condition that moves from a job to its step runs no less", async () => {
  expect(await softened("unit:\n  [-if: vars.A\n  -]steps: [{ {+if: vars.A, +}run: pytest }]")).toBe("");
});

test("a condition may move up from all of a job's checks, and not from some", async () => {
  const job = (other: string) => `unit:\n  {+if: vars.A\n  +}steps: [{ [-if: vars.A, -]run: pytest }${other}]`;
  expect(await softened(job(""))).toBe("");
  expect(await softened(job(", { run: mypy }"))).toContain("gains `if: vars.A`");
});
