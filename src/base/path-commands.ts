export type Shell = "posix" | "cmd";

const PLACEHOLDER = /"\{path\}"|'\{path\}'|\{path\}/g;

/** A path as one word of a shell command, or nothing where that shell has no safe way to say it. */
function shellWord(path: string, shell: Shell): string | undefined {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (/^[\w./-]+$/.test(word)) return word;
  if (shell === "posix") return `'${word.replaceAll("'", "'\\''")}'`;
  return /["%!\r\n]/.test(word) ? undefined : `"${word}"`;
}

export function fillPath(command: string, path: string, shell: Shell): string | undefined {
  const word = shellWord(path, shell);
  return word === undefined ? undefined : command.replace(PLACEHOLDER, () => word);
}

/** Inside a longer quoted string, or backticks, no quoting of ours would keep a file's name from being run. */
export function hasQuotedPlaceholder(command: string): boolean {
  const pieces = command.match(/\\.|"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`/gs) ?? [];
  return pieces.some((piece) => piece.includes("{path}") && !/^(["'])\{path\}\1$/.test(piece));
}
