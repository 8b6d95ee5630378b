import { PEERS, type Figures, type Peer, type Result } from "./measure.ts";
import type { Row } from "./row.ts";

export function markdownTable(heading: string[], lines: (string | number)[][]): string {
  return [heading, heading.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function requestsOf({ requests }: Figures): string {
  return requests ? `${requests.read} + ${requests.write}${requests.git ? ` + ${requests.git} git` : ""}` : "";
}

/** The peer's time, and how many times the gate's that is, rounded down. */
function against(gate: Figures, peer?: Figures): string {
  return peer
    ? `${peer.seconds.toFixed(2)} s, ${(Math.floor((peer.seconds / gate.seconds) * 10) / 10).toFixed(1)}x`
    : "";
}

/** A row with no result failed. */
export function table(rows: Row[], results: ReadonlyMap<string, Result>): string {
  const lines = rows.map(({ id, work, targets = [] }) => {
    const result = results.get(id);
    if (!result) return [work, "**failed**"];
    const { gate } = result;
    const verdicts = targets.map(({ text, met }) => {
      const outcome = met(result, results);
      return `${text}: ${outcome === undefined ? "not measured" : outcome ? "met" : "**missed**"}`;
    });
    return [
      work,
      `${gate.seconds.toFixed(2)} s, ${Math.round(gate.megabytes)} MB`,
      ...Object.keys(PEERS).map((peer) => against(gate, result[peer as Peer])),
      requestsOf(gate),
      verdicts.join("; "),
    ];
  });
  return markdownTable(["Work", "Review Gate", ...Object.values(PEERS), "Reads + writes", "Target"], lines);
}
