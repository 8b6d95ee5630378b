import { expect, test } from "vitest";
import { definitionOf } from "../../src/findings/finding.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";

const start = { "README.md": "Hello\n" };

test.each([
  [".github/review-gate.yml", "safeguard/registry"],
  [".GitHub/Review-Gate.yml", "safeguard/registry"],
  [".github/review-gate", "safeguard/registry"],
  [".github/workflows/ci.yml", "safeguard/workflow"],
  [".github/actions/setup/index.js", "safeguard/workflow"],
  ["ci/setup/action.yaml", "safeguard/workflow"],
  ["AGENTS.md", "safeguard/agent-instructions"],
  ["packages/api/claude.md", "safeguard/agent-instructions"],
  ["AGENTſ.md", "safeguard/agent-instructions"],
  [".claude/rules/deploy.md", "safeguard/agent-instructions"],
  [".codex/hooks.json", "safeguard/agent-instructions"],
  [".mcp.json", "safeguard/agent-instructions"],
  [".github/copilot-instructions.md", "safeguard/agent-instructions"],
  ["web/.cursor/rules/style.mdc", "safeguard/agent-instructions"],
  [".review-gate/retry/assignment.json", "safeguard/assignment"],
])("%s needs an approval, even as a generated file", async (path, code) => {
  const findings = await runRule(safeguardFindings, start, { [path]: "{}\n" }, { version: 1, generated: ["**"] });
  expect(findings).toContainEqual(expect.objectContaining({ code, path, severity: "attention" }));
  expect(definitionOf(code)?.needsApproval).toBe(true);
});

test.each(
  [
    "a/AGENTS.override.md CLAUDE.local.md GEMINI.md .claude-plugin/a .agent/a .agents/a .gemini/a .windsurf/a .clinerules .roo/a",
    ".kilocode/a .kiro/a .junie/a .amazonq/a .continue/a .opencode/a .openhands/a .qwen/a .augment/a .devin/a .factory/a .trae/a",
    ".cursorrules .cursorignore .windsurfrules .roomodes .roorules .goosehints .aider.conf.yml a/.vscode/mcp.json AGENT.md QWEN.md",
    "WARP.md opencode.json opencode.jsonc .rules .github/copilot/a .github/instructions/a .github/prompts/a .github/agents/a",
    ".github/chatmodes/a .github/skills/a .github/hooks/a",
  ].flatMap((line) => line.split(" ")),
)("%s tells an agent what to do, and a name that only ends like it does not", async (path) => {
  const codes = async (name: string) =>
    (await runRule(safeguardFindings, start, { [name]: "{}\n" })).map(({ code }) => code);
  expect(await codes(path)).toEqual(["safeguard/agent-instructions"]);
  expect(await codes(`my${path.replace("a/", "")}`)).toEqual([]);
});

test("look-alikes are not guarded", async () => {
  const paths = [
    "src/agents.ts",
    "docs/agent.md",
    "SUBAGENTS.md",
    "app/agents.md/route.ts",
    ".github/dependabot.yml",
    "examples/.github/workflows/ci.yml",
    "transaction.yml",
    ".review-gate/retry/review.md",
  ];
  expect(await runRule(safeguardFindings, start, Object.fromEntries(paths.map((path) => [path, "x\n"])))).toEqual([]);
});

test("a deletion and a rename out of a guarded place are seen, in one finding", async () => {
  const findings = await runRule(
    safeguardFindings,
    { "AGENTS.md": "Run the tests.\n", "CLAUDE.md": "Be brief.\n" },
    { "AGENTS.md": null, "CLAUDE.md": null, "notes.txt": "Be brief.\n" },
  );
  expect(findings.map(({ message }) => message)).toEqual([
    "Changes what coding agents are told or allowed: `AGENTS.md` (deleted); `notes.txt` (renamed from `CLAUDE.md`).",
  ]);
});

test("a symlink in place of an agent's folder is guarded", async () => {
  const findings = await runRule(safeguardFindings, start, { ".claude": { symlink: "docs" } });
  expect(findings.map(({ code }) => code)).toContain("safeguard/agent-instructions");
});
