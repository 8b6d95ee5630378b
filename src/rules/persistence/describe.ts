import { groupBy, unique } from "../../base/collections.ts";
import { quote, visible } from "../../base/text.ts";
import type { Hit } from "../../classifier/match.ts";
import type { Category } from "../../classifier/patterns.ts";

/** Something that keeps running, with every line that has a part in starting it. */
export interface Thing {
  category: Category;
  name?: string;
  hits: [Hit, ...Hit[]];
}

/** The wording for a pattern that brings none of its own. */
const WORDING: Record<Category, { what: string; when: string }> = {
  service: { what: "Starts a service", when: "until it is stopped" },
  schedule: { what: "Schedules a job", when: "on its schedule, with nobody present" },
  autostart: { what: "Adds a startup entry", when: "at every login" },
  hook: { what: "Adds a hook", when: "whenever its event occurs" },
  listener: { what: "Starts a server", when: "until its process ends" },
  watcher: { what: "Starts a file watcher", when: "on every change, until it is closed" },
  daemon: { what: "Starts a detached process", when: "on after its parent exits" },
  loop: { what: "Starts an endless loop", when: "until it is cancelled or its process ends" },
  container: { what: "Keeps a container running", when: "again whenever it exits" },
};

/** A name goes into commands that people paste, so anything but a plain word is left out. */
function nameOf({ name, pattern }: Hit, path: string): string | undefined {
  const given = name ?? (pattern.name === "file" ? path.slice(path.lastIndexOf("/") + 1) : undefined);
  const plain = given?.replace(/\.(?:j2|tpl|tmpl|template|in|erb|example|sample)$/, "").replace(/\.service$/, "");
  return plain !== undefined && /^\w[\w@.:-]{0,79}$/.test(plain) ? plain : undefined;
}

/** Hits of one category are one thing, unless the code gives them different names. */
export function thingsOf(hits: readonly Hit[], path: string): Thing[] {
  return [...groupBy(hits, ({ pattern }) => pattern.category)].flatMap(([category, all]) => {
    const first = all.map((hit) => nameOf(hit, path)).find(Boolean);
    return [...groupBy(all, (hit) => nameOf(hit, path) ?? first)].map(([name, group]) => {
      // The hit that says most about the thing speaks for it.
      const telling = (hit: Hit): number => Number(nameOf(hit, path) !== undefined) * 2 + Number(!!hit.pattern.stop);
      return { category, name, hits: group.toSorted((a, b) => telling(b) - telling(a)) as Thing["hits"] };
    });
  });
}

const MOST_LINES = 5;

export function messageOfThing({ category, name, hits }: Thing): string {
  const [{ pattern, line }] = hits;
  const { what = WORDING[category].what, when = WORDING[category].when } = pattern;
  const detail = hits.find((hit) => hit.line === line && hit.detail)?.detail;
  const subject = [visible(what), name && quote(name), detail && `(${quote(detail, 80)})`].filter(Boolean).join(" ");
  const others = unique(hits.map((hit) => hit.line))
    .filter((other) => other !== line)
    .sort((a, b) => a - b);
  const more = others.length > MOST_LINES ? ` and ${others.length - MOST_LINES} more` : "";
  const also = ` See also line${others.length > 1 ? "s" : ""} ${others.slice(0, MOST_LINES).join(", ")}${more}.`;
  return `${subject}. It runs ${visible(when)}.${others.length > 0 ? also : ""}`;
}

/** How to inspect and stop it, where its pattern knows. */
export function handlingOf({ name = "NAME", hits: [{ pattern }] }: Thing): string[] {
  const sentence = (verb: string, command?: string): string[] =>
    command === undefined ? [] : [`${verb} it with ${quote(command.replaceAll("{name}", name))}.`];
  return [...sentence("Inspect", pattern.inspect), ...sentence("Stop", pattern.stop)];
}
