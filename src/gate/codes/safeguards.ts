import type { Codes } from "./definition.ts";

const guarded = { severity: "attention", fixed: true, needsApproval: true } as const;

export const safeguardCodes = {
  "safeguard/registry": {
    ...guarded,
    about: "The PR touches the registry, which will judge later PRs.",
    fix: "Read the change to the registry before you approve.",
  },
  "safeguard/workflow": {
    ...guarded,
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
} as const satisfies Codes;
