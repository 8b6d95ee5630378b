import type { Move, QueuedPull } from "../github/queue.ts";
import { groupBy } from "../base/collections.ts";
import { shorten, visible } from "../base/text.ts";
import type { Paint, Style } from "../render/paint.ts";
import { formatOption, paint, print, printJson, type Register } from "./shared/command.ts";

const HEADINGS: Record<Move, [text: string, style: Style]> = {
  reviewer: ["Ready for a reviewer", "cyan"],
  maintainer: ["Needs a maintainer: the gate could not decide", "red"],
  author: ["With the author", "yellow"],
  ci: ["Waiting for CI", "yellow"],
  gate: ["Not judged yet", "dim"],
  nobody: ["Promoted", "green"],
};

export const register: Register = (program) => {
  program
    .command("queue")
    .description("list open pull requests by whose move it is")
    .addOption(formatOption())
    .action(async ({ format }: { format: string }) => {
      // `--help` loads every command, and needs no GitHub client.
      const [{ connectFromCli }, { readQueue }] = await Promise.all([
        import("../github/connect.ts"),
        import("../github/queue.ts"),
      ]);
      const github = await connectFromCli(process.cwd());
      const pulls = await readQueue(github);
      if (format === "json") printJson({ repository: `${github.owner}/${github.repo}`, pull_requests: pulls });
      else print(renderQueue(pulls, paint()) || `${github.owner}/${github.repo} has no open pull requests.`);
    });
};

function renderQueue(pulls: QueuedPull[], paint: Paint): string {
  return [...groupBy(pulls, ({ move }) => move)]
    .map(([move, group]) => {
      const [heading, style] = HEADINGS[move];
      const rows = group.flatMap(({ number, title, author, draft, summary, url }) => [
        `  ${paint("bold", `#${number}`)} ${visible(shorten(title, 100))} ${paint("dim", `(${draft ? "draft " : ""}by ${author ?? "a deleted account"})`)}`,
        ...(summary ? [`    ${visible(summary)}`] : []),
        `    ${paint("dim", url)}`,
      ]);
      return [paint(style, `${heading} (${group.length})`), ...rows].join("\n");
    })
    .join("\n\n");
}
