import type { Codes } from "./definition.ts";

export const roleCodes = {
  "roles/invalid": {
    severity: "block",
    risk: true,
    about: "An agent's role file or Codex's project configuration cannot be parsed.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "roles/missing-key": {
    severity: "block",
    risk: true,
    about: "A role lacks a key that its tool requires, so the tool does not load it.",
    fix: "Add the key.",
  },
  "roles/full-access": {
    severity: "block",
    risk: true,
    about: "Codex's project configuration makes `danger-full-access` the default.",
    fix: "Set `sandbox_mode` to `workspace-write` or `read-only`. Whoever needs more can ask for it in their own session.",
  },
  "roles/may-not-load": {
    severity: "attention",
    advisory: true,
    risk: true,
    move: "author",
    about: "A role file departs from its documented format, so its tool may skip it without notice.",
    fix: "Correct it, and confirm with `review-gate validate`.",
  },
  "roles/write-access": {
    severity: "attention",
    advisory: true,
    risk: true,
    move: "author",
    about: "A role whose name or description says that it only reads is given write access.",
    fix: "Take the write access away. A declared sandbox or tool list is a request to the tool, and no proof of isolation.",
  },
  "roles/pinned-model": {
    severity: "note",
    risk: true,
    about: "A role names its model, which overrides the model that it is dispatched with.",
    fix: "Remove `model`, and choose models in the registry's `dispatch` table.",
  },
} as const satisfies Codes;
