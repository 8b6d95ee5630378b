// Where a command's output goes. If it wrote straight into a pipe, a reader such as `head` could kill it by leaving.
import { spawnSync, type ChildProcess } from "node:child_process";
import { closeSync, constants, fstatSync, openSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { temporaryFolder } from "../git/temporary.ts";

export interface CommandOutput {
  stdio: number | "pipe";
  /** Call it once the command has started, and its result once the command has ended. */
  relay: (child: ChildProcess) => () => Promise<void>;
}

/** A process that escaped its group may hold the pipe open for ever. */
const LAST_WORDS_MS = 1000;

function relay(streams: Readable[]): () => Promise<void> {
  for (const stream of streams) stream.on("data", (chunk: Buffer) => process.stderr.write(chunk));
  return async () => {
    const signal = AbortSignal.timeout(LAST_WORDS_MS);
    await Promise.allSettled(streams.map((stream) => finished(stream, { signal, writable: false })));
    for (const stream of streams) stream.destroy();
  };
}

export function openOutput(): CommandOutput {
  if (process.stderr.isTTY || fstatSync(2).isFile()) return { stdio: 2, relay: () => relay([]) };

  // Node's own pipes are sockets, on which a script's `> /dev/stderr` fails. They serve where there are no others.
  const folder = temporaryFolder();
  try {
    const path = join(folder.path, "output");
    if (process.platform === "win32" || spawnSync("mkfifo", [path]).status !== 0)
      return { stdio: "pipe", relay: ({ stdout, stderr }) => relay([stdout, stderr].filter((each) => each !== null)) };
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    return {
      stdio: writer,
      relay: () => {
        closeSync(writer);
        return relay([new Socket({ fd: reader, writable: false })]);
      },
    };
  } finally {
    folder.remove();
  }
}
