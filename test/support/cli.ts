import { spawn } from "node:child_process";
import { join } from "node:path";

export const bundle = (entry: "cli.js" | "action.js") =>
  join(process.env.REVIEW_GATE_TEST_SCRATCH ?? ".", "dist", entry);

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

/** A run is too short to repay V8's optimising compilers and background threads. */
const SHORT_LIVED = [
  "--liftoff-only",
  "--no-opt",
  "--single-threaded",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
];

/** Starts the built bundle with none of this machine's tokens, proxies or runner variables. */
export function start(entry: "cli.js" | "action.js", args: string[], { cwd, env, input }: RunOptions = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(GITHUB_|GH_|INPUT_|NODE_|FORCE_COLOR|CI$)|_proxy$/i.test(name),
  );
  const child = spawn(process.env.REVIEW_GATE_TEST_NODE ?? process.execPath, [...SHORT_LIVED, bundle(entry), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), XDG_CACHE_HOME: process.env.REVIEW_GATE_TEST_SCRATCH, ...env },
  });
  child.stdin.on("error", () => {}).end(input);
  let [stdout, stderr] = ["", ""];
  child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  const done = new Promise<{ code: number | null; stdout: string; stderr: string; json: () => any }>((resolve) =>
    child.on("close", (code) => resolve({ code, stdout, stderr, json: () => JSON.parse(stdout) })),
  );
  return { child, done };
}

export function cli(cwd: string, args: string[], options: RunOptions = {}) {
  return start("cli.js", args, { cwd, ...options }).done;
}
