import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_REGISTRY_PATH } from "../policy/registry-names.ts";
import { connectFromCli, parseTarget } from "./connect.ts";
import { Moved } from "./errors.ts";
import { judge, judgeAgain, sourceOf, type JudgedPull } from "./judge.ts";
import { findPull, pinOf } from "./read/pins.ts";
import type { PullSource } from "./source.ts";

export interface CheckPullOptions {
  /** How long to wait, in all, for a verdict other than `waiting`. */
  waitMs?: number;
  registryPath?: string;
  registryOverride?: string;
  assumeAgent?: boolean;
  /** Told what is being waited for, each time that changes. */
  onProgress?: (message: string) => void;
}

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 20_000;
const MOST_RESTARTS = 2;

/** Judges a PR on GitHub, given its number or URL, and writes nothing there. */
export async function checkPull(cwd: string, target: string, options: CheckPullOptions = {}): Promise<JudgedPull> {
  const { waitMs = 0, onProgress, registryOverride, assumeAgent, registryPath = DEFAULT_REGISTRY_PATH } = options;
  const deadline = Date.now() + waitMs;
  const github = await connectFromCli(cwd, target);
  for (let restarts = 0; ; restarts++) {
    const pin = await pinOf(github, await findPull(github, parseTarget(target).number));
    const source = sourceOf(github, pin, { registryPath, registryOverride, assumeAgent });
    try {
      return await settled(source, deadline, onProgress);
    } catch (error) {
      // A push during the wait starts the reading again, and not the clock.
      if (!(error instanceof Moved) || (restarts >= MOST_RESTARTS && Date.now() >= deadline)) throw error;
      if (restarts >= MOST_RESTARTS) await sleep(FIRST_PAUSE_MS);
    } finally {
      await source.close();
    }
  }
}

async function settled(
  source: PullSource,
  deadline: number,
  onProgress?: (message: string) => void,
): Promise<JudgedPull> {
  let judgement = await judge(source);
  if (source.pin.position.state !== "OPEN") return judgement;
  if (judgement.report.verdict === "promoted") judgement = await judgeAgain(source, judgement);

  let said = "";
  for (let pause = FIRST_PAUSE_MS; judgement.report.verdict === "waiting" && Date.now() < deadline; pause *= 1.5) {
    if (judgement.report.summary !== said) onProgress?.((said = judgement.report.summary));
    await sleep(Math.min(pause, LONGEST_PAUSE_MS, deadline - Date.now()));
    judgement = await judgeAgain(source, judgement);
  }
  return judgement;
}
