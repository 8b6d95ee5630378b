const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };
const LONGEST_TIMER = 2 ** 31 - 1;

/** "90s", "20m" or "1.5h" in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smh])$/.exec(text) ?? [];
  return amount === undefined ? undefined : Math.min(Number(amount) * (UNITS[unit] ?? 0), LONGEST_TIMER);
}
