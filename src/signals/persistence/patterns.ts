import type { PersistencePattern } from "../../generated/persistence-pattern.ts";
import { patternsJson } from "../../generated/persistence.ts";
import { groupBy, memoize } from "../../input/collections.ts";
import { pathMatcher, type PathTest } from "../../registry/globs.ts";
import { namesOfKind, type FileKind } from "./file-kinds.ts";

export type Pattern = PersistencePattern;
export type Category = Pattern["category"];

export const EXPRESSIONS = ["match", "unless", "near", "unless_near", "file", "under"] as const;

type Compiled = Partial<Record<(typeof EXPRESSIONS)[number], RegExp>> & { match: RegExp; paths?: PathTest };

export function expressionOf(pattern: Pattern, field: (typeof EXPRESSIONS)[number]): RegExp {
  return new RegExp(pattern[field] ?? "", `m${pattern.ignore_case ? "i" : ""}${field === "match" ? "g" : ""}`);
}

export const compile = memoize((pattern: Pattern): Compiled => {
  const expressions = EXPRESSIONS.flatMap((field) =>
    pattern[field] === undefined ? [] : [[field, expressionOf(pattern, field)]],
  );
  return { ...Object.fromEntries(expressions), paths: pattern.paths && pathMatcher(pattern.paths) } as Compiled;
});

/** The patterns for one kind of file, found by their keywords so that most are never compiled. */
export class Selection {
  /** Patterns that look at every line. */
  readonly unkeyed: Pattern[];
  private readonly keyed: [keyword: string, uses: { pattern: Pattern }[]][];
  private readonly anyKeyword: RegExp;

  constructor(readonly patterns: Pattern[]) {
    this.unkeyed = patterns.filter(({ keywords }) => !keywords);
    const uses = patterns.flatMap((pattern) => (pattern.keywords ?? []).map((keyword) => ({ keyword, pattern })));
    this.keyed = [...groupBy(uses, ({ keyword }) => keyword.toLowerCase())];
    const literals = this.keyed.map(([keyword]) => keyword.replace(/[^\w ]/g, "\\$&"));
    this.anyKeyword = new RegExp(literals.sort().join("|") || "(?!)");
  }

  /** Whether a text, of any number of lines, could match. */
  concerns(text: string): boolean {
    return this.unkeyed.length > 0 || this.anyKeyword.test(text.toLowerCase());
  }

  /** The patterns that are worth trying on a line. */
  forLine(line: string): Iterable<Pattern> {
    const lower = line.toLowerCase();
    if (!this.anyKeyword.test(lower)) return this.unkeyed;
    const found = new Set(this.unkeyed);
    for (const [keyword, uses] of this.keyed) {
      if (lower.includes(keyword)) for (const { pattern } of uses) found.add(pattern);
    }
    return found;
  }
}

export class PatternSet {
  private readonly selections = new Map<string, Selection>();

  constructor(private readonly patterns: readonly Pattern[]) {}

  select(kind: FileKind): Selection {
    const key = `${kind.language} ${kind.format}`;
    let selection = this.selections.get(key);
    if (!selection) {
      selection = new Selection(this.patterns.filter((pattern) => appliesTo(pattern, kind)));
      this.selections.set(key, selection);
    }
    return selection;
  }
}

function appliesTo(pattern: Pattern, kind: FileKind): boolean {
  const { languages } = pattern;
  // A CI machine is thrown away, with whatever was started on it. Its commands may still reach another machine.
  if (kind.format === "ci" && pattern.in !== "command") return languages?.includes("ci") ?? false;
  const names = namesOfKind(kind);
  return languages?.some((language) => names.includes(language)) ?? true;
}

let shipped: Pattern[] | undefined;

export function shippedPatterns(): Pattern[] {
  return (shipped ??= JSON.parse(patternsJson) as Pattern[]);
}
