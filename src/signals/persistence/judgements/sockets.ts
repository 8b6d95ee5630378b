import type { Site } from "../source.ts";
import { purposeOf } from "./scope.ts";

const PROBE =
  /\b(?:free|available|unused|ephemeral|probe|in use|busy|taken|occupied|bindable|can (?:bind|listen))\b|\b(?:find|pick|get|check|allocate|reserve|is|next|choose|random)\b.*\b(?:ports?|ip|addr\w*)\b/;
const SERVES = /\bexcept\b.*\n.*close|accept|serve|incoming|recv|read_?from/i;

/** Not a socket that is opened only to see whether a port is free. */
export function staysOpen(site: Site): boolean {
  const { source, row } = site;
  if (PROBE.test(purposeOf(site))) return false;
  const next = source.between(row + 1, row + 6);
  if (/\.is_(?:ok|err)\(\)/.test(source.line(row))) return false;
  const closed = /^(?!.*(?:defer|=>|SIG|\.on\()).*(?:\.close\(\)|\bdrop\()|getsockname/im.test(next);
  return !closed || SERVES.test(source.between(row, row + 25).replace(/server/gi, ""));
}
