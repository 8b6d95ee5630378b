import type { Codes } from "./definition.ts";

export const ledgerCodes = {
  "ledger/rewritten": {
    severity: "block",
    about: "The PR edits or removes events that were already in the ledger's log.",
    fix: "Restore the log, and record the correction as a new event with `review-gate ledger append`.",
  },
  "ledger/diverged": {
    severity: "block",
    about: "The base branch's log has changed since the PR started, so the two cannot be merged.",
    fix: "Merge the base branch, take its ledger files, and append the PR's events again.",
  },
  "ledger/corrupted": {
    severity: "block",
    about: "The ledger's log cannot be replayed.",
    fix: "Remove the bad event, and add events with `review-gate ledger append`.",
  },
  "ledger/reopened": {
    severity: "block",
    about: "A task that was done is changed, removed or no longer done.",
    fix: "Leave it done, and create a new task for the further work.",
  },
  "ledger/mismatch": {
    severity: "block",
    about: "The ledger's projection is not what its log replays to.",
    fix: "If the log is right, run `review-gate ledger rebuild` and commit the projection.",
  },
  "ledger/out-of-turn": {
    severity: "block",
    about:
      "An event that the PR appends is a review by the task's assignee, a claim before the task's dependencies are done or while the actor holds another task, or a second task with the same id.",
    fix: "Remove the event, and add events with `review-gate ledger append`, which checks them first.",
  },
} as const satisfies Codes;
