import { spawn, spawnSync } from "node:child_process";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Shell } from "../base/path-commands.ts";
import { STOP_SIGNALS } from "../git/temporary.ts";
import { openOutput } from "./output.ts";

export const shell: Shell = process.platform === "win32" ? "cmd" : "posix";

export interface Ending {
  exitCode: number;
  durationMs: number;
  timedOut: boolean;
  /** It exited while processes that it had started were still there. They were ended. */
  leftProcesses: boolean;
}

const GRACE_MS = 2000;
const TIMED_OUT = 124;

/** Runs a shell command with its output on standard error. However it ends, its whole process group has ended too. */
export async function runCommand(
  command: string,
  cwd: string,
  timeoutMs: number,
  interrupt: AbortSignal,
): Promise<Ending> {
  const started = performance.now();
  const output = openOutput();
  const child = spawn(command, {
    cwd,
    // Test runners watch for ever, or ask questions, unless they take this for CI.
    env: { ...process.env, CI: process.env.CI || "true" },
    shell: true,
    detached: shell === "posix",
    stdio: ["ignore", output.stdio, output.stdio],
    windowsHide: true,
  });
  const relayed = output.relay(child);
  const exit = new Promise<number>((resolve, reject) => {
    child
      .once("error", reject)
      .once("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
  const over = new AbortController();
  const cutShort = sleep(timeoutMs, "timeout", { signal: AbortSignal.any([interrupt, over.signal]) }).catch(
    () => "interrupt",
  );
  const first = await Promise.race([exit, cutShort]).finally(() => over.abort());
  const durationMs = Math.round(performance.now() - started);

  const wasAlive = child.pid !== undefined && (await endGroup(child.pid, typeof first !== "number"));
  const exitCode = await exit;
  await relayed();
  const timedOut = first === "timeout";
  return {
    exitCode: timedOut ? TIMED_OUT : exitCode,
    durationMs,
    timedOut,
    leftProcesses: wasAlive && typeof first === "number",
  };
}

/** Says whether there was anything to end. */
async function endGroup(pid: number, leaderRuns: boolean): Promise<boolean> {
  if (shell === "cmd")
    return leaderRuns && spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { windowsHide: true }).status === 0;
  const send = (signal: NodeJS.Signals | 0): boolean => {
    try {
      return process.kill(-pid, signal);
    } catch {
      return false;
    }
  };
  if (!send("SIGTERM")) return false;
  for (let waited = 0; waited < GRACE_MS && send(0); waited += 20) await sleep(20);
  send("SIGKILL");
  return true;
}

/** Gives `work` a signal that fires on Ctrl-C, a kill or a hang-up, in place of the process ending there and then. */
export async function interruptible<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (signal: NodeJS.Signals): void => controller.abort(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abort);
  }
}
