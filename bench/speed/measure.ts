import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { GitHub } from "../../test/stand-in/index.ts";
import { scratchFolder } from "../../test/support/repo.ts";

export interface Output {
  seconds: number;
  code: number | null;
  stdout: string;
  stderr: string;
}

/** One run of Node. It must exit with 0, and `verify` must throw unless it gave the right answer. */
export interface Command {
  args: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  verify: (output: Output) => void;
}

/** Puts things back as they were, untimed, and gives the command for one run. */
export type Side = () => Command | Promise<Command>;

export const PEERS = { danger: "Danger", mergewarden: "MergeWarden" };
export type Peer = keyof typeof PEERS;

export interface Contest extends Partial<Record<Peer, Side>> {
  gate: Side;
  /** Where requests are counted. */
  github?: GitHub;
}

export interface Figures {
  seconds: number;
  megabytes: number;
  requests?: { read: number; write: number; git: number };
}

export interface Result extends Partial<Record<Peer, Figures>> {
  gate: Figures;
}

const here = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export class Stopwatch {
  #launcher = fork(here("launcher.js"), { execArgv: [] });

  close(): void {
    this.#launcher.disconnect();
  }

  async #run(side: Side, github?: GitHub, extra?: NodeJS.ProcessEnv): Promise<Omit<Figures, "megabytes">> {
    const { verify, env, ...command } = await side();
    // No tokens, proxies or CI detection, and no NODE_EXTRA_CA_CERTS, which slows every start of Node.
    const inherited = Object.entries(process.env).filter(([name]) =>
      /^(PATH|HOME|TE?MP(DIR)?|SYSTEMROOT|COMSPEC|PATHEXT|GIT_CONFIG_\w+)$/i.test(name),
    );
    github?.requests.splice(0);
    this.#launcher.send({ ...command, env: { ...Object.fromEntries(inherited), ...env, ...extra } });
    const [output] = (await once(this.#launcher, "message")) as [Output];
    try {
      github?.assertModelled();
      if (output.code !== 0) throw new Error(`exit code ${output.code}`);
      verify(output);
    } catch (cause) {
      const printed = (output.stderr + output.stdout).slice(0, 1500);
      throw new Error(`${command.args.join(" ")}\n${String(cause).slice(0, 1500)}\n${printed}`, { cause });
    }
    const count = (kind: string): number => github!.requests.filter((request) => request.kind === kind).length;
    return {
      seconds: output.seconds,
      requests: github && { read: count("read"), write: count("write"), git: count("git") },
    };
  }

  /** Fills the stand-in's and the disk's caches, and gives the peak memory of the largest Node process. */
  async #warmUp(side: Side, github?: GitHub): Promise<number> {
    const file = join(scratchFolder(), "memory");
    await this.#run(side, github, {
      NODE_OPTIONS: `--require ${JSON.stringify(here("peak-memory.cjs"))}`,
      BENCH_MEMORY_FILE: file,
    });
    return Math.max(...readFileSync(file, "utf8").split("\n").map(Number)) / 1024;
  }

  /** The sides take turns, so that a busy spell on the machine slows both. */
  async measure({ github, ...sides }: Contest, runs: number): Promise<Result> {
    const entries = [];
    for (const [name, side] of Object.entries(sides)) {
      const samples: Omit<Figures, "megabytes">[] = [];
      if (side) entries.push({ name, side, samples, megabytes: await this.#warmUp(side, github) });
    }
    for (let run = 0; run < runs; run++) {
      for (const { side, samples } of entries) samples.push(await this.#run(side, github));
    }
    const figures = entries.map(({ name, megabytes, samples }) => [
      name,
      { megabytes, seconds: median(samples.map(({ seconds }) => seconds)), requests: samples.at(-1)!.requests },
    ]);
    return Object.fromEntries(figures) as Result;
  }
}
