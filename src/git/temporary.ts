import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const folders = new Set<string>();

function remove(folder: string): void {
  // A git that is still writing may add a file between the listing and the removal.
  rmSync(folder, { recursive: true, force: true, maxRetries: 5, retryDelay: 20 });
  folders.delete(folder);
  if (folders.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
}

function onSignal(signal: NodeJS.Signals): void {
  // Another listener means that the program goes on, and will come to remove its folders.
  if (process.listenerCount(signal) > 1) return;
  for (const folder of folders) remove(folder);
  process.kill(process.pid, signal);
}

/** A new folder, which Ctrl-C, a kill or a hang-up does not leave behind. */
export function temporaryFolder(parent = tmpdir()): { path: string; remove: () => void } {
  if (folders.size === 0) for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  const path = mkdtempSync(join(parent, "review-gate-"));
  folders.add(path);
  return { path, remove: () => remove(path) };
}
