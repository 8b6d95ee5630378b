import { expression, WORDS } from "../words.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { indentOf, type Site, type SourceText } from "../source.ts";
import { functionsAround, purposeOf } from "./scope.ts";

const PROBE = expression()`\b${WORDS.probes}\b|\b(?:find|pick|get|check|allocate|reserve|is|next|choose|random)\b.*\b(?:ports?|ip|addr\w*)\b`;
const DISCOVERS = /\b(?:discover\w*|scan|search|find|locate|detect|query|ping|broadcast|browse|lookup)\b/;
const ANSWERS = /\b(?:start|serve\w*|respond\w*|listener|loop|run)\b/;
const TIME_LIMIT = /time_?out|deadline|duration|elapsed/i;
const SERVES = /\bexcept\b.*\n.*close|accept|serve|incoming|recv|read_?from/i;

function isInLaterFunction(source: SourceText, row: number, after: number): boolean {
  return functionsAround(source, row).some((scope) => scope.row > after);
}

/** Not a socket that is opened only to see whether a port is free, or to collect answers for a set time. */
export function staysOpen(site: Site): boolean {
  const { source, row } = site;
  const purpose = purposeOf(site);
  if (PROBE.test(purpose)) return false;
  const scope = functionsAround(source, row)[0];
  if (scope && DISCOVERS.test(purpose) && !ANSWERS.test(purpose) && TIME_LIMIT.test(source.block(scope.row)))
    return false;
  const depth = indentOf(source.line(row));
  const last = source.blockEnd(row);
  // A close in a function further down is for later. One in the listening callback is for now.
  const next = source.text
    .slice(row + 1, row + 7)
    .filter(
      (line, step) => row + step < last || indentOf(line) <= depth || !isInLaterFunction(source, row + 1 + step, row),
    )
    .join("\n");
  if (/\.listen\(.*=> ?\w+\.close\(/.test(source.line(row)) || /defer .*Close\(\)\s+return true/.test(next))
    return false;
  if (/\.is_(?:ok|err)\(\)/.test(source.line(row))) return false;
  const closed = /^(?!.*(?:defer|=>|SIG|\.on\()).*(?:\.close\(\)|\bdrop\()|getsockname/im.test(next);
  return !closed || SERVES.test(source.between(row, row + 25).replace(/server/gi, ""));
}

function portOf(line: string): string | undefined {
  return /^\s*listen\w*[ =]+(?:\S*:)?(\w+)/i.exec(line)?.[1];
}

/** Whether the added lines only give IPv6 addresses to ports on which the file's unchanged lines already listened. */
export function areIpv6Twins(lines: readonly string[], { patch }: ChangedFile): boolean {
  if (lines.length === 0 || !lines.every((text) => text.includes("[::") && portOf(text))) return false;
  const old = new Set(patch?.match(/^ [ \t]*listen.*/gim)?.map(portOf));
  return lines.every((text) => old.has(portOf(text)));
}
