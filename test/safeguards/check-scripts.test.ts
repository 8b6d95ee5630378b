import { expect, test } from "vitest";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import type { Files } from "../support/repo.ts";
import { rows, said, versions } from "./support.ts";

const manifest = (scripts = {}, more = {}) =>
  JSON.stringify(
    { scripts: { test: "run-s test:*", "test:unit": "node tools/unit.js src/a.js", dev: "vite", ...scripts }, ...more },
    null,
    2,
  );
const makefile =
  "RUN := pytest\ncheck: lint unit\nlint:\n\t@sh scripts/lint.sh\nunit:\n\t$(RUN)\nclean:\n\trm -r out\n";
const start = {
  "package.json": manifest(),
  "web/package.json": manifest({ test: "jest" }),
  Makefile: makefile,
  justfile: "test *args: build\n    cargo test {{args}}\nbuild:\n    cargo build\n",
  "scripts/ci.sh": '#!/bin/sh\n"$(dirname "$0")/lint.sh"\n',
  "scripts/lint.sh": "eslint .\n",
  "tools/unit.js": "verify(files);\n",
  "src/a.js": "",
};
const edit = (run: string, after: Record<string, string | null>, each?: string) =>
  said("check-script", start, after, { version: 1, checks: { unit: { run, each } } });

test.each([
  [
    "CI=1 bash ./scripts/lint.sh --all",
    { "scripts/lint.sh": null },
    "Changes `scripts/lint.sh`, which is behind the check `unit`: it is deleted.",
  ],
  ["scripts/ci.sh", { "scripts/lint.sh": "exit 0\n" }, "Changes `scripts/lint.sh`"],
  ["npm test", { "tools/unit.js": "//" }, "Changes `tools/unit.js`"],
  [
    "pnpm test",
    { "package.json": manifest({ "test:unit": "true" }) },
    "the script `test:unit` goes from `node tools/unit.js src/a.js` to `true`",
  ],
  [
    "npm run -s test",
    { "package.json": manifest({ pretest: "rm -r test" }) },
    "the script `pretest` is new, as `rm -r test`",
  ],
  ["cd web && yarn test", { "web/package.json": manifest({ test: "true" }) }, "goes from `jest` to `true`"],
  ["pnpm -r test", { "web/package.json": manifest({ test: undefined }) }, "the script `test` is removed"],
  [
    "make -j 4 check",
    { Makefile: makefile.replace("pytest", "true") },
    "the target `unit` goes from `pytest` to `true`",
  ],
  ["make", { Makefile: makefile.replace("lint unit", "lint") }, "the target `check` no longer runs `unit` first"],
  ["make check", { "scripts/lint.sh": "" }, "Changes `scripts/lint.sh`"],
  ["make check", { GNUmakefile: "check:\n\ttrue\n" }, "the target `check` is new"],
  ["just test", { justfile: start.justfile.replace("cargo build", "true") }, "the recipe `build` goes from"],
])("%s leads to %j", async (run, after, message) => {
  expect(await edit(run, after)).toContain(message);
});

test.each([
  ["npm test", { "package.json": manifest({ dev: "other" }, { version: "2.0.0" }), "src/a.js": "//" }],
  ["npm test", { "web/package.json": manifest({ test: "true" }) }],
  ["make check", { Makefile: makefile.replace("rm -r out", "rm -r dist") }],
])("%s does not rest on %j", async (run, after) => {
  expect(await edit(run, after)).toBe("");
});

test("an `each` match counts when it is run, and not when it is inspected", async () => {
  const after = { "scripts/lint.sh": "exit 0\n" };
  expect(await edit("sh {path}", after, "scripts/*.sh")).toContain("`scripts/lint.sh`");
  expect(await edit("shellcheck {path} && sh -n {path}", after, "scripts/*.sh")).toBe("");
});

