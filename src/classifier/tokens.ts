import type { Grammar, TokenObject } from "prismjs";
import Prism from "prismjs/components/prism-core.js";
import { grammarsJson } from "../generated/persistence.ts";
import type { Language } from "./file-kinds.ts";

export interface Span {
  role: "comment" | "string";
  start: number;
  end: number;
}

interface Rule {
  role: Span["role"] | "key";
  source: string;
  flags?: string;
  lookbehind?: boolean;
}

// Prism's shell grammar takes the # in ${path##*/} for a comment.
const HASH_COMMENT: Rule = { role: "comment", source: "(^|\\s)#.*", lookbehind: true };

// Prism ends a substitution at its first bracket, so "$(cd "$(dirname "$0")" && pwd)" turns the rest of a script inside out.
const BRACKETS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const SHELL_STRING = String.raw`(^|[^\\](?:\\\\)*)"(?:\\[^]|\$${BRACKETS}|\$(?!${BRACKETS})|[^"\\$\x60]|\x60[^\x60]+\x60)*"`;

function mendShellRule(rule: Rule): Rule {
  if (rule.role === "comment") return HASH_COMMENT;
  return rule.source.endsWith('"') ? { ...rule, source: SHELL_STRING } : rule;
}

/** For formats that are mostly bare words, where an apostrophe need not open a string. */
const LINE_RULES: Rule[] = [
  HASH_COMMENT,
  { role: "comment", source: "^[ \\t]*(?:;|//|::|--\\s|@?rem\\s|@#).*", flags: "im" },
  { role: "string", source: String.raw`(^|[^\w\\])(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*')`, lookbehind: true },
];

let prismRules: Partial<Record<Language, Rule[]>> | undefined;
const grammars = new Map<Language, Grammar>();

function grammarOf(language: Language): Grammar {
  const known = grammars.get(language);
  if (known) return known;
  prismRules ??= JSON.parse(grammarsJson) as Partial<Record<Language, Rule[]>>;
  const rules = (prismRules[language] ?? LINE_RULES).map((rule) => (language === "shell" ? mendShellRule(rule) : rule));
  const grammar = Object.fromEntries(
    rules.map(({ role, source, flags, lookbehind }, index): [string, TokenObject] => [
      `${role} ${index}`,
      { pattern: new RegExp(source, flags), lookbehind, greedy: true },
    ]),
  );
  grammars.set(language, grammar);
  return grammar;
}

const PIECE_LENGTH = 48_000;
const MOST_OPENERS = 150;

/**
 * Prism may search the rest of its input for each block that is never closed. It is therefore given pieces of bounded
 * length, with a bounded number of openers.
 */
function pieceAt(text: string, start: number): string {
  const piece = text.slice(start, start + PIECE_LENGTH);
  const openers = /\/\*|<#|<!--|r#+"|\[=*\[|%[a-zA-Z]?[([{<]|=begin/g;
  for (let seen = 0; seen < MOST_OPENERS; seen++) if (!openers.test(piece)) return piece;
  return piece.slice(0, openers.lastIndex);
}

function spansIn(piece: string, offset: number, grammar: Grammar): Span[] {
  const spans: Span[] = [];
  let start = offset;
  for (const token of Prism.tokenize(piece, grammar)) {
    const end = start + token.length;
    const role = typeof token === "string" ? undefined : token.type.split(" ")[0];
    if (role === "comment" || role === "string") spans.push({ role, start, end });
    start = end;
  }
  return spans;
}

/** The comments and strings of a text, in order. */
export function findSpans(text: string, language: Language): Span[] {
  const grammar = grammarOf(language);
  const pieces: Span[][] = [];
  for (let start = 0; start < text.length;) {
    const piece = pieceAt(text, start);
    const spans = spansIn(piece, start, grammar);
    const end = start + piece.length;
    const next = end === text.length ? end : resumption(piece, start, spans);
    pieces.push(spans.filter((span) => span.start < next));
    start = next;
  }
  return pieces.flat();
}

/**
 * Where the next piece begins. The end of a piece may cut a long string, whose start then looks like code, so the
 * next one starts again from the middle, outside every token.
 */
function resumption(piece: string, start: number, spans: readonly Span[]): number {
  const middle = start + (piece.indexOf("\n", piece.length / 2) + 1 || piece.length);
  return spans.find((span) => span.start < middle && middle < span.end)?.end ?? middle;
}
