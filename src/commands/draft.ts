import { Option } from "commander";
import { REVIEW_MARKER } from "../evidence/body.ts";
import { openRepository } from "../git/repository.ts";
import { draftedReview, updateReview } from "../workspace/review-file.ts";
import { openWork, pathOf, refuseIgnored } from "../workspace/work.ts";
import { baseOption, bodyOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import { formatOption, print, printJson, type Register } from "./shared/command.ts";
import { printReviewUpdate } from "./shared/review-update.ts";

export const register: Register = (program) => {
  program
    .command("draft")
    .description("start or refresh the review alone, and run nothing")
    .argument("[id]", "the folder in .review-gate (default: the one this change has, else the branch's name)")
    .addOption(baseOption())
    .addOption(registryOption())
    .addOption(bodyOption())
    .addOption(
      new Option("--print", "print a new review for the PR's description, and write no file").conflicts("format"),
    )
    .addOption(formatOption())
    .action(async (id: string | undefined, options: ChangeOptions & { print?: true; format: string }) => {
      const work = await openWork(await openRepository(process.cwd()), localChange(options), id);
      if (options.print) return print(`<!-- ${REVIEW_MARKER} -->\n\n${draftedReview(work, null).trimEnd()}`);

      await refuseIgnored(work, pathOf(work, "review"));
      const update = await updateReview(work);
      if (options.format === "json") printJson({ id: work.id, ...update });
      else printReviewUpdate(update);
    });
};
