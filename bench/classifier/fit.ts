// Logistic regression by FTRL-Proximal (McMahan et al., 2013), which leaves most weights at zero.
import type { Signs } from "../../src/classifier/guesses/signs.ts";

export interface Example {
  signs: Signs;
  holds: boolean;
  weight: number;
  /** A sign that few sources show is a name of theirs, and is not learnt. */
  source: string;
}

const FEWEST_SOURCES = 4;
const PASSES = 12;
const RATE = 0.1;
const L2 = 10;

function commonSigns(examples: readonly Example[]): string[] {
  const sources = new Map<string, Set<string>>();
  for (const { signs, source } of examples) {
    for (const sign of signs.keys()) {
      const seen = sources.get(sign) ?? sources.set(sign, new Set()).get(sign);
      if (seen && seen.size < FEWEST_SOURCES) seen.add(source);
    }
  }
  return [...sources].flatMap(([sign, { size }]) => (size === FEWEST_SOURCES ? sign : [])).sort();
}

/** A higher `l1` leaves fewer weights. The same examples in the same order give the same ones. */
export function fit(examples: readonly Example[], l1: number): Record<string, number> {
  const names = ["", ...commonSigns(examples)];
  const indexes = new Map(names.map((name, index) => [name, index]));
  const rows = examples
    .map(({ signs, holds, weight }, index) => {
      const known = [["", 1] as const, ...signs].filter(([sign, strength]) => strength !== 0 && indexes.has(sign));
      const at = Int32Array.from(known, ([sign]) => indexes.get(sign) ?? 0);
      // Examples come grouped by file, and must be mixed.
      const order = Math.imul(index, 0x9e3779b1) >>> 0;
      return { at, strengths: Float32Array.from(known, ([, strength]) => strength), holds, weight, order };
    })
    .sort((a, b) => a.order - b.order);

  const [sums, squares, weights] = [0, 1, 2].map(() => new Float64Array(names.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { at, strengths, holds, weight } of rows) {
      const score = at.reduce((sum, sign, index) => sum + (weights[sign] ?? 0) * (strengths[index] ?? 0), 0);
      const error = weight * (1 / (1 + Math.exp(-score)) - Number(holds));
      at.forEach((sign, index) => {
        const gradient = error * (strengths[index] ?? 0);
        const before = Math.sqrt(squares[sign] ?? 0);
        const after = Math.sqrt((squares[sign] = before ** 2 + gradient ** 2));
        const sum = (sums[sign] = (sums[sign] ?? 0) + gradient - ((after - before) / RATE) * (weights[sign] ?? 0));
        weights[sign] = Math.abs(sum) <= l1 ? 0 : (Math.sign(sum) * l1 - sum) / ((1 + after) / RATE + L2);
      });
    }
  }
  const rounded = names.map((name, index) => [name, Number(weights[index]?.toFixed(2))] as const);
  return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
}
