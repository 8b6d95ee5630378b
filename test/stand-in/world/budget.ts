/** Requests left in this hour, for each API. All tokens share it. */
export type Budget = Record<"core" | "graphql", number>;

/** One API's budget as GitHub reports it. The reset is on the real clock, because a client waits on that. */
export function rateOf(budget: Budget, resource: keyof Budget) {
  const remaining = Number.isFinite(budget[resource]) ? budget[resource] : 1000;
  const limit = Math.max(1000, remaining);
  return { limit, remaining, used: limit - remaining, reset: Math.ceil(Date.now() / 1000) + 3600 };
}

export const rateHeaders = (budget: Budget, resource: keyof Budget) =>
  Object.fromEntries(
    Object.entries({ ...rateOf(budget, resource), resource }).map(([name, value]) => [
      `x-ratelimit-${name}`,
      `${value}`,
    ]),
  );
