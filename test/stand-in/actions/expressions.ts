import { data, Evaluator, Lexer, Parser, type Expr } from "@actions/expressions";
import { truthy } from "@actions/expressions/result";
import { remember } from "../git/objects.ts";

/** The contexts by name, as plain data. `upstream` is how the jobs under `needs` ended. */
export interface Scope {
  github: object;
  matrix?: object;
  needs?: object;
  upstream?: "success" | "failure" | "skipped";
}

const contexts = ["github", "matrix", "needs", "vars", "inputs", "secrets", "steps"];
const statusFunctions = ["always", "success", "failure", "cancelled"].map((name) => ({ name, minArgs: 0, maxArgs: 0 }));
const parsed = new Map<string, Expr>();

/** Converts only what an expression reads, since a payload has hundreds of fields. */
class View extends data.Dictionary {
  constructor(readonly source: Record<string, unknown>) {
    super();
  }

  override get(key: string) {
    return dataOf(this.source[key] ?? this.source[key.toLowerCase()]);
  }

  override pairs() {
    return Object.keys(this.source).map((key) => ({ key, value: this.get(key) }));
  }

  override values() {
    return this.pairs().map(({ value }) => value);
  }
}

function dataOf(value: any): data.ExpressionData {
  if (Array.isArray(value)) return new data.Array(...value.map(dataOf));
  return value && typeof value === "object" ? new View(value) : data.reviver("", value ?? null);
}

function evaluate(source: string, scope: Scope) {
  const tree = remember(parsed, source, () =>
    new Parser(new Lexer(source).lex().tokens, contexts, statusFunctions).parse(),
  );
  const functions = statusFunctions.map((info) => {
    const call = () => new data.BooleanData(info.name === "always" || info.name === (scope.upstream ?? "success"));
    return [info.name, { ...info, call }] as const;
  });
  return new Evaluator(tree, new View({ ...scope }), new Map(functions)).evaluate();
}

export const interpolate = (template: string | number | boolean, scope: Scope) =>
  `${template}`.replace(/\$\{\{([^]*?)\}\}/g, (_, source: string) => evaluate(source, scope).coerceString());

/** A job's `if`. Unless it asks about status itself, the jobs that it needs must have succeeded. */
export function holds(condition: string | boolean = true, scope: Scope) {
  const source = /^\$\{\{((?:(?!\}\})[^])*)\}\}$/.exec(`${condition}`)?.[1] ?? `${condition}`;
  // Text around an expression makes a string, which is true.
  const test = source.includes("${{") ? "true" : source;
  return truthy(evaluate(/\b(always|success|failure|cancelled)\(/.test(test) ? test : `success() && (${test})`, scope));
}
