import { expect, test } from "vitest";
import { said } from "./support.ts";

const PATH = ".github/review-gate.yml";
const registry = `version: 1
approvals: 2
other_checks: required
checks:
  unit: { ci: { name: test, workflow: ci.yml }, run: npm test }
  log: { changed: CHANGELOG.md }
rules:
  - { paths: ["src/**", "lib/*.ts"], require: [unit, log] }
  - { paths: ["db/**"], risk: high, approvals: 3, approvers: [ann], evidence: [review] }
agents: { labels: [robot] }
severity: { receipt/stale: block }
`;
const edited = (from: string, to: string) =>
  said("registry-loosened", { [PATH]: registry }, { [PATH]: registry.replace(from, to) });

test.each([
  ["approvals: 2", "approvals: 0", "approvals fall from 2 to 0"],
  ["other_checks: required", "other_checks: advisory", "failing CI that no rule names no longer blocks"],
  ["[unit, log]", "[log]", "a change to `src/**`, `lib/*.ts` no longer needs `unit`"],
  ['"src/**", ', "", "a change to `src/**` no longer needs `unit`, `log`"],
  [
    '"db/**"]',
    '"db/**", "!db/seed/**"]',
    "a change to `db/**` no longer needs the review, handling as high risk, 3 approvals, an approval from `ann` for `db/seed/**`",
  ],
  [
    "[unit, log]",
    "[unit, log], when: agent, except_authors: [cy]",
    "a change to `src/**`, `lib/*.ts` no longer needs `unit`, `log` for PRs by people or PRs by `cy`",
  ],
  ["[ann]", "[ann, cy]", "a change to `db/**` no longer needs an approval from `ann`"],
  ["run: npm test", "run: echo", "the check `unit` has `run: echo` in place of `npm test`"],
  [
    "workflow: ci.yml",
    "allow_skipped: true",
    "the check `unit` drops `ci.workflow: ci.yml`; the check `unit` accepts a skipped result",
  ],
  ["CHANGELOG.md", '[CHANGELOG.md, "**"]', "the check `log` is also met by `**`"],
  [
    "agents: { labels: [robot] }",
    "self_promotion: [cy]",
    "`cy` may self-promote; `robot` no longer marks a PR as agent-written",
  ],
  [
    "receipt/stale: block",
    "review/missing: note",
    "`receipt/stale` falls from block to attention; `review/missing` falls from block to note",
  ],
  [
    "version: 1",
    'version: 1\ngenerated: ["src/**"]\nignore: [{ code: "safeguard/*" }]',
    "`safeguard/*` is ignored everywhere; `src/**` counts as generated",
  ],
  [
    "version: 1",
    'version: 1\nevidence: { review: ["*.md"], sections: [summary, files, commands, checklist] }',
    "`*.md` counts as a review; a review no longer needs `weaknesses`",
  ],
])("%s to %s", async (from, to, summary) => {
  expect(await edited(from, to)).toBe(`Loosens the registry: ${summary}.`);
});

test.each([
  ["approvals: 2", "approvals: 4 # stricter"],
  ['"src/**", "lib/*.ts"]', '"src/", "**/*.ts"], name: code'],
  ["require: [unit, log] }", 'require: [unit] }\n  - { paths: ["**"], require: [log] }'],
  ["risk: high", "risk: critical"],
])("%s to %s loosens nothing", async (from, to) => {
  expect(await edited(from, to)).toBe("");
});

test("a registry that is deleted or new is compared with the default", async () => {
  expect(await said("registry-loosened", { [PATH]: registry }, { [PATH]: null })).toContain(
    "approvals fall from 2 to 1",
  );
  expect(await said("registry-loosened", { a: "" }, { [PATH]: "version: 1\nother_checks: advisory" })).toMatch(
    /default registry: failing CI/,
  );
});
