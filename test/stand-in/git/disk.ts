import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { TestRepo } from "../../support/repo.ts";
import type { GitObject } from "./objects.ts";

/** Git with none of this machine's settings. */
export const gitEnv = () => ({ ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" });

/** The repository as real git sees it. Nothing is written until something needs that, which most scenarios never do. */
export class Disk {
  #repo;
  #objects: GitObject[] = [];
  #refs = new Map<string, string | null>();

  constructor(
    readonly defaultBranch: string,
    existing?: TestRepo,
  ) {
    this.#repo = existing;
  }

  add(object: GitObject) {
    this.#objects.push(object);
  }

  setRef(name: string, oid: string | null) {
    this.#refs.set(name, oid);
  }

  /** Up to date as of this call. */
  get repo() {
    const repo = (this.#repo ??= this.#create());
    if (this.#objects.length > 0) run(repo, ["index-pack", "--stdin"], packOf(this.#objects.splice(0)));
    for (const [name, oid] of this.#refs) write(repo, name, oid && `${oid}\n`);
    this.#refs.clear();
    return repo;
  }

  git(...args: string[]) {
    return run(this.repo, args);
  }

  /** Every object that the repository holds. */
  *objects(): Generator<GitObject> {
    const output = this.git("cat-file", "--batch", "--batch-all-objects", "--unordered");
    for (let at = 0; at < output.length; at++) {
      const end = output.indexOf(10, at);
      const [oid = "", type = "", size] = output.toString("latin1", at, end).split(" ");
      yield { oid, type, bytes: output.subarray(end + 1, (at = end + 1 + Number(size))) };
    }
  }

  #create() {
    const repo = new TestRepo();
    for (const folder of ["objects/pack", "refs/heads"]) mkdirSync(join(repo.dir, ".git", folder), { recursive: true });
    write(repo, "HEAD", `ref: refs/heads/${this.defaultBranch}\n`);
    write(repo, "config", "[core]\nrepositoryformatversion = 0\nbare = false\nfsync = none\n");
    return repo;
  }
}

const run = (repo: TestRepo, args: string[], input?: Buffer) =>
  execFileSync("git", args, { cwd: repo.dir, env: gitEnv(), input, stdio: "pipe", maxBuffer: 2 ** 30 });

function write(repo: TestRepo, name: string, text: string | null) {
  const path = join(repo.dir, ".git", name);
  if (text === null) return rmSync(path, { force: true });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function packOf(objects: GitObject[]) {
  const header = Buffer.from("PACK\0\0\0\x02\0\0\0\0", "latin1");
  header.writeUInt32BE(objects.length, 8);
  const entries = objects.flatMap(({ type, bytes }) => {
    // The type and four bits of the size, then seven bits a byte. The top bit says that more follow.
    const size = [((["commit", "tree", "blob"].indexOf(type) + 1) << 4) | (bytes.length & 15)];
    for (let rest = bytes.length >> 4; rest > 0; rest >>= 7) size.push(size.pop()! | 128, rest & 127);
    return [Buffer.from(size), deflateSync(bytes, { level: 1 })];
  });
  const pack = Buffer.concat([header, ...entries]);
  return Buffer.concat([pack, createHash("sha1").update(pack).digest()]);
}
