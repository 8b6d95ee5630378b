import { createHash } from "node:crypto";
import type { Disk } from "./disk.ts";

export interface GitObject {
  oid: string;
  type: string;
  bytes: Buffer;
}
export interface TreeEntry {
  name: string;
  mode: string;
  type: "blob" | "tree" | "commit";
  oid: string;
}
export interface Signature {
  name: string;
  email: string;
  date: string;
}
export interface Commit {
  oid: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

export const timestamp = (ms: number) => new Date(ms).toISOString().replace(/\.\d+Z$/, "Z");

export const isBinary = (bytes: Buffer) => bytes.subarray(0, 8000).includes(0);

export function remember<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

export const typeOf = (mode: string) => (mode === "040000" ? "tree" : mode === "160000" ? "commit" : "blob");

/** A repository's objects, in memory. Everything is keyed by object id, so nothing cached goes stale. */
export class Objects {
  #objects = new Map<string, GitObject>();
  #commits = new Map<string, Commit>();
  #trees = new Map<string, TreeEntry[]>();

  constructor(readonly disk: Disk) {}

  /** Takes in what real git has written. */
  load() {
    for (const object of this.disk.objects()) this.#objects.set(object.oid, object);
  }

  write(type: string, bytes: Buffer) {
    const oid = createHash("sha1").update(`${type} ${bytes.length}\0`).update(bytes).digest("hex");
    if (!this.#objects.has(oid)) this.disk.add(remember(this.#objects, oid, () => ({ oid, type, bytes })));
    return oid;
  }

  read(oid: string) {
    const whole = /^[0-9a-f]{7,39}$/.test(oid) ? [...this.#objects.keys()].find((id) => id.startsWith(oid)) : oid;
    return this.#objects.get(whole ?? "") ?? null;
  }

  commit(oid: string): Commit | null {
    const object = this.read(oid);
    return object?.type === "commit" ? remember(this.#commits, object.oid, () => parseCommit(object)) : null;
  }

  tree(oid: string) {
    return remember(this.#trees, oid, () => {
      const { bytes } = this.read(oid)!;
      const entries: TreeEntry[] = [];
      for (let at = 0; at < bytes.length;) {
        const [space, end] = [bytes.indexOf(32, at), bytes.indexOf(0, at)];
        const mode = bytes.toString("latin1", at, space).padStart(6, "0");
        const name = bytes.toString("utf8", space + 1, end);
        entries.push({ mode, type: typeOf(mode), name, oid: bytes.toString("hex", end + 1, (at = end + 21)) });
      }
      return entries;
    });
  }

  /** What a commit or tree holds at a path. Links are not followed. */
  entry(root: string, path: string): TreeEntry | null {
    const oid = this.commit(root)?.tree ?? root;
    if (this.read(oid)?.type !== "tree") return null;
    let entry: TreeEntry | undefined = { name: "", mode: "040000", type: "tree", oid };
    for (const name of path.split("/").filter(Boolean)) {
      if (entry?.type !== "tree") return null;
      entry = this.tree(entry.oid).find((child) => child.name === name);
    }
    return entry ?? null;
  }

  /** A commit and all that it descends from, parents before children. */
  history(oid: string) {
    const [entered, history] = [new Set([oid]), new Set<string>()];
    for (const stack = [oid]; stack.length > 0;) {
      const next = this.commit(stack.at(-1)!)!.parents.find((parent) => !entered.has(parent));
      if (next) entered.add(stack[stack.push(next) - 1]!);
      else history.add(stack.pop()!);
    }
    return history;
  }

  /** The newest of the best common ancestors. */
  mergeBase(one: string, other: string) {
    const ones = this.history(one);
    const common = [...this.history(other)].filter((oid) => ones.has(oid)).map((oid) => this.commit(oid)!);
    const older = new Set(common.flatMap(({ parents }) => parents));
    const best = common.filter(({ oid }) => !older.has(oid));
    return best.sort((a, b) => a.committer.date.localeCompare(b.committer.date)).at(-1)?.oid;
  }

  /** The files that differ between two commits or trees, in git's order. A rename is a deletion and an addition. */
  changes(from: string | undefined, to: string | undefined, prefix = ""): PathChange[] {
    if (from === to) return [];
    const [old, now] = [from, to].map((root) => {
      const entries = root ? this.tree(this.commit(root)?.tree ?? root) : [];
      return new Map(entries.map((entry) => [sortKey(entry), entry]));
    });
    return [...new Set([...old!.keys(), ...now!.keys()])].sort().flatMap((key) => {
      const [before, after] = [old!.get(key), now!.get(key)];
      const path = prefix + (after ?? before)!.name;
      if (key.endsWith("/")) return this.changes(before?.oid, after?.oid, `${path}/`);
      return isSameEntry(before, after) ? [] : { path, before, after };
    });
  }
}

export interface PathChange {
  path: string;
  before?: TreeEntry;
  after?: TreeEntry;
}

export const isSameEntry = (a?: TreeEntry | null, b?: TreeEntry | null) => a?.oid === b?.oid && a?.mode === b?.mode;

/** Git orders a tree by bytes, as if a folder's name ended in a slash. */
export const sortKey = ({ name, type }: TreeEntry) =>
  Buffer.from(name).toString("latin1") + (type === "tree" ? "/" : "");

function parseCommit({ oid, bytes }: GitObject): Commit {
  const text = bytes.toString();
  const split = text.indexOf("\n\n");
  const header = (name: string) => text.slice(0, split).match(new RegExp(`(?<=^${name} ).*`, "gm")) ?? [];
  const signature = (role: string) => {
    const [, name = "", email = "", seconds] = /^(.*?) ?<(.*)> (\d+)/.exec(header(role)[0] ?? "") ?? [];
    return { name, email, date: timestamp(Number(seconds) * 1000) };
  };
  return {
    oid,
    tree: header("tree")[0]!,
    parents: [...header("parent")],
    author: signature("author"),
    committer: signature("committer"),
    message: text.slice(split + 2).trimEnd(),
  };
}
