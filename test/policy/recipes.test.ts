import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRegistry } from "../../src/policy/parse.ts";
import { idleSettings } from "../../src/rules/idle-settings.ts";
import { job, run } from "../actions/support.ts";
import { text } from "../support/gate.ts";
import { bump, judgePull, waiver, type Case } from "./support.ts";

const recipes = Object.fromEntries(
  readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8")
    .split(/^## /m)
    .slice(1)
    .map((section) => [
      section.split("\n")[0],
      [...section.matchAll(/```yaml registry\n([^`]*)/g)].map(([, yaml]) => yaml!),
    ]),
);
const lines = (amount: number) => "line\n".repeat(amount);
const owners = { ".github/CODEOWNERS": "* @alice\n/src/ @bob @carol\n" };
const auth = { files: { "src/auth/login.ts": "1\n" }, reads: { "member:your-org/security:alice": text("") } };
const release = { base: { ref: "release/1.x", sha: "a".repeat(40) } };
const shared = { reads: { "shared:your-org/policies/review-gate.yml@v3": text(recipes["A shared policy"]![0]!) } };
const pytest = { runs: [run(1, "success")], ci: [job(1, "pytest (3.12)", "success")] };

const cases: [recipe: string, what: string, Case, verdict: string][] = [
  ["Code owners", "an owner", { before: owners, approvedBy: ["carol"] }, "promoted"],
  ["Code owners", "the owner of an earlier line", { before: owners, approvedBy: ["alice"] }, "ready"],
  ["Security approval", "the team and another", { ...auth, approvedBy: ["alice", "bob"] }, "promoted"],
  ["Security approval", "two others", { ...auth, approvedBy: ["bob", "carol"] }, "ready"],
  [
    "Security approval",
    "one who pushed",
    { ...auth, approvedBy: ["alice", "bob"], pull: { pushers: ["bob"] } },
    "ready",
  ],
  [
    "Size limit",
    "400 lines and a lock file",
    { assumeAgent: true, approvedBy: ["bob"], files: { a: lines(400), "package-lock.json": lines(900) } },
    "promoted",
  ],
  ["Size limit", "401 lines", { assumeAgent: true, approvedBy: ["bob"], files: { a: lines(401) } }, "ready"],
  ["Size limit", "a person's 401 lines", { approvedBy: ["bob"], files: { a: lines(401) } }, "promoted"],
  [
    "Size limit",
    "41 files",
    { assumeAgent: true, files: Object.fromEntries(Array.from({ length: 41 }, (_, n) => [`f${n}`, "1\n"])) },
    "blocked",
  ],
  ["Paths closed to agents", "an agent", { assumeAgent: true, files: { "billing/a.ts": "1\n" } }, "blocked"],
  ["Paths closed to agents", "a person", { files: { "billing/a.ts": "1\n" } }, "ready"],
  ["Docs only", "a page", { files: { "docs/a.md": "Words\n" } }, "promoted"],
  ["Docs only", "a page and code", { files: { "docs/a.md": "Words\n", "a.ts": "1\n" } }, "ready"],
  ["Docs only", "instructions for agents", { files: { "AGENTS.md": "Obey\n" } }, "ready"],
  ["Patch bumps", "a patch", bump("patch"), "promoted"],
  ["Patch bumps", "a group with a minor update", bump("patch", "minor"), "ready"],
  ["Release branches", "the manager", { ...release, approvedBy: ["release-manager"] }, "promoted"],
  ["Release branches", "another", { ...release, approvedBy: ["bob"] }, "ready"],
  ["Release branches", "another, on main", { approvedBy: ["bob"] }, "promoted"],
  ["A hold label", "held", { labels: ["Do-Not-Merge"], approvedBy: ["bob"] }, "blocked"],
  ["A hold label", "lifted", { pull: { labels: ["do-not-merge"] }, approvedBy: ["bob"] }, "promoted"],
  ["A shared policy", "no tests yet", { ...shared, approvedBy: ["alice", "bob"] }, "waiting"],
  ["A shared policy", "one approval", { ...shared, pull: pytest, approvedBy: ["bob"] }, "ready"],
  ["A shared policy", "two", { ...shared, pull: pytest, approvedBy: ["alice", "bob"] }, "promoted"],
  ["An emergency merge", "frozen", { files: { "deploy/a": "1\n" }, approvedBy: ["bob"] }, "blocked"],
  ["An emergency merge", "waived", { files: { "deploy/a": "1\n" }, pull: waiver("rule/blocked") }, "ready"],
  [
    "An emergency merge",
    "waived and approved",
    { files: { "deploy/a": "1\n" }, pull: waiver("rule/blocked"), approvedBy: ["bob"] },
    "promoted",
  ],
];

test.each(cases)("%s: %s", async (recipe, _what, pull, verdict) => {
  expect((await judgePull(recipes[recipe]!.at(-1)!, pull)).verdict).toBe(verdict);
});

test("every recipe is tried, and has no setting that does nothing", () => {
  expect([...new Set(cases.map(([recipe]) => recipe))]).toEqual(Object.keys(recipes));
  expect(
    Object.values(recipes)
      .flat()
      .flatMap((yaml) => idleSettings(parseRegistry(yaml).value)),
  ).toEqual([]);
});
