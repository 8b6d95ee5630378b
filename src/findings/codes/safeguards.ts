import { RANKS, type Codes } from "./definition.ts";

const safeguard = { severity: "attention", unwaivable: true, risk: true, rank: RANKS.safeguard } as const;
const guarded = { ...safeguard, fixed: true, needsApproval: true } as const;
const advice = { ...safeguard, advisory: true } as const;

export const safeguardCodes = {
  "safeguard/registry": {
    ...guarded,
    about: "The PR touches the registry, which will judge later PRs.",
    fix: "Read the change to the registry before you approve.",
  },
  "safeguard/workflow": {
    ...guarded,
    news: false,
    about: "The PR touches a workflow or a local action, which decide what CI's results mean.",
    fix: "Confirm that CI still checks what it should.",
  },
  "safeguard/agent-instructions": {
    ...guarded,
    about: "The PR touches the instructions or settings of a coding agent.",
    fix: "Confirm that you want every later agent to follow them.",
  },
  "safeguard/assignment": {
    ...guarded,
    about: "The PR touches an assignment, which becomes authority once it is merged.",
    fix: "Confirm that its scope and commands are what you asked for.",
  },
  "safeguard/registry-loosened": {
    ...advice,
    about: "After the PR, the registry asks for less than it did.",
    fix: "Confirm each point: later PRs will be judged by the looser rules.",
  },
  "safeguard/workflow-permission": {
    ...advice,
    about: "A workflow's token gains write permission.",
    fix: "Confirm that the job needs it, and that it runs no untrusted code.",
  },
  "safeguard/workflow-trigger": {
    ...advice,
    about: "A workflow gains a trigger that outsiders can fire and that runs with the repository's secrets.",
    fix: "Confirm that it never runs code or text from a PR or a comment.",
  },
  "safeguard/job-softened": {
    ...advice,
    about: "A required CI job is removed, runs less, or can pass when its commands fail.",
    fix: "Confirm that a green result still means what it did.",
  },
  "safeguard/check-script": {
    ...advice,
    about: "The PR edits a script or task that a required check runs.",
    fix: "Read the edit: the check's result comes from the edited version.",
  },
  "safeguard/tests-deleted": {
    ...advice,
    about: "Tests are deleted, and do not reappear under another name or in another file.",
    fix: "Confirm that what they tested is gone, or is tested elsewhere.",
  },
  "safeguard/tests-skipped": {
    ...advice,
    about: "Tests are marked as skipped or as expected to fail.",
    fix: "Confirm that the skip does not hide a failure.",
  },
  "safeguard/tests-focused": {
    ...advice,
    about: "A test is focused, so the tests around it do not run.",
    fix: "Remove the focus.",
  },
  "safeguard/agent-widened": {
    ...advice,
    about: "A coding agent's sandbox, permissions or MCP servers are widened.",
    fix: "Confirm that every agent that works in this repository should have this.",
  },
  "safeguard/symlink": {
    ...advice,
    about: "The PR adds a symlink, or points one somewhere else.",
    fix: "Confirm the target: rules see the link's path, and tools follow it.",
  },
  "safeguard/submodule": {
    ...advice,
    about: "The PR adds a submodule, or changes where one comes from.",
    fix: "Confirm that you trust its source: the diff does not show its content.",
  },
  "safeguard/not-compared": {
    ...advice,
    severity: "note",
    about: "A file that a safeguard reads was unreadable, malformed or too large.",
    fix: "Read its change yourself.",
  },
} as const satisfies Codes;
