import { execFile, spawn } from "node:child_process";
import { devNull } from "node:os";
import { promisify } from "node:util";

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

/** Git with none of this machine's settings. */
export const gitEnv = () => ({ ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" });

export const timestamp = (ms: number) => new Date(ms).toISOString().replace(/\.\d+Z$/, "Z");

export const isBinary = (bytes: Buffer) => bytes.subarray(0, 8000).includes(0);

export function remember<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** Reads a repository without blocking. Everything is keyed by object id, so nothing cached goes stale. */
export class Objects {
  #reader;
  #waiting: ((object: GitObject | null) => void)[] = [];
  #objects = new Map<string, Promise<GitObject | null>>();
  #trees = new Map<string, Promise<TreeEntry[]>>();
  #outputs = new Map<string, Promise<string>>();

  constructor(readonly dir: string) {
    this.#reader = spawn("git", ["cat-file", "--batch"], {
      cwd: dir,
      env: gitEnv(),
      stdio: ["pipe", "pipe", "ignore"],
    });
    let [chunks, length, needed] = [[] as Buffer[], 0, 1];
    this.#reader.stdin.on("error", () => {});
    this.#reader.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      if ((length += chunk.length) < needed) return;
      let rest = Buffer.concat(chunks);
      needed = 1;
      for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
        const [oid = "", type = "", size] = rest.toString("latin1", 0, end).split(" ");
        const whole = size === undefined ? end + 1 : end + Number(size) + 2;
        if (rest.length < whole) {
          needed = whole;
          break;
        }
        this.#waiting.shift()!(size === undefined ? null : { oid, type, bytes: rest.subarray(end + 1, whole - 1) });
        rest = rest.subarray(whole);
      }
      [chunks, length] = [[rest], rest.length];
    });
  }

  close() {
    this.#reader.stdin.end();
  }

  /** The output of a command whose arguments are all object ids. */
  output(...args: string[]) {
    return remember(this.#outputs, args.join(" "), async () => {
      const options = { cwd: this.dir, env: gitEnv(), maxBuffer: 2 ** 29 };
      return (await promisify(execFile)("git", args, options)).stdout;
    });
  }

  async read(oid: string) {
    if (!/^[0-9a-f]{7,40}$/.test(oid)) return null;
    const object = await remember(this.#objects, oid, () => {
      this.#reader.stdin.write(`${oid}\n`);
      return new Promise((resolve) => this.#waiting.push(resolve));
    });
    // The scenario may yet write it.
    if (!object) this.#objects.delete(oid);
    return object;
  }

  async commit(oid: string): Promise<Commit | null> {
    const object = await this.read(oid);
    if (object?.type !== "commit") return null;
    const text = object.bytes.toString();
    const split = text.indexOf("\n\n");
    const header = (name: string) => text.slice(0, split).match(new RegExp(`(?<=^${name} ).*`, "gm")) ?? [];
    const signature = (role: string) => {
      const [, name = "", email = "", seconds] = /^(.*?) ?<(.*)> (\d+)/.exec(header(role)[0] ?? "") ?? [];
      return { name, email, date: timestamp(Number(seconds) * 1000) };
    };
    return {
      oid: object.oid,
      tree: header("tree")[0]!,
      parents: [...header("parent")],
      author: signature("author"),
      committer: signature("committer"),
      message: text.slice(split + 2).trimEnd(),
    };
  }

  tree(oid: string) {
    return remember(this.#trees, oid, async () => {
      const { bytes } = (await this.read(oid))!;
      const entries: TreeEntry[] = [];
      for (let at = 0; at < bytes.length;) {
        const [space, end] = [bytes.indexOf(32, at), bytes.indexOf(0, at)];
        const mode = bytes.toString("latin1", at, space).padStart(6, "0");
        const type = mode === "040000" ? "tree" : mode === "160000" ? "commit" : "blob";
        const name = bytes.toString("utf8", space + 1, end);
        entries.push({ mode, type, name, oid: bytes.toString("hex", end + 1, (at = end + 21)) });
      }
      return entries;
    });
  }

  /** What a commit or tree holds at a path. Links are not followed. */
  async entry(root: string, path: string): Promise<TreeEntry | null> {
    const oid = (await this.commit(root))?.tree ?? root;
    if ((await this.read(oid))?.type !== "tree") return null;
    let entry: TreeEntry | undefined = { name: "", mode: "040000", type: "tree", oid };
    for (const name of path.split("/").filter(Boolean)) {
      if (entry?.type !== "tree") return null;
      entry = (await this.tree(entry.oid)).find((child) => child.name === name);
    }
    return entry ?? null;
  }
}
