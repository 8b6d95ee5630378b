// The values that an assertion takes from variables. One that reads the same accepts more when its bound is raised elsewhere.
import { groupBy } from "../../base/collections.ts";
import { isLog } from "./assertion-forms.ts";
import { slice, topLevel, type Masked } from "./masked.ts";
import { anyOf, lazy } from "./patterns.ts";
import { unmatched, type SourceLine } from "./source-lines.ts";
import type { Assertion, TestBody } from "./test-bodies.ts";

export interface Definition extends Masked {
  name: string;
  line: number;
  isChanged: boolean;
}

/** What a test says itself, as against what it gets from the code under test. */
const VALUE = anyOf(
  /[-\d"'/[({]|r["']/,
  /Duration::|TimeSpan\.|time\.[A-Z][a-z]+\b(?!\()/,
  /[\w.]+ ?[-+*/] ?[\d(]/,
  /.{1,200}(?: or | \|\| )(?![[{"'\d])/,
);
/** Up to the value. Its group is the name. */
export const DEFINITION = new RegExp(
  String.raw`^\s*(?:\w+ ){0,4}(\w+)(?:: ?[\w[\]]+)?(?: +:?= |(?<=^[A-Z_\d]+)=)(?=${VALUE.source})`,
);
const LONGEST_DEFINITION = 8;
const LONGEST_VALUE = 300;
const MOST_USES = 5;
const NAME = /(?<![\w.]|::)(?:self\.)?([A-Za-z_]\w*)\b(?!\()/g;

const mayDefine = ({ text }: SourceLine): boolean => text.includes("=") && DEFINITION.test(text.slice(0, 300));

export function definitionsIn(lines: readonly SourceLine[]): Definition[] {
  return lines.flatMap((first, index): Definition[] => {
    const [opening, name] = (mayDefine(first) && DEFINITION.exec(first.bare)) || [];
    if (opening === undefined || name === undefined) return [];
    const value = { name, line: first.line, isChanged: false, code: "", bare: "" };
    for (const line of lines.slice(index, index + LONGEST_DEFINITION)) {
      const from = line === first ? opening.length : line.bare.search(/\S|$/);
      const { code, bare } = slice(line, from, line.bare.trimEnd().replace(/;$/, "").length);
      value.code += code;
      value.bare += bare;
      value.isChanged ||= line.kind !== "context";
      if (value.bare.length > LONGEST_VALUE) break;
      if (topLevel(`${value.bare};`).endsWith(";")) return /,$|=>|\b(?:if|for) /.test(value.bare) ? [] : [value];
    }
    return [];
  });
}

const byName = ({ name }: Definition): string => name;
const namesIn = ({ bare }: Masked): string[] => [...bare.matchAll(NAME)].map(([, name = ""]) => name);

export interface Resolved extends Assertion {
  /** As it stands in the file. */
  written: Assertion;
  uses: Definition[];
}

export type ResolvedTest = Omit<TestBody, "assertions"> & { assertions: Resolved[] };

/** Gives any of a file's tests with the values in place of their names. */
export function resolver([outside]: readonly TestBody[]): (body: TestBody) => ResolvedTest {
  const shared = lazy(() => groupBy(definitionsIn(outside?.lines ?? []), byName));
  return (body) => {
    const own = groupBy(definitionsIn(body.lines), byName);
    const isInput = ({ code, bare }: SourceLine): boolean =>
      !isLog(code) && !DEFINITION.test(bare) && !/^\s*[tb]\.(?:Error|Fatal)/.test(bare);
    const inputs = lazy(
      () => new Set(unmatched(body.lines.filter(isInput).flatMap(namesIn), body.assertions.flatMap(namesIn), String)),
    );
    const valueOf = (name: string): Definition | undefined => {
      const [first, second] = own.get(name) ?? shared().get(name) ?? [];
      // A test that also makes its input from the value has only grown, and a name that is given twice has no one value.
      return !first || second || inputs().has(name) ? undefined : first;
    };
    return { ...body, assertions: body.assertions.map((each) => resolved(each, valueOf)) };
  };
}

function resolved(written: Assertion, valueOf: (name: string) => Definition | undefined): Resolved {
  const uses: Definition[] = [];
  let [code, bare, at] = ["", "", 0];
  for (const { 0: found, 1: name = "", index } of written.bare.matchAll(NAME)) {
    const [value, end] = [valueOf(name), index + found.length];
    // Neither the name of an argument nor an object that is looked into stands for its value.
    if (!value || uses.length >= MOST_USES || /^(?: ?=(?!=)|(?!\.Should)[.[:])/.test(written.bare.slice(end, end + 7)))
      continue;
    code += written.code.slice(at, index) + value.code;
    bare += written.bare.slice(at, index) + value.bare;
    uses.push(value);
    at = end;
  }
  return { ...written, code: code + written.code.slice(at), bare: bare + written.bare.slice(at), written, uses };
}
