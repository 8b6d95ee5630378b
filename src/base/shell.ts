// Enough of a shell's grammar to tell which programs a script starts. It expands nothing.

const TOKEN =
  /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\$\{\{[^}\n]{0,200}\}\}|\$\(dirname [^)\n]{0,80}\)|[^\s"';&|()`])+|[;&|()`]/g;
const LONGEST_LINE = 4000;
const PREFIXES = new Set(
  "! { if then else elif do while until time exec command sudo env nice timeout xvfb-run cross-env dotenv npx bunx uvx".split(
    " ",
  ),
);
/** Programs that run the rest of the line after one word of their own, as in `uv run pytest`. */
const LAUNCHERS =
  /^(?:(?:uv|poetry|pipenv|pdm|hatch|rye|pixi) run|(?:bundle|pnpm|npm|yarn|mise) exec|(?:pnpm|yarn) dlx)$/;

/** The lines of a script that do something, with continuations joined. */
export function scriptLines(script: string): string[] {
  return script
    .replace(/\\\r?\n/g, " ")
    .split("\n")
    .map((line) => line.slice(0, LONGEST_LINE).trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

/** Each command as its words, unquoted, starting at the program. */
export function commandsOf(script: string): string[][] {
  const commands: string[][] = [];
  for (const line of scriptLines(script)) {
    commands.push([]);
    for (const token of line.match(TOKEN) ?? []) {
      if (token.startsWith("#")) break;
      if (/^[;&|()`]$/.test(token)) commands.push([]);
      else commands.at(-1)?.push(token.replace(/"((?:[^"\\]|\\.)*)"|'([^']*)'/g, "$1$2"));
    }
  }
  return commands.map(fromProgram).filter((words) => words.length > 0);
}

function fromProgram(words: string[]): string[] {
  let start = 0;
  for (let word = words[0]; word !== undefined; word = words[start]) {
    if (LAUNCHERS.test(`${word} ${words[start + 1]}`)) start += 2;
    else if (PREFIXES.has(word) || /^\w+=|^-|^\d+[smh]?$/.test(word)) start++;
    else break;
  }
  return words.slice(start);
}
