import { gatherEvidence } from "../evidence/gather.ts";
import { Reader } from "../snapshot/reads.ts";
import type { Need, Snapshot } from "../snapshot/types.ts";
import { openChange } from "./evaluate.ts";

/** The ids of the checks that a change requires, without judging it, and what the snapshot lacks for telling. */
export function requiredChecks(snapshot: Snapshot): { ids: string[]; lacking: Need[] } {
  const read = new Reader(snapshot.reads);
  const { change } = openChange(snapshot, read);
  const ids = change ? gatherEvidence(change).requirements.checks.map(({ id }) => id) : [];
  return { ids, lacking: [...read.lacking.values()] };
}
