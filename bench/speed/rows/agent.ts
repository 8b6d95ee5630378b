import assert from "node:assert/strict";
import { makeRepo, type Files, type TestRepo } from "../../../test/support/repo.ts";
import { planted } from "../inputs/change.ts";
import { assignmentFile, receiptPath, reviewPath, workId } from "../inputs/evidence.ts";
import { policyFiles, quickCommand } from "../inputs/policy.ts";
import { times } from "../inputs/random.ts";
import type { Row } from "../row.ts";
import { cli, type Stage } from "../stage.ts";

/** The commands that an agent or its coordinator runs while working. */
export function agentRows(stage: Stage): Row[] {
  const inCheckout = (
    id: string,
    count: number,
    args: string[],
    reset: Files,
    verify: (stdout: string, clone: TestRepo) => void,
  ): Row => ({
    id,
    work: `\`${args.filter((arg) => /^[a-z]+$|^--role/.test(arg)).join(" ")}\`, ${count.toLocaleString("en")} files`,
    async setUp() {
      const { github, pull } = await stage.agentPull(count);
      const clone = github.clone(pull);
      return { gate: () => cli(clone.write(reset).dir, args, (stdout) => verify(stdout, clone)) };
    },
  });
  const draft = (count: number): Row =>
    inCheckout(`draft-${count}`, count, ["draft", workId], { [reviewPath]: null }, (_, clone) =>
      // A long list names folders.
      assert(clone.read(reviewPath).includes("`workers/"), "the last file is not listed"),
    );
  const assignment = assignmentFile(workId, ["**"]);
  const documents = [".github/review-gate.yml", reviewPath, receiptPath];

  return [
    inCheckout("run", 20, ["run", workId], { [receiptPath]: null }, (_, clone) => {
      const { checks } = JSON.parse(clone.read(receiptPath)) as { checks: { command: string; exit_code: number }[] };
      assert.deepEqual(
        checks.map((check) => [check.command, check.exit_code]),
        [[quickCommand, 0]],
      );
    }),
    draft(20),
    draft(3000),
    {
      ...inCheckout("validate", 20, ["validate", ...documents], {}, (stdout) =>
        assert(
          documents.every((path) => stdout.includes(path)),
          "a file is not named",
        ),
      ),
      work: "`validate`, a registry, a review and a receipt",
    },
    inCheckout("dispatch-worker", 20, ["dispatch", workId, "--role=implementer"], assignment, (stdout) =>
      assert.match(stdout, /No new dependencies/),
    ),
    inCheckout("dispatch-reviewer", 20, ["dispatch", workId, "--role=reviewer"], assignment, (stdout) =>
      assert(stdout.includes(planted.path), "the packet does not name the last file"),
    ),
    {
      id: "plan",
      work: "`plan`, 200 assignments",
      async setUp() {
        const assignments = times(200, (n) =>
          assignmentFile(
            `task-${n}`,
            [`packages/part-${n % 50}/**`, `docs/part-${n % 50}/*.md`],
            n < 50 ? [] : [`task-${n - 50}`],
          ),
        );
        const { dir } = makeRepo(Object.assign(policyFiles(), ...assignments) as Files);
        const verify = (json: string): void =>
          assert.equal((JSON.parse(json) as { waves: unknown[][] }).waves.flat().length, 200);
        return { gate: () => cli(dir, ["plan", "--format=json"], verify) };
      },
    },
  ];
}
