import { expect, test } from "vitest";
import { checkRoleFile, isRoleFile } from "../../src/rules/roles/check.ts";
import { roleFindings } from "../../src/rules/roles/findings.ts";
import { runRule } from "../support/change.ts";

const codex = (name: string, more = "") =>
  `name = "${name}"\ndescription = "Does a job"\ndeveloper_instructions = "Be exact."\n${more}\n`;
const claude = (name: string, more = "") => `---\nname: ${name}\ndescription: Does a job\n${more}\n---\nBe exact.\n`;
const [CODEX, CLAUDE, CONFIG] = [".codex/agents/a.toml", ".claude/agents/team/a.md", ".codex/config.toml"];

test.each([
  [CODEX, codex("reviewer", 'sandbox_mode = "read-only"\nfuture_key = 1'), []],
  [CODEX, codex("implementer", 'sandbox_mode = "workspace-write"'), []],
  [CODEX, codex("review_fixer", 'sandbox_mode = "workspace-write"'), []],
  [CODEX, codex("repo_mapper", 'sandbox_mode = "workspace-write"'), ["write-access:4"]],
  [CODEX, codex("worker", 'model = "some-model"'), ["pinned-model:4"]],
  [CODEX, codex("worker", 'sandbox_mode = "readonly"'), ["may-not-load:4"]],
  [CODEX, 'name = "a"\ndescription = " "\n', ["missing-key:2", "missing-key:1"]],
  [CODEX, 'name = "a"\ndescription = oops\n', ["invalid:2"]],
  [CONFIG, 'model = "some-model"\n[profiles.wild]\nsandbox_mode = "danger-full-access"', []],
  [CONFIG, '\nsandbox_mode = "danger-full-access"', ["full-access:2"]],
  [CLAUDE, claude("reviewer", "tools: Read, Grep, Bash(git diff:*)\nmodel: inherit"), []],
  [CLAUDE, claude("reviewer", "disallowedTools: [Write, Edit]"), []],
  [CLAUDE, claude("reviewer", "tools: Read, Edit"), ["write-access:4"]],
  [CLAUDE, claude("code-reviewer"), ["write-access:1"]],
  [CLAUDE, claude("Big Worker"), ["may-not-load:2"]],
  [CLAUDE, "---\nname: worker\n---\n", ["missing-key:1"]],
  [CLAUDE, "---\nname: worker\n", ["invalid:1"]],
  [CLAUDE, claude("worker", "name: twice"), ["invalid:4"]],
  [CLAUDE, "---\nname: worker\ndescription: Use when: asked\nmodel: opus\n---\n", ["may-not-load:3", "pinned-model:4"]],
  [CLAUDE, "# Worker\n", ["may-not-load:1"]],
  [".claude/agents/README.md", "# Our roles\n", []],
  ["C:\\drafts\\mapper.toml", codex("mapper", 'sandbox_mode = "danger-full-access"'), ["write-access:4"]],
])("%s holding %j gives %j, however it is saved", (path, text, expected) => {
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`])
    expect(checkRoleFile(path, saved).map(({ code, line }) => `${code.replace("roles/", "")}:${line}`)).toEqual(
      expected,
    );
});

test("role files are known by how their path ends", () => {
  const paths = [`/home/me/${CODEX}`, "app\\.claude\\agents\\a.md", CONFIG, ".claude/commands/a.md", "config.toml"];
  expect(paths.map(isRoleFile)).toEqual([true, true, true, false, false]);
});

test("a role that the project configuration declares needs no name of its own", async () => {
  const role = { [CODEX]: 'developer_instructions = "Be exact."\n' };
  const config = '[agents.a]\ndescription = "Does a job"\nconfig_file = "agents/a.toml"\n';
  expect(await runRule(roleFindings, { [CONFIG]: config }, role)).toEqual([]);
  expect(await runRule(roleFindings, { [CONFIG]: "" }, role)).toMatchObject([
    { severity: "block" },
    { severity: "block" },
  ]);
});

test("a PR answers for the choices that it brings, and not for those already made", async () => {
  const before = { [CLAUDE]: claude("reviewer", "model: opus\ntools: Read"), [CODEX]: "broken" };
  const findings = await runRule(roleFindings, before, {
    [CLAUDE]: claude("reviewer", "model: opus\ntools: Write"),
    [CODEX]: null,
  });
  expect(findings).toMatchObject([{ code: "roles/write-access", severity: "attention", path: CLAUDE }]);
});

test("the same advice on many roles is one finding, which ignoring one path does not hide", async () => {
  const roles = Object.fromEntries(
    ["a", "b", "c", "d", "e", "f"].map((name) => [`.codex/agents/${name}.toml`, codex(name, 'model = "m"')]),
  );
  const findings = await runRule(roleFindings, { x: "" }, roles, {
    version: 1,
    ignore: [{ code: "roles/*", paths: [CODEX] }],
  });
  expect(findings).toMatchObject([
    { path: ".codex/agents/b.toml", message: expect.stringContaining("`.codex/agents/f.toml`") },
  ]);
});
