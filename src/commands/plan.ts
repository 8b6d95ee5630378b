import { byText, count, quoteSome } from "../base/text.ts";
import { openRepository } from "../git/repository.ts";
import { planOf } from "../planning/plan.ts";
import { findingLines, paintMessage } from "../render/text.ts";
import { prunedIds } from "../workspace/pruning.ts";
import { workingRegistry } from "../workspace/registry-file.ts";
import { readTasks } from "../workspace/tasks.ts";
import { formatOption, paint, print, printJson, wholeNumber, type Register } from "./shared/command.ts";

const DEFAULT_WORKERS = 4;

export const register: Register = (program, finish) => {
  program
    .command("plan")
    .description("check the assignments in .review-gate as a whole, and print the waves that can run side by side")
    .option(
      "--max-workers <number>",
      `the most in one wave (default: the registry's dispatch.max_workers, else ${DEFAULT_WORKERS})`,
      wholeNumber,
    )
    .addOption(formatOption())
    .action(async (options: { maxWorkers?: number; format: string }) => {
      const repository = await openRepository(process.cwd());
      const { root, git } = repository;
      const maxWorkers = options.maxWorkers ?? (await workingRegistry(root)).dispatch?.max_workers ?? DEFAULT_WORKERS;
      const { tasks, ids: present, findings: invalid } = readTasks(root);
      const [existing, removed] = await Promise.all([git.records(["ls-files", "-z"]), prunedIds(repository)]);
      const pruned = removed.filter((id) => !present.includes(id));
      const ids = [...present, ...pruned];
      const plan = planOf(tasks, ids, existing, maxWorkers);
      const done = [...plan.done, ...pruned].sort(byText);
      const findings = [...invalid, ...plan.findings];
      const waves = findings.length > 0 ? [] : plan.waves;
      finish(findings.length > 0 ? 1 : 0);

      if (options.format === "json")
        return printJson({ valid: findings.length === 0, max_workers: maxWorkers, waves, done, findings });
      if (findings.length > 0)
        return print([paint()("red", "The plan is not sound."), ...findingLines(findings, paint())].join("\n"));
      const messages = [
        ids.length === 0
          ? "There are no assignments. Write one as `.review-gate/<id>/assignment.yml`."
          : `${count(waves.flat().length, "assignment")} to do, at most ${maxWorkers} at a time.`,
        ...waves.map((wave, index) => `Wave ${index + 1}: ${quoteSome(wave, Infinity)}`),
        ...(done.length > 0 ? [`Done: ${quoteSome(done, 10)}`] : []),
      ];
      print(messages.map((message) => paintMessage(message, paint())).join("\n"));
    });
};
