// One cause is one item, in however many files its parts are.
import { groupBy } from "../../base/collections.ts";
import { NAMED_START } from "../../classifier/judgements/all.ts";
import { definedAt } from "../../classifier/judgements/scope.ts";
import type { Hit } from "../../classifier/match.ts";
import { isShipped } from "../../classifier/patterns.ts";
import { unitOf, type Thing } from "./things.ts";

const MOST_SEARCHED = 200;

/** `start` and `run` are everyone's. */
function isOwnName(name = ""): boolean {
  return /[a-z](?:[A-Z]|_[a-z])/.test(name);
}

/** The function of the project's own that a hit calls, where only the call's words told what it starts. */
function calleeOf({ pattern, site: { source, row, column } }: Hit): string | undefined {
  const name = pattern.judge?.includes(NAMED_START)
    ? /^\w+(?=\()/.exec(source.line(row).slice(column))?.[0]
    : undefined;
  return isOwnName(name) ? name : undefined;
}

/** What two things have in common when they are the same one. */
function identityOf({ category, names, hits: [hit] }: Thing): string | undefined {
  const { pattern, facts } = hit;
  if (!isShipped(pattern) || pattern.isGuess) return undefined;
  // A folder of git hooks is installed whole.
  if (pattern.inspect?.startsWith("git ")) return "git";
  const unit = names.length === 1 ? unitOf(hit) : undefined;
  const named = names.length > 0 && pattern.name !== "file" ? `${names.join()} ${facts.detail}` : calleeOf(hit);
  // One function in two files is written once for each platform.
  const twin = isOwnName(facts.within) ? `${facts.within} ${hit.text}` : undefined;
  const same = named ?? twin;
  return unit ?? (same && `${category} ${same}`);
}

/** A timer says when its service runs, and a definition says more than the command that enables it. */
function weightOf({ category, hits: [{ facts }] }: Thing): number {
  return 2 * Number(category === "schedule") + Number(!!(facts.every ?? facts.detail));
}

/** The thing in another file that is started by the function which this one calls. */
function definerOf(thing: Thing, things: readonly Thing[]): Thing | undefined {
  const [name, ...others] = new Set(thing.hits.map(calleeOf));
  if (name === undefined || others.length > 0) return undefined;
  return things.slice(0, MOST_SEARCHED).find(({ path, hits: [hit] }) => {
    const { source } = hit.site;
    if (path === thing.path || hit.pattern.isGuess || calleeOf(hit) !== undefined) return false;
    return source.uses(name).some((row) => source.rows[row]?.changed && definedAt(source, row) === name);
  });
}

/** For each thing that is only a part of one in another file, that thing: what a call starts, or the same one told again. */
export function causesOf(things: readonly Thing[]): Map<Thing, Thing> {
  const holders = new Map(things.flatMap((thing) => thing.hits.map((hit) => [hit, thing] as const)));
  const causes = new Map<Thing, Thing>();
  for (const [identity, parts] of groupBy(things, identityOf)) {
    if (identity === undefined) continue;
    const [lead, ...rest] = parts.toSorted((a, b) => weightOf(b) - weightOf(a));
    for (const part of rest) if (lead && part.path !== lead.path) causes.set(part, lead);
  }
  for (const thing of things) {
    const { target } = thing.hits[0].pattern;
    const holder = target ? holders.get(target) : definerOf(thing, things);
    if (holder && !holder.hits[0].pattern.target) causes.set(thing, holder);
  }
  // A cause may itself have become a part.
  for (const [part, cause] of causes) causes.set(part, causes.get(cause) ?? cause);
  return causes;
}
