// A changed file as lines of source: whole where that is worth a read, and with its comments and strings told apart.
import { posix } from "node:path";
import { lastIndexWhere, memoize } from "../../base/collections.ts";
import { normalize } from "../../base/text.ts";
import { fileKindOf, isGeneratedPath, isVendoredPath, type Language } from "../../classifier/file-kinds.ts";
import { findSpans, type Span } from "../../classifier/tokens.ts";
import type { Change } from "../../policy/change.ts";
import { placesOf } from "../../policy/places.ts";
import { hunksOf, isRegular, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { Versions } from "../versions.ts";
import type { Masked } from "./masked.ts";
import { lazy } from "./patterns.ts";

/** How many files one safeguard reads whole. The rest are judged by their patches, or named as not compared. */
export const MOST_WHOLE_FILES = 100;
export const LONGEST_SOURCE_LINE = 1000;
const LONGEST_TOKENIZED = LONGEST_SOURCE_LINE * 20;

export const isFixture = (path: string): boolean => /(?:^|\/)(?:fixtures?|__fixtures__|test[-_]?data)\//.test(path);

/** The project is not built from its samples, nor with what they use. */
export const isSample = (path: string): boolean =>
  /(?:^|[/.])(?:examples?|samples?|templates?|playgrounds?)\//i.test(path);

/**
 * The files that hold the project's own work: not evidence, generated files, fixtures or other people's code.
 * Most safeguards ask for them.
 */
export const ownFiles = memoize(({ files, registry, isGenerated }: Change): ChangedFile[] => {
  const isOthers = [isGenerated, isGeneratedPath, isVendoredPath, placesOf(registry), isFixture];
  return files.filter(({ path, before, after }) => isRegular(after ?? before) && !isOthers.some((test) => test(path)));
});

/**
 * The file's diff with every unchanged line as context. It costs one read, of the head, and none for a file that is
 * new or gone. Undefined if there is no patch, or the head is not to be had.
 */
export function wholeDiff({ read }: Change, file: ChangedFile): DiffLine[] | undefined {
  if (file.patch === null) return undefined;
  const patched = hunksOf(file).flat();
  if (!file.before || !file.after) return patched;
  const head = read.optional({ kind: "file", side: "head", path: file.path });
  if (head.state !== "text") return undefined;
  const texts = head.text.replace(/^\uFEFF/, "").split(/\r?\n/);
  const lines: DiffLine[] = [];
  let next = 1;
  const fillTo = (end: number): void => {
    for (; next < end; next++) lines.push({ kind: "context", line: next, text: texts[next - 1] ?? "" });
  };
  for (const line of patched) {
    fillTo(line.line);
    lines.push(line);
    if (line.kind !== "removed") next++;
  }
  fillTo(texts.length + 1);
  return lines;
}

/** Why `wholeDiff` gave nothing, where that must be told. A head that is only not fetched yet is no such case. */
export function isUnreadable({ read }: Change, { path, patch }: ChangedFile): boolean {
  return patch === null || read.optional({ kind: "file", side: "head", path }).state === "unreadable";
}

export function sidesOf<T extends DiffLine>(lines: readonly T[]): Versions<T[]> {
  return {
    before: lines.filter(({ kind }) => kind !== "added"),
    after: lines.filter(({ kind }) => kind !== "removed"),
  };
}

export function joinLines(lines: readonly DiffLine[]): string {
  return normalize(lines.map(({ text }) => text).join("\n"));
}

export interface SourceLine extends DiffLine {
  /** With blanks for its comments. */
  readonly code: string;
  /** With `"` for every character of its strings as well. */
  readonly bare: string;
  /** Whether a column is inside a string or a comment. */
  hides(column: number): boolean;
}

/** By its extension alone, so that tests have a language too. */
export function languageOfPath(path: string): Language | undefined {
  return (fileKindOf(path) ?? fileKindOf(`file${posix.extname(path)}`))?.language;
}

/** A side is tokenized when the first of its lines is looked into, and most of its lines never are. */
class MaskedLine implements SourceLine {
  readonly kind: DiffLine["kind"];
  readonly line: number;
  readonly text: string;
  private masked: Masked | undefined;

  constructor(
    { kind, line, text }: DiffLine,
    private readonly start: number,
    private readonly spans: () => Span[],
  ) {
    this.kind = kind;
    this.line = line;
    this.text = text;
  }

  get code(): string {
    return (this.masked ??= this.mask()).code;
  }

  get bare(): string {
    return (this.masked ??= this.mask()).bare;
  }

  hides(column: number): boolean {
    const spans = this.spans();
    return (spans[firstPast(spans, this.start + column)]?.start ?? Infinity) <= this.start + column;
  }

  private mask(): Masked {
    const spans = this.spans();
    const text = this.text.slice(0, LONGEST_SOURCE_LINE);
    let code = "";
    let bare = "";
    let at = 0;
    for (let index = firstPast(spans, this.start); at < text.length; index++) {
      const span = spans[index];
      if (!span || span.start >= this.start + text.length) break;
      const from = Math.max(0, span.start - this.start);
      const to = Math.min(text.length, span.end - this.start);
      const hidden = text.slice(at, from) + (span.role === "comment" ? " " : '"').repeat(to - from);
      code += span.role === "comment" ? hidden : text.slice(at, to);
      bare += hidden;
      at = to;
    }
    return { code: code + text.slice(at), bare: bare + text.slice(at) };
  }
}

/** The index of the first span that ends after an offset. */
function firstPast(spans: readonly Span[], offset: number): number {
  return lastIndexWhere(spans, ({ end }) => end <= offset) + 1;
}

/** `lines` are one side of a diff. A hunk that begins inside a string or a comment is misread, so prefer whole files. */
export function sourceLines(lines: readonly DiffLine[], path: string): SourceLine[] {
  const spans = lazy(() => {
    const text = masked.map((line) => line.text.slice(0, LONGEST_TOKENIZED)).join("\n");
    const found = findSpans(text, languageOfPath(path) ?? "config");
    // The classifier counts a regular expression among the comments.
    for (const span of found) if (/^\/[^/*]/.test(text.slice(span.start, span.start + 2))) span.role = "string";
    return found;
  });
  let next = 0;
  const masked: SourceLine[] = lines.map((line) => {
    const start = next;
    next += Math.min(line.text.length, LONGEST_TOKENIZED) + 1;
    return new MaskedLine(line, start, spans);
  });
  return masked;
}

const wholeSources = new WeakMap<ChangedFile, Versions<SourceLine[]>>();

/** Both sides of `wholeDiff`. They are kept, since telling strings from code is most of what these safeguards cost. */
export function wholeSource(change: Change, file: ChangedFile): Versions<SourceLine[]> | undefined {
  const lines = wholeSources.has(file) ? undefined : wholeDiff(change, file);
  if (lines) wholeSources.set(file, sourceOf(lines, file));
  return wholeSources.get(file);
}

/** Both sides of the whole file if it `isWorthRead` and can be had, and else of its patch. */
export function bestSource(change: Change, file: ChangedFile, isWorthRead: boolean): Versions<SourceLine[]> {
  const isFree = !file.before || !file.after;
  return (isWorthRead || isFree ? wholeSource(change, file) : undefined) ?? patchSource(file);
}

const patchSource = memoize((file: ChangedFile) => sourceOf(hunksOf(file).flat(), file));

/** A side is worked out when it is first asked for. */
export function sourceOf(
  lines: readonly DiffLine[],
  { path, previousPath = path }: ChangedFile,
): Versions<SourceLine[]> {
  const sides = sidesOf(lines);
  const [before, after] = [
    lazy(() => sourceLines(sides.before, previousPath)),
    lazy(() => sourceLines(sides.after, path)),
  ];
  return {
    get before() {
      return before();
    },
    get after() {
      return after();
    },
  };
}

/** Whether the file says at its top that a tool wrote it. */
export function saysGenerated(lines: readonly DiffLine[]): boolean {
  return lines
    .slice(0, 15)
    .some(
      ({ line, text }) =>
        line <= 15 &&
        /@generated|auto-?generated|generated (?:by|from|with|using|code|file)|automatically generated|do not (?:edit|modify)/i.test(
          text,
        ),
    );
}

/** The items left when each of `others` has cancelled one with the same key. */
export function unmatched<T>(items: readonly T[], others: readonly T[], keyOf: (item: T) => string): T[] {
  if (items.length === 0 || others.length === 0) return [...items];
  const spare = new Map<string, number>();
  for (const key of others.map((other) => keyOf(other))) spare.set(key, (spare.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = keyOf(item);
    const left = spare.get(key) ?? 0;
    if (left > 0) spare.set(key, left - 1);
    return left === 0;
  });
}
