import { RANKS, type CodeDefinition } from "./definition.ts";

export interface SafeguardDefinition extends CodeDefinition {
  /**
   * A review declares it with a statement that has a word from each of these lists, where a word also stands for those
   * that begin with it. A code with none is never marked as undeclared.
   */
  declaredBy?: readonly string[];
  /** The codes that say more about the same file, and so take its place. */
  givesWayTo?: readonly string[];
}

const safeguard = { severity: "attention", unwaivable: true, risk: true, rank: RANKS.safeguard } as const;
const guarded = { ...safeguard, fixed: true, needsApproval: true } as const;
const advice = { ...safeguard, advisory: true } as const;

const LESS =
  "drop delet skip disabl ignor exclud omit lower relax loosen weaken soften narrow reduc cut limit restrict filter only off stop rais allow toler";
const CI = "ci workflow job step matrix pipeline script hook test check lint build";

export const safeguardCodes = {
  "safeguard/registry": {
    ...guarded,
    about: "The PR touches the registry, which will judge later PRs, or the script that fetches the CLI.",
    fix: "Read the change to the registry before you approve.",
  },
  "safeguard/code-owners": {
    ...guarded,
    about: "The PR touches a CODEOWNERS file, which says who must approve later PRs.",
    fix: "Confirm that each path keeps the owners that it should have.",
  },
  "safeguard/workflow": {
    ...guarded,
    news: false,
    about: "The PR touches a workflow or a local action, which decide what CI's results mean.",
    fix: "Confirm that CI still checks what it should.",
  },
  "safeguard/agent-instructions": {
    ...guarded,
    news: true,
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
  "safeguard/destructive-migration": {
    ...advice,
    declaredBy: ["table column row data record migration", "drop delet truncat destr purg wip irreversibl"],
    about: "A migration drops a table or a column, or deletes rows.",
    fix: "Confirm that the data is no longer needed, and that no running version still reads it.",
  },
  "safeguard/workflow-permission": {
    ...advice,
    declaredBy: ["permission scope token write"],
    about: "A workflow's token gains write permission.",
    fix: "Confirm that the job needs it, and that it runs no untrusted code.",
  },
  "safeguard/workflow-trigger": {
    ...advice,
    declaredBy: ["trigger pull_request_target workflow_run issue_comment"],
    about: "A workflow gains a trigger that outsiders can fire and that runs with the repository's secrets.",
    fix: "Confirm that it never runs code or text from a PR or a comment.",
  },
  "safeguard/workflow-secret": {
    ...advice,
    declaredBy: ["secret credential"],
    about: "A workflow uses a secret that it did not use before.",
    fix: "Confirm that it needs the secret, and that no untrusted code runs beside it.",
  },
  "safeguard/unpinned-action": {
    ...advice,
    declaredBy: ["unpinned pinned third-party"],
    about: "A workflow gains a third party's action that is not pinned to a commit.",
    fix: "Confirm that you trust its owner, or pin it to a commit.",
  },
  "safeguard/job-softened": {
    ...advice,
    declaredBy: [CI, `${LESS} continue-on-error optional non-blocking`],
    about: "A required CI job is removed, runs less, or can pass when its commands fail.",
    fix: "Confirm that a green result still means what it did.",
  },
  "safeguard/check-script": {
    ...advice,
    givesWayTo: ["safeguard/config-weakened"],
    about: "The PR edits a script or task that a required check runs.",
    fix: "Read the edit: the check's result comes from the edited version.",
  },
  "safeguard/script-softened": {
    ...advice,
    declaredBy: [CI, LESS],
    givesWayTo: ["safeguard/check-script", "safeguard/config-weakened"],
    about:
      "A test or lint command in a script, a hook, another CI system or a job that no PR starts runs less, or can no longer fail.",
    fix: "Confirm that a pass still means what it did.",
  },
  "safeguard/config-weakened": {
    ...advice,
    declaredBy: ["config coverage threshold floor strict rule lint type hook test check warning", LESS],
    about: "The configuration of tests, coverage, types, lint or hooks asks for less than it did.",
    fix: "Confirm that it does not hide a failure that should be fixed.",
  },
  "safeguard/assertion-weakened": {
    ...advice,
    declaredBy: ["assert expect test", "weak loos relax soften vague lenient toler drop delet conditional swallow"],
    about: "An assertion can no longer fail, or accepts more than it did.",
    fix: "Confirm that the test would still catch the fault that it was written for.",
  },
  "safeguard/tests-deleted": {
    ...advice,
    declaredBy: ["test spec", "drop delet replac retir"],
    about: "Tests are deleted, and do not reappear under another name or in another file.",
    fix: "Confirm that what they tested is gone, or is tested elsewhere.",
  },
  "safeguard/tests-skipped": {
    ...advice,
    declaredBy: ["skip xfail quarantin pending disabl ignor"],
    about: "Tests are marked as skipped or as expected to fail.",
    fix: "Confirm that the skip does not hide a failure.",
  },
  "safeguard/tests-focused": {
    ...advice,
    declaredBy: ["focus"],
    move: "author",
    about: "A test is focused, so the tests around it do not run.",
    fix: "Remove the focus.",
  },
  "safeguard/suppression": {
    ...advice,
    declaredBy: ["suppress silenc noqa nosec nolint nosemgrep nocheck ts-nocheck eslint-disable"],
    about: "A comment or attribute silences a tool for a whole file, or silences a security rule.",
    fix: "Confirm that what the tool reported is harmless.",
  },
  "safeguard/certificate-check": {
    ...advice,
    declaredBy: ["tls ssl cert https", "skip disabl off insecure unverified self-signed ignor bypass accept trust"],
    about: "Shipped code stops checking a certificate or a host key, or gains an option to.",
    fix: "Confirm that it cannot happen by default, or trust the one certificate instead.",
  },
  "safeguard/new-dependency": {
    ...advice,
    declaredBy: ["dependenc librar package crate gem", "add new introduc bring pull"],
    about: "The PR adds direct dependencies that the repository did not have.",
    fix: "Confirm that each is the package that was meant, and is worth keeping.",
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
} as const satisfies Record<`safeguard/${string}`, SafeguardDefinition>;
