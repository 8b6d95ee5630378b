// What a child process, a hook or a script runs.
import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { shellCommands } from "../../base/shell.ts";
import { isProgram } from "../file-kinds.ts";
import { functionsAround } from "../judgements/scope.ts";
import { shellCommandAt } from "../judgements/shell.ts";
import { indentOf, type Site } from "../source.ts";
import { expression, WORDS } from "../words.ts";
import type { Facts } from "./facts.ts";
import { argumentsAt, filledIn, isTelling, unquoted, valueOf } from "./values.ts";

const PLUMBING = expression()`^(?:${WORDS.shellSettings}|${WORDS.shellPlumbing}|\W+|\$\(.*|.*husky\.sh)$`;
const MOST_COMMANDS = 3;
const LONGEST_SCRIPT = 10_000;

/** The commands of a script that do its work, without those that only test, print and prepare. */
export function gistOf(script: string): string | undefined {
  if (/^(?:import|const|from|require|use) /m.test(script)) return undefined;
  const own = new Set(script.match(/^\s*(?:function )?[\w-]+(?= ?\(\))/gm)?.map((name) => name.trim()));
  const commands = unique(
    shellCommands(script.slice(0, LONGEST_SCRIPT))
      .filter(
        ({ words: [program = ":"], within }) =>
          !PLUMBING.test(program) && !own.has(program) && !within.includes("substitution"),
      )
      .map(({ words }) => words.slice(/^(?:s6-setuidgid|su-exec|gosu)$/.test(words[0] ?? "") ? 2 : 0))
      .map((words) => words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")),
  );
  return (
    [...commands.slice(0, MOST_COMMANDS), ...(commands.length > MOST_COMMANDS ? ["…"] : [])].join("; ") || undefined
  );
}

/** A script's line, or the string of a program that holds a command, without what only continues or quotes it. */
export function commandTextAt({ source, row, column }: Site): string {
  const line = source.line(row);
  const literal = isProgram(source.kind) ? source.literalAt(row, column) : undefined;
  const opening = literal?.row === row ? line.slice(literal.column) : "";
  const inQuotes = /^[a-z@$]?(["'`])((?:\\.|(?!\1).)* (?:\\.|(?!\1).)*)\1/.exec(opening)?.[2];
  return (inQuotes ?? line).trim().replace(/ [\\`]$/, "");
}

const SPAWN = /\b(?:spawn|fork|execa|Popen|create_subprocess_exec|Command(?:Context|::new)?|ProcessBuilder)\((?!\))/;
const RUNTIMES: Partial<Record<string, string>> = { "process.execPath": "node", "sys.executable": "python" };

/** One argument of a spawn as words of a command line. What the file does not spell out is `…`. */
function wordsOf(site: Site, written: string): string[] {
  const value = valueOf(site, written.replace(/^(?:str|String)\((.*)\)$/, "$1"));
  if (value.startsWith("["))
    return (value.slice(1, -1).match(/(?:"[^"]*"|'[^']*'|\([^()]*\)|[^,])+/g) ?? []).flatMap((item) =>
      // An item that names its own list, as in `[...args, "-v"]`, is not looked up again.
      /^\s*(?:$|\.{3}|[*[])/.test(item) || valueOf(site, item.trim()).startsWith("[") ? [] : wordsOf(site, item.trim()),
    );
  if (unquoted(value) !== value) return [unquoted(value)];
  // A path that is put together ends in the file's name.
  const file = /(?:join\(.*| \/ )["']([\w./-]+)["']\)*$/i.exec(value)?.[1];
  return [RUNTIMES[value] ?? file ?? (/^[\w.]+(?:\(\))?$/.test(written) && isTelling(written) ? written : "…")];
}

function spawnedBy(site: Site): Facts {
  const { source, row, column } = site;
  if (source.literalAt(row, column)) return {};
  const first = Math.max(row - 25, functionsAround(source, row)[0]?.row ?? 0);
  const spawn = Array.from({ length: row - first + 1 }, (_, step) => row - step).find((each) =>
    SPAWN.test(source.line(each)),
  );
  // A command that is run to its end is another one.
  if (spawn === undefined || /\.(?:Run|Output|status|output)\(\)/.test(source.line(spawn))) return {};
  const call = { source, row: spawn, column: source.line(spawn).search(SPAWN) };
  const given = argumentsAt(call).filter((each) => !/^\{|^[\w*]+=|^\*\*|^ctx$|^opt\w*$/.test(each));
  const command = given
    .flatMap((each) => wordsOf(call, each))
    .join(" ")
    .replace(/…(?: …)+/g, "…");
  return /\w/.test(command) ? { detail: command } : { code: "" };
}

/** An interpreter's name would match other people's processes too. */
const INTERPRETER = /^(?:-|(?:\S*\/)?(?:python[\d.]*|node|bun|(?:ba)?sh|java|php|ruby)$)/;

/** The program that is left running. */
export function childOf(site: Site): Facts {
  const { source, row, column } = site;
  if (isProgram(source.kind)) return spawnedBy(site);
  const line = source.line(row);
  // A block or a quoted script has no program of its own, though it may end by becoming one.
  if (/^\s*(?:done\b|[)}'"] )/.test(line)) {
    const opener = source.ancestors(row - 1).find((above) => indentOf(source.line(above)) <= indentOf(line));
    const command = /^\s*(?:exec|while) .*/m.exec(source.between(opener ?? row, row).replace(/ *\\\n\s*/g, " "))?.[0];
    return { detail: command?.trim(), within: functionsAround(source, row)[0]?.name };
  }
  // What stands before `nohup` only wraps it, and what follows a pipe only filters its output.
  const own = /^(?:nohup|setsid) .*[^\\]$|^[^|]*(?= \| [^|]*&$)/.exec(
    line.slice(line[column] === "&" ? 0 : column),
  )?.[0];
  const words = (own ? shellCommands(own).at(-1) : shellCommandAt(site))?.words ?? [];
  const program = words
    .map((word) => unquoted(valueOf(site, filledIn(site, word))))
    .find((word) => !INTERPRETER.test(word));
  const name = program && posix.basename(program);
  return {
    name: /^(?!(?:tmux|screen|systemd-run|p?npm|yarn|run|disown|exit|true|start|__\w+__)$)\w[\w@.:-]*$/i.test(
      name ?? "",
    )
      ? name
      : undefined,
  };
}
