import { expression, WORDS } from "../words.ts";
import { isScript } from "../file-kinds.ts";
import type { Site, SourceText } from "../source.ts";
import { isMessage } from "./messages.ts";
import { creates, functionsAround, helpersCalled, openersOf, asPhrase } from "./scope.ts";

const SHELL_WRITE = expression()`${WORDS.shellWrites}(?:"[^"]*|\S*)$`;
const CALL_WRITE = expression()`\b${WORDS.writingCalls}\b|\bappend\(true`;
const OPEN_TO_WRITE = /open\w*\(.*["'][wa][bt+]?["']/;
const PATH_WORDS =
  /path|file|dir|folder|join|resolve|expand|open|create|format|printf|target|dest|rc|profile|conf|plist|unit|hook|key|link|shortcut/i;
const LONGEST_HELPER = 60;
const ANSIBLE_WRITE =
  /\b(?:lineinfile|blockinfile|copy|template|get_url|write_files|file\.(?:managed|append)):|state: link|content:|- src:/;

const SET_ASIDE = expression()`\.${WORDS.setAside}\b`;
const COPY_TO_HOME = /\b(?:cp|ln|rsync) .* "?(?:~|\$\{?HOME\}?)\/?\.?"?\/?$/;

/** Whether the row writes to what stands at the column. An old row counts only when an added call reaches it. */
function writesAt(source: SourceText, row: number, column: number, isNewlyCalled = false): boolean {
  const isNew = (at: number): boolean => isNewlyCalled || (source.rows[at]?.changed ?? false);
  const line = source.line(row);
  const site = { source, row, column };
  const carried = source.line(row - 1).endsWith("\\") ? source.line(row - 1).slice(0, -1) : "";
  const before = (carried + line.slice(0, column)).slice(-300);
  if (source.kind.language === "yaml" && /^[\s-]*(?:dest|dst|path):|\b(?:dest|path)=/.test(line)) {
    const task = source.between(row - 5, row + 5);
    return ANSIBLE_WRITE.test(task) && !/state[:=] ?absent/.test(task);
  }
  if (SET_ASIDE.test(line.slice(column)) || /\bln .*\/dev\/null /.test(before) || !creates(site)) return false;
  if (SHELL_WRITE.test(before) || COPY_TO_HOME.test(line))
    return !/grep -\w*v/.test(source.between(row - 1, row)) && !isMessage(site) && isNew(row);
  // Of sed's commands, only these add a line.
  if (/\bsed\s.*-i/.test(before)) return /(?:[/$\d] ?[ai][ \\]|\\n|\\$)/.test(before) && isNew(row);
  if (isScript(source.kind)) return false;
  if (/^\s*\.open\(/.test(line)) return isNew(row) && /\.(?:append|write)\(true/.test(source.between(row - 4, row));
  return [row, ...openersOf(source, row).slice(0, 1)].some((each) => {
    const calls = asPhrase((source.code[each] ?? "").replace(/[.:]+/g, " "));
    const isWrite = CALL_WRITE.test(calls) || OPEN_TO_WRITE.test(source.line(each));
    return isWrite && isNew(each) && !/\b(?:console|stdout|stderr|output)\b/.test(calls);
  });
}

/** Whether an added row hands a value to a helper of this file, which writes to one of its parameters. */
function isWrittenByHelper(source: SourceText, row: number): boolean {
  if (!source.rows[row]?.changed || !creates({ source, row, column: 0 })) return false;
  return helpersCalled(source, source.code[row] ?? "").some((helper) => {
    if (helper.row === row || /backup|save|log/i.test(helper.name)) return false;
    const body = source.block(helper.row);
    const parameters: string[] = isScript(source.kind)
      ? ["1", "2", ...(body.match(/\b\w+(?==["{$]{1,3}\d)/g) ?? [])]
      : (source
          .line(helper.row)
          .split(helper.name)[1]
          ?.match(/(?<=[(,] ?)\w+/g) ?? []);
    const lead = isScript(source.kind) ? /(?<=\$\{?)\w+/g : /(?<=\(&?)\w+|\w+(?=\.(?:write_text|open)\()/g;
    return body.split("\n", LONGEST_HELPER).some((line, step) =>
      [...line.matchAll(lead)]
        .filter(([word]) => step > 0 && parameters.includes(word))
        .slice(0, 4)
        .some(({ index }) => writesAt(source, helper.row + step, index, true)),
    );
  });
}

/** What a call returns is not its argument, unless the names on the line say that it is a path or a file. */
function passesOn(source: SourceText, row: number): boolean {
  const [, receiver, callee] = /(\w+)(?:, \w+)? ?:?= ?(?:await )?([\w.:]+)\(/.exec(source.code[row] ?? "") ?? [];
  return callee === undefined || PATH_WORDS.test(`${receiver} ${callee}`);
}

/** The variables and functions that take their value from a row. */
function receiversOf(source: SourceText, row: number): string[] {
  const chain = /^\s*\./.test(source.line(row)) ? source.ancestors(row).slice(0, 1) : [];
  const lines = [row, ...chain, ...openersOf(source, row)].map((each) => source.line(each));
  const names = lines.flatMap(
    (line) =>
      /\bfor(?:each)?\s*\(?(?:const |let |var |_, )?\$?(\w+)\s+(?:in|of|:=)\s/.exec(line)?.[1] ??
      /(\w+)(?:, \w+)?\s*(?:: [\w<>[\]|& ]{1,40})?[:+?]?=(?![=>~])/.exec(line)?.[1] ??
      /(\w+)\.(?:push|append|add)\(/i.exec(line)?.[1] ??
      [],
  );
  const yields = names.length === 0 || lines.some((line) => /\breturn\b/.test(line));
  const scope =
    yields && !/^\s*(?:if|elif|while|\[)/.test(lines[0] ?? "") ? functionsAround(source, row)[0] : undefined;
  return scope ? [...names, scope.name] : names;
}

const MOST_STEPS = 4;
const MOST_NAMES = 12;

/** Whether added code writes to the path that stands here, directly or through variables and helpers. */
export function written({ source, row, column }: Site): boolean {
  if (writesAt(source, row, column) || isWrittenByHelper(source, row)) return true;
  const seen = new Set<string>();
  let rows = [row];
  for (let step = 0; step < MOST_STEPS; step++) {
    const names = rows.flatMap((each) => receiversOf(source, each).map((name) => ({ name, from: each })));
    rows = [];
    for (const { name, from } of names) {
      if (seen.has(name) || seen.size === MOST_NAMES) continue;
      seen.add(name);
      // A local variable of the same name in another function is another variable.
      const scope = functionsAround(source, from)[0];
      const isLocal = scope && scope.name !== name && name !== name.toUpperCase();
      const [first, last] = isLocal ? [from, source.blockEnd(scope.row)] : [0, Infinity];
      for (const use of source.uses(name).filter((at) => at !== from && at >= first && at <= last)) {
        const columns = [...source.line(use).matchAll(/\w+/g)].filter(([word]) => word === name).slice(0, 4);
        if (columns.some(({ index }) => writesAt(source, use, index)) || (step === 0 && isWrittenByHelper(source, use)))
          return true;
        if (rows.length < MOST_NAMES && passesOn(source, use)) rows.push(use);
      }
    }
  }
  return false;
}

/** Whether this very line writes to the variable that stands here. */
export function writtenHere({ source, row, column }: Site): boolean {
  return writesAt(source, row, column);
}

const FILE_WRITE =
  /write_?(?:file|text|json|all|atomic|settings)|atomic_?write|\bfs::write|\.write\(|json\.dump\(|\bsave\w*\(|Set-Content|Out-File|> ?"?\$|> ?\S+\.json/i;

/** The file writes some file. This suits settings, which are built in one place and saved in another. */
export function savesFile({ source }: Site): boolean {
  return source.find(FILE_WRITE) !== null;
}
