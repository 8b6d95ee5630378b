import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { evaluate } from "../../src/gate/evaluate.ts";
import { loadSnapshot } from "../../src/workspace/snapshots.ts";

const stored = () => loadSnapshot(fileURLToPath(new URL("../fixtures/format-1/snapshot.json", import.meta.url)));

test("a snapshot of the first release keeps its verdict and findings", () => {
  const { verdict, findings } = evaluate(stored());
  expect([verdict, findings.map(({ code }) => code).sort()]).toEqual([
    "promoted",
    ["check/manual", "persistence/schedule"],
  ]);
});

test("one whose agent only this release can tell is not undecided for want of its branch's assignment", () => {
  const snapshot = stored();
  snapshot.head.ref = "another-branch";
  const { verdict, lacking } = evaluate(snapshot);
  expect([verdict, lacking]).toEqual([
    "promoted",
    expect.arrayContaining(["file:base:.review-gate/another-branch/assignment.yml"]),
  ]);
});
