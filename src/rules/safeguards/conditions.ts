// Whether a workflow's new `if` holds in fewer runs than its old one, by trying each value of the terms that only a run can tell.
import { bareCondition, truthOf, type ContextFacts } from "../../actions/expressions.ts";
import { slice, split, topLevel, type Masked } from "./masked.ts";

const MOST_TERMS = 10;
const LONGEST_CONDITION = 1000;

/** Each bit of `run` is the value of one open term. */
type Formula = (run: number) => boolean;

/** `other`: it fails in some runs in which the old one held, and also the other way round. */
export function narrowing(before = "true", after = "true", facts: ContextFacts): "narrower" | "other" | undefined {
  if (before === after) return undefined;
  if (before.length + after.length > LONGEST_CONDITION * 2) return "narrower";
  const terms: string[] = [];
  const formulaOf = (text: Masked): Formula => {
    for (const sign of [/\|\|/g, /&&/g]) {
      const parts = split(text, sign);
      if (parts.length === 1) continue;
      const all = parts.map(formulaOf);
      return (run) => (sign.source === "&&" ? all.every((each) => each(run)) : all.some((each) => each(run)));
    }
    if (/^\(_*\)$/.test(topLevel(text.bare))) return formulaOf(slice(text, 1, -1));
    const denied = text.code.startsWith("!") ? slice(text, 1) : deniedComparison(text);
    if (denied) {
      const inner = formulaOf(denied);
      return (run) => !inner(run);
    }
    const known = truthOf(text.code, facts);
    if (known !== undefined) return () => known;
    const bit = terms.includes(text.code) ? terms.indexOf(text.code) : terms.push(text.code) - 1;
    return (run) => ((run >> bit) & 1) === 1;
  };
  const [old, now] = [formulaOf(masked(before)), formulaOf(masked(after))];
  if (terms.length > MOST_TERMS) return "narrower";
  const runs = Array.from({ length: 2 ** terms.length }, (_, run) => run);
  if (!runs.some((run) => old(run) && !now(run))) return undefined;
  return runs.some((run) => now(run) && !old(run)) ? "other" : "narrower";
}

function masked(condition: string): Masked {
  const code = bareCondition(condition).replace(/('[^']*')|\s+/g, "$1");
  return { code, bare: code.replace(/'[^']*'/g, (text) => '"'.repeat(text.length)) };
}

/** `a == b` for `a != b`, so that they are one term. */
function deniedComparison({ code, bare }: Masked): Masked | undefined {
  const at = topLevel(bare).indexOf("!=");
  const equal = (text: string): string => `${text.slice(0, at)}=${text.slice(at + 1)}`;
  return at < 0 ? undefined : { code: equal(code), bare: equal(bare) };
}
