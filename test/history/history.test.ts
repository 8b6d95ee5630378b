import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { groupWork } from "../../src/history/receipts.ts";
import { cli } from "../support/cli.ts";
import { makeRepo, scratchFolder, TestRepo, type Files } from "../support/repo.ts";

const REGISTRY = ".github/review-gate.yml";
const registry = `version: 1
checks:
  unit: { ci: test }
  changelog: { changed: CHANGELOG.md }
rules:
  - { name: code, paths: [src/**], require: [unit, changelog], except_authors: ["dependabot[bot]"] }
  - { name: agents, paths: ["**"], when: agent, evidence: [receipt] }
  - { name: unused, paths: [ios/**], require: [unit] }
generated: [dist/**]
`;

const receipt = (more = {}) => ({
  version: 1,
  subject: "Work",
  lifecycle_state: "complete",
  started_at: "2027-01-02T09:00:00Z",
  ended_at: "2027-01-02T09:20:00Z",
  continuation: { kind: "none" },
  ...more,
});

function merge(repo: TestRepo, branch: string, number: number, files: Files, meanwhile?: Files) {
  repo.branch(branch).commit(files);
  repo.git("checkout", "--quiet", "main");
  if (meanwhile) repo.commit(meanwhile, "Meanwhile");
  repo.git("merge", "--no-ff", "-m", `Merge pull request #${number} from acme/${branch}\n\nTitle ${number}`, branch);
}

const history = async (repo: TestRepo, ...flags: string[]) =>
  (await cli(repo.dir, ["history", "--format", "json", ...flags])).json();

test.each(["review", "receipt", "assignment", "assessment"])("a missing %s counts against its rule", async (kind) => {
  const repo = makeRepo({ "src/a.ts": "0" });
  repo.commit({ "src/a.ts": "1" }, "Work (#1)");
  repo.write({ [REGISTRY]: `version: 1\nrules:\n  - { name: all, paths: ["**"], evidence: [${kind}] }\n` });
  expect((await history(repo)).rules).toEqual([{ name: "all", applied: 1, blocked: 1 }]);
});

