import { groupBy } from "../base/collections.ts";
import { count, quote } from "../base/text.ts";
import { isNews } from "../findings/finding.ts";
import type { Checklist } from "../gate/verdict.ts";
import type { Finding } from "../generated/report.ts";
import { approvalLines, type ApprovalLine } from "./approval-words.ts";
import { atAGlance } from "./briefing-words.ts";
import { cutMessage, escapeMessage } from "./escape.ts";
import {
  assessorSection,
  authorSections,
  passedOverLines,
  readingSection,
  sinceSections,
} from "./markdown-briefing.ts";
import { failureBlocks, findingItems, iconOf, MARK_ICONS } from "./markdown-findings.ts";
import { fold, linked, ownUrl, section } from "./markdown-parts.ts";
import {
  checkLines,
  context,
  findingSections,
  grouped,
  headline,
  whyRequired,
  type CheckLine,
  type FindingSection,
} from "./words.ts";

const VERDICT_ICONS = { error: "⚠️", blocked: "❌", waiting: "⏳", ready: "👀", promoted: "✅" };
/** In the order shown. */
const STATE_LABELS = {
  failed: "❌ failed",
  pending: "⏳ pending",
  waived: "⚠️ waived",
  passed: "✅ passed",
  claimed: "💬 _claimed_",
  manual: "👤 manual",
  absent: "➖ unchecked",
};
const APPROVAL_ICONS = {
  exempt: "➖",
  owned: "⏳",
  counted: "✅",
  waived: "⚠️",
  refused: "🚫",
  needed: "⏳",
  stuck: "⛔",
  hint: "↳",
};
const MARK_MEANINGS = {
  [MARK_ICONS.verified]: "verified by the gate",
  [MARK_ICONS.claim]: "the author's claim",
  [MARK_ICONS.advice]: "advice from a heuristic",
  [MARK_ICONS.manual]: "for a person to confirm",
};
const GROUPS_SHOWN = 5;
const SHOWN_IN_GROUP = 3;
/** In characters: about three lines. */
const MESSAGE_ROOM = 280;
const DEEPEST_FOLD = 2;

/** For `comment: auto`. A person's PR with nothing wrong and nothing to judge gets no comment. */
export function hasSomethingToSay(report: Checklist): boolean {
  const { findings, agent, approvals, waivers, author_says, assessor_says, approvers } = report;
  return (
    agent.written ||
    findings.some(isNews) ||
    author_says.some(({ weaknesses, questions }) => weaknesses.length + questions.length > 0) ||
    assessor_says.length > 0 ||
    (approvers?.lists.some(({ able }) => able.length === 0) ?? false) ||
    waivers.length > 0 ||
    approvals.counted.some(({ self }) => self) ||
    approvals.not_counted.some(({ via }) => via === "promote")
  );
}

/** The checklist, for the comment, the check run and the job summary alike. Past `maxBytes` it is cut from the end. */
export function renderMarkdown(
  report: Checklist,
  { maxBytes = Infinity, moreUrl }: { maxBytes?: number; moreUrl?: string } = {},
): string {
  const { verdict, approvals } = report;
  const { blockers, maintainer, reviewer, author, notes } = findingSections(report);
  const listed = ({ title, findings }: FindingSection): string[] => section(title, findingItems(report, findings));
  const briefing = [
    ...sinceSections(report),
    ...authorSections(report),
    ...assessorSection(report),
    ...foldingSection(report, reviewer, "more to judge"),
    ...readingSection(report),
  ];
  const isJudged = verdict === "promoted" && approvals.counted.length > 0;
  const blocks = [
    `## ${VERDICT_ICONS[verdict]} ${headline(report)}`,
    "",
    escapeMessage(atAGlance(report)),
    ...listed(blockers),
    ...failureBlocks(report),
    ...listed(maintainer),
    ...(isJudged ? fold("What was left to the approver", briefing.slice(1)) : briefing),
    ...foldingSection(report, author, "more for the author"),
    ...requirementsSection(report),
    ...fold(count(notes.findings.length, "note"), findingItems(report, notes.findings)),
    ...fold("How this was judged", howJudged(report)),
  ];
  return fit(blocks, maxBytes, moreUrl);
}

