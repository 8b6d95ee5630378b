import type { Facts } from "./facts/facts.ts";
import { isProgram, type FileKind } from "./file-kinds.ts";
import { judgements, NAMED_START } from "./judgements/all.ts";
import { isMessage, standsAsCommand } from "./judgements/messages.ts";
import { namedStartsIn } from "./judgements/named-starts.ts";
import { isThrowaway } from "./judgements/throwaway.ts";
import { compiledOf, isShipped, mayMatch, type Pattern, type Selection } from "./patterns.ts";
import { isMinified, LONGEST_LINE } from "./sides.ts";
import type { Row, Site, SourceText } from "./source.ts";
import { expression, WORDS } from "./words.ts";

/** A changed row that a pattern matches, before its context is known. */
export interface Candidate {
  pattern: Pattern;
  row: number;
}

export interface Hit {
  pattern: Pattern;
  line: number;
  /** The line itself. */
  text: string;
  site: Site;
  facts: Facts;
}

const RUN_ON = 8;
const NEAR = 6;
const MOST_ON_A_LINE = 4;
/** How many rows of one file each pattern is judged on. */
export const MOST_CANDIDATES = 200;

const ARGUMENT_PUNCTUATION = /\.args?\(|\.(?:to_string|into|to_owned)\(\)|\b[frb](?=["'])|&(?=\[)|\\$|["'`,[\]()]/gm;
const SHELL_PUNCTUATION = /[\\`]$|["',[\]]/gm;

/** A variable that is named after a tool: `$TMUX_BIN`, `self.launchctl_path`, `pm2Path`. */
const TOOL_VARIABLE = expression(
  "gi",
)`(?:\$\{?|[%{]|\b(?:(?:self|this|[a-z])\._?)?)(${WORDS.tools})(?:_?(?:bin|binary|cmd|exe|path))?[}%]?(?=["',]{0,2} )`;
const BEFORE_COMMAND = /(?:^|[;&|([]|\b(?:sudo|then|do|if|exec))[ \t"'`]*$/;

function withToolsNamed(line: string): string {
  return line.replace(TOOL_VARIABLE, (variable, tool: string, at: number) =>
    variable !== tool && BEFORE_COMMAND.test(line.slice(0, at))
      ? tool.toLowerCase().padStart(variable.length)
      : variable,
  );
}

/** Reads `run(["a", "b"])`, over however many lines, as `run a b`. Every character keeps its place. */
function asWords(lines: readonly string[], kind: FileKind, pattern: Pattern): string {
  const punctuation = isProgram(kind) ? ARGUMENT_PUNCTUATION : SHELL_PUNCTUATION;
  // A registry's own pattern may look for a variable by its name, or run on into the next command.
  const isOurs = isShipped(pattern);
  let words = "";
  for (const [index, line] of lines.entries()) {
    const isNextCommand = isOurs && line.endsWith("\\") && /(?:&&|\|\||;) *\\$/.test(line);
    const continues =
      !isNextCommand && (/[\\,([`]$/.test(line.trimEnd()) || /^\s*\.args?\(/.test(lines[index + 1] ?? ""));
    words += (isOurs ? withToolsNamed(line) : line).replace(punctuation, (mark) => " ".repeat(mark.length));
    words += continues ? " " : "\n";
    if (isOurs && !continues) break;
  }
  return words;
}

interface Match {
  column: number;
  groups?: Partial<Record<string, string>>;
}

/** This judgement needs only the line, and is made first because it rules out more than the pattern does. */
function namedStartsAt(pattern: Pattern, line: string, { language }: FileKind): Match[] {
  const start = namedStartsIn(line, language).find(({ category }) => category === pattern.category);
  if (!start) return [];
  const { match, unless } = compiledOf(pattern);
  return line.search(match) < 0 || unless?.test(line) ? [] : [{ column: start.column }];
}

/** The pattern's first few matches that begin on the first of the lines, however a formatter has wrapped its call. */
function matchesAt(pattern: Pattern, lines: readonly string[], kind: FileKind): Match[] {
  const matches = matchesAsWritten(pattern, lines, kind);
  const [first = ""] = lines;
  if (matches.length > 0 || !first.endsWith("(") || !isProgram(kind) || !isShipped(pattern)) return matches;
  const unwrapped = lines
    .join("\n")
    .replace(/(?<=\()\n\s*|,?\n\s*(?=\))/g, "")
    .replace(/,\n\s*/g, ", ");
  return matchesAsWritten(pattern, unwrapped.split("\n"), kind).filter(({ column }) => column < first.length);
}

function matchesAsWritten(pattern: Pattern, lines: readonly string[], kind: FileKind): Match[] {
  const first = lines[0] ?? "";
  if (pattern.judge?.includes(NAMED_START)) return namedStartsAt(pattern, first, kind);
  const spaced = pattern.in === "command" ? asWords(lines, kind, pattern) : lines.join("\n");
  const subject = pattern.in === "command" ? spaced.replace(/[ \t]+/g, " ") : spaced;
  const matches: Match[] = [];
  if (!mayMatch(pattern, subject)) return matches;
  const { match, unless } = compiledOf(pattern);
  // matchAll copies the expression, which costs more than the search that rules out most lines.
  if (subject.search(match) < 0) return matches;
  for (const { index, groups } of subject.matchAll(match)) {
    // Only blanks were dropped, so the match is as many other characters into the one text as into the other.
    let before = subject.slice(0, index).replace(/[ \t]+/g, "").length;
    let column = 0;
    while (column < first.length && (spaced[column] === " " || spaced[column] === "\t" || before-- > 0)) column++;
    if (column === first.length || matches.push({ column, groups }) === MOST_ON_A_LINE) break;
  }
  const statement = pattern.in === "command" ? (subject.split("\n", 1)[0] ?? "") : first;
  return matches.length > 0 && unless?.test(statement) ? [] : matches;
}

const PLAINLY_NOT_CODE = /^\s*(?:#(?!\[)|\/\/|\/?\*\s+[A-Za-z@]|$)/;

/** Comments are much of a patch, and hold more keywords than its code does. */
const COMMENT = /[ \t]*(?:#(?!\[)|\/\/|\/?\* +[A-Za-z@])/y;

const REMARK = /[ \t](?:#|\/\/) /;

function isCandidate(pattern: Pattern, lines: readonly string[], path: string, kind: FileKind): boolean {
  const [first = ""] = lines;
  if (PLAINLY_NOT_CODE.test(first)) return false;
  // A pattern that reaches the end of its line must not be thrown by a remark there.
  const remark = first.search(REMARK);
  const forms = remark < 0 ? [lines] : [lines, lines.with(0, first.slice(0, remark).trimEnd())];
  return forms.some((form) => matchesAt(pattern, form, kind).length > 0) && compiledOf(pattern).appliesAt(path);
}

/** The new side's lines from an offset in a patch, as many as a match may run on into. */
function linesFrom(patch: string, first: number): string[] {
  const lines: string[] = [];
  for (let start = first; start < Math.min(patch.length, first + LONGEST_LINE) && lines.length <= RUN_ON;) {
    const end = endOfLine(patch, start);
    const text = start + (patch[start + 1] === "\uFEFF" ? 2 : 1);
    if (patch[start] !== "-") lines.push(patch.slice(text, Math.min(end, text + LONGEST_LINE)).trimEnd());
    start = end + 1;
  }
  return lines;
}

function endOfLine(text: string, start: number): number {
  return (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
}

/** Whether an added line could be a candidate. Nearly every patch stops here, before it is even split into lines. */
export function isWorthScanning(path: string, kind: FileKind, patch: string, selection: Selection): boolean {
  for (let start = patch.indexOf("\n+") + 1; start > 0; start = patch.indexOf("\n+", start) + 1) {
    const end = endOfLine(patch, start);
    if (isMinified(kind, end - start)) return true;
    COMMENT.lastIndex = start + 1;
    if (end - start <= LONGEST_LINE && COMMENT.test(patch)) continue;
    const patterns = selection.forLine(patch, start + 1, end);
    if (patterns.length === 0) continue;
    if (end - start > LONGEST_LINE) return true;
    const lines = linesFrom(patch, start);
    if (patterns.some((pattern) => isCandidate(pattern, lines, path, kind))) return true;
  }
  return false;
}

/** The changed rows that match a pattern, whatever their context. */
export function findCandidates(path: string, kind: FileKind, rows: readonly Row[], selection: Selection): Candidate[] {
  const candidates: Candidate[] = [];
  const counts = new Map<Pattern, number>();
  rows.forEach(({ text, changed }, row) => {
    if (!changed) return;
    let lines: string[] | undefined;
    for (const pattern of selection.forLine(text)) {
      const count = counts.get(pattern) ?? 0;
      if (count === MOST_CANDIDATES) continue;
      lines ??= rows.slice(row, row + RUN_ON + 1).map((each) => each.text);
      if (!isCandidate(pattern, lines, path, kind)) continue;
      counts.set(pattern, count + 1);
      candidates.push({ pattern, row });
    }
  });
  return candidates;
}

/** Holds a candidate against everything that its pattern asks of the context. */
export function confirm(source: SourceText, candidate: Candidate): Hit[] {
  const { pattern, row } = candidate;
  const matches = matchesAt(pattern, source.text.slice(row, row + RUN_ON + 1), source.kind);
  return matches.flatMap((match) => confirmMatch(source, candidate, match) ?? []);
}

function confirmMatch(source: SourceText, { pattern, row }: Candidate, found: Match): Hit | undefined {
  const inCode = (pattern.in ?? "code") === "code";
  // Text that begins with a quote is about what the quotes hold.
  const skipsQuote = !inCode && /["'`]/.test(source.line(row).charAt(found.column));
  const site = { source, row, column: found.column + Number(skipsQuote) };
  if (inCode) {
    if (source.literalAt(row, site.column)) return undefined;
  } else if (isMessage(site) || (pattern.in === "command" && !standsAsCommand(site))) return undefined;

  const { near, unless_near, file, under } = compiledOf(pattern);
  const { within = NEAR, judge = [] } = pattern;
  const around = source.between(row - within, row + within);
  if (unless_near?.test(around)) return undefined;
  const inFile = file && source.find(file);
  // What follows the match is likelier to be its own than what comes before.
  const nearby = near && (near.exec(source.between(row, row + within)) ?? near.exec(around));
  if (inFile === null || nearby === null) return undefined;
  const inKeys = under?.exec(source.keysAt(row, site.column));
  if (inKeys === null || isThrowaway(site, pattern)) return undefined;
  if (!judge.every((name) => judgements[name]?.(site)) || pattern.holds?.(site) === false) return undefined;
  const setting = (keys: string): string | undefined => source.settingAt(row, site.column, keys);
  if (Object.entries(pattern.unless_set ?? {}).some(([keys, value]) => setting(keys) === value)) return undefined;

  const captured = (group: "name" | "detail"): string | undefined =>
    pattern.settings?.[group]?.map(setting).find(Boolean) ??
    [found, inKeys, nearby, inFile]
      .flatMap((each) => Object.entries(each?.groups ?? {}))
      .map(([key, value]) => (key.split("$")[0] === group ? value?.trim() : undefined))
      .find(Boolean);
  const { line = 0, text = "" } = source.rows[row] ?? {};
  return { pattern, line, text: text.trim(), site, facts: { name: captured("name"), detail: captured("detail") } };
}
