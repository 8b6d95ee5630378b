import { Option } from "commander";
import { REVIEW_MARKER } from "../evidence/body.ts";
import { reviewLoader, sectionFindings } from "../evidence/review.ts";
import { openRepository } from "../git/repository.ts";
import { quote, visible } from "../base/text.ts";
import { findingLines, paintMessage } from "../render/text.ts";
import { draftedReview, editReview, sectionsOf } from "../workspace/review-file.ts";
import { openWork, pathOf, refuseIgnored } from "../workspace/work.ts";
import { baseOption, bodyOption, localChange, registryOption, type ChangeOptions } from "./shared/change-options.ts";
import { formatOption, paint, print, printJson, type Register } from "./shared/command.ts";

export const register: Register = (program) => {
  program
    .command("draft")
    .description("start review.md, or refresh its file list and results; what you wrote stays")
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
      const { path, text, action, removed } = editReview(work, (existing) => draftedReview(work, existing));
      const toFill = sectionFindings(reviewLoader.fromText(text ?? "", path).loaded, sectionsOf(work));
      if (options.format === "json")
        return printJson({ id: work.id, path, action: action.toLowerCase(), removed, findings: toFill });
      for (const line of removed) print(`Removed, as it no longer holds: ${visible(line.slice(2))}`);
      const done = action === "Kept" ? `${quote(path)} is up to date.` : `${action} ${quote(path)}.`;
      print(
        paintMessage(
          `${done} ${toFill.length > 0 ? "Now fill in these sections, and commit it:" : "Every section is filled in."}`,
          paint(),
        ),
      );
      if (toFill.length > 0) print(findingLines(toFill, paint()).join("\n"));
    });
};
