// One cause is one item, in however many files its parts are.
import { posix } from "node:path";
import { groupBy, memoize } from "../../base/collections.ts";
import { isProgram } from "../../classifier/file-kinds.ts";
import { asPhrase } from "../../classifier/judgements/scope.ts";
import { isShipped } from "../../classifier/patterns.ts";
import { isDistinctive } from "../../classifier/starters.ts";
import { calleeOf, placeOfHit, unitOf, type Thing } from "./things.ts";

const LONGEST_CHAIN = 5;
const MOST_COMPARED = 200;
const MOST_APART = 3;
const OVERLAY = /(?:^|\/)(?:overlays|bases?|env(?:ironment)?s)(?:\/.*)?$/;

/** What is installed as a whole, whatever its parts are called. */
const bundleOf = memoize(({ path, names, hits: [hit] }: Thing): string | undefined => {
  if (hit.pattern.inspect?.startsWith("git ") || /^husky(?: install)?$/.test(hit.facts.detail ?? "")) return "git";
  // A plugin's manifest only points to the hooks that its folder holds.
  const plugin = /^(.*)(?:\.\w+-plugin\/plugin|hooks\/hooks)\.json$/.exec(path)?.[1];
  if (plugin !== undefined) return `plugin ${plugin}`;
  return names.length === 1 ? unitOf(hit) : undefined;
});

/** With no name, what a program starts is known by its starter. A call such as `startServer()` may be of any. */
function starterOf({ path, category, hits: [hit] }: Thing): string | undefined {
  const callee = calleeOf(hit);
  if (callee !== undefined) return isDistinctive(callee) || category === "loop" ? hit.text : undefined;
  const isScripted = !isProgram(hit.site.source.kind) && /^(?:listener|daemon|service|schedule|hook)$/.test(category);
  // Such a handler is run by a schedule in the platform's settings.
  if (isScripted || hit.pattern.id === "scheduled-handler") return undefined;
  const { within = "" } = hit.facts;
  return isDistinctive(within) ? within : `${path} ${within}`;
}

/** All that tells a thing from others of its category. */
const marksOf = memoize((thing: Thing): string[] => {
  const { path, category, names, hits } = thing;
  const [{ facts, pattern }] = hits;
  return [
    // A workflow that a tool compiles from Markdown has its source's name.
    ...names.map((name) => (pattern.name === "file" ? name.replace(/\.(?:md|lock\.yml)$/, "") : name)),
    names.length === 0 ? (facts.name ?? starterOf(thing)) : undefined,
    // The overlays of one base are the same deployment in different places.
    category === "container" ? posix.dirname(path).replace(OVERLAY, "") : facts.detail,
    ...hits.flatMap((hit) => [hit.facts.every, hit.facts.address?.replace(" by default", "")]),
    facts.reach,
  ].filter((mark) => mark !== undefined);
});

const ANYONES =
  /^(?:start|install|setup|scripts?|main|index|exec|serve|server|service|http|listen|json|yaml|docker|config)$/;

function wordsIn(...texts: (string | undefined)[]): string[] {
  return (asPhrase(texts.join(" ")).match(/[a-z]{4,}|\d{2,}/g) ?? []).filter((word) => !ANYONES.test(word));
}

/** What it is called, by the code or by its file. Words of the starting line are no name: `systemctl` starts anything. */
const namesOf = memoize(({ path, names, hits: [{ facts }] }: Thing): string[] => [
  ...names,
  ...wordsIn(posix.parse(path).name, ...names, facts.within, facts.address),
]);

const wordsOf = memoize((thing: Thing): string[] => [...namesOf(thing), ...wordsIn(thing.hits[0].text)]);

const mentions = (one: Thing, other: Thing): boolean => namesOf(other).some((name) => wordsOf(one).includes(name));

/** A timer says when its service runs, and a definition says more than what enables it. */
function weightOf(thing: Thing): number {
  const { category, names } = thing;
  const leads = category === "schedule" || (category === "hook" && names.length > 0);
  return 100 * Number(leads) + marksOf(thing).length;
}

function isPartOf(part: Thing, whole: Thing): boolean {
  if (part.path === whole.path) return false;
  const bundle = bundleOf(part);
  if (bundle !== undefined && bundle === bundleOf(whole)) return true;
  if (part.category !== whole.category || (bundle === "git") !== (bundleOf(whole) === "git")) return false;
  return (
    marksOf(part).every((mark) => marksOf(whole).includes(mark)) &&
    (mentions(part, whole) ||
      mentions(whole, part) ||
      (part.hits[0].text === whole.hits[0].text && calleeOf(part.hits[0]) !== undefined))
  );
}

/** Things that have a name in common and nothing to tell them apart are one, and so are many of one sort. */
function leadsOf(things: readonly Thing[]): Map<Thing, Thing> {
  const leads = new Map<Thing, Thing>();
  const wholes: Thing[] = [];
  for (const thing of things.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    const whole = wholes.slice(0, MOST_COMPARED).find((each) => isPartOf(thing, each));
    if (whole) leads.set(thing, whole);
    else wholes.push(thing);
  }
  const sortOf = ({ hits: [{ pattern, facts }] }: Thing): string => [pattern.id, facts.when, facts.reach].join();
  for (const [lead, ...rest] of groupBy(wholes, sortOf).values())
    if (lead && rest.length >= MOST_APART) for (const sibling of rest) leads.set(sibling, lead);
  for (const [part, whole] of leads) leads.set(part, leads.get(whole) ?? whole);
  return leads;
}

/** For each thing that is only a part of another, that thing: what a call starts, or the same one told again. */
export function causesOf(things: readonly Thing[], isNews: (thing: Thing) => boolean): Map<Thing, Thing> {
  // By place, since a hit that was judged by its words gives way to the call that is found there.
  const holders = new Map(things.flatMap((thing) => thing.hits.map((hit) => [placeOfHit(hit), thing] as const)));
  const causes = leadsOf(things.filter((thing) => isNews(thing) && isShipped(thing.hits[0].pattern)));
  const rootOf = (thing: Thing | undefined, steps = 0): Thing | undefined => {
    const target = thing?.hits[0].pattern.target;
    if (!target) return thing && (causes.get(thing) ?? thing);
    return steps < LONGEST_CHAIN ? rootOf(holders.get(placeOfHit(target)), steps + 1) : undefined;
  };
  for (const thing of things) {
    const cause = thing.hits[0].pattern.target && rootOf(thing);
    if (cause && !cause.hits[0].pattern.target) causes.set(thing, cause);
  }
  return causes;
}
