import { count, quote } from "../base/text.ts";
import { definitionOf, isNews, markOf } from "../findings/finding.ts";
import type { CheckOutcome, Finding, Report } from "../generated/report.ts";
import { inEvidenceFolder } from "../policy/places.ts";
import { sha256 } from "../snapshot/digest.ts";
import { escapeMessage, fenced } from "./escape.ts";
import { allChecks, approvalLines, context, grouped, headline, placeOf, templatesOf, whyRequired } from "./words.ts";

const VERDICT_ICONS = { error: "⚠️", blocked: "❌", waiting: "⏳", ready: "👀", promoted: "✅" };
const STATE_LABELS = {
  passed: "✅ passed",
  failed: "❌ failed",
  pending: "⏳ pending",
  claimed: "💬 _claimed_",
  manual: "👤 manual",
};
const CLAIM_LABELS = { passed: "💬 _passed_", failed: "💬 _failed_", stale: "💬 _stale_" };
const MARK_ICONS = { verified: "🔎 ", claim: "💬 ", advice: "💡 ", manual: "👤 " };
const APPROVAL_ICONS = { counted: "✅", waived: "⚠️", refused: "🚫", needed: "⏳" };
const SHOWN_UNFOLDED = 5;
const SHOWN_IN_GROUP = 10;

/** For `comment: auto`. A person's PR with nothing wrong and nothing to judge gets no comment. */
export function hasSomethingToSay({ findings, agent, approvals, waivers }: Report): boolean {
  return (
    agent.written ||
    findings.some(isNews) ||
    waivers.length > 0 ||
    approvals.counted.some(({ self }) => self) ||
    approvals.not_counted.some(({ via }) => via === "promote")
  );
}

/** The checklist, for the comment, the check run and the job summary alike. Past `maxBytes` it is cut from the end. */
export function renderMarkdown(
  report: Report,
  { maxBytes = Infinity, moreUrl }: { maxBytes?: number; moreUrl?: string } = {},
): string {
  const { findings, verdict } = report;
  const withSeverity = (severity: Finding["severity"]): Finding[] =>
    findings.filter((each) => each.severity === severity);
  const items = (some: Finding[]): string[] => grouped(some).map((group) => item(report, group));
  const toJudge = items(withSeverity("attention"));
  const notes = items(withSeverity("note"));
  const isJudged = verdict === "promoted" && report.approvals.counted.length > 0;
  const shown = isJudged ? 0 : SHOWN_UNFOLDED;
  const folded = isJudged
    ? `${count(toJudge.length, "item")} left to the approver`
    : `${toJudge.length - shown} more to judge`;
  const blocks = [
    `## ${VERDICT_ICONS[verdict]} ${headline(report)}`,
    "",
    escapeMessage(atAGlance(report)),
    ...section(verdict === "error" ? "What went wrong" : "To fix", items(withSeverity("block"))),
    ...section("For a human to judge", toJudge.slice(0, shown)),
    ...fold(folded, toJudge.slice(shown)),
    ...section("Required checks", checkTable(report)),
    ...(verdict === "error" && report.checks.length === 0 ? [] : section("Approval", approvalSection(report))),
    ...fold(count(notes.length, "note"), notes),
    ...fold("How this was judged", [escapeMessage(context(report)), ...legend(report)]),
  ];
  return fit(blocks, maxBytes, moreUrl);
}

function atAGlance({ change, agent, risk }: Report): string {
  const head = change.head_sha === null ? "" : ` at ${quote(change.head_sha.slice(0, 7))}`;
  return [
    `${count(change.files, "file")} changed${head}`,
    ...(agent.written ? ["agent-written"] : []),
    ...(risk === "low" ? [] : [`${risk} risk`]),
  ].join(" · ");
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", `### ${title}`, "", ...lines];
}

function fold(summary: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", `<details><summary>${summary}</summary>`, "", ...lines, "", "</details>"];
}

function fit(blocks: string[], maxBytes: number, moreUrl: string | undefined): string {
  const whole = `${blocks.join("\n")}\n`;
  if (Buffer.byteLength(whole) <= maxBytes) return whole;
  const ending = `\n\n**This checklist was cut to fit.** ${moreUrl ? `[Read all of it](${moreUrl}).` : "`review-gate check --pr` prints all of it."}\n`;
  const closing = "\n\n</details>";
  let room = maxBytes - Buffer.byteLength(ending + closing);
  const kept = blocks.filter((block) => (room -= Buffer.byteLength(block) + 1) >= 0);
  const isFolded = kept.findLastIndex((block) => block.startsWith("<details>")) > kept.lastIndexOf("</details>");
  return kept.join("\n") + (isFolded ? closing : "") + ending;
}

/** Advice is a guess, a claim is the author's word, and the rest the gate has verified. */
function iconOf({ code, severity, waived_by }: Finding): string {
  if (severity === "block") return "";
  if (waived_by !== undefined) return "⚠️ ";
  return MARK_ICONS[markOf(code)];
}

