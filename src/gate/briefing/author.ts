import { unique } from "../../base/collections.ts";
import { openFindings } from "../../evidence/assessment.ts";
import { bodyEvidence } from "../../evidence/body.ts";
import { conceptsOf, DEFAULT_SECTIONS, describeSection, plainWords } from "../../evidence/concepts.ts";
import type { Evidence } from "../../evidence/gather.ts";
import type { MarkdownLine } from "../../evidence/markdown.ts";
import { neededSections } from "../../evidence/review.ts";
import { isFilled, sectionsFor, splitSections, type Section } from "../../evidence/sections.ts";
import type { AssessorFinding, AuthorAccount } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import { RISKS } from "../../policy/requirements.ts";
import { shorten } from "../../base/text.ts";

const LONGEST_STATEMENT = 2000;
const MOST_STATEMENTS = 100;

/** "None", "No known weaknesses" and "There are none so far" are made of these alone. "None of it is tested" is not. */
const DENIALS = new Set("none no nothing n na nil not".split(" "));
const FILLERS = new Set(
  `a am any applicable are at aware beyond caveats concerns currently deviations else for found gaps here i identified
  in is issues know known limitations needed note noted now observed of open particular questions report required review
  risks scope so far that there this time to we weakness weaknesses yet check`.split(/\s+/),
);

function saysNothing(statement: string): boolean {
  const words = plainWords(statement).split(" ").filter(Boolean);
  if (words.length === 0) return true;
  return words.some((word) => DENIALS.has(word)) && words.every((word) => DENIALS.has(word) || FILLERS.has(word));
}

