import { unique } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import { asPhrase } from "../judgements/scope.ts";
import { indentOf, type Site } from "../source.ts";
import { anyWord, WORDS } from "../words.ts";
import { argumentsAt, defaultIn, defaultsOf, isTelling, statementAt, valueOf } from "./values.ts";

/** Largest first. Each has its length in milliseconds, and the words for it in code. */
const UNITS: [string, number, RegExp][] = [
  ["day", 86_400_000, /\b(?:days?|d)\b/],
  ["hour", 3_600_000, /\b(?:hours?|h)\b/],
  ["minute", 60_000, /\b(?:minutes?|mins?|m)\b/],
  ["second", 1000, /\b(?:seconds?|secs?|s)\b/],
  ["millisecond", 1, /\b(?:milliseconds?|millis|ms)\b/],
  ["nanosecond", 1e-6, /\bnanoseconds\b/],
];
const WRAPPING = anyWord(WORDS.durationWrappers, "g");

function inWords(milliseconds: number): string {
  const [unit = "millisecond", length = 1] = UNITS.find(([, each]) => milliseconds % each === 0) ?? [];
  const amount = milliseconds / length;
  return amount === 1 ? `every ${unit}` : `every ${amount} ${unit}s`;
}

/** The length of a product of numbers with at most one unit, such as `5 * time.Minute` or `from_secs(30)`. */
function millisecondsOf(expression: string, bareUnit: number): number | undefined {
  // In `interval * 60` or `hours * 3600` the word is a variable, and no wrapper or unit.
  if (/(?<![\w.:"']|\d )(?!time\.)[a-z][\w.]*(?= ?(?:[*)]|$))/.test(expression)) return undefined;
  const phrase = asPhrase(expression.replace(/(?<=\d)_(?=\d)|(?<=\d)[Llf]\b/g, "").replaceAll("-", "?"))
    .replace(/(\d)([a-z])/g, "$1 $2")
    .replace(WRAPPING, "");
  const units = UNITS.filter(([, , words]) => words.test(phrase));
  const rest = units.reduce((text, [, , words]) => text.replace(words, ""), phrase);
  if (units.length > 1 || /[^\d\s*.:=(),"']/.test(rest)) return undefined;
  const numbers = rest.match(/\d*\.?\d+/g)?.map(Number) ?? [];
  // With no number, `time.Minute` is a length, but `intervalMs` and `s.interval` are only names.
  if (numbers.length === 0 && !units[0]?.[2].test(expression.toLowerCase().replace(/\w+\./g, ""))) return undefined;
  return Math.round(numbers.reduce((product, number) => product * number, units[0]?.[1] ?? bareUnit)) || undefined;
}

const SOUNDS_LIKE_TIME =
  /interval|period|every|freq|rate|delay|wait|sleep|pause|poll|tick|time|dur|ttl|sec|min|hour|ms\b|^\w{1,2}$/i;
const VARIABLE = /"?(?:\$\{\w+\}|(?<![\w.:])[$@]?[A-Za-z_][\w.:]*(?![\w.:]*[(=]))"?/g;

/** An interval in words, or by the name that the code has for it. `bareUnit` is what a plain number counts. */
export function intervalOf(site: Site, written: string, bareUnit: number): string | undefined {
  if (isWorkedOut(site, written)) return undefined;
  let isDefault = false;
  const orDefault = (value: string): string => {
    const usual = /^\W*(?:time\.|Duration|TimeSpan)/.test(value) ? undefined : defaultIn(value);
    isDefault ||= usual !== undefined;
    return usual ?? value;
  };
  const fill = (text: string): string => text.replace(VARIABLE, (name) => orDefault(valueOf(site, name)));
  const milliseconds = millisecondsOf(fill(fill(orDefault(written))), bareUnit);
  if (milliseconds !== undefined) return inWords(milliseconds) + (isDefault ? " by default" : "");
  const named = /(?:Ticker|interval|Timer)\((.+)\)$/.exec(valueOf(site, written))?.[1] ?? written;
  const [usual, other] = unique(
    defaultsOf(site, named).flatMap((value) => millisecondsOf(fill(value), bareUnit) ?? []),
  );
  if (usual !== undefined && other === undefined) return `${inWords(usual)} by default`;
  return /^[\w$@][\w$.*/>() -]{0,40}$/.test(named) &&
    SOUNDS_LIKE_TIME.test(named) &&
    isTelling(named) &&
    !/(?:ticker|timer|tick)$/i.test(named)
    ? `every ${quote(named)}`
    : undefined;
}

/** A pause that grows, as after a fault, has no usual length. */
function isWorkedOut({ source }: Site, name: string): boolean {
  return source
    .uses(name)
    .some((at) => new RegExp(`\\b${name} (?:[-+*/]=|= [^"']*(?<![\\w.:])${name}\\b(?!\\())`).test(source.line(at)));
}

const COUNTS_MILLISECONDS = new Set(["javascript", "java", "kotlin", "groovy", "csharp", "elixir"]);
const TICKER = /(?:<-\s*|range )([\w.]+)\.C\b|([\w.]+)\.(?:tick\(\)|WaitForNextTick)/;
const PAUSE =
  /(?<![a-z])(?:m?s?sleep\w*|delay|wait(?:One|_timeout)?|recv_timeout|time\.(?:After|Tick)|setTimeout)\s*\(|\bsleep +(?:-\w+ )?([^\s;]+)/i;

/** How long a loop waits in each round. A pause further in is for a fault, or some other special case. */
export function pauseOf(site: Site): string | undefined {
  const { source } = site;
  const { language } = source.kind;
  const rows = Array.from({ length: source.blockEnd(site.row) - site.row + 1 }, (_, step) => site.row + step);
  const ticker = rows.map((row) => TICKER.exec(source.line(row))?.findLast(Boolean)).find(Boolean);
  if (ticker !== undefined) return intervalOf(site, ticker, 1);
  const isForFault = (row: number): boolean =>
    source
      .ancestors(row)
      .some((above) => above > site.row && /\b(?:except|catch|rescue|err)\b/i.test(source.line(above)));
  const row = rows
    .filter((each) => PAUSE.test(source.line(each)) && !isForFault(each))
    .sort((a, b) => indentOf(source.line(a)) - indentOf(source.line(b)) || b - a)[0];
  const pause = row === undefined ? null : PAUSE.exec(source.line(row));
  if (row === undefined || !pause || /usleep|nanosleep|backoff|reconnect/i.test(source.line(row))) return undefined;
  const given = argumentsAt({ source, row, column: pause.index });
  const written = pause[1] ?? (/setTimeout/.test(pause[0]) ? given.at(-1) : given[0])?.replace(/^timeout ?= ?/, "");
  const isMilliseconds = COUNTS_MILLISECONDS.has(language) || /msleep|_ms\(|^Sleep\(|-Milli/.test(pause[0]);
  const unit = /\b[A-Z]+S(?=\.sleep)/.exec(source.line(row))?.[0] ?? "";
  return written === undefined
    ? undefined
    : intervalOf({ ...site, row }, `${written} ${unit}`.trim(), isMilliseconds ? 1 : 1000);
}

/** Where timers take their interval: the call, its arguments from and to, and what a plain number counts. */
const TIMERS: [RegExp, number, number | undefined, number][] = [
  [/\b(?:setInterval|setTimeout|postDelayed|PeriodicCallback)\(/, 1, 2, 1],
  [/\b(?:send_after|new [\w.]*Timer|@Interval)\(/, -1, undefined, 1],
  [/\.schedule(?:AtFixedRate|WithFixedDelay)\(/, 2, 4, 1],
  [/\b(?:timeout_add|send_interval|Timer\.periodic)\(/, 0, 1, 1],
  [/\b(?:Timer|call_later|AfterFunc|timeout_add_seconds|add_?[pP]eriodic_?[tT]imer)\(/, 0, 1, 1000],
];
const NAMED =
  /\b(?:fixed(?:Rate|Delay)|\w+Ms) ?[=:] ?(?<milliseconds>[\w.* ]+)|\b(?:weeks|days|hours|minutes|seconds) ?[=:] ?[\w.* ]+|\b(?:interval|withTimeInterval|every|repeating|schedule)["']? ?[=:] ?(?<seconds>\d[\w.* ]*|[A-Z_]+\b)|\b[eE]very[ (](?<spoken>\d*\)?\.\w+|[\w.* ]+(?=\)$))/g;

/** The interval of a timer or a recurring job, from the call or the entry that sets it. */
export function periodOf(site: Site): string | undefined {
  const line = site.source.line(site.row);
  for (const [call, from, to, unit] of TIMERS) {
    const column = line.search(call);
    const written =
      column < 0
        ? ""
        : argumentsAt({ ...site, column })
            .slice(from, to)
            .join(", ");
    if (written) return intervalOf(site, written, unit);
  }
  const statement = statementAt(site);
  const [named, other] = statement.matchAll(NAMED);
  if (!named || other || /["']cron["']|timeUnit/.test(statement)) return undefined;
  const { milliseconds, seconds, spoken } = named.groups ?? {};
  const counted = milliseconds !== undefined || COUNTS_MILLISECONDS.has(site.source.kind.language) ? 1 : 1000;
  return intervalOf(site, (milliseconds ?? seconds ?? spoken ?? named[0]).trim(), counted);
}
