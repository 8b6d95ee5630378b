/** Like `Promise.all` over `items.map`, with at most `most` under way at once. */
export async function mapFew<T, R>(items: readonly T[], most: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const pending = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of pending) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: Math.min(most, items.length) }, worker));
  return results;
}

/** Shares one result among everyone who asks for the same key. */
export function shared<V>(compute: (key: string) => Promise<V>): (key: string) => Promise<V> {
  const results = new Map<string, Promise<V>>();
  return (key) => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}

/** Answers the items that pass a test in one batch and the rest in another, and keeps their order. */
export async function inParts<T, R>(
  items: readonly T[],
  test: (item: T) => boolean,
  passing: (items: T[]) => Promise<R[]>,
  failing: (items: T[]) => Promise<R[]>,
): Promise<R[]> {
  const results = items.map(test);
  const answer = async (work: typeof passing, wanted: boolean): Promise<Iterator<R>> => {
    const part = items.filter((_, index) => results[index] === wanted);
    return (part.length > 0 ? await work(part) : []).values();
  };
  const [passed, failed] = await Promise.all([answer(passing, true), answer(failing, false)]);
  return results.map((result) => (result ? passed : failed).next().value as R);
}
