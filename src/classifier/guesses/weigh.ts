// Weighs a patch's added lines with a linear model, which bench/classifier/train.ts fits to labelled commits.
import { memoize } from "../../base/collections.ts";
import { weightsJson } from "../../generated/guesses.ts";
import { parsePatch } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { fileKindOf, type FileKind } from "../file-kinds.ts";
import { isWebComponent } from "../judgements/interface.ts";
import { endOfLine } from "../match.ts";
import type { Category } from "../patterns.ts";
import { firstLineOf, MOST_CHARACTERS } from "../scan.ts";
import { ownSigns, PROSE, signsReader, type Signs } from "./signs.ts";
import { hasCue } from "./vocabulary.ts";

/** The weight of each sign. The one named "" is the bias, so that a score above zero says yes. */
export type Weights = Readonly<Record<string, number>>;

export interface Model {
  /** Whether a line's own words make it worth a closer look. */
  sieve: Weights;
  /** Whether it starts something. */
  starts: Weights;
  categories: Record<Category, Weights>;
}

export interface SignedLine {
  line: number;
  text: string;
  signs: Signs;
}

const LONGEST_WEIGHED = 240;
const MOST_WEIGHED = 200;

export function scoreOf(signs: Signs, weights: Weights): number {
  let score = weights[""] ?? 0;
  for (const [sign, strength] of signs) score += (weights[sign] ?? 0) * strength;
  return score;
}

/** Nothing for a file that is not weighed. What a CI job or a component starts ends with it. */
export function weighedKindOf({ path, patch }: ChangedFile): FileKind | undefined {
  if (!patch || patch.length > MOST_CHARACTERS || isWebComponent(path)) return undefined;
  const kind = fileKindOf(path, firstLineOf(patch));
  return kind?.format === "ci" || kind?.language === "json" || kind?.language === "sql" ? undefined : kind;
}

/** The added lines that pass the sieve. Nearly every patch has none, and is not even split into lines. */
export function signedLines(file: ChangedFile, sieve: Weights): SignedLine[] {
  const kind = weighedKindOf(file);
  const patch = file.patch ?? "";
  if (!kind) return [];
  const passed = new Set<string>();
  for (let start = patch.indexOf("\n+") + 2; start > 1; start = patch.indexOf("\n+", start) + 2) {
    const end = endOfLine(patch, start);
    if (end - start > LONGEST_WEIGHED || !hasCue(patch, start, end)) continue;
    const text = patch.slice(start, end).trim();
    if (!PROSE.test(text) && scoreOf(ownSigns(text, kind), sieve) >= 0) passed.add(text);
  }
  if (passed.size === 0) return [];
  const hunks = parsePatch(patch);
  const signsAt = signsReader(file.path, kind, hunks);
  return hunks
    .flatMap((hunk) =>
      hunk.flatMap((each, at) => (each.kind === "added" && passed.has(each.text.trim()) ? { ...each, hunk, at } : [])),
    )
    .slice(0, MOST_WEIGHED)
    .map(({ line, text, hunk, at }) => ({ line, text, signs: signsAt(hunk, at) }));
}

export interface Guess {
  line: number;
  text: string;
  category: Category;
}

let shipped: Model | undefined;

/** The added lines that seem to start something, likeliest first. */
export const guessesIn = memoize((file: ChangedFile): Guess[] => {
  const { sieve, starts, categories } = (shipped ??= JSON.parse(weightsJson) as Model);
  return signedLines(file, sieve)
    .map((each) => ({ ...each, score: scoreOf(each.signs, starts) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ line, text, signs }) => ({
      line,
      text,
      category: (Object.keys(categories) as Category[]).reduce((best, each) =>
        scoreOf(signs, categories[each]) > scoreOf(signs, categories[best]) ? each : best,
      ),
    }));
});
