import { groupBy, unique } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import type { Evidence } from "../../evidence/gather.ts";
import type { FileRole, Finding, Reading, Report } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import { RISKS } from "../../policy/requirements.ts";
import { frameworkOf } from "../../rules/safeguards/test-frameworks.ts";
import { linesOf, namesOf } from "../../snapshot/diff.ts";
import { audienceOf } from "./audience.ts";
import { withRoles, type RoledFile } from "./file-roles.ts";
import { lineCounts, realChanges, type LineCounts } from "./real-change.ts";
import { sensitiveAreaOf } from "./sensitive.ts";

const MOST_FIRST = 5;
/** While files wait for other reasons, one kind of reason takes no more places than this. */
const FAIR_SHARE = 3;
/** Only the longest patches are taken apart, so that a huge change costs little more than a small one. */
const WEIGHED = { leastFiles: 10, mostFiles: 40, lines: 4000 };
const MARKUP_WEIGHT = 0.25;
/** A file with less than this share of the largest change is not listed for its size. */
const LEAST_SHARE = 0.04;
const PATHS_KEPT = 20;
/** Only a reader can tell what an agent's instructions now mean, so even a note on them points to its files. */
const INSTRUCTIONS = "safeguard/agent-instructions";
const PASSED_OVER: FileRole[] = ["moved", "formatting", "generated", "lock"];
const ROLE_ORDER: FileRole[] = ["source", "config", "test", "docs", "other", ...PASSED_OVER, "evidence"];

type Sized = RoledFile & LineCounts;
type Choice = { entry: Sized; reason: string };

const longestFirst = (entries: Sized[]): Sized[] =>
  entries.toSorted((a, b) => b.added - a.added + (b.removed - a.removed) / 2);
const byRole = (a: { role: FileRole }, b: { role: FileRole }): number =>
  ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role);

function worthWeighing(entries: Sized[]): Sized[] {
  let lines = 0;
  // A file with no patch has nothing to take apart, and is listed for that very reason.
  return longestFirst(entries).filter(
    ({ file, added, removed }, place) =>
      (place < WEIGHED.mostFiles && (lines += added + removed) <= WEIGHED.lines) ||
      place < WEIGHED.leastFiles ||
      file.patch === null,
  );
}

/** The size and shape of the change, and where to start on it. */
export function readingOf(change: Change, evidence: Evidence, findings: readonly Finding[]): Reading {
  const all = withRoles(change).map((entry): Sized => Object.assign(entry, lineCounts(entry.file)));
  const source = all.filter(({ role }) => role === "source");
  const largest = worthWeighing(source);
  const sensitive = worthWeighing(source.filter(({ file, code }) => code !== "markup" && sensitiveAreaOf(file.path)));
  const real = realChanges(unique([...largest, ...sensitive]).map(({ file }) => file));
  const weightOf = ({ file, code }: Sized): number =>
    (real.get(file)?.weight ?? 0) * (code === "markup" ? MARKUP_WEIGHT : 1);
  const heaviest = (entries: Sized[]): Sized[] =>
    entries.filter(({ file }) => real.get(file)?.touchesCode).sort((a, b) => weightOf(b) - weightOf(a));

  const risks = risksOf(all, evidence, (a, b) => byRole(a, b) || weightOf(b) - weightOf(a) || b.added - a.added);
  const bySize = heaviest(largest);
  const most = Math.max(0, ...bySize.filter(({ file }) => file.patch !== null).map(weightOf));
  const first = choose([
    flagged(all, findings),
    risks.flatMap(({ level, entries }) => entries.map((entry) => ({ entry, reason: `${level} risk` }))),
    heaviest(sensitive).map((entry) => ({ entry, reason: sensitiveAreaOf(entry.file.path) ?? "" })),
    bySize
      .filter((entry) => weightOf(entry) >= LEAST_SHARE * most)
      .map((entry, place) => ({ entry, reason: sizeReason(entry, place) })),
  ]);

  const chosen = new Set(first.map(({ entry }) => entry));
  const rest = groupBy(
    all.filter((entry) => !chosen.has(entry)),
    ({ role }) => role,
  );
  return {
    added: all.reduce((sum, { added }) => sum + added, 0),
    removed: all.reduce((sum, { removed }) => sum + removed, 0),
    first: first.map(({ entry: { file, added, removed }, reason }) => ({ path: file.path, reason, added, removed })),
    rest: [...rest]
      .map(([role, entries]) => ({
        role,
        pass_over: PASSED_OVER.includes(role),
        count: entries.length,
        lines: entries.reduce((sum, { added, removed }) => sum + added + removed, 0),
        paths: longestFirst(entries)
          .slice(0, PATHS_KEPT)
          .map(({ file }) => file.path),
      }))
      .sort(byRole),
    untested: bySize.some(({ code, file }) => code === "program" && file.after) && !all.some(changesTests),
    risk: riskCause(risks, evidence),
  };
}