/** The first few of the first few kinds stand open, so that many of one kind cannot hide another. */
function foldingSection(report: Checklist, { title, findings }: FindingSection, more: string): string[] {
  const shown = new Set<Finding>(
    grouped(findings)
      .slice(0, GROUPS_SHOWN)
      .flatMap((group) => group.slice(0, SHOWN_IN_GROUP)),
  );
  const brief = new Map([...shown].map((each) => [each, cutMessage(each.message, MESSAGE_ROOM)[0]]));
  const folded = findings.filter((each) => brief.get(each) !== each.message);
  const hidden = findings.length - shown.size;
  return section(title, [
    ...findingItems(
      report,
      [...brief].map(([each, message]) => ({ ...each, message })),
    ),
    ...fold(hidden > 0 ? `${hidden} ${more}` : "In full", findingItems(report, folded, 20)),
  ]);
}

function fit(blocks: string[], maxBytes: number, moreUrl: string | undefined): string {
  const whole = `${blocks.join("\n")}\n`;
  if (Buffer.byteLength(whole) <= maxBytes) return whole;
  const ending = `\n\n**This checklist was cut to fit.** ${moreUrl ? `[Read all of it](${moreUrl}).` : "`review-gate check --pr` prints all of it."}\n`;
  const closing = "\n\n</details>";
  let room = maxBytes - Buffer.byteLength(ending + closing.repeat(DEEPEST_FOLD));
  const kept = blocks.filter((block) => (room -= Buffer.byteLength(block) + 1) >= 0);
  const open =
    kept.filter((block) => block.startsWith("<details>")).length -
    kept.filter((block) => block === "</details>").length;
  return kept.join("\n") + closing.repeat(open) + ending;
}

function requirementsSection(report: Checklist): string[] {
  const [checks, lines] = [checkItems(report), approvalLines(report)];
  const folded = new Set(lines.filter(({ kind }) => kind === "owned").slice(GROUPS_SHOWN));
  const item = ({ kind, message }: ApprovalLine): string => `- ${APPROVAL_ICONS[kind]} ${escapeMessage(message)}`;
  const title = [checks.length > 0 && "Required checks", lines.length > 0 && "Approval"].filter(Boolean).join(" · ");
  return section(title, [
    ...checks,
    ...lines.filter((line) => !folded.has(line)).map(item),
    ...fold(`Code owners of ${count(folded.size, "more part")}`, [...folded].map(item)),
  ]);
}

/** Checks of one state share a line, but for those with something more to say. */
function checkItems(report: Checklist): string[] {
  const order = Object.keys(STATE_LABELS);
  const lines = checkLines(report).sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
  const named = ({ check: { results }, name, detail }: CheckLine): string => {
    const result = results.find((each) => each.state !== "success") ?? results[0];
    const label = linked(escapeMessage(name), ownUrl(report, result?.url));
    return detail ? `${label} (${escapeMessage(detail)})` : label;
  };
  return [...groupBy(lines, (line) => (line.detail && line.state !== "passed" ? line : line.state)).values()].map(
    (same) => `- ${STATE_LABELS[(same[0] as CheckLine).state]}: ${same.map(named).join(", ")}`,
  );
}

function howJudged(report: Checklist): string[] {
  const { checks, findings, evidence, verdict, change, pull_request: pull, approvers } = report;
  const required = checks.map((check) => {
    const claim = check.claim && check.kind === "ci" ? ` The agent says: ${MARK_ICONS.claim} _${check.claim}_.` : "";
    return `- ${escapeMessage(`${quote(check.id)} is required by ${whyRequired(check)}.`)}${claim}`;
  });
  const icons = new Set([...findings.map(iconOf), checks.some(({ claim }) => claim) && MARK_ICONS.claim]);
  const legend = Object.entries(MARK_MEANINGS).filter(([icon]) => icons.has(icon));
  const isOffered = approvers?.owners.some(({ may_promote }) => may_promote);
  return [
    [escapeMessage(context(report))],
    [...required, ...passedOverLines(report)],
    verdict === "ready" && pull && !isOffered
      ? [
          "In place of an approval, a reviewer can post this comment. So can an author or requester whom the registry lists under `self_promotion`.",
          "",
          `\`\`\`\n/promote ${change.head_sha}\n\`\`\``,
        ]
      : [],
    legend.length > 0 ? [legend.map((entry) => entry.join(" ")).join(" · ")] : [],
    evidence.attached.length > 0
      ? ["The gate checks that evidence is complete and consistent, not that it is true."]
      : [],
  ]
    .flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []))
    .slice(1);
}
