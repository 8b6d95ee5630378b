import type { GitHub } from "../client.ts";
import { compare, type Comparison } from "./compare.ts";
import { readDetails, type Details } from "./details.ts";
import type { Pin } from "./pins.ts";

export interface FirstBatch {
  details: Promise<Details>;
  comparison: Promise<Comparison>;
}

/** Everything that needs only the pinned commits, in one round trip. */
export function readFirstBatch(github: GitHub, pin: Pin, registryPath: string, known?: Details): FirstBatch {
  const details = known ? Promise.resolve(known) : readDetails(github, pin, registryPath, "first");
  const comparison = compare(github, pin.targetSha, pin.headSha);
  // Nobody waits for the second part once the first has failed.
  for (const part of [details, comparison]) part.catch(() => {});
  return { details, comparison };
}
