// One cause is one item, in however many files its parts are.
import { posix } from "node:path";
import { groupBy } from "../../base/collections.ts";
import { isProgram } from "../../classifier/file-kinds.ts";
import { NAMED_START } from "../../classifier/judgements/all.ts";
import type { Hit } from "../../classifier/match.ts";
import { isShipped } from "../../classifier/patterns.ts";
import { isDistinctive } from "../../classifier/starters.ts";
import { unitOf, type Thing } from "./things.ts";

const LONGEST_CHAIN = 5;
const MOST_APART = 3;
const OVERLAY = /(?:^|\/)(?:overlays|bases?|env(?:ironment)?s)(?:\/.*)?$/;
const PLATFORM = /\/(?:linux|macos|darwin|windows|unix)$/i;

/** What two things have in common when they are the same one. */
function identityOf({ path, category, names, hits: [hit] }: Thing): string | undefined {
  const { pattern, facts, text } = hit;
  if (!isShipped(pattern)) return undefined;
  // A folder of git hooks is installed whole.
  if (pattern.inspect?.startsWith("git ") || /^husky(?: install)?$/.test(facts.detail ?? "")) return "git";
  // A plugin's manifest only points to the hooks that its folder holds.
  const plugin = /^(.*)(?:\.\w+-plugin\/plugin|hooks\/hooks)\.json$/.exec(path)?.[1];
  if (plugin !== undefined) return `plugin ${plugin}`;
  // A supervised service is a folder.
  if (path.includes("s6-rc.d/") && category === "service") return posix.dirname(path);
  const unit = names.length === 1 ? unitOf(hit) : undefined;
  // A workflow that a tool compiles from Markdown has its source's name.
  const name = pattern.name === "file" ? /^[^.]+(?=\.(?:md|lock\.yml)$)/.exec(names.join())?.[0] : names.join();
  // The same call of the project's own starter, or the same function written for each platform.
  const isOwn = pattern.judge?.includes(NAMED_START) || isDistinctive(facts.within ?? "");
  const same = name || (isOwn && `${pattern.judge?.includes(NAMED_START) ? "" : facts.within} ${text}`);
  // The overlays of one base are the same deployment in different places.
  const folder = posix.dirname(path).replace(category === "container" ? OVERLAY : PLATFORM, "");
  return unit ?? (same ? [folder, category, same, facts.detail, facts.every, facts.address].join() : undefined);
}

/** A timer says when its service runs, and a definition says more than the command that enables it. */
function weightOf({ category, names, hits: [{ facts }] }: Thing): number {
  return (
    2 * Number(category === "schedule" || (category === "hook" && names.length > 0)) +
    Number(!!(facts.every ?? facts.detail))
  );
}

const isServiceDefinition = ({ category, hits: [{ pattern, site }] }: Thing): boolean =>
  category === "service" && isShipped(pattern) && !isProgram(site.source.kind);

/** For each thing that is only a part of one in another file, that thing: what a call starts, or the same one told again. */
export function causesOf(things: readonly Thing[]): Map<Thing, Thing> {
  // By place, since a hit that was judged by its words gives way to the call that is found there.
  const placeOf = ({ site, line }: Hit): string => `${site.source.path}:${line}`;
  const holders = new Map(things.flatMap((thing) => thing.hits.map((hit) => [placeOf(hit), thing] as const)));
  const causes = new Map<Thing, Thing>();
  for (const [identity, parts] of groupBy(things, identityOf)) {
    if (identity === undefined) continue;
    const [lead, ...rest] = parts.toSorted((a, b) => weightOf(b) - weightOf(a));
    for (const part of rest) if (lead && part.path !== lead.path) causes.set(part, lead);
  }
  // Many definitions of one kind, side by side, are one decision.
  const definitions = things.filter((thing) => !causes.has(thing) && isServiceDefinition(thing));
  const shelfOf = ({ path, hits: [{ pattern }] }: Thing): string => `${posix.dirname(path)} ${pattern.id}`;
  const leads = new Map<Thing, Thing>();
  for (const [lead, ...rest] of groupBy(definitions, shelfOf).values()) {
    const siblings = rest.filter(({ path }) => path !== lead?.path);
    if (lead && siblings.length >= MOST_APART) for (const sibling of siblings) leads.set(sibling, lead);
  }
  for (const [part, cause] of [...causes, ...leads]) causes.set(part, leads.get(cause) ?? cause);
  const rootOf = (thing: Thing | undefined, steps = 0): Thing | undefined => {
    const target = thing?.hits[0].pattern.target;
    if (!target) return thing && (causes.get(thing) ?? thing);
    return steps < LONGEST_CHAIN ? rootOf(holders.get(placeOf(target)), steps + 1) : undefined;
  };
  for (const thing of things) {
    const cause = thing.hits[0].pattern.target && rootOf(thing);
    if (cause && !cause.hits[0].pattern.target) causes.set(thing, cause);
  }
  return causes;
}
