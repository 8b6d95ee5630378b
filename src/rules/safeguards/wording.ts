import { finding, type Finding } from "../../findings/finding.ts";
import { quote } from "../../base/text.ts";

/** "a, b, c, and 4 more", for phrases whose values are already quoted. */
export function listed(phrases: readonly string[], shown = 5, separator = ", "): string {
  const rest = phrases.length - shown;
  return phrases.slice(0, shown).join(separator) + (rest > 0 ? `${separator}and ${rest} more` : "");
}

export function clauses(phrases: readonly string[]): string {
  return listed(phrases, 10, "; ");
}

/** The items that `others` lacks. */
export function notIn<T>(items: readonly T[] = [], others: readonly T[] = []): T[] {
  const known = new Set(others);
  return [...new Set(items)].filter((item) => !known.has(item));
}

/** A phrase about some items, or none if there are no items. */
export function about<T>(items: readonly T[], phrase: (items: readonly T[]) => string): string[] {
  return items.length > 0 ? [phrase(items)] : [];
}

export function notCompared(path: string): Finding {
  const message = `The safeguards could not compare ${quote(path)} with its earlier version.`;
  return finding("safeguard/not-compared", message, { path });
}

/** Where two texts would be cut short before they differ, most of their common beginning is left out. */
export function withoutCommonStart([one, other]: [string, string]): string[] {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  return [one, other].map((text) => (same < 70 ? text : `…${text.slice(same - 30)}`));
}
