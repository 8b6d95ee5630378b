import type { Change } from "../../policy/change.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { isRecord } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { isWorkflowPath } from "../../actions/workflows.ts";
import { linesOf, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile, Read } from "../../snapshot/types.ts";
import { readFrontMatter, readTomlRole, roleKindOf, type Settings } from "../roles/read.ts";
import { versionsOf, type TextRead } from "../versions.ts";
import { widenings } from "./agent-settings.ts";
import { folded, touching } from "./paths.ts";
import { parseLooseJson } from "./setting-formats.ts";
import { about, clauses, notCompared, notIn } from "./wording.ts";

const JSON_SETTINGS =
  /(?:^|\/)(?:\.claude\/settings(?:\.local)?|\.gemini\/settings|\.cursor\/cli|\.mcp|\.(?:cursor|vscode|roo|amazonq|kiro\/settings)\/mcp)\.json$/;
const UNGUARDED =
  /--dangerously-(?:skip-permissions|bypass-approvals-and-sandbox)|--yolo\b|--allow-all-tools|\bbypassPermissions\b|\bdanger-full-access\b/g;

function fromJson({ text }: TextRead): Settings | undefined {
  const value = parseLooseJson(text);
  return value === undefined ? undefined : isRecord(value) ? value : {};
}

const fromToml = ({ text }: TextRead): Settings | undefined => readTomlRole(text).settings;

function fromMarkdown({ text }: TextRead): Settings | undefined {
  const { settings, problem } = readFrontMatter(text);
  return settings ?? (problem ? undefined : {});
}

function readerFor(path: string): ((read: TextRead) => Settings | undefined) | undefined {
  const kind = roleKindOf(path);
  if (kind) return kind === "claude-role" ? fromMarkdown : fromToml;
  return JSON_SETTINGS.test(folded(path)) ? fromJson : undefined;
}

const holdsSettings = (path: string): boolean => readerFor(path) !== undefined;

export function agentAccessFindings(change: Change): Finding[] {
  return [
    ...touching(change.files, holdsSettings).flatMap((file) => settingsFindings(change, file)),
    ...change.files.filter(({ path }) => isWorkflowPath(path)).flatMap(flagFindings),
  ];
}

function settingsFindings(change: Change, file: ChangedFile): Finding[] {
  const { path, previousPath = path } = file;
  const isRole = [path, previousPath].some((name) => roleKindOf(name)?.endsWith("role"));
  // A role that is gone has no access left, while settings that are gone take their restrictions with them.
  if (isRole && !(file.after && holdsSettings(path))) return [];
  const reads = versionsOf(change, file, holdsSettings);
  const settingsIn = (name: string, read: Read): Settings | undefined =>
    read.state === "text" ? readerFor(name)?.(read) : read.state === "absent" ? {} : undefined;
  const after = settingsIn(path, reads.after);
  if (!after || reads.before.state === "unreadable") return [notCompared(path)];
  const found = widenings(settingsIn(previousPath, reads.before) ?? {}, after, {
    isRole,
    isNew: reads.before.state === "absent",
  });
  return about(found, clauses).map((summary) =>
    finding("safeguard/agent-widened", `Widens what an agent may do: ${summary}.`, { path }),
  );
}

function flagFindings(file: ChangedFile): Finding[] {
  const flagsIn = ({ text }: DiffLine): string[] =>
    text.trimStart().startsWith("#") ? [] : (text.match(UNGUARDED) ?? []);
  const added = linesOf(file, "added");
  const flags = notIn(added.flatMap(flagsIn), linesOf(file, "removed").flatMap(flagsIn));
  if (flags.length === 0) return [];
  const place = { path: file.path, line: added.find((line) => flagsIn(line).length > 0)?.line };
  return [finding("safeguard/agent-widened", `Runs an agent with ${quoteSome(flags)}.`, place)];
}
