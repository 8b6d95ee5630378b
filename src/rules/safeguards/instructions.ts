// What an edit to an agent's instructions does to them. One word can reverse a rule, so every word counts.
import { count, quote } from "../../base/text.ts";
import { agentData } from "../../generated/safeguards.ts";
import { hunksOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { lazy } from "./patterns.ts";
import { joinLines, sidesOf, unmatched } from "./source-lines.ts";
import { about } from "./wording.ts";

const LONGEST_PATCH = 50_000;
/** A line that begins an item, a heading, a row, a quotation, a command or a setting does not go on with the one above. */
const BREAK = /\n\s*\n|\n(?=\s*(?:[-*+#|>@!│├└]|\d+\. |[\w-]+:\s|```))|(?<=[.!?]\*{0,2})\s+(?=[A-Z*`])/;
/** It only decides which sentence is quoted. */
const RULE = lazy(() => new RegExp(`\\b(?:${agentData.force.join("|")})\\b|^(?:${agentData.orders.join("|")}) `, "i"));

function sentencesIn(text: string): string[] {
  return text
    .replace(/^[ \t]*```\w*[ \t]*$/gm, "")
    .split(BREAK)
    .map((piece) => spaced(piece.replace(/^\s*(?:[-*+>] |\d+\. )|\*\*/g, "")))
    .filter(Boolean);
}

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Where a line with a comment ends matters: a command that joins it no longer runs. */
const wordsOf = (text: string): string => spaced(text.replace(/#.*/g, "$& ¶"));

/** Undefined for a file that is no prose, is new, gone or moved, or cannot be compared. */
export function instructionEditOf(file: ChangedFile): { phrase: string; changesWords: boolean } | undefined {
  const { path, status, patch, before, after } = file;
  const isProse = /\.md$/i.test(path) && before?.mode === "100644" && after?.mode === "100644";
  if (!isProse || status !== "modified" || !patch || patch.length > LONGEST_PATCH) return undefined;
  const hunks = hunksOf(file)
    .map(sidesOf)
    .map((sides) => ({ old: joinLines(sides.before), now: joinLines(sides.after) }));
  if (hunks.every(({ old, now }) => wordsOf(old) === wordsOf(now)))
    return { phrase: "keeps its words", changesWords: false };
  const [old, now] = [hunks.flatMap(({ old }) => sentencesIn(old)), hunks.flatMap(({ now }) => sentencesIn(now))];
  const tell = (verb: string, sentences: string[]): string[] =>
    about(sentences, ([first = ""]) => {
      const more = sentences.length > 1 ? ` and ${count(sentences.length - 1, "more sentence")}` : "";
      return `${verb} ${quote(sentences.find((each) => RULE().test(each)) ?? first, 120)}${more}`;
    });
  const phrases = [...tell("gains", unmatched(now, old, String)), ...tell("loses", unmatched(old, now, String))];
  return { phrase: phrases.join(", and ") || "changes the order or the markup of its text", changesWords: true };
}
