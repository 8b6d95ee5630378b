import { createHash } from "node:crypto";
import { stringify } from "yaml";
import { changeDigest, pathChanges } from "../../../src/snapshot/digest.ts";
import type { Change } from "./change.ts";
import { quickCommand } from "./policy.ts";
import type { Random } from "./random.ts";

export const workId = "archive-filter";
export const reviewPath = `.review-gate/${workId}/review.md`;
export const receiptPath = `.review-gate/${workId}/receipt.json`;

function digestOf(files: Change["files"]): string {
  const blobId = (text: string): string =>
    createHash("sha1")
      .update(`blob ${Buffer.byteLength(text)}\0${text}`)
      .digest("hex");
  const changed = Object.entries(files).map(([path, text]) => ({
    path,
    before: null,
    after: text === null ? null : { mode: "100644" as const, oid: blobId(text) },
  }));
  return changeDigest(pathChanges(changed));
}

/** A review that lists every file, and a receipt whose digest holds. */
export function evidenceFiles(random: Random, files: Change["files"], id = workId): Record<string, string> {
  const listed = Object.entries(files).map(
    ([path, text]) =>
      `- \`${path}\`: ${text === null ? "removed" : `${random.verb()} ${random.noun()}s without archived rows`}`,
  );
  const review = `# Leave archived rows out of totals

## Summary

Totals counted archived rows, so invoices and reports disagreed. Every query now filters them in the same way.

## Files changed

${listed.join("\n")}

## Commands and results

| Command | Result |
| --- | --- |
| \`${quickCommand}\` | passed |

## Known weaknesses

- Rows archived during a long export may still be counted once.

## Checklist for the reviewer

- [ ] The new indexes are acceptable on the largest tenant.
- [ ] Nothing relied on the old totals.
`;
  const receipt = {
    version: 1,
    subject: "Leave archived rows out of totals",
    lifecycle_state: "complete",
    started_at: "2026-01-05T08:00:00Z",
    ended_at: "2026-01-05T08:40:00Z",
    continuation: { kind: "none" },
    change_digest: digestOf(files),
    checks: [{ id: "workers", command: quickCommand, exit_code: 0 }],
    agents: [
      { role: "implementer", model: "large", effort: "high", usage: { tokens: random.between(20_000, 900_000) } },
    ],
  };
  return {
    [reviewPath.replace(workId, id)]: review,
    [receiptPath.replace(workId, id)]: `${JSON.stringify(receipt, null, 2)}\n`,
  };
}

export function assignmentFile(id: string, paths: string[], dependsOn: string[] = []): Record<string, string> {
  const assignment = {
    version: 1,
    role: "implementer",
    objective: `Leave archived rows out of totals (${id})`,
    scope: { paths, forbidden: ["**/keys/**"] },
    acceptance_commands: [quickCommand],
    authority_limits: ["No new dependencies"],
    depends_on: dependsOn,
  };
  return { [`.review-gate/${id}/assignment.yml`]: stringify(assignment) };
}
