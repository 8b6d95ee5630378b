import { unique } from "../base/collections.ts";
import { quote, quoteSome } from "../base/text.ts";
import type { Evidence } from "../evidence/gather.ts";
import { definitionOf } from "../findings/finding.ts";
import type { Approvals, Report } from "../generated/report.ts";
import type { Change } from "../policy/change.ts";
import { exemptionOf } from "../policy/exemptions.ts";
import { blockFindings } from "../rules/blocks.ts";
import type { CheckResults } from "../rules/checks/judge.ts";
import { foldOtherCi } from "../rules/checks/other-ci.ts";
import { missingApprovers, NO_APPROVALS, tallyApprovals } from "./approvals.ts";
import { Authority } from "./authority.ts";
import { NO_OWNERS, ownedPathsOf } from "./owners.ts";
import { isApproved } from "./verdict.ts";
import { applyWaivers, type Waived } from "./waivers.ts";

export interface Promotion extends Omit<CheckResults, "otherChecks" | "noneRan"> {
  otherChecks: Report["other_checks"];
  approvals: Approvals;
  waivers: Report["waivers"];
}

const PATHS_SHOWN = 20;

/** Adds what people have said, waivers and approvals, to what the rules found. */
export function judgePromotion(
  change: Change,
  evidence: Evidence,
  { checks, otherChecks, noneRan, findings }: CheckResults,
  repair: boolean,
): Promotion {
  const { pull, head } = change.snapshot;
  const all = {
    findings: [...findings, ...blockFindings(change, evidence.requirements)],
    checks: [...checks, ...otherChecks],
  };
  const authority = pull && new Authority(change, pull, { repair, unmarkedBodyCounts: evidence.unmarkedBodyCounts });
  const waived = pull && authority ? applyWaivers(pull, head.sha ?? "", authority, all) : { ...all, waivers: [] };
  const tally = pull && authority ? tallyApprovals(change, pull, authority) : NO_APPROVALS;

  const { exempt, missed } = exemptionOf(change);
  const ownership = change.registry.code_owners && exempt === undefined ? ownedPathsOf(change) : NO_OWNERS;
  const named = evidence.requirements.rules.flatMap(({ rule: { approvers } }) => (approvers ? [approvers] : []));
  const lists = new Map([...named, ...ownership.groups.map(({ owners }) => owners)].map((list) => [list.join(), list]));
  const { missing, doubts } = missingApprovers(change, [...lists.values()], tally.counted);
  const owned = ownership.groups
    .filter(({ owners }) => missing.some((list) => list.join() === owners.join()))
    .map(({ owners, paths }) => ({ owners, paths: paths.slice(0, PATHS_SHOWN), path_count: paths.length }));
  const hasUnresolved = ownership.findings.some(({ code }) => code === "approval/unresolved-owner");
  const reasons = [
    ...(named.length > 0 ? ["a rule names approvers"] : []),
    ...(ownership.groups.length > 0 || hasUnresolved ? ["its paths have code owners"] : []),
  ];
  const usual = exempt === undefined ? (change.registry.approvals ?? 1) : 0;
  const judged = { ...waived, findings: [...waived.findings, ...ownership.findings] };
  const needed = requiredApprovals(usual, evidence, judged, reasons);
  const approvals = {
    ...needed,
    ...(missed !== undefined && usual > 0 && needed.required === usual && { reasons: [missed] }),
    missing_approvers: missing,
    counted: tally.counted,
    not_counted: tally.not_counted,
    ...(exempt !== undefined && { exempt }),
    ...(owned.length > 0 && { owned }),
  };
  return {
    checks: waived.checks.slice(0, checks.length),
    otherChecks: foldOtherCi(waived.checks.slice(checks.length), noneRan),
    findings: [...judged.findings, ...tally.findings, ...(isApproved(approvals) ? [] : [...tally.doubts, ...doubts])],
    approvals,
    waivers: waived.waivers,
  };
}

function requiredApprovals(
  usual: number,
  { requirements }: Evidence,
  { findings, checks, waivers }: Waived,
  otherReasons: string[],
): Pick<Approvals, "required" | "reasons"> {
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

  // Under `approvals: 0` or an exemption, whatever the gate cannot verify still goes past a human.
  const claimed = checks.filter(({ state }) => state === "claimed").map(({ id }) => id);
  const codes = unique(findings.map(({ code }) => code)).filter((code) => definitionOf(code)?.needsApproval);
  const reasons = [
    ...(claimed.length > 0 ? [`${quoteSome(claimed)} is only claimed`] : []),
    ...(codes.length > 0 ? [`${quoteSome(codes)} needs a human`] : []),
    ...(waivers.length > 0 ? ["something is waived"] : []),
    ...(requirements.evidence.includes("assessment") ? ["an assessment is only evidence"] : []),
    ...otherReasons,
  ];
  return { required: reasons.length > 0 ? 1 : 0, reasons };
}
