import type { GitHub } from "../client.ts";
import { compare, type Comparison } from "./compare.ts";
import { readDetails, type Details } from "./details.ts";
import type { Pin } from "./pins.ts";

export interface FirstBatch {
  details: Promise<Details>;
  comparison: Promise<Comparison>;
}

/** Everything that needs only the pinned commits, in one round trip. */
export function readFirstBatch(github: GitHub, pin: Pin, registryPath: string): FirstBatch {
  const details = readDetails(github, pin, registryPath, "first");
  const comparison = compare(github, pin.targetSha, pin.headSha);
  // Nobody waits for a wrong guess, or for the second part once the first has failed.
  for (const part of [details, comparison]) part.catch(() => {});
  return { details, comparison };
}

/** A first batch that was sent on a guess, before the open PRs were listed. It is used only if the guess was exact. */
export class ReadAhead {
  #batch: FirstBatch | undefined;
  readonly #key: string;

  constructor(github: GitHub, guess: { number: number; headSha: string; base: Pin["base"] }, registryPath: string) {
    const { number, headSha, base } = guess;
    const position = { number, state: "OPEN", headRefOid: headSha, baseRefName: base.ref } as const;
    const pin: Pin = { position, base, targetSha: base.sha, headSha, queueSha: null };
    this.#key = keyOf(pin);
    this.#batch = readFirstBatch(github, pin, registryPath);
  }

  /** Gives the batch once, so that a run which starts again reads afresh. */
  take(pin: Pin): FirstBatch | undefined {
    if (keyOf(pin) !== this.#key) return undefined;
    const batch = this.#batch;
    this.#batch = undefined;
    return batch;
  }
}

function keyOf({ position, base, targetSha, headSha, queueSha }: Pin): string {
  return [position.number, position.baseRefName, base.ref, base.sha, targetSha, headSha, queueSha].join(" ");
}
