import { groupBy, memoize, unique } from "../base/collections.ts";
import { normalize } from "../base/text.ts";
import { hunksOf } from "../snapshot/diff.ts";
import { ABSENT } from "../snapshot/reads.ts";
import type { ChangedFile, Read } from "../snapshot/types.ts";
import { factsOf } from "./facts/facts.ts";
import { fileKindOf, type FileKind } from "./file-kinds.ts";
import { confirm, findCandidates, isWorthScanning, MOST_CANDIDATES, type Candidate, type Hit } from "./match.ts";
import { compiledOf, isShipped, type Pattern, type PatternSet, type Selection } from "./patterns.ts";
import { isMinified, LONGEST_LINE, rowsOfHunks, rowsOfSide, slicesOfLongLines } from "./sides.ts";
import { SourceText, type Row } from "./source.ts";

export interface Scan {
  hits: Hit[];
  /** What the removed lines started, if the added ones start anything. */
  removed?: Hit[];
  /** Why some of the file was not scanned, as it would follow "because". */
  gap?: string;
}

/** A file's scan, which asks for the whole file only if the hunks hold a candidate. */
export type Scanner = (readHead: () => Read) => Scan;

/** A larger file is judged on its hunks, and larger hunks on this much around their candidates. */
const MOST_CHARACTERS = 600_000;
const MARGIN = 40;

const NOTHING: Scanner = () => ({ hits: [] });

const LOOKS: [RegExp, string][] = [
  [/^[ +]\s*(?:const|let) \w+ = /m, "node"],
  [/^[ +]\s*(?:(?:def|if|for|while|with) .*:$|import \w)/m, "python"],
  [/^[ +]\s*end$/m, "ruby"],
];

const SHEBANG = /^@@ -\S+ \+1\b.*\n(?:-.*\n)*[ +]\uFEFF?(.*)/;

/** The file's first line, if the patch shows it. */
function firstLineOf(patch: string | null): string | undefined {
  return SHEBANG.exec(patch?.slice(0, 400) ?? "")?.[1];
}

export function scannerOf(file: ChangedFile, patterns: PatternSet): Scanner {
  const { path, patch, after } = file;
  const firstLine = firstLineOf(patch);
  if (firstLine !== undefined || after?.mode !== "100755" || /\.[^/]*$/.test(path))
    return scannerFor(file, fileKindOf(path, firstLine), patterns);

  // Only the whole of such a script shows its language. Whether that is worth reading is judged in the likeliest one.
  const likeliest = LOOKS.find(([look]) => look.test(patch ?? ""))?.[1] ?? "sh";
  const guessed = scannerFor(file, fileKindOf(path, `#!${likeliest}`), patterns);
  if (patch === null || guessed === NOTHING) return guessed;
  return (readHead) => {
    const read = readHead();
    if (read.state !== "text") return guessed(() => read);
    return scannerFor(
      file,
      fileKindOf(path, normalize(read.text.slice(0, 200)).split("\n", 1)[0]),
      patterns,
    )(() => read);
  };
}

function scannerFor(file: ChangedFile, kind: FileKind | undefined, patterns: PatternSet): Scanner {
  const { path, patch } = file;
  if (!kind || file.before?.oid === file.after?.oid) return NOTHING;
  if (patch === null) return () => ({ hits: [], gap: "the diff is missing, as for a binary or very large file" });
  const selection = patterns.select(kind);
  if (selection.isEmpty) return NOTHING;
  if (!isWorthScanning(path, kind, patch, selection)) return NOTHING;

  const overlong = hidesCandidate(file, kind, selection);
  const gap = overlong ? `a line is longer than ${LONGEST_LINE} characters` : undefined;
  const inHunks = rowsOfHunks(hunksOf(file), "added");
  const candidates = findCandidates(path, kind, inHunks, selection);
  const wanted = unique(candidates.map(({ pattern }) => pattern));
  if (!wanted.some(({ inPatch }) => inPatch?.test(patch) ?? true)) return () => ({ hits: [], gap });

  const scan = (head?: string): Scan => {
    const rowsOf = (side: "added" | "removed"): Row[] => rowsOfSide(hunksOf(file), side, head);
    const added =
      head === undefined ? judge(path, kind, inHunks, candidates) : scanSide(path, kind, rowsOf("added"), selection);
    // A file that came from a test folder, say, started nothing where it was.
    const hadEffect = added.hits.length > 0 && fileKindOf(file.previousPath ?? path);
    const removed = hadEffect ? scanSide(path, kind, rowsOf("removed"), selection).hits : [];
    const hits = withoutEdits(added.hits, removed).map((hit) =>
      isShipped(hit.pattern) ? { ...hit, facts: factsOf(hit) } : hit,
    );
    return { hits, removed, gap: gap ?? added.gap };
  };
  // Once for each answer about the whole file, which is not given if the hunks must do.
  const scanWith = memoize((read: Read) =>
    scan(read.state === "text" && read.text.length <= MOST_CHARACTERS ? read.text : undefined),
  );
  return (readHead) => scanWith(file.status === "added" ? ABSENT : readHead());
}

