import type { ShellCommand } from "../../base/shell.ts";
import { unwrap } from "../../base/shell-wrappers.ts";
import { anyWord, expression, WORDS } from "../words.ts";
import { isProgram, isScript } from "../file-kinds.ts";
import { indentOf, type Literal, type Site, type SourceText } from "../source.ts";
import { isWebComponent } from "./interface.ts";
import { shellCommandAt } from "./shell.ts";
import { definedAt, helpersCalled, openersOf, purposeOf, asPhrase } from "./scope.ts";

/** Words of the calls and names that show text to people, or only compare it. */
const SHOWS = expression("g")`\b(?:${WORDS.shows}|${WORDS.compares})\b`;
/** Words of those that run text or save it. */
const ACTS = anyWord(WORDS.acts, "g");

const SHELL_PRINTER = expression(
  "i",
)`^${WORDS.shellPrinters}$|^(?!run|try|exec)(?:\w*[_-])?${WORDS.printerParts}(?:$|[_-])`;
const SAVES =
  /(?<![-=<\d])>>?\s*(?!&|\/dev\/)["'$~/\w.%]|\|\s*(?:sudo\s+(?:-\S+\s+)*)?(?:\$\S+\s+)?(?:tee|crontab|at|(?:ba)?sh|kubectl|ssh|out-file|(?:add|set)-content)\b/i;
const PROSE_KEY = expression("i")`(?:^|\.)${WORDS.proseKeys}$`;
const COMMAND_KEY = /(?:^|\.)(?:scripts|command|cmd|args|run|inline|exec|\w+Command)(?:\.|$)/;

/** Whether a `{ …; } > file` group or a subshell around the row saves what it prints. */
function isInSavedGroup(source: SourceText, row: number): boolean {
  const depth = indentOf(source.line(row));
  const closer = source.text.slice(row + 1, row + 30).find((line) => line.trim() && indentOf(line) < depth) ?? "";
  return /^\s*[})]/.test(closer) && SAVES.test(closer);
}

/** Whether a command's output goes to a file or to a program that acts on it. */
function isSaved(command: ShellCommand | undefined): boolean {
  if (!command) return false;
  const { redirections, pipedTo } = command;
  const isToFile = redirections.some(
    ({ operator, target }) => /^[1&]?>>?$/.test(operator) && !/^(?:&|\/dev\/)/.test(target),
  );
  return isToFile || (pipedTo?.words.some((word) => CONSUMER.test(word)) ?? false) || isSaved(pipedTo);
}

