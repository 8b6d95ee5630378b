import { groupBy, memoize } from "../../base/collections.ts";
import { composed, type PathTest } from "../../base/globs.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { isLiveAssignment } from "../../evidence/assignment.ts";
import { finding, type FindingCode } from "../../findings/finding.ts";
import { agentData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { CODE_OWNERS_PATHS } from "../../policy/code-owners.ts";
import { registryFiles } from "../../policy/extends.ts";
import { LAUNCHER } from "../../policy/places.ts";
import { namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { placeOfAll } from "../condense.ts";
import { instructionEdits, isOnlyAbout } from "./instructions.ts";
import { WEIGHT, type InstructionEdit } from "./prose-edits.ts";
import type { Signal } from "./signal.ts";
import { about, listed } from "./wording.ts";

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

const MOST_TOLD = 3;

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
    if (code === "safeguard/agent-instructions") return instructionsNotice(change, subject, touched);
    const message = `Changes ${subject}: ${listed(touched.map(describeFile))}.`;
    return finding(code, message, placeOfAll(touched.map(({ path }) => path)));
  });
}

function instructionsNotice(change: Change, subject: string, touched: readonly ChangedFile[]): Signal {
  const edits = instructionEdits(change, touched);
  const accounts = touched
    .map((file, index) => ({ file, ...(edits[index] as InstructionEdit) }))
    // The nearer the root, the more agents read it.
    .sort((a, b) => b.weight - a.weight || depthOf(a.file.path) - depthOf(b.file.path));
  const least = isOnlyAbout(touched, change) ? WEIGHT.weaker : WEIGHT.open;
  const open = accounts.filter(({ weight }) => weight >= least);
  // It is a note where no edit is open, or other findings say what each open one does.
  const mayBeNote = open.every(({ givesWay }) => givesWay);
  const shown = (mayBeNote ? accounts : open).slice(0, MOST_TOLD);
  // Several tools' copies of one text change alike.
  const told = [...groupBy(shown, ({ file, phrase }) => phrase || file.path).values()].map((alike) => {
    const [name, ...copies] = alike.map(({ file }) => describeFile(file));
    return `${name} ${alike[0]?.phrase}`.trim() + about(copies, () => `, like ${copies.join(" and ")}`).join();
  });
  const paths = accounts.map(({ file }) => file.path);
  const rest = about(paths.slice(shown.length), (others) => ` Also ${quoteSome(others, 2)}.`).join();
  const found = finding(
    "safeguard/agent-instructions",
    `Changes ${subject}: ${told.join("; ")}.${rest}`,
    placeOfAll(paths),
  );
  return mayBeNote ? { ...found, unexplained: paths.slice(0, open.length) } : found;
}
