import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { templates } from "../../src/generated/templates.ts";
import { withStopHook } from "../../src/setup/init/agent-files.ts";
import { choose } from "../../src/setup/init/choices.ts";
import { openProject } from "../../src/setup/project.ts";
import { cli } from "../support/cli.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";
import { ACTION, CI, GATE, initialized, job, REGISTRY, WAKE, workflow } from "./support.ts";

const everything = ["--hooks", "--roles", "--self-promotion", "alice"];

describe("with no terminal and no flags", () => {
  test("it writes the shipped workflows, and puts the placeholder first among the things to do", async () => {
    const repo = makeRepo({ [CI]: workflow("pull_request", { test: job("npm test") }) }, "trunk");
    const { files, nextSteps } = (await cli(repo.dir, ["init", "--format", "json"])).json();
    expect(files).toEqual([REGISTRY, GATE, WAKE, "AGENTS.md"].map((path) => ({ path, outcome: "created" })));
    expect(repo.read(GATE)).toBe(templates["review-gate.yml"]);
    expect(repo.read(WAKE)).toBe(templates["review-gate-wake.yml"]);
    expect(parse(repo.read(REGISTRY)).self_promotion).toBeUndefined();
    expect(nextSteps[0]).toContain("Replace `OWNER/review-gate@SHA`");
    expect(nextSteps.join("\n")).toMatch(/self_promotion[^]*Merge[^]*`review-gate\/trunk`.*direct pushes/);

    await cli(repo.dir, ["init", "--action", ACTION]);
    expect(repo.read(GATE)).toBe(templates["review-gate.yml"].replace("OWNER/review-gate@SHA", ACTION));
  });

  test("it works before the first commit, and from a subfolder", async () => {
    const repo = makeRepo().write({ "src/a.txt": "a" });
    expect((await cli(join(repo.dir, "src"), ["init", "--action", ACTION])).code).toBe(0);
    expect((await cli(repo.dir, ["doctor", "--offline", "--format", "json"])).json().findings).toEqual([]);
  });
});

