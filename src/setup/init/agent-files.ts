// What `init` gives the coding agents: the Stop hook and role files.
import { applyEdits, format, modify, parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { stringify } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isRecord } from "../../base/collections.ts";
import { quote, UserError } from "../../base/text.ts";
import { templates } from "../../generated/templates.ts";
import { LAUNCHER } from "../../policy/places.ts";

export const TOOLS = ["codex", "claude"] as const;
export type Tool = (typeof TOOLS)[number];

export const HOOK_FILES: Record<Tool, string> = { codex: ".codex/hooks.json", claude: ".claude/settings.json" };
const HOOK_COMMAND = "review-gate hook stop";
/** A shell that cannot find the script may exit 2, which would keep the agent from stopping. */
const LAUNCHED_HOOK = `sh "$(git rev-parse --show-toplevel)/${LAUNCHER}" hook stop || exit 1`;
const HOOK_SECONDS = 60;

function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Adds the Stop hook to a settings file, and changes nothing else in it. Both tools nest hooks the same way. */
export function withStopHook(path: string, existing: string | null, hasLauncher = false): string {
  const command = hasLauncher ? LAUNCHED_HOOK : HOOK_COMMAND;
  const [, mark = "", given = ""] = /^(\uFEFF?)([^]*)$/.exec(existing ?? "") ?? [];
  const text = given.trim() ? given : "{}\n";
  const refuse = (problem: string): never => {
    throw new UserError(`${quote(path)} ${problem}. Mend it, or pass \`--hooks none\`. Nothing was written.`);
  };
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    refuse(`is not valid JSON at line ${line} (${printParseErrorCode(errors[0].error)})`);
  }
  const { hooks = {} } = isRecord(settings) ? settings : refuse("does not hold a JSON object");
  const { Stop: groups = [] } = isRecord(hooks) ? hooks : refuse("has a `hooks` that is not an object");
  if (!Array.isArray(groups)) refuse("has a `hooks.Stop` that is not a list");
  if (/review-gate[^"]* hook stop/.test(JSON.stringify(groups).replaceAll('\\"', "")))
    return mark + given.replace(JSON.stringify(HOOK_COMMAND), () => JSON.stringify(command));

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length, eol: lineEndOf(text) };
  const group = { hooks: [{ type: "command", command, timeout: HOOK_SECONDS }] };
  // Asked to format, `modify` also rewrites the lines around its edit. So only what it inserts is formatted.
  const [edit] = modify(text, ["hooks", "Stop", -1], group, {});
  if (!edit) return refuse("could not be edited");
  const inserted = applyEdits(text, [edit]);
  const range = { offset: edit.offset, length: edit.content.length };
  // An entry in a container that was empty also needs the line break before the closing bracket.
  const end = range.offset + range.length + (edit.content.startsWith(",") ? 0 : 1);
  const layout = format(inserted, undefined, formattingOptions).filter(
    ({ offset }) => offset >= range.offset && offset < end,
  );
  return mark + applyEdits(inserted, layout);
}

const ROLES = ["mapper", "implementer", "reviewer"] as const;

/** Paths to contents. The templates are in Claude Code's format, and Codex's files say the same in its own. */
export function roleFiles(tool: Tool): [string, string][] {
  return ROLES.map((role) => {
    const template = templates[`role-${role}.md`];
    if (tool === "claude") return [`.claude/agents/${role}.md`, template];
    const [, header = "", instructions = ""] = template.split(/^---\n/m);
    const { name, description, tools } = parseYaml(header) as Record<string, string>;
    const keys = stringify({ name, description, sandbox_mode: tools ? "read-only" : "workspace-write" });
    return [
      `.codex/agents/${role}.toml`,
      `${keys.trim()}\ndeveloper_instructions = '''\n${instructions.trim()}\n'''\n`,
    ];
  });
}
