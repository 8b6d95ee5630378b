import { quote, visible } from "../../base/text.ts";
import { findingLines, paintMessage } from "../../render/text.ts";
import type { ReviewUpdate } from "../../workspace/review-file.ts";
import { paint, print } from "./command.ts";

/** Says what became of the review, and what its author has to do. */
export function printReviewUpdate({ path, action, removed, findings, reread }: ReviewUpdate): void {
  for (const line of removed) print(`Removed, as it no longer holds: ${visible(line.slice(2))}`);
  const sentences = [
    { started: `Started ${quote(path)}.`, refreshed: `Refreshed ${quote(path)}.`, kept: `Kept ${quote(path)}.` }[
      action
    ],
    ...(reread ? ["The code has changed since you wrote it: read it again, and correct what no longer holds."] : []),
    ...(findings.length > 0 ? ["Now fill in these sections:"] : reread ? [] : ["Every section is filled in."]),
  ];
  print([paintMessage(sentences.join(" "), paint()), ...findingLines(findings, paint())].join("\n"));
}
