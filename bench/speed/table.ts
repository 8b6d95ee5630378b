import type { Figures, Result } from "./measure.ts";
import type { Row } from "./row.ts";

function describe(figures?: Figures): string {
  return figures ? `${figures.seconds.toFixed(2)} s, ${Math.round(figures.megabytes)} MB` : "";
}

function requestsOf({ requests }: Figures): string {
  return requests ? `${requests.read} + ${requests.write}${requests.git ? ` + ${requests.git} git` : ""}` : "";
}

/** A row with no result failed. */
export function table(rows: Row[], results: ReadonlyMap<string, Result>): string {
  const lines = rows.map(({ id, work, targets = [] }) => {
    const result = results.get(id);
    if (!result) return [work, "**failed**", "", "", "", ""];
    const { gate, danger } = result;
    const verdicts = targets.map(({ text, met }) => {
      const outcome = met(result, results);
      return `${text}: ${outcome === undefined ? "not measured" : outcome ? "met" : "**missed**"}`;
    });
    return [
      work,
      describe(gate),
      describe(danger),
      danger ? `${(Math.floor((danger.seconds / gate.seconds) * 10) / 10).toFixed(1)}x` : "",
      requestsOf(gate) + (danger?.requests ? ` (${requestsOf(danger)})` : ""),
      verdicts.join("; "),
    ];
  });
  const heading = ["Work", "Review Gate", "Danger JS", "Faster by", "Reads + writes (Danger's)", "Target"];
  return [heading, heading.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
