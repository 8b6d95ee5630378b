import type { Move, QueuedPull } from "../github/queue.ts";
import { groupBy } from "../base/collections.ts";
import { count, shorten, visible } from "../base/text.ts";
import { sizeOf } from "../render/briefing-words.ts";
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
    .option("--mine", "only those that wait for your review")
    .addOption(formatOption())
    .action(async ({ format, mine }: { format: string; mine?: boolean }) => {
      // `--help` loads every command, and needs no GitHub client.
      const [{ connectFromCli }, { readQueue }] = await Promise.all([
        import("../github/connect.ts"),
        import("../github/queue.ts"),
      ]);
      const github = await connectFromCli(process.cwd());
      const pulls = await readQueue(github, mine);
      if (format === "json") printJson({ repository: `${github.owner}/${github.repo}`, pull_requests: pulls });
      else
        print(
          renderQueue(pulls, paint()) ||
            `${github.owner}/${github.repo} has no open pull requests${mine ? " that wait for you" : ""}.`,
        );
    });
};

function ageOf(time: string): string {
  const minutes = Math.max(Math.floor((Date.now() - Date.parse(time)) / 60_000), 0);
  if (minutes < 60) return count(minutes, "minute");
  return minutes < 48 * 60 ? count(Math.floor(minutes / 60), "hour") : count(Math.floor(minutes / (24 * 60)), "day");
}

function factsOf(pull: QueuedPull): string {
  const { files, risk, to_judge: toJudge, created_at: createdAt } = pull;
  return [
    `${count(files, "file")} ${sizeOf(pull)}`.trimEnd(),
    ...(risk === null ? [] : [`${risk} risk`]),
    `${ageOf(createdAt)} old`,
    ...(toJudge === null ? [] : [`${toJudge || "nothing"} to judge`]),
  ].join(" · ");
}

function renderQueue(pulls: QueuedPull[], paint: Paint): string {
  return [...groupBy(pulls, ({ move }) => move)]
    .map(([move, group]) => {
      const [heading, style] = HEADINGS[move];
      const rows = group.flatMap((pull) => {
        const { number, title, author, draft, summary, url } = pull;
        return [
          `  ${paint("bold", `#${number}`)} ${visible(shorten(title, 100))} ${paint("dim", `(${draft ? "draft " : ""}by ${author ?? "a deleted account"})`)}`,
          `    ${factsOf(pull)}`,
          ...(summary ? [`    ${visible(summary)}`] : []),
          `    ${paint("dim", url)}`,
        ];
      });
      return [paint(style, `${heading} (${group.length})`), ...rows].join("\n");
    })
    .join("\n\n");
}
