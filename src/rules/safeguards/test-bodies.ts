// One side of a test file, as its tests and the assertions in each. Indentation stands in for the blocks of any language.
import { ASSERTION, formOf, isLog, namesIn, PRESENCE, STRENGTH } from "./assertion-forms.ts";
import { topLevel, type Masked } from "./masked.ts";
import { hasAny } from "./patterns.ts";
import type { SourceLine } from "./source-lines.ts";
import { runningLines, testsIn } from "./test-edits.ts";
import type { Framework } from "./test-frameworks.ts";

export interface Assertion extends Masked {
  /** The same for an assertion that was only indented or wrapped anew. */
  key: string;
  line: number;
  isChanged: boolean;
  /** The `if` lines that it stands under, where nothing makes up for it otherwise. */
  conditions: string[];
  isSwallowed: boolean;
  /** The same lines for each `return` or `continue` before it, or that line itself if it stands under none. */
  exits: string[];
}

export interface TestBody {
  /** Empty for what stands outside every test. */
  name: string;
  line: number;
  lines: SourceLine[];
  assertions: Assertion[];
  /** The names by which a table hands it its cases. */
  cases: string[];
  hasSubtests?: boolean;
}

export const LONGEST_STATEMENT = 60;
const DEEPEST_BLOCK = 30;
const FARTHEST_HANDLER = 400;
const CONDITION = /^(?:\} ?)?(?:else ?if|elif|elsif|if|unless)\b|^let .* else \{$|^#\[cfg\(/;
const REPEATS = /^(?:for|foreach|while)\b/;
const OTHERWISE = /^(?:\} ?)?(?:else|elif|elsif)\b/;
const TRY = /^(?:try\b|begin$)/;
const HANDLER = /^(?:\} ?)?(?:catch|except|rescue)\b/;
const FAILS = /\b(?:throw|raise|fail|Fail|panic|reject|done\(\w|[tb]\.(?:Error|Fatal))/;
const EXIT = /^(?:if\b.*[ )])?(?:return(?: Ok\(\(\)\))?|continue)(?: if .*| unless .*)?;?(?: \})?$/;
const MOST_EXITS = 20;
/** What Go's tables call a row, by custom. */
const USUAL_CASES = ["tt", "tc"];
const TABLE =
  /\.(?:each|for)\b|Parameterized|Theory|\[TestCase|DataRow|[dD]ataProvider|#\[(?:test_)?case|@(?:data|given)\(/;
const LOOP = /^for(?:each)?\b(.*?)(?: in | of |:=)|(?:\.forEach|\.each|^\]\))\(.*?([\w$]+|\([^()]*\)) =>/;

const indentOf = ({ bare }: SourceLine): number => bare.search(/\S/);

const fails = (text: string): boolean => FAILS.test(text) && !isLog(text);
const objects = (texts: string[]): boolean => texts.some((text) => fails(text) || ASSERTION.test(text));

/** The variables of the loop that a line opens. */
export const roundsIn = (text: string): string[] =>
  LOOP.exec(text.slice(0, 300))
    ?.slice(1)
    .join()
    .match(/[\w$]+/g) ?? [];

/** Whether the other way from an `if` is a test too. It is none if the outcome picks the way, or if it asks next to nothing. */
function makesUp(condition: string, other: string[], { cases }: TestBody): boolean {
  if (other.some(fails)) return true;
  const firm = other.filter(
    (bare) => ASSERTION.test(bare) && !PRESENCE.test(bare) && formOf({ code: bare, bare }).strength > STRENGTH.none,
  );
  const names = namesIn(condition);
  return (
    firm.length > 0 &&
    (hasAny(names, cases) ||
      !hasAny(
        names,
        firm.flatMap((bare) => namesIn(formOf({ code: bare, bare }).subjects[0] ?? bare)),
      ))
  );
}

/** Of a test's parameters, those that a table fills. The rest are fixtures. */
function casesOf(lines: readonly SourceLine[], start: number, depth: number): string[] {
  const above = lines.slice(Math.max(0, start - FARTHEST_HANDLER), start);
  const top = above.findLastIndex(({ text }) => text.slice(0, depth + 1).trim() !== "" && !/^\s*[@[#)\]]/.test(text));
  const below = lines.slice(start, start + LONGEST_STATEMENT);
  const signature = below.slice(0, below.findIndex(({ bare }) => /[:{]\s*$|=>/.test(bare)) + 1);
  const head = [...above.slice(Math.max(0, top)), ...signature].map(({ code }) => code).join("\n");
  const listed = head.match(/(?<=parametrize\()[\s[(]*(?:["'][\w, ]+["'],?\s*)+/g)?.join();
  const names = listed ?? (TABLE.test(head) ? signature.map(({ bare }) => bare).join() : "");
  return [...USUAL_CASES, ...(names.match(/[\w$]+/g) ?? [])];
}

/** Tests are only named, and not read, unless they reach one of the `edited` lines, which are in order. */
export function testBodies(lines: readonly SourceLine[], framework: Framework, edited: readonly number[]): TestBody[] {
  const tests = testsIn(runningLines(lines), framework);
  const starts = new Map(tests.map((test) => [test.index, test]));
  /** From each test that is passed over to the next. */
  const leaps = new Map<number, number>();
  let edit = 0;
  tests.forEach(({ line, index }, at) => {
    while ((edited[edit] ?? Infinity) < line) edit++;
    const next = tests[at + 1];
    if ((edited[edit] ?? Infinity) > (next?.line ?? Number.MAX_VALUE)) leaps.set(index, next?.index ?? lines.length);
  });
  const outside: TestBody = { name: "", line: 1, lines: [], assertions: [], cases: USUAL_CASES };
  const bodies = [outside];
  let [body, bodyIndent] = [outside, -1];
  /** Each holds for the lines that stand deeper than `depth`. */
  let exits: { code: string; depth: number }[] = [];
  /** The lines that open the blocks around this one. */
  const open: number[] = [];
  const [texts, indents] = [Array<string | undefined>(lines.length), Array<number | undefined>(lines.length)];
  const textAt = (index: number): string => (lines[index] ? (texts[index] ??= lines[index].bare.trim()) : "");
  const indentAt = (index: number): number => (lines[index] ? (indents[index] ??= indentOf(lines[index])) : 0);
  /** Its block lasts until its brace closes, though what was wrapped in it may not have been indented. */
  const isBraced = (index: number): boolean => /^(?:try|if)\b.*\{$/.test(textAt(index));
  const blocksAround = (): number[] => open.slice(0, -1).filter((at) => indentAt(at) > bodyIndent);

  /** The lines from the clause that follows a block, such as its `catch`, to the end of the whole statement. */
  const clausesAfter = (opener: number, clause: RegExp): string[] => {
    const found: string[] = [];
    const isFlat = isBraced(opener) && indentAt(opener + 1) === indentAt(opener);
    for (let at = opener + 1; at < Math.min(lines.length, opener + FARTHEST_HANDLER); at++) {
      const text = textAt(at);
      // In a block that is not indented, only a brace shows where it ends.
      const isLevel =
        indentAt(at) <= indentAt(opener) && (!isFlat || text.startsWith("}") || textAt(at - 1).endsWith("}"));
      if (text === "" || text.startsWith('"')) continue;
      if (isLevel && !clause.test(text) && !/^(?:[{}]$|\) ?[{:])/.test(text)) break;
      if (found.length > 0 || (isLevel && clause.test(text))) found.push(text);
    }
    return found;
  };
  const textsBetween = (from: number, to: number): string[] =>
    lines.slice(Math.max(from, to - FARTHEST_HANDLER), to).map(({ bare }) => bare.trim());
  const codeAt = (index: number): string => lines[index]?.code.trim() ?? "";
  /** The `if` that an `else` belongs to, or else the line itself. */
  const headOf = (opener: number): number => {
    if (CONDITION.test(textAt(opener)) || !OTHERWISE.test(textAt(opener))) return opener;
    for (let at = opener - 1; at >= Math.max(0, opener - FARTHEST_HANDLER); at--)
      if (indentAt(at) === indentAt(opener) && /^(?:if|unless)\b/.test(textAt(at))) return at;
    return opener;
  };
  const known = new Map<number, "condition" | "swallows" | undefined>();
  const roleOf = (opener: number): "condition" | "swallows" | undefined => {
    const [text, head] = [textAt(opener), headOf(opener)];
    if (CONDITION.test(textAt(head))) {
      const other = head === opener ? clausesAfter(opener, OTHERWISE) : textsBetween(head, opener);
      return makesUp(textAt(head), other, body) ? undefined : "condition";
    }
    if (!TRY.test(text)) return /^with .*suppress\(.*(?:Exception|AssertionError)/.test(text) ? "swallows" : undefined;
    const handlers = clausesAfter(opener, HANDLER);
    const catchesAll = handlers.some(
      (each) =>
        HANDLER.test(each) && !/^(?:except|rescue) (?!.*\b(?:Base)?Exception\b|.*Assertion|.*Expectation)/.test(each),
    );
    return catchesAll && !objects(handlers) ? "swallows" : undefined;
  };

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as SourceLine;
    const text = textAt(index);
    const indent = indentAt(index);
    const start = starts.get(index);
    if (start) {
      if (body !== outside && indent > bodyIndent && !text.startsWith('"')) body.hasSubtests = true;
      // A title on a line of its own stands deeper than its call.
      [bodyIndent, exits] = [text.startsWith('"') ? indentAt(index - 1) : indent, []];
      bodies.push((body = { name: start.name, line: start.line, lines: [], assertions: [], cases: [] }));
      if (leaps.has(index)) {
        index = (leaps.get(index) ?? 0) - 1;
        continue;
      }
      const loops = open.filter((at) => indentAt(at) < bodyIndent).flatMap((at) => roundsIn(textAt(at)));
      body.cases = [...casesOf(lines, index, bodyIndent), ...loops];
    } else if (text !== "" && indent <= bodyIndent && !/^[{})\]"#]|^end\b/.test(text))
      [body, bodyIndent, exits] = [outside, -1, []];
    body.lines.push(line);
    if (text === "" || text === "{" || text.startsWith('"')) continue;
    if (!/^\) ?[{:]/.test(text)) {
      const ends = (at: number): boolean =>
        indentAt(at) > indent || (indentAt(at) === indent && (!isBraced(at) || text.startsWith("}")));
      while (open.length > 0 && ends(open.at(-1) ?? 0)) open.pop();
      if (open.push(index) > DEEPEST_BLOCK + 1) open.shift();
    }
    if (exits.length > 0 && !/^\) ?[{:]/.test(text)) exits = exits.filter(({ depth }) => indent > depth);
    if (body !== outside && exits.length < MOST_EXITS && EXIT.test(text)) {
      const loop = /\bcontinue\b/.test(text) ? blocksAround().findLast((at) => REPEATS.test(textAt(at))) : undefined;
      const around = blocksAround().filter((at) => at > (loop ?? -1));
      const opener = /\b(?:if|unless)\b/.test(text) ? index : (around.at(-1) ?? index);
      const isOwn = around.map(headOf).every((at) => CONDITION.test(textAt(at)) || HANDLER.test(textAt(at)));
      const before = textsBetween(opener, index);
      // A skip is told as one.
      if (isOwn && !before.some((each) => /\.skip\(/.test(each)) && !makesUp(textAt(headOf(opener)), before, body))
        exits = [...exits, { code: codeAt(headOf(opener)), depth: loop === undefined ? -1 : indentAt(loop) }];
    }

    // A test of one line holds its assertion after its title.
    const offset = start ? line.bare.search(/(?<=[{>] )(?:expect|assert|is_expected)/) : indent;
    const found = offset < 0 ? null : ASSERTION.exec(line.bare.slice(offset));
    if (!found) continue;
    const [opening, callee = ""] = found;
    const around = blocksAround();
    // In Go, the assertion is the `if` above the call that fails the test.
    const guard =
      /^[tb]\.[A-Z]/.test(callee) && /^if .*\{$/.test(textAt(around.at(-1) ?? -1)) ? around.pop() : undefined;
    const statement =
      guard === undefined
        ? statementAt(lines, index, offset, starts)
        : statementAt(lines.slice(guard, guard + 1), 0, indentAt(guard), new Map());
    const roles = around.map((at) => known.get(at) ?? known.set(at, roleOf(at)).get(at));
    const prefix = opening.slice(0, -callee.length);
    const ownCondition = prefix.startsWith("if")
      ? prefix
      : / (?:if|unless) (?!.* else )[^)]*$/.exec(topLevel(statement.bare).replaceAll(")", "_"))?.[0];
    body.assertions.push({
      ...statement,
      key: statement.code
        .slice(prefix.length)
        .replace(/ (?:if|unless) [^"')]*$|\.catch\(.*|[\s;,]+/gs, "")
        .replaceAll("'", '"'),
      line: line.line,
      isChanged: line.kind !== "context",
      conditions: [
        ...around.filter((_, at) => roles[at] === "condition").map((at) => codeAt(headOf(at))),
        ...(ownCondition ? [ownCondition] : []),
      ],
      isSwallowed:
        roles.includes("swallows") ||
        /\.catch\(\s*\(\w*\) =>(?![^]*(?:throw|expect))/.test(
          statement.bare.slice(statement.bare.search(/\.to[A-Z]|$/)),
        ),
      exits: exits.map(({ code }) => code),
    });
  }
  return bodies;
}

/** The lines from `index` until their brackets close and no further call is chained on. */
function statementAt(
  lines: readonly SourceLine[],
  index: number,
  offset: number,
  starts: ReadonlyMap<number, unknown>,
): Masked {
  const statement = { code: "", bare: "" };
  let depth = 0;
  for (let at = 0; at < LONGEST_STATEMENT && index + at < lines.length; at++) {
    const { code, bare } = lines[index + at] as SourceLine;
    if (at > 0 && ((depth <= 0 && !/^\s*(?:\.|->)\w/.test(bare)) || starts.has(index + at))) break;
    const [from, to] = [at === 0 ? offset : Math.max(0, bare.search(/\S/)), bare.trimEnd().length];
    const gap = at > 0 && depth > 0 ? " " : "";
    statement.code += gap + code.slice(from, to);
    statement.bare += gap + bare.slice(from, to);
    depth += (bare.slice(from).match(/[([{]/g)?.length ?? 0) - (bare.slice(from).match(/[)\]}]/g)?.length ?? 0);
  }
  return { code: statement.code.slice(0, 4000), bare: statement.bare.slice(0, 4000) };
}
