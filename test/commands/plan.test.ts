import { expect, test } from "vitest";
import { ownershipOf, sharedPath } from "../../src/planning/overlap.ts";
import { cli } from "../support/cli.ts";
import { assignment, codes, receipt } from "../support/gate.ts";
import { makeRepo, type Files } from "../support/repo.ts";

const task = (id: string, fields = {}) => ({
  [`.review-gate/${id}/assignment.yml`]: assignment({ scope: { paths: [`${id}/**`] }, ...fields }),
});
const plan = (files: Files, ...args: string[]) => cli(makeRepo(files).dir, ["plan", "--format", "json", ...args]);

test("waves follow the dependencies, within the ceiling, and leave out what is done", async () => {
  const files = {
    ...task("a"),
    ...task("b"),
    ...task("c", { depends_on: ["old"] }),
    ...task("d", { depends_on: ["c"], scope: { paths: ["c/x"] } }),
    ...task("map", { role: "mapper", scope: { paths: ["**"] } }),
    ...task("old", { scope: { paths: ["**"] } }),
    ".review-gate/old/receipt.json": receipt(),
  };
  expect((await plan(files, "--max-workers", "2")).json()).toMatchObject({
    valid: true,
    waves: [["c", "a"], ["b", "d"], ["map"]],
    done: ["old"],
  });
});

test.each<[string, Files]>([
  ["plan/duplicate-id", { ...task("a"), ".review-gate/a/assignment.yaml": assignment() }],
  ["plan/unknown-dependency", task("a", { depends_on: ["b"] })],
  ["plan/cycle", { ...task("a", { depends_on: ["b"] }), ...task("b", { depends_on: ["a"] }) }],
  ["plan/overlap", { ...task("a"), ...task("b", { scope: { paths: ["**/*.md"] } }) }],
  ["scope/invalid-assignment", { ...task("a", { role: "boss" }), ...task("b", { depends_on: ["a"] }) }],
])("%s", async (code, files) => {
  const result = await plan(files);
  expect([result.code, codes(result.json()), result.json().waves]).toEqual([1, [code], []]);
});

test.each([
  [{ paths: ["src/**"] }, { paths: ["**/*.ts"] }, true],
  [{ paths: ["src/a*.ts"] }, { paths: ["src/*b.{js,ts}"] }, true],
  [{ paths: ["src"] }, { paths: ["src/deep/x.ts"] }, true],
  [{ paths: ["**/test/**"] }, { paths: ["lib/**"] }, true],
  [{ paths: ["src/*.ts"] }, { paths: ["src/*.md"] }, false],
  [{ paths: ["src/a/**"] }, { paths: ["src/ab/**"] }, false],
  [{ paths: ["src/**"], forbidden: ["src/keys/**"] }, { paths: ["src/keys/**"] }, false],
  [{ paths: ["src/**", "!**/*.md"] }, { paths: ["**/*.md"] }, false],
])("%j and %j share a path that does not exist yet: %s", (a, b, expected) => {
  const [first, second] = [a, b].map((scope) => ownershipOf({ scope } as never, []));
  expect(sharedPath(first!, second!) !== undefined).toBe(expected);
});
