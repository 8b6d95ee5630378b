import { describe, expect, test } from "vitest";
import { parseAssignment } from "../../src/evidence/assignment.ts";
import { assignment, codes, judge, receipt, registryFile, review } from "../support/gate.ts";
import type { Files } from "../support/repo.ts";

const path = ".review-gate/w/assignment.yml";
const evidence =
  (fields = {}) =>
  (digest: string) => ({ ".review-gate/w/receipt.json": receipt({ change_digest: digest, ...fields }) });
const held = (fields: object, after: Files, before: Files = {}) =>
  judge({ [path]: assignment(fields), ...before }, after, evidence());
const blockers = (report: Awaited<ReturnType<typeof judge>>) =>
  report.findings
    .filter(({ severity }) => severity === "block")
    .map(({ code, path }) => `${code} ${path ?? ""}`.trim());

describe("scope", () => {
  test("forbidden wins, and both names of a rename count", async () => {
    const scope = { paths: ["src/**"], forbidden: ["src/keys/**"] };
    const report = await held(
      { scope },
      { "src/ok": "1", "src/keys/k": null, "src/k": "a key\n", "lib/x": "2" },
      { "src/keys/k": "a key\n" },
    );
    expect(blockers(report)).toEqual(["scope/forbidden src/keys/k", "scope/outside lib/x"]);
  });

  test("a read-only role changes nothing but evidence", async () => {
    expect(blockers(await held({ role: "mapper" }, {}))).toEqual([]);
    expect(blockers(await held({ role: "reviewer" }, { "src/a": "1" }))).toEqual(["scope/read-only src/a"]);
  });

  test("limits hold at their boundary, and leave out generated files", async () => {
    const fields = { limits: { max_changed_files: 1, max_diff_lines: 2 } };
    const base = registryFile({ generated: ["src/gen/**"] });
    expect(blockers(await held(fields, { "src/a": "1\n2\n", "src/gen/b": "1\n" }, base))).toEqual([]);
    expect(blockers(await held(fields, { "src/a": "1\n2\n", "src/b": "3\n" }, base))).toEqual([
      "scope/limit",
      "scope/limit",
    ]);
    expect(codes(await held(fields, { "src/a": "\0" }, base))).toContain("scope/uncounted");
  });

  test("a PR cannot widen, replace or delete the assignment that the base holds", async () => {
    const wide = assignment({ scope: { paths: ["**"] } });
    for (const edit of [{ [path]: wide }, { [path]: null }, { ".review-gate/w/assignment.yaml": wide }] as Files[]) {
      expect(blockers(await held({}, { "lib/x": "1", ...edit }))).toContain("scope/outside lib/x");
    }
  });

  const onBranch = { head: { ref: "codex/w", sha: "c".repeat(40) } };

  test("an agent's branch binds the assignment of its name, whichever folder holds the evidence", async () => {
    const after = { "lib/x": "1", ".review-gate/other/receipt.json": receipt() };
    expect(blockers(await judge({ [path]: assignment() }, after, undefined, onBranch))).toEqual([
      "scope/outside lib/x",
    ]);
  });

  test("a merged receipt releases the branch from its assignment only if the work was finished", async () => {
    for (const [lifecycle_state, expected] of [
      ["awaiting_input", ["scope/outside lib/x"]],
      ["complete", []],
    ] as const) {
      const before = { [path]: assignment(), ".review-gate/w/receipt.json": receipt({ lifecycle_state }) };
      expect(blockers(await judge(before, { "lib/x": "1" }, undefined, onBranch))).toEqual(expected);
    }
  });

  test("a self-declared assignment is enforced and shown, but a PR that only plans is not held to it", async () => {
    const own = { [path]: assignment({ acceptance_commands: ["make"] }) };
    expect(codes(await judge({ x: "" }, { ...own, "lib/x": "1" }))).toEqual([
      "scope/outside",
      "scope/acceptance",
      "safeguard/assignment",
      "scope/self-declared",
    ]);
    expect(
      codes(
        await judge({ ".review-gate/old/assignment.yml": "x" }, { ...own, ".review-gate/old/assignment.yml": null }),
        "block",
      ),
    ).toEqual([]);
    expect(codes(await judge({ x: "" }, own))).toEqual(["safeguard/assignment"]);
  });

  test("acceptance commands need a current pass, and required evidence its section", async () => {
    const spec = {
      id: "S1",
      statement: "s",
      positive: ["p"],
      negative: ["n"],
      boundary: { inside: 3, outside: 4, rule: "r" },
      command: "make spec",
    };
    const base = {
      [path]: assignment({
        acceptance_commands: ["make"],
        acceptance_specs: [spec],
        evidence_required: ["results", "scope_deviations"],
      }),
    };
    const pass = (command: string) => ({ id: "x", command, exit_code: 0 });
    expect(blockers(await judge(base, { "src/a": "1" }, evidence({ checks: [pass("make")] })))).toEqual([
      "scope/acceptance",
      "scope/missing-evidence",
    ]);
    const full = { "src/a": "1", ".review-gate/w/review.md": `${review("- src/a")}\n## Scope deviations\n\nNone.` };
    expect(blockers(await judge(base, full, evidence({ checks: [pass("make"), pass("make spec")] })))).toEqual([]);

    for (const [flaw, message] of [
      [{ boundary: { inside: 3, outside: "3", rule: "r" } }, "on both sides"],
      [{ negative: [] }, "too few"],
      [{ command: undefined }, "`command` is missing"],
    ] as const) {
      expect(
        JSON.stringify(parseAssignment(assignment({ acceptance_specs: [{ ...spec, ...flaw }] }), "yaml")),
      ).toContain(message);
    }
  });
});