const TASK_BOX = /^\s*\[[ xX]\]\s/;
const EMPHASIS =
  /\*\*(?=\S)|(?<=\S)\*\*|(?<![\w*\\])([*_])([\p{L}][^*_]{0,200}?(?<=\S))\1(?![\w*])|\\(?=[*_[\]<>#|])/gu;
/** What tools sign a description with. It stands under the last heading, and is no part of it. */
const SIGNATURE = /^\W*(?:[\w-]+-by:|generated with \[|link to devin |requested by:|this was written by )/i;

/** Inline Markdown as a message: code spans stay, and links and emphasis become their words. */
function plain(text: string): string {
  return shorten(text.replace(/\s+/g, " ").trim(), LONGEST_STATEMENT)
    .replace(TASK_BOX, "")
    .replace(/`+/g, "`")
    .split("`")
    .map((piece, index) => (index % 2 ? piece : piece.replace(EMPHASIS, "$2")))
    .join("`")
    .replace(/(?<![\w\]])!?\[([^[\]]{1,200})\]\((?:[^()\s]|\([^()\s]*\)){1,500}\)/g, "$1");
}

function worthSaying(statements: readonly string[]): string[] {
  return unique(statements.map(plain).filter((text) => !saysNothing(text))).slice(0, MOST_STATEMENTS);
}

/** Each paragraph, list item and table row. What is nested in an item goes with it. */
function statementsOf(lines: readonly MarkdownLine[]): string[] {
  const statements: string[] = [];
  lines.forEach((line, index) => {
    const [previous, next] = [lines[index - 1], lines[index + 1]];
    const follows = previous?.number === line.number - 1;
    // A table's first row, which has the ruler under it, names the columns.
    if (line.kind === "row" && previous?.kind !== "row" && next?.number === line.number + 2) return;
    const text =
      line.kind === "row"
        ? line.text.trim().replaceAll("\t", " · ")
        : line.kind === "code"
          ? `\`${line.text.trim().replaceAll("`", "ˋ")}\``
          : line.text;
    const isNested = line.kind === "item" && line.depth > 1;
    const continues =
      isNested ||
      line.kind === "continuation" ||
      line.kind === "code" ||
      (line.kind === "paragraph" && previous?.kind === "paragraph" && follows);
    const last = continues ? statements.pop() : undefined;
    statements.push(last === undefined ? text : `${last}${isNested ? " • " : " "}${text}`);
  });
  return statements.filter((statement) => !SIGNATURE.test(statement.slice(0, 100).replace(/^_/, "")));
}

function saidIn(sections: readonly Section[], name: string): string[] {
  const lines = sections.filter((section) => isFilled(section, name)).flatMap((section) => section.lines);
  return statementsOf(unique(lines));
}

function accountOf(path: string | undefined, sections: readonly Section[], asked: readonly string[]): AuthorAccount {
  // A heading such as "Summary and risks" names two things, and what stands under one may hold the other.
  const taken = new Set<MarkdownLine>();
  const take = (name: string): string[] => {
    const own = sectionsFor(sections, name).map((section) => ({
      ...section,
      lines: section.lines.filter((line) => !taken.has(line)),
    }));
    for (const line of own.flatMap(({ lines }) => lines)) taken.add(line);
    return saidIn(own, name);
  };
  const [weaknesses, forReviewer] = [take("weaknesses"), take("checklist")];
  // Beside a list of boxes to tick, prose that asks nothing is a remark.
  const hasBoxes = forReviewer.some((text) => TASK_BOX.test(text));
  const isQuestion = (text: string): boolean => !hasBoxes || TASK_BOX.test(text) || text.includes("?");
  const under = (heading: string, statements: string[]): AuthorAccount["other"] =>
    worthSaying(statements).map((text) => ({ heading, text }));
  const other = [
    ...asked.flatMap((name) => under(describeSection(name).title, take(name))),
    ...under(
      "Note",
      forReviewer.filter((text) => !isQuestion(text)),
    ),
  ];
  take("files");
  take("commands");
  return {
    path: path ?? null,
    summary: worthSaying(take("summary")),
    weaknesses: worthSaying(weaknesses),
    questions: worthSaying(forReviewer.filter(isQuestion)),
    other,
  };
}

/** A template's "Checklist" is for the author to tick. */
const ADDRESSES_REVIEWER = /human|review|maintainer/i;
const HEADING_LINE = /^ {0,3}(?:#{1,6} |\*\*).*/gm;

/** A description that is not evidence stands just above the comment, so only the doubts in it are worth repeating. */
function doubtsInDescription(body: string | null): AuthorAccount[] {
  const isDoubt = (heading: string): boolean =>
    conceptsOf(heading).some(
      (name) => name === "weaknesses" || (name === "checklist" && ADDRESSES_REVIEWER.test(heading)),
    );
  if (!body?.match(HEADING_LINE)?.some(isDoubt)) return [];
  const sections = splitSections(bodyEvidence(body, true).review?.lines ?? []).filter(({ heading }) =>
    isDoubt(heading),
  );
  return [{ ...accountOf(undefined, sections, []), summary: [] }];
}

/** What the author says of the work. None of it is checked. */
export function authorAccounts({ snapshot, registry }: Change, evidence: Evidence): AuthorAccount[] {
  // What came with the branch that this one was cut from speaks of other work.
  const reviews = evidence.reviews.filter(({ inherited }) => !inherited);
  const receipts = evidence.receipts.filter(({ inherited }) => !inherited);
  const asked = unique(["deviations", ...neededSections(registry)]).filter((name) => !DEFAULT_SECTIONS.includes(name));
  const written = reviews.map(({ path, value }) => accountOf(path, value.sections, asked));
  // A receipt that ends in any other way has a finding, which quotes its message.
  const messages = receipts
    .filter(({ value }) => value.lifecycle_state === "complete")
    .map(({ path, value: { message = "" } }) => ({
      ...accountOf(path, [], []),
      summary: worthSaying([message]),
    }));
  return [
    ...(reviews.length === 0 && evidence.signsOfAgent.length > 0 ? doubtsInDescription(snapshot.body) : written),
    ...messages,
  ].filter(({ summary, weaknesses, questions, other }) => [summary, weaknesses, questions, other].flat().length > 0);
}

/** What the independent reviewers of this very change have left open, the gravest first. */
export function assessorFindings({ assessments, digests }: Evidence): AssessorFinding[] {
  return assessments
    .filter(({ value }) => digests.has(value.change_digest))
    .flatMap(({ path: source = "", value }) =>
      openFindings(value).map(({ severity, message, path, line }) => ({ source, severity, message, path, line })),
    )
    .sort((a, b) => RISKS.indexOf(b.severity) - RISKS.indexOf(a.severity))
    .slice(0, MOST_STATEMENTS);
}
