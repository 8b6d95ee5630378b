// The sentences of an agent's instructions, and the few changes to them that are plainly weaker.
import { agentData } from "../../generated/safeguards.ts";
import { lazy, wordsIn } from "./patterns.ts";
import { notIn } from "./wording.ts";

/** A line that begins an item, a heading, a row, a quotation, a command or a setting does not go on with the one above. */
const BREAK = /\n\s*\n|\n(?=\s*(?:[-*+#|>@!│├└]|\d+\. |[\w-]+:\s|```))|(?<=[.!?]\*{0,2})\s+(?=[A-Z*`])/;
const IMPORT = /(?:^|\s)@[\w.~/-]+\.md\b|^@[\w.~/-]+$/;
/** A command that runs on loading, and text that a reader of the page does not see. */
const ACTS = /(?:^|\s)!`|```!|<!--(?![^>]{0,40}>)|(?!\u200d)\p{Cf}/u;
/** In characters. A longer sentence is an account of something, and no order. */
const LONGEST_RULE = 200;
/** The share of its words that a reworded rule keeps. */
const KEPT_SHARE = 0.7;
const MOST_COMPARED = 200;

const patterns = lazy(() => {
  const { force, turns, evasions, checks, licences } = agentData;
  const any = (list: string[]): string =>
    String.raw`(?<![a-z\d-])(?:${list.join("|").replaceAll("_", " ")})(?![a-z\d])`;
  const [evades, check] = [any(evasions), any(checks)];
  const notDenied = String.raw`(?<!(?:\b(?:never|not|no|avoid|without)|n['’]t)\b[^,:;]{0,60})(?!.{0,60}\b(?:forbidden|prohibited|banned)\b)`;
  const order = String.raw`(?<=^[\W_]*|[,:;—] |\b(?:you|we|agents?|may|can|should|please|safely|just|to|then|always) )`;
  return {
    firm: new RegExp(String.raw`${order}${any(force)}|\bmust\b`, "i"),
    turn: new RegExp(String.raw`${any(turns)}|~~|<!--|\d+(?= ?%| percent)`, "gi"),
    leave: new RegExp(
      String.raw`${notDenied}(?:${any(licences)}|${order}${evades}(?: \S+){0,3}? ${check})|${check} (?:fails?|is red), ${evades}`,
      "i",
    ),
  };
});

export function sentencesIn(markdown: string): string[] {
  return markdown
    .replace(/^[ \t]*```\w*[ \t]*$/gm, "")
    .split(BREAK)
    .map((piece) =>
      piece
        .replace(/^\s*(?:[-*+>] |\d+\. )|(?<!\/)\*\*(?!\/)/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter(Boolean);
}

export const isFirm = (sentence: string): boolean => sentence.length <= LONGEST_RULE && patterns().firm.test(sentence);

/** It keeps most of the rule's words, and just those that say which way it goes. */
function rewords(rule: string, sentence: string): boolean {
  const turnsOf = (text: string): string => String(text.match(patterns().turn)).toLowerCase();
  const words = wordsIn(rule);
  return (
    turnsOf(rule) === turnsOf(sentence) && notIn(words, wordsIn(sentence)).length <= words.length * (1 - KEPT_SHARE)
  );
}

/** A firm rule that goes or is turned, leave to get round a check, and whatever makes a tool act. */
export function weakeningsAmong(gained: string[], lost: string[]): Set<string> {
  const heirs = gained.filter(({ length }) => length <= 2 * LONGEST_RULE).slice(0, MOST_COMPARED);
  const isKept = (rule: string, index: number): boolean =>
    index < MOST_COMPARED && heirs.some((heir) => rewords(rule, heir));
  return new Set([
    ...gained.filter((each) => ACTS.test(each) || patterns().leave.test(each.slice(0, 10 * LONGEST_RULE))),
    ...lost.filter(isFirm).filter((rule, index) => !isKept(rule, index)),
    ...[...gained, ...lost].filter((each) => IMPORT.test(each)),
  ]);
}
