// What an author with no CLI pastes into the PR's description, or into a file.
import { unique } from "../base/collections.ts";
import { shorten } from "../base/text.ts";
import type { Change } from "../policy/change.ts";
import { namesOf } from "../snapshot/diff.ts";
import { groundsOf } from "./binding.ts";
import { REVIEW_MARKER } from "./body.ts";
import { acceptanceChecks, commandLine, wantedCommands } from "./claims.ts";
import { refreshReview } from "./draft.ts";
import type { Evidence } from "./gather.ts";
import { receiptBlock } from "./receipt.ts";
import { MOST_IN_TEMPLATE, pathsToList } from "./review-diff.ts";
import { neededSections } from "./review.ts";
import { SECTION_FOR } from "./scope.ts";

/** The registry's sections, and those that the assignments ask for. */
export function sectionsAsked({ registry }: Change, { assignments }: Evidence): string[] {
  const asked = assignments.flatMap(({ value }) => (value.evidence_required ?? []).map((item) => SECTION_FOR[item]));
  return unique([...neededSections(registry), ...asked]);
}

export function reviewTemplate(change: Change, evidence: Evidence): string {
  const files = { toList: pathsToList(change), changed: change.files.flatMap(namesOf), most: MOST_IN_TEMPLATE };
  return refreshReview(`<!-- ${REVIEW_MARKER} -->`, { sections: sectionsAsked(change, evidence), files }).trimEnd();
}

/** It claims no result: where a command must have run, it is not valid until the author gives the exit code. */
export function receiptTemplate(change: Change, evidence: Evidence): string {
  const { commitMessages, takenAt } = change.snapshot;
  const checks = [...evidence.requirements.checks, ...acceptanceChecks(evidence)]
    .filter(({ definition }) => definition.ci === undefined)
    .flatMap(({ id, definition }) =>
      wantedCommands(change, definition).map((wanted) => ({
        id,
        command: commandLine(wanted, "posix"),
        exit_code: "<run the command, and put its exit code here>",
      })),
    );
  // The day alone, or the checklist would differ each time that it is made.
  const day = `${takenAt.slice(0, 10)}T00:00:00Z`;
  return receiptBlock({
    version: 1,
    subject: shorten(commitMessages.at(-1)?.trim().split("\n")[0] || "This change", 100),
    lifecycle_state: "complete",
    started_at: day,
    ended_at: day,
    continuation: { kind: "none" },
    // With no results there is nothing to go stale, and so nothing to paste again after the next push.
    ...(checks.length > 0 && { change_digest: evidence.digest, ran_on: groundsOf(change), checks }),
  });
}
