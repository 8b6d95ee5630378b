import { normalize } from "../base/text.ts";
import { withoutFences } from "./description-lines.ts";

/** As their markers spell them. Cursor, Devin and Copilot also write whole descriptions, so their bare names are not here. */
const REVIEW_BOTS = [
  "codeant",
  "coderabbit",
  "copilot summary",
  "cubic",
  "cursor summary",
  "devin review",
  "ellipsis",
  "gemini code assist",
  "greptile",
  "macroscope",
  "pr agent",
  "pr codex",
  "qodo",
  "reviewable",
  "sourcery",
];
const NAMES_BOT = new RegExp(`\\b(?:${REVIEW_BOTS.join("|")})|bot\\b`);
const SAYS_GENERATED = /\bauto(?:matically)? ?generated\b/;
const ENDING_WORDS = new Set(["end", "ends"]);
/** The words in which the two markers of a pair differ. */
const FRAMING_WORDS = new Set([
  ...ENDING_WORDS,
  "start",
  "starts",
  "begin",
  "begins",
  "here",
  "this",
  "is",
  "a",
  "an",
  "of",
]);
const SAME_AT_BOTH_ENDS = "ellipsis hidden";
const ANY_GENERATED = "";

const RULE = /^ {0,3}(?:-{3,}|_{3,}|\*{3,})[ \t]*$/;
const SOURCERY_HEADING = "## Summary by Sourcery";
const SOURCERY_GROUP = /^[A-Z][A-Za-z ]{1,20}:$/;

/** From the start of one line to a column of another. */
interface Span {
  first: number;
  last: number;
  column: number;
}

/**
 * A PR's description without what review bots have put into it. Every other line stays where it was.
 * Anyone can write a bot's markers, which gains nothing: what stands between them is neither evidence nor a sign.
 */
export function withoutBotSummaries(body: string): string {
  if (!body.includes("<!--") && !body.includes(SOURCERY_HEADING)) return body;
  const lines = normalize(body).split("\n");
  const prose = withoutFences(lines);
  const spans = [...delimitedSummaries(prose), ...sourcerySummaries(lines, prose)];
  const kept = [...lines];
  let cleared = 0;
  for (const { first, last, column } of spans.sort(
    (a, b) => a.first - b.first || a.last - b.last || a.column - b.column,
  )) {
    if (last < cleared) continue;
    kept.fill("", Math.max(cleared, ruleBefore(lines, first)), last);
    kept[last] = lines[last]?.slice(column) ?? "";
    cleared = last;
  }
  return kept.join("\n");
}

/** The line of the rule that sets a summary off, or else the summary's own. */
function ruleBefore(lines: readonly string[], first: number): number {
  let index = first - 1;
  while (lines[index]?.trim() === "") index--;
  const underlinesHeading = index < first - 1 && lines[index - 1]?.trim();
  return RULE.test(lines[index] ?? "") && !underlinesHeading ? index : first;
}

/** An end pairs with the nearest start, so that a stray marker further up takes none of the author's text with it. */
function* delimitedSummaries(lines: readonly string[]): Generator<Span> {
  const starts = new Map<string, number>();
  for (const [index, line] of lines.entries()) {
    for (const { text, opensLine, column } of commentsOf(line)) {
      const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
      const subject = words.filter((word) => !FRAMING_WORDS.has(word)).join(" ");
      const [namesBot, saysGenerated] = [NAMES_BOT.test(subject), SAYS_GENERATED.test(subject)];
      if (!namesBot && !saysGenerated) continue;
      const ends =
        text.startsWith("/") ||
        words.some((word) => ENDING_WORDS.has(word)) ||
        (subject === SAME_AT_BOTH_ENDS && starts.has(subject));
      if (ends) {
        const first = starts.get(subject) ?? (namesBot ? undefined : starts.get(ANY_GENERATED));
        if (first === undefined) continue;
        yield { first, last: index, column };
        for (const key of [subject, ANY_GENERATED]) if (starts.get(key) === first) starts.delete(key);
      } else if (opensLine) {
        starts.set(subject, index);
        if (saysGenerated) starts.set(ANY_GENERATED, index);
      }
    }
  }
}

/** `column` is where a comment ends. One in inline code is only being talked about. */
function* commentsOf(line: string): Generator<{ text: string; opensLine: boolean; column: number }> {
  const margin = /^ {0,3}/.exec(line)?.[0].length;
  let column = 0;
  for (let open = line.indexOf("<!--"); open >= 0; open = line.indexOf("<!--", column)) {
    const close = line.indexOf("-->", open + 4);
    if (close < 0) return;
    column = close + 3;
    if (line[open - 1] !== "`") yield { text: line.slice(open + 4, close).trim(), opensLine: open === margin, column };
  }
}

/** Sourcery marks no end, so its summary goes only as far as its shape: a line of prose, then lists under labels. */
function* sourcerySummaries(lines: readonly string[], prose: readonly string[]): Generator<Span> {
  for (const [first, heading] of prose.entries()) {
    if (heading !== SOURCERY_HEADING) continue;
    let last = first;
    let inGroup = false;
    for (let index = first + 1; index < lines.length; index++) {
      const line = lines[index]?.trim();
      if (!line) continue;
      if (SOURCERY_GROUP.test(line)) inGroup = true;
      else if (!(inGroup ? line.startsWith("- ") : last === first && /^\p{L}/u.test(line))) break;
      last = index;
    }
    yield { first, last, column: Infinity };
  }
}
