import { cli } from "../support/cli.ts";
import { registryFile } from "../support/gate.ts";
import { makeRepo, type Files, type TestRepo } from "../support/repo.ts";

export const RECEIPT = ".review-gate/work/receipt.json";
export const REVIEW = ".review-gate/work/review.md";

/** A change to `src/a.ts` on the branch `work`, of which the registry asks these checks, a review and a receipt. */
export function project(checks: Record<string, object>, base: Files = {}, registry = {}) {
  const rules = [
    { paths: ["src/**"], require: Object.keys(checks) },
    { paths: ["**"], when: "agent", evidence: ["review", "receipt"] },
  ];
  return makeRepo({ ...registryFile({ checks, rules, ...registry }), ...base })
    .branch("work")
    .write({ "src/a.ts": "1" });
}

export const written = (repo: TestRepo) => JSON.parse(repo.read(RECEIPT));
export const report = async (repo: TestRepo, ...args: string[]) =>
  (await cli(repo.dir, ["check", "--format", "json", ...args])).json();
