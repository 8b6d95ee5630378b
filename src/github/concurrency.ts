/** Like `Promise.all` over `items.map`, with few enough at once for GitHub's secondary rate limits. */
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
