import { openRepository } from "../git/repository.ts";
import { tryHistory, type HistoryOptions } from "../history/history.ts";
import { historyText } from "../history/text.ts";
import { formatOption, paint, print, printJson, progress, wholeNumber, type Register } from "./shared/command.ts";

const PROGRESS_STEP = 50;

export const register: Register = (program) => {
  program
    .command("history")
    .description("try the registry on past merges")
    .option("--last <n>", "how many merges to try", wholeNumber, 50)
    .option("--registry <file>", "the registry to try (default: the working tree's)")
    .option("--base <ref>", "the branch whose merges to try (default: the remote's default branch)")
    .addOption(formatOption())
    .action(async (options: HistoryOptions & { format: string }) => {
      const history = await tryHistory(await openRepository(process.cwd()), options, showProgress);
      if (options.format === "json") printJson(history);
      else print(historyText(history, paint()));
    });
};

/** A terminal gets one line that is rewritten and then erased. A log gets a line now and then. */
function showProgress(done: number, total: number): void {
  const line = `Judged ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\r${done < total ? line : `${" ".repeat(line.length)}\r`}`);
  else if (done % PROGRESS_STEP === 0 || done === total) progress(line);
}
