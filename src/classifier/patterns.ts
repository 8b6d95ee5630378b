import type { PersistencePattern } from "../generated/persistence-pattern.ts";
import { patternsJson } from "../generated/persistence.ts";
import { memoize } from "../base/collections.ts";
import { pathMatcher, type PathTest } from "../base/globs.ts";
import { namesOfKind, type FileKind } from "./file-kinds.ts";
import { KeywordIndex } from "./keywords.ts";
import type { Hit } from "./match.ts";
import type { Site } from "./source.ts";

export interface Pattern extends PersistencePattern {
  /** For a shipped pattern, each alternative of `match`: its length, and keywords of which a match holds one. */
  alternatives?: [number, ...string[]][];
  // These are for a pattern that is made from the change itself.
  /** What a match starts. */
  target?: Hit;
  /** A patch that lacks this is not worth judging. */
  inPatch?: RegExp;
  /** A last test of the place. */
  holds?: (site: Site) => boolean;
}

export type Category = Pattern["category"];

export const EXPRESSIONS = ["match", "unless", "near", "unless_near", "file", "under"] as const;

type Compiled = Partial<Record<(typeof EXPRESSIONS)[number], RegExp>> & { match: RegExp; appliesAt: PathTest };

export function expressionOf(pattern: Pattern, field: (typeof EXPRESSIONS)[number]): RegExp {
  return new RegExp(pattern[field] ?? "", `m${pattern.ignore_case ? "i" : ""}${field === "match" ? "g" : ""}`);
}

export const compiledOf = memoize((pattern: Pattern): Compiled => {
  const expressions = EXPRESSIONS.flatMap((field) =>
    pattern[field] === undefined ? [] : [[field, expressionOf(pattern, field)]],
  );
  // Most patterns never get as far as their globs.
  let test: PathTest | undefined;
  const appliesAt: PathTest = (path) => !pattern.paths || (test ??= pathMatcher(pattern.paths))(path);
  return { ...Object.fromEntries(expressions), appliesAt } as Compiled;
});

export function derivedKeywords({ alternatives }: Pattern): string[] | undefined {
  return alternatives?.every(({ length }) => length > 1)
    ? alternatives.flatMap((each) => each.slice(1) as string[])
    : undefined;
}

const alternativesOf = memoize((pattern: Pattern) => {
  let start = 0;
  return pattern.alternatives?.map((each) => {
    const keywords = each.slice(1) as string[];
    const source = pattern.match.slice(start, (start += each[0] + 1) - 1);
    let expression: RegExp | undefined;
    return {
      keywords,
      test: (text: string) => (expression ??= new RegExp(source, pattern.ignore_case ? "mi" : "m")).test(text),
    };
  });
});

/** Compiling a whole pattern costs more than a small change's scan, so only the alternatives with a keyword here are tried. */
export function mayMatch(pattern: Pattern, text: string): boolean {
  const alternatives = alternativesOf(pattern);
  if (!alternatives) return true;
  const plain = text.toLowerCase();
  return alternatives.some(
    ({ keywords, test }) => (keywords.length === 0 || keywords.some((word) => plain.includes(word))) && test(text),
  );
}

/** The patterns for one kind of file, found by their keywords so that most are never compiled. */
export class Selection {
  /** Patterns that look at every line. */
  private readonly unkeyed: Pattern[] = [];
  private keyed?: KeywordIndex<Pattern>;

  readonly isEmpty: boolean;

  constructor(patterns: readonly Pattern[]) {
    this.isEmpty = patterns.length === 0;
    for (const pattern of patterns) {
      const keywords = pattern.keywords ?? derivedKeywords(pattern);
      if (!keywords) this.unkeyed.push(pattern);
      else for (const keyword of keywords) (this.keyed ??= new KeywordIndex()).add(keyword, pattern);
    }
  }

  /** The patterns that are worth trying on a line, which may be a stretch of a longer text. */
  forLine(text: string, start = 0, end = text.length): readonly Pattern[] {
    const found = this.keyed?.find(text, start, end);
    return found ? [...this.unkeyed, ...found] : this.unkeyed;
  }
}

export class PatternSet {
  private readonly selections = new Map<string, Selection>();

  constructor(private readonly patterns: readonly Pattern[]) {}

  select(kind: FileKind): Selection {
    const key = `${kind.language} ${kind.format}`;
    let selection = this.selections.get(key);
    if (!selection) {
      const names = namesOfKind(kind);
      selection = new Selection(this.patterns.filter((pattern) => appliesTo(pattern, kind, names)));
      this.selections.set(key, selection);
    }
    return selection;
  }
}

function appliesTo(pattern: Pattern, kind: FileKind, names: readonly string[]): boolean {
  const { languages } = pattern;
  // A CI machine is thrown away, with whatever was started on it. Its commands may still reach another machine.
  if (kind.format === "ci" && pattern.in !== "command") return languages?.includes("ci") ?? false;
  return languages?.some((language) => names.includes(language)) ?? true;
}

let shipped: Pattern[] | undefined;

export function shippedPatterns(): Pattern[] {
  return (shipped ??= JSON.parse(patternsJson) as Pattern[]);
}

/** A registry's own pattern is reported in its own words, with only what it captures. */
export function isShipped(pattern: Pattern): boolean {
  return pattern.alternatives !== undefined;
}
