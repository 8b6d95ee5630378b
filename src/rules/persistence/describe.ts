import { unique } from "../../base/collections.ts";
import { quote, visible } from "../../base/text.ts";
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

function some(items: readonly string[]): string {
  const more = items.length > MOST_SHOWN ? ` and ${items.length - MOST_SHOWN} more` : "";
  return items.slice(0, MOST_SHOWN).join(", ") + more;
}

/** A call is described by what it starts. */
function describedBy(hit: Hit): Hit {
  return hit.pattern.target ?? hit;
}

function namesIn({ names, hits }: Thing, lead: Hit): string {
  const detailOf = (name?: string): string | undefined => {
    // Lines with no name in common may be about different things.
    const speaks = ({ line, pattern }: Hit): boolean =>
      line === lead.line || (name !== undefined && isShipped(pattern) && pattern.category === lead.pattern.category);
    if (names.length <= 1)
      return (
        hits.map(describedBy).find((hit) => speaks(hit) && hit.facts.detail)?.facts.detail ??
        (name === undefined ? lead.facts.code : undefined)
      );
    const own = hits.find((hit) => plainNameOf(hit) === name)?.facts;
    return own?.every?.replaceAll("`", "") ?? own?.detail;
  };
  const isShared = unique(names.map(detailOf)).length <= 1;
  const withDetail = (name: string | undefined, detail: string | undefined): string =>
    [name, detail && `(${quote(detail, isShared ? 80 : 40)})`].filter(Boolean).join(" ");
  return isShared
    ? withDetail(some(names.map((name) => quote(name))), detailOf(names[0]))
    : some(names.map((name) => withDetail(quote(name), detailOf(name))));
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
  return `${subject.filter(Boolean).join(" ")}.${when ? ` ${isPlural ? "Each" : "It"} runs ${when}.` : ""}${otherLines(thing)}`;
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