const CONSUMER = /^(?:tee|crontab|at|(?:ba)?sh|kubectl|ssh|out-file|(?:add|set)-content)$/i;
const RUNS_ARGUMENT =
  /\beval\b|\b(?:sh|bash|su|ssh|sudo)\b.*\$|(?:^|[;&|]|(?<!=)\(|\b(?:if|then|do|!)) *"?\$(?:[@*\d]|\{?\w*(?:cmd|command))|Invoke-Expression|\bcrontab\b|>>? *"?\$(?!\{?\w*(?:log|report))/im;

/** Whether the script defines this function, and does not run or save what it is given. */
function onlyReports(source: SourceText, name: string): boolean {
  const row = source
    .uses(name.split("-")[0] ?? name)
    .find((at) => definedAt(source, at) === name || source.line(at).startsWith(`${name}()`));
  if (row === undefined) return false;
  const body = source.block(row);
  return !RUNS_ARGUMENT.test(body) && /\b(?:echo|printf|Write-\w+)\b|\+=/.test(body);
}

/** Whether the shell command that holds a column prints it, or searches for it. */
function isPrinted(source: SourceText, row: number, column: number): boolean {
  const command = shellCommandAt({ source, row, column });
  if (!command) return false;
  const [program] = command.words;
  if (program === undefined)
    return /^(?:\w+ )?\w*(?:msg|message|help(?!er)|usage|hint|pattern|desc|fix)\w*\+?=/i.test(command.text);
  const isQuoted = source.literalAt(row, column) !== undefined;
  if (!SHELL_PRINTER.test(program)) return isQuoted && onlyReports(source, program);
  // A step takes a label, and then the command that it runs.
  if (/^(?:step|gum spin) .*["'] /.test(command.text) && !isQuoted) return false;
  if (!/^(?:echo|printf|write-output)$/i.test(program)) return true;
  // Printing a lone path is how a shell function returns one.
  if (/\becho ["']?[$~][^\s>|]*\/[^\s>|]+(?: *;;)?$/.test(source.line(row))) return false;
  return !isSaved(command) && !isInSavedGroup(source, row);
}

function isScriptMessage(site: Site, literal: Literal | undefined): boolean {
  const { source, row, column } = site;
  if (literal?.heredoc) {
    const opener = source.line(literal.row);
    const isShown = /^\s*(?:cat|:|echo|write-\w+)\s/i.test(opener) && !SAVES.test(opener.replace(/<<-?/, ""));
    // A function that prints a unit or a script is called for its output.
    if (
      isShown &&
      !/\b(?:generate|gen|render|emit|template|unit|plist|content|write)\b/.test(
        purposeOf({ ...site, row: literal.row }),
      )
    )
      return true;
    if (/usage|help(?!er)|message|readme|\.md\b/i.test(opener)) return true;
  } else if (literal && literal.row < row && isPrinted(source, literal.row, literal.column)) return true;
  return isPrinted(source, row, column);
}

function lastIndexOf(expression: RegExp, text: string): number {
  return [...text.matchAll(expression)].at(-1)?.index ?? -1;
}

function isProgramMessage(site: Site, literal: Literal): boolean {
  const { source } = site;
  const keyed = (row: number, end?: number): string => {
    const key = /["']([\w -]+)["']\s*(?::|=>)[^,]*$/.exec(source.line(row).slice(0, end).slice(-80))?.[1] ?? "";
    return `${source.code[row]?.slice(0, end)} ${key}`;
  };
  const above = openersOf(source, literal.row).map((row) => keyed(row));
  const lead = asPhrase(
    [...above.reverse(), keyed(literal.row, literal.column)]
      .join(" ")
      .replace(/\s+/g, " ")
      .replace(/([A-Z]+)([A-Z][a-z])/g, "$1 $2"),
  );
  const [shows, acts] = [lastIndexOf(SHOWS, lead), lastIndexOf(ACTS, lead)];
  if (shows > acts || /(?:[=!]=|\bcase|\bwhen) ?$/.test(lead) || /fprint\w* ?\( ?(?:os|std|w\b|out|cmd)/.test(lead))
    return true;
  if (/^[^"]*"[^"]*" (?:not )?in /.test(source.code[literal.row]?.slice(literal.column) ?? "")) return true;
  // The file's own helper that only collects or prints what it is given.
  const helper = helpersCalled(
    source,
    [...openersOf(source, literal.row), literal.row].map((row) => source.code[row]).join("\n"),
  ).find(({ row }) => row !== literal.row && row !== openersOf(source, literal.row)[0]);
  const body = helper && asPhrase(source.code.slice(helper.row + 1, source.blockEnd(helper.row) + 1).join(" "));
  if (
    acts < 0 &&
    body &&
    lastIndexOf(SHOWS, body) >= 0 &&
    lastIndexOf(ACTS, body) < 0 &&
    !/write|open|copy|link|\bset/.test(body)
  )
    return true;
  return (
    acts < 0 &&
    /\b(?:help|usage|hints?|instructions|caveats|print|explain|describe)\b/.test(
      purposeOf({ ...site, row: literal.row }),
    )
  );
}

/** A string that is a whole unit or plist, and is kept or returned rather than printed on the spot. */
function isDefinition(site: Site, literal: Literal): boolean {
  const { source } = site;
  const opener = source.line(literal.row);
  const text = `${opener.slice(literal.column)}\n${source.line(literal.row + 1)}`;
  if (!/^[fr]?[\s"'`\\]*(?:\[(?:Unit|Service)\]|<\?xml|<plist)/.test(text)) return false;
  return (
    /^[^(]*\w ?:?=/.test(opener.slice(0, literal.column)) ||
    /\b(?:service|systemd|launchd)\b/.test(literal.heredoc ? purposeOf({ ...site, row: literal.row }) : "")
  );
}

/** Text that is shown to people, searched for or listed, and so starts nothing. */
export function isMessage(site: Site): boolean {
  const { source, row, column } = site;
  const literal = source.literalAt(row, column);
  const { language } = source.kind;
  if (isWebComponent(source.path)) return true;
  if (language === "yaml" && PROSE_KEY.test(source.keysAt(row, column))) return true;
  if (literal && literal.row < row && isDefinition(site, literal)) return false;
  if (isScript(source.kind)) return isScriptMessage(site, literal);
  if (!literal) return false;
  if (language === "json") return !COMMAND_KEY.test(source.keysAt(row, column));
  // A command after a prompt is for the reader to type.
  if (literal.row < row && /^\s*\$ /.test(source.line(row))) return true;
  // A long string may be a script, with messages of its own.
  return isProgramMessage(site, literal) || (literal.row < row && isPrinted(source, row, column));
}

const WRAPPER = expression()`^${WORDS.commandWrappers}$`;
const RUNS_COMMANDS =
  /exec|spawn|subprocess|\bsystem\b|popen|command|process|shell|\brun\w*\(|\bsh\b|sudo|#!\/|%x|`|provision|user_?data/i;

/** Whether a command could begin here: not in the middle of a sentence, nor in a program that runs nothing. */
export function standsAsCommand({ source, row, column }: Site): boolean {
  const literal = source.literalAt(row, column);
  const line = source.line(row);
  if (isProgram(source.kind) && !source.find(RUNS_COMMANDS)) return false;
  if (!literal) return !/^\s*(?:Description|Comment|Documentation)=/.test(line);
  const before = line.slice(literal.row === row ? literal.column + 1 : 0, column);
  // Only a command that is shown is indented within its quotes.
  if (literal.row === row && /^ {2,}(?:sudo )?$/.test(before) && isProgram(source.kind)) return false;
  if (
    /(?:\w: +|\w \\?['`]|^\s*(?:\d\.|\$) +)(?:sudo )?$/.test(before.slice(-40)) &&
    !/-\w*c '$|(?:command|cmd|run): /i.test(before)
  )
    return false;
  if (/^[^"'`;|&]*\b(?:failed|succeeded|error:|returned|exited)/.test(line.slice(column))) return false;
  const all = (before.split(/[;&|("'=]|\\n/).at(-1) ?? "").trimStart().split(/\s+/);
  const words = all.slice(unwrap(all).start);
  return words.every(
    (word, index) =>
      !/^[A-Za-z][a-z]+[,.]?$/.test(word) ||
      WRAPPER.test(word) ||
      /^(?:-|su$|ssh$)/.test(words[index - 1] ?? "") ||
      index === words.length - 1,
  );
}
