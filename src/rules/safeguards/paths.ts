import { memoize } from "../../base/collections.ts";
import { composed, type PathTest } from "../../base/globs.ts";
import { quote } from "../../base/text.ts";
import { isLiveAssignment } from "../../evidence/assignment.ts";
import { finding, type Finding, type FindingCode } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { CODE_OWNERS_PATHS } from "../../policy/code-owners.ts";
import { registryFiles } from "../../policy/extends.ts";
import { LAUNCHER } from "../../policy/places.ts";
import { namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { placeOfAll } from "../condense.ts";
import { listed } from "./wording.ts";

/** The name as a case-insensitive file system sees it. Going through upper case also folds letters such as ſ. */
export function folded(path: string): string {
  return composed(path).toUpperCase().toLowerCase();
}

// A folder's own name matches too: a symlink or submodule put there stands for everything in it.
const AGENT_PLACES = [
  /(?:^|\/)(?:agents(?:\.override)?|claude(?:\.local)?|gemini)\.md$/,
  /(?:^|\/)\.(?:claude|claude-plugin|codex|agents?|cursor|gemini|windsurf|clinerules|roo|kilocode|kiro)(?:$|\/)/,
  /(?:^|\/)\.(?:junie|amazonq|continue|opencode|openhands|qwen|augment|devin|factory|trae)(?:$|\/)/,
  /(?:^|\/)\.(?:mcp\.json|cursorrules|cursorignore|windsurfrules|roomodes|roorules|goosehints|aider\.conf\.yml)$/,
  /(?:^|\/)\.vscode\/mcp\.json$/,
  /^\.github\/(?:copilot-instructions\.md$|(?:copilot|instructions|prompts|agents|chatmodes|skills|hooks)(?:$|\/))/,
  /^(?:(?:agent|qwen|warp)\.md|opencode\.jsonc?|\.rules)$/,
];

const foldedNames = memoize((file: ChangedFile): string[] => namesOf(file).map(folded));

/** The files with a name, old or new, that passes a test written for lower case. */
export function touching(files: readonly ChangedFile[], test: PathTest): ChangedFile[] {
  return files.filter((file) => foldedNames(file).some(test));
}

export function describeFile({ path, previousPath, status }: ChangedFile): string {
  if (previousPath !== undefined) return `${quote(path)} (renamed from ${quote(previousPath)})`;
  return quote(path) + (status === "modified" ? "" : ` (${status})`);
}

/** One finding for each kind of guarded file that the change touches. Nothing in the registry turns these off. */
export function pathSafeguards(change: Change): Finding[] {
  const { files } = change.snapshot;
  const registries = [...registryFiles(change), LAUNCHER].map(folded);
  const ownerFiles = CODE_OWNERS_PATHS.map(folded);
  const kinds: [FindingCode, string, PathTest][] = [
    ["safeguard/registry", "the gate's own rules", (path) => registries.includes(path)],
    ["safeguard/code-owners", "who must approve", (path) => ownerFiles.includes(path)],
    [
      "safeguard/agent-instructions",
      "what coding agents are told or allowed",
      (path) => AGENT_PLACES.some((place) => place.test(path)),
    ],
    ["safeguard/assignment", "what a worker is assigned", (path) => isLiveAssignment(change, path)],
  ];
  return kinds.flatMap(([code, subject, test]) => {
    const touched = touching(files, test);
    const place = placeOfAll(touched.map(({ path }) => path));
    return touched.length > 0
      ? [finding(code, `Changes ${subject}: ${listed(touched.map(describeFile))}.`, place)]
      : [];
  });
}
