import { groupBy } from "../base/collections.ts";
import { count, quote, shorten, visible } from "../base/text.ts";
import type { Paint } from "../render/paint.ts";
import type { Measure } from "./receipts.ts";
import type { History } from "./summary.ts";

const MOST_ROWS = 10;
const MOST_REASONS = 3;

export function historyText(history: History, paint: Paint): string {
  const { totals, changes, receipts } = history;
  const registry = history.registry === null ? "the default registry" : quote(history.registry);
  if (totals.changes === 0)
    return [`${quote(history.base)} has no merges to try ${registry} on.`, ...history.not_judged].join("\n");

  const section = (title: string, lines: string[], total = 0): string[] =>
    lines.length === 0
      ? []
      : [
          "",
          paint("bold", title),
          ...lines,
          ...(total > MOST_ROWS ? [`  and ${total - MOST_ROWS} more in \`--format json\``] : []),
        ];
  const listing = (title: string, outcome: string): string[] => {
    const found = changes.filter((change) => change.outcome === outcome);
    return section(
      title,
      found.slice(0, MOST_ROWS).flatMap((change) => reasons(change, paint)),
      found.length,
    );
  };
  const tabled = (title: string, header: string[], rows: (string | number)[][]): string[] =>
    section(title, rows.length > 0 ? table([header, ...rows.slice(0, MOST_ROWS)]) : [], rows.length);
  const kinds = (kind: string): number => changes.filter((change) => change.kind === kind).length;

  return [
    paint(
      "bold",
      `${totals.blocked} of the last ${count(totals.changes, "change")} on ${quote(history.base)} would have been blocked by ${registry}.`,
    ),
    `Merge commits: ${kinds("merge")}. Squashes: ${kinds("squash")}. Other commits: ${kinds("commit")}. Agent-written: ${totals.agent_written}.`,
    ...listing("Blocked, newest first", "blocked"),
    ...listing(`Could not be judged: ${totals.undecided}`, "undecided"),
    ...tabled(
      "Rules",
      ["blocked", "applied", ""],
      history.rules.map(({ name, applied, blocked }) => [blocked, applied, name]),
    ),
    ...tabled("Needed no approval", ["changes", ""], tallied(changes.flatMap(({ exempt }) => exempt ?? []))),
    ...tabled(
      "Needed a code owner",
      ["changes", ""],
      tallied(changes.flatMap(({ code_owners }) => code_owners.map((owners) => owners.join(" or ")))),
    ),
    ...tabled(
      "Noisiest findings",
      ["changes", "findings", "", ""],
      history.findings.map((row) => [row.changes, row.findings, row.severity, row.code]),
    ),
    ...tabled(
      "Changed paths that no rule covers",
      ["changes", "files", ""],
      history.uncovered_folders.map((row) => [
        row.changes,
        row.files,
        row.path === "." ? "files at the root" : row.path,
      ]),
    ),
    ...tabled(
      `Claimed in ${count(receipts.total, "receipt")}, as medians with their sample sizes`,
      ["model", "effort", "failed", "rework rounds", "elapsed", "usage"],
      receipts.groups.map((group) => [
        group.model ?? "unknown",
        group.effort ?? "unknown",
        `${group.failures} of ${group.receipts}`,
        median(group.rework_rounds),
        median(group.elapsed_seconds, elapsed),
        Object.entries(group.usage)
          .map(([name, usage]) => `${name} ${median(usage)}`)
          .join(", ") || "unknown",
      ]),
    ),
    ...(receipts.total === 0 ? ["", "No receipts, so rework, failures, time and usage are unknown."] : []),
    ...section(
      "Not judged",
      history.not_judged.map((line) => `  ${line}`),
    ),
  ].join("\n");
}

function tallied(names: string[]): [number, string][] {
  const rows = [...groupBy(names, (name) => name)].map(([name, same]): [number, string] => [same.length, name]);
  return rows.sort(([a], [b]) => b - a);
}

function reasons({ sha, date, subject, findings }: History["changes"][number], paint: Paint): string[] {
  const blockers = findings.filter(({ severity }) => severity === "block");
  return [
    `  ${paint("yellow", sha.slice(0, 10))} ${date.slice(0, 10)} ${visible(shorten(subject, 80))}`,
    ...blockers.slice(0, MOST_REASONS).map(({ code, message }) => `    ${paint("dim", code)} ${visible(message)}`),
    ...(blockers.length > MOST_REASONS ? [`    and ${blockers.length - MOST_REASONS} more`] : []),
  ];
}

function median({ median: value, samples }: Measure, show: (value: number) => string = String): string {
  return value === null ? "unknown" : `${show(value)} (n=${samples})`;
}

function elapsed(seconds: number): string {
  return seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** Numbers to the right of their column, and text to the left. */
function table(rows: (string | number)[][]): string[] {
  const text = (cell: string | number = ""): string => visible(shorten(String(cell), 80));
  const widths = (rows[0] ?? []).map((_cell, column) => Math.max(...rows.map((row) => text(row[column]).length)));
  const pad = (cell: string | number, column: number): string =>
    typeof cell === "number" ? text(cell).padStart(widths[column] ?? 0) : text(cell).padEnd(widths[column] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd());
}
