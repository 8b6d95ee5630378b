import { printParseErrorCode, visit } from "jsonc-parser";
import { CST, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseAllDocuments, type Document } from "yaml";
import { limits } from "./limits.ts";
import { explainErrors, type Fault, type Pointer, type Validator } from "./schema-errors.ts";
import { messageOf, normalize, quote } from "./text.ts";

export type Format = "json" | "yaml";

export interface Problem {
  line: number;
  message: string;
  fix: string;
}

export interface Located<T> {
  value: T;
  /** The line of a value, or of the nearest thing around it that exists. */
  lineOf: (at: Pointer) => number;
}

export type Parsed<T> = ({ ok: true } & Located<T>) | { ok: false; problems: Problem[] };

export function formatOf(path: string): Format {
  return /\.json$/i.test(path) ? "json" : "yaml";
}

/** Accepts every value, for documents whose shape is someone else's to define. */
export const anyValue: Validator<unknown> = (_value): _value is unknown => true;

const MOST_PROBLEMS = 20;

/**
 * Takes a JSON or YAML document to a typed value, or to problems with line numbers.
 * `crossCheck` finds what a schema cannot say, once the shape is right.
 */
export function parseDocument<T>(
  source: string,
  format: Format,
  validate: Validator<T>,
  crossCheck: (value: T) => Fault[] = () => [],
): Parsed<T> {
  const oversize = sizeProblem(source);
  if (oversize) return { ok: false, problems: [oversize] };
  const text = normalize(source);
  if (!text.trim()) return fail(1, "The file is empty.", "Fill it in, or delete it.");

  if (/^\s*```/.test(text))
    return fail(1, "It begins with a Markdown code fence.", "Remove the lines of backticks around it.");
  const pasted = /^[ \t]*(?:- )?(?:"?[\w-]+"?:)?\u00a0/m.exec(text);
  const parsed = parseText(text, format, validate, crossCheck);
  if (parsed.ok || !pasted) return parsed;
  return fail(
    text.slice(0, pasted.index).split("\n").length,
    "This line has a no-break space, as pasted text often does.",
    "Replace each one with an ordinary space.",
  );
}

function fail(line: number, message: string, fix: string): Parsed<never> {
  return { ok: false, problems: [{ line, message, fix }] };
}

function parseText<T>(
  text: string,
  format: Format,
  validate: Validator<T>,
  crossCheck: (value: T) => Fault[],
): Parsed<T> {
  // JSON is YAML, so one parser gives values and lines for both. It is laxer, so JSON's own syntax is checked first.
  const strict = format === "json" ? jsonProblem(text) : undefined;
  if (strict) return { ok: false, problems: [strict] };
  const { documents, lineAt, problem } = readYaml(text);
  if (problem) return { ok: false, problems: [problem] };
  const [document, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second)
    return fail(lineAt(second.range?.[0] ?? 0), "A second YAML document begins here.", "Remove the `---` line.");

  let value: unknown;
  try {
    value = document?.toJS({ maxAliasCount: limits.yamlAliases });
    JSON.stringify(value);
  } catch (error) {
    const cause = quote(messageOf(error).split("\n")[0] ?? "");
    return fail(
      1,
      `Its aliases cannot be resolved within the limit of ${limits.yamlAliases}: ${cause}.`,
      "Write the values out, and put quotes around a glob that begins with `*`.",
    );
  }

  const lineOf = (at: Pointer): number => lineAt(offsetOf(document?.contents, at));
  const faults = validate(value) ? crossCheck(value) : explainErrors(validate.errors ?? []);
  if (faults.length === 0) return { ok: true, value: value as T, lineOf };
  const problems = faults.slice(0, MOST_PROBLEMS).map(({ at, message, fix }) => ({ line: lineOf(at), message, fix }));
  return { ok: false, problems: problems.sort((a, b) => a.line - b.line) };
}

export function sizeProblem(source: string): Problem | undefined {
  const bytes = Buffer.byteLength(source);
  if (bytes <= limits.documentBytes) return undefined;
  return { line: 1, message: `It has ${bytes} bytes, past the limit of ${limits.documentBytes}.`, fix: "Shorten it." };
}

/** The first syntax error in a file of any number of documents. */
export function syntaxProblem(source: string, format: Format): Problem | undefined {
  const text = normalize(source);
  return format === "json" ? jsonProblem(text) : readYaml(text, { foreignTags: true }).problem;
}

function tooDeep(line: number): Problem {
  return { line, message: `It is nested deeper than the limit of ${limits.nesting} levels.`, fix: "Flatten it." };
}

function jsonProblem(text: string): Problem | undefined {
  let problem: Problem | undefined;
  let depth = 0;
  // The parser has no other way to be stopped.
  const stop = (found: Problem): never => {
    problem = found;
    throw new SyntaxError(found.message);
  };
  const enter = (_offset: number, _length: number, line: number): void => {
    if (++depth > limits.nesting) stop(tooDeep(line + 1));
  };
  const leave = (): void => {
    depth--;
  };
  try {
    visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onError(code, offset, length, line) {
          const cause = printParseErrorCode(code)
            .replace(/\B[A-Z]/g, " $&")
            .toLowerCase();
          const near = length > 0 ? quote(text.slice(offset, offset + length), 40) : "the end";
          stop({
            line: line + 1,
            message: `Not valid JSON: ${cause} at ${near}.`,
            fix: "Use straight double quotes, with no comments and no comma after the last entry.",
          });
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (!problem) throw error;
  }
  return problem;
}

interface Yaml {
  documents: Document[];
  lineAt: (offset: number) => number;
  problem?: Problem;
}

function readYaml(text: string, { foreignTags = false } = {}): Yaml {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const deepLine = lineOfDeepNesting(text);
  if (deepLine) return { documents: [], lineAt, problem: tooDeep(deepLine) };

  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "silent" });
  // An unquoted `!glob` is a YAML tag, which would otherwise be dropped without a word.
  const [error] = documents.flatMap(({ errors, warnings }) => [
    ...errors,
    ...warnings.filter(({ code }) => !foreignTags && code === "TAG_RESOLVE_FAILED"),
  ]);
  if (!error) return { documents, lineAt };
  const line = lineAt(error.pos[0]);
  const near = quote(text.split("\n", line)[line - 1]?.trim() ?? "", 60);
  const problem =
    error.code === "DUPLICATE_KEY"
      ? { line, message: `A key is given twice, at ${near}.`, fix: "Keep one of the two." }
      : {
          line,
          message: `Not valid YAML at ${near}: ${error.message.replaceAll("`", "'").slice(0, 200)}.`,
          fix: "Indent with spaces, and put quotes around a value that begins with `*`, `!`, `@` or `{`, or holds `: `.",
        };
  return { documents, lineAt, problem };
}

/** Counts open brackets, block indicators and indentation from tokens, before the recursive parser sees them. */
function lineOfDeepNesting(text: string): number | undefined {
  // Each level takes a bracket or a column, so most documents are plainly within the limit.
  const half = limits.nesting / 2;
  if (text.split(/[[{]/, half).length < half && !new RegExp(`^[ ?:-]{${half}}`, "m").test(text)) return undefined;
  const indents: number[] = [];
  let [brackets, column, line] = [0, 0, 1];
  let indent: number | undefined;
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === "flow-map-start" || type === "flow-seq-start") brackets++;
    else if (type === "flow-map-end" || type === "flow-seq-end") brackets = Math.max(0, brackets - 1);
    else if (brackets === 0 && (type === "seq-item-ind" || type === "explicit-key-ind" || type === "map-value-ind")) {
      const level = type === "map-value-ind" ? (indent ?? column) : column;
      while ((indents.at(-1) ?? -1) >= level) indents.pop();
      indents.push(level);
      indent = undefined;
    } else if (type !== "space") indent ??= column;
    if (brackets + indents.length > limits.nesting) return line;

    const lines = token.split("\n");
    if (lines.length > 1) [line, column, indent] = [line + lines.length - 1, 0, undefined];
    if (type !== "scalar" && type !== "doc-mode") column += lines.at(-1)?.length ?? 0;
  }
  return undefined;
}

function offsetOf(root: unknown, at: Pointer): number {
  let node = root;
  let offset = isNode(node) ? node.range?.[0] : 0;
  for (const key of at) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key))
      : undefined;
    const marker: unknown = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0];
    node = pair ? pair.value : marker;
  }
  return offset ?? 0;
}
