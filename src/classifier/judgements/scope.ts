import { expression, WORDS } from "../words.ts";
import { indentOf, type Site, type SourceText } from "../source.ts";

const KEYWORD =
  /^(?:if|elif|else|for|foreach|while|switch|catch|using|lock|with|match|when|return|func|function|synchronized|async|await|new)$/;
const BARE_DEFINITIONS = new Set(["c", "config", "csharp", "dart", "groovy", "java", "javascript", "shell"]);
const DEFINITIONS = [
  /\b(?:def|defp|fn|fun|func|function|sub)\s+(?:\([^()]*\)\s*)?(?:self\.)?([\w-]+)/i,
  /\b(\w+)\s*(?::=|[:=])\s*(?:async\s+)?(?:function\b|func\(|\([^()]*\)[^=]{0,60}=>|(?<=async )\($)/,
  /^\s*(?:[\w<>[\]?*&:,]+\s+){0,6}[*&#]?(?:\w+::)?([\w-]+)\s*\([^;]*$/,
];

const MOST_PARAMETER_ROWS = 12;

/** A signature whose parameters have lines of their own. */
function opensAfterParameters({ code }: SourceText, row: number): boolean {
  const line = code[row] ?? "";
  if (!/^[^.=]*\($/.test(line.trimEnd())) return false;
  const depth = indentOf(line);
  const end = code.slice(row + 1, row + MOST_PARAMETER_ROWS).find((each) => /\S/.test(each) && indentOf(each) <= depth);
  return /^\s*(?:\)(?::.*)? ?)?\{\s*$/.test(end ?? "");
}

/** The name of the function that a row begins to define. */
export function definedAt(source: SourceText, row: number): string | undefined {
  const line = source.code[row] ?? "";
  if (source.kind.language === "swift" && /^[\s\w@]*\binit\??\(.*\{$/.test(line)) return "init";
  // Without a keyword, only the brace that follows tells a definition from a call.
  const opensBody =
    BARE_DEFINITIONS.has(source.kind.language) &&
    !/=>|->|\bfunction\b|^\W*(?:if|else|while|for|return|try|using|new)\b/.test(line) &&
    (/^[^.=]*\(.*\)[^()]*\{$/.test(line.trimEnd()) ||
      /^\s*\{\s*$/.test(source.code[row + 1] ?? "") ||
      opensAfterParameters(source, row));
  const name = DEFINITIONS.slice(0, opensBody ? 3 : 2)
    .map((definition) => definition.exec(line)?.[1])
    .find(Boolean);
  return name !== undefined && !KEYWORD.test(name) ? name : undefined;
}

export interface Scope {
  name: string;
  row: number;
}

/** The named functions around a row, innermost first. */
export function functionsAround(source: SourceText, row: number): Scope[] {
  return source.ancestors(row).flatMap((above) => {
    const name = definedAt(source, above);
    return name === undefined ? [] : { name, row: above };
  });
}

const CLASS =
  /\b(?:class|struct|object|actor|extension|defmodule|module|impl(?:<.*?>)?(?: \S+ for)?) +(?:\w+(?:\.|::))*([A-Z]\w*)|^func \(\w+ \*?(\w+)/;

/** The class or the receiver's type that a row belongs to. */
export function classAround(source: SourceText, row: number): string | undefined {
  return [row, ...source.ancestors(row)]
    .map((each) => CLASS.exec(source.code[each] ?? "")?.findLast(Boolean))
    .find(Boolean);
}

/** `waitForPort` and `wait_for_port` both give `wait for port`. */
export function asPhrase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .trim()
    .toLowerCase();
}

/** The words of the name of the function that a site is in. */
export function purposeOf({ source, row }: Site): string {
  return asPhrase(functionsAround(source, row)[0]?.name ?? "");
}

/** The rows above that open the calls and lists which a row continues, innermost first. */
export function openersOf(source: SourceText, row: number): number[] {
  const ancestors = source.ancestors(row);
  const end = ancestors.findIndex(
    (above) => !/(?:[([,+=\\%]|[=(,:\]]\s*[\w.&]*\{|\]\w+\{|=>)$/.test(source.code[above] ?? ""),
  );
  return ancestors.slice(0, end < 0 ? 4 : Math.min(end, 4));
}

const UNDOES = expression()`\b${WORDS.undoes}\b|^(?:is|has|check|verify)\b(?! and)`;

/** Not in a function that removes, stops or only asks about the thing. */
export function creates(site: Site): boolean {
  const purpose = purposeOf(site);
  // `installCleanupJob` creates, whatever the job does.
  if (/(?:^|\band )(?:install|enable|set ?up|register|start|schedule)\b/.test(purpose)) return true;
  if (/^uninstall\b/.test(nameOfFile(site.source))) return false;
  // A coding agent has an event named Stop.
  return !UNDOES.test(purpose.replace("stop hook", ""));
}

/** The words of the file's name, without its extension. */
export function nameOfFile({ path }: SourceText): string {
  return asPhrase(path.slice(path.lastIndexOf("/") + 1).replace(/\.\w+$/, ""));
}

const MOST_CALLS = 20;

/** The functions of this file that some code calls, with brackets or as a shell command. */
export function helpersCalled(source: SourceText, code: string): Scope[] {
  return [...new Set(code.match(/\b\w+(?=\()|(?<=^[ \t]{0,40})\w+(?=$| ["$~\w])/gm))]
    .slice(0, MOST_CALLS)
    .flatMap((name) => {
      const row = source.uses(name).findLast((at) => definedAt(source, at) === name);
      return row === undefined ? [] : { name, row };
    });
}

/** A start that does not follow a stop of the same thing in its function, which would make it a restart. */
export function firstStart({ source, row }: Site): boolean {
  const thing = /\bstart(_?\w+)\(/i.exec(source.line(row))?.[1];
  const scope = functionsAround(source, row)[0];
  if (thing === undefined || !scope) return true;
  return !source
    .between(scope.row, row - 1)
    .toLowerCase()
    .includes(`stop${thing.toLowerCase()}(`);
}

/** An entry of a list or map that is named for the jobs which it holds. */
export function inJobTable({ source, row }: Site): boolean {
  const names = asPhrase(
    openersOf(source, row)
      .map((above) => source.line(above))
      .join(" "),
  );
  return (
    /\b(?:jobs|tasks|schedule[sd]|cron(?:s|tab|jobs)?|beat|periodic|recurring|automations|routines)\b/.test(names) &&
    !/\b(?:presets?|options?|examples?|samples?|mock|demo|interface|type|class|struct|schema)\b/.test(names)
  );
}

/** A setting of a class or a value that is named as a job. */
export function inJob({ source, row }: Site): boolean {
  const names = [
    classAround(source, row),
    ...[row, ...openersOf(source, row)].map((each) => /[\w.]+(?=[({]|<\w+>\()/.exec(source.code[each] ?? "")?.[0]),
  ];
  const phrases = names.flatMap((name) => (name === undefined ? [] : asPhrase(name)));
  return (
    phrases.some((phrase) => /\b(?:job|task|worker|cron|schedule)$/.test(phrase)) &&
    !phrases.some((phrase) =>
      /\b(?:get|find|update|parse|validate|config|settings|form|schema|dto|request|response)\b/.test(phrase),
    )
  );
}

/** A call that is told how often to run. One that passes on its own function's parameter is only plumbing. */
export function givenPeriod({ source, row, column }: Site): boolean {
  const call = source.code.slice(row, source.blockEnd(row) + 1).join("\n");
  const periods = call
    .slice(call.indexOf("(", column))
    .split(/\W+/)
    .filter((word) => /\b(?:interval|cron|every|period|frequency|hourly|daily|weekly)\b/.test(asPhrase(word)));
  const signature = source.line(functionsAround(source, row)[0]?.row ?? -1).split(/\W+/);
  return periods.length > 0 && !periods.some((word) => signature.includes(word));
}
