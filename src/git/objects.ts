import { memoize } from "../base/collections.ts";
import { ABSENT, PRESENT, readOfBytes, readOfNames, TOO_LARGE } from "../snapshot/reads.ts";
import type { Entry, Need, Read, Sides } from "../snapshot/types.ts";
import type { Git } from "./git.ts";

export type PathNeed = Extract<Need, { path: string }>;

const FOLDER = "40000";
export const SUBMODULE = "160000";
const MISSING: Read = { state: "unreadable", cause: "source", reason: "its object is missing from the repository" };

/** Null where the tree's object is missing. */
type Listing = Map<string, Entry> | null;

const listingsOf = memoize((_git: Git) => new Map<string, Promise<Listing>>());

function list(git: Git, treeish: string): Promise<Listing> {
  const listing =
    listingsOf(git).get(treeish) ??
    git.object(`${treeish}^{tree}`).then((tree) => (tree?.bytes ? parseTree(tree.bytes, tree.oid.length / 2) : null));
  listingsOf(git).set(treeish, listing);
  return listing.catch((error: unknown) => {
    listingsOf(git).delete(treeish);
    throw error;
  });
}

/** Each entry is its mode, a space, its name, a NUL and its id in binary. */
function parseTree(bytes: Buffer, idLength: number): Listing {
  const entries = new Map<string, Entry>();
  for (let position = 0; position < bytes.length;) {
    const space = bytes.indexOf(0x20, position);
    const id = bytes.indexOf(0, space) + 1;
    if (space < 0 || id === 0) return null;
    entries.set(bytes.toString("utf8", space + 1, id - 1), {
      mode: bytes.toString("latin1", position, space).replace(/^0/, ""),
      oid: bytes.toString("hex", id, id + idLength),
    });
    position = id + idLength;
  }
  return entries;
}

/** Walks down from the root, since git says "missing" alike for a path that is not there and an object that it lacks. */
async function readPath(git: Git, root: string, { kind, path }: PathNeed): Promise<Read> {
  let entry: Entry | undefined = { mode: FOLDER, oid: root };
  for (const name of path.split("/")) {
    if (entry.mode !== FOLDER) return ABSENT;
    const listing: Listing = await list(git, entry.oid);
    if (!listing) return MISSING;
    entry = listing.get(name);
    if (!entry) return ABSENT;
  }
  if (kind === "exists") return PRESENT;
  if (entry.mode === SUBMODULE || (kind === "folder") !== (entry.mode === FOLDER)) return ABSENT;
  if (kind === "folder") {
    const listing = await list(git, entry.oid);
    return listing ? readOfNames([...listing.keys()]) : MISSING;
  }
  const blob = await git.object(entry.oid);
  return !blob ? MISSING : blob.bytes ? readOfBytes(blob.bytes) : TOO_LARGE;
}

/** Answers needs from the given commits or trees. A local repository knows nothing of people or pull requests. */
export function readPaths(git: Git, trees: Sides, needs: readonly Need[]): Promise<Read[]> {
  return Promise.all(
    needs.map(async (need) => {
      if (need.kind === "shared") return (await import("./shared-policy.ts")).fetchSharedPolicy(git, need.source);
      const root = "path" in need && trees[need.side];
      return root ? readPath(git, root, need) : ABSENT;
    }),
  );
}
