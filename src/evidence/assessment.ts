import { finding, type Finding } from "../findings/finding.ts";
import { validateAssessment, type Assessment, type AssessmentFinding } from "../generated/assessment.ts";
import { parseDocument } from "../base/document.ts";
import { quote, quoteSome } from "../base/text.ts";
import { documentLoader, type Loaded } from "./attachments.ts";

export type { Assessment };

export const assessmentLoader = documentLoader("assessment/invalid", (text, format) =>
  parseDocument(text, format, validateAssessment),
);

export function openFindings({ findings }: Assessment): AssessmentFinding[] {
  return findings.filter(({ status }) => status !== "resolved");
}

/** What is wrong with a pass, whichever change it judged. */
export function inconsistencies({ value: assessment, path, lineOf }: Loaded<Assessment>): Finding[] {
  if (assessment.verdict !== "pass") return [];
  const grave = openFindings(assessment).filter(({ severity }) => severity === "high" || severity === "critical");
  return [
    ...grave.map((open) =>
      finding(
        "assessment/inconsistent",
        `The assessment passes with an open ${open.severity} finding: ${quote(open.message)}.`,
        { path, line: lineOf(["findings", assessment.findings.indexOf(open)]) },
      ),
    ),
    ...(assessment.coverage_gaps ?? []).map((gap, index) =>
      finding("assessment/inconsistent", `The assessment passes with a coverage gap: ${quote(gap)}.`, {
        path,
        line: lineOf(["coverage_gaps", index]),
      }),
    ),
  ];
}

export function assessmentFindings(loaded: Loaded<Assessment>, digests: ReadonlySet<string>): Finding[] {
  const { value: assessment, path, lineOf } = loaded;
  if (!digests.has(assessment.change_digest)) {
    const message = `The assessment's ${quote(assessment.verdict)} is for another version of the change, so it does not count.`;
    return [finding("assessment/stale", message, { path, line: lineOf(["change_digest"]) })];
  }
  const reasons = [assessment.summary ?? "", ...openFindings(assessment).map(({ message }) => message)].filter(Boolean);
  const because = reasons.length > 0 ? `: ${quoteSome(reasons)}` : "";
  const at = { path, line: lineOf(["verdict"]) };
  if (assessment.verdict === "rework")
    return [finding("assessment/rework", `The independent reviewer asks for rework${because}.`, at)];
  if (assessment.verdict === "escalate")
    return [finding("assessment/escalated", `The independent reviewer leaves the decision to a human${because}.`, at)];
  return inconsistencies(loaded);
}
