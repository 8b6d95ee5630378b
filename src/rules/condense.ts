import type { Change } from "../policy/change.ts";
import type { Finding } from "../findings/finding.ts";
import { withoutIgnored } from "../policy/overrides.ts";
import { groupBy, unique } from "../base/collections.ts";
import { count, quoteSome } from "../base/text.ts";

const MOST_APART = 3;

/**
 * Folds advice that repeats over many files into one finding. What the registry ignores goes first: a folded finding
 * has only one path, and ignoring that path would otherwise hide the rest.
 */
export function condense({ registry }: Change, findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, ({ code }) => code)].flatMap(([code, all]) => {
    if (all.some(({ severity }) => (registry.severity?.[code] ?? severity) === "block")) return all;
    const kept = withoutIgnored(all, registry);
    const paths = unique(kept.map(({ path = "" }) => path));
    if (paths.length <= MOST_APART) return kept;
    const others = `Likewise in ${count(paths.length - 1, "more file")}: ${quoteSome(paths.slice(1), 5)}.`;
    return kept
      .filter(({ path }) => path === paths[0])
      .map((first, index) => (index === 0 ? { ...first, message: `${first.message} ${others}` } : first));
  });
}
