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
    return this.#head() ?? this.git("rev-parse", "HEAD");
  }

  /** Reading a loose ref saves a process, in the helpers that tests call most. */
  #head() {
    const read = (path = "") =>
      path && existsSync(join(this.dir, ".git", path)) ? this.read(`.git/${path}`).trim() : undefined;
    return read(/^ref: (.*)/.exec(read("HEAD") ?? "")?.[1]);
  }

  branch(name: string) {
    const head = this.#head();
    if (head) this.write({ [`.git/refs/heads/${name}`]: `${head}\n`, ".git/HEAD": `ref: refs/heads/${name}\n` });
    else this.git("checkout", "--quiet", "-b", name);
    return this;
  }

  /** Commits the files on `main`, and merges that into the branch that is checked out. */
  mergeBase(files: Files) {
    const own = this.git("branch", "--show-current");
    this.git("checkout", "--quiet", "main");
    this.commit(files, "On main");
    this.git("checkout", "--quiet", own);
    this.git("merge", "--quiet", "--no-edit", "main");
    return this;
  }
}

/** A real repository on `main`, with one commit if files are given. */
export function makeRepo(files?: Files, branch = "main") {
  const repo = new TestRepo();
  // All that `git init` would make, without starting it.
  for (const folder of ["objects/info", "objects/pack", "refs/heads"])
    mkdirSync(join(repo.dir, ".git", folder), { recursive: true });
  repo.write({
    ".git/HEAD": `ref: refs/heads/${branch}\n`,
    ".git/config": "[core]\n\trepositoryformatversion = 0\n\tbare = false\n",
  });
  if (files) repo.commit(files, "Start");
  return repo;
}
