import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Socket } from "node:net";
import { limits } from "../base/limits.ts";

export interface StoredObject {
  oid: string;
  type: string;
  /** Null past the limit on a file's size. */
  bytes: Buffer | null;
}

interface Waiting {
  resolve: (object: StoredObject | undefined) => void;
  reject: (error: Error) => void;
}

/**
 * Reads objects through one `git cat-file --batch`, since starting git costs far more than reading an object.
 * While nothing is asked of it, it does not keep the program running.
 */
export class ObjectReader {
  readonly #waiting: Waiting[] = [];
  #header = "";
  /** The object that is arriving. `left` counts the line end that follows its content. */
  #current: (StoredObject & { size: number; left: number }) | undefined;
  #failure: Error | undefined;

  constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    explain: (stderr: string) => Error,
  ) {
    let stderr = "";
    const fail = (): void => {
      this.#failure ??= explain(stderr.trim());
      for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
    };
    child.stderr.on("data", (chunk: Buffer) => (stderr += chunk.toString()));
    child.stdout.on("data", (chunk: Buffer) => this.#take(chunk));
    child.stdin.on("error", () => {});
    child.on("error", fail).on("close", fail);
  }

  get hasEnded(): boolean {
    return this.#failure !== undefined;
  }

  /** Nothing where the revision names no object. */
  read(revision: string): Promise<StoredObject | undefined> {
    if (/[\r\n\0]/.test(revision)) return Promise.resolve(undefined);
    if (this.#waiting.length === 0) this.#hold("ref");
    this.child.stdin.write(`${revision}\n`);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Resolves once git has let go of its files. */
  async close(): Promise<void> {
    if (this.hasEnded) return;
    this.#hold("ref");
    await new Promise((resolve) => this.child.on("close", resolve).stdin.end());
  }

  #hold(how: "ref" | "unref"): void {
    const { child } = this;
    child[how]();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket)[how]();
  }

  #take(chunk: Buffer): void {
    for (let position = 0; position < chunk.length;) {
      const current = this.#current;
      if (current) {
        const end = Math.min(chunk.length, position + current.left);
        if (current.bytes && current.left > 1)
          chunk.copy(current.bytes, current.size + 1 - current.left, position, end);
        current.left -= end - position;
        position = end;
        if (current.left === 0) this.#answer(current);
        continue;
      }
      const end = chunk.indexOf("\n", position);
      this.#header += chunk.toString("latin1", position, end < 0 ? chunk.length : end);
      if (end < 0) return;
      position = end + 1;
      const [, oid, type = "", digits] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(this.#header) ?? [];
      const size = Number(digits);
      this.#header = "";
      if (oid === undefined) this.#answer(undefined);
      else
        this.#current = {
          oid,
          type,
          size,
          left: size + 1,
          bytes: size > limits.fileBytes ? null : Buffer.allocUnsafe(size),
        };
    }
  }

  #answer(object: StoredObject | undefined): void {
    this.#current = undefined;
    this.#waiting.shift()?.resolve(object);
    if (this.#waiting.length === 0 && !this.child.stdin.writableEnded) this.#hold("unref");
  }
}