function item(report: Report, [first, ...rest]: [Finding, ...Finding[]]): string {
  const line = (each: Finding): string => {
    const flag =
      each.waived_by === undefined
        ? each.undeclared
          ? "**Undeclared:** "
          : ""
        : `**Waived by** ${escapeMessage(quote(each.waived_by))}: `;
    return `${iconOf(each)}${flag}${located(report, each)}`;
  };
  const more = rest.length >= SHOWN_IN_GROUP ? [`…and ${rest.length - SHOWN_IN_GROUP + 1} more like these.`] : [];
  const fix = `↳ ${escapeMessage(first.fix)} <sub>${first.code}</sub>`;
  // A manual check's statement is its own instruction.
  const ending = markOf(first.code) === "manual" ? [] : [fix];
  const text = [...[first, ...rest].slice(0, SHOWN_IN_GROUP).map(line), ...more, ...ending].join("<br>");
  const templates = templatesOf([first, ...rest]).flatMap((each) => fold("Text to paste", fenced(each)));
  return [`- ${text}`, ...templates.map((each) => each && `  ${each}`), ...(templates.length > 0 ? [""] : [])].join(
    "\n",
  );
}

/** The message with a link to its place: on the path where the message begins with it, else after it. */
function located({ pull_request: pull, change }: Report, finding: Finding): string {
  const { path, line, message } = finding;
  const place = placeOf(finding);
  if (place === undefined) return escapeMessage(message);
  const isEvidence = pull !== null && line !== undefined && inEvidenceFolder(place);
  let label = escapeMessage(
    path === undefined ? place : quote(isEvidence ? place.slice(place.lastIndexOf("/") + 1) : place),
  );
  if (pull && path !== undefined) {
    const encoded = path
      .split("/")
      .map((part) =>
        encodeURIComponent(Buffer.from(part).toString()).replace(
          /[()]/g,
          (mark) => `%${mark.charCodeAt(0).toString(16)}`,
        ),
      )
      .join("/");
    const onBase = definitionOf(finding.code)?.onBase;
    const url =
      line === undefined
        ? `${pull.url}/files#diff-${sha256(path).slice("sha256:".length)}`
        : `${pull.repository_url}/blob/${onBase ? change.base_sha : change.head_sha}/${encoded}?plain=1#L${line}`;
    label = `[${label}](${url})`;
  }
  const lead = path === undefined ? undefined : `${quote(path)} `;
  return lead && message.startsWith(lead)
    ? `${label} ${escapeMessage(message.slice(lead.length))}`
    : `${escapeMessage(message)} (${label})`;
}

function checkTable(report: Report): string[] {
  const checks = allChecks(report);
  if (checks.length === 0) return [];
  const hasClaims = checks.some(({ claim }) => claim !== null);
  const cell = (message: string): string => escapeMessage(message, true);
  const row = (cells: string[]): string => `| ${cells.filter((_, index) => hasClaims || index !== 2).join(" | ")} |`;
  const result = (check: CheckOutcome): string => {
    // A result's address is the reporter's to choose, so only one into this repository becomes a link.
    const url = (check.results.find(({ state }) => state !== "success") ?? check.results[0])?.url;
    const isOurs =
      url?.startsWith(`${report.pull_request?.repository_url}/`) && /^[\w:/.?=&-]+$/.test(url) && !url.includes("..");
    const label = STATE_LABELS[check.state].replace(/ (.+)/, isOurs ? `&nbsp;[$1](${url})` : "&nbsp;$1");
    // A failure is explained under "To fix", and a pass explains itself.
    const why = check.state === "pending" || check.state === "claimed" ? `: ${cell(check.detail)}` : "";
    return `${label}${check.waived_by === undefined ? why : ", waived"}`;
  };
  return [
    row(["Check", "Result", "Agent says", "Required by"]),
    row(["---", "---", "---", "---"]),
    ...checks.map((check) =>
      row([
        cell(quote(check.id)),
        result(check),
        check.claim ? CLAIM_LABELS[check.claim].replace(" ", "&nbsp;") : "",
        cell(whyRequired(check)),
      ]),
    ),
  ];
}

function approvalSection(report: Report): string[] {
  const lines = approvalLines(report).map(({ kind, message }) => `- ${APPROVAL_ICONS[kind]} ${escapeMessage(message)}`);
  if (report.verdict !== "ready" || !report.pull_request) return lines;
  return [
    ...lines,
    "",
    "To promote, approve this PR, or post this comment:",
    "",
    `\`\`\`\n/promote ${report.change.head_sha}\n\`\`\``,
  ];
}

function legend({ findings, checks, evidence }: Report): string[] {
  const icons = new Set([...findings.map(iconOf), ...(checks.some(({ claim }) => claim) ? ["💬 "] : [])]);
  const meanings = Object.entries({
    "🔎 ": "verified by the gate",
    "💬 ": "the author's claim",
    "💡 ": "advice from a heuristic",
    "👤 ": "for a person to confirm",
  }).filter(([icon]) => icons.has(icon));
  const key = meanings.map(([icon, meaning]) => icon + meaning).join(" · ");
  const limit =
    evidence.attached.length > 0
      ? "The gate checks that evidence is complete and consistent, not that it is true."
      : "";
  return [key, limit].filter(Boolean).flatMap((line) => ["", line]);
}
