// A workflow's `if`, weighed with what is known before it runs.
import { data, Evaluator, Lexer, Parser, type Expr } from "@actions/expressions";
import { ContextAccess, Grouping, IndexAccess, Literal, Logical, Unary } from "@actions/expressions/ast";
import { TokenType } from "@actions/expressions/lexer";
import { truthy } from "@actions/expressions/result";

/** Values by their dotted name in lower case, such as `github.event_name`. What is under a null is null. */
export type ContextFacts = Record<string, string | number | boolean | null | undefined>;

const CONTEXTS = [
  "github",
  "needs",
  "vars",
  "inputs",
  "env",
  "secrets",
  "steps",
  "job",
  "runner",
  "strategy",
  "matrix",
];
/** As they are in a run in which nothing fails. */
const STATUS_FUNCTIONS = new Map(
  Object.entries({ always: true, success: true, failure: false, cancelled: false }).map(([name, value]) => [
    name,
    { name, minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(value) },
  ]),
);

export function bareCondition(written: string): string {
  return written
    .replace(/^\$\{\{([^]*)\}\}$/, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

function nameOf(node: Expr): string {
  if (node instanceof ContextAccess) return node.name.lexeme.toLowerCase();
  if (node instanceof IndexAccess && node.index instanceof Literal)
    return `${nameOf(node.expr)}.${node.index.literal.coerceString().toLowerCase()}`;
  throw new RangeError("Only a run can tell.");
}

/** Throws on reaching a value that is not among the facts. */
class FactEvaluator extends Evaluator {
  constructor(
    node: Expr,
    private readonly facts: ContextFacts,
  ) {
    super(node, new data.Dictionary(), STATUS_FUNCTIONS);
  }

  override visitContextAccess(node: ContextAccess): data.ExpressionData {
    return this.#fact(nameOf(node));
  }

  override visitIndexAccess(node: IndexAccess): data.ExpressionData {
    return this.#fact(nameOf(node));
  }

  #fact(name: string): data.ExpressionData {
    const value = this.facts[name];
    if (typeof value === "string") return new data.StringData(value);
    if (typeof value === "number") return new data.NumberData(value);
    if (typeof value === "boolean") return new data.BooleanData(value);
    if (Object.keys(this.facts).some((known) => this.facts[known] === null && `${name}.`.startsWith(`${known}.`)))
      return new data.Null();
    throw new RangeError("Only a run can tell.");
  }
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function truthOfNode(node: Expr, facts: ContextFacts): boolean | undefined {
  if (node instanceof Grouping) return truthOfNode(node.group, facts);
  if (node instanceof Unary) {
    const inner = truthOfNode(node.expr, facts);
    return inner === undefined ? undefined : !inner;
  }
  if (node instanceof Logical) {
    const decisive = node.operator.type === TokenType.OR;
    const parts = node.args.map((part) => truthOfNode(part, facts));
    return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
  }
  return attempt(() => truthy(new FactEvaluator(node, facts).evaluate()));
}

export function parseCondition(written: string): Expr | undefined {
  const functions = [...STATUS_FUNCTIONS.values(), { name: "hashFiles", minArgs: 1, maxArgs: 255 }];
  return attempt(() => new Parser(new Lexer(bareCondition(written)).lex().tokens, CONTEXTS, functions).parse());
}

/** Whether a condition holds in a run in which nothing fails. Undefined where the facts do not settle it. */
export function truthOf(written: string | undefined, facts: ContextFacts = {}): boolean | undefined {
  if (written === undefined) return true;
  const node = parseCondition(written);
  return node && truthOfNode(node, facts);
}

/** Whether a job with this condition runs even when a job that it needs was skipped. */
export function outlivesSkips(written = ""): boolean {
  const calls = attempt(() => new Lexer(bareCondition(written)).lex().tokens.map(({ lexeme }) => lexeme.toLowerCase()));
  return !calls?.includes("success") && ["always", "cancelled", "failure"].some((name) => calls?.includes(name));
}
