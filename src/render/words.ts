import { groupBy, unique } from "../base/collections.ts";
import { count, quote, quoteSome } from "../base/text.ts";
import { markOf } from "../findings/finding.ts";
import { audienceOf, type Audience } from "../gate/briefing/audience.ts";
import { awaitsMaintainer, whoseMove, type Checklist } from "../gate/verdict.ts";
import type { CheckOutcome, CiFailure, Finding } from "../generated/report.ts";

// The wording that the text and the Markdown share. Everything here is a message, with values between backticks.

export interface FindingSection {
  title: string;
  findings: Finding[];
}

export interface CheckLine {
  check: CheckOutcome;
  name: string;
  state: CheckOutcome["state"] | "waived" | "absent";
  detail?: string;
}

export function headline({ verdict, pull_request, findings }: Checklist): string {
  if (verdict === "promoted") return "Promoted: nothing is left to do";
  const title = verdict.charAt(0).toUpperCase() + verdict.slice(1);
  if (!pull_request && (verdict === "waiting" || verdict === "ready"))
    return `${title}: nothing is left for the author`;
  const held = verdict === "waiting" && findings.some(awaitsMaintainer);
  const mover = held ? "maintainer" : whoseMove(verdict);
  return `${title}: ${mover === "CI" ? "CI's" : `the ${mover}'s`} move`;
}

/** The findings under each heading, in the order shown. */
export function findingSections({
  findings,
  verdict,
}: Checklist): Record<"blockers" | Audience | "notes", FindingSection> {
  const toHeed = (audience: Audience): Finding[] =>
    findings.filter((each) => each.severity === "attention" && audienceOf(each) === audience);
  return {
    blockers: {
      title: verdict === "error" ? "What went wrong" : "To fix",
      findings: findings.filter(({ severity }) => severity === "block"),
    },
    maintainer: { title: "For a maintainer", findings: toHeed("maintainer") },
    reviewer: { title: "For a human to judge", findings: toHeed("reviewer") },
    author: { title: "For the author, not blocking", findings: toHeed("author") },
    notes: { title: "Notes", findings: findings.filter(({ severity }) => severity === "note") },
  };
}

/** A waived finding asks for no fix, and a manual check's statement is its own instruction. */
export function fixOf({ code, fix, waived_by }: Finding): string | undefined {
  return waived_by !== undefined || markOf(code) === "manual" ? undefined : fix;
}

/** What is said of a check beside its state. A failure is explained under "To fix", and a pass explains itself. */
export function checkLines({ checks, other_checks: other }: Checklist): CheckLine[] {
  const lineOf = (check: CheckOutcome, name: string): CheckLine => {
    const state = check.waived_by === undefined ? check.state : "waived";
    return { check, name, state, detail: state === "pending" || state === "claimed" ? check.detail : undefined };
  };
  const named = checks.map((check) => lineOf(check, quote(check.id)));
  if (!other) return named;
  // Where none ran, nothing was proved, and a tick would say otherwise.
  if (other.state === "passed" && other.results.length === 0)
    return [...named, { check: other, name: other.detail, state: "absent" }];
  const line = lineOf(other, checks.some(({ kind }) => kind === "ci") ? "other CI" : "CI");
  return [...named, other.state === "failed" ? line : { ...line, detail: other.detail }];
}

/** Jobs that failed alike, as those of a matrix do, are told of once. */
export function failureGroups({ failures }: Checklist): { failure: CiFailure; names: string; step: string }[] {
  return [...groupBy(failures, ({ step, errors }) => JSON.stringify([step, errors])).values()].map((alike) => {
    const failure = alike[0] as CiFailure;
    const step = failure.step === null ? "" : `, in the step ${quote(failure.step, 120)}`;
    return { failure, names: quoteSome(unique(alike.map(({ name }) => name))), step };
  });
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
  return [...groupBy(findings, (each) => `${each.code} ${fixOf(each)}`).values()] as [Finding, ...Finding[]][];
}

export function templatesOf(group: readonly Finding[]): string[] {
  return [...new Set(group.flatMap(({ template }) => template ?? []))];
}

export function placeOf({ path, line }: Pick<Finding, "path" | "line">): string | undefined {
  if (path === undefined) return line === undefined ? undefined : `PR description, line ${line}`;
  return line === undefined ? path : `${path}:${line}`;
}

/** What was compared, by which rules, and why it counts as an agent's. */
export function context({ change, registry, agent, verdict }: Checklist): string {
  const rules = {
    base: `, judged by ${quote(registry.path)} on the base`,
    // The line under the headline says so.
    "default-branch": "",
    default: ", judged by the default registry",
    override: ", judged by the given registry",
  }[registry.source];
  const head = change.head_sha === null ? "The working tree" : quote(change.head_sha.slice(0, 7));
  return [
    `${head} against ${quote(change.base)}${verdict === "error" ? "" : rules}.`,
    ...(agent.written ? [`Taken for an agent's work since ${agent.reasons.slice(0, 2).join(", and ")}.`] : []),
  ].join(" ");
}
