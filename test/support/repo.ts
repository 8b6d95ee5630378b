import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Paths to contents. Null deletes, and `{ symlink }` makes a link. */
export type Files = Record<string, string | Uint8Array | null | { symlink: string }>;

export function scratchFolder() {
  return realpathSync(mkdtempSync(join(process.env.REVIEW_GATE_TEST_SCRATCH ?? tmpdir(), "t-")));
}

const identity = {
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export class TestRepo {
  constructor(readonly dir = scratchFolder()) {}

  git(...args: string[]) {
    const env = { ...process.env, ...identity };
    return execFileSync("git", args, {
      cwd: this.dir,
      env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 28,
    }).trim();
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      const target = join(this.dir, path);
      rmSync(target, { force: true, recursive: true });
      if (content === null) continue;
      mkdirSync(dirname(target), { recursive: true });
      if (typeof content === "object" && "symlink" in content) symlinkSync(content.symlink, target);
      else writeFileSync(target, content);
    }
    return this;
  }

  read(path: string) {
    return readFileSync(join(this.dir, path), "utf8");
  }

  /** Commits everything and returns the new head. */
  commit(files: Files = {}, message = "Change") {
    this.write(files).git("add", "--all");
    this.git("-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "-m", message);
    // Reading the ref saves a process, in the helper that tests call most.
    const ref = /^ref: (.*)/.exec(this.#gitFile("HEAD") ?? "")?.[1];
    return (ref && this.#gitFile(ref)) ?? this.git("rev-parse", "HEAD");
  }

  #gitFile(path: string) {
    return existsSync(join(this.dir, ".git", path)) ? this.read(`.git/${path}`).trim() : undefined;
  }

  branch(name: string) {
    this.git("checkout", "--quiet", "-b", name);
    return this;
  }

  /** Commits the files on `main`, and merges that into the branch that is checked out. */
  mergeBase(files: Files) {
    this.git("checkout", "--quiet", "main");
    this.commit(files, "On main");
    this.git("checkout", "--quiet", "-");
    this.git("merge", "--quiet", "--no-edit", "main");
    return this;
  }
}

/** A real repository on `main`, with one commit if files are given. */
export function makeRepo(files?: Files, branch = "main") {
  const repo = new TestRepo();
  repo.git("init", "--quiet", "--template=", `--initial-branch=${branch}`);
  if (files) repo.commit(files, "Start");
  return repo;
}
