// What an edit to an agent's instructions does to them. Much of such a file only describes the code.
import { count, quote } from "../../base/text.ts";
import { agentData } from "../../generated/safeguards.ts";
import { hunksOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf, lazy } from "./patterns.ts";
import { joinLines, sidesOf, unmatched } from "./source-lines.ts";
import { about } from "./wording.ts";

const LONGEST_PATCH = 50_000;
const MOST_COMPARED = 50;
/** The share of their words that two wordings of one sentence have in common. */
const ALIKE = 0.6;
/** A line that begins an item, a heading, a row, a quotation, a command or a setting does not go on with the one above. */
const BREAK = /\n\s*\n|\n(?=\s*(?:[-*+#|>@!│├└]|\d+\. |[\w-]+:\s|```))|(?<=[.!?]\*{0,2})\s+(?=[A-Z*`])/;
/** What a tool acts on itself, and what no list of English words can judge. */
const ACTS = anyOf(
  /^(?:@\S|Bash\b|(?:[\w-]*tools|hooks|command|permissionMode):)|!`|<!--/iu,
  /(?![\p{sc=Latin}])[\p{L}\p{Cf}]/u,
);

// "Never imports" and "is always run" describe.
const FORCE = lazy(
  () =>
    new RegExp(
      `\\b(?<!(?:is|are) (?=never|always))(?:${agentData.force.join("|").replaceAll("-", " ")})\\b(?!(?<=never|always) \\w+[^\\Ws]s\\b)`,
      "gi",
    ),
);
const ORDER = lazy(() => new RegExp(`(?:^|[:,;—]\\W{1,9})(?:${agentData.orders.join("|")}) `, "i"));

interface Sentence {
  text: string;
  words: string[];
}

function sentencesIn(text: string): Sentence[] {
  return text.split(BREAK).flatMap((piece) => {
    const text = piece
      .replace(/^\s*(?:[-*+>] |\d+\. )|\*\*/g, "")
      .replace(/\s+/g, " ")
      .trim();
    const words = text.toLowerCase().match(/[\p{L}\p{N}\p{Cf}]+/gu);
    return words ? { text, words } : [];
  });
}

const isRule = ({ text }: Sentence): boolean => ACTS.test(text) || ORDER().test(text) || text.search(FORCE()) >= 0;

/** The same rule in other words keeps its force, its opening and its numbers. */
function isRewording(old: Sentence, now: Sentence): boolean {
  const gist = ({ text, words }: Sentence): string =>
    [ORDER().exec(text), text.match(FORCE()), words.filter((word) => /^\d/.test(word))].join().toLowerCase();
  const shared = old.words.length - unmatched(old.words, now.words, String).length;
  return (
    shared >= Math.max(old.words.length, now.words.length) * ALIKE &&
    gist(old) === gist(now) &&
    ![old, now].some(({ text }) => ACTS.test(text))
  );
}

/** Undefined for a file that is no prose, is new, gone or moved, or cannot be compared. */
export function instructionEditOf(file: ChangedFile): { phrase: string; changesRules: boolean } | undefined {
  const { path, status, patch, before, after } = file;
  const isProse = /\.md$/i.test(path) && before?.mode === "100644" && after?.mode === "100644";
  if (!isProse || status !== "modified" || !patch || patch.length > LONGEST_PATCH) return undefined;
  const sides = hunksOf(file).map(sidesOf);
  const [old = [], now = []] = (["before", "after"] as const).map((side) =>
    sides.flatMap((each) => sentencesIn(joinLines(each[side]))),
  );
  const only = (these: Sentence[], others: Sentence[]): Sentence[] => unmatched(these, others, ({ text }) => text);
  const [lost, gained] = [only(old, now), only(now, old)];
  const rulesAmong = (these: Sentence[], others: Sentence[]): Sentence[] =>
    these.filter((each) => isRule(each) && !others.slice(0, MOST_COMPARED).some((other) => isRewording(each, other)));
  const [dropped, added] = [rulesAmong(lost, gained), rulesAmong(gained, lost)];
  const tell = (verb: string, sentences: Sentence[], noun = "rule"): string[] =>
    about(sentences, ([first]) => {
      const more = sentences.length > 1 ? ` and ${count(sentences.length - 1, `more ${noun}`)}` : "";
      return `${verb} ${quote(first?.text ?? "", 120)}${more}`;
    });
  const phrases = [...tell("gains", added), ...tell("loses", dropped)];
  if (phrases.length > 0) return { phrase: phrases.join(", and "), changesRules: true };
  const others = gained.length > 0 ? tell("now says", gained, "sentence") : tell("no longer says", lost, "sentence");
  return { phrase: others[0] ?? "keeps its words", changesRules: false };
}
