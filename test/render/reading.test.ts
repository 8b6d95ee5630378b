import { describe, expect, test } from "vitest";
import { hasSomethingToSay, renderMarkdown } from "../../src/render/markdown.ts";
import { judge, registryFile } from "../support/gate.ts";
import type { Files } from "../support/repo.ts";

const lines = (amount: number, name = "value") =>
  Array.from({ length: amount }, (_, n) => `export const ${name}${n} = ${n};\n`).join("");
const firstOf = async (before: Files, after: Files) =>
  (await judge(before, after)).reading.first.map(({ path, reason }) => `${path}: ${reason}`);

async function roleOf(path: string, before: string | null, after: string) {
  const { first, rest } = (await judge(before === null ? { x: "" } : { [path]: before }, { [path]: after })).reading;
  return first.length > 0 ? "source" : rest[0]?.role;
}

test("a finding, a risk rule and a sensitive area come before size, and the bulk is passed over", async () => {
  const report = await judge(
    {
      ...registryFile({ generated: ["api/**"], rules: [{ name: "money", paths: ["ledger/**"], risk: "high" }] }),
      ".gitattributes":
        "\uFEFF*.png binary\r\nschema/*.ts linguist-generated=true\r\nschema/own.ts -linguist-generated\r\n",
      "old/moved.ts": lines(300, "moved"),
      "src/indented.ts": lines(300, "indented"),
    },
    {
      "deploy/job.yml": "apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: a\nspec:\n  schedule: '* * * * *'\n",
      "ledger/charge.ts": lines(2, "charge"),
      "ledger/charge.test.ts": lines(90, "case"),
      "src/auth/session.ts": lines(1, "session"),
      "src/author.ts": lines(3, "author"),
      "src/engine.ts": lines(150),
      "schema/own.ts": lines(20, "own"),
      "old/moved.ts": null,
      "new/moved.ts": lines(300, "moved"),
      "src/indented.ts": lines(300, "indented").replace(/^(?=.)/gm, "  "),
      "api/client.ts": lines(900, "client"),
      "schema/types.ts": lines(900, "type"),
      "yarn.lock": lines(900, "lock"),
      "docs/guide.md": lines(900, "guide"),
    },
  );
  expect(report.reading.first.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
    "deploy/job.yml: finding `persistence/schedule`",
    "ledger/charge.ts: high risk",
    "src/auth/session.ts: authentication",
    "src/engine.ts: most changed",
    "schema/own.ts: new file",
  ]);
  const markdown = renderMarkdown(report);
  expect(markdown).toContain("13 files changed, +4,172 −300 · high risk (`ledger/charge.ts`, rule `money`)");
  expect(markdown).toContain(
    "Can be passed over: 1 moved unchanged, 1 only reformatted (600 lines), 2 generated (1,800 lines), 1 lock file",
  );
});

test("code that only moved between files, comments and markup weigh little", async () => {
  const before = { "src/all.ts": lines(300, "kept") + lines(100, "split"), "src/notes.ts": lines(1) };
  const after = {
    "src/all.ts": lines(300, "kept"),
    "src/split.ts": lines(100, "split"),
    "src/notes.ts": lines(1) + "// A remark.\n".repeat(200),
    "src/look.css": "a { color: red }\n".repeat(80),
    "src/logic.ts": lines(30, "logic"),
  };
  const first = await firstOf(before, after);
  expect(first[0]).toBe("src/logic.ts: most changed");
  expect(first.join()).not.toContain("notes.ts");
});

test("tests that a finding names do not crowd out the code", async () => {
  const tests = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`test/${n}.test.ts`, `it("case ${n}", () => {});\n`]));
  const gone = Object.fromEntries(Object.keys(tests).map((path) => [path, null]));
  expect(await firstOf(tests, { ...gone, "src/a.ts": lines(5) })).toEqual([
    "test/1.test.ts: finding `safeguard/tests-deleted`",
    "src/a.ts: most changed",
  ]);
});

test("code whose diff nobody is shown is named", async () => {
  expect(await firstOf({ x: "" }, { "a.rb": "x = '\0'\n", "logo.png": "\0" })).toEqual(["a.rb: its diff is not shown"]);
});

