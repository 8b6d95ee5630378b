/** The names by which the gate publishes, and by which it knows its own work when it reads it back. */

export const CHECK_RUN_NAME = "Promotion checklist";
export const CHECK_RUN_ID_PREFIX = "review-gate:";
export const COMMENT_MARKER = "<!-- review-gate:checklist -->";
export const GATE_WORKFLOW = ".github/workflows/review-gate.yml";
export const WAKE_WORKFLOW = ".github/workflows/review-gate-wake.yml";

export function contextOf(base: string): string {
  return `review-gate/${base}`;
}

/** GitHub ignores the letter case of a context. */
export function isGateContext(context: string): boolean {
  return context.toLowerCase().startsWith(contextOf(""));
}

export function isGateCheckRun(name: string, externalId: string | null | undefined): boolean {
  return name === CHECK_RUN_NAME && (!externalId || externalId.startsWith(CHECK_RUN_ID_PREFIX));
}

/**
 * Runs on these land on the default branch's tip whatever started them. They are no PR's CI, even one opened from that
 * branch. The shipped workflow wakes for every other run, so every run that is awaited is also heard.
 */
export const UNRELATED_EVENTS = ["workflow_run", "check_run", "status", "issue_comment", "issues", "schedule"];
