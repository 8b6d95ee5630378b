import { shellCommands, type ShellCommand } from "../../base/shell.ts";
import type { Site } from "../source.ts";

/** It stands for the site in the text that the shell reader is given, which keeps no columns. */
const MARK = "\uE000";
/** What stands before a command in a Makefile, a Dockerfile or YAML. */
const HOST_SYNTAX = /^[\s@-]*(?:(?:RUN|CMD|ENTRYPOINT)\s+|[\w.]+:\s+)?/;

/** The command of a script that holds a site, read over its continuation lines. */
export function shellCommandAt({ source, row, column }: Site): ShellCommand | undefined {
  const continues = (at: number): boolean => /[\\|]$/.test(source.line(at));
  let [first, last] = [row, row];
  while (first > row - 20 && continues(first - 1)) first--;
  while (last < row + 30 && (continues(last) || source.literalAt(last + 1, 0)?.heredoc === false)) last++;
  const line = source.line(row);
  // The mark goes inside a word, where it changes no punctuation.
  const at = line.slice(0, column + 1).search(/\w\W*$/) + 1;
  const lines = [
    ...source.text.slice(first, row),
    line.slice(0, at) + MARK + line.slice(at),
    ...source.text.slice(row + 1, last + 1),
  ];
  const script = lines
    .join("\n")
    .replace(HOST_SYNTAX, "")
    .replace(/^[\w|*"'-]+\) /, "");
  const marked = shellCommands(script).filter(({ text }) => text.includes(MARK));
  const innermost = marked.toSorted((a, b) => a.text.length - b.text.length)[0];
  if (!innermost) return undefined;
  // Read again without the mark, which would hide a wrapper's name.
  return {
    ...innermost,
    words: shellCommands(innermost.text.replace(MARK, "")).find(({ within }) => within.length === 0)?.words ?? [],
  };
}
