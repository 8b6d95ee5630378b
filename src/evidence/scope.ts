import type { Change } from "../policy/change.ts";
import { finding, perPathFindings, type Finding } from "../findings/finding.ts";
import { count, quote, quoteSome } from "../base/text.ts";
import { pathMatcher } from "../base/globs.ts";
import { namesOf } from "../snapshot/diff.ts";
import type { Assignment, BoundAssignment } from "./assignment.ts";
import { attachmentsOf } from "./attachments.ts";

/** Holds the diff against one assignment's scope and limits. */
export function scopeFindings(
  change: Change,
  { id, value: assignment, path: ownPath, selfDeclared }: BoundAssignment,
): Finding[] {
  const { evidencePaths } = attachmentsOf(change);
  const isWork = (path: string): boolean => !evidencePaths.has(path) && !(selfDeclared && path === ownPath);
  const files = change.files.filter((file) => namesOf(file).some(isWork));
  const paths = files.flatMap(namesOf).filter(isWork);
  const name = `the assignment ${quote(id)}`;
  if (assignment.role !== "implementer") {
    return perPathFindings(
      "scope/read-only",
      paths,
      (subject) => `${subject} changed, but ${name} is for a ${assignment.role}, who changes nothing.`,
    );
  }

  const [isAllowed, isForbidden] = [pathMatcher(assignment.scope.paths), pathMatcher(assignment.scope.forbidden ?? [])];
  const findings = [
    ...perPathFindings(
      "scope/forbidden",
      paths.filter(isForbidden),
      (subject) => `${subject} changed, which ${name} forbids.`,
    ),
    ...perPathFindings(
      "scope/outside",
      paths.filter((path) => !isForbidden(path) && !isAllowed(path)),
      (subject) => `${subject} is outside the scope of ${name}: ${quoteSome(assignment.scope.paths)}.`,
    ),
  ];

  const { max_changed_files = Infinity, max_diff_lines = Infinity } = assignment.limits ?? {};
  const counted = files.filter((file) => !namesOf(file).every(change.isGenerated));
  const lines = counted.reduce((sum, file) => sum + (file.changedLines ?? 0), 0);
  const uncounted = counted.filter(({ changedLines }) => changedLines === null).map(({ path }) => path);
  if (counted.length > max_changed_files) {
    findings.push(
      finding(
        "scope/limit",
        `The PR changes ${count(counted.length, "file")}, and ${name} allows ${max_changed_files}.`,
      ),
    );
  }
  if (lines > max_diff_lines)
    findings.push(
      finding("scope/limit", `The PR changes ${count(lines, "line")}, and ${name} allows ${max_diff_lines}.`),
    );
  else if (max_diff_lines < Infinity && uncounted.length > 0) {
    findings.push(
      finding(
        "scope/uncounted",
        `The line limit of ${name} leaves out ${quoteSome(uncounted)}, whose lines cannot be counted.`,
        { path: uncounted[0] },
      ),
    );
  }
  return findings;
}

/** The section of a review that reports each thing an assignment can ask for. */
export const SECTION_FOR: Record<NonNullable<Assignment["evidence_required"]>[number], string> = {
  changed_paths: "files",
  commands: "commands",
  results: "commands",
  uncertainties: "weaknesses",
  scope_deviations: "deviations",
};
