import { expect, test } from "vitest";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import { said } from "./support.ts";

const SETTINGS = ".claude/settings.json";
const role = (more: string) => `---\nname: a\ndescription: b\n${more}\n---\n`;

test.each([
  [SETTINGS, "{}", '{ "permissions": { "allow": ["Bash(*)"] } } // ours', "`permissions.allow` gains `Bash(*)`"],
  [SETTINGS, '{ "permissions": { "deny": ["Read(.env)"] } }', "{}", "`permissions.deny` loses `Read(.env)`"],
  [
    SETTINGS,
    "{}",
    '{ "permissions": { "defaultMode": "bypassPermissions" } }',
    '`permissions.defaultMode` becomes `"bypassPermissions"`',
  ],
  [SETTINGS, '{ "sandbox": { "enabled": true } }', "{}", "`sandbox.enabled: true` is dropped"],
  [".mcp.json", "{}", '{ "mcpServers": { "db": { "command": "db" } } }', "the MCP server `db` is added"],

  [
    ".codex/config.toml",
    'sandbox_mode = "read-only"',
    'sandbox_mode = "workspace-write"',
    '`sandbox_mode` becomes `"workspace-write"`',
  ],
  [
    ".codex/config.toml",
    "",
    "[sandbox_workspace_write]\nnetwork_access = true",
    "`sandbox_workspace_write.network_access` becomes `true`",
  ],
  [".claude/agents/a.md", role("tools: Read"), role("tools: Read, Bash"), "`tools` gains `Bash`"],
  [".claude/agents/a.md", role("tools: Read"), role(""), "`tools` is dropped, which gives every tool"],
])("%s from %j to %j widens, and the reverse does not", async (path, narrow, wide, summary) => {
  expect(await said("agent-widened", { [path]: narrow }, { [path]: wide })).toBe(
    `Widens what an agent may do: ${summary}.`,
  );
  expect(await said("agent-widened", { [path]: wide }, { [path]: narrow })).toBe("");
});

test("an MCP server that points somewhere else is named, without its address", async () => {
  const at = (url: string) => ({ ".codex/config.toml": `[mcp_servers.db]\nurl = "${url}"` });
  expect(await said("agent-widened", at("a"), at("b"))).toMatch(
    /: the MCP server `db` has another command or address\.$/,
  );
});

test("deleting settings drops their limits, and deleting a role does not widen it", async () => {
  const before = {
    [SETTINGS]: '{ "permissions": { "deny": ["WebFetch"] } }',
    ".claude/agents/a.md": role("disallowedTools: Write"),
  };
  expect(await said("agent-widened", before, { ".claude": null })).toBe(
    "Widens what an agent may do: `permissions.deny` loses `WebFetch`.",
  );
});

test("a token in a saved permission is not repeated", async () => {
  const after = { [SETTINGS]: '{ "permissions": { "allow": ["Bash(TOKEN=abc123 deploy)"] } }' };
  expect(await said("agent-widened", { a: "" }, after)).toContain("`Bash(TOKEN=… deploy)`");
});

test("a symlink is shown with its target, and one that escapes leads the rest", async () => {
  const links = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`docs/${name}`, { symlink: "../README.md" }]));
  expect(await said("symlink", { "README.md": "" }, { ...links, "docs/z": { symlink: "../../outside" } })).toMatch(
    /^`docs\/z` is a new symlink to `\.\.\/\.\.\/outside`, outside the working tree\. .* Likewise in 2 more files/,
  );
});

test("a new submodule is reported with its source", async () => {
  const after = {
    "vendor/lib": { submodule: "d".repeat(40) },
    ".gitmodules": '[submodule "lib"]\n\tpath = vendor/lib\n\turl = https://user:secret@example.com/lib.git\n',
  };
  expect(await runRule(safeguardFindings, { a: "" }, after)).toMatchObject([
    { code: "safeguard/submodule", message: "Adds the submodule `vendor/lib` from `https://example.com/lib.git`." },
  ]);
});

test.each([
  ["Bash(gh api -X *)", "Bash(gh api *)", ""],
  ["Bash(gh *)", "Bash(gh api *)", "loses `Bash(gh *)`"],
  ["Read(keys/a/b)", "Read(keys/*)", "loses `Read(keys/a/b)`"],
])("where a denial of %s gives way to %s, the finding says %j", async (old, now, phrase) => {
  const denying = (rule: string) => ({ [SETTINGS]: JSON.stringify({ permissions: { deny: [rule] } }) });
  expect(/loses .*`/.exec(await said("agent-widened", denying(old), denying(now)))?.[0] ?? "").toBe(phrase);
});

test.each([
  ["test/fixtures/app/lib", "../lib", "note"],
  ["test/fixtures/app/lib", "../../../src", "attention"],
  ["src/lib", "../test/fixtures/lib", "attention"],
])("a symlink from %s to %s is told as %s", async (path, symlink, severity) => {
  expect(await runRule(safeguardFindings, { a: "" }, { [path]: { symlink } })).toMatchObject([{ severity }]);
});

test("a submodule that keeps its source in another folder is not called new", async () => {
  const at = (path: string, commit: string) => ({
    [path]: { submodule: commit.repeat(40) },
    ".gitmodules": `[submodule "lib"]\n\tpath = ${path}\n\turl = https://example.com/lib.git\n`,
  });
  expect(await said("submodule", at("old/lib", "d"), { "old/lib": null, ...at("new/lib", "e") })).toBe(
    "Moves a submodule to `new/lib`.",
  );
});