describe("past merges", () => {
  const repo = makeRepo({ "src/a.ts": "0", "CHANGELOG.md": "0" });
  repo.commit({ "src/a.ts": "1", "CHANGELOG.md": "1", "dist/a.js": "1" }, "With a changelog (#1)");
  // The changelog that the base gained meanwhile is not this PR's.
  merge(repo, "fix", 2, { "src/b.ts": "2" }, { "CHANGELOG.md": "2" });
  merge(repo, "codex/docs", 3, { "docs/a.md": "3", "docs/b.md": "3" });
  repo.write({ "src/a.ts": "4" }).git("commit", "--all", "-m", "Bump (#4)", "--author=dependabot[bot] <d@example.com>");
  repo.commit({ "docs/a.md": "5", ".review-gate/x/receipt.json": JSON.stringify(receipt()) }, "Evil \u001b[2J (#5)");
  repo.write({ [REGISTRY]: `\uFEFF${registry.replaceAll("\n", "\r\n")}` });

  test("each is judged as its PR was, by the registry in the working tree", async () => {
    const { totals, changes } = await history(repo);
    expect(totals).toEqual({ changes: 6, blocked: 2, clear: 4, undecided: 0, agent_written: 2 });
    expect(
      changes.map(({ pull, kind, outcome, findings }) => [pull, kind, outcome, findings.map(({ code }) => code)]),
    ).toEqual([
      [5, "squash", "clear", expect.any(Array)],
      [4, "squash", "clear", []],
      [3, "merge", "blocked", ["receipt/missing"]],
      [2, "merge", "blocked", ["check/failed"]],
      [null, "commit", "clear", []],
      [1, "squash", "clear", []],
    ]);
    expect(changes[3]).toMatchObject({ subject: "Title 2", checks: ["unit", "changelog"] });
  });

  test("rules are ranked by what they block, and evidence rules cover no path", async () => {
    const { rules, uncovered, uncovered_folders } = await history(repo);
    expect(rules).toEqual([
      { name: "code", applied: 2, blocked: 1 },
      { name: "agents", applied: 2, blocked: 1 },
      { name: "unused", applied: 0, blocked: 0 },
    ]);
    expect(uncovered).toEqual([
      { path: "CHANGELOG.md", changes: 2 },
      { path: "docs/a.md", changes: 2 },
      { path: "docs/b.md", changes: 1 },
    ]);
    expect(uncovered_folders).toContainEqual({ path: "docs/", changes: 2, files: 2 });
  });

  test("the text says why, what is unknown and what was not judged, with progress apart", async () => {
    const { code, stdout, stderr } = await cli(repo.dir, ["history", "--last", "3"]);
    expect([code, stderr]).toEqual([0, "Judged 3 of 3\n"]);
    expect(stdout).toMatch(/^1 of the last 3 changes on `main` would have been blocked/);
    expect(stdout).toMatch(/Title 3\n +receipt\/missing/);
    expect(stdout).toMatch(/unknown +unknown +0 of 1 +unknown +20 min \(n=1\) +unknown/);
    expect(stdout).toContain("CI results and approvals");
  });

  test("another registry can be given, and a subject cannot steer the terminal", async () => {
    const file = join(
      new TestRepo().write({ "r.yml": "version: 1\nrules: [{paths: [docs], evidence: [review]}]" }).dir,
      "r.yml",
    );
    const { stdout } = await cli(repo.dir, ["history", "--last", "1", "--registry", file]);
    expect(stdout).toContain("Evil \\u001b[2J (#5)\n    review/missing");
  });

  test("a shallow clone is judged as far as it goes", async () => {
    const clone = new TestRepo(scratchFolder());
    clone.git("clone", "--quiet", "--depth=2", `file://${repo.dir}`, ".");
    expect(await history(clone)).toMatchObject({
      registry: null,
      totals: { changes: 1 },
      not_judged: expect.arrayContaining([expect.stringContaining("--unshallow")]),
    });
  });

  test.each([
    { flags: ["--last", "0"], says: "whole number" },
    { flags: ["--base", "nowhere"], says: "`nowhere` is not a commit" },
    { flags: ["--registry", "missing.yml"], says: "no file `missing.yml`" },
    { flags: ["--registry", "CHANGELOG.md"], says: "line 1" },
  ])("$flags is refused", async ({ flags, says }) => {
    expect(await cli(repo.dir, ["history", ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(says),
    });
  });
});

test("a merge that cannot be judged is not counted as clear, and does not stop the others", async () => {
  const repo = makeRepo({ "a.txt": "a" });
  repo.git("checkout", "--quiet", "--orphan", "other");
  repo.commit({ "b.txt": "b" }, "Another start");
  repo.git("checkout", "--quiet", "main");
  repo.git("merge", "--allow-unrelated-histories", "-m", "Join", "other");
  repo.commit({ "a.txt": "c" });
  expect((await history(repo)).totals).toMatchObject({ clear: 1, undecided: 1 });
});

test("a repository with no commits has no merges", async () => {
  expect(await cli(makeRepo().dir, ["history"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("no merges"),
  });
});

describe("receipts", () => {
  test("one that a later merge edits counts once, as it ended", async () => {
    const repo = makeRepo({});
    for (const round of [1, 3])
      repo.commit({
        ".review-gate/x/receipt.json": JSON.stringify(receipt({ agents: [{ role: "implementer", round }] })),
      });
    expect((await history(repo)).receipts).toMatchObject({ total: 1, groups: [{ rework_rounds: { median: 2 } }] });
  });

  test("are grouped by model and effort, and what is not recorded is unknown rather than zero", () => {
    const worker = { role: "implementer", model: "large", effort: "high" };
    const reviewer = { role: "reviewer", model: "small", usage: { tokens: 7 } };
    const unknown = { samples: 0, median: null, total: null };
    const groups = groupWork([
      receipt({
        agents: [
          { ...worker, round: 1, usage: { tokens: 100 } },
          reviewer,
          { ...worker, round: 2, usage: { tokens: 50 } },
        ],
      }),
      receipt({ agents: [{ ...worker, round: 1 }], ended_at: "2027-01-02T10:10:00+01:00", lifecycle_state: "failed" }),
      receipt({ checks: [{ id: "unit", command: "npm test", exit_code: 1 }], ended_at: "2027-01-01T00:00:00Z" }),
    ]);
    expect(groups).toEqual([
      {
        model: "large",
        effort: "high",
        receipts: 2,
        failures: 1,
        rework_rounds: { samples: 2, median: 0.5, total: 1 },
        elapsed_seconds: { samples: 2, median: 900, total: 1800 },
        usage: { tokens: { samples: 1, median: 150, total: 150 } },
      },
      expect.objectContaining({ model: "small", effort: null, usage: { tokens: { samples: 1, median: 7, total: 7 } } }),
      {
        model: null,
        effort: null,
        receipts: 1,
        failures: 1,
        rework_rounds: unknown,
        elapsed_seconds: unknown,
        usage: {},
      },
    ]);
  });
});

test("a bundle's lines count where a rule asks, and its missing patch is no finding", async () => {
  const repo = makeRepo({ "dist/a.js": "0\n", "dist/a.test.js": "test('a', f);\n" });
  repo.commit({ "dist/a.js": "1\n2\n", "dist/a.test.js": "test('a', g);\n" });
  expect((await history(repo)).changes).toMatchObject([{ outcome: "clear", findings: [] }]);
  for (const [most, outcome] of [
    [4, "blocked"],
    [5, "clear"],
  ]) {
    repo.write({ [REGISTRY]: `version: 1\nrules: [{ paths: ["**"], when: { lines_over: ${most} }, block: Long }]\n` });
    expect((await history(repo)).changes).toMatchObject([{ outcome }]);
  }
});
