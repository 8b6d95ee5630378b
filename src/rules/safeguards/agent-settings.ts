// The settings that decide what a coding agent may do. The tools' keys do not clash, so one table serves them all.
import { nameMatcher } from "../../base/globs.ts";
import { isRecord } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { settingAt, toolList, type Settings } from "../roles/read.ts";
import type { Versions } from "../versions.ts";
import type { ToolSetting } from "./setting-formats.ts";
import { about, notIn } from "./wording.ts";

/** In a scale, where a setting stands when it is not given. */
const UNSET = undefined;
const CLAUDE_MODES = [
  ["plan"],
  [UNSET, "default", "manual", "dontAsk"],
  ["acceptEdits"],
  ["auto"],
  ["bypassPermissions"],
];
const ON = [[UNSET, false], [true]];
const OFF = [[true], [UNSET, false]];

/** Each setting's values from the narrowest to the widest. */
const SCALES: Record<string, unknown[][]> = {
  sandbox_mode: [["read-only"], [UNSET, "workspace-write"], ["danger-full-access"]],
  approval_policy: [["untrusted"], [UNSET, "on-request"], ["on-failure"], ["never"]],
  "sandbox_workspace_write.network_access": ON,
  "sandbox_workspace_write.exclude_slash_tmp": OFF,
  "sandbox_workspace_write.exclude_tmpdir_env_var": OFF,
  "shell_environment_policy.ignore_default_excludes": ON,
  "features.shell_tool": [[false], [UNSET, true]],
  web_search: [["disabled"], [UNSET, "cached"], ["live"]],
  permissionMode: CLAUDE_MODES,
  "permissions.defaultMode": CLAUDE_MODES,
  "permissions.disableBypassPermissionsMode": [["disable"], [UNSET]],
  "sandbox.enabled": OFF,
  "sandbox.allowUnsandboxedCommands": [[false], [UNSET, true]],
  "sandbox.enableWeakerNestedSandbox": ON,
  "sandbox.network.allowAllUnixSockets": ON,
  "sandbox.network.allowLocalBinding": ON,
  enableAllProjectMcpServers: ON,
  disableAllHooks: ON,
  "tools.autoAccept": ON,
  "tools.sandbox": [
    [true, "docker", "podman"],
    [UNSET, false],
  ],
};

/** Lists that give more as they grow. */
const GRANTS = [
  "permissions.allow",
  "permissions.additionalDirectories",
  "allowedTools",
  "enabledMcpjsonServers",
  "sandbox.excludedCommands",
  "sandbox.filesystem.allowWrite",
  "sandbox.network.allowedDomains",
  "sandbox.network.allowUnixSockets",
  "sandbox_workspace_write.writable_roots",
  "tools.allowed",
];

/** Lists that give more as they shrink. */
const LIMITS = [
  "permissions.deny",
  "permissions.ask",
  "disallowedTools",
  "disabledMcpjsonServers",
  "sandbox.filesystem.denyRead",
  "sandbox.filesystem.denyWrite",
  "tools.exclude",
  "excludeTools",
];

const MOST_PATTERNS = 200;
const SERVER_TABLES = ["mcpServers", "mcp_servers", "servers"];

const ACCESS_KEYS = new Set(
  [...Object.keys(SCALES), ...GRANTS, ...LIMITS, ...SERVER_TABLES].map((key) => key.split(".")[0]),
);

/** Whether `widenings` looks at what stands under a top-level key. */
export const isAboutAccess = (name: string): boolean => ACCESS_KEYS.has(name);

/** Of the settings that only one side has: grants go or limits come, and nothing else. */
export function onlyNarrows({ before, after }: Versions<ToolSetting[]>): boolean {
  const areIn = (settings: ToolSetting[], lists: string[]): boolean =>
    settings.every(({ key }) => lists.includes(key.join(".")));
  return before.length + after.length > 0 && areIn(before, GRANTS) && areIn(after, LIMITS);
}

