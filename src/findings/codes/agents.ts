import type { Codes } from "./definition.ts";

export const agentCodes = {
  "scope/missing-assignment": {
    severity: "block",
    about: "A rule requires an assignment, and none is bound to the PR.",
    fix: "Run `review-gate run ID` with the assignment's id, or write `.review-gate/<id>/assignment.yml`.",
  },
  "scope/invalid-assignment": {
    severity: "block",
    about: "An assignment is malformed, or is not a regular UTF-8 text file.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "scope/forbidden": {
    severity: "block",
    about: "The PR changes a path that its assignment forbids.",
    fix: "Undo the change to this path.",
  },
  "scope/outside": {
    severity: "block",
    about: "The PR changes a path outside its assignment's scope.",
    fix: "Undo the change, or ask a maintainer to widen the assignment on the base branch.",
  },
  "scope/read-only": {
    severity: "block",
    about: "The assignment's role is read-only, and the PR changes a file.",
    fix: "Undo the change, and report what you found instead.",
  },
  "scope/limit": {
    severity: "block",
    about: "The PR changes more files or lines than its assignment allows.",
    fix: "Make the change smaller, or ask a maintainer to raise the limit on the base branch.",
  },
  "scope/uncounted": {
    severity: "attention",
    needsApproval: true,
    about: "An assignment limits changed lines, and a binary or very large file has none to count.",
    fix: "Judge the size of these files yourself.",
  },
  "scope/acceptance": {
    severity: "block",
    about: "An acceptance command has no current passing result.",
    fix: "Read the assignment's commands, then run `review-gate run --trust-assignment` and commit the receipt.",
  },
  "scope/missing-evidence": {
    severity: "block",
    about: "The evidence lacks something in the assignment's `evidence_required`.",
    fix: "Run `review-gate draft` and fill in the section.",
  },
  "scope/self-declared": {
    severity: "attention",
    needsApproval: true,
    about: "The PR brings its own assignment. It is enforced, but nobody with authority set it.",
    fix: "Check that this is what the worker was asked to do.",
  },
  "plan/duplicate-id": {
    severity: "block",
    about: "Two assignments have one id, or ids that differ only in letter case.",
    fix: "Keep one assignment file in each folder, and give each folder its own name.",
  },
  "plan/unknown-dependency": {
    severity: "block",
    about: "`depends_on` names an assignment that does not exist.",
    fix: "Correct the id, or write that assignment.",
  },
  "plan/cycle": {
    severity: "block",
    about: "Assignments depend on each other in a circle.",
    fix: "Remove one of the dependencies.",
  },
  "plan/overlap": {
    severity: "block",
    about: "Two implementers that may run at the same time own the same path.",
    fix: "Order them with `depends_on`, or narrow one scope.",
  },
  "assessment/missing": {
    severity: "block",
    about: "A rule or critical risk requires an assessment, and the PR has no current one.",
    fix: "Give the packet from `review-gate dispatch ID --role reviewer` to a fresh reviewer, and commit its assessment.",
  },
  "assessment/invalid": {
    severity: "block",
    about: "An assessment is malformed, or is not a regular UTF-8 text file.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "assessment/inconsistent": {
    severity: "block",
    about: "An assessment passes the change with an open high or critical finding, or a coverage gap.",
    fix: "Resolve it and have the change assessed again, or make the verdict `rework` or `escalate`.",
  },
  "assessment/rework": {
    severity: "block",
    about: "The independent reviewer asks for rework.",
    fix: "Fix the findings, which `review-gate dispatch` puts in the next brief, then have the change assessed again.",
  },
  "assessment/escalated": {
    severity: "attention",
    needsApproval: true,
    about: "The independent reviewer leaves the decision to a human.",
    fix: "Read the assessment and decide.",
  },
  "assessment/stale": {
    severity: "attention",
    about: "The assessment judged another version of the change, so it does not count.",
    fix: "Have the change assessed again.",
  },
  "dispatch/self-review": {
    severity: "block",
    about: "One session both did the work and reviewed it.",
    fix: "Have a fresh session review the packet from `review-gate dispatch`.",
  },
  "dispatch/too-many-rounds": {
    severity: "attention",
    needsApproval: true,
    about: "The work took more rounds than the registry or the assignment allows.",
    fix: "Decide whether the assignment should be split or rethought.",
  },
  "dispatch/row-not-followed": {
    severity: "attention",
    about: "An agent's role, model or effort is not what the registry's dispatch table says.",
    fix: "Start each worker with the row that `review-gate dispatch` prints.",
  },
  "dispatch/reviewer-tier": {
    severity: "attention",
    about: "A reviewer ran on a higher tier than the implementer, and the table does not ask for that.",
    fix: "Review on the implementer's tier.",
  },
  "dispatch/effort-raised": {
    severity: "attention",
    about: "A fix round ran at a higher effort than the first round.",
    fix: "Keep the effort, and sharpen the brief instead.",
  },
  "dispatch/inherited-context": {
    severity: "attention",
    about: "A worker inherited its parent's conversation.",
    fix: "Start workers with `fork_turns=none` and the brief alone.",
  },
} as const satisfies Codes;
