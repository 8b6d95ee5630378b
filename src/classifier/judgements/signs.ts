// Where no one thing shows that a line starts lasting work, several weak signs around it may. They are weighed on the
// hunks alone, comments and log lines included, so that a line with too few costs no read.
import { memoize } from "../../base/collections.ts";
import type { Category } from "../patterns.ts";
import { indentOf, type Row } from "../source.ts";
import { anyWord, expression, WORDS, wordSet } from "../words.ts";
import { asPhrase } from "./scope.ts";

/** The added text about one line, as words. */
interface Evidence {
  /** The line with its arguments, and the line that made its receiver. */
  statement: string;
  /** The comments and log lines beside it. */
  remarks: string;
  /** The name and the comment of the function that it is in. */
  owner: string;
  /** The code that it runs: its own block, and the functions that it names. */
  work: string;
  /** All that is near it, and the file's name. */
  around: string;
}

const PERIOD = String.raw`\bevery (?:\S+ )?(?:\d+ ?[smh]\b|sec|min|hour|day|night|week)`;
const CRON = String.raw`["'][\d*][\d*/,]* [\d*][\d*/, ]* \*`;
const RECURS = expression()`\b${WORDS.recurrence}\b|${PERIOD}|${CRON}`;
const AGENT = anyWord(WORDS.lastingAgents);
const BRIEF = expression()`\b(?:${WORDS.briefWork}|${WORDS.briefSigns})\b`;

const LOOP = String.raw`^\s*(?:for \{|loop \{|while ?\(?(?:true|not|!|self|let)|async for\b|for await\b|for (?:\w+ := )?range [\w. ]*(?:\bc|ch|chan|queue|events) \{)`;
const WAITS = String.raw`\b(?:sleep|delay|tick|recv|subscribe|queue\.get|ticker\.c)\b`;
const SCHEDULE = String.raw`\b(?:cron|schedule)[^]{0,50}(?:${CRON}|\b(?:hourly|daily|weekly)\b)|\bget (?:period|interval)\(`;
const JOB_WITH_SCHEDULE = expression()`^[\w ]*\bclass [\w ]+ (?:task|job)\b[^]*(?:${SCHEDULE})`;