function flagged(all: readonly Sized[], findings: readonly Finding[]): Choice[] {
  const pointing = findings.filter(
    (each) => (each.severity === "attention" && audienceOf(each) === "reviewer") || each.code === INSTRUCTIONS,
  );
  if (pointing.length === 0) return [];
  const byPath = new Map(all.filter(({ role }) => role !== "evidence").map((entry) => [entry.file.path, entry]));
  const ofCodes = [...groupBy(pointing, ({ code }) => code)].flatMap(([code, some]) =>
    unique(some.flatMap(({ path, paths }) => paths ?? path ?? []))
      .flatMap((path) => byPath.get(path) ?? [])
      // The finding itself lists the other tests, which would crowd out the code.
      .filter(({ role }, place) => place === 0 || role !== "test" || code === INSTRUCTIONS)
      .map((entry, place) => ({ entry, reason: `finding ${quote(code)}`, place })),
  );
  // Every code's first file comes before any code's second.
  return ofCodes.sort((a, b) => a.place - b.place);
}

interface RiskyRule {
  level: Report["risk"];
  name: string;
  entries: Sized[];
}

/** The rules that raise the risk, the highest first, each with the files that most deserve a look. */
function risksOf(
  all: readonly Sized[],
  { requirements }: Evidence,
  order: (a: Sized, b: Sized) => number,
): RiskyRule[] {
  return requirements.rules
    .flatMap(({ name, rule: { risk: level = "low" }, paths }) => (level === "low" ? [] : [{ name, level, paths }]))
    .sort((a, b) => RISKS.indexOf(b.level) - RISKS.indexOf(a.level) || a.paths.length - b.paths.length)
    .slice(0, MOST_FIRST)
    .map(({ name, level, paths }) => {
      const matched = new Set(paths);
      const entries = all.filter(({ file }) => namesOf(file).some((each) => matched.has(each))).sort(order);
      // A wide rule also matches tests and moved files. They stand for it only where it matches nothing weightier.
      const weighty = entries.filter(({ role }) => role === "source" || role === "config");
      return { name, level, entries: weighty.length > 0 ? weighty.slice(0, MOST_FIRST) : entries.slice(0, 1) };
    });
}

function riskCause([top]: readonly RiskyRule[], { requirements: { risk }, assignments }: Evidence): Reading["risk"] {
  if (top?.level === risk) return { rule: top.name, path: top.entries[0]?.file.path };
  const assignment = risk === "low" ? undefined : assignments.find(({ value }) => value.risk === risk);
  return assignment ? { assignment: assignment.id } : null;
}

function sizeReason({ file }: Sized, place: number): string {
  if (file.patch === null) return "its diff is not shown";
  if (place === 0) return "most changed";
  return file.before === null ? "new file" : file.after === null ? "deleted" : "next most changed";
}

/** Fills the places from lists in order of importance. A file keeps the first reason that it has. */
function choose(lists: readonly Choice[][]): Choice[] {
  const chosen = new Set<Sized>();
  for (const share of [FAIR_SHARE, MOST_FIRST]) {
    for (const list of lists) {
      const full = Math.min(chosen.size + share, MOST_FIRST);
      for (const { entry } of list) if (chosen.size < full) chosen.add(entry);
    }
  }
  return lists.flat().filter(({ entry }) => chosen.delete(entry));
}

function changesTests({ role, file }: Sized): boolean {
  if (role === "test") return true;
  // Rust keeps its tests among the code.
  const marks = role === "source" && file.path.endsWith(".rs") && frameworkOf(file.path)?.marks;
  return marks
    ? linesOf(file, "added").some(({ text }) => marks.test(text.trim()) || /^\s*assert(?:_\w+)?!/.test(text))
    : false;
}