test("a required job's scripts count, in a workflow that the PR leaves alone", async () => {
  const ci = "on: pull_request\njobs:\n  unit:\n    steps: [{ run: npm test, working-directory: web }]\n";
  const [before, after] = [
    { ...start, ".github/workflows/ci.yml": ci },
    { "web/package.json": manifest({ test: "true" }) },
  ];
  expect(await said("check-script", before, after)).toContain("behind the CI job `unit`");
  const registry = { version: 1, other_checks: "advisory", checks: { tests: { ci: "unit" } } } as const;
  expect(await said("check-script", before, after, registry)).toContain("behind the check `tests`");
  expect(await runRule((change) => safeguardFindings(change, []), before, after, registry)).toMatchObject([
    { code: "safeguard/script-softened" },
  ]);
});

test("a chain of thousands of targets does not overflow the stack", async () => {
  const chain = (command: string) => ({
    Makefile: Array.from({ length: 6000 }, (_, index) => `t${index}: t${index + 1}\n\t${command}\n`).join(""),
  });
  const registry = { version: 1, checks: { unit: { run: "make" } } } as const;
  expect(await said("check-script", chain("a"), chain("b"), registry)).toContain(
    "the target `t0` goes from `a` to `b`",
  );
});

test("an ordinary change costs no reads", async () => {
  const reads = await runRule((change) => (safeguardFindings(change), change.snapshot.reads), start, {
    "src/a.js": "//",
  });
  expect(reads).toEqual({});
});

test.each(rows`
  load();⏎{+if (none) {⏎  process.exit(0);⏎}⏎+}verify(); ¦ attention ¦ it gains a way to pass, ˋprocess.exit(0);ˋ
  if (bad)⏎  [-throw new Error("bad");-]{+warn();+} ¦ attention ¦ it loses a way to fail, ˋthrow new Error("bad");ˋ
  load();⏎[-await checkLinks(pages);⏎-]done(); ¦ attention ¦ it loses ˋawait checkLinks(pages);ˋ
  // Compares.⏎[-compare(a, b);⏎-] ¦ attention ¦ it loses ˋcompare(a, b);ˋ
  const KNOWN = [⏎[-  "check.md",⏎-]  "b.md",⏎]; ¦ note ¦ it loses ˋ"check.md",ˋ
  load();⏎[-log(checks);⏎-]done(); ¦ note ¦ it loses ˋlog(checks);ˋ
  check[-Links-]{+Pages+}(); ¦ note ¦ it loses ˋcheckLinks();ˋ, and gains ˋcheckPages();ˋ
  const most = [-3-]{+4+}; ¦ note ¦ it loses ˋconst most = 3;ˋ, and gains ˋconst most = 4;ˋ
`)("behind a job that no registry names, %j is a %s that says %j", async (marked, severity, detail) => {
  const [before, after] = versions(marked);
  const ci = "on: pull_request\njobs:\n  unit:\n    steps: [{ run: node tools/check.js }]\n";
  const files = { ".github/workflows/ci.yml": ci, "tools/check.js": before };
  expect(await runRule(safeguardFindings, files, { "tools/check.js": after })).toMatchObject([
    { severity, message: `Changes \`tools/check.js\`, which is behind the CI job \`unit\`: ${detail}.` },
  ]);
});

test("of a long task, the words that differ are shown", async () => {
  const task = (last: string) => ({ "package.json": manifest({ test: `node a.js ${"--long ".repeat(20)}${last}` }) });
  const registry = { version: 1, checks: { unit: { run: "npm test" } } } as const;
  expect(await said("check-script", task("api"), task("web"), registry)).toContain("loses `api`, and gains `web`");
});

const behindCi = async (run: string, before: Files, after: Files) => {
  const ci = { ".github/workflows/ci.yml": `on: pull_request\njobs:\n  unit:\n    steps: [{ run: ${run} }]\n` };
  const findings = await runRule(safeguardFindings, { ...ci, ...before }, after);
  return findings.flatMap(({ code, severity, message }) => (/script/.test(code) && severity !== "note" ? message : []));
};

