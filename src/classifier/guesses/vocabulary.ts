// The words of code, as the model knows them.
import { familiesJson } from "../../generated/guesses.ts";
import { KeywordIndex } from "../keywords.ts";

const WORD = /[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]{2,}|[A-Z][a-z]/g;
const MOST_REMEMBERED = 50_000;
const stems = new Map<string, string>();

function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    stem = word.toLowerCase().replace(word.length > 4 ? /(?:ing|ers?|e[ds]?|s)$/ : /(?<=[^s]{3})s$/, "");
    if (stems.size < MOST_REMEMBERED) stems.set(word, stem);
  }
  return stem;
}

/** `startWorkers(pool)` gives `start`, `work` and `pool`. */
export function wordsOf(text: string): string[] {
  return text.match(WORD)?.map(stemOf) ?? [];
}

type Families = Record<string, string>;
const { cues, others, announcing } = JSON.parse(familiesJson) as {
  cues: Families;
  others: Families;
  announcing: string;
};
let families: Map<string, string> | undefined;

export function familyOf(word: string): string | undefined {
  families ??= new Map(
    Object.entries({ ...cues, ...others }).flatMap(([family, list]) => wordsOf(list).map((each) => [each, family])),
  );
  return families.get(word);
}

export function familiesOf(words: Iterable<string>): string[] {
  return [...new Set([...words].flatMap((word) => familyOf(word) ?? []))].sort();
}

let index: KeywordIndex<true> | undefined;

/** Whether a stretch of text holds a word that makes its line worth weighing. */
export function hasCue(text: string, start: number, end: number): boolean {
  if (!index) {
    index = new KeywordIndex();
    for (const word of wordsOf(Object.values(cues).join())) index.add(word, true);
  }
  return index.find(text, start, end) !== undefined;
}

/** Whether a commit's subject speaks of something that keeps running. Where none does, most guesses would be wrong. */
export function announcesLastingWork(commitMessages: readonly string[]): boolean {
  const wanted = new Set(wordsOf(announcing));
  return commitMessages.some((message) => wordsOf(message.split("\n", 1)[0] ?? "").some((word) => wanted.has(word)));
}
