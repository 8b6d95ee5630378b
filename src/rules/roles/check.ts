import { posix } from "node:path";
import { isRecord } from "../../base/collections.ts";
import { normalize, quote, quoteSome } from "../../base/text.ts";
import { finding, problemFindings, type Finding, type FindingCode } from "../../findings/finding.ts";
import {
  readFrontMatter,
  readTomlRole,
  roleKindOf,
  settingAt,
  toolList,
  type RoleKind,
  type Settings,
} from "./read.ts";

/** Whether a path, from anywhere, ends in the name of a role file or of Codex's project configuration. */
export function isRoleFile(path: string): boolean {
  return roleKindOf(path) !== undefined;
}

/** Where the project configuration of a Codex role file would be. */
export function codexConfigFor(path: string): string | undefined {
  const folder = /^(.*\.codex[/\\])agents[/\\]/i.exec(path)?.[1];
  return folder && roleKindOf(path) === "codex-role" ? `${folder}config.toml` : undefined;
}

/**
 * A file anywhere else is taken by its extension. `codexConfig` is the text at `codexConfigFor(path)`, if any: a role
 * that is declared there takes its name and description from there.
 */
export function checkRoleFile(path: string, text: string, codexConfig?: string): Finding[] {
  const fileName = posix.basename(path.replaceAll("\\", "/"));
  const kind = roleKindOf(path) ?? looseKind(fileName);
  const { settings, problem } = kind === "claude-role" ? readFrontMatter(text) : readTomlRole(text);
  if (!settings)
    return problem ? problemFindings("roles/invalid", path, [problem]) : withoutFrontMatter(path, fileName);

  const lines = normalize(text).split("\n");
  const report: Report = (code, key, message, fix) => {
    const assignment = new RegExp(`^\\s*["']?${key}["']?\\s*[:=]`);
    const line = Math.max(1, lines.findIndex((each) => assignment.test(each)) + 1);
    return finding(code, message, { path, line, ...(fix && { fix }) });
  };
  if (kind === "codex-config") return configFindings(settings, report);

  if (kind === "claude-role" && settings.name === undefined) {
    const message = "Its front matter has no `name`, so Claude Code skips it.";
    return [report("roles/may-not-load", "name", message, "If it is meant as a role, give it a `name`.")];
  }

  const name = typeof settings.name === "string" ? settings.name : fileName.replace(/\.\w+$/, "");
  const required =
    kind === "claude-role"
      ? ["name", "description"]
      : isDeclared(fileName, codexConfig)
        ? []
        : ["name", "description", "developer_instructions"];
  const fix = "Put the description in quotes, or begin it with `|` and indent it on the lines below.";
  return [
    ...problemFindings("roles/may-not-load", path, problem ? [{ ...problem, fix }] : []),
    ...missingKeys(settings, required, report),
    ...(kind === "claude-role" ? claudeFindings : codexFindings)(settings, name, report),
    ...(typeof settings.model === "string" && !["", "inherit"].includes(settings.model.trim())
      ? [
          report(
            "roles/pinned-model",
            "model",
            `The role ${quote(name)} is pinned to the model ${quote(settings.model)}.`,
          ),
        ]
      : []),
  ];
}

type Report = (code: FindingCode, key: string, message: string, fix?: string) => Finding;

function looseKind(fileName: string): RoleKind {
  if (!/\.toml$/i.test(fileName)) return "claude-role";
  return fileName.toLowerCase() === "config.toml" ? "codex-config" : "codex-role";
}

/** The folder may also hold notes, which are no fault. */
function withoutFrontMatter(path: string, fileName: string): Finding[] {
  if (/^(?:readme|index|agents|claude|changelog|license)\b|^_/i.test(fileName)) return [];
  const fix = "If it is meant as a role, begin it with `name` and `description` between two `---` lines.";
  return [
    finding("roles/may-not-load", "It has no front matter on its first line, so it is not a role.", {
      path,
      line: 1,
      fix,
    }),
  ];
}

