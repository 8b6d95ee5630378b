import { groupBy } from "../base/collections.ts";
import { count, quote, quoteSome } from "../base/text.ts";
import { approvalsNeeded, awaitsMaintainer, isApproved, whoseMove, type Report } from "../gate/verdict.ts";
import type { Approvals, CheckOutcome, Finding } from "../generated/report.ts";

// The wording that the text and the Markdown share. Everything here is a message, with values between backticks.

export function headline({ verdict, pull_request, findings }: Report): string {
  if (verdict === "promoted") return "Promoted: nothing is left to do";
  const title = verdict.charAt(0).toUpperCase() + verdict.slice(1);
  if (!pull_request && (verdict === "waiting" || verdict === "ready"))
    return `${title}: nothing is left for the author`;
  const held = verdict === "waiting" && findings.some(awaitsMaintainer);
  const mover = held ? "maintainer" : whoseMove(verdict);
  return `${title}: ${mover === "CI" ? "CI's" : `the ${mover}'s`} move`;
}

export function allChecks({ checks, other_checks }: Report): CheckOutcome[] {
  return other_checks ? [...checks, other_checks] : checks;
}

export function whyRequired({ required_by }: CheckOutcome): string {
  const reasons = required_by
    .slice(0, 2)
    .map(({ rule, paths, path_count }) =>
      paths.length > 0 ? `${quoteSome(paths, 2, path_count)} (rule ${quote(rule, 60)})` : quote(rule),
    );
  return reasons.join("; ") + (required_by.length > 2 ? `; and ${count(required_by.length - 2, "more rule")}` : "");
}

/** Findings that share a code and a fix, so that the fix is said once. */
export function grouped(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, ({ code, fix }) => `${code} ${fix}`).values()] as [Finding, ...Finding[]][];
}

export function templatesOf(group: readonly Finding[]): string[] {
  return [...new Set(group.flatMap(({ template }) => template ?? []))];
}

export function placeOf({ path, line }: Finding): string | undefined {
  if (path === undefined) return line === undefined ? undefined : `PR description, line ${line}`;
  return line === undefined ? path : `${path}:${line}`;
}

function describeApproval({ login, via, commit, carried_over, self }: Approvals["counted"][number]): string {
  const how = via === "promote" ? "promoted it by comment" : "approved";
  const carried = carried_over ? ` ${quote(commit.slice(0, 7))}, whose change is identical` : "";
  const warning = self
    ? " This is a self-promotion: an agent holding that account's token could have written the comment."
    : "";
  return `${quote(login)} ${how}${carried}.${warning}`;
}

export function approvalLines({
  approvals,
  waivers,
}: Report): { kind: "counted" | "refused" | "waived" | "needed"; message: string }[] {
  const because = approvals.reasons.length > 0 ? `, since ${approvals.reasons.join(" and ")}` : "";
  return [
    ...approvals.counted.map((approval) => ({ kind: "counted" as const, message: describeApproval(approval) })),
    ...waivers.map(({ login, target, reason }) => ({
      kind: "waived" as const,
      message: `${quote(login)} waived ${quote(target)}: ${quote(reason, 500)}`,
    })),
    ...approvals.not_counted.map(({ login, reason }) => ({
      kind: "refused" as const,
      message: `${quote(login)} is not counted: ${reason}.`,
    })),
    ...(isApproved(approvals)
      ? []
      : [
          {
            kind: "needed" as const,
            message: `Needs ${approvalsNeeded(approvals, (login) => quote(login))}${because}.`,
          },
        ]),
  ];
}

export function context({ change, registry, agent, risk, verdict }: Report): string {
  const rules = {
    base: `${quote(registry.path)} on the base`,
    "default-branch": `${quote(registry.path)} on the default branch, since the base has none`,
    default: "the default registry",
    override: "the given registry",
  }[registry.source];
  const head = change.head_sha === null ? "the working tree" : quote(change.head_sha.slice(0, 7));
  return [
    `${count(change.files, "file")} changed in ${head} against ${quote(change.base)}${verdict === "error" ? "" : `, judged by ${rules}`}.`,
    ...(agent.written ? [`Agent-written: ${agent.reasons.slice(0, 2).join(", and ")}.`] : []),
    ...(risk === "low" ? [] : [`Risk: ${risk}.`]),
  ].join(" ");
}
