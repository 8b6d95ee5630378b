import { expect, test } from "vitest";
import { evaluate } from "../../src/gate/evaluate.ts";
import { changeSnapshot, codes, judge, person, pullFacts, REGISTRY, registryFile } from "../support/gate.ts";

const strict = registryFile({
  checks: { unit: { ci: "test" }, rollback: { manual: "It rolls back" } },
  rules: [
    { paths: ["src/**", "!src/**/*.md"], require: ["unit"], except_authors: ["Dependabot[bot]"] },
    { name: "database", paths: ["db/**"], require: ["unit", "rollback"], risk: "high", approvals: 2 },
    { paths: ["**"], when: "agent", evidence: ["receipt"] },
  ],
});

test("matching rules add up, see the old name of a rename, and say why", async () => {
  const report = await judge(
    { ...strict, "db/1.sql": "create\n" },
    { "src/a.ts": "1", "src/a.md": "2", "db/1.sql": null, "old/1.sql": "create\n" },
  );
  expect(report).toMatchObject({ verdict: "waiting", risk: "high", approvals: { required: 2 } });
  expect(
    report.checks.map(({ id, state, required_by }) => [
      id,
      state,
      required_by.map(({ rule, paths }) => `${rule}: ${paths.join()}`),
    ]),
  ).toEqual([
    ["unit", "pending", ["src/**, !src/**/*.md: src/a.ts", "database: db/1.sql"]],
    ["rollback", "manual", ["database: db/1.sql"]],
  ]);
});

test("a PR that rewrites or deletes the registry is judged by the base's", async () => {
  for (const edit of [registryFile({ approvals: 0 }), { [REGISTRY]: null }]) {
    const report = await judge(strict, { "src/a.ts": "1", ...edit });
    expect(report).toMatchObject({ verdict: "waiting", checks: [{ id: "unit" }] });
    expect(codes(report)).toContain("safeguard/registry");
  }
});

test("a PR that breaks the registry is blocked; a broken base is an error, except for its repair", async () => {
  const broken = { [REGISTRY]: "version: 1\nrule: []\n" };
  expect(await judge(strict, broken)).toMatchObject({
    verdict: "blocked",
    findings: expect.arrayContaining([expect.objectContaining({ code: "registry/invalid", line: 2 })]),
  });
  expect((await judge(broken, { a: "1" })).verdict).toBe("error");
  expect((await judge(broken, { ...strict, a: "1" })).verdict).toBe("error");
  expect((await judge(broken, { [REGISTRY]: null })).verdict).toBe("error");
  expect((await judge({ [REGISTRY]: Buffer.from("\uFEFFversion: 1", "utf16le") }, { a: "1" })).summary).toContain(
    "not UTF-8",
  );
  expect(await judge(broken, strict)).toMatchObject({ verdict: "ready", registry: { source: "default" } });
});

test.each([
  ["its author", { pull: pullFacts({ author: { login: "Copilot", isPerson: false } }) }, "its author is `Copilot`"],
  ["its branch", { head: { ref: "codex/fix", sha: "a".repeat(40) } }, "its branch is `codex/fix`"],
  [
    "a trailer",
    { commitMessages: ["Fix\n\nCo-Authored-By: Claude <noreply@anthropic.com>"] },
    "a commit says `Co-Authored-By: Claude <noreply@anthropic.com>`",
  ],
  ["a label", { pull: pullFacts({ labels: ["AI-generated"] }) }, "it has had the label `AI-generated`"],
])("%s shows that an agent wrote a PR", async (_name, more, reason) => {
  const report = await judge(strict, { a: "1" }, undefined, more);
  expect([report.agent.reasons, codes(report)]).toEqual([[reason], ["receipt/missing"]]);
});

test("a person's typo fix and an excepted bump are asked for nothing", async () => {
  expect(
    await judge(strict, { "README.md": "1" }, undefined, { pull: pullFacts({ author: person("alice") }) }),
  ).toMatchObject({ verdict: "ready", checks: [], findings: [] });
  expect(
    (
      await judge(strict, { "src/a.ts": "1" }, undefined, {
        pull: pullFacts({ author: { login: "dependabot[bot]", isPerson: false } }),
      })
    ).checks,
  ).toEqual([]);
});

test("the gate parses files, looks for a companion change, and leaves a person's run check to the approver", async () => {
  const checks = {
    json: { parse: "json" },
    yaml: { parse: "yaml" },
    toml: { parse: "toml" },
    log: { changed: "changes/*.md" },
    smoke: { run: "make" },
    each: { run: "ruby {path}", each: "*.rb" },
  };
  const rules = [
    ...["json", "yaml", "toml"].map((id) => ({ paths: [`*.${id}`], require: [id] })),
    { paths: ["**"], require: ["log", "smoke", "each"] },
  ];
  const base = { ...registryFile({ checks, rules }), "changes/old.md": "x", "gone.json": "{" };
  const states = (report: Awaited<ReturnType<typeof judge>>) => report.checks.map(({ state }) => state).join();
  expect(
    states(
      await judge(base, {
        "a.json": "\uFEFF{}",
        "gone.json": null,
        "a.yaml": "a: !Ref b\n---\nc: 1",
        "a.toml": "a = 1",
        "changes/new.md": "y",
      }),
    ),
  ).toBe("passed,passed,passed,passed,manual,passed");
  const bad = await judge(
    base,
    { "a.json": "{\n1}", "a.yaml": "a: [", "a.toml": "\n\na =", "changes/old.md": null, "v.rb": "" },
    undefined,
    { assumeAgent: true },
  );
  expect(states(bad)).toBe("failed,failed,failed,failed,failed,failed");
  expect(bad.findings.filter(({ line }) => line).map(({ path, line }) => `${path}:${line}`)).toEqual([
    "a.json:2",
    "a.yaml:1",
    "a.toml:3",
  ]);
});

test("approvals: 0 promotes an ordinary change, and a path safeguard cannot be ignored", async () => {
  const base = registryFile({ approvals: 0, other_checks: "advisory", ignore: [{ code: "safeguard/*" }] });
  expect((await judge(base, { a: "1" })).verdict).toBe("promoted");
  for (const path of [".github/workflows/x.yml", "AGENTS.md"])
    expect(await judge(base, { [path]: "on: push" })).toMatchObject({ verdict: "ready", findings: [{ path }] });
});

test("a registry that is named and is not there is an error", async () => {
  expect((await judge(strict, { a: "1" }, undefined, { registryPath: ".github/gate.yaml" })).verdict).toBe("error");
});

test("a severity override applies", async () => {
  const base = registryFile({
    severity: { "receipt/missing": "attention" },
    rules: [{ paths: ["**"], evidence: ["receipt"] }],
  });
  expect(await judge(base, { a: "1" })).toMatchObject({ verdict: "ready", findings: [{ severity: "attention" }] });
});

test("no read that is missing from a snapshot makes its verdict better", async () => {
  const base = registryFile({
    approvals: 0,
    other_checks: "advisory",
    checks: { json: { parse: "json" } },
    rules: [{ paths: ["*.json"], require: ["json"] }],
  });
  const snapshot = await changeSnapshot(base, { "a.json": "{}" });
  expect(evaluate(snapshot).verdict).toBe("promoted");
  for (const key of [`file:base:${REGISTRY}`, "file:head:a.json"]) {
    const { [key]: _dropped, ...reads } = snapshot.reads;
    expect(evaluate({ ...snapshot, reads })).toMatchObject({ verdict: "error", lacking: [key] });
  }
});
