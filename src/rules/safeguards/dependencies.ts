import { posix } from "node:path";
import { groupBy, unique } from "../../base/collections.ts";
import { normalize, quoteSome } from "../../base/text.ts";
import { finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { MOST_NAMED, placeOfAll } from "../condense.ts";
import { manifestReaderOf, onlyMovesVersions, type Ecosystem, type Manifest } from "./manifests.ts";
import { ignoresFile, type Signal } from "./signal.ts";
import { isSample, isUnreadable, joinLines, MOST_WHOLE_FILES, ownFiles, sidesOf, wholeDiff } from "./source-lines.ts";
import { notCompared, notIn } from "./wording.ts";

const CODE = "safeguard/new-dependency";
/** Where the packages of a workspace usually are. */
const WORKSPACE_FOLDERS = ["packages", "apps", "crates"];
/** The usual names of packages at the top. Listing the root to find them would fetch every file in it. */
const TOP_FOLDERS = "frontend backend client server web app api ui cli sdk e2e".split(" ");

interface ManifestEdit {
  file: ChangedFile;
  ecosystem: Ecosystem;
  before?: Manifest;
  after?: Manifest;
}

const keyOf = ({ usual, canonical = String }: Ecosystem, name: string): string => `${usual[0]} ${canonical(name)}`;
/** Type stubs come with their package, though a package does not come with its stubs. */
const packageKeyOf = (ecosystem: Ecosystem, name: string): string =>
  keyOf(ecosystem, name.replace(ecosystem.stubs ?? "", ""));

/** One finding for the PR, with the packages that no manifest near the changed ones had. */
export function dependencyFindings(change: Change): Signal[] {
  const manifests = ownFiles(change).flatMap((file) => {
    const reader = manifestReaderOf(file.path);
    return reader && file.patch !== "" && !isSample(file.path) && !onlyMovesVersions(file) ? [{ file, ...reader }] : [];
  });
  const unread: Signal[] = [];
  const edits = manifests.map(({ file, ecosystem, read }, index): ManifestEdit => {
    const isInReach = index < MOST_WHOLE_FILES && file.patch !== null;
    const lines = isInReach ? wholeDiff(change, file) : undefined;
    const [before, after] = lines ? Object.values(sidesOf(lines)).map((side) => read(joinLines(side))) : [];
    if (file.after && (!isInReach || (lines ? !after : isUnreadable(change, file))))
      unread.push(notCompared(file.path));
    return { file, ecosystem, before, after };
  });
  // Asked for before it is known whether anything is new, which saves a round.
  const neighbours = neighboursOf(change, edits);

  const known = new Set<string>();
  const learn = (ecosystem: Ecosystem, ...lists: (string[] | undefined)[]): void => {
    for (const name of lists.flatMap((list) => list ?? [])) known.add(keyOf(ecosystem, name));
  };
  const used = new Set(
    edits.flatMap(({ ecosystem, after }) => notIn(after?.direct, after?.pins).map((name) => keyOf(ecosystem, name))),
  );
  const isNew = (ecosystem: Ecosystem, name: string): boolean =>
    used.has(keyOf(ecosystem, name)) && !known.has(keyOf(ecosystem, name)) && !known.has(packageKeyOf(ecosystem, name));
  const gainsOf = ({ ecosystem, before, after }: ManifestEdit): string[] =>
    before && after ? after.direct.filter((name) => isNew(ecosystem, name)) : [];
  for (const { ecosystem, before, after } of edits) learn(ecosystem, before?.direct, before?.known, after?.known);
  const gaining = edits.filter((edit) => gainsOf(edit).length > 0 && !ignoresFile(change, CODE, edit.file.path));
  const wanted = new Set(gaining.map(({ ecosystem }) => ecosystem));
  for (const path of neighbours
    .filter((each) => wanted.has(manifestReaderOf(each)?.ecosystem as Ecosystem))
    .slice(0, MOST_WHOLE_FILES)) {
    const [read, reader] = [change.read.optional({ kind: "file", side: "mergeBase", path }), manifestReaderOf(path)];
    const manifest = read.state === "text" ? reader?.read(normalize(read.text)) : undefined;
    if (reader) learn(reader.ecosystem, manifest?.direct, manifest?.known);
  }

  const gains = gaining.map((edit) => ({ ...edit, names: gainsOf(edit) })).filter(({ names }) => names.length > 0);
  const [first] = gains;
  if (!first) return unread;
  // `a_b` and `a-b` are one package, and `@types/a` comes with `a`.
  const spellings = groupBy(
    gains.flatMap(({ ecosystem, names }) => names.map((name) => ({ name, key: packageKeyOf(ecosystem, name) }))),
    ({ key }) => key,
  );
  const names = unique(
    [...spellings.values()].flatMap((same) => same.sort((a, b) => a.name.length - b.name.length)[0]?.name ?? []),
  );
  const paths = gains.map(({ file }) => file.path);
  const shortNames = names.map((name) => name.split(":").at(-1) ?? name);
  const line = linesOf(first.file, "added").find(({ text }) => text.includes(shortNames[0] ?? ""))?.line;
  const message = `Adds ${names.length} ${names.length > 1 ? "dependencies" : "dependency"}: ${quoteSome(names, 20)}.${paths.length > 1 ? ` See ${quoteSome(paths, MOST_NAMED)}.` : ""}`;
  return [{ ...finding(CODE, message, { ...placeOfAll(paths), line }), names: shortNames }, ...unread];
}

/** The manifests that may stand beside and above the changed ones, and in the other packages of their workspace. */
function neighboursOf({ read, files }: Change, edits: readonly ManifestEdit[]): string[] {
  const above = (folder: string): string[] => (folder === "." ? ["."] : [folder, ...above(posix.dirname(folder))]);
  const listed = (folder: string): string[] => {
    const listing = read.optional({ kind: "folder", side: "mergeBase", path: folder });
    const names = listing.state === "text" ? listing.text.split("\n") : [];
    return names.filter((name) => !/^\.|\.[a-z]{1,5}$/.test(name)).map((name) => `${folder}/${name}`);
  };
  const places = edits
    .slice(0, 20)
    .filter(({ file }) => file.after)
    .map(({ file, ecosystem }) => ({ folder: posix.dirname(file.path), ecosystem }));
  const manifestsIn = (folders: string[], { usual }: Ecosystem): string[] =>
    folders.flatMap((folder) =>
      usual.flatMap((name) =>
        folder === "." && name.includes("*")
          ? []
          : posix.join(
              folder,
              name.replace("*", () => posix.basename(folder)),
            ),
      ),
    );
  const tops = unique([...TOP_FOLDERS, ...files.flatMap(({ path }) => /^[^./][^/]*(?=\/)/.exec(path)?.[0] ?? [])]);
  return unique([
    ...places.flatMap(({ folder, ecosystem }) => manifestsIn(above(folder), ecosystem)),
    ...places.flatMap(({ folder, ecosystem }) =>
      manifestsIn(
        unique([posix.dirname(folder), ...WORKSPACE_FOLDERS])
          .filter((each) => each !== ".")
          .flatMap(listed),
        ecosystem,
      ),
    ),
    ...places.flatMap(({ ecosystem }) => manifestsIn(tops, ecosystem)),
  ]);
}
