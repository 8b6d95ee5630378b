import { count, quote, quoteSome, shorten } from "../base/text.ts";
import type { Checklist } from "../gate/verdict.ts";
import type { AssessorFinding, AuthorAccount, FileRole, Reading, SinceReview } from "../generated/report.ts";

// The briefing's wording, which the text and the Markdown share.

const ROLE_NAMES: Record<FileRole, (amount: number) => string> = {
  source: (amount) => count(amount, "source file"),
  config: (amount) => count(amount, "configuration file"),
  test: (amount) => count(amount, "test file"),
  docs: (amount) => count(amount, "doc"),
  other: (amount) => count(amount, "other file"),
  moved: (amount) => `${amount} moved unchanged`,
  formatting: (amount) => `${amount} only reformatted`,
  generated: (amount) => `${amount} generated`,
  lock: (amount) => count(amount, "lock file"),
  evidence: (amount) => count(amount, "evidence file"),
};

/** From here on, the lines of a group of files explain a good part of the change's size. */
const MANY_LINES = 100;

/** `toLocaleString` would load the locale data, which takes longer than the whole checklist. */
const withCommas = (amount: number): string => String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",");

export function sizeOf({ added, removed }: Pick<Reading, "added" | "removed">): string {
  return [added && `+${withCommas(added)}`, removed && `−${withCommas(removed)}`].filter(Boolean).join(" ");
}

export function atAGlance({ change, agent, risk, reading, registry }: Checklist): string {
  const { rule, path, assignment } = reading.risk ?? {};
  const causes = [
    path && quote(path),
    rule && `rule ${quote(rule, 60)}`,
    assignment && `assignment ${quote(assignment, 60)}`,
  ].filter(Boolean);
  return [
    [`${count(change.files, "file")} changed`, sizeOf(reading)].filter(Boolean).join(", "),
    agent.written && "agent-written",
    risk !== "low" && `${risk} risk${causes.length > 0 ? ` (${causes.join(", ")})` : ""}`,
    reading.untested && "source changed, but no test did",
    registry.source === "default-branch" &&
      `judged by the default branch's ${quote(registry.path)}, since ${quote(change.base)} has none`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A change of one file that a finding names needs no guide. */
export function needsNoGuide({ change, findings }: Checklist): boolean {
  return change.files === 1 && findings.some(({ severity, path }) => severity === "attention" && path !== undefined);
}

export function groupName({ role, count: amount }: Reading["rest"][number]): string {
  return ROLE_NAMES[role](amount);
}

/** The files that are not to be read first, and those that need no reading. */
export function restLines({ reading: { first, rest } }: Checklist): string[] {
  const describe = (group: Reading["rest"][number]): string => {
    // With no file to read first, the largest of each kind is the only place to start. A setting is often the point of a PR.
    const isNamed = group.role === "config" || (group.role !== "evidence" && first.length === 0);
    const details = [
      ...(group.lines >= MANY_LINES ? [`${withCommas(group.lines)} lines`] : []),
      ...(isNamed ? [quoteSome(group.paths, 2, group.count)] : []),
    ];
    return groupName(group) + (details.length > 0 ? ` (${details.join(": ")})` : "");
  };
  const list = (lead: string, groups: Reading["rest"]): string[] =>
    groups.length > 0 ? [`${lead}${groups.map(describe).join(", ")}.`] : [];
  return [
    ...list(
      first.length > 0 ? "The rest: " : "",
      rest.filter(({ pass_over }) => !pass_over),
    ),
    ...list(
      "Can be passed over: ",
      rest.filter(({ pass_over }) => pass_over),
    ),
  ];
}

export function sinceWords({ reviewers, count: differing }: SinceReview): { title: string; lead: string } {
  const title = `Since ${reviewers.map((login) => quote(login)).join(" and ")} reviewed`;
  if (differing === null) return { title, lead: "The files that differ could not be read." };
  if (differing === 0) return { title, lead: "No file's part in the change differs." };
  return { title, lead: `${count(differing, "file")} ${differing === 1 ? "differs" : "differ"}:` };
}

export interface Statement {
  label: string;
  text: string;
}

/** The first of the summary, then the doubts, which must not drown in a long one, then everything else. */
export function authorLines({ summary, weaknesses, questions, other }: AuthorAccount): Statement[] {
  const labelled = (label: string, texts: string[]): Statement[] => texts.map((text) => ({ label, text }));
  return [
    ...labelled("", summary.slice(0, 3)),
    ...labelled("Weakness", weaknesses),
    ...labelled("Asks you", questions),
    ...other.map(({ heading, text }) => ({ label: heading, text })),
    ...labelled("", summary.slice(3)),
  ];
}

/** Without those that a finding already quotes. */
export function assessorLines({ assessor_says: open, findings }: Checklist): (Statement & AssessorFinding)[] {
  return open
    .filter(
      ({ source, message }) => !findings.some((each) => each.path === source && each.message.includes(quote(message))),
    )
    .map((each) => ({
      ...each,
      label: each.severity.charAt(0).toUpperCase() + each.severity.slice(1),
      text: shorten(each.message.replace(/\s+/g, " "), 2000),
    }));
}
