export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * Remembers a pure function's result for as long as its argument lives. Collecting a snapshot runs the rules once per
 * round, and a snapshot's files and reads keep their identity between rounds.
 */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}

/** The same for a function of text, whose latest results are kept. `history` meets the same file in merge after merge. */
export function memoizeRecent<V>(most: number, compute: (...texts: string[]) => V): (...texts: string[]) => V {
  const results = new Map<string, V>();
  return (...texts) => {
    const key = texts.join("\0");
    const result = results.has(key) ? (results.get(key) as V) : compute(...texts);
    results.delete(key);
    results.set(key, result);
    if (results.size > most) results.delete(results.keys().next().value as string);
    return result;
  };
}

/** Binary search, for a test that holds up to some item and for none after. */
export function lastIndexWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
