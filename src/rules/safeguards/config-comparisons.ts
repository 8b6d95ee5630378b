// How each kind of setting, such as a switch, a floor or a list of paths, comes to ask for less.
import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { fixedPartOf, nameMatcher } from "../../base/globs.ts";
import { shellCommands } from "../../base/shell.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { isVendoredPath } from "../../classifier/file-kinds.ts";
import { configData } from "../../generated/safeguards.ts";
import { weakerOptions } from "./command-options.ts";
import { coversGlob } from "./registry-rules.ts";
import type { ToolSetting } from "./setting-formats.ts";
import { unmatched } from "./source-lines.ts";
import { isTidy } from "./suppressions.ts";
import { about, notIn } from "./wording.ts";

/** A setting that may hold for some modules only, as mypy's do. */
export type PlacedSetting = ToolSetting & { modules?: string[] };

/** One setting's values on both sides. A key that is given in several places has several. */
export interface Values {
  name: string;
  before: string[];
  after: string[];
  settings: PlacedSetting[][];
}

/** What the rest of the PR says of an entry in a list of paths. */
export interface Entries {
  isGone: (entry: string) => boolean;
  isNew: (entry: string) => boolean;
  isSpared: (entry: string) => boolean;
}

type Comparison = (values: Values, entries: Entries) => string[];

/** How many entries of a list are held against other lists. */
export const MOST_WEIGHED = 100;

const isTrue = (value: string): boolean => /^"?(?:true|yes|on|1|enable)"?$/i.test(value);
const isFalse = (value: string): boolean => /^"?(?:false|no|off|0|disable)"?$/i.test(value);
const gainsOne = (test: (value: string) => boolean, from: string[], to: string[]): boolean =>
  to.filter(test).length > from.filter(test).length;
const numbers = (values: string[], others: string[]): number[] =>
  unmatched(values, others, String).map(Number.parseFloat).filter(Number.isFinite);
/** A list may be written as one string, or as the alternatives of an expression such as `^src/(a|b)\\.rs$`. */
export const entriesOf = (values: string[]): string[] =>
  // PHPStan's baseline has one message in each.
  values.flatMap((value) => (value.startsWith("#^") ? value : alternativesOf(value)));
