// The lines that make up a test. Indentation stands in for the blocks of any language.
import { memoize } from "../../base/collections.ts";
import { wordsIn } from "./patterns.ts";
import type { RunningLine, TestCase } from "./test-edits.ts";

export const ATTRIBUTE = /^(?:@(?!test )|#?\[)/;
export const COMMENT = /^(?:\/[/*]|\*|#(?!\[)|"""|''')/;
export const LOADS = /\b(?:import|require|mock|doMock|patch)\(|^(?:import|from|use|using)\b|^(?:export .*|\}) from /;
const VARIABLE = /^(?:const|var|val|let|def|function) (?:mut )?(\w+)|^(\w+)(?:: [^=]{1,80})? :?= /;
/** It goes on with, or closes, what began further up. */
const CONTINUES = /^(?:$|[{})\]"'`]|end$)/;
const LONGEST_TEST = 400;

const GUARDS =
  /^(?:reject|refus|den[iy]|forbid|block|prevent|fail|invalid|tamper|unauthori[sz]|auth|secur|permission|verif|saniti[sz]|leak|regression)/;

/** A test that something is refused or kept safe, which a reviewer would least like to lose. */
export const isGuard = ({ name }: TestCase): boolean => wordsIn(name).some((word) => GUARDS.test(word));
export const namesIn = (text: string): string[] => text.match(/[a-zA-Z_]\w*/g) ?? [];
export const localsIn = (lines: readonly RunningLine[]): Set<string | undefined> =>
  new Set(lines.map(({ text }) => VARIABLE.exec(text)?.slice(1).find(Boolean)));

/** The statement or the function at `start`, with its attributes and without comments or lone brackets. */
export function blockAt(lines: readonly RunningLine[], start: number): RunningLine[] {
  const level = lines[start]?.indent ?? 0;
  const isInside = ({ indent, text }: RunningLine): boolean =>
    indent > level || COMMENT.test(text) || ((indent === level || text === "") && CONTINUES.test(text));
  let [first, end, isOpen, isComment] = [start, start, false, false];
  for (let at = start - 1, line = lines[at]; line && first - at < LONGEST_TEST; line = lines[--at]) {
    if (line.indent === level && ATTRIBUTE.test(line.text)) first = at;
    else if (!isInside(line) || line.text.startsWith("}")) break;
  }
  for (let line = lines[end]; line && end - start < LONGEST_TEST; line = lines[++end]) {
    if (isInside(line)) continue;
    if (isOpen) break;
    isOpen = !ATTRIBUTE.test(line.text);
  }
  return lines.slice(first, end).filter(({ text, hidden = text }) => {
    if (text !== "") isComment = COMMENT.test(text);
    return !isComment && /[\w"']/.test(hidden);
  });
}

/** All of a test but its title, and the attributes that give it no values. */
export const stepsOf = memoize(({ side: { lines }, start, index }: TestCase) =>
  blockAt(lines, start).flatMap((line) => {
    if (line !== lines[index])
      return /^#\[(?!case)|^\w+\($/.test(line.text) && line.indent === lines[start]?.indent ? [] : line;
    // A test of one line has its steps after its title.
    const text = /=> *([^{\s].*)/.exec(line.text)?.[1];
    return text ? { ...line, text } : [];
  }),
);
