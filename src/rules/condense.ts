import { groupBy, unique } from "../base/collections.ts";
import { count, quote, quoteSome } from "../base/text.ts";
import type { Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import { withoutIgnored } from "../policy/overrides.ts";

const MOST_APART = 3;
/** Longer messages are not repeated for further files, which are only named. */
const LONGEST_PAIR = 160;
/** How many files a message names. `paths` has them all. */
export const MOST_NAMED = 8;

/** The place of a finding that is about all these files. */
export function placeOfAll(paths: string[]): Pick<Finding, "path" | "paths"> {
  return { path: paths[0], ...(paths.length > 1 && { paths }) };
}

export function filesOfFinding({ path, paths }: Finding): string[] {
  return paths ?? (path === undefined ? [] : [path]);
}

/**
 * Folds into one finding the advice that is the same in several files, or of one kind in many. What the registry ignores
 * goes first: a folded finding is known by its first path, and ignoring that path would otherwise hide the rest.
 */
export function condense({ registry }: Change, findings: readonly Finding[]): Finding[] {
  // Notes stay apart from items, and what the review has declared from what it has not.
  return [
    ...groupBy(findings, ({ code, severity, undeclared }) => `${code} ${severity} ${undeclared}`).values(),
  ].flatMap((all) => {
    if (all.some(({ code, severity }) => (registry.severity?.[code] ?? severity) === "block")) return all;
    const alike = [...groupBy(withoutIgnored(all, registry), ({ message }) => message).values()];
    const isMany = unique(alike.map(([first]) => first?.path)).length > MOST_APART;
    return (isMany ? [alike.flat()] : alike).flatMap(fold);
  });
}

function fold([first, ...rest]: Finding[]): Finding[] {
  if (!first) return [];
  const [beside, elsewhere] = [
    rest.filter(({ path }) => path === first.path),
    rest.filter(({ path }) => path !== first.path),
  ];
  if (elsewhere.length === 0) return [first, ...beside];
  const told = elsewhere
    .filter(({ message }) => message !== first.message)
    .slice(0, MOST_APART - 1)
    .filter(({ message }) => message.length + first.message.length < LONGEST_PAIR);
  const untold = unique(elsewhere.filter((each) => !told.includes(each)).flatMap(filesOfFinding));
  const message = [
    first.message,
    ...told.map(({ path = "", message }) =>
      message.includes(quote(path)) ? message : `In ${quote(path)}: ${message}`,
    ),
    ...(untold.length > 0
      ? [`Likewise in ${count(untold.length, "more file")}: ${quoteSome(untold, MOST_NAMED)}.`]
      : []),
  ].join(" ");
  return [{ ...first, message, ...placeOfAll(unique([first, ...elsewhere].flatMap(filesOfFinding))) }, ...beside];
}
