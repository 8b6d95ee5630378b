import { unique } from "../../base/collections.ts";
import { functionsAround } from "../judgements/scope.ts";
import type { Site } from "../source.ts";

const LONGEST_CALL = 200;

/** The arguments of the first call from a site on, as they are written. */
export function argumentsAt({ source, row, column }: Site): string[] {
  const from = (lines: string[]): string =>
    lines
      .slice(row, row + LONGEST_CALL)
      .join("\n")
      .slice(column);
  const [code, text] = [from(source.code), from(source.text)];
  const found: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/[()[\]{},\n]/g)) {
    if (depth === 0 && mark === "\n") break;
    if (depth === 0 && mark !== "(") continue;
    if ("([{".includes(mark) && depth++ === 0) start = index + 1;
    if (")]}".includes(mark)) depth--;
    if (depth > 1 || (depth === 1 && mark !== ",")) continue;
    found.push(text.slice(start, index).replace(/\s+/g, " ").trim());
    start = index + 1;
    if (depth === 0) break;
  }
  return found.filter(Boolean);
}

/** The statement that begins on a site's row, on one line. */
export function statementAt({ source, row }: Site): string {
  return source
    .between(row, Math.min(source.blockEnd(row), row + 12))
    .replace(/\\?\s*\n\s*/g, " ")
    .trim();
}

const REFERENCE = /^["&*]?(?:\$\{?|[{%@]|self(?:\.|::)|this\.|\$this->|[\w.:]+[.:](?=[A-Z_]+$))?([A-Za-z_]\w*)[}%]?"?$/;
const ASSIGNMENT =
  /^\s*(?:[\w<>?&[\]:]+ +){0,5}?(self\.|this\.|\$this->|[$@])?(\w+)(?:: ?[\w<>&'.[\] ]+?| +[\w.]+)? *:?=(?![=>]) *(.*[^\s;,([{]);?\s*$|^#define +(\w+) +(.+)/;

/** What the file assigns to a variable or a constant, where it is only ever one thing. Anything else is left as it is. */
export function valueOf(site: Site, written: string, depth = 3): string {
  const { source, row } = site;
  const name = REFERENCE.exec(written)?.[1];
  if (name === undefined || depth === 0 || /^"\w+"$/.test(written)) return written;
  const values = source.uses(name).flatMap((at) => {
    const line = source.line(at).replace(new RegExp(`^\\s*(?:[\\w<>?&[\\]]+ +){1,5}(?=\\$?${name}\\b)`), "");
    const [, field, variable, value, macro, replacement] = ASSIGNMENT.exec(line.slice(0, 200)) ?? [];
    if ((variable ?? macro) !== name) return [];
    const scope = functionsAround(source, at)[0];
    const isVisible = !scope || field || functionsAround(source, row).some((around) => around.row === scope.row);
    return isVisible ? (value ?? replacement ?? []) : [];
  });
  const [only, other] = unique(values);
  return only === undefined || other !== undefined ? written : valueOf(site, only, depth - 1);
}

/** The fallback in `process.env.PORT || 3000`, `getenv("PORT", "3000")` or `${PORT:-3000}`. */
export function defaultIn(expression: string): string | undefined {
  return /(?:\|\||\?\?|\bor\b|:-|unwrap_or\(|(?:env|get|fetch)\w*\(["'][\w.]+["'],) *["']?(\d[\d_ *]*)(?:["')}, ]|10\))*$/i
    .exec(expression)?.[1]
    ?.trim();
}

export function unquoted(text: string): string {
  return text.replace(/^[fr@$]?(["'`])([^"'`]*)\1$/, "$2");
}

/** A name with its variables filled in, such as `$APP.service` or `${label}`. */
export function filledIn(site: Site, text: string): string {
  return text.replace(/[$#]?\{\w+\}|\$\w+|%\w+%/g, (variable) => {
    const value = valueOf(site, variable.replace("#", ""));
    return /^["']?[\w@.:/-]+["']?$/.test(value) ? unquoted(value) : variable;
  });
}
