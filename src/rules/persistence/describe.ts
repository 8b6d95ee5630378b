import { unique } from "../../base/collections.ts";
import { quote, quoteSome, visible } from "../../base/text.ts";
import type { Hit } from "../../classifier/match.ts";
import { isShipped, type Category } from "../../classifier/patterns.ts";
import { plainNameOf, type Thing } from "./things.ts";

/** The wording for a pattern that brings none of its own. `isPlain` marks a `when` that goes without saying. */
const WORDING: Record<Category, { what: string; when: string; isPlain?: true }> = {
  service: { what: "Starts a service", when: "until it is stopped", isPlain: true },
  schedule: { what: "Schedules a job", when: "on its schedule, with nobody present" },
  autostart: { what: "Adds a startup entry", when: "at every login" },
  hook: { what: "Adds a hook", when: "whenever its event occurs" },
  listener: { what: "Starts a server", when: "until its process ends", isPlain: true },
  watcher: { what: "Starts a watcher", when: "on every change, until it is closed", isPlain: true },
  daemon: { what: "Starts a detached process", when: "on after its parent exits", isPlain: true },
  loop: { what: "Starts a long-running loop", when: "until it is cancelled or its process ends", isPlain: true },
  container: { what: "Keeps a container running", when: "again whenever it exits" },
};

const MOST_SHOWN = 5;

function some(items: readonly string[], shown = MOST_SHOWN): string {
  return items.slice(0, shown).join(", ") + (items.length > shown ? ` and ${items.length - shown} more` : "");
}

/** A call is described by what it starts. */
function describedBy(hit: Hit): Hit {
  return hit.pattern.target ?? hit;
}

const LONGEST_DETAIL = 140;

/** A command that is too long gives up its folders before it is cut. */
function abridged(command: string, length: number): string {
  if (command.length <= length) return quote(command.replace(/\\$/, "…"));
  const words = command
    .slice(0, 1000)
    .replace(/(?<=^| )"(\$[^\s"]+)"(?=\/)|(?<=^| )"([^\s"]*\/[^\s"]+)"/g, "$1$2")
    .split(" ");
  const short = words.map((word) => word.replace(/^(?:[\w$%~.{}-]*\/|\w:\/)+(?=[\w.-])/, "…/")).join(" ");
  return quote(short, length);
}

/** A name that is not plain enough for a command may still say what the thing is. */
function labelOf({ facts: { name } }: Hit): string | undefined {
  const label = name?.replace(/\{\{.*?\}\}|\$\{[^}]*\}|\$\w+/g, "…");
  return label && /[a-z]{3}/i.test(label) && !label.includes("{") ? quote(label, 80) : undefined;
}

function namesIn({ names, hits, category }: Thing, lead: Hit): string {
  const detailsOf = (name?: string): string[] => {
    // Lines with no name in common may be about different things.
    const speaks = ({ line, pattern }: Hit): boolean =>
      line === lead.line || (name !== undefined && isShipped(pattern) && pattern.category === lead.pattern.category);
    const own =
      names.length > 1 ? hits.filter((hit) => plainNameOf(hit) === name) : hits.map(describedBy).filter(speaks);
    const details = own.flatMap(
      ({ facts }) => (names.length > 1 ? facts.every?.replaceAll("`", "") : undefined) ?? facts.detail ?? [],
    );
    if (details.length === 0 && name === undefined && lead.facts.code) return [lead.facts.code];
    // One event may run several commands.
    return category === "hook" ? unique(details) : details.slice(0, 1);
  };
  const isShared = unique(names.map((name) => detailsOf(name).join())).length <= 1;
  const withDetail = (name: string | undefined, details: string[]): string => {
    const shown = details.map((detail) => abridged(detail, isShared && details.length === 1 ? LONGEST_DETAIL : 60));
    return [name, shown.length > 0 && `(${some(shown)})`].filter(Boolean).join(" ");
  };
  return isShared
    ? withDetail(some(names.map((name) => quote(name))) || labelOf(lead), detailsOf(names[0]))
    : some(names.map((name) => withDetail(quote(name), detailsOf(name))));
}

/** A part's place, with what tells it from the thing that stands for it. */
function describePart(part: Thing, whole: Thing): string {
  const marksOf = ({ names, hits: [{ facts }] }: Thing): (string | undefined)[] => [
    names.length > 0 ? quoteSome(names) : facts.within && !facts.detail ? `in ${quote(facts.within)}` : undefined,
    // A schedule's detail is the expression that `every` puts into words.
    part.category === "container" || (part.category === "schedule" && facts.every)
      ? undefined
      : (facts.detail ?? facts.code) && abridged(facts.detail ?? facts.code ?? "", 60),
    facts.address,
    facts.every,
  ];
  const told = marksOf(whole);
  const own = marksOf(part).filter((mark) => mark && !told.includes(mark));
  return quote(placeOf(part)) + (own.length > 0 ? ` (${own.join(", ")})` : "");
}

