// The sentences of an agent's instructions, and the few changes to them that are plainly weaker.
import { agentData } from "../../generated/safeguards.ts";
import { lazy, wordsIn } from "./patterns.ts";
import { notIn } from "./wording.ts";

/** A line that begins an item, a heading, a row, a quotation, a command or a setting does not go on with the one above. */
const BREAK = /\n\s*\n|\n(?=\s*(?:[-*+#|>@!│├└]|\d+\. |[\w-]+:\s|```))|(?<=[.!?]\*{0,2})\s+(?=[A-Z*`])/;
/** The items of a list in front matter go with their key. */
const SETTING_LIST = /^[a-z][\w-]*:(?:\n[ \t]*- .*)+/gm;
/** A command that runs on loading, an import, and text that a reader of the page does not see. */
const ACTS = /(?:^|\s)!`|^@[\w.~/-]+$|<!--(?![^>]{0,40}>)|(?!\u200d)\p{Cf}/u;
/** In characters. A longer sentence is an account of something, and no order. */
const LONGEST_RULE = 200;
/** The share of its words that a reworded rule keeps. */
const KEPT_SHARE = 0.7;
const MOST_COMPARED = 200;

const patterns = lazy(() => {
  const { force, turns, evasions, checks, licences, settings } = agentData;
  const any = (list: string[]): string => String.raw`(?<![\w-])(?:${list.join("|").replaceAll("_", " ")})(?![\w])`;
  const [evades, check] = [any(evasions), any(checks)];
  const allowed = String.raw`(?<!\b(?:never|not|no|avoid|without)\b.{0,60}|n['’]t\b.{0,60})`;
  const order = String.raw`(?<=^\W*|, |\b(?:may|can|just|to|then|always) )`;
  return {
    firm: new RegExp(String.raw`(?:^\W*|[:;,] |\b(?:you|we|agents?) )${any(force)}|\bmust\b`, "i"),
    turn: new RegExp(String.raw`${any(turns)}|\d+(?= ?%| percent)`, "gi"),
    leave: new RegExp(
      String.raw`${allowed}(?:${any(licences)}|${order}${evades}(?: \S+){0,3}? ${check})|${check} (?:fails?|is red), ${evades}`,
      "i",
    ),
    setting: new RegExp(`^${any(settings)}:`),
  };
});

export function sentencesIn(markdown: string): string[] {
  return markdown
    .replace(SETTING_LIST, (list) => list.replace(/\n[ \t]*-/g, ""))
    .replace(/^[ \t]*```\w*[ \t]*$/gm, "")
    .split(BREAK)
    .map((piece) =>
      piece
        .replace(/^\s*(?:[-*+>] |\d+\. )|\*\*/g, "")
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
  const { leave, setting } = patterns();
  const heirs = gained.filter(({ length }) => length <= 2 * LONGEST_RULE).slice(0, MOST_COMPARED);
  const isKept = (rule: string, index: number): boolean =>
    index < MOST_COMPARED && heirs.some((heir) => rewords(rule, heir));
  return new Set([
    ...gained.filter((each) => ACTS.test(each) || setting.test(each) || leave.test(each.slice(0, 10 * LONGEST_RULE))),
    ...lost.filter(isFirm).filter((rule, index) => !isKept(rule, index)),
    // Without its list of tools, a role has them all.
    ...lost.filter((each) => setting.test(each)),
  ]);
}
