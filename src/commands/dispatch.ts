import { InvalidArgumentError } from "commander";
import { currentRound, mostRounds } from "../evidence/agents.ts";
import { checklistOf } from "../gate/evaluate.ts";
import { openRepository } from "../git/repository.ts";
import { suggest } from "../base/schema-errors.ts";
import { quote, quoteSome, UserError, visible } from "../base/text.ts";
import { briefOf } from "../planning/brief.ts";
import { packetOf } from "../planning/packet.ts";
import { isReviewing, rowOf } from "../policy/dispatch.ts";
import { prunedIds } from "../workspace/pruning.ts";
import { folderIds, isDone, unknownAssignment } from "../workspace/tasks.ts";
import { openWork, pathOf, refusal, type Work } from "../workspace/work.ts";
import { baseOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import { formatOption, print, printJson, progress, someText, wholeNumber, type Register } from "./shared/command.ts";

const SMALLEST_BUDGET = 4000;

function budgetOf(value: string): number {
  if (wholeNumber(value) < SMALLEST_BUDGET) throw new InvalidArgumentError(`Give at least ${SMALLEST_BUDGET} bytes.`);
  return Number(value);
}

export const register: Register = (program, finish) => {
  program
    .command("dispatch")
    .description("print a worker's brief or a reviewer's blind packet, with the role's model and effort")
    .argument("<id>", "the folder in .review-gate")
    .requiredOption(
      "--role <role>",
      "a role in the registry's dispatch table; without one, implementer, mapper or reviewer",
      someText,
    )
    .option("--budget <bytes>", "the most that the brief or packet may hold", budgetOf, 100_000)
    .addOption(baseOption())
    .addOption(registryOption())
    .addOption(formatOption())
    .action(
      async (
        id: string,
        { role, budget, format, ...options }: ChangeOptions & { role: string; budget: number; format: string },
      ) => {
        const work = await openWork(
          await openRepository(process.cwd()),
          { ...localChange(options), mayBeEmpty: true },
          id,
        );
        const { change, evidence } = work;
        const table = change.registry.dispatch;
        const [row, reviews] = [rowOf(table, role), isReviewing(table, role)];
        const assignments = evidence.assignments.filter((assignment) => assignment.id === id).map(({ value }) => value);
        requireKnown(work, role, reviews);

        const assessmentPath = pathOf(work, "assessment");
        const broken = evidence.findings.filter(({ path }) => path === assessmentPath);
        if (broken.length > 0 && !reviews)
          throw refusal("The last assessment cannot be read, so its findings would be lost.", broken);
        const assessment = evidence.assessments.find(({ path }) => path === assessmentPath)?.value;
        const receipt = evidence.receipts.find(({ path }) => path === pathOf(work, "receipt"))?.value;
        const round = currentRound(receipt, reviews ? undefined : assessment, evidence.digest);
        if (!reviews && round > mostRounds(table, assignments)) {
          progress(
            `Round ${round} is past the limit of ${mostRounds(table, assignments)}. Hand the work to a human: \`review-gate run ${id} --state awaiting_input --message "why"\`.`,
          );
          return finish(1);
        }

        const { text, cut } = reviews
          ? packetOf({ id, change, evidence, report: checklistOf(change.snapshot), assessment, assessmentPath, budget })
          : briefOf({ id, role, row, round, assignments, assessment, budget });
        const settings = { role, model: row?.model, effort: row?.effort, fork_turns: "none" };
        const notes = await checkoutNotes(work);
        if (format === "json")
          return printJson({ id, ...settings, round, notes, [reviews ? "packet" : "brief"]: text, cut });
        const start = `Start with: ${Object.entries(settings)
          .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${value}`))
          .join(" ")}`;
        // A packet names no model, so for a reviewer the row stays out of what can be piped on.
        (reviews ? progress : print)(`${[start, ...notes].map(visible).join("\n")}\n`);
        print(text);
      },
    );
};

/** A reviewer needs only work to review. A worker needs an assignment. */
function requireKnown({ id, repository, change, evidence }: Work, role: string, reviews: boolean): void {
  const table = change.registry.dispatch;
  const roles = table ? Object.keys(table.roles) : ["implementer", "mapper", "reviewer"];
  if (!roles.includes(role) && (table || !reviews))
    throw new UserError(
      `There is no role ${quote(role)}${table ? " in the dispatch table" : ""}. ${suggest(role, roles)}`,
    );
  const isAssigned = evidence.assignments.some((assignment) => assignment.id === id);
  if (!isAssigned && !(reviews && folderIds(repository.root).includes(id)))
    throw unknownAssignment(repository.root, id);
}

async function checkoutNotes({ id, repository, change, evidence }: Work): Promise<string[]> {
  const needed = evidence.assignments
    .filter((assignment) => assignment.id === id)
    .flatMap(({ value }) => value.depends_on ?? []);
  const here = folderIds(repository.root);
  const pruned = needed.every((other) => here.includes(other)) ? [] : await prunedIds(repository);
  const unfinished = needed.filter(
    (other) => !(here.includes(other) ? isDone(repository.root, other) : pruned.includes(other)),
  );
  return [
    ...(!repository.isLinkedWorktree ? [] : ["This checkout is a linked worktree already, so do not create another."]),
    ...(change.snapshot.head.ref === null ? ["HEAD is detached: create a branch before pushing."] : []),
    ...(unfinished.length > 0
      ? [`It depends on ${quoteSome(unfinished, 10)}, with no complete receipt here yet.`]
      : []),
  ];
}
