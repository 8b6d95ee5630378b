// Embeds the persistence patterns without their examples, and the few rules of each Prism grammar that find comments
// and strings. Both stay text until a file needs them, so that start-up pays for neither.
import Prism from "prismjs";
import loadLanguages from "prismjs/components/index.js";
import type { Modules } from "../generate.ts";
import { readPatterns, readWords } from "../persistence-data.ts";

/** Our name for each language that Prism has a grammar for, and Prism's. */
const GRAMMARS = {
  c: "cpp",
  csharp: "csharp",
  dart: "dart",
  elixir: "elixir",
  go: "go",
  groovy: "groovy",
  java: "java",
  javascript: "javascript",
  json: "json",
  kotlin: "kotlin",
  lua: "lua",
  nix: "nix",
  php: "php",
  powershell: "powershell",
  python: "python",
  ruby: "ruby",
  rust: "rust",
  shell: "bash",
  swift: "swift",
  terraform: "hcl",
  toml: "toml",
  xml: "markup",
};

function roleOf(token: string, id: string): "comment" | "string" | "key" | undefined {
  // JSON's rule for strings skips keys, and would pair their closing quotes with the next opening ones.
  if (id === "json" && token === "property") return "key";
  // A regular expression names things without doing them, as a comment does.
  if (/^(?:comment|doc|regex|regex-literal)$/.test(token)) return "comment";
  return /string(?!-property)|^char$|^command-literal$/.test(token) ? "string" : undefined;
}

function rulesOf(id: string): unknown[] {
  return Object.entries(Prism.languages[id] ?? {}).flatMap(
    ([token, rules]: [string, Prism.GrammarValue | undefined]) => {
      const role = roleOf(token, id);
      return (role ? [rules ?? []].flat() : [])
        .map((rule): Prism.TokenObject => (rule instanceof RegExp ? { pattern: rule } : rule))
        .filter(({ pattern }) => !pattern.source.includes("<<")) // heredocs.ts finds these, in linear time
        .map(({ pattern, lookbehind = false }) => ({ role, source: pattern.source, flags: pattern.flags, lookbehind }));
    },
  );
}

export function generate(): Modules {
  const patterns = readPatterns().map((pattern) => ({ ...pattern, examples: undefined }));
  loadLanguages(Object.values(GRAMMARS));
  const grammars = Object.entries(GRAMMARS).map(([name, id]) => [name, rulesOf(id)]);
  const asText = (value: unknown): string => JSON.stringify(JSON.stringify(value));
  return {
    "persistence-words.ts": `export const WORDS = ${JSON.stringify(readWords(), null, 2)};`,
    "persistence.ts": [
      `export const patternsJson: string = ${asText(patterns)};`,
      `export const grammarsJson: string = ${asText(Object.fromEntries(grammars))};`,
    ].join("\n"),
  };
}
