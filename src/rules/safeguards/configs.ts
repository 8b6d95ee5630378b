// A check's own configuration, compared setting by setting. registry/safeguards/config.yml says which ones matter.
import { posix } from "node:path";
import { isWorkflowPath } from "../../actions/workflows.ts";
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { nameMatcher } from "../../base/globs.ts";
import { shellCommands } from "../../base/shell.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { isSamplePath, isTestPath, isVendoredPath } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { configData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { onlyMovesVersions } from "./manifests.ts";
import { lazy } from "./patterns.ts";
import { fixedPartOf, weakerOptions } from "./command-options.ts";
import { coversGlob } from "./registry-rules.ts";
import { settingsIn, type ToolSetting } from "./setting-formats.ts";
import type { Signal } from "./signal.ts";
import {
  isSample,
  isUnreadable,
  joinLines,
  MOST_WHOLE_FILES,
  ownFiles,
  sidesOf,
  unmatched,
  wholeDiff,
} from "./source-lines.ts";
import { about, clauses, notCompared, notIn } from "./wording.ts";

/** A setting that may hold for some modules only, as mypy's do. */
type PlacedSetting = ToolSetting & { modules?: string[] };

/** One setting's values on both sides. A key that is given in several places has several. */
interface Values {
  name: string;
  before: string[];
  after: string[];
  settings: PlacedSetting[][];
}

/** What the rest of the PR says of an entry in a list of paths. */
interface Entries {
  isGone: (entry: string) => boolean;
  isNew: (entry: string) => boolean;
  isSpared: (entry: string) => boolean;
}

type Comparison = (values: Values, entries: Entries) => string[];

/** How many entries of a list are held against other lists. */
const MOST_WEIGHED = 100;

const isTrue = (value: string): boolean => /^"?(?:true|yes|on|1|enable)"?$/i.test(value);
const isFalse = (value: string): boolean => /^"?(?:false|no|off|0|disable)"?$/i.test(value);
const gainsOne = (test: (value: string) => boolean, from: string[], to: string[]): boolean =>
  to.filter(test).length > from.filter(test).length;
const numbers = (values: string[], others: string[]): number[] =>
  unmatched(values, others, String).map(Number.parseFloat).filter(Number.isFinite);
