import type { Assessment } from "../evidence/assessment.ts";
import type { Assignment } from "../evidence/assignment.ts";
import { acceptanceCommands } from "../evidence/assignment.ts";
import { fillPath } from "../base/path-commands.ts";
import type { DispatchRow } from "../policy/dispatch.ts";
import { assignmentPart, boundedParts, fenced, reworkPart } from "./blocks.ts";

export interface BriefFacts {
  id: string;
  role: string;
  row: DispatchRow | undefined;
  round: number;
  /** The base's copy and the working tree's, where they differ. Both hold. */
  assignments: Assignment[];
  assessment: Assessment | undefined;
  budget: number;
}

export interface Handout {
  text: string;
  /** What did not fit the budget. */
  cut: string[];
}

const FRAME_BYTES = 2000;

/** Everything that a worker with no other context needs. */
export function briefOf({ id, role, row, round, assignments, assessment, budget }: BriefFacts): Handout {
  const cut: string[] = [];
  const parts = boundedParts(
    [assignmentPart(assignments), reworkPart("Findings to fix in this round", assessment)],
    budget - FRAME_BYTES,
    cut,
  );
  const word = (value: string): string => fillPath("{path}", value, "posix") ?? value;
  // Nobody can agree to commands that the brief had no room to show.
  const trusted = cut.length === 0 && assignments.some((assignment) => acceptanceCommands(assignment).length > 0);
  const run = [
    `review-gate run ${id}${trusted ? " --trust-assignment" : ""} --role ${word(role)} --round ${round} --fork-turns none`,
    ...(row ? [`--model ${word(row.model)}`] : []),
    ...(row?.effort ? [`--effort ${word(row.effort)}`] : []),
  ].join(" ");
  const readOnly = role === "mapper" || assignments.some((assignment) => assignment.role !== "implementer");
  const rules = readOnly
    ? [
        "This work is read-only: change no file. Report what you found, with paths and lines, and what you are unsure of.",
      ]
    : [
        "Change only what `scope.paths` matches, and nothing that `scope.forbidden` does. Stay within the authority limits. Start no other agent, and leave nothing running.",
        "When the change is finished, run this. Correct the model and effort if you ran on others, and add `--session` with your session's id if you know it.",
        fenced(run, "sh"),
        "Fill in any sections of the review that it names, and commit what it wrote with the change. `review-gate check --head HEAD` says whether anything is left.",
        `If you cannot finish within these limits, stop and say so: \`review-gate run ${id} --state awaiting_input --message "what you need"\`.`,
      ];
  const omissions =
    cut.length > 0
      ? [`This brief leaves out ${cut.join(" and ")}. Read the rest in \`.review-gate/${id}/\` before you start.`]
      : [];
  return {
    text: [`# Brief: ${id}, round ${round}`, ...parts, "## How to work", ...omissions, ...rules].join("\n\n"),
    cut,
  };
}
