// A start that the change only moved, or put behind a helper, is no news.
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { fileKindOf } from "../../classifier/file-kinds.ts";
import { NAMED_START } from "../../classifier/judgements/all.ts";
import type { Hit } from "../../classifier/match.ts";
import { takesPlaceOf } from "../../classifier/scan.ts";
import { isDistinctive } from "../../classifier/starters.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { FileScan } from "./scans.ts";

/** One line such as `while True:` is the same everywhere, so a move is recognised by this many in a row. */
const RUN = 4;

/** Or by this many characters, where the line ends a command. */
const LONG_COMMAND = 100;
/** A line of this length is the same in two places only if it was taken from one to the other. */
const LONG_LINE = 60;
const MOST_REWRITTEN = 50;

/** Each line of one kind, by number, with the lines after it, or before it if it sends them to the background. */
function runsOf(file: ChangedFile, kind: "added" | "removed"): [number, string][] {
  const lines = linesOf(file, kind)
    .map(({ line, text }) => ({ line, text: ownWords(text) }))
    .filter(({ text }) => /\w|&$/.test(text));
  const texts = lines.map(({ text }) => text);
  return lines.flatMap(({ line, text }, index): [number, string][] => {
    const command = text.endsWith(" &") ? texts.slice(Math.max(0, index - RUN), index + 1).join("\n") : "";
    if (command.length >= LONG_COMMAND) return [[line, command.slice(-LONG_COMMAND)]];
    return index + RUN <= lines.length ? [[line, texts.slice(index, index + RUN).join("\n")]] : [];
  });
}

/** Code that leaves its class reaches the same things through another name. */
function ownWords(text: string): string {
  return text.replace(/\b(?:this|self|ctx|deps)\./g, "").trim();
}

/** The lines that a shipped file loses. They are a small part of most patches, which then need not be parsed. */
const lostBy = memoize(({ path, previousPath = path, patch }: ChangedFile): string[] =>
  fileKindOf(previousPath) ? (patch?.match(/\n-.*/g) ?? []).map((line) => ownWords(line.slice(2))) : [],
);

/** For each hit whose lines the change took from another shipped file, that file. */
function originsOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  const wanted = new Set(scans.flatMap(({ hits }) => hits.map(({ text }) => ownWords(text))));
  const removed = new Map<string, string>();
  for (const file of wanted.size > 0 ? files : []) {
    if (!lostBy(file).some((line) => wanted.has(line))) continue;
    for (const [, run] of runsOf(file, "removed")) removed.set(run, file.previousPath ?? file.path);
  }
  const origins = new Map<Hit, string>();
  for (const { file, hits } of removed.size > 0 ? scans : []) {
    const added = new Map(runsOf(file, "added"));
    // A unit, a hook or a workflow is what it is by its path, so the same lines under a new name are a new thing.
    for (const hit of hits.filter(({ pattern }) => pattern.name !== "file")) {
      const origin = removed.get(added.get(hit.line) ?? "");
      if (origin !== undefined && origin !== (file.previousPath ?? file.path)) origins.set(hit, origin);
    }
  }
  return origins;
}

/** What a start is known by when the lines around it are rewritten: the project's own starter, or a function and a line in it. */
function marksOf(hit: Hit): string[] {
  const { pattern, site, facts, text } = hit;
  if (pattern.judge?.includes(NAMED_START)) {
    const [callee = ""] = /^\w+/.exec(site.source.line(site.row).slice(site.column)) ?? [];
    return isDistinctive(callee) ? [`${callee}(`] : [];
  }
  const within = isDistinctive(facts.within ?? "") ? [`${facts.within}(`] : [];
  return within.length > 0 || text.length >= LONG_LINE ? [...within, ownWords(text)] : [];
}

/** For each hit that the change removes from a shipped file as often as it adds it, that file. */
function rewritesOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  const hits = scans.flatMap((scan) => scan.hits.filter(({ pattern }) => pattern.name !== "file" && !pattern.target));
  if (hits.length === 0) return new Map();
  const losers = files.flatMap((file) => (lostBy(file).length > 0 ? { file, text: lostBy(file).join("\n") } : []));
  const origins = new Map<Hit, string>();
  for (const same of [...groupBy(hits, (hit) => marksOf(hit).join("\n")).values()].slice(0, MOST_REWRITTEN)) {
    const marks = same[0] ? marksOf(same[0]) : [];
    if (marks.length === 0) continue;
    const starts = unique(same.map(({ site, line }) => `${site.source.path}:${line}`)).length;
    const origin = losers.find(({ file, text }) =>
      marks.every((mark) => text.includes(mark) && lostBy(file).filter((line) => line.includes(mark)).length >= starts),
    )?.file;
    if (origin) for (const hit of same) origins.set(hit, origin.previousPath ?? origin.path);
  }
  return origins;
}

/** For each hit that starts nothing new, why, as it would follow "Only". */
export function oldNewsOf(scans: readonly FileScan[], files: readonly ChangedFile[]): Map<Hit, string> {
  const reasons = new Map<Hit, string>();
  const all = scans.flatMap(({ file, hits, removed = [] }) => hits.map((hit) => ({ path: file.path, hit, removed })));
  for (const [helper, calls] of groupBy(all, ({ hit }) => hit.pattern.target)) {
    // A helper with a period of its own may have changed how often the thing runs.
    if (!helper || /^[^`]+$/.test(helper.facts.every ?? "") || helper.facts.detail?.includes("* ")) continue;
    if (calls.every(({ hit, removed }) => removed.some((old) => takesPlaceOf(hit, old))))
      reasons.set(helper, `takes over what ${quoteSome(unique(calls.map(({ path }) => path)), 3)} started before`);
  }
  for (const [hit, origin] of rewritesOf(scans, files)) reasons.set(hit, `rewrites a start that ${quote(origin)} had`);
  for (const [hit, origin] of originsOf(scans, files)) reasons.set(hit, `moved here from ${quote(origin)}`);
  return reasons;
}
