import type { Finding, Report } from "../generated/report.ts";
import { visible } from "../base/text.ts";
import { piecesOf, verbatimLines } from "./escape.ts";
import type { Paint, Style } from "./paint.ts";
import { allChecks, approvalLines, context, grouped, headline, placeOf, templatesOf, whyRequired } from "./words.ts";

const VERDICT_STYLES = { error: "red", blocked: "red", waiting: "yellow", ready: "cyan", promoted: "green" } as const;
const SEVERITY_MARKS = { block: ["red", "✗"], attention: ["yellow", "!"], note: ["dim", "·"] } as const;
const STATE_STYLES = { passed: "green", failed: "red", pending: "yellow", claimed: "cyan", manual: "yellow" } as const;
const SHOWN_IN_GROUP = 20;

/** A message for a terminal or a log. The runner reads `##[` as a command anywhere in a line. */
export function paintMessage(message: string, paint: Paint): string {
  const pieces = piecesOf(message).map(({ text, isValue }) => (isValue ? paint("cyan", `\`${text}\``) : text));
  return pieces.join("").replaceAll("##[", "## [");
}

/** Findings, each with its place, and each group with its fix. */
export function findingLines(findings: readonly Finding[], paint: Paint): string[] {
  return grouped(findings).flatMap((group) => {
    const [{ code, fix, severity }] = group;
    const [style, mark] = SEVERITY_MARKS[severity];
    const lines = group.slice(0, SHOWN_IN_GROUP).map((each) => {
      const place = placeOf(each);
      const said = place !== undefined && each.line === undefined && each.message.includes(`\`${place}\``);
      const flag =
        each.waived_by === undefined ? (each.undeclared ? "Undeclared: " : "") : `Waived by ${each.waived_by}: `;
      const where = place === undefined || said ? "" : `${paint("bold", visible(place).replaceAll("##[", "## ["))}: `;
      return `  ${paint(style, mark)} ${where}${paintMessage(flag + each.message, paint)}`;
    });
    const more = group.length > SHOWN_IN_GROUP ? [`    …and ${group.length - SHOWN_IN_GROUP} more like these.`] : [];
    return [
      ...lines,
      ...more,
      `    ${paint("dim", "→")} ${paintMessage(fix, paint)} ${paint("dim", `[${code}]`)}`,
      ...templatesOf(group).flatMap((template) => ["", ...pasteable(template), ""]),
    ];
  });
}

/** At the margin, so that a copy keeps its meaning as Markdown. The runner reads a leading `::` as a command. */
function pasteable(text: string): string[] {
  return verbatimLines(text).map((line) => line.replace(/^(\s*):(?=:)/, "$1: ").replaceAll("##[", "## ["));
}

export function renderText(report: Report, paint: Paint): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ["", paint("bold", title), ...lines];
  const withSeverity = (severity: Finding["severity"]): string[] =>
    findingLines(
      report.findings.filter((each) => each.severity === severity),
      paint,
    );
  const tint = (style: Style, message: string): string =>
    paint(
      style,
      paintMessage(message, (_style, text) => text),
    );
  const checks = allChecks(report).flatMap((check) => {
    const claim = check.claim && check.kind === "ci" ? ` (the agent says: ${check.claim})` : "";
    const state = paint(STATE_STYLES[check.state], (check.waived_by === undefined ? check.state : "waived").padEnd(7));
    return [
      `  ${state} ${paint("bold", check.id)}: ${paintMessage(check.detail, paint)}${claim}`,
      `          ${tint("dim", `for ${whyRequired(check)}`)}`,
    ];
  });
  const approvals = report.verdict === "error" && report.checks.length === 0 ? [] : approvalLines(report);
  return [
    paint("bold", paint(VERDICT_STYLES[report.verdict], headline(report))),
    tint("dim", context(report)),
    ...section(report.verdict === "error" ? "What went wrong" : "To fix", withSeverity("block")),
    ...section("For a human to judge", withSeverity("attention")),
    ...section("Required checks", checks),
    ...section(
      "Approval",
      approvals.map(({ message }) => `  ${paintMessage(message, paint)}`),
    ),
    ...section("Notes", withSeverity("note")),
  ].join("\n");
}