const alternativesOf = (value: string): string[] =>
  value
    .replace(/\(\?x\)|\$\(\w+\)|\n {0,40}# .*/g, "")
    .replace(
      /([^|()\s]{0,200})\((?:\?:)?([^()]{1,2000})\)([^|()\s]{0,200})/g,
      (_, start: string, inner: string, end: string) =>
        inner
          .split("|")
          .map((each) => start + each.trim() + end)
          .join("|"),
    )
    .split(/[,;|\n](?![^{]{0,80}\})/)
    .flatMap((entry) => entry.trim().replace(/^[\^(]{1,9}|[$)]{1,9}$/g, "") || []);
const isNegated = (entry: string): boolean => entry.startsWith("!");
const LEVELS = Object.values(configData.levels);
const levelOf = (value: string): number => LEVELS.findIndex((words) => words.includes(value.toLowerCase()));
const isOurs = (entry: string): boolean =>
  !/^(?:\*\*?\/)?\.(?!github)[a-z][\w-]*(?:\/|$)|\.(?:min\.\w+|svg|png|lock)$|[*-](?:env)?\.d\.ts$|-lock\\?\.\w+$/i.test(
    entry.replace("<rootDir>/", ""),
  ) && !entry.split(/[/\\*]|(?<=\w)\.(?=\w)/).some((part) => configData.notOurs.includes(part));

const switched =
  (test: (value: string) => boolean, state: string): Comparison =>
  ({ name, settings }) => {
    const [old = [], now = []] = settings.map((side) =>
      side.flatMap(({ value, modules = ["*"] }) => (test(value) ? modules : [])),
    );
    if (gainsOne((module) => module === "*", old, now)) return [`${name} is turned ${state}`];
    const wider = notIn(old, now)
      .filter((module) => module.endsWith("*"))
      .slice(0, MOST_WEIGHED)
      .map(nameMatcher);
    const gained = notIn(now, old).filter(
      (module) => !isVendoredPath(`${module.replaceAll(".", "/")}/`) && !wider.some((covers) => covers(module)),
    );
    return about(gained, (modules) => `${name} is turned ${state} for ${quoteSome(modules)}`);
  };

export const COMPARISONS = {
  on: ({ name, before, after }) =>
    // One that is left out may still be inherited.
    gainsOne(isTrue, after, before)
      ? [`${name} is ${after.length < before.length ? "no longer set" : "turned off"}`]
      : [],
  unlessOff: switched(isFalse, "off"),
  off: switched(isTrue, "on"),
  floors: ({ name, before, after }) => {
    const [old, now] = [numbers(before, after), numbers(after, before)];
    if (old.length > 0 && after.length === 0) return [`${name} of ${old[0]} is removed`];
    const index = now.findIndex((each, at) => each < (old[at] ?? -Infinity));
    return index < 0 ? [] : [`${name} falls from ${old[index]} to ${now[index]}`];
  },
  ceilings: ({ name, before, after }) => {
    const [old, now] = [numbers(before, after), numbers(after, before)];
    const index = now.findIndex((each, at) => each > (old[at] ?? Infinity));
    return index < 0 ? [] : [`${name} rises from ${old[index]} to ${now[index]}`];
  },
  totals: ({ name, before, after }) => {
    const [old = 0, now = 0] = [before, after].map((values) =>
      numbers(values, []).reduce((sum, each) => sum + each, 0),
    );
    return now > old ? [`the ${name} of violations that are let pass rises from ${old} to ${now}`] : [];
  },
  excludes: ({ name, before, after }, { isGone, isNew, isSpared }) => {
    // pytest parts its folders with spaces.
    const [old = [], now = []] = [before, after].map((values) =>
      entriesOf(name.includes("norecursedirs") ? values.flatMap((value) => value.split(" ")) : values),
    );
    const gone = notIn(old, now);
    const lost = gone.filter((entry) => !isNegated(entry));
    // A path that takes the place of one with the same name, or of a folder that is gone, has moved.
    const endOf = (entry: string): string => posix.basename(entry.replace(/(?:\/\*{1,2}){1,2}$/, ""));
    const ends = new Set(lost.map(endOf).filter((end) => !end.includes("*")));
    const vacated = new Set(
      lost.slice(0, MOST_WEIGHED).flatMap((entry) => (isGone(entry) ? posix.basename(entry) : [])),
    );
    // A blanket with holes in it did not cover all that is under it.
    const holes = old
      .filter(isNegated)
      .slice(0, MOST_WEIGHED)
      .map((entry) => fixedPartOf(entry.slice(1)));
    const wider = new Set(
      lost.filter((entry) => {
        const start = fixedPartOf(entry);
        // In an ignore file, a bare name is matched in every folder.
        return !holes.some(
          (hole) => hole.startsWith(start) || start.startsWith(hole) || /^[^./][^/]*\.\w+$/.test(hole),
        );
      }),
    );
    const blankets = new Set(now);
    const closed = gone.filter(
      (entry) => isNegated(entry) && isOurs(entry.slice(1)) && coversGlob(blankets, entry.slice(1)),
    );
    const gained = unique(unmatched(now, old, String)).filter(
      (entry, index) =>
        !/^!|^(?:true|false)$/.test(entry) &&
        !(name.includes("per-file-ignores") && isTidy(entry)) &&
        !(
          /cover|omit/i.test(name) &&
          /(?<![a-z])(?:tests?|spec|conftest|mocks|vitest|jest|^setup\.py|\*\.(?:config|html))(?![a-z])/.test(entry)
        ) &&
        isOurs(entry) &&
        !ends.has(endOf(entry)) &&
        !(vacated.has(posix.basename(entry)) && isNew(entry)) &&
        !coversGlob(wider, entry) &&
        (index >= MOST_WEIGHED || !isSpared(entry)),
    );
    return [
      ...about(gained, (entries) => `${name} gains ${quoteSome(entries)}`),
      ...about(closed, (entries) => `${name} loses ${quoteSome(entries)}`),
    ];
  },
  includes: ({ name, before, after }, { isGone }) => {
    const [old, now] = [entriesOf(before), entriesOf(after)];
    const [lost, gained] = [notIn(old, now), notIn(now, old)];
    const [dropped, brought] = [
      // With no list, a tool looks at the whole folder.
      lost.filter((entry) => !isNegated(entry) && !isGone(entry) && (entry !== "." || now.length > 0)),
      gained.filter((entry) => !isNegated(entry)),
    ];
    const isNarrower = (entry: string): boolean =>
      dropped.some(
        (wide) =>
          (wide.startsWith("**/") && /\w\/$/.test(entry.slice(0, -wide.length)) && entry.endsWith(wide)) ||
          (entry.startsWith(`${wide.replace(/\/?\*.*/, "")}/`) && !entry.startsWith(wide.replace(/\*.*/, "*"))),
      );
    return [
      ...about(
        brought.slice(0, 50).every(isNarrower) ? dropped : [],
        (entries) => `${name} loses ${quoteSome(entries)}`,
      ),
      ...about(
        gained.filter((entry) => isNegated(entry) && isOurs(entry.slice(1)) && !lost.includes(`${entry}/**`)),
        (entries) => `${name} gains ${quoteSome(entries)}`,
      ),
    ];
  },
  levels: ({ name, before, after }) => {
    const [old, now] = [before, after].map((values) => values.filter((value) => levelOf(value) >= 0)) as [
      string[],
      string[],
    ];
    const highest = Math.max(1, ...old.slice(0, 100).map(levelOf));
    // A rule that is new, with places where it does not apply, asks for more.
    if (old.length === 0 && now.some((value) => levelOf(value) > 0)) return [];
    const lower = unmatched(now, old, (value) => String(levelOf(value))).find((value) => levelOf(value) < highest);
    return lower === undefined ? [] : [`${name} becomes ${quote(lower)}`];
  },
  options: ({ name, before, after }) => {
    const [old = [], now = []] = [before, after].map((values) => shellCommands(`pytest ${values.join(" ")}`)[0]?.words);
    return weakerOptions(old, now).map((phrase) => `${name} ${phrase}`);
  },
} satisfies Record<string, Comparison>;
