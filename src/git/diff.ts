import { devNull } from "node:os";
import { join } from "node:path";
import { limits } from "../base/limits.ts";
import { byText } from "../base/text.ts";
import type { ChangedFile } from "../snapshot/types.ts";
import { DiffParser } from "./diff-parser.ts";
import { Git, tooLarge } from "./git.ts";
import { holdYoungGeneration } from "./young-generation.ts";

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

const LARGE_BYTES = 3 * 2 ** 20;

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
    const parser = new DiffParser();
    const take = (chunk: Buffer): void => {
      if ((size += chunk.length) > limits.gitOutputBytes) throw tooLarge();
      if (size > LARGE_BYTES) void holdYoungGeneration();
      parser.take(chunk);
    };
    await diffTree(git, gitDir, [...options, from, to], emptyTree(to), take, attributesFile);
    return parser.end();
  });
  return (await Promise.all(parts)).flat().sort((a, b) => byText(a.path, b.path));
}

/** The same with no renames and no patches, for which git needs no blob. */
export async function listFiles(git: Git, gitDir: string, from: string, to: string): Promise<ChangedFile[]> {
  const parser = new DiffParser();
  await diffTree(git, gitDir, ["--no-renames", from, to], emptyTree(to), (chunk) => parser.take(chunk));
  return parser.end();
}

/**
 * Git runs with no working tree and no index, since a `.gitattributes` in the change could otherwise hide its own diff.
 * Only the caller's `attributesFile` counts.
 */
function diffTree(
  git: Git,
  gitDir: string,
  args: string[],
  empty: string,
  take: (chunk: Buffer) => void,
  attributesFile = devNull,
): Promise<void> {
  const fixed = ["-r", "-z", "--raw", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"];
  return new Git(gitDir, git.env).stream(
    [...SETTINGS, "-c", `core.attributesFile=${attributesFile}`, "--bare", "diff-tree", ...fixed, ...args],
    take,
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
