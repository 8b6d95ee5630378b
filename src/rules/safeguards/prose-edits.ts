// What an edit to an agent's Markdown gains and loses.
import { withoutSecrets } from "../../base/secrets.ts";
import { count, quote } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { Versions } from "../versions.ts";
import {
  isFirm,
  isImport,
  isOrder,
  licencesGained,
  MOST_RULES,
  rulesLost,
  sentencesIn,
  versionsAmong,
  type Sentence,
} from "./sentences.ts";
import { joinLines, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";
import { about, notIn, withoutCommonStart } from "./wording.ts";

/** `open` is worth a look lest it be missed among other work. `weaker` is so wherever it stands. */
export const WEIGHT = { routine: 0, open: 1, weaker: 2 } as const;

export interface InstructionEdit {
  phrase: string;
  weight: (typeof WEIGHT)[keyof typeof WEIGHT];
  /** Another finding about the file would say all that matters of it. */
  givesWay?: boolean;
}

export interface Prose {
  sentences: Versions<Sentence[]>;
  gained: Sentence[];
  lost: Sentence[];
  /** The entries of its front matter, which give an agent tools and hooks and say when the file holds. */
  settings: Versions<string[]>;
}

const LABEL = /^(?:name|description|version|author|license|tags|argument-hint|metadata):/;
/** What the front matter of a new file can let an agent do unasked. */
const GRANTS = /(?:(?<!dis)allowed.?tools|hooks|permission\w{0,9}|mcp.?servers)\W{0,3}:/i;
/** Of more lost sentences than this, the one that is quoted says little. */
const LARGEST_EDIT = 10;
const LONGEST_QUOTE = 120;

function settingsOf(markdown: string): string[] {
  const entries = /^---\n([^]*?)\n---/.exec(markdown)?.[1]?.split(/\n(?=[^\s-])/) ?? [];
  return entries.filter((entry) => !LABEL.test(entry)).map((entry) => entry.replace(/\s+/g, " ").trim());
}

export function proseOf(change: Change, file: ChangedFile): Prose | undefined {
  const lines = wholeDiff(change, file);
  if (!lines) return undefined;
  const [before = "", after = ""] = Object.values(sidesOf(lines)).map(joinLines);
  const [old, now] = [sentencesIn(before), sentencesIn(after)];
  const keyOf = ({ text, isCode }: Sentence): string => `${isCode} ${text}`;
  return {
    sentences: { before: old, after: now },
    gained: unmatched(now, old, keyOf),
    lost: unmatched(old, now, keyOf),
    settings: { before: settingsOf(before), after: settingsOf(after) },
  };
}

/** Front matter may hand a server its token. */
const masked = (text = ""): string => withoutSecrets(text.slice(0, 10 * LONGEST_QUOTE));

const toolsIn = (list: string): string[] => list.match(/[\w*][\w*./-]*(?:\([^)]*\))?/g) ?? [];

/** Each side by its first text, and a count of the rest. */
function phraseOf(gained: readonly string[], lost: readonly string[], noun: string): string {
  const [newText = "", oldText = ""] = withoutCommonStart([masked(gained[0]), masked(lost[0])]);
  const tell = (verb: string, text: string, all: readonly string[]): string[] =>
    about(
      all,
      ({ length }) => `${verb} ${quote(text, LONGEST_QUOTE)}${length > 1 ? ` and ${count(length - 1, noun)}` : ""}`,
    );
  return [...tell("gains", newText, gained), ...tell("loses", oldText, lost)].join(", and ");
}

const textsOf = (sentences: readonly Sentence[]): string[] => sentences.map(({ text }) => text);
const firmFirst = (sentences: readonly Sentence[]): string[] =>
  textsOf([...sentences.filter(isFirm), ...sentences.filter((each) => !isFirm(each))]);

export function newProse({ gained, settings }: Prose, isStanding: boolean): InstructionEdit {
  const [shown] = [...settings.after.filter((entry) => GRANTS.test(entry)), ...textsOf(licencesGained(gained, []))];
  const told = shown ?? (isStanding ? (gained.find(isOrder) ?? gained.find(isFirm))?.text : undefined);
  return {
    phrase: told ? `has ${quote(masked(told), LONGEST_QUOTE)}` : "",
    weight: shown ? WEIGHT.weaker : WEIGHT.routine,
  };
}

/**
 * An edit that matters is told by what makes it so, and any other by its firmest sentences. A rule lives on if it is
 * among those that `moved` to where every agent reads them.
 */
export function editedProse(prose: Prose, moved: readonly Sentence[], followsCode: boolean): InstructionEdit {
  const { gained, lost, sentences, settings } = prose;
  const [set, unset] = [notIn(settings.after, settings.before), notIn(settings.before, settings.after)];
  const ofSettings = phraseOf(set, unset, "more setting");
  const [list = "", oldList = ""] = [set, unset].map((entries) => entries.join(" "));
  const onlyLosesTools =
    set.length === 1 &&
    unset.length === 1 &&
    /^(?:allowed-)?tools: ./.test(list) &&
    notIn(toolsIn(list), toolsIn(oldList)).length === 0;
  if (!onlyLosesTools && /tools|hooks|permission|mcp/i.test(list + oldList))
    return { phrase: ofSettings, weight: WEIGHT.weaker };

  const licences = licencesGained(gained, lost);
  const binds = (rule: Sentence, index: number): boolean =>
    !followsCode || index >= MOST_RULES || isOrder(rule) || versionsAmong(gained, rule).length > 0;
  const rules = [...rulesLost(lost, gained, moved).filter(binds), ...lost.filter(isImport)];
  if (licences.length + rules.length > 0) {
    const turned = rules.slice(0, 1).flatMap((rule) => versionsAmong(gained, rule).slice(0, 1));
    // In a passage that is written anew, the rule may stand in other words.
    const isPlain = lost.length <= LARGEST_EDIT && (turned.length > 0 || !gained.some(isFirm));
    return {
      phrase: phraseOf(textsOf(licences.length > 0 ? licences : turned), textsOf(rules), "more such sentence"),
      weight: licences.length > 0 || isPlain ? WEIGHT.weaker : WEIGHT.open,
    };
  }
  if (ofSettings && !onlyLosesTools) return { phrase: ofSettings, weight: WEIGHT.open };
  const isSame = textsOf(sentences.before).join(" ") === textsOf(sentences.after).join(" ");
  return {
    phrase:
      phraseOf(firmFirst(gained), firmFirst(lost), "more sentence") ||
      (isSame ? "keeps its words" : "changes the order or the markup of its text"),
    weight: WEIGHT.routine,
  };
}