/** A list may be written as one string, or as the alternatives of an expression such as `^src/(a|b)\\.rs$`. */
const entriesOf = (values: string[]): string[] =>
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
  !/^(?:\*\*?\/)?\.(?!github)[a-z][\w-]*(?:\/|$)|\.(?:min\.\w+|svg|png|lock)$|-env\.d\.ts$|-lock\\?\.\w+$/i.test(
    entry,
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

const COMPARISONS = {
  on: ({ name, before, after }) => (gainsOne(isTrue, after, before) ? [`${name} is turned off`] : []),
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
    const [old, now] = [entriesOf(before), entriesOf(after)];
    const lost = notIn(old, now).filter((entry) => !isNegated(entry));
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
    const closed = notIn(old, now).filter(
      (entry) => isNegated(entry) && isOurs(entry.slice(1)) && coversGlob(blankets, entry.slice(1)),
    );
    const gained = unique(unmatched(now, old, String)).filter(
      (entry, index) =>
        !/^!|^false$/.test(entry) &&
        !(
          /cover|omit/i.test(name) &&
          /(?<![a-z])(?:tests?|spec|conftest|mocks|vitest|jest|^setup\.py)(?![a-z])/.test(entry)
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
        gained.filter((entry) => isNegated(entry) && isOurs(entry.slice(1))),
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

type NameTest = (name: string) => boolean;
type Kind = keyof typeof COMPARISONS;
type Tool = Partial<
  Record<Kind | "files" | "sections" | "fromNew", string[]> & Record<"fresh" | "scoped" | "inspects", boolean>
>;

/** Where a tool's settings are: a whole file, or a section of one. */
interface Home {
  tool: Tool;
  isFile: (name: string) => boolean;
  section: string;
}

const homes = lazy((): Home[] =>
  Object.values<Tool>(configData.tools).flatMap((tool) =>
    [...(tool.files ?? []), ...(tool.sections ?? [])].map((entry) => {
      const [file = "", ...section] = entry.split(":");
      return { tool, isFile: nameMatcher(file), section: section.join(":") };
    }),
  ),
);

/** Every name that a home can have, as one test for the many files that are none. */
const NAMES = lazy(() => {
  const names = Object.values<Tool>(configData.tools).flatMap(({ files = [], sections = [] }) => [
    ...files,
    ...sections,
  ]);
  return new RegExp(
    `^(?:${names.map((name) => name.replace(/:.*/, "").replaceAll(".", "\\.").replaceAll("*", ".*")).join("|")})$`,
  );
});

const PER_FILE = /per-file-ignores\.(.+)/;

const spelled = (key: string): string => key.toLowerCase().replaceAll("_", "-");

export function configFindings(change: Change): Signal[] {
  const files = ownFiles(change).flatMap((file) => {
    const name = file.path.slice(file.path.lastIndexOf("/") + 1);
    if (!NAMES().test(name) || isWorkflowPath(file.path) || isSample(file.path)) return [];
    const all = homes().filter(({ isFile }) => isFile(name));
    const own = all.filter(
      ({ tool, section }) => all.length === 1 || section !== "" || tool !== configData.tools.others,
    );
    return own.length > 0 && file.patch !== "" && !onlyMovesVersions(file) ? [{ file, own }] : [];
  });
  const edits = files.map(({ file, own }, index) => {
    const lines = index < MOST_WHOLE_FILES ? wholeDiff(change, file) : undefined;
    const [before, after] = lines
      ? Object.values(sidesOf(lines)).map((side) => placedSettings(file.path, joinLines(side)))
      : [];
    const pairs =
      before &&
      after &&
      own.map((home) => ({ tool: home.tool, before: within(before, home), after: within(after, home), home }));
    return {
      file,
      pairs,
      isMalformed: lines !== undefined ? after === undefined : index >= MOST_WHOLE_FILES || isUnreadable(change, file),
    };
  });
  // Settings that one file loses and another gains have moved, and are compared in their new home.
  const all = edits.flatMap(({ pairs = [] }) => pairs);
  const leaving = new Map(
    all.flatMap(({ tool, before, after }) => (before.length > 0 && after.length === 0 ? [[tool, before]] : [])),
  );
  const arriving = new Set(
    all.flatMap(({ tool, before, after }) => (before.length === 0 && after.length > 0 ? tool : [])),
  );

  return edits.flatMap(({ file, pairs, isMalformed }) => {
    if (!pairs) return isMalformed && file.before && file.after ? [notCompared(file.path)] : [];
    const phrases = pairs.flatMap(({ tool, before, after, home }) => {
      const entries = {
        isGone: (entry: string) => isOnlyAt("mergeBase", change, file, entry),
        isNew: (entry: string) => isOnlyAt("head", change, file, entry),
        isSpared: (entry: string) => isSpared(change, file, tool, entry),
      };
      if (before.length === 0 && (!file.before || home.section !== "")) {
        const ranBefore = tool.fresh && (file.before !== null || tool.fromNew?.includes(posix.basename(file.path)));
        // A new file may belong to a new package, so only a section is taken for the heir of another file.
        const former = leaving.has(tool) ? file.before && leaving.get(tool) : ranBefore && [];
        return former && after.length > 0 ? weakenings(tool, former, after, entries) : [];
      }
      // A file that is gone usually went with its package or its tool, but hooks belong to the repository.
      const isGoneWhole = !file.after && (file.path.includes("/") || tool !== configData.tools.hooks);
      return after.length === 0 && (arriving.has(tool) || isGoneWhole) ? [] : weakenings(tool, before, after, entries);
    });
    if (phrases.length === 0) return [];
    const place = { path: file.path, line: lineOf(file, phrases[0] ?? "") };
    return [
      finding("safeguard/config-weakened", `Weakens a check's configuration: ${clauses(unique(phrases))}.`, place),
    ];
  });
}

/** `settingsIn` runs the tables of a list together, which parts each of mypy's overrides from its modules. */
function placedSettings(path: string, text: string): PlacedSetting[] | undefined {
  const whole = settingsIn(path, text);
  const parts = text.split(/^(?=\[\[tool\.mypy\.overrides\]\])/m);
  const tables = parts.length > 1 ? parts.map((part) => settingsIn(path, part)) : [whole];
  return (
    whole &&
    (tables.includes(undefined) ? [whole] : tables).flatMap((table = []) => {
      const named = table.flatMap(({ key, value }) => (key.join(".") === "tool.mypy.overrides.module" ? value : []));
      return table.map(({ key, value }) => {
        const modules = key[0] === "mypy" ? entriesOf(key.slice(1, -1)) : key[2] === "overrides" ? named : [];
        return { key, value, modules: modules.length > 0 ? modules : undefined };
      });
    })
  );
}

/** The names that only one side has, as lines. */
const namesOnlyAt = memoize((files: ChangedFile[]): Record<"mergeBase" | "head", string> => {
  const lines = (names: string[]): string => `\n${names.join("/\n")}/`;
  return {
    mergeBase: lines(files.flatMap(({ path, previousPath, after }) => previousPath ?? (after ? [] : path))),
    head: lines(files.flatMap(({ path, previousPath, before }) => (before && previousPath === undefined ? [] : path))),
  };
});

/** Whether the PR takes away, or brings, the whole of the file or folder with which an entry begins. */
function isOnlyAt(side: "mergeBase" | "head", { files, read }: Change, file: ChangedFile, entry: string): boolean {
  const start = fixedPartOf(entry.replace(/^<rootDir>|^\*\//, "").replaceAll("\\.", "."));
  return [posix.dirname(file.path), "."]
    .map((folder) => posix.join(folder, start))
    .some(
      (path) =>
        start !== "" &&
        namesOnlyAt(files)[side].includes(`\n${path}/`) &&
        read.get({ kind: "exists", side: side === "head" ? "mergeBase" : "head", path }).state === "absent",
    );
}

/** Whether a tool loses nothing by leaving an entry out. */
function isSpared({ files, read }: Change, file: ChangedFile, tool: Tool, entry: string): boolean {
  if (!tool.inspects) return false;
  if (tool === configData.tools.codecov && /^(?:\*\*\/)?examples\//.test(entry)) return true;
  if (entry.includes(".config.") && NAMES().test(posix.basename(entry))) return true;
  // A folder that is new was never looked at.
  const path = posix.join(posix.dirname(file.path), entry.replace(/(?:\/\*{0,2})+$/, ""));
  const inside = files.filter((other) => other.path.startsWith(`${path}/`));
  return (
    inside.length > 0 &&
    inside.every((other) => !other.before && (isTestPath(other.path) || isSamplePath(other.path))) &&
    read.get({ kind: "exists", side: "mergeBase", path }).state === "absent"
  );
}

function within(settings: ToolSetting[], { section }: Home): ToolSetting[] {
  return section === "" ? settings : settings.filter(({ key }) => `.${key.join(".")}.`.includes(`.${section}.`));
}

function weakenings(tool: Tool, before: ToolSetting[], after: ToolSetting[], entries: Entries): string[] {
  const valuesOfKind = (kind: Kind): Values[] => {
    const tests = (tool[kind] ?? []).map((end) => nameMatcher(spelled(end)));
    if (tests.length === 0) return [];
    const [old, now] = [before, after].map((settings) => groupBy(settings, ({ key }) => nameOf(key, tests)));
    const valuesOf = (settings: ToolSetting[] = []): string[] => settings.map(({ value }) => value);
    // A rule that was ignored in more places, and now only in some files, is no new exception.
    const widerThan = (name: string): string[] => {
      const glob = PER_FILE.exec(name)?.[1];
      return [...(glob === undefined ? [] : (old ?? []))]
        .slice(0, MOST_WEIGHED)
        .flatMap(([other = "", settings]) =>
          other !== name &&
          (/^(?:extend-)?ignore$/.test(other) || coversGlob(new Set(PER_FILE.exec(other)?.slice(1)), glob ?? ""))
            ? valuesOf(settings)
            : [],
        );
    };
    return unique([...(old?.keys() ?? []), ...(now?.keys() ?? [])]).flatMap((name) => {
      if (name === undefined) return [];
      const settings = [old?.get(name) ?? [], now?.get(name) ?? []];
      const [had = [], has = []] = settings.map(valuesOf);
      return {
        name: quote(name, 80),
        before: [...had, ...(has.length > had.length ? widerThan(name) : [])],
        after: has,
        settings,
      };
    });
  };
  // A rule or a hook that is new comes with the places where it does not apply.
  const asksMore =
    tool.scoped &&
    valuesOfKind("includes").some((values) => entriesOf(values.after).length > entriesOf(values.before).length);
  return (Object.keys(COMPARISONS) as Kind[])
    .filter((kind) => kind !== "excludes" || !asksMore)
    .flatMap((kind) => valuesOfKind(kind).flatMap((values) => COMPARISONS[kind](values, entries)));
}

/** The shortest end of a key that the tool lists, so that a setting keeps its name when what is around it moves. */
function nameOf(key: string[], tests: NameTest[]): string | undefined {
  const parts = key.flatMap((part) => (/^[\w.]+$/.test(part) ? part.split(".") : part));
  const end = (length: number): string => parts.slice(-length).join(".");
  const length = [1, 2, 3].find((each) => tests.some((test) => test(spelled(end(each)))));
  // `Style/Alias.Enabled` and `coverage.exclude` say more than their ends do.
  return length === undefined
    ? undefined
    : end(length + Number(/^(?:[A-Z]\w+\/|coverage$)/.test(parts.at(-length - 1) ?? "")));
}

/** The first added line that holds a value or a name of the phrase. */
function lineOf(file: ChangedFile, phrase: string): number | undefined {
  const added = linesOf(file, "added");
  const texts = [...phrase.matchAll(/`([^`]+)`/g)].map(([, text = ""], index) =>
    index === 0 ? (text.split(".").at(-1) ?? "") : text,
  );
  return texts.toReversed().flatMap((each) => added.find(({ text }) => text.includes(each))?.line ?? [])[0];
}
