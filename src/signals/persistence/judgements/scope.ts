import type { Site, Source } from "../source.ts";

const KEYWORD =
  /^(?:if|elif|else|for|foreach|while|switch|catch|using|lock|with|match|when|return|func|function|synchronized|async|await|new)$/;
const BARE_DEFINITIONS = new Set(["c", "config", "csharp", "dart", "groovy", "java", "javascript", "shell"]);
const DEFINITIONS = [
  /\b(?:def|defp|fn|fun|func|function|sub)\s+(?:\([^()]*\)\s*)?(?:self\.)?([\w-]+)/i,
  /\b(\w+)\s*(?::=|[:=])\s*(?:async\s+)?(?:function\b|func\(|\([^()]*\)[^=]{0,60}=>)/,
  /^\s*(?:[\w<>[\]?*&:,]+\s+){0,6}[*&]?(?:\w+::)?([\w-]+)\s*\([^;]*$/,
];

/** The name of the function that a row begins to define. */
export function definedAt(source: Source, row: number): string | undefined {
  const line = source.code[row] ?? "";
  // Without a keyword, only the brace that follows tells a definition from a call.
  const opensBody =
    BARE_DEFINITIONS.has(source.kind.language) &&
    !/=>|->|\bfunction\b|^\W*(?:if|else|while|for|return|try|using|new)\b/.test(line) &&
    (/^[^.=]*\(.*\)[^()]*\{$/.test(line.trimEnd()) || /^\s*\{\s*$/.test(source.code[row + 1] ?? ""));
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
export function functionsAround(source: Source, row: number): Scope[] {
  return source.ancestors(row).flatMap((above) => {
    const name = definedAt(source, above);
    return name === undefined ? [] : { name, row: above };
  });
}

/** `waitForPort` and `wait_for_port` both give `wait for port`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .trim()
    .toLowerCase();
}

/** The words of the name of the function that a site is in. */
export function purposeOf({ source, row }: Site): string {
  return wordsOf(functionsAround(source, row)[0]?.name ?? "");
}

/** The rows above that open the calls and lists which a row continues, innermost first. */
export function openersOf(source: Source, row: number): number[] {
  const ancestors = source.ancestors(row);
  const end = ancestors.findIndex(
    (above) => !/(?:[([,+=\\%]|[=(,:\]]\s*[\w.&]*\{|\]\w+\{|=>)$/.test((source.code[above] ?? "").trimEnd()),
  );
  return ancestors.slice(0, end < 0 ? 4 : Math.min(end, 4));
}

/** Not in a function that removes, stops or only asks about the thing. */
export function creates(site: Site): boolean {
  return !/\b(?:uninstall|unregister|remove|delete|disable|stop|clean|cleanup|strip|purge|teardown|status|doctor|detect|validate|scan|audit|diagnose)\b|^(?:is|has|check|verify)\b(?! and)/.test(
    purposeOf(site),
  );
}
