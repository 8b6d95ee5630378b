// Much of a short run goes to compiling. Node's own cache is made before a module runs, so it lacks nearly every function.
import { createRequire } from "node:module";
import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

// To import these would also load all that they otherwise load on demand.
const load = createRequire(import.meta.url);
const fs = load("node:fs") as typeof import("node:fs");
const { homedir } = load("node:os") as typeof import("node:os");
const { crc32 } = load("node:zlib") as typeof import("node:zlib");

const CHECKSUM_BYTES = 4;
/** Enough for three installs, at under 2 MB for each file. */
const MOST_KEPT = 12;
/** The share of runs that save again, with the functions that earlier runs did not call. Saving takes about 10 ms. */
const RESAVED = 0.1;

/** Runs a CommonJS bundle and returns its exports. What V8 has compiled of it by the exit is kept for later runs. */
export function requireCompiled(url: URL, cacheName: string): unknown {
  const filename = fileURLToPath(url);
  const source = fs.readFileSync(filename);
  const folder = attempt(cacheFolder);
  const cache = folder === undefined ? undefined : attempt(() => new Cache(folder, filename, source, cacheName));
  const cachedData = attempt(() => cache?.read());
  const script = new Script(`(function(module,require){${source.toString()}\n})`, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected || Math.random() < RESAVED)
    process.once("exit", () => attempt(() => cache?.write(script)));
  const module = { exports: {} };
  (script.runInThisContext() as (module: object, require: unknown) => void)(module, load);
  return module.exports;
}

/** A cache that cannot be read or written costs only time. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** None that is relative: it would be inside the repository, whose change could then bring code of its own. */
function cacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, NODE_DISABLE_COMPILE_CACHE } = process.env;
  const home = XDG_CACHE_HOME || join(homedir(), ".cache");
  return isAbsolute(home) && !NODE_DISABLE_COMPILE_CACHE ? join(home, "review-gate", "compiled") : undefined;
}

class Cache {
  readonly #folder: string;
  readonly #path: string;
  /** V8 would take the code of any source of the same length, and damaged code too. So the checksum is of both. */
  readonly #sourceSum: number;

  constructor(folder: string, filename: string, source: Buffer, name: string) {
    this.#folder = folder;
    // An upgrade in place replaces its cache, while two installs or two Nodes do not replace each other's.
    this.#path = join(this.#folder, `${name}-${crc32(`${filename} ${process.version} ${process.arch}`).toString(16)}`);
    this.#sourceSum = crc32(source);
  }

  read(): Buffer | undefined {
    const stored = fs.readFileSync(this.#path);
    const code = stored.subarray(0, -CHECKSUM_BYTES);
    return stored.subarray(code.length).equals(this.#checksumOf(code)) ? code : undefined;
  }

  write(script: Script): void {
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    // In a sandbox that forbids it, every run would otherwise pay for what it cannot keep.
    fs.accessSync(this.#folder, fs.constants.W_OK);
    const code = script.createCachedData();
    // What is cut short, or mixed with another run's, fails its checksum.
    fs.writeFileSync(this.#path, Buffer.concat([code, this.#checksumOf(code)]));
    const newestFirst = fs
      .readdirSync(this.#folder)
      .map((name) => join(this.#folder, name))
      .map((path) => ({ path, time: fs.lstatSync(path).mtimeMs }))
      .sort((a, b) => b.time - a.time);
    for (const { path } of newestFirst.slice(MOST_KEPT)) fs.rmSync(path, { recursive: true, force: true });
  }

  #checksumOf(code: Buffer): Buffer {
    return Buffer.from(Uint32Array.of(crc32(code, this.#sourceSum)).buffer);
  }
}
