// Fits the model of guesses to labelled commits, and writes its weights. docs/persistence.md gives the method.
import { writeFileSync } from "node:fs";
import { groupBy, unique } from "../../src/base/collections.ts";
import { messageOf, UserError } from "../../src/base/text.ts";
import { ownSigns } from "../../src/classifier/guesses/signs.ts";
import { scoreOf, signedLines, weighedKindOf } from "../../src/classifier/guesses/weigh.ts";
import type { SignedLine, Weights } from "../../src/classifier/guesses/weigh.ts";
import { scanFiles, type FileScan } from "../../src/rules/persistence/scans.ts";
import { cases, changeOfCase } from "../../test/persistence/cases.ts";
import { findingsOfCommit, readJsonLines, type PublicCommit } from "../commits.ts";
import { fit, type Example } from "./fit.ts";

const USAGE = "Usage: tsx bench/classifier/train.ts CLONES LABELS...";
const OUTPUT = new URL("../../registry/guesses/weights.json", import.meta.url);

// The weight and the cuts follow cross-validation over repositories. `L1` gives up a little accuracy for size.
/** How much more a line counts that the patterns miss. */
const MISSED = 4;
/** The scores from which a line passes the sieve, and is a guess. */
const SIEVE_CUT = -2.25;
const CUT = 1;
/** Higher values leave fewer weights. */
const L1 = { sieve: 40, starts: 14, categories: 60 };
const MARGIN = 0.1;
const MOST_ROUNDS = 8;
const MOST_LINES = 200;

interface Label extends PublicCommit {
  /** Without it, the commit is an ordinary one, whose files are look-alikes unless a pattern finds something. */
  path?: string;
  /** Empty for a look-alike. Without it, the patterns' word is taken. */
  categories?: string[];
  /** The line that starts the thing, where the labeller named one. */
  line?: number;
}

interface Line extends SignedLine {
  own: SignedLine["signs"];
  category?: string;
}

/** The lines of a look-alike, those that the patterns found, or those of which one is a miss of theirs. */
interface Lesson {
  repo: string;
  kind: "look-alike" | "found" | "missed";
  weight: number;
  lines: Line[];
}

function lessonOf({ repo, categories, line: named }: Label, { file, hits, judged }: FileScan): Lesson[] {
  const kind = weighedKindOf(file);
  if (!kind) return [];
  const lines = signedLines(file, {}, MOST_LINES).map((each) => ({ ...each, own: ownSigns(each.text, kind) }));
  const sure = hits.filter(({ pattern }) => !pattern.isGuess);
  if (sure.length > 0) {
    const leads = [...groupBy(sure, ({ pattern }) => pattern.category)].flatMap(([category, [hit]]) =>
      lines.flatMap((each) => (each.line === hit?.line ? { ...each, category } : [])),
    );
    return categories?.length === 0 ? [] : [{ repo, kind: "found", weight: 1, lines: leads }];
  }
  if (!categories) return [];
  const [category] = categories;
  if (!category)
    return [{ repo, kind: "look-alike", weight: 1, lines: lines.filter(({ line }) => !judged?.includes(line)) }];
  const exact = lines.filter(({ line }) => line === named);
  const possible = (exact.length > 0 ? exact : lines).map((each) => ({ ...each, category }));
  return [{ repo, kind: "missed", weight: MISSED, lines: possible }];
}

async function lessonsOf(labels: readonly Label[], clones: string): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const rows of groupBy(labels, ({ repo, commit }) => `${repo} ${commit}`).values()) {
    const scans = await findingsOfCommit(clones, rows[0] as Label, (change) => scanFiles(change, change.files));
    for (const scan of scans ?? []) {
      const label = rows.find(({ path = scan.file.path }) => path === scan.file.path);
      if (label) lessons.push(...lessonOf(label.path === undefined ? { ...label, categories: [] } : label, scan));
    }
  }
  return lessons;
}

/** The project's own cases, whose look-alikes are the closest there are. */
function ownLessons(): Lesson[] {
  return cases.flatMap(({ category, path, files }) =>
    scanFiles(changeOfCase(files), files).flatMap((scan) => {
      const label = { repo: "own", commit: "", path, categories: category === "nothing" ? [] : [category] };
      const lessons = scan.file.path === path ? lessonOf(label, scan) : [];
      return lessons.filter(({ lines }) => lines.length > 0);
    }),
  );
}

/** A miss whose line is not known stands for the one that an earlier fit likes best, or for none. */
function linesOf({ kind, lines }: Lesson, earlier?: Weights): Line[] {
  if (kind !== "missed" || lines.length <= 1) return lines;
  return earlier ? lines.toSorted((a, b) => scoreOf(b.signs, earlier) - scoreOf(a.signs, earlier)).slice(0, 1) : [];
}

function examplesOf(lessons: readonly Lesson[], signs: "own" | "signs", earlier?: Weights): Example[] {
  return lessons.flatMap((lesson) =>
    linesOf(lesson, earlier).map((line) => ({
      signs: line[signs],
      holds: lesson.kind !== "look-alike",
      weight: lesson.weight,
      source: lesson.repo,
    })),
  );
}

function cutAt(cut: number, weights: Weights): Weights {
  return { ...weights, "": Number(((weights[""] ?? 0) - cut).toFixed(2)) };
}

/** Each round gives more weight to those of the project's own cases that the model still gets wrong. */
function startsOf(lessons: readonly Lesson[], own: readonly Lesson[]): Weights {
  let starts = fit(examplesOf(lessons, "signs"), L1.starts);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    starts = fit(examplesOf(lessons, "signs", starts), L1.starts);
    const best = ({ lines }: Lesson): number => Math.max(...lines.map(({ signs }) => scoreOf(signs, starts)));
    const wrong = own.filter((each) =>
      each.kind === "missed" ? best(each) < CUT + MARGIN : each.kind === "look-alike" && best(each) > CUT - MARGIN,
    );
    console.log(`Round ${round + 1}: ${wrong.length} of the project's own cases are wrong.`);
    if (wrong.length === 0) break;
    for (const lesson of wrong) lesson.weight *= 2;
  }
  return starts;
}

function modelOf(labelled: readonly Lesson[]): unknown {
  const own = ownLessons();
  const lessons = [...labelled, ...own];
  const sieve = cutAt(SIEVE_CUT, fit(examplesOf(lessons, "own"), L1.sieve));
  const starts = startsOf(lessons, own);
  const positives = lessons.flatMap((lesson) =>
    linesOf(lesson, starts).flatMap(({ signs, category }) =>
      category ? { signs, category, weight: lesson.weight, source: lesson.repo } : [],
    ),
  );
  const categories = unique(positives.map(({ category }) => category))
    .sort()
    .map((name) => [
      name,
      fit(
        positives.map((each) => ({ ...each, holds: each.category === name })),
        L1.categories,
      ),
    ]);
  return { sieve, starts: cutAt(CUT, starts), categories: Object.fromEntries(categories) as unknown };
}

try {
  const [clones, ...files] = process.argv.slice(2);
  if (clones === undefined || files.length === 0) throw new UserError(USAGE);
  const lessons = await lessonsOf(
    files.flatMap((file) => readJsonLines<Label>(file)),
    clones,
  );
  writeFileSync(OUTPUT, `${JSON.stringify(modelOf(lessons), null, 2)}\n`);
  for (const [kind, { length }] of groupBy(lessons, ({ kind }) => kind)) console.log(`${kind}: ${length} files`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
