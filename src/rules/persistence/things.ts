import { groupBy } from "../../base/collections.ts";
import { NAMED_START } from "../../classifier/judgements/all.ts";
import { handleAt } from "../../classifier/judgements/loops.ts";
import type { Hit } from "../../classifier/match.ts";
import { isShipped, type Category } from "../../classifier/patterns.ts";
import { functionsReaching } from "../../classifier/starters.ts";

/** Something that keeps running, with every line of one file that has a part in starting it. */
export interface Thing {
  path: string;
  category: Category;
  /** Several, where one file starts many of a kind. */
  names: string[];
  /** The one that says most about it comes first. */
  hits: [Hit, ...Hit[]];
}

/** A name goes into commands that people paste, so anything but a plain word is left out. */
export function plainNameOf({ facts, pattern, site }: Hit): string | undefined {
  const { path } = site.source;
  const given = facts.name ?? (pattern.name === "file" ? path.slice(path.lastIndexOf("/") + 1) : undefined);
  const plain = given?.replace(/\.(?:j2|tpl|tmpl|template|in|erb|example|sample)$/, "").replace(/\.service$/, "");
  return plain !== undefined && /^\w[\w@.:-]{0,79}$/.test(plain) ? plain : undefined;
}

export function placeOfHit({ site, line }: Hit): string {
  return `${site.source.path}:${line}`;
}

/** The function of the project's own that a hit calls, where only its name says that it starts something. */
export function calleeOf({ pattern, site: { source, row, column } }: Hit): string | undefined {
  return pattern.judge?.includes(NAMED_START) ? /^\w+/.exec(source.line(row).slice(column))?.[0] : undefined;
}

/** The unit or launchd job that a hit is about. A timer and its service have the same. */
export function unitOf(hit: Hit): string | undefined {
  const manager = /^(?:systemctl|launchctl) /.exec(hit.pattern.inspect ?? "")?.[0];
  return manager && isShipped(hit.pattern) ? manager + (plainNameOf(hit)?.replace(/\.timer$/, "") ?? "") : undefined;
}

const ACCEPTS = /\b(?:\w*(?:listener|sock|socket|server)|l|ln|lis)\.accept\w*\(/i;

/** The hit in the same file that this one only helps to start, where that is of another category. */
function principalOf(hit: Hit, hits: readonly Hit[]): Hit | undefined {
  const { category } = hit.pattern;
  if (!isShipped(hit.pattern)) return undefined;
  const { source, row } = hit.site;
  const unit = unitOf(hit);
  // A server's line may call more than the server, as in its callback, and `other.Start()` is not this file's `Start`.
  const calls = /^(?:schedule|loop|daemon)$/.test(category)
    ? /\w+(?=\()/g
    : /(?<=^[^(.]*(?:\b(?:self|this)\.)?)\b\w+(?=\()/g;
  const called: string[] = hit.text.match(calls) ?? [];
  return hits.find((other) => {
    if (other.pattern.category === category || !isShipped(other.pattern)) return false;
    // One command that is also left in the background.
    const isSameCommand =
      other.site.row <= row && source.text.slice(other.site.row, row).every((line) => line.endsWith("\\"));
    if (category === "daemon" && isSameCommand) return true;
    // The loop that takes a server's connections.
    if (category === "loop" && other.pattern.category === "listener" && ACCEPTS.test(source.block(row))) return true;
    // The call that starts what the other line made.
    if (hit.pattern.judge?.includes(NAMED_START) && hit.text.startsWith(`${handleAt(other.site)}.`)) return true;
    // What a unit runs is that unit.
    if (category === "listener" && other.pattern.category === "service" && other.line === hit.line) return true;
    if (other.pattern.category === "schedule") {
      const timer = unitOf(other);
      // One that is not named is taken for the other.
      if (unit !== undefined && timer !== undefined)
        return (
          unit === timer ||
          (unit.endsWith(" ") && timer.startsWith(unit)) ||
          (timer.endsWith(" ") && unit.startsWith(timer))
        );
      // The loop that drives a scheduler.
      if (category === "loop" && other.site.row >= row && other.site.row <= source.blockEnd(row))
        return /\b(?:while|for|loop)\b/.test(hit.text) || other.line === hit.line;
    }
    return (
      other.line !== hit.line &&
      /^(?:schedule|loop|daemon|listener|watcher)$/.test(category) &&
      functionsReaching(other).some(({ name }) => called.includes(name))
    );
  });
}

function telling(hit: Hit): number {
  const { facts, pattern } = hit;
  const said = [
    !facts.brevity,
    !/^(?:import|from) /.test(hit.text),
    plainNameOf(hit),
    facts.every ?? facts.address,
    facts.reach,
    !calleeOf(hit),
    pattern.stop && pattern.in === "command",
    pattern.stop,
    facts.detail,
    facts.code,
    facts.when?.startsWith("from"),
  ];
  return pattern.target ? -1 : said.reduce((sum, each) => 2 * sum + Number(!!each), 0);
}

/** More things of one kind than this, in one file, are one decision. So are any hooks or containers. */
const MOST_APART = 2;
const MOST_COMPARED = 40;

/** Hits of one category are one thing, unless the code gives them different names. */
export function thingsOf(hits: readonly Hit[], path: string): Thing[] {
  const compared = hits.slice(0, MOST_COMPARED);
  const principals = new Map(compared.map((hit) => [hit, principalOf(hit, compared)]));
  const leadOf = (hit: Hit): Hit => {
    const principal = principals.get(hit);
    return principal && !principals.get(principal) ? principal : hit;
  };
  const rank = (hit: Hit): number => (leadOf(hit) === hit ? telling(hit) : -2);
  return [...groupBy(hits, (hit) => leadOf(hit).pattern.category)].flatMap(([category, all]) => {
    const first = all.map((hit) => plainNameOf(leadOf(hit))).find(Boolean);
    const things = [...groupBy(all, (hit) => plainNameOf(leadOf(hit)) ?? first)].map(([name, group]): Thing => ({
      path,
      category,
      names: name === undefined ? [] : [name],
      hits: group.toSorted((a, b) => rank(b) - rank(a)) as Thing["hits"],
    }));
    return [
      ...groupBy(things, ({ hits: [{ pattern, facts }] }) => `${pattern.id} ${facts.options} ${facts.when}`).values(),
    ].flatMap((alike) => {
      const [lead] = alike;
      if (
        !lead ||
        alike.length <= (/^(?:hook|container)$/.test(category) ? 1 : MOST_APART) ||
        !isShipped(lead.hits[0].pattern)
      )
        return alike;
      return {
        ...lead,
        names: alike.flatMap(({ names }) => names),
        hits: alike.flatMap((thing) => thing.hits) as Thing["hits"],
      };
    });
  });
}