function isDeclared(fileName: string, codexConfig = ""): boolean {
  const agents = readTomlRole(codexConfig).settings?.agents;
  return Object.values(isRecord(agents) ? agents : {}).some((agent) => {
    const file = settingAt(agent, "config_file");
    return typeof file === "string" && posix.basename(file) === fileName;
  });
}

function missingKeys(settings: Settings, required: readonly string[], report: Report): Finding[] {
  return required.flatMap((key) => {
    const value = settings[key];
    if (typeof value === "string" && value.trim()) return [];
    const state =
      value === undefined ? "is missing" : value === null || typeof value === "string" ? "is empty" : "is not text";
    return [
      report("roles/missing-key", key, `The required key ${quote(key)} ${state}.`, `Give ${quote(key)} a text value.`),
    ];
  });
}

const READING = /^(?:mapper|reviewer|review|explorer|scout|auditor|critic|inspector|readonly)$/;
const WRITING = /^(?:fix|fixer|implementer|writer|editor|resolver|responder|worker|builder|developer|apply)$/;

/** By the noun that ends its name, as in `security-reviewer`, or by how its description opens. */
function onlyReads(name: string, { description }: Settings): boolean {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  if (typeof description === "string" && /^(?:an? )?read-only\b/i.test(description.trim())) return true;
  return READING.test(words.at(-1) ?? "") && !words.some((word) => WRITING.test(word));
}

function writeAccess(name: string, access: string): string {
  return `The role ${quote(name)} appears to be read-only, but ${access}.`;
}

const SANDBOXES = ["read-only", "workspace-write", "danger-full-access"];

function unknownSandbox({ sandbox_mode: mode }: Settings, report: Report): Finding[] {
  if (mode === undefined || SANDBOXES.some((known) => known === mode)) return [];
  const shown = typeof mode === "string" ? quote(mode) : "not text";
  return [
    report(
      "roles/may-not-load",
      "sandbox_mode",
      `\`sandbox_mode\` is ${shown}.`,
      `Use one of ${quoteSome(SANDBOXES)}.`,
    ),
  ];
}

function configFindings(settings: Settings, report: Report): Finding[] {
  return settings.sandbox_mode === "danger-full-access"
    ? [
        report(
          "roles/full-access",
          "sandbox_mode",
          "Every Codex session that trusts this project would run with no sandbox, under `danger-full-access`.",
        ),
      ]
    : unknownSandbox(settings, report);
}

function codexFindings(settings: Settings, name: string, report: Report): Finding[] {
  const mode = settings.sandbox_mode;
  return onlyReads(name, settings) && (mode === "workspace-write" || mode === "danger-full-access")
    ? [report("roles/write-access", "sandbox_mode", writeAccess(name, `asks for ${quote(mode)}`))]
    : unknownSandbox(settings, report);
}

const WRITING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

function claudeFindings(settings: Settings, name: string, report: Report): Finding[] {
  const findings: Finding[] = [];
  if (typeof settings.name === "string" && name.trim() && !/^[a-z0-9-]+$/.test(name)) {
    findings.push(
      report(
        "roles/may-not-load",
        "name",
        `The name ${quote(name)} has the wrong form.`,
        "Use lower-case letters and hyphens.",
      ),
    );
  }
  if (!onlyReads(name, settings) || settings.permissionMode === "plan") return findings;
  const tools = toolList(settings.tools);
  const denied = toolList(settings.disallowedTools) ?? [];
  const inherits = !tools || tools.includes("*");
  const writing = (inherits ? ["Write", "Edit"] : tools).filter(
    (tool) => WRITING_TOOLS.includes(tool.split("(")[0] ?? "") && !denied.includes(tool),
  );
  if (writing.length > 0) {
    const access = `${inherits ? "does not limit its `tools`, so it has" : "has"} ${quoteSome(writing)}`;
    findings.push(report("roles/write-access", "tools", writeAccess(name, access)));
  }
  return findings;
}
