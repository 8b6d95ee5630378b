// Whether a workflow's new `if` holds in fewer runs than its old one, by trying each value of the terms that only a run can tell.
import type { Expr } from "@actions/expressions";
import { Binary, Grouping, Literal, Logical, Unary } from "@actions/expressions/ast";
import { TokenType } from "@actions/expressions/lexer";
import { bareCondition, parseCondition, truthOfNode, type ContextFacts } from "./expressions.ts";

const MOST_TERMS = 10;
const LONGEST_CONDITION = 1000;

/** Each bit of `run` is the value of one open term. */
type Formula = (run: number) => boolean;

const not =
  (inner: Formula): Formula =>
  (run) =>
    !inner(run);

/** A term is the same wherever it stands. */
const keyOf = (what: unknown): string =>
  JSON.stringify(what, (name, value: unknown) => (name === "range" ? undefined : value));

/** `other`: it fails in some runs in which the old one held, and also the other way round. */
export function narrowing(before = "true", after = "true", facts: ContextFacts): "narrower" | "other" | undefined {
  if (before === after) return undefined;
  if (before.length + after.length > LONGEST_CONDITION * 2) return "narrower";
  const terms: string[] = [];
  /** For each thing that is compared with texts, the bits of those terms. No run has two of them. */
  const choices = new Map<string, number>();
  const termOf = (what: unknown, subject?: Expr): Formula => {
    const key = keyOf(what);
    const bit = 1 << (terms.includes(key) ? terms.indexOf(key) : terms.push(key) - 1);
    if (subject) choices.set(keyOf(subject), (choices.get(keyOf(subject)) ?? 0) | bit);
    return (run) => (run & bit) !== 0;
  };
  const equality = ({ left, right }: Binary): Formula =>
    right instanceof Literal && right.token.type === TokenType.STRING
      ? termOf([left, right.literal.coerceString().toLowerCase()], left)
      : termOf([left, right]);
  const formulaOf = (node: Expr): Formula => {
    if (node instanceof Grouping) return formulaOf(node.group);
    if (node instanceof Unary) return not(formulaOf(node.expr));
    if (node instanceof Logical) {
      const [parts, isOr] = [node.args.map(formulaOf), node.operator.type === TokenType.OR];
      return (run) => (isOr ? parts.some((part) => part(run)) : parts.every((part) => part(run)));
    }
    const known = truthOfNode(node, facts);
    if (known !== undefined) return () => known;
    // `a == b` and `a != b` are one term.
    if (node instanceof Binary && node.operator.type === TokenType.EQUAL_EQUAL) return equality(node);
    if (node instanceof Binary && node.operator.type === TokenType.BANG_EQUAL) return not(equality(node));
    return termOf(node);
  };
  const read = (written: string): Formula => {
    const node = parseCondition(written);
    return node ? formulaOf(node) : termOf(bareCondition(written));
  };
  const [old, now] = [read(before), read(after)];
  if (terms.length > MOST_TERMS) return "narrower";
  const runs = Array.from({ length: 2 ** terms.length }, (_, run) => run).filter((run) =>
    [...choices.values()].every((bits) => (run & bits & ((run & bits) - 1)) === 0),
  );
  if (!runs.some((run) => old(run) && !now(run))) return undefined;
  return runs.some((run) => now(run) && !old(run)) ? "other" : "narrower";
}
