/** A keyword is found by a hash of its first three characters. The low five bits of a letter ignore its case. */
const SLOTS = 2 ** 15;

function roll(hash: number, code: number): number {
  return ((hash << 5) | (code & 31)) & (SLOTS - 1);
}

function standsAt(keyword: string, text: string, start: number): boolean {
  for (let index = keyword.length - 1; index >= 0; index--) {
    const code = text.charCodeAt(start + index);
    if ((code >= 65 && code <= 90 ? code + 32 : code) !== keyword.charCodeAt(index)) return false;
  }
  return true;
}

/**
 * Finds hundreds of keywords in one pass, whatever the case of their ASCII letters. An expression with as many
 * alternatives takes longer to compile than an ordinary change takes to scan, and does not say which ones it found.
 */
export class KeywordIndex<T> {
  private readonly slots = new Uint16Array(SLOTS);
  /** For each slot, a bit for each fourth character that can follow. It spares most looks into a bucket. */
  private readonly fourths = new Int32Array(SLOTS);
  private readonly buckets: { keyword: string; value: T }[][] = [[]];
  private skipsIndent = true;

  add(keyword: string, value: T): void {
    if (keyword.startsWith("  ")) this.skipsIndent = false;
    const start = roll(roll(0, keyword.charCodeAt(0)), keyword.charCodeAt(1));
    const entry = { keyword: keyword.toLowerCase(), value };
    // After a keyword of two characters, any third may follow.
    for (let step = 0; step < (keyword.length > 2 ? 1 : 32); step++) {
      const hash = roll(start, keyword.length > 2 ? keyword.charCodeAt(2) : step);
      const slot = (this.slots[hash] ||= this.buckets.push([]) - 1);
      this.fourths[hash] = (this.fourths[hash] ?? 0) | (keyword.length > 3 ? 1 << keyword.charCodeAt(3) : -1);
      this.buckets[slot]?.push(entry);
    }
  }

  /** The values of the keywords in a stretch of text, or nothing if it has none. */
  find(text: string, start = 0, end = text.length): Set<T> | undefined {
    const { slots, fourths, buckets } = this;
    let found: Set<T> | undefined;
    // Indentation is much of most code.
    while (start < end && text.charCodeAt(start + 1) <= 32 && text.charCodeAt(start) <= 32 && this.skipsIndent) start++;
    for (let index = start, hash = 0; index <= end; index++) {
      hash = roll(hash, index < end ? text.charCodeAt(index) : 0);
      const next = index + 1 < end ? text.charCodeAt(index + 1) : 0;
      if (((fourths[hash] ?? 0) & (1 << next)) === 0) continue;
      for (const { keyword, value } of buckets[slots[hash] ?? 0] ?? []) {
        if (standsAt(keyword, text, index - 2)) (found ??= new Set()).add(value);
      }
    }
    return found;
  }
}
