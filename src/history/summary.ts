import { groupBy } from "../base/collections.ts";
import { byText } from "../base/text.ts";
import type { Finding } from "../findings/finding.ts";
import type { Receipt } from "../generated/receipt.ts";
import type { Merge } from "./merges.ts";
import { groupWork, type WorkGroup } from "./receipts.ts";

/** `clear` is nothing that git can show against it. CI and approvals would still have been awaited. */
export type MergeOutcome = "blocked" | "clear" | "undecided";

/** What is kept of one judged merge. */
export interface Judged {
  merge: Merge;
  outcome: MergeOutcome;
  agent: boolean;
  /** The entry of `exempt` under which it needed no approval. */
  exempt: string | null;
  /** It needed one owner from each list. */
  code_owners: string[][];
  /** Ids of the checks that it required. */
  checks: string[];
  findings: Finding[];
  /** The registry's rules that applied, by position. */
  rules: { index: number; blocked: boolean }[];
  uncovered: string[];
  receipts: { path: string; receipt: Receipt }[];
}

export interface History {
  base: string;
  /** The registry that was tried, or null for the default one. */
  registry: string | null;
  totals: Record<MergeOutcome | "changes" | "agent_written", number>;
  changes: (Pick<Merge, "kind" | "subject" | "pull"> &
    Pick<Judged, "outcome" | "agent" | "exempt" | "code_owners" | "checks" | "findings"> & {
      sha: string;
      date: string;
    })[];
  rules: { name: string; applied: number; blocked: number }[];
  /** `changes` is how many it appeared on. */
  findings: (Pick<Finding, "code" | "severity"> & { changes: number; findings: number })[];
  uncovered: { path: string; changes: number }[];
  /** The same, by top-level folder. The root's own files are under `.`. */
  uncovered_folders: { path: string; changes: number; files: number }[];
  receipts: { total: number; groups: WorkGroup[] };
  not_judged: string[];
}

export function summarize(
  judged: readonly Judged[],
  ruleNames: readonly string[],
): Omit<History, "base" | "registry" | "not_judged"> {
  const tally = (test: (each: Judged) => boolean): number => judged.filter(test).length;
  const distinct = (rows: { each: Judged }[]): number => new Set(rows.map(({ each }) => each)).size;
  const findings = judged.flatMap((each) => each.findings.map((finding) => ({ each, ...finding })));
  const uncovered = judged.flatMap((each) => each.uncovered.map((path) => ({ each, path })));
  const byChanges = (a: { path: string; changes: number }, b: typeof a): number =>
    b.changes - a.changes || byText(a.path, b.path);

  // A receipt that a later merge edits is still one piece of work. The newest comes first.
  const versions = groupBy(
    judged.flatMap(({ receipts }) => receipts),
    ({ path, receipt }) => `${receipt.started_at} ${path}`,
  );
  const receipts = [...versions.values()].flatMap(([newest]) => newest?.receipt ?? []);

  return {
    totals: {
      changes: judged.length,
      blocked: tally(({ outcome }) => outcome === "blocked"),
      clear: tally(({ outcome }) => outcome === "clear"),
      undecided: tally(({ outcome }) => outcome === "undecided"),
      agent_written: tally(({ agent }) => agent),
    },
    changes: judged.map(({ merge: { commit, kind, subject, pull }, ...each }) => ({
      sha: commit.sha,
      date: commit.date,
      kind,
      pull,
      subject,
      outcome: each.outcome,
      agent: each.agent,
      exempt: each.exempt,
      code_owners: each.code_owners,
      checks: each.checks,
      findings: each.findings,
    })),
    rules: ruleNames
      .map((name, position) => ({
        name,
        applied: tally(({ rules }) => rules.some(({ index }) => index === position)),
        blocked: tally(({ rules }) => rules.some(({ index, blocked }) => index === position && blocked)),
      }))
      .sort((a, b) => b.blocked - a.blocked || b.applied - a.applied),
    findings: [...groupBy(findings, ({ code, severity }) => `${severity} ${code}`).values()]
      .flatMap((rows) =>
        rows
          .slice(0, 1)
          .map(({ code, severity }) => ({ code, severity, changes: distinct(rows), findings: rows.length })),
      )
      .sort((a, b) => b.changes - a.changes || byText(a.code, b.code)),
    uncovered: [...groupBy(uncovered, ({ path }) => path)]
      .map(([path, rows]) => ({ path, changes: rows.length }))
      .sort(byChanges),
    uncovered_folders: [...groupBy(uncovered, ({ path }) => /^[^/]+\//.exec(path)?.[0] ?? ".")]
      .map(([path, rows]) => ({ path, changes: distinct(rows), files: new Set(rows.map((row) => row.path)).size }))
      .sort(byChanges),
    receipts: { total: receipts.length, groups: groupWork(receipts) },
  };
}
