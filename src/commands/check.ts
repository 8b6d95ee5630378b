import { Option } from "commander";
import { UserError } from "../base/text.ts";
import type { Checklist } from "../gate/verdict.ts";
import { openRepository } from "../git/repository.ts";
import { collectLocal } from "../git/source.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { baseOption, bodyOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import { duration, formatOption, progress, type Register } from "./shared/command.ts";

interface Options extends ChangeOptions {
  head?: string;
  pr?: string;
  wait?: number;
  agent?: true;
  snapshot?: string;
  format: string;
}

const loadRules = (): Promise<typeof import("../gate/evaluate.ts")> => import("../gate/evaluate.ts");

export const register: Register = (program, finish) => {
  program
    .command("check")
    .description("run the gate on this repository, or on a pull request")
    .addOption(baseOption())
    .option("--head <ref>", "the commit to judge (default: the working tree, untracked files included)")
    .addOption(
      new Option("--pr <number|url>", "judge a pull request on GitHub, without writing to it").conflicts([
        "base",
        "head",
        "body",
      ]),
    )
    .option("--wait <time>", "with --pr: wait this long for CI, such as 20m", duration)
    .option("--agent", "judge the change as agent-written")
    .addOption(bodyOption())
    .addOption(registryOption())
    .option("--snapshot <file>", "with --head or --pr: save what the decision rests on, for `replay`")
    .addOption(formatOption("markdown"))
    .action(async (options: Options) => {
      const { snapshot, report } = await check(options);
      if (options.snapshot !== undefined)
        (await import("../workspace/snapshots.ts")).saveSnapshot(options.snapshot, snapshot);
      const shown = options.format === "json" ? (await loadRules()).withHash(report, snapshot) : report;
      finish((await import("./shared/report.ts")).printReport(shown, options.format));
    });
};

async function check(options: Options): Promise<{ snapshot: Snapshot; report: Checklist }> {
  const change = { ...localChange(options), head: options.head, assumeAgent: options.agent };
  if (options.pr !== undefined) {
    const { checkPull } = await import("../github/check-pull.ts");
    return checkPull(process.cwd(), options.pr, {
      waitMs: options.wait,
      registryOverride: change.registryOverride,
      assumeAgent: options.agent,
      onProgress: progress,
    });
  }
  if (options.wait !== undefined) throw new UserError("`--wait` needs `--pr`: there is no CI to wait for locally.");
  if (options.snapshot !== undefined && options.head === undefined) {
    throw new UserError(
      "`--snapshot` needs `--head` or `--pr`: a snapshot of the working tree would copy untracked files, which may hold secrets.",
    );
  }
  const snapshot = await collectLocal(
    await openRepository(process.cwd()),
    { ...change, meanwhile: loadRules },
    async (partial) => (await loadRules()).needs(partial),
  );
  return { snapshot, report: (await loadRules()).checklistOf(snapshot) };
}