const MOST_PARTS = 20;

export function messageOfParts(parts: readonly Thing[], whole: Thing): string {
  const isCall = ({ hits: [{ pattern }] }: Thing): boolean => pattern.target !== undefined;
  const sentence = (opening: string, places: string[]): string =>
    places.length > 0 ? ` ${opening} ${some(places, MOST_PARTS)}.` : "";
  return (
    sentence(
      "It goes with",
      parts.filter((part) => !isCall(part)).map((part) => describePart(part, whole)),
    ) +
    sentence(
      "Started from",
      parts.filter(isCall).map((part) => quote(placeOf(part))),
    )
  );
}

export function placeOf({ path, hits }: Thing): string {
  return `${path}:${hits[0].line}`;
}

/** The other lines, each with its interval or port where that is another. */
function otherLines({ hits, names }: Thing): string {
  const [lead] = hits;
  const measure = ({ facts }: Hit): string | undefined =>
    facts.every ?? facts.address ?? (facts.detail?.includes("* ") ? quote(facts.detail, 40) : undefined);
  const others = [...new Map(hits.toReversed().map((hit) => [hit.line, hit])).values()]
    .filter(({ line }) => line !== lead.line)
    .sort((a, b) => a.line - b.line)
    .map((hit) => (measure(hit) && measure(hit) !== measure(lead) ? `${hit.line} (${measure(hit)})` : `${hit.line}`));
  return others.length === 0 || names.length > 1
    ? ""
    : ` See also line${others.length > 1 ? "s" : ""} ${some(others)}.`;
}

/** Of a file's servers, one that is open to all must not hide behind one that is not. */
function reachOf({ category, hits }: Thing): string | undefined {
  const [first, ...others] = unique(hits.flatMap((hit) => describedBy(hit).facts.reach ?? []));
  if (category !== "listener") return first;
  if (others.length > 0 && [first, ...others].join().includes("every"))
    return "One of them listens on every interface.";
  // Nor does loopback speak for a server on another port, or for another call whose host is not shown.
  const known = hits.find(({ facts }) => facts.reach) ?? hits[0];
  const isOther = ({ facts, pattern, text }: Hit): boolean =>
    !facts.reach &&
    (facts.address ? facts.address !== known.facts.address : pattern === known.pattern && !/\(\);?$/.test(text));
  return first?.includes("loopback") && hits.some(isOther) ? undefined : first;
}

export function messageOfThing(thing: Thing): string {
  const lead = describedBy(thing.hits[0]);
  const { pattern, facts } = lead;
  const wording = WORDING[thing.category];
  const isOne = thing.names.length <= 1;
  const what = visible(pattern.what ?? wording.what);
  const isPlural = !isOne || (thing.names.length === 0 && /^(?:Installs|Sets up|Gives) .*(?:hooks|jobs)/.test(what));
  const single = thing.names.length === 0 ? what.replace("the background process", "a background process") : what;
  const subject = [
    isOne ? single : what.replace(/(?<=\bthe [\w -]*[a-rt-z])$/, "s"),
    namesIn(thing, lead),
    facts.address && `on ${facts.address}`,
    facts.within && facts.within !== facts.detail && thing.names.length === 0 && `in ${quote(facts.within)}`,
  ];
  const usual = wording.isPlain && isShipped(pattern) ? undefined : wording.when;
  const when =
    (isOne ? facts.every : undefined) ?? facts.when ?? (pattern.when === undefined ? usual : visible(pattern.when));
  const reach = reachOf(thing);
  return `${subject.filter(Boolean).join(" ")}.${when ? ` ${isPlural ? "Each" : "It"} runs ${when}.` : ""}${reach ? ` ${reach}` : ""}${otherLines(thing)}`;
}

/** How to inspect and stop it, where its pattern knows. */
export function handlingOf({ names, hits: [hit] }: Thing): string[] {
  const { pattern, facts } = describedBy(hit);
  const port = /(?:^port |:)(\d+)/.exec(facts.address ?? "")?.[1];
  const fill = (command: string): string =>
    command
      .replaceAll("{name}", names.slice(0, MOST_SHOWN).join(" ") || "NAME")
      .replaceAll("{options}", facts.options ?? "");
  const sentence = (verb: string, command?: string): string[] =>
    command === undefined ? [] : [`${verb} it with ${quote(fill(command))}.`];
  return [...sentence("Inspect", pattern.inspect ?? (port && `lsof -i :${port}`)), ...sentence("Stop", pattern.stop)];
}