describe("what is there stays", () => {
  test("a second run changes nothing", async () => {
    const { repo } = await initialized({}, ...everything);
    repo.commit();
    const { files } = (await cli(repo.dir, ["init", "--private", ...everything, "--format", "json"])).json();
    expect(files.map(({ outcome }) => outcome)).toEqual(Array(13).fill("kept"));
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("a registry, a role and a gate workflow under another name are kept", async () => {
    const own = {
      [REGISTRY]: "version: 1\napprovals: 2\n",
      ".claude/agents/mapper.md": "mine",
      ".github/workflows/gate.yaml": templates["review-gate.yml"].replace("OWNER/review-gate@SHA", "x/review-gate@v1"),
    };
    const { repo, stdout } = await initialized(own, ...everything);
    for (const [path, text] of Object.entries(own)) expect(repo.read(path)).toBe(text);
    expect(existsSync(join(repo.dir, GATE))).toBe(false);
    expect(stdout).toContain("See that it holds `self_promotion: [alice]`");
  });

  test("AGENTS.md keeps its byte-order mark, accents and line ends", async () => {
    const { repo } = await initialized({ "AGENTS.md": "\uFEFF# Règles\r\nBe brief." });
    const block = (await initialized({})).repo.read("AGENTS.md").replaceAll("\n", "\r\n");
    expect(repo.read("AGENTS.md")).toBe(`\uFEFF# Règles\r\nBe brief.\r\n\r\n${block}`);
  });

  test("an AGENTS.md that links to CLAUDE.md stays a link", async () => {
    const { repo, stdout } = await initialized({ "CLAUDE.md": "Rules\n", "AGENTS.md": { symlink: "CLAUDE.md" } });
    expect(lstatSync(join(repo.dir, "AGENTS.md")).isSymbolicLink()).toBe(true);
    expect(repo.read("CLAUDE.md")).toMatch(/^Rules\n\n## Review Gate\n[^]*review-gate run/);
    expect(stdout).not.toContain("@AGENTS.md");
  });

  test.each([
    { why: "line 2", files: { ".claude/settings.json": '{\n  "hooks" {}\n}' }, flags: ["--hooks"] },
    {
      why: "`hooks.Stop` that is not a list",
      files: { ".codex/hooks.json": '{"hooks":{"Stop":1}}' },
      flags: ["--hooks"],
    },
    { why: "not UTF-8", files: { "AGENTS.md": Buffer.from("é", "latin1") }, flags: [] },
    { why: "is a symlink", files: { ".claude": { symlink: scratchFolder() } }, flags: ["--roles", "claude"] },
    { why: "not a Markdown file", files: { "AGENTS.md": { symlink: ".git/config" } }, flags: [] },
    { why: "`--copilot` needs `--action`", files: {}, flags: ["--copilot"] },
    { why: "full 40 hex digits", files: {}, flags: ["--action", "acme/review-gate@v1"] },
    { why: "not a GitHub login", files: {}, flags: ["--self-promotion", "a/b"] },
    { why: "not `cursor`", files: {}, flags: ["--hooks", "cursor"] },
  ])("a refusal writes nothing: $why", async ({ why, files, flags }) => {
    const repo = makeRepo(files);
    const { code, stderr } = await cli(repo.dir, ["init", ...flags]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(why)]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("a committed file outside a sparse checkout is not written afresh", async () => {
    const repo = makeRepo({ ".claude/agents/reviewer.md": "mine", "src/a.txt": "" });
    repo.git("sparse-checkout", "set", "src");
    const { code, stderr } = await cli(repo.dir, ["init", "--roles"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("reviewer.md` is outside this sparse checkout")]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("a dry run writes nothing", async () => {
    const repo = makeRepo({});
    const { files } = (await cli(repo.dir, ["init", "--dry-run", "--format", "json"])).json();
    expect(files[0].text).toContain("version: 1");
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("files that git would ignore are pointed out", async () => {
    const { stdout } = await initialized({ ".gitignore": ".claude/\n" }, "--hooks", "claude");
    expect(stdout).toContain("Git ignores `.claude/settings.json`");
  });
});

describe("the Stop hook", () => {
  const ours = { hooks: [{ type: "command", command: "review-gate hook stop", timeout: 60 }] };
  const theirs = { hooks: [{ type: "command", command: "say done" }] };
  const pretty = (value, indent: string | number = 2) => `${JSON.stringify(value, null, indent)}\n`;

  test.each([
    { before: null, after: pretty({ hooks: { Stop: [ours] } }) },
    { before: "", after: pretty({ hooks: { Stop: [ours] } }) },
    { before: pretty({ a: 1 }, 4), after: pretty({ a: 1, hooks: { Stop: [ours] } }, 4) },
    { before: pretty({ hooks: { Stop: [] } }), after: pretty({ hooks: { Stop: [ours] } }) },
    {
      before: `\uFEFF${pretty({ hooks: { Stop: [theirs] }, z: 1 }, "\t").replaceAll("\n", "\r\n")}`,
      after: `\uFEFF${pretty({ hooks: { Stop: [theirs, ours] }, z: 1 }, "\t").replaceAll("\n", "\r\n")}`,
    },
  ])("follows the file's layout: $before", ({ before, after }) => {
    expect(withStopHook("settings.json", before)).toBe(after);
    expect(withStopHook("settings.json", after)).toBe(after);
  });

  test("leaves comments and the line before it as they were", () => {
    const start = '{\n  // mine\n  "permissions": {"allow": ["Bash(ls)",   "Read"]}';
    expect(withStopHook("settings.json", `${start}\n}\n`).startsWith(`${start},\n  "hooks": {`)).toBe(true);
  });
});

test("role files say the same for both tools, pin no model, and only the implementer may write", async () => {
  const { repo } = await initialized({}, "--roles");
  for (const role of ["mapper", "implementer", "reviewer"]) {
    const [, header, body] = repo.read(`.claude/agents/${role}.md`).split("---\n");
    const { tools, ...shared } = parse(header);
    expect(Object.keys(shared)).toEqual(["name", "description"]);
    expect(tools).toBe(role === "implementer" ? undefined : "Read, Grep, Glob");
    expect({ ...parseToml(repo.read(`.codex/agents/${role}.toml`)) }).toEqual({
      ...shared,
      sandbox_mode: role === "implementer" ? "workspace-write" : "read-only",
      developer_instructions: body.trimStart(),
    });
  }
});

describe("wiring", () => {
  const files = {
    [CI]: workflow("pull_request", { test: job() }).replace("name: CI", "name: C++ [fast]"),
    ".github/workflows/nightly.yml": workflow("{ schedule: [{ cron: 0 0 * * * }] }", { slow: job() }),
  };

  test("a private repository's gate lets a first start pass, and hears of pushes itself", async () => {
    const { repo } = await initialized(files, "--private");
    const { on, jobs } = parse(repo.read(GATE));
    expect(on.workflow_run).toEqual({ workflows: ["**"], types: ["requested", "in_progress", "completed"] });
    expect(on.pull_request_target).toEqual(parse(templates["review-gate-wake.yml"]).on.pull_request);
    expect(jobs.evaluate.concurrency).toContain("github.event.pull_request.head.sha");
    expect(Object.keys(parse(repo.read(WAKE)).on)).toEqual(["pull_request_review", "merge_group", "push"]);
    expect((await cli(repo.dir, ["doctor", "--offline", "--format", "json"])).json().findings).toEqual([]);
  });

  test("CI outside GitHub Actions wakes it too", async () => {
    const { repo } = await initialized({});
    expect(parse(repo.read(GATE)).on).toMatchObject({ status: null, check_run: null });
  });
});

describe("in a terminal", () => {
  async function interview(answers: string[], given = {}) {
    const [asked, said] = [[], []];
    const choices = await choose(await openProject(makeRepo({}).dir), given, {
      ask: async (question) => (asked.push(question), answers.shift() ?? ""),
      say: (text) => said.push(text),
    });
    return { choices, asked, said };
  }

  test("it asks again after an answer it cannot use", async () => {
    const { choices, said } = await interview(["nonsense", ACTION, "Y", "@alice", "docs", "both", " codex "]);
    expect(choices).toMatchObject({
      action: ACTION,
      private: true,
      selfPromotion: ["alice"],
      exempt: ["docs"],
      hooks: ["codex", "claude"],
      roles: ["codex"],
    });
    expect(said).toEqual([expect.stringContaining("40 hex digits")]);
  });

  test("a flag answers its question, and Enter takes the safe answer", async () => {
    const { choices, asked } = await interview([], { action: ACTION, hooks: [] });
    expect(asked).toHaveLength(5);
    expect(choices).toMatchObject({ private: false, selfPromotion: [], roles: [] });
  });
});
