import { RANKS, type Codes } from "./definition.ts";

export const evidenceCodes = {
  "review/missing": {
    severity: "block",
    about: "A rule requires a review, and the PR attaches none.",
    fix: "Run `review-gate run`, fill in the review and commit it. With no CLI, paste the template into the PR's description or `.review-gate/NAME/review.md`, and answer its prompts.",
  },
  "review/invalid": {
    severity: "block",
    about: "A review is not a regular UTF-8 text file within the limits.",
    fix: "Save it as a regular UTF-8 file.",
  },
  "review/missing-section": {
    severity: "block",
    about: "A section that the review needs is missing, empty or a placeholder.",
    fix: "Write the section.",
  },
  "review/omitted-file": {
    severity: "block",
    about: "The review's file list leaves out a changed file.",
    fix: "Run `review-gate draft` to refresh the list, or undo the change if it was not meant.",
  },
  "review/unchanged-file": {
    severity: "attention",
    move: "author",
    about: "A line that the PR adds to a review lists a file that did not change.",
    fix: "Remove it from the list, or commit the change that it describes.",
  },
  "receipt/missing": {
    severity: "block",
    about: "A rule requires a receipt, and the PR attaches none.",
    fix: "Run `review-gate run` and commit the receipt. With no CLI, paste the template into the PR's description or `.review-gate/NAME/receipt.json`, and correct it.",
  },
  "receipt/invalid": {
    severity: "block",
    about: "A receipt is malformed, or is not a regular UTF-8 text file.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "receipt/not-complete": {
    severity: "block",
    risk: true,
    about: "The receipt's state is `failed`, `canceled` or `awaiting_input`.",
    fix: "Finish the work, then run `review-gate run` again.",
  },
  "receipt/missing-evidence": {
    severity: "block",
    about: "A path in `evidence_paths` does not exist at the head.",
    fix: "Commit it, or remove it from `evidence_paths`.",
  },
  "receipt/contradicted": {
    severity: "attention",
    needsApproval: true,
    rank: RANKS.contradiction,
    about: "The receipt and CI disagree on whether a check passed.",
    fix: "Find out why the two differ before you trust the receipt's other claims.",
  },
  "receipt/continuation": {
    severity: "attention",
    needsApproval: true,
    mark: "claim",
    rank: RANKS.continuation,
    risk: true,
    about: "The receipt says that work goes on after it.",
    fix: "Confirm that it was authorized: the reference is only a claim.",
  },
  "receipt/needs-human": {
    severity: "attention",
    needsApproval: true,
    mark: "claim",
    rank: RANKS.decision,
    risk: true,
    about: "The receipt's state is `blocked_for_human_review`.",
    fix: "Decide what the author left to you.",
  },
  "receipt/failed-command": {
    severity: "attention",
    needsApproval: true,
    mark: "claim",
    about: "The receipt records a failed command that no required check accounts for.",
    fix: "Decide whether the failure matters.",
  },
  "receipt/stale": {
    severity: "attention",
    risk: true,
    move: "author",
    about: "The change is no longer the one that the receipt was written for, so its results do not count.",
    fix: "Run `review-gate run` again, read the review against the new code, and commit both.",
  },
  "receipt/before-merge": {
    severity: "note",
    mark: "claim",
    about: "The base has been merged into the changed files since the receipt was written. Its results still count.",
    fix: "Nothing is needed. `review-gate run` gives results for the merged code.",
  },
} as const satisfies Codes;
