import { memoize } from "../../base/collections.ts";
import { composed, type PathTest } from "../../base/globs.ts";
import { quote } from "../../base/text.ts";
import { isLiveAssignment } from "../../evidence/assignment.ts";
import { finding, type FindingCode } from "../../findings/finding.ts";
import { agentData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { CODE_OWNERS_PATHS } from "../../policy/code-owners.ts";
import { registryFiles } from "../../policy/extends.ts";
import { LAUNCHER } from "../../policy/places.ts";
import { isRegular, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { placeOfAll } from "../condense.ts";
import { instructionEditOf, isOnlyAbout, UNKNOWN_EDIT, WEIGHT } from "./instructions.ts";
import type { Signal } from "./signal.ts";
import { MOST_WHOLE_FILES } from "./source-lines.ts";
import { listed } from "./wording.ts";

/** The name as a case-insensitive file system sees it. Going through upper case also folds letters such as ſ. */
export function folded(path: string): string {
  return composed(path).toUpperCase().toLowerCase();
}

const literally = (names: string[]): string => names.join("|").replaceAll(".", "\\.");
const AGENT_PLACE = new RegExp(
  `(?:(?:^|/)(?:${literally(agentData.anywhere)})|^(?:${literally(agentData.atRoot)}))(?:$|(?<!\\.md)/)`,
);

export const isAgentPlace = (path: string): boolean => AGENT_PLACE.test(folded(path));

/** Five tests meet every file of the change. */
const foldedNames = memoize((file: ChangedFile): string[] => namesOf(file).map(folded));

/** The files with a name, old or new, that passes a test written for lower case. */
export function touching(files: readonly ChangedFile[], test: PathTest): ChangedFile[] {
  return files.filter((file) => foldedNames(file).some(test));
}

const depthOf = (path: string): number => path.split("/").length;

export function describeFile({ path, previousPath, status }: ChangedFile): string {
  if (previousPath !== undefined) return `${quote(path)} (renamed from ${quote(previousPath)})`;
  return quote(path) + (status === "modified" ? "" : ` (${status})`);
}

/** One finding for each kind of guarded file that the change touches. Nothing in the registry turns these off. */
export function pathSafeguards(change: Change): Signal[] {
  const { files } = change.snapshot;
  const registries = [...registryFiles(change), LAUNCHER].map(folded);
  const ownerFiles = CODE_OWNERS_PATHS.map(folded);
  const kinds: [FindingCode, string, PathTest][] = [
    ["safeguard/registry", "the gate's own rules", (path) => registries.includes(path)],
    ["safeguard/code-owners", "who must approve", (path) => ownerFiles.includes(path)],
    ["safeguard/agent-instructions", "what coding agents are told or allowed", (path) => AGENT_PLACE.test(path)],
    ["safeguard/assignment", "what a worker is assigned", (path) => isLiveAssignment(change, path)],
  ];
  return kinds.flatMap(([code, subject, test]) => {
    const touched = touching(files, test);
    if (touched.length === 0) return [];
    const isAgents = code === "safeguard/agent-instructions";
    const accounts = touched
      .map((file, index) => {
        const { phrase, weight } =
          isAgents && index < MOST_WHOLE_FILES ? instructionEditOf(change, file) : UNKNOWN_EDIT;
        const isSetting = /\.(?:json|toml)$/.test(file.path) || (!file.before && !isRegular(file.after));
        return { path: file.path, weight, isSetting, text: `${describeFile(file)} ${phrase}`.trim() };
      })
      // The nearer the root, the more agents read it.
      .sort((a, b) => b.weight - a.weight || (isAgents ? depthOf(a.path) - depthOf(b.path) : 0));
    const texts = accounts.map(({ text }) => text);
    const message = `Changes ${subject}: ${isAgents ? listed(texts, 3, "; ") : listed(texts)}.`;
    const found = finding(code, message, placeOfAll(accounts.map(({ path }) => path)));
    // It is a note where no edit is open, or other findings say what each open edit to settings, or each new link, does.
    const least = isAgents && isOnlyAbout(touched, change) ? WEIGHT.weaker : WEIGHT.open;
    const open = accounts.filter(({ weight }) => weight >= least);
    return isAgents && open.every(({ isSetting }) => isSetting)
      ? { ...found, unexplained: open.map(({ path }) => path) }
      : found;
  });
}
