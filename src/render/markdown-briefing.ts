import { groupBy } from "../base/collections.ts";
import { count, quote, quoteSome } from "../base/text.ts";
import type { Checklist } from "../gate/verdict.ts";
import type { AuthorAccount } from "../generated/report.ts";
import {
  assessorLines,
  groupName,
  needsNoGuide,
  restLines,
  sinceWords,
  sizeOf,
  type Statement,
} from "./briefing-words.ts";
import { cutMessage, escapeMessage } from "./escape.ts";
import { MARK_ICONS } from "./markdown-findings.ts";
import { baseName, diffLink, fileUrl, fold, linked, section } from "./markdown-parts.ts";
import { placeOf } from "./words.ts";

const PATHS_SHOWN = 6;
const ACCOUNTS_SHOWN = 2;
const SHOWN_OF_A_KIND = 3;
/** In characters, of which a line of a comment holds some 120. */
const SUMMARY_ROOM = 360;
const STATEMENT_ROOM = 400;
/** So that no review, however long, makes the checklist lose its end. */
const FOLD_BYTES = 12_000;

export function sinceSections(report: Checklist): string[] {
  return report.since.flatMap((since) => {
    const { title, lead } = sinceWords(since);
    const shown = since.paths.slice(0, PATHS_SHOWN).map((path) => diffLink(report, path));
    const folded = since.paths.slice(PATHS_SHOWN).map((path) => `- ${escapeMessage(quote(path))}`);
    const more = (since.count ?? 0) - shown.length;
    const unlisted = more > folded.length ? [`- …and ${more - folded.length} more.`] : [];
    return section(`${escapeMessage(title)} (${linked("compare", since.url)})`, [
      `${lead} ${shown.join(", ")}`.trimEnd(),
      ...fold(`${more} more`, [...folded, ...unlisted]),
    ]);
  });
}

/** The first of them, and as many more as there is room for. */
function fitting(texts: readonly string[], room: number): string[] {
  let length = 0;
  return texts.filter((text, index) => (length += text.length) <= room || index === 0);
}

function bullet({ label, text }: Statement): string {
  return `- ${label && `**${escapeMessage(label)}:** `}${escapeMessage(text)}`;
}

function within(bytes: number, lines: string[]): string[] {
  let room = bytes;
  const kept = lines.filter((line) => (room -= Buffer.byteLength(line)) >= 0);
  return kept.length < lines.length
    ? [...kept, `- …and ${lines.length - kept.length} more, in the document itself.`]
    : kept;
}

function sourceLink(report: Checklist, path: string | null): string {
  if (path === null) return linked("the description", report.pull_request?.url);
  return linked(escapeMessage(quote(report.pull_request ? baseName(path) : path)), fileUrl(report, path));
}

/** What stands open, and what is folded with a name that says what it holds. */
function accountLines({ summary, weaknesses, questions, other }: AuthorAccount, bytes: number): string[] {
  const [shown, folded, names]: [string[], Statement[], string[]] = [[], [], []];

  const opening = fitting(summary, SUMMARY_ROOM);
  // It would announce a list that is folded away.
  if (opening.length > 1 && opening.at(-1)?.endsWith(":")) opening.pop();
  const [head, tail] = cutMessage(
    opening.map((text) => text.replace(/(?<![.:!?])$/, opening.length > 1 ? "." : "")).join(" "),
    SUMMARY_ROOM,
  );
  const restOfSummary = [tail, ...summary.slice(opening.length)].filter(Boolean);

  const take = (label: string, texts: string[], name: (amount: number) => string, most = SHOWN_OF_A_KIND): void => {
    const parts = fitting(texts, STATEMENT_ROOM)
      .slice(0, most)
      .map((text) => cutMessage(text, STATEMENT_ROOM));
    shown.push(...parts.map(([text]) => bullet({ label, text })));
    folded.push(
      ...[...parts.map(([, rest]) => rest), ...texts.slice(parts.length)]
        .filter(Boolean)
        .map((text) => ({ label, text })),
    );
    if (texts.length > parts.length) names.push(name(texts.length - parts.length));
  };
  take("Weakness", weaknesses, (amount) => `${amount} ${amount === 1 ? "weakness" : "weaknesses"}`);
  take("Asks you", questions, (amount) => count(amount, "question"));
  for (const [heading, group] of groupBy(other, ({ heading }) => heading))
    take(
      heading,
      group.map(({ text }) => text),
      (amount) => count(amount, "further point"),
      1,
    );
  if (restOfSummary.length > 0) names.push("the rest of the summary");

  return [
    ...(head ? [escapeMessage(head), ...(shown.length > 0 ? [""] : [])] : []),
    ...shown,
    ...fold(
      `More from the author${names.length > 0 ? `: ${names.join(", ")}` : ""}`,
      within(bytes, [...folded, ...restOfSummary.map((text) => ({ label: "", text }))].map(bullet)),
    ),
  ];
}

export function authorSections(report: Checklist): string[] {
  const accounts = report.author_says;
  const shown = accounts.slice(0, ACCOUNTS_SHOWN);
  const others = accounts
    .slice(ACCOUNTS_SHOWN)
    .map(
      ({ path, weaknesses, questions }) =>
        `- ${sourceLink(report, path)}: ${weaknesses.length} weaknesses, ${questions.length} questions`,
    );
  return [
    ...shown.flatMap((account) =>
      section(
        `${MARK_ICONS.claim} The author says (a claim, in ${sourceLink(report, account.path)})`,
        accountLines(account, FOLD_BYTES / shown.length),
      ),
    ),
    ...fold(count(others.length, "more document"), within(FOLD_BYTES / 2, others)),
  ];
}

export function assessorSection(report: Checklist): string[] {
  const open = assessorLines(report);
  const [first] = open;
  if (!first) return [];
  const items = open.map((each, index) => {
    const place = each.path && linked(escapeMessage(quote(placeOf(each) ?? "")), fileUrl(report, each.path, each.line));
    const text = index < SHOWN_OF_A_KIND ? cutMessage(each.text, SUMMARY_ROOM)[0] : each.text;
    return bullet({ ...each, text }) + (place ? ` (${place})` : "");
  });
  const folded = items.slice(SHOWN_OF_A_KIND);
  return section(`${MARK_ICONS.claim} The assessment leaves open (a claim, in ${sourceLink(report, first.source)})`, [
    ...items.slice(0, SHOWN_OF_A_KIND),
    ...fold(count(folded.length, "more open finding"), within(FOLD_BYTES / 2, folded)),
  ]);
}

export function readingSection(report: Checklist): string[] {
  if (needsNoGuide(report)) return [];
  const { first } = report.reading;
  const files = first.map(
    (file, index) =>
      `${index + 1}. ${[diffLink(report, file.path), sizeOf(file).replace(" ", "&nbsp;")].filter(Boolean).join(" ")} · ${escapeMessage(file.reason)}`,
  );
  const rest = escapeMessage(restLines(report).join(" "));
  return section(first.length > 0 ? "Read first" : "What changed", [
    ...files,
    ...(rest ? [...(files.length > 0 ? [""] : []), rest] : []),
  ]);
}

/** By name, so that a reviewer can see what they are told to pass over. */
export function passedOverLines({ reading }: Checklist): string[] {
  if (reading.first.length === 0) return [];
  return reading.rest
    .filter(({ pass_over }) => pass_over)
    .map((group) => `- ${groupName(group)}: ${escapeMessage(quoteSome(group.paths, 10, group.count))}`);
}
