const nouns =
  `account address batch bucket cache channel client config cursor customer document entry event export field
  filter folder group index invoice item job label ledger message metric order owner page payment policy price profile
  quota record region report request route schema session shipment snapshot source stream task tenant token upload user`.split(
    /\s+/,
  );
const verbs =
  "apply build check collect count decode fetch find format load merge parse resolve save sort update".split(" ");

/** A seeded source of choices, so that every run of the benchmark gets the same input. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]!;
  }

  noun(): string {
    return this.pick(nouns);
  }

  verb(): string {
    return this.pick(verbs);
  }
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
