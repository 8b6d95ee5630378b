// Reads a tool's settings from any format as dotted keys with their values. A list repeats its key.
import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import { isRecord } from "../../base/collections.ts";
import { anyValue, parseDocument, sizeProblem } from "../../base/document.ts";
import { limits } from "../../base/limits.ts";
import { normalize } from "../../base/text.ts";
import { parseToml } from "../../base/toml.ts";
import type { Change } from "../../policy/change.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { Versions } from "../versions.ts";
import { settingsInCode } from "./code-settings.ts";
import { joinLines, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";

export interface ToolSetting {
  key: string[];
  value: string;
}

/** JSON as editors allow it, with comments. Undefined if it is malformed. */
export function parseLooseJson(text: string): unknown {
  if (sizeProblem(text)) return undefined;
  const errors: ParseError[] = [];
  try {
    const value: unknown = parseJsonc(normalize(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
    return errors.length > 0 ? undefined : (value ?? {});
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Undefined if the file is malformed. */
export function settingsIn(path: string, text: string): ToolSetting[] | undefined {
  if (text.trim() === "") return [];
  if (sizeProblem(text)) return undefined;
  const name = path.replace(/\.dist$/, "");
  if (/\.(?:[cm]?[jt]s|py|rb|gradle|kts|simplecov)$/.test(name)) return settingsInCode(path, text);
  if (/\.(?:xml|\w\wproj|props|targets)$/.test(name)) return xmlSettings(text);
  if (/^\s*\d+\s*$/.test(text)) return [{ key: ["count"], value: text.trim() }];
  if (/\wignore$/.test(name)) return (text.match(/^[^#\s]\S*/gm) ?? []).map((value) => ({ key: ["entry"], value }));
  if (/\.(?:toml)$|Pipfile$/.test(name)) {
    const parsed = parseToml(text);
    return parsed.ok ? flatten(parsed.value) : undefined;
  }
  if (/\.(?:ya?ml|neon)$/.test(name)) {
    const parsed = parseDocument(name.endsWith("neon") ? text.replaceAll("\t", "  ") : text, "yaml", anyValue);
    return parsed.ok ? flatten(parsed.value) : undefined;
  }
  if (!/\.jsonc?$/.test(name) && !/^\s*\{/.test(text)) return iniSettings(text);
  const value = parseLooseJson(text);
  return value === undefined ? undefined : flatten(value);
}

/** The settings that only one side of a file has. Undefined if it cannot be compared. */
export function changedSettings(change: Change, file: ChangedFile): Versions<ToolSetting[]> | undefined {
  const lines = wholeDiff(change, file);
  const [before, after] = lines
    ? Object.values(sidesOf(lines)).map((side) => settingsIn(file.path, joinLines(side)))
    : [];
  const keyOf = ({ key, value }: ToolSetting): string => JSON.stringify([key, value]);
  return before && after && { before: unmatched(before, after, keyOf), after: unmatched(after, before, keyOf) };
}

function flatten(value: unknown, key: string[] = []): ToolSetting[] {
  if (key.length > limits.nesting) return [];
  if (Array.isArray(value))
    return value.flat(limits.nesting).flatMap((item) => (Array.isArray(item) ? [] : flatten(item, key)));
  if (!isRecord(value)) return [{ key, value: String(value) }];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, [...key, name]));
}

export function parseXmlRoot(text: string): XmlElement | undefined {
  try {
    return parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root ?? undefined;
  } catch (error) {
    if (error instanceof XmlError || error instanceof RangeError) return undefined;
    throw error;
  }
}

export function childElements({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

function xmlSettings(text: string): ToolSetting[] | undefined {
  const inside = (element: XmlElement, above: string[]): ToolSetting[] => {
    const [key, children] = [[...above, element.name], childElements(element)];
    if (key.length > limits.nesting) return [];
    return [
      ...Object.entries(element.attributes).map(([name, value]) => ({ key: [...key, name], value })),
      ...(children.length > 0
        ? children.flatMap((child) => inside(child, key))
        : [{ key, value: element.text.trim() }]),
    ];
  };
  const root = parseXmlRoot(text);
  return root && inside(root, []);
}

/** An indented line goes on with the key above it. `[mypy-a.*]` and `[coverage:run]` are parts of their tool's section. */
function iniSettings(text: string): ToolSetting[] {
  let [section, key]: [string[], string[] | undefined] = [[], undefined];
  return text.split("\n").flatMap((whole) => {
    const line = whole.replace(/(?:^|\s)[#;].*/, "");
    const heading = /^\[(.+)\]/.exec(line)?.[1];
    if (heading !== undefined) [section, key] = [heading.split(/(?<=^mypy)-|(?<=^coverage):/), undefined];
    const [, name, value = line] = (key && /^\s/.test(line) ? null : /^\s*([\w.-]+)\s*[=:](.*)/.exec(line)) ?? [];
    if (name !== undefined) key = [...section, name.toLowerCase()];
    return key && value.trim() ? [{ key, value: value.trim() }] : [];
  });
}
