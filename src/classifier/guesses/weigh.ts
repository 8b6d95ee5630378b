// Weighs a patch's added lines with a linear model, which bench/classifier/train.ts fits to labelled commits.
import { memoize } from "../../base/collections.ts";
import { categoriesJson, sieveJson, startsJson } from "../../generated/guesses.ts";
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

export interface SignedLine {
  line: number;
  text: string;
  signs: Signs;
}

const LONGEST_WEIGHED = 240;
const MOST_WEIGHED = 8;
/** In repositories that the model was not fitted to, most guesses that score less are wrong. */
const LEAST_SCORE = 0.25;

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

/** The added lines that pass the sieve best. Nearly every patch has none, and is not even split into lines. */
export function signedLines(file: ChangedFile, sieve: Weights, most: number): SignedLine[] {
  const kind = weighedKindOf(file);
  const patch = file.patch ?? "";
  if (!kind) return [];
  const passed = new Map<string, number>();
  for (let start = patch.indexOf("\n+") + 2; start > 1; start = patch.indexOf("\n+", start) + 2) {
    const end = endOfLine(patch, start);
    if (end - start > LONGEST_WEIGHED || !hasCue(patch, start, end)) continue;
    const text = patch.slice(start, end).trim();
    const score = PROSE.test(text) ? -1 : scoreOf(ownSigns(text, kind), sieve);
    if (score >= 0) passed.set(text, score);
  }
  if (passed.size === 0) return [];
  const hunks = parsePatch(patch);
  for (const line of hunks.flat()) line.text = line.text.slice(0, LONGEST_WEIGHED);
  const places = hunks.flatMap((hunk) =>
    hunk.flatMap(({ kind: change, line, text }, at) => {
      const score = change === "added" ? passed.get(text.trim()) : undefined;
      return score === undefined ? [] : { line, text, hunk, at, score };
    }),
  );
  const signsAt = signsReader(file.path, kind, hunks);
  return places
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ line, text, hunk, at }) => ({ line, text, signs: signsAt(hunk, at) }));
}

export interface Guess {
  line: number;
  text: string;
  category: Category;
}

// The model's parts say whether a line's own words make it worth a closer look, whether it starts something, and what.
let sieve: Weights | undefined;
let starts: Weights | undefined;
let categories: Record<Category, Weights> | undefined;

function categoryOf(signs: Signs): Category {
  const all = Object.entries((categories ??= JSON.parse(categoriesJson) as Record<Category, Weights>));
  return all.reduce((best, each) => (scoreOf(signs, each[1]) > scoreOf(signs, best[1]) ? each : best))[0] as Category;
}

/** The added lines that seem to start something, likeliest first. */
export const guessesIn = memoize((file: ChangedFile): Guess[] =>
  signedLines(file, (sieve ??= JSON.parse(sieveJson) as Weights), MOST_WEIGHED)
    .map((each) => ({ ...each, score: scoreOf(each.signs, (starts ??= JSON.parse(startsJson) as Weights)) }))
    .filter(({ score }) => score > LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .map(({ line, text, signs }) => ({ line, text, category: categoryOf(signs) })),
);