const SIGNS: [points: number, part: keyof Evidence, sign: RegExp][] = [
  [2, "statement", RECURS],
  [2, "remarks", RECURS],
  [1, "owner", RECURS],
  [1, "statement", AGENT],
  [1, "remarks", AGENT],
  [1, "owner", AGENT],
  [1, "statement", /\b(?:interval|period|frequency|hours?|minutes?)\b/],
  [1, "statement", /\b(?:hours?|minutes?)\b.*(?:\bfunc\b|=>|\blambda\b)/],
  [1, "statement", /^(?:go |.*\b(?:spawn|thread|create (?:\w+ )?task|ensure future|task\.run)\()/],
  [1, "remarks", /\b(?:start(?:s|ed|ing)?|launch\w*|spawn\w*|listening)\b/],
  [1, "owner", /\b(?:start|main|serve|lifespan|startup|bootstrap)\b/],
  [1, "work", expression("m")`${LOOP}`],
  [2, "work", expression("m")`${LOOP}[^]*${WAITS}`],
  [1, "around", /\b(?:background|bg|daemon|stop|shutdown|shut down|cancel\w*|abort|unref)\b/],
  [4, "work", JOB_WITH_SCHEDULE],
  [-2, "statement", BRIEF],
  [-2, "remarks", BRIEF],
  [-2, "owner", BRIEF],
  [-2, "work", /\b(?:deadline|retries|std(?:in|out|err)|progress)\b/],
];
const ENOUGH = 4;

const KINDS: [Category, RegExp][] = [
  ["watcher", /\b(?:file|fs|config|folder|directory) watch/],
  ["schedule", /\b(?:cron|schedul\w+|daily|nightly|weekly|hourly)\b/],
  ["loop", RECURS],
  ["listener", /\b(?:server|listener|listening|port)\b/],
];

const COMMENT = /^\s*(?:#|\/\/|\/?\*|""")/;
const LOG = /\b(?:_?log(?:ger|ging)?|slog|console|tracing)(?:\(\))?(?:\.|::|->|\()|\b(?:info|debug|print\w*)!?\(/i;
const HEADER =
  /\b(?:def|fn|fun|func|function) (?:\(\w+ [^()]*\) )?(\w+)|^\s*(?:(?:public|private|protected|static|async) )+(?:[\w<>]+ )?(\w+)\(/;
export const BESIDE = 4;
const NEAR = 12;
const REACH = 60;
const MOST_NAMES = 20;

function isRemark(text: string): boolean {
  return COMMENT.test(text) || LOG.test(text);
}

/** The texts of the rows from one row, in a direction, for as long as they are added. */
function runFrom(rows: readonly Row[], row: number, step: 1 | -1): string[] {
  const run: string[] = [];
  for (let at = row; rows[at]?.changed && run.length < REACH; at += step) run.push(rows[at]?.text ?? "");
  return run;
}

function until(lines: string[], test: (text: string) => boolean): string[] {
  const end = lines.findIndex(test);
  return end < 0 ? lines : lines.slice(0, end);
}

function blockAt(rows: readonly Row[], row: number): string[] {
  const [header = "", ...below] = runFrom(rows, row, 1);
  return [header, ...until(below, (text) => /^\s*[^\s){]/.test(text) && indentOf(text) <= indentOf(header))];
}

/** The row at which each added function begins. */
const functionsIn = memoize((rows: readonly Row[]) => {
  const found = new Map<string | undefined, number>();
  rows.forEach(({ changed, text }, row) => changed && found.set(HEADER.exec(text)?.findLast(Boolean), row));
  return found;
});

function ownerOf(rows: readonly Row[], row: number): string[] {
  const above = runFrom(rows, row, -1);
  const at = above.findIndex((text) => HEADER.test(text) && indentOf(text) < indentOf(above[0] ?? ""));
  if (at < 0) return [];
  const comment = [...until(above.slice(at + 1), (text) => !COMMENT.test(text)), above[at - 1] ?? ""];
  return [HEADER.exec(above[at] ?? "")?.findLast(Boolean) ?? "", ...comment.filter((text) => COMMENT.test(text))];
}

function evidenceAt(path: string, rows: readonly Row[], row: number): Evidence {
  const [above, below] = [runFrom(rows, row - 1, -1), runFrom(rows, row, 1)];
  const block = blockAt(rows, row);
  const code = block.filter((text) => !isRemark(text));
  const receiver = /(\w+)\??(?:\.|->)\w+\(/.exec(block[0] ?? "")?.[1];
  const made = above.slice(0, NEAR).filter((text) => /(\w+)(?:, \w+)? :?= /.exec(text)?.[1] === (receiver ?? ""));
  const names = new Set(code.slice(0, BESIDE).join(" ").split(/\W+/));
  const called = [...names].slice(0, MOST_NAMES).flatMap((name) => blockAt(rows, functionsIn(rows).get(name) ?? -1));
  const words = (...lines: string[][]): string => asPhrase(lines.flat().join("\n"));
  return {
    statement: words(code.slice(0, BESIDE), made),
    remarks: words(above.slice(0, BESIDE).filter(isRemark), below.slice(0, BESIDE).filter(isRemark)),
    owner: words(ownerOf(rows, row)),
    work: words([...block, ...called].filter((text) => !isRemark(text))),
    around: words(above.slice(0, NEAR), below.slice(0, NEAR), [path]),
  };
}

const HINTS = wordSet(WORDS.recurrence, WORDS.lastingAgents, "(?:every|hour|minute|hours|minutes)");
const RUNS_CODE = /^\s*(?:go |async for |for await )|\b(?:spawn|Thread|create_task|Task\.Run)\(|\bclass /;

/** Most calls run no code of their own and have no word for lasting work beside them, and need not be weighed. */
export function isWorthWeighing(line: string, beside: readonly string[]): boolean {
  const said = [line, ...beside.filter(isRemark)].join(" ");
  return RUNS_CODE.test(line) || (asPhrase(said).match(/[a-z]+/g) ?? []).some((word) => HINTS.has(word));
}

/** What a line that launches, starts or registers something starts, if the signs around it are enough. */
export function weighedAt(path: string, rows: readonly Row[], row: number): Category | undefined {
  const beside = rows
    .slice(Math.max(0, row - BESIDE), row + BESIDE)
    .flatMap(({ changed, text }) => (changed ? text : []));
  if (!isWorthWeighing(rows[row]?.text ?? "", beside)) return undefined;
  const evidence = evidenceAt(path, rows, row);
  const weight = SIGNS.reduce((sum, [points, part, sign]) => sum + (sign.test(evidence[part]) ? points : 0), 0);
  if (weight < ENOUGH) return undefined;
  if (JOB_WITH_SCHEDULE.test(evidence.work)) return "schedule";
  const said = `${evidence.statement} ${evidence.remarks}`;
  return KINDS.find(([, sign]) => sign.test(said))?.[0] ?? "loop";
}
