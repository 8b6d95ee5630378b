import { keyOf } from "./reads.ts";
import type { Need, Snapshot, Source } from "./types.ts";

const MOST_ROUNDS = 8;

export type Needs = (snapshot: Snapshot) => Need[] | Promise<Need[]>;

/** Opens the change, then fetches what `needs` asks for, a batch per round, until it asks for nothing more. */
export async function collect(source: Source, needs: Needs): Promise<Snapshot> {
  const snapshot = await source.open();
  for (let round = 0; round <= MOST_ROUNDS; round++) {
    const wanted = await needs(snapshot);
    if (wanted.length === 0) break;
    // What the last round leaves over is marked, since a read that is merely lacking may be taken for absent.
    const reads = round < MOST_ROUNDS ? await source.fetch(wanted) : [];
    wanted.forEach((need, index) => {
      snapshot.reads[keyOf(need)] = reads[index] ?? { state: "unreadable", cause: "source", reason: "no answer came" };
    });
  }
  return snapshot;
}
