/** Repeatable choices, from a 32-bit counter put through a hash. */
export class Random {
  #state;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2c1b3c6d);
  }

  /** At least 0, and below 1. */
  next() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  below(limit: number) {
    return Math.floor(this.next() * limit);
  }

  pick<T>(items: readonly T[], weightOf: (item: T) => number = () => 1) {
    const weights = items.map(weightOf);
    let point = this.next() * weights.reduce((sum, weight) => sum + weight, 0);
    return items.find((_, index) => (point -= weights[index]!) < 0)!;
  }
}
