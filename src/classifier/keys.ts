import { findNodeAtOffset, getNodePath, parseTree } from "jsonc-parser";
import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import type { Language } from "./file-kinds.ts";

type KeyReader = (offset: number) => string;

/**
 * Gives the keys that lead to an offset, such as `services.web.restart`, without list indexes. The parsers are used for
 * their positions and their tolerance: a template or a few hunks is seldom a valid document.
 */
export function keyReader(text: string, language: Language): KeyReader {
  if (language === "json") return jsonKeys(text);
  return language === "yaml" ? yamlKeys(text) : tableKeys(text);
}

function jsonKeys(text: string): KeyReader {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return (offset) => {
    const node = root && findNodeAtOffset(root, offset);
    return node
      ? getNodePath(node)
          .filter((key) => typeof key === "string")
          .join(".")
      : "";
  };
}

/** Template directives become spaces where they stand alone, and a plain word elsewhere. */
function withoutDirectives(text: string): string {
  return text
    .replace(/^[ \t]*\{[{%].*[}%]\}[ \t]*$/gm, (line) => " ".repeat(line.length))
    .replace(/\{\{[^{}\n]*\}\}/g, (directive) => "_".repeat(directive.length));
}

function yamlKeys(text: string): KeyReader {
  const roots = parseAllDocuments(withoutDirectives(text), {
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "silent",
    schema: "failsafe",
  }).map(({ contents }) => contents);
  return (offset) => {
    const begun = (node: unknown): boolean => isNode(node) && (node.range?.[0] ?? Infinity) <= offset;
    const keys: string[] = [];
    let node: unknown = roots.findLast(begun);
    while (isSeq(node) || isMap(node)) {
      if (isSeq(node)) node = node.items.findLast(begun);
      else {
        const pair = node.items.findLast(({ key }) => begun(key));
        if (isScalar(pair?.key)) keys.push(String(pair.key.value));
        node = pair?.value;
      }
    }
    return keys.join(".");
  };
}

/** The table header above an offset. The TOML parser keeps no positions, and INI files have the same headers. */
function tableKeys(text: string): KeyReader {
  const headers = [...text.matchAll(/^[ \t]*\[\[?([^[\]\n]+)\]\]?[ \t]*$/gm)];
  return (offset) => headers.findLast(({ index }) => index <= offset)?.[1] ?? "";
}
