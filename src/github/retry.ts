import { setTimeout as sleep } from "node:timers/promises";
import { isFault, type FaultKind } from "./errors.ts";

export const PASSING_FAULTS: FaultKind[] = ["throttled", "transient"];

const PAUSES_MS = [200, 600, 1800];
/** Long enough for the minute that a secondary rate limit asks for, and far too short for the hourly one. */
const MOST_WAITING_MS = 90_000;

/** Tries up to four times while `attempt` fails in one of the given ways. */
export async function retrying<T>(kinds: FaultKind[], attempt: (again: boolean) => Promise<T>): Promise<T> {
  let waited = 0;
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(tries > 0);
    } catch (error) {
      const pause = PAUSES_MS[tries];
      if (pause === undefined || !isFault(error, ...kinds)) throw error;
      const wait = Math.max(pause, error.waitMs);
      waited += wait;
      if (waited > MOST_WAITING_MS) throw error;
      await sleep(wait);
    }
  }
}
