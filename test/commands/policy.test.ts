// The commands, on a registry with owners, exemptions, conditions and a shared file.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initialized, REGISTRY } from "../setup/support.ts";
import { cli } from "../support/cli.ts";
import { makeRepo, scratchFolder, TestRepo } from "../support/repo.ts";

const json = async (repo: TestRepo, ...args: string[]) => (await cli(repo.dir, [...args, "--format", "json"])).json();
const frozen = "version: 1\nrules: [{ name: freeze, paths: [src], block: Frozen }]\n";

test("`check` reads another repository's file with git, then its last copy, and with neither cannot decide", async () => {
  const policies = makeRepo({ "gate.yml": frozen });
  const [first, second] = [0, 1].map(() => {
    const repo = makeRepo({ [REGISTRY]: "version: 1\nextends: acme/policies/gate.yml@main\n" });
    repo.git("config", `url.${policies.dir}.insteadOf`, "https://github.com/acme/policies.git");
    repo.branch("work").commit({ "src/a.ts": "1\n" });
    return repo;
  });
  expect((await json(first!, "check")).verdict).toBe("blocked");
  renameSync(policies.dir, join(scratchFolder(), "gone"));
  expect((await json(first!, "check")).verdict).toBe("blocked");
  expect(await json(second!, "check")).toMatchObject({
    verdict: "error",
    findings: [{ message: expect.stringContaining("GH_TOKEN") }],
  });
});

test("`validate` follows `extends`, and points out a setting that does nothing", async () => {
  const repo = makeRepo({ [REGISTRY]: "version: 1\nextends: shared.yml\nrules:\n  - { paths: [a], approvals: 0 }\n" });
  expect((await json(repo, "validate", REGISTRY)).files[0].findings).toMatchObject([
    { code: "registry/invalid", line: 2 },
  ]);
  repo.write({ "shared.yml": frozen });
  expect((await json(repo, "validate", REGISTRY)).files).toMatchObject([
    { valid: true, findings: [{ code: "registry/no-effect", line: 4, fix: expect.stringContaining("exempt") }] },
  ]);
});

test("`validate` reads another repository's file from outside any repository", async () => {
  const policies = makeRepo({ "gate.yml": frozen });
  const { dir } = new TestRepo().write({ "own.yml": "version: 1\nextends: acme/policies/gate.yml@main\n" });
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${policies.dir}.insteadOf`,
    GIT_CONFIG_VALUE_0: "https://github.com/acme/policies.git",
  };
  expect(await cli(dir, ["validate", "own.yml"], { env })).toMatchObject({ code: 0, stderr: "" });
});

test("`history` tries every key, with today's shared file", async () => {
  const repo = makeRepo({ CODEOWNERS: "/lib/ @carol\n" });
  for (const path of ["src/a.ts", "docs/a.md", "lib/a.ts", "old/a.ts"]) repo.commit({ [path]: "1\n" });
  repo.write({
    "shared.yml": frozen,
    [REGISTRY]: `version: 1
extends: shared.yml
code_owners: true
exempt: [{ name: docs, paths: [docs] }]
rules:
  - { name: trunk, paths: [old], when: { base: [main] }, block: Not here }
  - { name: hold, paths: ["**"], when: { labels: [hold] }, block: Held }
`,
  });
  const { changes, rules, not_judged } = await json(repo, "history");
  expect(changes).toMatchObject([
    { outcome: "blocked" },
    { outcome: "clear", exempt: null, code_owners: [["@carol"]] },
    { outcome: "clear", exempt: "docs", code_owners: [] },
    { outcome: "blocked" },
  ]);
  expect(rules.map(({ name, blocked }) => `${name} ${blocked}`)).toEqual(["trunk 1", "freeze 1", "hold 0"]);
  expect(not_judged.join()).toContain("Rules for a label");
  expect((await cli(repo.dir, ["history"])).stdout).toMatch(/no approval\n.*\n +1 +docs\n[^]*owner\n.*\n +1 +@carol/);
});

test("`init` asks for code owners only where its token can resolve them, and exempts only when told to", async () => {
  const logins = await initialized({ CODEOWNERS: "* @bob\n" }, "--exempt", "both");
  expect(logins.registry).toMatchObject({ code_owners: true, exempt: [{ name: "docs" }, { update: "patch" }] });
  expect((await json(logins.repo, "validate", REGISTRY)).files[0].findings).toEqual([]);

  const teams = await initialized({ CODEOWNERS: "* @bob\n/src/ @acme/core\n" });
  expect([teams.registry.code_owners, teams.registry.exempt]).toEqual([undefined, undefined]);
  expect(teams.stdout).toMatch(/`code_owners` is off[^]*add `exempt`/);
});

test.each([
  [null, "problem owners/missing"],
  ["# * @bob\n", "problem owners/missing"],
  ["* @bob\n!docs @carol\n", "warning owners/skipped"],
  ["* @acme/core\n", "problem owners/unresolved"],
  ["* @bob bob@example.com\n", "warning owners/unresolved"],
])("`doctor` on the owners %j", async (owners, found) => {
  const { repo } = await initialized({ CODEOWNERS: "* @bob\n" });
  const { findings } = await json(repo.write({ CODEOWNERS: owners }), "doctor", "--offline");
  expect(findings.map(({ level, code }) => `${level} ${code}`)).toEqual([found]);
});

test("`doctor` says when a change of owners would wake nothing", async () => {
  const { repo } = await initialized({});
  repo.write({ CODEOWNERS: "* @bob\n", [REGISTRY]: "version: 1\ncode_owners: true\n" });
  expect((await json(repo, "doctor", "--offline")).findings).toMatchObject([
    { code: "gate/triggers", message: expect.stringContaining("`CODEOWNERS` changes") },
  ]);
});
