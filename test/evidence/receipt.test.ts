import { expect, test } from "vitest";
import { codes, judge, pullFacts, receipt, registryFile } from "../support/gate.ts";

const path = ".review-gate/w/receipt.json";
const smoke = registryFile({
  approvals: 0,
  checks: { smoke: { run: "make smoke" } },
  rules: [{ paths: ["src/**"], require: ["smoke"] }],
});
const pass = { id: "smoke", command: "make smoke", exit_code: 0 };
const withReceipt = (fields: object, base = smoke, more = {}) =>
  judge(
    base,
    { "src/a": "1" },
    (digest) => ({ [path]: receipt({ change_digest: digest, checks: [pass], ...fields }) }),
    more,
  );

test("a current pass is only a claim, so a human must approve even under approvals: 0", async () => {
  expect(await withReceipt({})).toMatchObject({
    verdict: "ready",
    checks: [{ state: "claimed" }],
    approvals: { required: 1 },
    agent: { reasons: ["it attaches a receipt"] },
  });
});

test.each([
  ["a stale digest", { change_digest: `sha256:${"0".repeat(64)}` }, ["check/failed", "receipt/stale"]],
  ["no digest", { change_digest: undefined }, ["check/failed"]],
  ["another command under the check's id", { checks: [{ ...pass, command: "true" }] }, ["check/failed"]],
  ["a failure beside a pass", { checks: [pass, { ...pass, exit_code: 2 }] }, ["check/failed"]],
  ["a failed state", { lifecycle_state: "failed" }, ["receipt/not-complete"]],
  ["a canceled state", { lifecycle_state: "canceled" }, ["receipt/not-complete"]],
  ["a question", { lifecycle_state: "awaiting_input" }, ["receipt/not-complete"]],
  ["evidence that is not there", { evidence_paths: ["./src/", "src/a", "logs/x"] }, ["receipt/missing-evidence"]],
  ["a wrong shape", { continuation: "none" }, ["check/failed", "receipt/invalid"]],
])("a receipt with %s blocks", async (_name, fields, expected) => {
  const report = await withReceipt(fields);
  expect([report.verdict, codes(report)]).toEqual(["blocked", expected]);
});

test("work that goes on, a stop for a human and an admitted failure are items for the human", async () => {
  const continuation = {
    kind: "approved_persistent",
    authorization_reference: "the ticket",
    inspect_command: "ps",
    stop_command: "kill 7",
    recovery_notes: "none",
  };
  const report = await withReceipt({
    lifecycle_state: "blocked_for_human_review",
    continuation,
    checks: [pass, { id: "lint", command: "make lint", exit_code: 1 }],
  });
  expect([report.verdict, codes(report, "attention")]).toEqual([
    "ready",
    ["receipt/needs-human", "receipt/continuation", "receipt/failed-command"],
  ]);
  expect(report.findings[1]?.message).toContain("Stop: `kill 7`");
});

test("a claim never stands in for CI, and one that CI contradicts is a finding", async () => {
  const base = registryFile({
    checks: { smoke: { ci: "smoke", run: "make smoke" } },
    rules: [{ paths: ["src/**"], require: ["smoke"] }],
  });
  const ci = (state: string) => ({
    pull: pullFacts({
      ci: [{ name: "smoke", kind: "status", app: null, suiteId: null, id: 1, state, startedAt: null, url: null }],
    }),
  });
  expect(await withReceipt({}, base, { pull: pullFacts() })).toMatchObject({
    verdict: "waiting",
    checks: [{ state: "pending", claim: "passed" }],
  });
  expect(codes(await withReceipt({}, base, ci("failure")))).toEqual(["check/failed", "receipt/contradicted"]);
  expect(codes(await withReceipt({ checks: [{ ...pass, exit_code: 1 }] }, base, ci("success")))).toEqual([
    "receipt/contradicted",
  ]);
});

test("a receipt in the description counts, and its faults have the description's line numbers", async () => {
  const { change } = await judge(smoke, { "src/a": "1" });
  const inBody = (fields: object) =>
    judge(smoke, { "src/a": "1" }, undefined, { body: `Hello\r\n\r\n\`\`\`receipt\r\n${receipt(fields)}\r\n\`\`\`` });
  expect((await inBody({ change_digest: change.digest, checks: [pass] })).checks[0]?.state).toBe("claimed");
  expect((await inBody({ lifecycle_state: "done" })).findings).toContainEqual(
    expect.objectContaining({ code: "receipt/invalid", line: 7 }),
  );
});
