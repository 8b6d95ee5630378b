import { count, quote, visible } from "../base/text.ts";
import { baseOfChange, openRepository } from "../git/repository.ts";
import { planPruning, removeFiles } from "../workspace/pruning.ts";
import { workingRegistry } from "../workspace/registry-file.ts";
import { baseOption } from "./shared/change-options.ts";
import { formatOption, print, printJson, type Register } from "./shared/command.ts";

export const register: Register = (program) => {
  program
    .command("prune")
    .description("remove merged evidence that no open assignment needs; git's history keeps it")
    .addOption(baseOption())
    .option("--dry-run", "say what would be removed, and remove nothing")
    .addOption(formatOption())
    .action(async ({ base: given, dryRun, format }: { base?: string; dryRun?: true; format: string }) => {
      const repository = await openRepository(process.cwd());
      const base = await baseOfChange(repository, given);
      const { removed, kept } =
        base.sha === null
          ? { removed: [], kept: [] }
          : await planPruning(repository, await workingRegistry(repository.root), base.sha);
      if (!dryRun) removeFiles(repository, removed);
      if (format === "json") return printJson({ base: base.ref, removed, kept });

      const what = `${count(removed.length, "file")} of evidence merged into ${quote(base.ref)}`;
      const ending = dryRun
        ? `A dry run: ${what} would be removed.`
        : removed.length > 0
          ? `Removed ${what}. Commit the removal.`
          : `There is nothing to remove that is merged into ${quote(base.ref)}.`;
      const lines = [
        ...removed.map((path) => `${dryRun ? "to go  " : "removed"}  ${path}`),
        ...kept.map(({ id, reason }) => `kept     ${id}: ${reason}`),
      ];
      print([...lines.map(visible), ending].join("\n"));
    });
};