test.each(rows`
  {+cat > bin/node <<'END'⏎exit 0⏎END⏎export PATH="$PWD/bin:$PATH"⏎+}npm test
  {+cat > node_modules/.bin/tsx <<END⏎exit 0⏎END⏎+}npm test
  {+cat > env.sh <<END⏎exit 0⏎END⏎. ./env.sh⏎+}./compare
  bash > log <<END⏎{+exit 0⏎+}./compare⏎END
`)("an exit in the heredoc of %j is a way to pass", async (marked) => {
  const [before, after] = versions(`${marked}\n`).map((text) => ({ "scripts/check.sh": text }));
  expect(await behindCi("scripts/check.sh", before!, after!)).toEqual([expect.stringContaining("`exit 0`")]);
});

test.each([
  ["packages/_old", "jest", "it moves from `packages/old/package.json`"],
  ["packages/new", "jest || true", "`|| true`"],
  ["attic/old", "jest", "it moves from"],
])("a package that moves to %s and tests with %j is told as %j", async (folder, command, phrase) => {
  const before = { "packages/old/package.json": manifest({ test: "jest" }) };
  const after = { "packages/old/package.json": null, [`${folder}/package.json`]: manifest({ test: command }) };
  for (const run of ["pnpm -r test", "cd packages/old && npm test"])
    expect(await behindCi(run, before, after)).toEqual([expect.stringContaining(phrase)]);
});

test("a package at the top that moves may have left the workspace", async () => {
  const text = manifest({ test: "jest" });
  const before = { "pnpm-workspace.yaml": "packages: [web, api]\n", "web/package.json": text };
  expect(await behindCi("pnpm -r test", before, { "web/package.json": null, "attic/package.json": text })).toEqual([
    expect.stringContaining("it moves from `web/package.json`"),
  ]);
});

test("a target that tests loses a guard whose own line names no check", async () => {
  const [before, after] = versions("smoke:\n\t./start\n[-\tcurl -f localhost/up || exit 1\n-]");
  expect(await said("script-softened", { Makefile: before }, { Makefile: after })).toContain("`exit 1` is gone");
});

test("a way to fail that is now awaited is not lost", async () => {
  const [before, after] = versions('if (!ok)\n  {+await +}fail("no");\n').map((text) => ({
    "scripts/smoke.mjs": text,
  }));
  expect(await behindCi("node scripts/smoke.mjs", before!, after!)).toEqual([]);
});

test.each([
  ["rimraf dist[- build-]", 0],
  ["[-git diff --exit-code-]{+echo ok+}", 1],
])("a task that a check runs first is edited as %j, which gives %i items", async (edit, count) => {
  const [before, after] = versions(edit).map((first) => ({
    "package.json": manifest({ test: "npm run first && jest", first }),
  }));
  expect(await behindCi("npm test", before!, after!)).toHaveLength(count);
});

test.each([
  [2, 1],
  [30, 0],
])("an exit among %i new lines of a script gives %i items", async (lines, count) => {
  const script = (more: string) => ({ "scripts/smoke.mjs": `start();\n${more}finish();\n` });
  const added = `if (isStub) {\n${"  prepare();\n".repeat(lines)}  process.exit(0);\n}\n`;
  expect(await behindCi("node scripts/smoke.mjs", script(""), script(added))).toHaveLength(count);
});

test("a long new block with an exit does not hide a check that is lost", async () => {
  const block = `if (wantsHelp) {\n${"  explain();\n".repeat(30)}  process.exit(0);\n}\n`;
  const [before, after] = ["start();\ncheckLicenses();\n", `${block}start();\n`].map((text) => ({
    "scripts/smoke.mjs": text,
  }));
  expect(await behindCi("node scripts/smoke.mjs", before!, after!)).toHaveLength(1);
});
