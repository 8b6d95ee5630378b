import type { Codes } from "./definition.ts";

export const coreCodes = {
  "input/unreadable": {
    severity: "block",
    fixed: true,
    undecided: true,
    about: "Something that the decision rests on could not be read.",
    fix: "Run the gate again. If it persists, check the token's permissions.",
  },
  "input/too-large": {
    severity: "block",
    fixed: true,
    about: "The PR holds more of something than the gate's stated limit.",
    fix: "Split the PR.",
  },
  "registry/base-invalid": {
    severity: "block",
    fixed: true,
    undecided: true,
    about: "The registry on the base branch is not valid.",
    fix: "Open a PR that changes only the registry and makes it valid.",
  },
  "registry/invalid": {
    severity: "block",
    fixed: true,
    about: "The PR leaves the registry invalid.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "registry/repair": {
    severity: "attention",
    fixed: true,
    needsApproval: true,
    about: "The PR repairs a broken registry, so the default registry judges it.",
    fix: "Read the whole registry, then approve. An admin may `/promote` their own repair.",
  },
  "check/failed": {
    severity: "block",
    fixed: true,
    about: "A required check failed, or did not succeed.",
    fix: "Fix the cause and push, or run the job again.",
  },
  "check/other-failed": {
    severity: "attention",
    fixed: true,
    about: "CI that no rule names failed. It blocks under `other_checks: required`.",
    fix: "Fix the cause and push, or run the job again.",
  },
  "check/needs-release": {
    severity: "attention",
    fixed: true,
    about: "Workflows are held until a maintainer approves them.",
    fix: "A maintainer must release them with “Approve and run workflows” on the PR.",
  },
  "check/manual": {
    severity: "attention",
    fixed: true,
    needsApproval: true,
    about: "A required check is one that only a human can confirm.",
    fix: "Confirm it before you approve.",
  },
  "approval/changes-requested": {
    severity: "block",
    fixed: true,
    about: "A person whose approval would count has requested changes.",
    fix: "Address the review. That reviewer then approves, or a maintainer dismisses it.",
  },
  "approval/unverifiable": {
    severity: "block",
    fixed: true,
    undecided: true,
    about: "A reviewer's permission or team could not be read, and the verdict depends on it.",
    fix: "Run the gate again. If it persists, check the token's permissions.",
  },
  "approval/command-ignored": {
    severity: "note",
    about: "A `/waive` comment for this head was not followed.",
    fix: "Post a new comment of the form `/waive <code or check> <sha> <reason>`.",
  },
  "review/missing": {
    severity: "block",
    about: "A rule requires a review, and the PR attaches none.",
    fix: "Run `review-gate draft`, fill in the sections and commit the file.",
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
    about: "A line that the PR adds to a review lists a file that did not change.",
    fix: "Remove it from the list, or commit the change that it describes.",
  },
  "receipt/missing": {
    severity: "block",
    about: "A rule requires a receipt, and the PR attaches none.",
    fix: "Run `review-gate run` and commit the receipt.",
  },
  "receipt/invalid": {
    severity: "block",
    about: "A receipt is malformed, or is not a regular UTF-8 text file.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "receipt/not-complete": {
    severity: "block",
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
    about: "The receipt and CI disagree on whether a check passed.",
    fix: "Find out why the two differ before you trust the receipt's other claims.",
  },
  "receipt/continuation": {
    severity: "attention",
    needsApproval: true,
    about: "The receipt says that work goes on after it.",
    fix: "Confirm that it was authorized: the reference is only a claim.",
  },
  "receipt/needs-human": {
    severity: "attention",
    needsApproval: true,
    about: "The receipt's state is `blocked_for_human_review`.",
    fix: "Decide what the author left to you.",
  },
  "receipt/failed-command": {
    severity: "attention",
    needsApproval: true,
    about: "The receipt records a failed command that no required check accounts for.",
    fix: "Decide whether the failure matters.",
  },
  "receipt/stale": {
    severity: "attention",
    about: "The change is no longer the one that the receipt was written for, so its results do not count.",
    fix: "Run `review-gate run` again and commit the receipt.",
  },
} as const satisfies Codes;
