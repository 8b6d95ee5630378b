// A check's own configuration, compared setting by setting. registry/safeguards/config.yml says which ones matter.
import { extname, posix } from "node:path";
import { isWorkflowPath } from "../../actions/workflows.ts";
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { fixedPartOf, nameMatcher } from "../../base/globs.ts";
import { quote } from "../../base/text.ts";
import { isSamplePath, isTestPath } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { configData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import {
  COMPARISONS,
  entriesOf,
  MOST_WEIGHED,
  type Entries,
  type PlacedSetting,
  type Values,
} from "./config-comparisons.ts";
import { jobChecks } from "./job-checks.ts";
import { onlyMovesVersions } from "./manifests.ts";
import { lazy } from "./patterns.ts";
import { coversGlob } from "./registry-rules.ts";
import { knownWorkflows } from "./required-jobs.ts";
import { settingsIn, type ToolSetting } from "./setting-formats.ts";
import type { Signal } from "./signal.ts";
import { isSample, isUnreadable, joinLines, MOST_WHOLE_FILES, ownFiles, sidesOf, wholeDiff } from "./source-lines.ts";
import { clauses, notCompared, notIn } from "./wording.ts";

type NameTest = (name: string) => boolean;
type Kind = keyof typeof COMPARISONS;
type Tool = Partial<
  Record<Kind | "files" | "sections" | "fromNew" | "unrelated" | "packages", string[]> &
    Record<"fresh" | "scoped" | "inspects", boolean>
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
      if (before.length === 0 && !leaving.has(tool) && isBrought(change, tool)) return [];
      if (before.length === 0 && (!file.before || home.section !== "")) {
        // First settings that turn something on are no plain weakening of the defaults.
        const ranBefore =
          (tool.fresh && (file.before !== null || tool.fromNew?.includes(posix.basename(file.path)))) ||
          (after.length > 0 &&
            !after.some(({ key, value }) => /^true$/i.test(value) && !/ignore|^allow|skip/i.test(key.at(-1) ?? "")) &&
            isRunByCi(change, home.section || file.path));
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

const namesBrought = memoize((files: ChangedFile[]): Set<string> => {
  const manifests = files.filter(({ path }) => /(?:^|\/)(?:package\.json|Gemfile)$/.test(path));
  const namedIn = (kind: "added" | "removed"): string[] =>
    manifests.flatMap((file) => linesOf(file, kind).map(({ text }) => /["']([^"']+)["']/.exec(text)?.[1] ?? ""));
  return new Set(notIn(namedIn("added"), namedIn("removed")));
});

/** Whether a manifest gains the tool itself, which then never ran with its defaults. */
const isBrought = ({ files }: Change, { packages = [] }: Tool): boolean =>
  packages.some((name) => namesBrought(files).has(name));

/** Whether CI ran the tool with its defaults before it had this file at the root, or this section. */
function isRunByCi(change: Change, home: string): boolean {
  const name = /^(?:\.|tool\.)?([a-z][a-z\d]{3,}?)(?:rc)?(?:\.[a-z]+)?$/.exec(home)?.[1];
  return (
    name !== undefined &&
    // Its options may have come from the workflow.
    !change.files.some(({ path }) => isWorkflowPath(path)) &&
    knownWorkflows(change, "optional").some(({ jobs }) =>
      jobs.flatMap(jobChecks).some(({ purpose }) => purpose.includes(name)),
    )
  );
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
  // What is built for release is no check of the tests.
  if (/\.(?:build|lib|prod)\.json$/.test(file.path) && isTestPath(entry.replaceAll("*", "a"))) return true;
  // A folder that is new was never looked at.
  const path = posix.join(posix.dirname(file.path), entry.replace(/(?:\/\*{0,2})+$/, ""));
  const inside = files.filter((other) => other.path.startsWith(`${path}/`));
  return (
    inside.length > 0 &&
    inside.every((other) => !other.before && (isTestPath(other.path) || isSamplePath(other.path))) &&
    read.get({ kind: "exists", side: "mergeBase", path }).state === "absent"
  );
}

function within(settings: ToolSetting[], { tool, section }: Home): ToolSetting[] {
  return settings.filter(({ key }) => {
    const dotted = `.${key.join(".")}.`;
    return (section === "" || dotted.includes(`.${section}.`)) && !key.some((part) => tool.unrelated?.includes(part));
  });
}

function weakenings(tool: Tool, before: ToolSetting[], after: ToolSetting[], entries: Entries): string[] {
  const [version, newVersion] = [before, after].map((side) => side.find(({ key }) => key.join() === "version")?.value);
  const valuesOfKind = (kind: Kind): Values[] => {
    const tests = (tool[kind] ?? []).map((end) => nameMatcher(spelled(end)));
    if (tests.length === 0) return [];
    const [old, now] = [before, after].map((settings) => groupBy(settings, ({ key }) => nameOf(key, tests)));
    const valuesOf = (settings: ToolSetting[] = []): string[] => settings.map(({ value }) => value);
    // A rule that was ignored in more places, and now only in some files, is no new exception.
    const widerThan = (name: string): string[] => {
      // In another version of the file's format, the same entries stand under other keys.
      if (version !== newVersion && kind === "excludes" && extname(name) !== "")
        return [...(old ?? [])].flatMap(([other, settings]) =>
          other && !now?.has(other) && extname(other) === extname(name) ? valuesOf(settings) : [],
        );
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
        // A list may give way to one that extends the defaults.
        after: [
          ...has,
          ...valuesOf(now?.get(`extend-${name}`)).filter((value) => had.includes(value) && !has.includes(value)),
        ],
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
