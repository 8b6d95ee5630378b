import { quote, visible } from "../base/text.ts";
import type { Checklist } from "../gate/verdict.ts";
import type { Finding } from "../generated/report.ts";
import { approvalLines } from "./approval-words.ts";
import {
  assessorLines,
  atAGlance,
  authorLines,
  needsNoGuide,
  restLines,
  sinceWords,
  sizeOf,
} from "./briefing-words.ts";
import { piecesOf, verbatimLines } from "./escape.ts";
import type { Paint, Style } from "./paint.ts";
import {
  checkLines,
  context,
  failureGroups,
  findingSections,
  fixOf,
  grouped,
  headline,
  placeOf,
  templatesOf,
  whyRequired,
  type FindingSection,
} from "./words.ts";

const VERDICT_STYLES = { error: "red", blocked: "red", waiting: "yellow", ready: "cyan", promoted: "green" } as const;
const SEVERITY_MARKS = { block: ["red", "✗"], attention: ["yellow", "!"], note: ["dim", "·"] } as const;
const STATE_STYLES = {
  passed: "green",
  failed: "red",
  pending: "yellow",
  claimed: "cyan",
  manual: "yellow",
  waived: "yellow",
  absent: "dim",
} as const;
const SHOWN_IN_GROUP = 20;
const STATEMENTS_SHOWN = 12;

/** A message for a terminal or a log. The runner reads `##[` as a command anywhere in a line. */
export function paintMessage(message: string, paint: Paint): string {
  const pieces = piecesOf(message).map(({ text, isValue }) => (isValue ? paint("cyan", `\`${text}\``) : text));
  return pieces.join("").replaceAll("##[", "## [");
}

/** Findings, each with its place, and each group with its fix. */
export function findingLines(findings: readonly Finding[], paint: Paint): string[] {
  return grouped(findings).flatMap((group) => {
    const [{ code, severity }] = group;
    const fix = fixOf(group[0]);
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
      ...(fix === undefined
        ? []
        : [`    ${paint("dim", "→")} ${paintMessage(fix, paint)} ${paint("dim", `[${code}]`)}`]),
      ...templatesOf(group).flatMap((template) => ["", ...pasteable(template), ""]),
    ];
  });
}

/** At the margin, so that a copy keeps its meaning as Markdown. The runner reads a leading `::` as a command. */
function pasteable(text: string): string[] {
  return verbatimLines(text).map((line) => line.replace(/^(\s*):(?=:)/, "$1: ").replaceAll("##[", "## ["));
}

export function renderText(report: Checklist, paint: Paint): string {
  const line = (message: string): string => `  ${paintMessage(message, paint)}`;
  const tint = (style: Style, message: string): string =>
    paint(
      style,
      paintMessage(message, (_style, text) => text),
    );
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ["", tint("bold", title), ...lines];
  const listed = ({ title, findings }: FindingSection): string[] => section(title, findingLines(findings, paint));
  const statements = (all: { label: string; text: string }[]): string[] => [
    ...all.slice(0, STATEMENTS_SHOWN).map(({ label, text }) => line(`- ${label && `${label}: `}${text}`)),
    ...(all.length > STATEMENTS_SHOWN ? [`  …and ${all.length - STATEMENTS_SHOWN} more.`] : []),
  ];

  const { blockers, maintainer, reviewer, author, notes } = findingSections(report);
  const checks = checkLines(report).flatMap(({ check, name, state, detail }) => {
    const claim = check.claim && check.kind === "ci" ? ` (the agent says: ${check.claim})` : "";
    const why = check === report.other_checks ? "" : tint("dim", `, for ${whyRequired(check)}`);
    const said = paintMessage(name + (detail ? `: ${detail}` : ""), paint);
    return `  ${paint(STATE_STYLES[state], state.padEnd(7))} ${said}${claim}${why}`;
  });
  const { first } = report.reading;
  const files = first.map((file) => line(`${quote(file.path)} ${sizeOf(file)}: ${file.reason}`));

  return [
    paint("bold", paint(VERDICT_STYLES[report.verdict], headline(report))),
    paintMessage(atAGlance(report), paint),
    tint("dim", context(report)),
    ...listed(blockers),
    ...failureGroups(report).flatMap(({ failure, names, step }) => [
      "",
      tint("bold", `What failed in ${names}${step}`),
      ...failure.errors.flatMap(pasteable).map((each) => `  | ${each}`),
    ]),
    ...listed(maintainer),
    ...report.since.flatMap((since) => {
      const { title, lead } = sinceWords(since);
      const paths = since.paths.slice(0, SHOWN_IN_GROUP).map((path) => `  ${line(quote(path))}`);
      const more = (since.count ?? 0) - paths.length;
      return section(title, [line(lead), ...paths, ...(more > 0 ? [`    …and ${more} more.`] : []), line(since.url)]);
    }),
    ...report.author_says.flatMap((account) =>
      section(
        `The author says (a claim, in ${account.path === null ? "the description" : quote(account.path)})`,
        statements(authorLines(account)),
      ),
    ),
    ...section(
      "The assessment leaves open (a claim)",
      statements(
        assessorLines(report).map((each) => ({
          ...each,
          text: each.text + (each.path ? ` (${quote(placeOf(each) ?? "")})` : ""),
        })),
      ),
    ),
    ...listed(reviewer),
    ...section(
      first.length > 0 ? "Read first" : "What changed",
      needsNoGuide(report) ? [] : [...files, ...restLines(report).map(line)],
    ),
    ...listed(author),
    ...section("Required checks", checks),
    ...section(
      "Approval",
      approvalLines(report).map(({ message }) => line(message)),
    ),
    ...listed(notes),
  ].join("\n");
}
