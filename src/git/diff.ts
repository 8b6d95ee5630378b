import { devNull } from "node:os";
import { join } from "node:path";
import { limits } from "../base/limits.ts";
import { byText } from "../base/text.ts";
import type { ChangedFile, Entry } from "../snapshot/types.ts";
import { Git, tooLarge } from "./git.ts";

/** The tree with nothing in it, in the hash format of `oid`. */
export function emptyTree(oid: string): string {
  return oid.length === 64
    ? "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
    : "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
}

// Plumbing reads few of the user's diff settings. These are the ones it does read.
const SETTINGS = [
  `core.bigFileThreshold=${limits.patchedFileBytes}`,
  "diff.suppressBlankEmpty=false",
  "diff.indentHeuristic=true",
].flatMap((setting) => ["-c", setting]);

const PATCHES = ["-p", "-M", "-l2000"];
/** Only added and deleted files can be renames, so these two give what `PATCHES` gives, each on a core of its own. */
const HALVES = [
  [...PATCHES, "--diff-filter=m"],
  ["-p", "--no-renames", "--diff-filter=M"],
];

export interface DiffOptions {
  attributesFile?: string;
  /** The change may be large, which repays a second process. */
  inHalves?: boolean;
}

/** The files that differ between two commits or trees. */
export async function diffFiles(
  git: Git,
  gitDir: string,
  from: string,
  to: string,
  { attributesFile, inHalves }: DiffOptions = {},
): Promise<ChangedFile[]> {
  let size = 0;
  const parts = (inHalves ? HALVES : [PATCHES]).map(async (options) => {
    const output = await diffTree(git, gitDir, [...options, from, to], emptyTree(to), attributesFile);
    if ((size += output.length) > limits.gitOutputBytes) throw tooLarge();
    return parseDiff(output);
  });
  return (await Promise.all(parts)).flat().sort((a, b) => byText(a.path, b.path));
}

/** The same with no renames and no patches, for which git needs no blob. */
export async function listFiles(git: Git, gitDir: string, from: string, to: string): Promise<ChangedFile[]> {
  return parseDiff(await diffTree(git, gitDir, ["--no-renames", from, to], emptyTree(to)));
}

/**
 * Git runs with no working tree and no index, since a `.gitattributes` in the change could otherwise hide its own diff.
 * Only the caller's `attributesFile` counts.
 */
function diffTree(git: Git, gitDir: string, args: string[], empty: string, attributesFile = devNull): Promise<Buffer> {
  const fixed = ["-r", "-z", "--raw", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"];
  return new Git(gitDir, git.env).bytes(
    [...SETTINGS, "-c", `core.attributesFile=${attributesFile}`, "--bare", "diff-tree", ...fixed, ...args],
    {
      env: {
        GIT_DIR: gitDir,
        GIT_WORK_TREE: undefined,
        GIT_INDEX_FILE: join(gitDir, "no-index"),
        GIT_ATTR_SOURCE: empty,
        GIT_ATTR_NOSYSTEM: "1",
      },
    },
  );
}

const COLON = 0x3a;

/** Reads `--raw -z` records, then gives each the patch that follows in the same order. */
function parseDiff(output: Buffer): ChangedFile[] {
  let position = 0;
  const field = (): string => {
    const end = output.indexOf(0, position);
    if (end < 0) throw new Error("git's list of changed files was cut short");
    const text = output.toString("utf8", position, end);
    position = end + 1;
    return text;
  };
  const records: { file: ChangedFile; typeChanged: boolean }[] = [];
  while (output[position] === COLON) {
    const [oldMode = "", newMode = "", oldOid = "", newOid = "", letter = ""] = field().slice(1).split(" ");
    const [before, after] = [entry(oldMode, oldOid), entry(newMode, newOid)];
    const previousPath = letter.startsWith("R") ? field() : undefined;
    const status = previousPath !== undefined ? "renamed" : !before ? "added" : !after ? "deleted" : "modified";
    const file: ChangedFile = { path: field(), previousPath, status, before, after, patch: null, changedLines: null };
    records.push({ file, typeChanged: letter === "T" });
  }

  const nextPatch = (): string | null => {
    const next = output.indexOf("\ndiff --git ", position);
    const section = output.subarray(position, next < 0 ? output.length : next + 1);
    position += section.length;
    const start = section.indexOf("\n@@ ");
    if (start >= 0) return section.toString("utf8", start + 1, section.length - 1);
    return section.length === 0 || section.includes("\nBinary files ") ? null : "";
  };
  for (const { file, typeChanged } of records) {
    // A file that became a symlink, or the reverse, is printed as a deletion and an addition.
    const patches = typeChanged ? [nextPatch(), nextPatch()] : [nextPatch()];
    if (patches.includes(null)) continue;
    file.patch = patches.join("\n");
    file.changedLines = file.patch.match(/\n[+-]/g)?.length ?? 0;
  }
  return records.map(({ file }) => file);
}

function entry(mode: string, oid: string): Entry | null {
  return mode === "000000" ? null : { mode, oid };
}
