// Reads registry/persistence/, where expressions are written as lists, into the form that a registry's own patterns have.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { keywordsOf } from "./keywords.ts";

const folder = new URL("../registry/persistence/", import.meta.url);
const WORDS_FILE = "words.yml";
const EXPRESSIONS = ["match", "unless", "near", "unless_near", "file", "under"];

function read(file: string): unknown {
  return parse(readFileSync(new URL(file, folder), "utf8"));
}

function expressionOfWord(word: string): string {
  return word.replace(/[.+?^$|()[\]{}\\]/g, "\\$&").replaceAll("*", "\\w*");
}

/** Each list as one group of alternatives. */
export function readWords(): Record<string, string> {
  const lists = Object.entries(read(WORDS_FILE) as Record<string, string | string[]>);
  return Object.fromEntries(
    lists.map(([name, list]) => {
      const entries = Array.isArray(list) ? list : list.split(/,\s+/).map(expressionOfWord);
      return [name, `(?:${entries.join("|")})`];
    }),
  );
}

/** `alternatives` is our own: the length of each alternative of `match`, and the text that it needs. */
export function readPatterns(): Record<string, unknown>[] {
  const words = readWords();
  let groups = 0;
  const expand = (alternatives: unknown): string =>
    [alternatives]
      .flat()
      .join("|")
      .replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
        if (!words[name]) throw new Error(`${WORDS_FILE} has no list named ${name}.`);
        return words[name];
      })
      // Node 20 allows a group's name only once, even in another alternative.
      .replace(/\(\?<(name|detail)>/g, (_, name: string) => `(?<${name}$${String(groups++).padStart(4, "0")}>`);
  return readdirSync(folder)
    .filter((file) => file !== WORDS_FILE)
    .sort()
    .flatMap((file) => read(file) as Record<string, unknown>[])
    .map((pattern) => ({
      alternatives: [pattern.match]
        .flat()
        .map(expand)
        .map((source) => [source.length, ...(keywordsOf(source, pattern.in === "command") ?? [])]),
      ...pattern,
      ...Object.fromEntries(EXPRESSIONS.flatMap((field) => (pattern[field] ? [[field, expand(pattern[field])]] : []))),
    }));
}
