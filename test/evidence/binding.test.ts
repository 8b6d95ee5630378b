import { expect, test } from "vitest";
import { attachmentsOf } from "../../src/evidence/attachments.ts";
import { groundsOf } from "../../src/evidence/binding.ts";
import { placedEdits } from "../../src/snapshot/edits.ts";
import { runRule } from "../support/change.ts";
import { codes, judge, receipt, registryFile, review } from "../support/gate.ts";

const registry = registryFile({
  checks: { unit: { run: "t" } },
  rules: [{ paths: ["**"], require: ["unit"], risk: "critical" }],
});
const pass = { id: "unit", command: "t", exit_code: 0 };
const findings = [{ severity: "medium", message: "No jitter" }];
const file = (letters: string) => ({ a: letters.replace(/./g, "$&\n") });

/** Evidence for a change that put X into `abcdefg`, judged where the base has since become `before`. */
async function afterMerge(before: string, after: string, fields = {}) {
  const [ran_on, change_digest] = await runRule(
    (change) => [{ ...groundsOf(change), merge_base: "earlier" }, attachmentsOf(change).digest],
    file("abcdefg"),
    file("aXbcdefg"),
  );
  return judge(
    { ...registry, ...file(before) },
    {
      ...file(after),
      ".review-gate/w/receipt.json": receipt({ change_digest, ran_on, checks: [pass], ...fields }),
      ".review-gate/w/assessment.json": JSON.stringify({ version: 1, verdict: "pass", change_digest, findings }),
    },
  );
}

test.each([
  { what: "a distant line came in", before: "abcdefZ", after: "aXbcdefZ", verdict: "ready" },
  { what: "a line nearby came in", before: "abZdefg", after: "aXbZdefg", verdict: "ready" },
  { what: "the author also moved their line", before: "abcdefZ", after: "abcXdefZ", verdict: "blocked" },
  { what: "the author also changed their line", before: "abcdefZ", after: "aYbcdefZ", verdict: "blocked" },
  { what: "the author also removed a line", before: "abcdefZ", after: "aXbcefZ", verdict: "blocked" },
  {
    what: "the base left the file alone, and the author moved their line",
    before: "abcdefg",
    after: "abcdeXfg",
    verdict: "blocked",
  },
])("$what: $verdict", async ({ before, after, verdict }) => {
  expect((await afterMerge(before, after)).verdict).toBe(verdict);
});

test.each([
  { what: "the base renamed the file", others: {}, verdict: "ready" },
  { what: "the author made it in a like file instead", others: { staging: "on: no\n" }, verdict: "blocked" },
])("the same edit under another name, where $what: $verdict", async ({ others, verdict }) => {
  const [ran_on, change_digest] = await runRule(
    (change) => [{ ...groundsOf(change), merge_base: "earlier" }, attachmentsOf(change).digest],
    { staging: "on: no\n" },
    { staging: "on: yes\n" },
  );
  const rules = [{ paths: ["**"], require: ["unit"], evidence: ["receipt"] }];
  const report = await judge(
    { ...registryFile({ checks: { unit: { run: "t" } }, rules }), live: "on: no\n", ...others },
    { live: "on: yes\n", ".review-gate/w/receipt.json": receipt({ change_digest, ran_on, checks: [pass] }) },
  );
  expect(report.verdict).toBe(verdict);
});

test("a failure outlives the merge too, and a pass kept from earlier code counts for nothing", async () => {
  for (const fields of [{ checks: [{ ...pass, exit_code: 1 }] }, { earlier_results: ["t"] }])
    expect(codes(await afterMerge("abcdefZ", "aXbcdefZ", fields), "block")).toEqual(["check/failed"]);
});

test("an assessment that outlives the merge still shows what it left open", async () => {
  expect((await afterMerge("abcdefZ", "aXbcdefZ")).assessor_says).toMatchObject(findings);
});

test("an edit is the same however a diff aligns it, and another once a bracket has moved", () => {
  const edits = (...rows: string[]) => placedEdits(["@@ -1 +1 @@", ...rows].join("\n"));
  const last = [["}", [], ["b {", "}"], "c"]];
  expect(edits(" a {", " }", "+b {", "+}", " c")).toEqual(last);
  expect(edits(" a {", "+}", "+b {", " }", " c")).toEqual(last);
  expect(edits(" a", "+if {", "+b", "+}", " c")).not.toEqual(edits(" a", "+if {", "+}", "+b", " c"));
});

test("the only review is shown, though the receipt beside it has been replaced", async () => {
  const files = {
    a: "1",
    ".review-gate/w/review.md": review("- a").replace("None.", "It leaks."),
    ".review-gate/w/receipt.json": receipt({ change_digest: `sha256:${"0".repeat(64)}` }),
  };
  const report = await judge({}, files, (change_digest) => ({
    ".review-gate/again/receipt.json": receipt({ change_digest }),
  }));
  expect(report.author_says).toMatchObject([{ weaknesses: ["It leaks."] }]);
});

const old = {
  ".review-gate/old/receipt.json": receipt({ lifecycle_state: "awaiting_input" }),
  ".review-gate/old/review.md": review("- x"),
};

test("pruned evidence is the same edit, once git takes it for renamed into the new", async () => {
  const pruned = { a: "1", ".review-gate/old/review.md": null };
  const written = { ...pruned, ".review-gate/work/review.md": review("- a") };
  expect(await runRule(groundsOf, old, written)).toEqual(await runRule(groundsOf, old, pruned));
});

test.each([
  {
    what: "reformatted",
    files: { ".review-gate/old/receipt.json": JSON.stringify(JSON.parse(old[".review-gate/old/receipt.json"])) },
    attached: 0,
  },
  { what: "moved", files: { ".review-gate/old": null, ".review-gate/older/review.md": review("- x") }, attached: 0 },
  {
    what: "taken up again",
    files: { ".review-gate/old/receipt.json": receipt(), ".review-gate/old/review.md": review("- a") },
    attached: 2,
  },
])("merged evidence that is $what", async ({ files, attached }) => {
  expect((await judge(old, { a: "1", ...files })).evidence.attached).toHaveLength(attached);
});
