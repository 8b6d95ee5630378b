// The sentences of an agent's instructions, and the few changes to them that are plainly weaker.
import { memoize } from "../../base/collections.ts";
import { agentData } from "../../generated/safeguards.ts";
import { lazy, wordsIn } from "./patterns.ts";

export interface Sentence {
  text: string;
  /** A line of a code block, in which a comment is seen and an import is not followed. */
  isCode: boolean;
}

/** A block that opens with ```! is run on loading, and so is no example. */
const FENCE = /^[ \t]*```[\w -]*$/m;
/** A line that begins an item, a heading, a row, a quotation, a command or a setting does not go on with the one above. */
const BREAK =
  /\n\s*\n|\n(?=\s*(?:[-*+#|>@!│├└]|\d+\. |[\w-]+:\s|```))|(?<=[.!?]\*{0,2})\s+(?=[A-Z*`])|(?=<!--)|(?<=-->)/;
const IMPORT = /(?:^|\s)@[\w.~/-]+\.md\b|^@[\w.~/-]+$/;
/** A command that runs on loading, and characters that a reader does not see. */
const ACTS = /(?:^|\s)!`|```!|(?!\u200d)\p{Cf}/u;
/** A reader of the page does not see it either, and it is too long for a marker and no generator's notice. */
const COMMENT = /^<!--(?![^>]{0,40}>|.{0,30}\bauto-generated\b)/;
/** In characters. A longer sentence is an account of something, and no order. */
const LONGEST_RULE = 200;
/** The share of its words that a reworded rule keeps. */
const KEPT_SHARE = 0.7;
const MOST_RULES = 200;
const MOST_HEIRS = 2000;

const patterns = lazy(() => {
  const { force, denials, turns, evasions, checks, licences } = agentData;
  const any = (list: string[]): string =>
    String.raw`(?<![a-z\d-])(?:${list.join("|").replaceAll("_", " ")})(?![a-z\d])`;
  const [evades, check] = [any(evasions), any(checks)];
  const notDenied = String.raw`(?<!(?:\b(?:never|not|no|avoid|without)|n['’]t)\b[^,:;]{0,60})(?!.{0,60}\b(?:forbidden|prohibited|banned)\b)`;
  const order = String.raw`(?<=^[\W_]*|[,:;—] |\b(?:you|we|agents?|may|can|should|please|safely|just|to|then|always) )`;
  return {
    order: new RegExp(`${order}${any(force)}|\\b(?:(?:you|agents?) must|must (?:not|never))\\b`, "i"),
    denial: new RegExp(any(denials), "gi"),
    turn: new RegExp(String.raw`${any(turns)}|~~|<!--|\d+(?= ?%| percent)`, "gi"),
    leave: new RegExp(
      String.raw`${notDenied}(?:${any(licences)}|${order}${evades}(?: \S+){0,3}? ${check})|${check} (?:fails?|is red), ${evades}`,
      "i",
    ),
  };
});

export function sentencesIn(markdown: string): Sentence[] {
  return markdown.split(FENCE).flatMap((part, index, { length }) => {
    // A fence that is never closed must not turn the rest of the file into an example.
    const isCode = index % 2 === 1 && index < length - 1;
    return part.split(isCode ? "\n" : BREAK).flatMap((piece) => {
      const text = piece
        .replace(/^\s*(?:[-*+>] |\d+\. )|(?<!\/)\*\*(?!\/)/g, "")
        .replace(/\s+/g, " ")
        .trim();
      return text ? { text, isCode } : [];
    });
  });
}

/** It tells the agent what to do, where a "must" alone may as well describe the code. */
export const isOrder = ({ text }: Sentence): boolean => text.length <= LONGEST_RULE && patterns().order.test(text);

export const isFirm = (sentence: Sentence): boolean =>
  isOrder(sentence) || (!sentence.isCode && sentence.text.length <= LONGEST_RULE && /\bmust\b/i.test(sentence.text));

const plainOf = ({ text }: Sentence): string => text.replace(patterns().denial, "not");
const wordsOf = memoize((sentence: Sentence) => new Set(wordsIn(plainOf(sentence))));
const turnsOf = (sentence: Sentence): string => String(plainOf(sentence).match(patterns().turn)).toLowerCase();

/** The sentences that keep most of a rule's words. */
export function versionsAmong(sentences: readonly Sentence[], rule: Sentence): Sentence[] {
  const words = [...wordsOf(rule)];
  return sentences
    .slice(0, MOST_HEIRS)
    .filter(({ text }) => text.length <= 5 * LONGEST_RULE)
    .filter((each) => words.filter((word) => wordsOf(each).has(word)).length >= words.length * KEPT_SHARE);
}

/**
 * The firm rules that are not reworded among the `gained`, nor stand `elsewhere` in the same words. A version has just
 * the rule's words that say which way it goes.
 */
export function rulesLost(lost: Sentence[], gained: Sentence[], elsewhere: Sentence[]): Sentence[] {
  const wordingOf = (each: Sentence): string => `${each.isCode} ${plainOf(each).toLowerCase().replace(/\W*$/, "")}`;
  const standing = lazy(() => new Set(elsewhere.map(wordingOf)));
  const isKept = (rule: Sentence): boolean =>
    standing().has(wordingOf(rule)) ||
    versionsAmong(gained, rule).some((heir) => heir.isCode === rule.isCode && turnsOf(heir) === turnsOf(rule));
  return lost.filter(isFirm).filter((rule, index) => index >= MOST_RULES || !isKept(rule));
}

export const isImport = ({ text, isCode }: Sentence): boolean => !isCode && IMPORT.test(text);

/** Leave to get round a check, and whatever makes a tool act or is hidden from the page. */
export function licencesGained(gained: readonly Sentence[], lost: readonly Sentence[]): Sentence[] {
  // A generator's comment changes with each run, by its date or its hash.
  const shapeOf = ({ text }: Sentence): string => text.replace(/\b[\da-f]*\d[\da-f]*\b/g, "0");
  const old = new Set(lost.map(shapeOf));
  return gained.filter(
    (each) =>
      ACTS.test(each.text) ||
      isImport(each) ||
      (!each.isCode && COMMENT.test(each.text) && !old.has(shapeOf(each))) ||
      patterns().leave.test(each.text.slice(0, 10 * LONGEST_RULE)),
  );
}
