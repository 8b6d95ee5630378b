// The formats belong to Codex and Claude Code, so these readers pass over any key or shape that they do not know.
import { isRecord } from "../../base/collections.ts";
import { anyValue, parseDocument, sizeProblem, type Problem } from "../../base/document.ts";
import { normalize } from "../../base/text.ts";
import { parseToml } from "../../base/toml.ts";

export type Settings = Record<string, unknown>;

export type RoleKind = "codex-role" | "codex-config" | "claude-role";

export function roleKindOf(path: string): RoleKind | undefined {
  const name = `/${path.replaceAll("\\", "/").toLowerCase()}`;
  if (name.endsWith("/.codex/config.toml")) return "codex-config";
  if (name.includes("/.codex/agents/") && name.endsWith(".toml")) return "codex-role";
  return name.includes("/.claude/agents/") && name.endsWith(".md") ? "claude-role" : undefined;
}

export interface RoleText {
  /** Undefined when nothing could be read. */
  settings?: Settings;
  /** With `settings`, a flaw that a lenient reader gets past. With neither, the file has no front matter. */
  problem?: Problem;
}

export function readTomlRole(source: string): RoleText {
  const oversize = sizeProblem(source);
  if (oversize) return { problem: oversize };
  const parsed = parseToml(source);
  return parsed.ok ? { settings: parsed.value } : { problem: parsed.problems[0] };
}

export function readFrontMatter(source: string): RoleText {
  const lines = normalize(source).split("\n");
  const isFence = (line = ""): boolean => line.trimEnd() === "---";
  if (!isFence(lines[0])) return {};
  const end = lines.findIndex((line, index) => index > 0 && isFence(line));
  if (end < 0)
    return { problem: { line: 1, message: "The front matter never ends.", fix: "Close it with a `---` line." } };
  const matter = lines.slice(1, end);
  // The comment stands in for the opening fence, which keeps the line numbers.
  const parsed = parseDocument(["#", ...matter].join("\n"), "yaml", anyValue);
  if (parsed.ok) return { settings: isRecord(parsed.value) ? parsed.value : {} };

  // Working role files often hold prose with `: ` in a bare description. If that is the only flaw, the rest is read.
  const start = matter.findIndex((line) => /^description: +[^\s"'[{]/.test(line));
  const next = matter.findIndex(
    (line, index) => index > start && /^[a-z][\w-]*:(?: |$)/.test(line) && !/^(?:user|assistant):/.test(line),
  );
  const rest = matter.toSpliced(start, (next < 0 ? matter.length : next) - start, "description: given");
  const lenient = start < 0 ? undefined : parseDocument(rest.join("\n"), "yaml", anyValue);
  return { settings: lenient?.ok && isRecord(lenient.value) ? lenient.value : undefined, problem: parsed.problems[0] };
}

/** A list of tools, given as a list or as one line with commas. Undefined when it is not given. */
export function toolList(value: unknown): string[] | undefined {
  if (typeof value === "string") return value.match(/[^\s,()]+(?:\([^()]*\))?/g) ?? undefined;
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : undefined;
}

/** The value at a dotted path of keys. */
export function settingAt(settings: unknown, path: string): unknown {
  return path.split(".").reduce((value, key) => (isRecord(value) ? value[key] : undefined), settings);
}
