import type { PersistencePattern } from "../generated/persistence-pattern.ts";
import { suggest, type Fault, type Pointer } from "../base/schema-errors.ts";
import { messageOf, normalize, quote } from "../base/text.ts";
import { globFaults } from "../base/globs.ts";
import { fileKindOf, languageNames } from "./file-kinds.ts";
import { judgements } from "./judgements/all.ts";
import { expressionOf, EXPRESSIONS, PatternSet } from "./patterns.ts";
import { scanSide } from "./scan.ts";
import { rowsOfNewFile } from "./sides.ts";

/** What the schema cannot say about the registry's `persistence` list. */
export function patternFaults(patterns: PersistencePattern[]): Fault[] {
  const ids = new Set<string>();
  return patterns.flatMap((pattern, index) => {
    const at = ["persistence", index];
    const faults = [
      ...EXPRESSIONS.flatMap((field) => expressionFaults(pattern, field, [...at, field])),
      ...unknownNames("language or format", pattern.languages, languageNames, [...at, "languages"]),
      ...unknownNames("judgement", pattern.judge, Object.keys(judgements), [...at, "judge"]),
      ...globFaults(pattern.paths ?? [], [...at, "paths"]),
    ];
    if (ids.has(pattern.id)) {
      faults.push({ at: [...at, "id"], message: `Two patterns have the id ${quote(pattern.id)}.`, fix: "Rename one." });
    }
    ids.add(pattern.id);
    return faults.length > 0 ? faults : exampleFaults(pattern, [...at, "examples"]);
  });
}

function unknownNames(noun: string, given: readonly string[] = [], known: readonly string[], at: Pointer): Fault[] {
  return given.flatMap((name, index) =>
    known.includes(name)
      ? []
      : { at: [...at, index], message: `No ${noun} is named ${quote(name)}.`, fix: suggest(name, known) },
  );
}

/** A group that ends in a repeat and is itself repeated, with nothing that must stand between the repeats. */
const NESTED_REPEAT = /\((?:\?:|\?<\w+>)?(?:x[?*])*x(?:[+*]|\{\d+,\})\??(?:x[?*])*\)(?:[+*]|\{\d+,\})/;

function expressionFaults(pattern: PersistencePattern, field: (typeof EXPRESSIONS)[number], at: Pointer): Fault[] {
  const source = pattern[field];
  if (source === undefined) return [];
  const fault = (problem: string, fix: string): Fault[] => [
    { at, message: `The expression ${quote(source, 80)} ${problem}.`, fix },
  ];
  let expression: RegExp;
  try {
    expression = expressionOf(pattern, field);
  } catch (error) {
    const cause = quote(messageOf(error).split(": ").at(-1) ?? "");
    return fault(
      `is not valid: ${cause}`,
      "Write a JavaScript regular expression, with `\\` before a literal bracket.",
    );
  }
  const shape = source.replace(
    /(\(\?:|\(\?<\w+>|\{\d+,\d*\})|\\.|\[(?:\\.|[^\]\\])*\]|[^()|?*+]/g,
    (_, kept?: string) => kept ?? "x",
  );
  if (NESTED_REPEAT.test(shape)) {
    return fault("repeats a repeat, which can take for ever", "Use one repeat, such as `\\w+` for `(\\w+)+`.");
  }
  return field === "match" && expression.test("") ? fault("matches every line", "Make it require some text.") : [];
}

function exampleFaults(pattern: PersistencePattern, at: Pointer): Fault[] {
  const patterns = new PatternSet([pattern]);
  const findsIn = (path: string, text: string): boolean => {
    const kind = fileKindOf(path, normalize(text).split("\n", 1)[0]);
    return !!kind && scanSide(path, kind, rowsOfNewFile(text), patterns.select(kind)).hits.length > 0;
  };
  return (["positive", "negative"] as const).flatMap((side) =>
    Object.entries(pattern.examples?.[side] ?? {})
      .filter(([path, text]) => findsIn(path, text) !== (side === "positive"))
      .map(([path]) => ({
        at: [...at, side, path],
        message: `The pattern ${quote(pattern.id)} finds ${side === "positive" ? "nothing" : "something"} in its ${side} example ${quote(path)}.`,
        fix: "Correct the pattern or the example. Tests, prose, comments and messages are never matched.",
      })),
  );
}
