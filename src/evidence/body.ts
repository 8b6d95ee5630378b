import { normalize } from "../base/text.ts";
import { withoutBotSummaries } from "../policy/bot-summaries.ts";
import { parseMarkdown, type MarkdownLine } from "./markdown.ts";

export const REVIEW_MARKER = "review-gate";

/** The evidence that a PR's description holds. */
export interface BodyEvidence {
  /** Each fenced `receipt` block, with the line of its opening fence. */
  receipts: { text: string; line: number }[];
  review?: { lines: MarkdownLine[]; text: string };
}

/** `unmarkedCounts`: a rule requires a review and no file holds one, so a description with no marker is the review. */
export function bodyEvidence(description: string | null, unmarkedCounts: boolean): BodyEvidence {
  const body = withoutBotSummaries(description ?? "");
  if (!body.trim() || !(unmarkedCounts || /receipt|review-gate/i.test(body))) return { receipts: [] };
  const { lines, fences, comments } = parseMarkdown(body);
  const blocks = fences.filter(({ info }) => /^(?:(?:json|ya?ml) +)?receipt(?: |$)/.test(info));
  const receipts = blocks.map(({ text, start }) => ({ text, line: start }));
  const marker = comments.find(({ text }) => text.toLowerCase() === REVIEW_MARKER)?.number;
  if (marker === undefined && !unmarkedCounts) return { receipts };

  const from = marker ?? 0;
  const inReceipt = new Set(
    blocks.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, offset) => start + offset)),
  );
  const own = lines.filter(({ number }) => number > from && !inReceipt.has(number));
  if (marker === undefined && own.length === 0) return { receipts };
  return { receipts, review: { lines: own, text: normalize(body).split("\n").slice(from).join("\n") } };
}

/** Equal for two descriptions when their evidence is, ticked boxes aside. */
export function bodyEvidenceKey(body: string | null, unmarkedCounts: boolean): string {
  const { receipts, review } = bodyEvidence(body, unmarkedCounts);
  const unticked = review?.text.replace(/^([ \t>]*(?:[-*+]|\d+[.)]) +)\[[xX]\]/gm, "$1[ ]").trim();
  // A bot's summary leaves as many blank lines as it had, and takes the rule before it along.
  const blocks = unticked?.split(/\n{2,}/).filter((block) => !/^(?:-{3,}|_{3,}|\*{3,})$/.test(block));
  return JSON.stringify([receipts.map(({ text }) => text), blocks]);
}
