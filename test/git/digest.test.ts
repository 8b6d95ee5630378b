import { expect, test } from "vitest";
import { evaluate } from "../../src/gate/evaluate.ts";
import { receipt, snapshotOf } from "../support/gate.ts";
import { makeRepo } from "../support/repo.ts";

const path = ".review-gate/w/receipt.json";

test("the digest survives evidence and a rebase, and nothing else", async () => {
  const repo = makeRepo({ a: "one\ntwo\n", b: "b" }).branch("work");
  const digest = async () => evaluate(await snapshotOf(repo)).change.digest;
  repo.commit({ a: null, moved: "one\ntwo\n" });
  const first = await digest();
  repo.commit({ [path]: receipt(), ".review-gate/w/review.md": "x" });
  repo.git("checkout", "-q", "main");
  repo.commit({ b: "later" });
  repo.git("rebase", "-q", "main", "work");
  expect(await digest()).toBe(first);

  const seen = new Set([first]);
  for (const files of [
    { a: "one\ntwo\n" },
    { ".review-gate/w/tool.sh": "x" },
    { ".review-gate/w/assessment.json": { symlink: "x" } },
  ]) {
    repo.commit(files);
    seen.add(await digest());
  }
  expect(seen.size).toBe(4);
});
