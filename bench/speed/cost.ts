import assert from "node:assert/strict";
import { onePush, type Push } from "../../test/lives/one-push.ts";
import { markdownTable } from "./table.ts";

const MOST_REQUESTS = 15;
const pushes: [string, Push["approval"], verdict: string][] = [
  ["Not approved", undefined, "ready"],
  ["Approved before, and the approval carries over", "before", "promoted"],
];

/** What one push costs the token, with five workflows and 300 other open PRs. */
export async function costTable(seed: number): Promise<string> {
  const lines = [];
  for (const wiring of ["default", "private"] as const) {
    for (const [work, approval, verdict] of pushes) {
      const { rest, graphql, jobs, status } = await onePush({ wiring, approval, otherPulls: 300, seed });
      assert(status?.description?.startsWith(verdict), `the push ended in ${status?.description}`);
      const outcome = Math.max(rest, graphql) <= MOST_REQUESTS ? "met" : "**missed**";
      lines.push([work, wiring, rest, graphql, jobs, `${MOST_REQUESTS} of each: ${outcome}`]);
    }
  }
  return markdownTable(["One push", "Wiring", "REST", "GraphQL", "Gate and wake jobs", "Target"], lines);
}
