// What a patch shows about an added line, as named signs for the model to weigh. Training reads them from here too.
import type { DiffLine } from "../../snapshot/diff.ts";
import { isProgram, isScript, type FileKind } from "../file-kinds.ts";
import { indentOf } from "../source.ts";
import { familiesOf, familyOf, wordsOf } from "./vocabulary.ts";

/** Each sign with its strength. */
export type Signs = Map<string, number>;

/** Comments and messages start nothing, but say what the lines beside them are for. */
export const PROSE =
  /^\s*(?:#(?!\[)|\/\/|\/?\*|"""|-- |(?:\w+[.:]+)*(?:_?log|console|print|echo|info|debug|warn|error|fmt\.[EP])\w*\b[^>|]*$)/i;
const STRING = /"[^"]*"|'[^']*'|`[^`]*`/g;
const CALL = /(?:(\w+)(?:\(\))?[?!]?(?:\.|::|->))?\b(\w+)(?:<[\w., ]*>)?\(/g;
const NAME = /\w{2,}/g;

/** The first that fits is the line's. */
const SHAPES = Object.entries({
  import: /^(?:import|from|use|using|package|namespace)\b|^"[\w./-]+"$/,
  type: /^(?:\w+ )*(?:class|interface|type|struct|enum|impl|module) /,
  define:
    /^(?:[\w()]+ )*(?:def|fn|fun|func|function) |^(?:public|private|protected|internal|void) [^=]*\(|^\w+ ?\(\) ?\{/,
  loop: /^(?:while|for|loop)\b/,
  branch: /^(?:\} )?(?:else )?(?:if|elif|case)\b(?!.* :?= )/,
  decorator: /^@/,
  launch: /^go |(?:spawn|create_task|Thread|Task\.Run)\(| &$/,
  call: /^(?:await |void |_ = )?[\w.:>$?-]+(?:<.*>)?\(/,
  result: /=.*\w\(/,
  return: /^return\b/,
  setting: /^["\w.-]+ ?[:=]/,
});

/** A program's line with nothing in its strings. In a script, a string may be a command. */
function codeOf(line: string, kind: FileKind): string {
  return isProgram(kind) ? line.replace(STRING, '""') : line;
}

/** The signs that cost least, by which most lines are ruled out. */
export function ownSigns(line: string, kind: FileKind): Signs {
  const signs: Signs = new Map();
  const code = codeOf(line, kind);
  const shape = SHAPES.find(([, test]) => test.test(code.trim()))?.[0] ?? "other";
  const style = isProgram(kind) ? "program" : isScript(kind) && !/yaml|config/.test(kind.language) ? "script" : "data";
  const words = wordsOf(code);
  signs.set(`${shape} in ${style}`, 1);
  for (const word of words) signs.set(`word ${word}`, 1);
  for (const family of familiesOf(words)) signs.set(`${shape} ~${family}`, 1).set(`${style} ~${family}`, 1);
  return signs;
}

function addWords(signs: Signs, place: string, words: Iterable<string>, strength: number): void {
  const distinct = new Set(words);
  // Each word of a long text says less.
  const each = strength / Math.sqrt(Math.max(1, distinct.size / 8));
  for (const word of distinct) signs.set(`${place} ${word}`, each);
  for (const family of familiesOf(distinct)) signs.set(`${place} ~${family}`, 0.8);
}

function addPairs(signs: Signs, place: string, words: readonly string[]): void {
  const families = familiesOf(words);
  for (const [index, one] of families.entries())
    for (const other of families.slice(index + 1)) signs.set(`${place} ~${one} ~${other}`, 0.7);
}

function addCalls(signs: Signs, code: string, oldNames: ReadonlySet<string>): void {
  for (const { 0: call, 1: receiver = "", 2: name = "", index } of code.matchAll(CALL)) {
    const [verb, ...object] = wordsOf(name);
    if (verb === undefined) continue;
    const noun = object.length > 0 ? object : wordsOf(receiver);
    const action = familyOf(verb) ?? "other";
    signs.set(`${object.length > 0 ? "verb" : "method"} ${verb}`, 1).set(`verb ~${action}`, 1);
    signs.set(`noun ${noun.at(-1) ?? "none"}`, 1);
    for (const family of familiesOf(noun)) signs.set(`verb ~${action} noun ~${family}`, 1);
    for (const family of familiesOf(wordsOf(code.slice(index + call.length))))
      signs.set(`verb ~${action} given ~${family}`, 0.7);
    if (oldNames.has(name)) signs.set("call was removed", 1.5);
  }
}

function shareIn(items: readonly string[], others: ReadonlySet<string>): number {
  return items.filter((item) => others.has(item)).length / Math.max(1, items.length);
}

/** How alike a line is to the likest of some others, from 0 to 1. */
function likeness(names: ReadonlySet<string>, others: readonly ReadonlySet<string>[]): number {
  return others.reduce((most, other) => {
    const shared = shareIn([...names], other) * names.size;
    return Math.max(most, shared / Math.max(1, names.size + other.size - shared));
  }, 0);
}

function namesIn({ text }: Pick<DiffLine, "text">): Set<string> {
  return new Set(text.match(NAME));
}

function wordsIn(lines: readonly DiffLine[]): string[] {
  return lines.flatMap(({ text }) => wordsOf(text));
}

const MOST_COMPARED = 300;
const REACH = 60;
const MOST_INSIDE = 25;

/** Gives the signs of a file's added lines, each by its hunk and its place there. */
export function signsReader(
  path: string,
  kind: FileKind,
  hunks: readonly DiffLine[][],
): (hunk: readonly DiffLine[], at: number) => Signs {
  const all = hunks.flat();
  const added = all.filter((line) => line.kind === "added");
  const removed = all.filter((line) => line.kind === "removed" && !PROSE.test(line.text)).slice(0, MOST_COMPARED);
  const oldLines = removed.map(namesIn);
  const oldNames = new Set(oldLines.flatMap((names) => [...names]));
  const oldWords = new Set(wordsIn(removed));

  const ofFile: Signs = new Map([
    [`language ${kind.language}`, 0.5],
    [`format ${kind.format ?? "none"}`, 1],
    ["new file", Number(added.length === all.length)],
    ["size", Math.log(added.length + 1) / 3],
    ["rewritten", (2 * removed.length) / (removed.length + added.length)],
  ]);
  addWords(ofFile, "path", wordsOf(path.replace(/\.\w+$/, "")).slice(-4), 0.5);

  return (hunk, at) => {
    const text = hunk[at]?.text ?? "";
    const signs = new Map([...ofFile, ...ownSigns(text, kind)]);
    const code = codeOf(text, kind);
    const words = wordsOf(code);
    words.slice(1).forEach((word, index) => signs.set(`words ${words[index]} ${word}`, 0.7));
    addPairs(signs, "words", words);
    addCalls(signs, code, oldNames);
    if (code !== text) addWords(signs, "string", wordsOf(text.match(STRING)?.join() ?? ""), 0.5);
    if (/[\d*] \* \*/.test(text)) signs.set("cron expression", 2);

    // What is moved or edited starts nothing new, and what is like its neighbours is one more entry.
    const names = namesIn({ text });
    const neighbours = hunk.slice(Math.max(0, at - 8), at + 8).filter((line) => line.kind === "context");
    signs.set("names were removed", 2 * shareIn([...names], oldNames));
    signs.set("cues were removed", 2 * shareIn(words.filter(familyOf), oldWords));
    signs.set("like a removed line", 2 * likeness(names, oldLines) ** 2);
    signs.set("like a neighbour", 2 * likeness(names, neighbours.map(namesIn)));

    const isKept = (line: DiffLine): boolean => line.kind !== "removed" && /\w/.test(line.text);
    const above = hunk
      .slice(Math.max(0, at - REACH), at)
      .filter(isKept)
      .reverse();
    const below = hunk.slice(at + 1, at + REACH).filter(isKept);
    const near = [...above.slice(0, 3), ...below.slice(0, 3)];
    const prose = wordsIn(near.filter((line) => line.kind === "added" && PROSE.test(line.text)));
    addWords(signs, "prose", prose, 0.7);
    addPairs(signs, "prose", prose);
    addWords(signs, "near", wordsIn(near.filter((line) => !PROSE.test(line.text))), 0.3);

    let depth = indentOf(text);
    const end = below.findIndex((line) => indentOf(line.text) <= depth);
    addWords(signs, "inside", wordsIn(below.slice(0, end < 0 ? undefined : end).slice(0, MOST_INSIDE)), 0.3);
    const around = above.filter((line) => {
      const opens = indentOf(line.text) < depth && !PROSE.test(line.text);
      if (opens) depth = indentOf(line.text);
      return opens;
    });
    addWords(signs, "around", wordsIn(around), 0.4);
    return signs;
  };
}
