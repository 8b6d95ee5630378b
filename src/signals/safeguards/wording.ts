/** "a, b, c and 4 more", for phrases whose values are already quoted. */
export function listed(phrases: readonly string[], shown = 5, separator = ", "): string {
  const rest = phrases.length - shown;
  return phrases.slice(0, shown).join(separator) + (rest > 0 ? `${separator}and ${rest} more` : "");
}
