import { spawn } from "node:child_process";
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

  /** Hands the output to `take` as it comes. It is whole only if this resolves. If `take` throws, git is stopped. */
  stream(
    args: string[],
    take: (chunk: Buffer) => void,
    { input, onSent, env, timeoutMs }: GitOptions = {},
  ): Promise<void> {
    const failed = (cause: string): GitError =>
      new GitError(`git ${args.find((arg) => /^[a-z][a-z-]*$/.test(arg))} failed: ${cause}`);
    return new Promise((resolve, reject) => {
      const stdin = input === undefined ? "ignore" : "pipe";
      const child = spawn("git", args, { ...this.#spawnOptions(env), stdio: [stdin, "pipe", "pipe"] });
      const complaints: Buffer[] = [];
      let failure: Error | undefined;
      let size = 0;
      const stop = (error: Error): void => {
        failure ??= error;
        // What git has started may outlive it, and hold these open.
        for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
        child.kill();
      };
      const feed = (reader: typeof take) => (chunk: Buffer) => {
        try {
          if ((size += chunk.length) > limits.gitOutputBytes) throw tooLarge();
          reader(chunk);
        } catch (error) {
          stop(error as Error);
        }
      };
      const timer = timeoutMs ? setTimeout(() => stop(failed("it timed out")), timeoutMs) : undefined;
      child.stdout?.on("data", feed(take)).on("error", stop);
      child.stderr?.on("data", feed(complaints.push.bind(complaints))).on("error", stop);
      child.on("error", ({ code, message }: NodeJS.ErrnoException) => {
        failure ??=
          code === "ENOENT" ? new UserError("git was not found. Install it and put it on the PATH.") : failed(message);
      });
      child.on("close", (code, signal) => {
        clearTimeout(timer);
        if (code === 0 && !failure) resolve();
        else reject(failure ?? failed(Buffer.concat(complaints).toString().trim() || (signal ?? `exit code ${code}`)));
      });
      // Git may exit before it has read its input, and its exit code says why.
      child.stdin?.on("error", () => {}).end(input, onSent);
    });
  }

  async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const chunks: Buffer[] = [];
    await this.stream(args, (chunk) => chunks.push(chunk), options);
    return Buffer.concat(chunks);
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
