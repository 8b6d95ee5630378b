import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { parseTree, type Node as JsonNode } from "jsonc-parser";
import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import { isRecord } from "../base/collections.ts";
import { parseToml } from "../base/toml.ts";
import type { Language } from "./file-kinds.ts";

/** A value of YAML, JSON, TOML, INI or a property list. Documents and the items of lists have no key. */
export interface Setting {
  key?: string;
  start: number;
  value?: string;
  children: Setting[];
}

/** The parsers are used for their positions and their tolerance: a template or a few hunks is seldom a valid document. */
export function settingsOf(text: string, language: Language): Setting[] {
  if (language === "yaml") return yamlDocuments(text);
  if (language !== "json") return tables(text, language === "toml" ? tomlEntries : iniEntries);
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root ? [fromJson(root)] : [];
}

/** The settings that hold an offset, outermost first. */
export function settingsAround(settings: readonly Setting[], offset: number): Setting[] {
  const inner = settings.findLast(({ start }) => start <= offset);
  return inner ? [inner, ...settingsAround(inner.children, offset)] : [];
}

/** The same for a place in YAML, without their siblings. Only the lines that lead to it are parsed. */
export function yamlAround(lines: readonly string[], row: number, column: number): Setting[] {
  // A list's items may be indented no more than its key.
  const depthOf = (line: string): number => line.search(/\S/) + (/^\s*-(?: |$)/.test(line) ? 0.5 : 0);
  const own = lines[row] ?? "";
  let [outline, depth] = ["", depthOf(own)];
  for (let above = row - 1; above >= 0 && depth > 0; above--) {
    const line = lines[above] ?? "";
    if (depthOf(line) >= depth || /^\s*(?:$|\{[{%]|---)/.test(line)) continue;
    [outline, depth] = [`${line}\n${outline}`, depthOf(line)];
  }
  return settingsAround(yamlDocuments(outline + own), outline.length + column);
}

/** The values at dotted keys below a setting. The keys may lead through lists, and end at one. */
export function valuesBelow({ value, children }: Setting, [first, ...rest]: readonly string[]): string[] {
  if (first === undefined && value !== undefined) return [value];
  return children.flatMap((child) => {
    if (child.key === undefined) return valuesBelow(child, first === undefined ? [] : [first, ...rest]);
    return child.key === first ? valuesBelow(child, rest) : [];
  });
}

function fromJson(node: JsonNode): Setting {
  const { type, offset: start, children } = node;
  if (type !== "property")
    return { start, value: children ? undefined : String(node.value), children: children?.map(fromJson) ?? [] };
  const [key, value] = children ?? [];
  return { children: [], ...(value && fromJson(value)), key: String(key?.value), start };
}

/** Template directives become spaces where they stand alone, and a plain word elsewhere. */
function withoutDirectives(text: string): string {
  return text
    .replace(/^[ \t]*\{[{%].*[}%]\}[ \t]*$/gm, (line) => " ".repeat(line.length))
    .replace(/\{\{[^{}\n]*\}\}/g, (directive) => "_".repeat(directive.length));
}

function yamlDocuments(text: string): Setting[] {
  const convert = (node: unknown): Setting => {
    const [start = Infinity, end] = (isNode(node) && node.range) || [];
    if (isSeq(node)) return { start, children: node.items.map(convert) };
    if (isMap(node)) {
      const children = node.items.map(({ key, value }) => {
        const name = convert(key);
        return { ...convert(value), key: name.value, start: name.start };
      });
      return { start, children };
    }
    const value = isScalar(node) ? node.source : undefined;
    return { start, value: value?.includes("____") ? text.slice(start, end) : value, children: [] };
  };
  const options = { uniqueKeys: false, prettyErrors: false, logLevel: "silent", schema: "failsafe" } as const;
  return parseAllDocuments(withoutDirectives(text), options).map(({ contents }) => convert(contents));
}

/** Neither format's parser keeps positions, so each table is found by its header, and what is in it has no place. */
function tables(text: string, entriesOf: (body: string) => Setting[]): Setting[] {
  const headers = [...text.matchAll(/^[ \t]*\[\[?([^[\]\n]+)\]\]?[ \t]*$/gm)];
  const children = headers.map(({ 0: header, 1: key, index: start }, order) => ({
    key,
    start,
    children: entriesOf(text.slice(start + header.length, headers[order + 1]?.index)),
  }));
  return [{ start: 0, children: [...entriesOf(text.slice(0, headers[0]?.index)), ...children] }];
}

function unplaced(value: unknown, key?: string): Setting {
  if (Array.isArray(value)) return { key, start: Infinity, children: value.map((item) => unplaced(item)) };
  if (!isRecord(value)) return { key, start: Infinity, value: String(value), children: [] };
  return { key, start: Infinity, children: Object.entries(value).map(([name, item]) => unplaced(item, name)) };
}

function tomlEntries(body: string): Setting[] {
  const table = parseToml(body);
  return table.ok ? unplaced(table.value).children : [];
}

function iniEntries(body: string): Setting[] {
  return [...body.matchAll(/^[ \t]*([\w-]+) *=(.*)/gm)].map(([, key, value]) => unplaced(value?.trim(), key));
}

function fromPlist({ name, text, children }: XmlElement, key?: string): Setting {
  if (name !== "dict" && name !== "array")
    return unplaced(name === "true" || name === "false" ? name : text.trim(), key);
  const elements = children.filter((child) => child instanceof XmlElement);
  const items = elements.flatMap((element, index) =>
    element.name === "key" ? [] : fromPlist(element, name === "dict" ? elements[index - 1]?.text : undefined),
  );
  return { key, start: Infinity, children: items };
}

/** The property list that holds an offset, in a file of its own or in a script's or a program's string. */
export function plistAround(text: string, offset: number): Setting | undefined {
  const [opening, end] = [text.lastIndexOf("<plist", offset), text.indexOf("</plist>", offset)];
  if (opening < 0 || end < 0) return undefined;
  try {
    const { root } = parseXml(text.slice(text.indexOf("<dict>", opening), end), { ignoreUndefinedEntities: true });
    return root ? fromPlist(root) : undefined;
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}
