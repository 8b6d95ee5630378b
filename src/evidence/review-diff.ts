import ignore from "ignore";
import type { Change } from "../policy/change.ts";
import { finding, perPathFindings, type Finding } from "../findings/finding.ts";
import { quote, quoteSome } from "../base/text.ts";
import { linesOf, namesOf } from "../snapshot/diff.ts";
import { attachmentsOf, type Loaded } from "./attachments.ts";
import { coverageOf } from "./coverage.ts";
import { listLines } from "./draft.ts";
import type { ListedPath } from "./file-list.ts";
import type { ReviewArtifact } from "./review.ts";

const MOST_UNCHANGED = 30;
/** A template is shown in the checklist, which has a limit of its own. */
export const MOST_IN_TEMPLATE = 200;

/** The changed files that a review must list. */
export function pathsToList(change: Change): string[] {
  const { evidencePaths } = attachmentsOf(change);
  // A file that is renamed into evidence or generated output has still left the place where it was.
  return change.files.flatMap(
    (file) => namesOf(file).find((path) => !evidencePaths.has(path) && !change.isGenerated(path)) ?? [],
  );
}

/** Holds the reviews' file lists against the real diff. `baseCameIn`: only a merge has changed it since the receipt. */
export function fileListFindings(
  change: Change,
  reviews: readonly Loaded<ReviewArtifact>[],
  baseCameIn: boolean,
): Finding[] {
  const changed = change.files.flatMap(namesOf);
  const { covered, idle } = coverageOf(
    reviews.flatMap(({ value }) => value.listed),
    changed,
  );
  const omitted = pathsToList(change).filter((path) => !covered.has(path));

  const isIdle = new Set(idle);
  const unchanged = reviews.flatMap(({ path, value }) => {
    const file = change.files.find((each) => each.path === path);
    // An older review that this PR edits still lists the files of its own PR.
    const added = file && file.status !== "added" ? new Set(linesOf(file, "added").map(({ line }) => line)) : undefined;
    return value.listed
      .filter((entry) => isIdle.has(entry) && (added?.has(entry.line) ?? true))
      .map((entry) => ({ path, entry }));
  });

  // The base has renamed files that the PR edits, and the list still has their old names.
  const isGone = ({ path }: ListedPath): boolean =>
    change.read.optional({ kind: "exists", side: "head", path }).state === "absent";
  const wereRenamed =
    baseCameIn &&
    omitted.length === idle.length &&
    idle.length <= MOST_UNCHANGED &&
    omitted.every((path) => change.files.some((file) => file.path === path && file.status === "modified")) &&
    idle.filter(isGone).length === idle.length;
  if (wereRenamed) return [];

  const inDescription = omitted.length > 0 && reviews.every(({ path }) => path === undefined);
  return [
    ...(inDescription
      ? [
          finding("review/omitted-file", `The review in the PR's description does not list ${quoteSome(omitted)}.`, {
            path: omitted[0],
            template: listLines(omitted, MOST_IN_TEMPLATE).join("\n"),
            fix: "Add these lines to its file list, or undo what was not meant to change.",
          }),
        ]
      : perPathFindings(
          "review/omitted-file",
          omitted,
          (subject) => `${subject} changed, but the review does not list it.`,
        )),
    ...unchanged
      .slice(0, MOST_UNCHANGED)
      .filter(({ entry }) => isFalseClaim(change, entry, changed))
      .map(({ path, entry }) =>
        finding("review/unchanged-file", `The review lists ${quote(entry.path)}, which did not change.`, {
          path,
          line: entry.line,
        }),
      ),
  ];
}

/** Not so for a file that git ignores, a short name for a changed file, or something that is no path in the repository. */
function isFalseClaim({ read }: Change, { path }: ListedPath, changed: readonly string[]): boolean {
  const name = path.replace(/\/$/, "");
  const folders = name.split("/").slice(0, -1);
  if (/^[~$<]|^[A-Za-z]:|\.\.\.|…|(?:^|\/)\.{0,2}(?:\/|$)/.test(name) || folders.length > 12) return false;
  const exists = read.get({ kind: "exists", side: "head", path: name }).state === "text";
  const ignoredBy = ["", ...folders].map((_, depth) => {
    const prefix = folders
      .slice(0, depth)
      .map((folder) => `${folder}/`)
      .join("");
    const rules = read.file("head", `${prefix}.gitignore`);
    return rules.state === "text" && ignore({ ignorecase: false }).add(rules.text).ignores(path.slice(prefix.length));
  });
  if (exists) return true;
  const namesAFile = /\.[a-z\d]{1,5}$|\/$/.test(path) && !/\s/.test(path);
  return namesAFile && !ignoredBy.includes(true) && !changed.some((each) => each.endsWith(`/${path}`));
}
