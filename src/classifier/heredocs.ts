import { groupBy } from "../base/collections.ts";
import type { Language } from "./file-kinds.ts";

/** Row indexes. The body lies between the two. */
export interface Heredoc {
  opener: number;
  closer: number;
}

const SHELL = /(?<!<)<<[-~]?\s?["'\\]?([A-Za-z_][\w-]*)/;
const OPENERS: Partial<Record<Language, RegExp>> = {
  config: SHELL,
  docker: SHELL,
  php: /<<<\s?["']?(\w+)/,
  powershell: /@(["'])\s*$/,
  ruby: /<<[-~]?["']?([A-Z_]+)/,
  shell: SHELL,
  terraform: SHELL,
  yaml: SHELL,
};

/** Prism searches to the end of the text for each opener, and takes the redirection after one for part of the body. */
export function findHeredocs(lines: readonly string[], language: Language): Heredoc[] {
  const opening = OPENERS[language];
  if (!opening) return [];
  let closers: Map<string | undefined, number[]> | undefined;
  const found: Heredoc[] = [];
  for (let row = 0; row < lines.length; row++) {
    const line = lines[row] ?? "";
    const word = opening.exec(line)?.[1];
    if (word === undefined || /^\s*#/.test(line)) continue;
    closers ??= groupBy([...lines.keys()].reverse(), (each) =>
      /^\s*(?:([\w-]+)[;,)"'\s]*$|(["'])@)/.exec(lines[each] ?? "")?.findLast(Boolean),
    );
    const rows = closers.get(word) ?? [];
    while ((rows.at(-1) ?? Infinity) <= row) rows.pop();
    const closer = rows.at(-1);
    if (closer === undefined) continue;
    found.push({ opener: row, closer });
    row = closer;
  }
  return found;
}
