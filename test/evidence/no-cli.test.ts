import { expect, test } from "vitest";
import type { Report } from "../../src/gate/verdict.ts";
import { codes, judge, person, pullFacts, receipt, registryFile, review, text } from "../support/gate.ts";

const checks = { unit: { run: "make test" }, lint: { run: "lint {path}", each: "src/**" } };
const base = (more = {}, require = Object.keys(checks)) =>
  registryFile({
    checks,
    rules: [{ paths: ["**"], when: "agent", require, evidence: ["review", "receipt"] }],
    ...more,
  });
const work = { "src/a.ts": "1", "src/b.ts": "2" };
const body = "Retries uploads.\n\n## Changes\n\n- More tries";
const asAgent = { assumeAgent: true, body };
const templatesOf = ({ findings }: Report) => findings.map(({ template }) => template!);
const answered = (template: string) =>
  template.replace(/<!-- [A-Z].*-->/g, "Words of my own.").replace(/"<run the command.*>"/g, "0");

test("each missing piece is one blocker, and its template passes in the description or in a file", async () => {
  const first = await judge(base(), work, undefined, asAgent);
  expect(codes(first)).toEqual(["review/missing", "receipt/missing"]);
  const [reviewText, receiptText] = templatesOf(first).map(answered);
  expect(reviewText).toContain("- `src/a.ts`\n- `src/b.ts`");

  const described = await judge(base(), work, undefined, { body: [body, reviewText, receiptText].join("\n\n") });
  const filed = await judge(base(), {
    ...work,
    ".review-gate/x/review.md": reviewText,
    ".review-gate/x/receipt.json": receiptText,
  });
  for (const report of [described, filed])
    expect(report).toMatchObject({
      verdict: "ready",
      findings: [],
      checks: [{ state: "claimed" }, { state: "claimed" }],
    });
});

test("a template that is pasted as it is claims nothing", async () => {
  const pasted = templatesOf(await judge(base(), work, undefined, asAgent)).join("\n\n");
  const report = await judge(base(), work, undefined, { body: pasted });
  expect(codes(report, "block")).toEqual(expect.arrayContaining(["review/missing-section", "receipt/invalid"]));
  expect(report.checks.map(({ state }) => state)).toEqual(["failed", "failed"]);
});

test("files that a description's list lacks are one blocker, with the lines to add", async () => {
  const report = await judge(base({}, []), { ...work, c: "", ".review-gate/x/receipt.json": receipt() }, undefined, {
    body: review("- c"),
  });
  expect(report.findings).toMatchObject([{ code: "review/omitted-file", template: "- `src/a.ts`\n- `src/b.ts`" }]);
});

test("a review that was only started does not hide the one in the description", async () => {
  const [started] = templatesOf(await judge(base(), work, undefined, asAgent));
  const files = { ...work, ".review-gate/x/review.md": started, ".review-gate/x/receipt.json": receipt() };
  expect(codes(await judge(base({}, []), files, undefined, { body: review("- src/") }))).toEqual([]);
});

test("where a missing receipt does not block, the checks that needed it still do", async () => {
  const report = await judge(base({ severity: { "receipt/missing": "note" } }), work, undefined, asAgent);
  expect(codes(report, "block")).toEqual(["check/failed", "check/failed", "review/missing"]);
});

const waived = (registry: Record<string, string>, targets: string) => {
  const comment = {
    id: 1,
    author: person("bob"),
    body: `/waive ${targets} ${"c".repeat(12)} No CLI there`,
    createdAt: "2027-01-02T10:00:00Z",
    edited: false,
  };
  return judge(registry, work, undefined, {
    ...asAgent,
    pull: pullFacts({ comments: [comment] }),
    reads: { "permission:bob": text("write") },
  });
};

test.each(["review/missing receipt/missing", "`review/missing`, `receipt/missing`"])(
  "/waive %s clears it all",
  async (targets) => {
    expect(await waived(base(), targets)).toMatchObject({
      verdict: "ready",
      checks: [{ waived_by: "bob" }, { waived_by: "bob" }],
    });
  },
);

test("a waiver reaches no further than it names", async () => {
  expect(codes(await waived(base(), "review/missing"), "block")).toEqual(["receipt/missing"]);
  expect(codes(await waived(base(), "unit"), "block")).toEqual(["review/missing", "receipt/missing"]);
});

test("check/failed covers every check that only a receipt could answer", async () => {
  const registry = registryFile({ checks, rules: [{ paths: ["**"], require: Object.keys(checks) }] });
  expect((await waived(registry, "check/failed")).verdict).toBe("ready");
});