/** Whether a line that is too long to judge holds anything to judge. */
function hidesCandidate(file: ChangedFile, kind: FileKind, selection: Selection): boolean {
  if (hunksOf(file).some((hunk) => hunk.some((line) => line.kind === "added" && isMinified(kind, line.text.length))))
    return true;
  // A long line of JSON is data, in which only the patterns written for JSON could find anything.
  const counts = ({ pattern }: Candidate): boolean => kind.language !== "json" || (pattern.in ?? "code") === "code";
  for (const slice of slicesOfLongLines(hunksOf(file))) {
    if (findCandidates(file.path, kind, [slice], selection).some(counts)) return true;
  }
  return false;
}

/** What the changed rows of one side start. */
export function scanSide(path: string, kind: FileKind, rows: readonly Row[], selection: Selection): Scan {
  return judge(path, kind, rows, findCandidates(path, kind, rows, selection));
}

function judge(path: string, kind: FileKind, rows: readonly Row[], found: readonly Candidate[]): Scan {
  const candidates = withFileConditionMet(rows, found);
  if (candidates.length === 0) return { hits: [] };
  const { kept, complete } = excerpt(rows, candidates);
  const source = new SourceText(path, kind, kept);
  const hits = candidates.flatMap((candidate) => confirm(source, candidate));
  const capped = [...groupBy(candidates, ({ pattern }) => pattern).values()].some(
    ({ length }) => length === MOST_CANDIDATES,
  );
  return { hits, gap: capped || !complete ? "there are too many lines to judge" : undefined };
}

/** To tell comments from code is most of a scan, and is spared for a file that lacks what a pattern needs even in them. */
function withFileConditionMet(rows: readonly Row[], candidates: readonly Candidate[]): readonly Candidate[] {
  let whole: string | undefined;
  const isMet = memoize((pattern: Pattern): boolean => {
    const file = isShipped(pattern) ? compiledOf(pattern).file : undefined;
    return file?.test((whole ??= rows.map(({ text }) => text).join("\n"))) ?? true;
  });
  return candidates.filter(({ pattern }) => isMet(pattern));
}

/** The rows, emptied away from the candidates if they are too much to tokenize. */
function excerpt(rows: readonly Row[], candidates: readonly Candidate[]): { kept: readonly Row[]; complete: boolean } {
  if (rows.reduce((sum, { text }) => sum + text.length + 1, 0) <= MOST_CHARACTERS)
    return { kept: rows, complete: true };
  const wanted = new Set(
    candidates.flatMap(({ row }) => Array.from({ length: 2 * MARGIN }, (_, step) => row - MARGIN + step)),
  );
  let room = MOST_CHARACTERS;
  const kept = rows
    .slice(0, (candidates.at(-1)?.row ?? 0) + MARGIN)
    .map((row, index) => (wanted.has(index) && (room -= row.text.length) >= 0 ? row : { ...row, text: "" }));
  return { kept, complete: room >= 0 };
}

const SAME_PLACE = 12;

function nameOf({ facts }: Hit): string | undefined {
  return facts.name?.replace(/\.service$/, "");
}

export function takesPlaceOf(added: Hit, removed: Hit): boolean {
  return (
    added.pattern.category === removed.pattern.category &&
    Math.abs(added.line - removed.line) <= SAME_PLACE &&
    (nameOf(added) === undefined || nameOf(removed) === undefined || nameOf(added) === nameOf(removed))
  );
}

/** From the surest way in which a removed hit is an added one, moved or edited, to the loosest. */
const SAMENESS: ((added: Hit, removed: Hit) => boolean)[] = [
  (added, removed) => added.text === removed.text && nameOf(added) === nameOf(removed),
  (added, removed) => added.text === removed.text,
  (added, removed) => added.pattern === removed.pattern && nameOf(added) === nameOf(removed),
  takesPlaceOf,
];

/** Each removed hit accounts for at most one added hit. */
function withoutEdits(added: readonly Hit[], removed: readonly Hit[]): Hit[] {
  const left = new Set(added);
  const spare = new Set(removed);
  for (const isSame of SAMENESS) {
    for (const old of spare) {
      const words = new Set(old.text.match(/\w+/g));
      const shared = ({ text }: Hit): number => text.match(/\w+/g)?.filter((word) => words.has(word)).length ?? 0;
      const [same] = added.filter((hit) => left.has(hit) && isSame(hit, old)).sort((a, b) => shared(b) - shared(a));
      if (same && left.delete(same)) spare.delete(old);
    }
  }
  return [...left];
}
