import { unique } from "../base/collections.ts";
import { quote, quoteSome } from "../base/text.ts";
import type { Evidence } from "../evidence/gather.ts";
import { definitionOf } from "../findings/finding.ts";
import type { Approvals, Report } from "../generated/report.ts";
import type { Change } from "../policy/change.ts";
import type { CheckResults } from "../rules/checks/judge.ts";
import { foldOtherCi } from "../rules/checks/other-ci.ts";
import { missingApprovers, NO_APPROVALS, tallyApprovals } from "./approvals.ts";
import { Authority } from "./authority.ts";
import { isApproved } from "./verdict.ts";
import { applyWaivers, type Waived } from "./waivers.ts";

export interface Promotion extends Omit<CheckResults, "otherChecks" | "noneRan"> {
  otherChecks: Report["other_checks"];
  approvals: Approvals;
  waivers: Report["waivers"];
}

/** Adds what people have said, waivers and approvals, to what the rules found. */
export function judgePromotion(
  change: Change,
  evidence: Evidence,
  { checks, otherChecks, noneRan, findings }: CheckResults,
  repair: boolean,
): Promotion {
  const { pull, head } = change.snapshot;
  const all = { findings, checks: [...checks, ...otherChecks] };
  const authority = pull && new Authority(change, pull, { repair, unmarkedBodyCounts: evidence.unmarkedBodyCounts });
  const waived = pull && authority ? applyWaivers(pull, head.sha ?? "", authority, all) : { ...all, waivers: [] };
  const tally = pull && authority ? tallyApprovals(change, pull, authority) : NO_APPROVALS;

  const { rules } = evidence.requirements;
  const lists = [
    ...new Map(rules.flatMap(({ rule: { approvers } }) => (approvers ? [[approvers.join(), approvers]] : []))).values(),
  ];
  const { missing, doubts } = missingApprovers(change, lists, tally.counted);
  const approvals = {
    ...requiredApprovals(change, evidence, waived, lists.length > 0),
    missing_approvers: missing,
    counted: tally.counted,
    not_counted: tally.not_counted,
  };
  return {
    checks: waived.checks.slice(0, checks.length),
    otherChecks: foldOtherCi(waived.checks.slice(checks.length), noneRan),
    findings: [...waived.findings, ...tally.findings, ...(isApproved(approvals) ? [] : [...tally.doubts, ...doubts])],
    approvals,
    waivers: waived.waivers,
  };
}

function requiredApprovals(
  { registry }: Change,
  { requirements }: Evidence,
  { findings, checks, waivers }: Waived,
  hasApprovers: boolean,
): Pick<Approvals, "required" | "reasons"> {
  const usual = registry.approvals ?? 1;
  const most = requirements.rules.reduce((highest, { rule }) => Math.max(highest, rule.approvals ?? 0), usual);
  if (most > usual) {
    return {
      required: most,
      reasons: requirements.rules
        .filter(({ rule }) => rule.approvals === most)
        .map(({ name }) => `the rule ${quote(name)} asks for ${most}`),
    };
  }
  if (usual > 0) return { required: usual, reasons: [] };

  // Under `approvals: 0`, whatever the gate cannot verify still goes past a human.
  const claimed = checks.filter(({ state }) => state === "claimed").map(({ id }) => id);
  const codes = unique(findings.map(({ code }) => code)).filter((code) => definitionOf(code)?.needsApproval);
  const reasons = [
    ...(claimed.length > 0 ? [`${quoteSome(claimed)} is only claimed`] : []),
    ...(codes.length > 0 ? [`${quoteSome(codes)} needs a human`] : []),
    ...(waivers.length > 0 ? ["something is waived"] : []),
    ...(requirements.evidence.includes("assessment") ? ["an assessment is only evidence"] : []),
    ...(hasApprovers ? ["a rule names approvers"] : []),
  ];
  return { required: reasons.length > 0 ? 1 : 0, reasons };
}
