// A rule's `when`. Every condition only narrows the PRs that a rule adds its requirements to.
import { composed, nameMatcher, plainGlobs } from "../base/globs.ts";
import type { Fault, Pointer } from "../base/schema-errors.ts";
import { quote } from "../base/text.ts";
import { hasBinaryName, namesOf } from "../snapshot/diff.ts";
import type { PullFacts, Snapshot } from "../snapshot/types.ts";
import type { Change } from "./change.ts";
import type { RuleDefinition } from "./parse.ts";
import { placesOf } from "./places.ts";

export type Conditions = Exclude<RuleDefinition["when"], string | undefined>;

export function conditionsOf({ when = "always" }: RuleDefinition): Conditions {
  return typeof when !== "string" ? when : when === "agent" ? { agent: true } : {};
}

/** Whether the rule is about the PR as a whole, whichever paths it changes. */
export function coversEveryPath({ paths }: RuleDefinition): boolean {
  return !paths.some((glob) => glob.startsWith("!")) && plainGlobs(paths).some((glob) => /^\*\*(?:\/\*)?$/.test(glob));
}

/** Forms that other tools take. Read as plain names they would match nothing, and the rule would never apply. */
const FOREIGN_FORMS: [keys: string[], form: RegExp, what: string, fix: string][] = [
  [
    ["base", "labels", "authors"],
    /^!/,
    "is a negation, which a condition cannot have",
    "List the names that the rule is for. To leave authors out, use `except_authors`.",
  ],
  [
    ["base", "labels", "authors"],
    /^\^|\w\$$|\w\|\w|\{.*,.*\}|(?:^|[-_/:])\.[*+]/,
    "is a pattern of another kind",
    "Give each name an entry of its own. `*` matches anything, and nothing else is special.",
  ],
  [["base"], /[\s?[\\:~]/, "cannot be a branch's name", "Give each branch an entry of its own. Only `*` is special."],
  [
    ["authors"],
    /[\s,/]/,
    "is no login",
    "Give each login an entry of its own. A team cannot stand for its members here.",
  ],
];

export function conditionFaults(rule: RuleDefinition, at: Pointer): Fault[] {
  const conditions = conditionsOf(rule);
  const faults = (["base", "labels", "authors"] as const).flatMap((key) =>
    (conditions[key] ?? []).flatMap((name, index) => {
      const [, , what, fix] = FOREIGN_FORMS.find(([keys, form]) => keys.includes(key) && form.test(name.trim())) ?? [];
      return fix ? { at: [...at, key, index], message: `${quote(name)} ${what}.`, fix } : [];
    }),
  );
  const message = "A rule cannot be for people alone: any PR can claim to be an agent's, and would escape it.";
  return conditions.agent === false
    ? [...faults, { at: [...at, "agent"], message, fix: "Remove `agent: false`." }]
    : faults;
}

/** GitHub's pages show a bot without its suffix, and Copilot under another name than its API gives. */
function isAuthor(pattern: string, pull: PullFacts | null): boolean {
  const login = pull?.author?.login.toLowerCase();
  if (login === undefined) return false;
  const names = [login, login.replace(/\[bot\]$/, ""), ...(login === "copilot-swe-agent[bot]" ? ["copilot"] : [])];
  return names.some(nameMatcher(pattern.trim().toLowerCase().replace(/^@/, "")));
}

/** The labels that make the rule apply. GitHub ignores their letter case, and a pasted name may have no-break spaces. */
export function labelsFor(rule: RuleDefinition, pull: PullFacts | null): NonNullable<PullFacts["currentLabels"]> {
  const plain = (name: string): string => composed(name).replace(/\s+/g, " ").trim().toLowerCase();
  const matchers = conditionsOf(rule).labels?.map((label) => nameMatcher(plain(label))) ?? [];
  return pull?.currentLabels?.filter(({ name }) => matchers.some((matches) => matches(plain(name)))) ?? [];
}

/** A stacked PR lands in both of its bases. A checkout names a branch with its remote. */
function baseNames({ base, pull }: Snapshot): string[] {
  return [
    base.ref,
    pull?.target ?? base.ref.replace(/^(?:refs\/heads\/|(?:refs\/remotes\/)?(?:origin|upstream)\/)/, ""),
  ];
}

export interface Size {
  files: number;
  lines: number;
  /** Files whose lines cannot be counted. They may have any number, unless they are plainly images or the like. */
  uncounted: string[];
}

export function countedSizeOf({ files, registry, isGenerated }: Change, paths: readonly string[]): Size {
  const matched = new Set(paths.filter((path) => !isGenerated(path) && !placesOf(registry)(path)));
  const counted = files.filter((file) => namesOf(file).some((name) => matched.has(name)));
  return {
    files: counted.length,
    lines: counted.reduce((sum, { changedLines }) => sum + (changedLines ?? 0), 0),
    uncounted: counted.flatMap(({ path, changedLines }) => (changedLines === null && !hasBinaryName(path) ? path : [])),
  };
}

/** `paths` are the changed paths that the rule matches. */
export function conditionsHold(
  rule: RuleDefinition,
  change: Change,
  paths: readonly string[],
  agentWritten: boolean,
): boolean {
  const { snapshot } = change;
  const { agent, base, labels, authors, lines_over: lines, files_over: files } = conditionsOf(rule);
  const size = (lines ?? files) === undefined ? undefined : countedSizeOf(change, paths);
  // The type makes a new key of the schema need its test.
  const holds: Record<keyof Conditions, boolean> = {
    agent: !agent || agentWritten,
    base:
      base?.some((pattern) => baseNames(snapshot).some(nameMatcher(pattern.trim().replace(/^refs\/heads\//, "")))) ??
      true,
    labels: !labels || labelsFor(rule, snapshot.pull).length > 0,
    authors: authors?.some((login) => isAuthor(login, snapshot.pull)) ?? true,
    lines_over: !size || lines === undefined || size.lines > lines || size.uncounted.length > 0,
    files_over: !size || files === undefined || size.files > files,
  };
  return Object.values(holds).every(Boolean);
}