describe("assessments", () => {
  const assessed = (fields: object | null) =>
    judge(
      { [path]: assignment({ risk: "critical" }), ...registryFile({ approvals: 0 }) },
      { "src/a": "1" },
      (digest) => ({
        ...evidence({ agents: [{ role: "implementer", session: "s1" }] })(digest),
        ...(fields && {
          ".review-gate/w/assessment.json": JSON.stringify({
            version: 1,
            verdict: "pass",
            change_digest: digest,
            findings: [],
            ...fields,
          }),
        }),
      }),
    );

  test.each([
    ["none, at critical risk", null, "blocked", ["assessment/missing"]],
    [
      "a pass",
      {
        findings: [
          { severity: "high", status: "resolved", message: "m" },
          { severity: "medium", message: "m" },
        ],
      },
      "ready",
      [],
    ],
    [
      "a pass with an open high finding",
      { findings: [{ severity: "high", message: "m" }] },
      "blocked",
      ["assessment/inconsistent"],
    ],
    ["a pass with a gap", { coverage_gaps: ["migrations"] }, "blocked", ["assessment/inconsistent"]],
    [
      "a stale pass",
      { change_digest: `sha256:${"0".repeat(64)}` },
      "blocked",
      ["assessment/missing", "assessment/stale"],
    ],
    ["rework", { verdict: "rework" }, "blocked", ["assessment/rework"]],
    ["an escalation", { verdict: "escalate" }, "ready", ["assessment/escalated"]],
    ["the worker's own", { reviewer: { session: "s1" } }, "blocked", ["dispatch/self-review"]],
  ])("%s", async (_name, fields, verdict, expected) => {
    const report = await assessed(fields);
    expect([report.risk, report.verdict, codes(report)]).toEqual(["critical", verdict, expected]);
  });
});

describe("the receipt's agents", () => {
  const roles = {
    implementer: { model: "small", effort: "medium" },
    "task-review": { model: "small", effort: "high" },
    "final-review": { model: "large", effort: "high" },
  };
  const base = registryFile({ dispatch: { tiers: ["small", "large"], max_rounds: 2, roles } });
  const by = (role: keyof typeof roles, more = {}) => ({ role, ...roles[role], fork_turns: "none", ...more });

  test.each([
    [
      "every row followed",
      [by("implementer"), by("task-review"), by("implementer", { round: 2 }), by("final-review")],
      [],
    ],
    ["an unknown role", [{ role: "helper" }], ["row-not-followed"]],
    [
      "a reviewer above the implementer",
      [by("implementer"), by("task-review", { model: "large" })],
      ["row-not-followed", "reviewer-tier"],
    ],
    [
      "effort raised in a fix round",
      [by("implementer"), by("implementer", { round: 2, effort: "high" })],
      ["row-not-followed", "effort-raised"],
    ],
    ["inherited context", [by("implementer", { fork_turns: "all" })], ["inherited-context"]],
    ["too many rounds", [by("implementer", { round: 3 })], ["too-many-rounds"]],
    [
      "a worker reviewing itself",
      [by("implementer", { session: "s" }), by("task-review", { session: "s" })],
      ["self-review"],
    ],
  ])("%s", async (_name, agents, expected) => {
    expect(codes(await judge(base, { a: "1" }, evidence({ agents })))).toEqual(
      expected.map((name) => `dispatch/${name}`),
    );
  });
});