export function widenings(
  before: Settings,
  after: Settings,
  { isRole, isNew }: { isRole: boolean; isNew: boolean },
): string[] {
  const listAt = (settings: Settings, key: string): string[] => toolList(settingAt(settings, key)) ?? [];
  const denied = listAt(after, "permissions.deny");
  return [
    ...Object.entries(SCALES).flatMap(([key, scale]) => {
      const [old, now] = [settingAt(before, key), settingAt(after, key)];
      const [from = -1, to = -1] = [old, now].map((value) => scale.findIndex((values) => values.includes(value)));
      if (from < 0 || to <= from) return [];
      return [
        now === UNSET
          ? `${quote(`${key}: ${JSON.stringify(old)}`)} is dropped`
          : `${quote(key)} becomes ${quote(JSON.stringify(now))}`,
      ];
    }),
    ...serverChanges(serversOf(before), serversOf(after)),
    ...LIMITS.flatMap((key) =>
      about(
        lostLimits(listAt(before, key), [...listAt(after, key), ...denied]),
        (items) => `${quote(key)} loses ${quoteSome(items)}`,
      ),
    ),
    ...GRANTS.flatMap((key) =>
      about(
        notIn(listAt(after, key), listAt(before, key)),
        (items) => `${quote(key)} gains ${quoteSome(items.map(withoutSecrets))}`,
      ),
    ),
    ...(isRole && !isNew ? toolChanges(toolList(before.tools), toolList(after.tools)) : []),
  ];
}

/** A command that a wider pattern still covers is not lost. In a path, `*` does not reach as far. */
function lostLimits(before: string[], after: string[]): string[] {
  const wider = after
    .filter((rule) => rule.startsWith("Bash("))
    .slice(0, MOST_PATTERNS)
    .map(nameMatcher);
  return notIn(before, after).filter((rule) => !wider.some((covers) => covers(rule)));
}

/** Agents save whole command lines as permissions, tokens and all. */
function withoutSecrets(rule: string): string {
  return rule.slice(0, 60).replace(/(=|Bearer |:\/\/[^/\s]*:)[^\s)]+/g, "$1…");
}

/** A role that lists no tools has them all. */
function toolChanges(before: string[] | undefined, after: string[] | undefined): string[] {
  if (!before) return [];
  if (!after) return ["`tools` is dropped, which gives every tool"];
  return about(notIn(after, before), (tools) => `\`tools\` gains ${quoteSome(tools)}`);
}

interface Server {
  /** What it runs or calls. It may hold a key, so it is compared and never shown. */
  source: string;
  trusted: boolean;
}

function serversOf(settings: Settings): Map<string, Server> {
  const entries = SERVER_TABLES.flatMap((key) => [settings[key]].flat()).flatMap((table): [string, unknown][] =>
    typeof table === "string" ? [[table, {}]] : isRecord(table) ? Object.entries(table) : [],
  );
  return new Map(
    entries.flatMap(([name, server]): [string, Server][] => {
      if (!isRecord(server) || server.enabled === false || server.disabled === true) return [];
      const source = [server.command, server.args, server.url, server.httpUrl]
        .flat()
        .filter((part) => typeof part === "string");
      return [[name, { source: source.join(" "), trusted: server.trust === true }]];
    }),
  );
}

function serverChanges(before: Map<string, Server>, after: Map<string, Server>): string[] {
  const names = (test: (now: Server, old: Server | undefined) => boolean): string[] =>
    [...after].filter(([name, now]) => test(now, before.get(name))).map(([name]) => name);
  return [
    ...about(
      names((_, old) => !old),
      (added) =>
        `the MCP ${added.length > 1 ? `servers ${quoteSome(added, 5)} are` : `server ${quoteSome(added)} is`} added`,
    ),
    ...about(
      names((now, old) => old !== undefined && old.source !== now.source),
      (edited) => `the MCP server ${quoteSome(edited)} has another command or address`,
    ),
    ...about(
      names((now, old) => now.trusted && !old?.trusted),
      (trusted) => `the MCP server ${quoteSome(trusted)} runs without asking`,
    ),
  ];
}
