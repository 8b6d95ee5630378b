import { execFile, spawn } from "node:child_process";
import { limits } from "../base/limits.ts";
import { UserError } from "../base/text.ts";
import { ObjectReader, type StoredObject } from "./object-reader.ts";

export interface GitOptions {
  input?: string;
  /** A long input leaves this process only while it is idle. This hears when it has. */
  onSent?: () => void;
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
}

export class GitError extends UserError {}

export function tooLarge(): UserError {
  return new UserError(`The change is larger than the limit of ${limits.gitOutputBytes / 2 ** 20} MB. Split it.`);
}

// A replacement ref would show objects that GitHub does not have.
const INHERITED = { ...process.env, LC_ALL: "C", GIT_NO_REPLACE_OBJECTS: "1", GIT_DIFF_OPTS: undefined };

/** Runs git in one folder, with one environment. */
export class Git {
  #objects: ObjectReader | undefined;

  constructor(
    readonly cwd: string,
    readonly env: NodeJS.ProcessEnv = {},
  ) {}

  with(env: NodeJS.ProcessEnv): Git {
    return new Git(this.cwd, { ...this.env, ...env });
  }

  /** The object that a revision names, if there is one. */
  object(revision: string): Promise<StoredObject | undefined> {
    if (!this.#objects || this.#objects.hasEnded) {
      const child = spawn("git", ["cat-file", "--batch"], this.#spawnOptions());
      this.#objects = new ObjectReader(child, (stderr) => new GitError(`git cat-file failed: ${stderr}`));
    }
    return this.#objects.read(revision);
  }

  /** Needed only before the repository's files are removed. */
  async close(): Promise<void> {
    await this.#objects?.close();
  }

  #spawnOptions(env?: NodeJS.ProcessEnv): { cwd: string; env: NodeJS.ProcessEnv; windowsHide: true } {
    return { cwd: this.cwd, env: { ...INHERITED, ...this.env, ...env }, windowsHide: true };
  }

  bytes(args: string[], { input = "", onSent, env, timeoutMs = 0 }: GitOptions = {}): Promise<Buffer> {
    const options = {
      ...this.#spawnOptions(env),
      encoding: "buffer",
      maxBuffer: limits.gitOutputBytes,
      timeout: timeoutMs,
    } as const;
    return new Promise((resolve, reject) => {
      const child = execFile("git", args, options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === "ENOENT")
          reject(new UserError("git was not found. Install it and put it on the PATH."));
        else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") reject(tooLarge());
        else {
          const cause = error.killed ? "it timed out" : stderr.toString().trim() || `exit code ${error.code}`;
          reject(
            new GitError(`git ${args.find((arg) => /^[a-z-]+$/.test(arg) && arg[0] !== "-")} failed: ${cause}`, {
              cause: error,
            }),
          );
        }
      });
      // Git may exit before it has read its input, and its exit code says why.
      child.stdin?.on("error", () => {}).end(input, onSent);
    });
  }

  /** The output without its last line end. */
  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  /** The records of a command that was given `-z`. */
  async records(args: string[]): Promise<string[]> {
    return (await this.text(args)).split("\0").filter(Boolean);
  }

  /** Null where git refuses: for questions such as "is there such a ref?". */
  async attempt(args: string[]): Promise<string | null> {
    try {
      return await this.text(args);
    } catch (error) {
      if (error instanceof GitError) return null;
      throw error;
    }
  }
}
