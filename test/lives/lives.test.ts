import { expect, test } from "vitest";
import { play } from "./life.ts";
import type { Tally } from "./referee.ts";

const count = Number(process.env.LIVES ?? 30);
const first = Number(process.env.FIRST_SEED ?? 1);

test(
  "in random lives of PRs, every green is proved and every wait ends",
  { timeout: 120_000 + count * 10_000 },
  async () => {
    const tally: Tally = {};
    const faults: string[] = [];
    for (let seed = first; seed < first + count; seed++)
      await play(seed, tally).catch((error: Error) => faults.push(error.message));
    if (process.env.LIVES) console.log(tally);
    // The shortest story is told whole, and the rest by their first lines.
    const [shortest] = faults.toSorted((a, b) => a.length - b.length);
    if (shortest) throw new Error([shortest, "", ...faults.map((fault) => fault.split("\n", 1)[0])].join("\n"));
    expect(tally["greens owed"]).toBeGreaterThanOrEqual(count);
  },
);