describe("formatting", () => {
  test.each([
    ["indentation", "a.ts", "if (a) {\nb();\n}\n", "if (a) {\n  b();\n}\n"],
    ["a wrapped call", "a.ts", "f(a, b);\n", "f(\n  a,\n  b,\n);\n"],
    ["a wrapped chain", "a.js", "a.b().c();\n", "a\n  .b()\n  .c();\n"],
    ["spacing and line ends", "a.go", "x:=a+b\n", "x := a + b\r\n"],
    ["spacing in Python", "a.py", "def f(a,b):\n    return a+b\n", "def f(a, b):\n\n    return a + b\n"],
    ["a stylesheet's indentation", "a.css", "a {\ncolor: red;\n}\n", "a {\n  color: red;\n}\n"],
  ])("is passed over: %s", async (_, path, before, after) =>
    expect(await roleOf(path, before, after)).toBe("formatting"),
  );

  test.each([
    ["Python's indentation", "a.py", "if a:\n    b()\nc()\n", "if a:\n    b()\n    c()\n"],
    ["a tuple", "a.py", "a = (\n    1\n)\n", "a = (\n    1,\n)\n"],
    ["YAML's indentation", "a.yml", "a:\n  b: 1\nc: 2\n", "a:\n  b: 1\n  c: 2\n"],
    ["a recipe's tab", "Makefile", "a:\n\tb\n", "a:\n  b\n"],
    ["a shell's argument", "a.sh", "rm -r /tmp/a\n", "rm -r / tmp/a\n"],
    ["a string", "a.ts", 'f("a b");\n', 'f("a  b");\n'],
    ["a long string", "a.ts", "f(`\na\n`);\n", "f(`\n  a\n`);\n"],
    ["a regular expression", "a.ts", "a = /b +/;\n", "a = /b+/;\n"],
    ["a break after return", "a.js", "return a;\n", "return\na;\n"],
    ["code drawn into a comment", "a.ts", "// Check.\ncheck();\n", "// Check. check();\n"],
    ["lines in another order", "a.ts", "check();\nrun();\n", "run();\ncheck();\n"],
    ["a selector", "a.css", "a .b {}\n", "a.b {}\n"],
  ])("is not what changed: %s", async (_, path, before, after) =>
    expect(await roleOf(path, before, after)).not.toBe("formatting"),
  );
});

test.each([
  ["src/verify-token.ts", "source"],
  ["Dockerfile.dev", "source"],
  ["api/user.proto", "source"],
  ["pkg/a_test.go", "test"],
  ["tests/data/input.json", "test"],
  ["conftest.py", "test"],
  ["vendor/a/b.go", "generated"],
  ["api/user.pb.go", "generated"],
  ["web/pnpm-lock.yaml", "lock"],
  ["examples/a.ts", "other"],
  ["README", "docs"],
  ["tsconfig.json", "config"],
])("%s is %s", async (path, role) => expect(await roleOf(path, null, "a = 1\n")).toBe(role));

test("only a header that was there before makes a file generated", async () => {
  const header = "// Code generated by a tool. DO NOT EDIT.\n";
  expect(await roleOf("a.go", `${header}a = 1\n`, `${header}a = 2\n`)).toBe("generated");
  expect(await roleOf("a.go", "a = 1\n", `${header}a = 2\n`)).toBe("source");
});

test.each([
  [true, { "src/a.ts": lines(2) }],
  [false, { "src/a.ts": lines(2), "src/a.test.ts": lines(1) }],
  [false, { "src/a.ts": `${lines(1)}// A remark.\n` }],
  [false, { "README.md": "Words\n", "a.css": "a {}\n" }],
  [true, { "src/lib.rs": "fn a() {}\n" }],
  [false, { "src/lib.rs": "fn a() {}\n#[test]\nfn b() {}\n" }],
])("source changed and no test did is %s of %j", async (untested, after) => {
  const report = await judge({ "src/a.ts": lines(1) }, after);
  expect([report.reading.untested, renderMarkdown(report).includes("no test did")]).toEqual([untested, untested]);
});

test("the most changed file is listed though it is the last of many with another reason", async () => {
  const guarded = { ".claude/a.md": "a\n", ".claude/b.md": "b\n", ".claude/c.md": "c\n", ".claude/z.ts": lines(90) };
  const others = Object.fromEntries([1, 2, 3].map((n) => [`src/${n}.ts`, lines(30, `c${n}`)]));
  expect(await firstOf({ x: "" }, { ...guarded, ...others })).toContain(
    ".claude/z.ts: finding `safeguard/agent-instructions`",
  );
});

test("an agent's instructions are to be read first, though their edit is only a note", async () => {
  const report = await judge(
    { "AGENTS.md": "One.\n", "tests/AGENTS.md": "One.\n" },
    { "AGENTS.md": "Two.\n", "tests/AGENTS.md": "Two.\n", "src/a.ts": lines(30) },
  );
  expect(hasSomethingToSay(report)).toBe(true);
  expect(report.findings.find(({ path }) => path === "AGENTS.md")?.severity).toBe("note");
  expect(report.reading.first.map(({ path }) => path)).toEqual(["AGENTS.md", "tests/AGENTS.md", "src/a.ts"]);
});
