// What past receipts say about the work. All of it is the authors' own claim.
import { isPass } from "../evidence/claims.ts";
import type { AgentRecord, Receipt } from "../generated/receipt.ts";
import { groupBy, unique } from "../base/collections.ts";
import { byText } from "../base/text.ts";

/** With no samples, the values are null: unknown, which is not zero. */
export interface Measure {
  samples: number;
  median: number | null;
  total: number | null;
}

export interface WorkGroup {
  /** Null where the receipt does not say. */
  model: string | null;
  effort: string | null;
  receipts: number;
  /** Receipts that ended `failed` or `canceled`, or record a command that failed. */
  failures: number;
  rework_rounds: Measure;
  elapsed_seconds: Measure;
  /** By the name that receipts give the count, such as `tokens`. */
  usage: Record<string, Measure>;
}

function measure(values: readonly (number | undefined)[]): Measure {
  const known = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  if (known.length === 0) return { samples: 0, median: null, total: null };
  const middle = known.slice(Math.floor((known.length - 1) / 2), Math.floor(known.length / 2) + 1);
  return { samples: known.length, median: sum(middle) / middle.length, total: sum(known) };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function hasFailed({ lifecycle_state: state, checks = [] }: Receipt): boolean {
  return state === "failed" || state === "canceled" || checks.some((check) => !isPass(check));
}

function reworkRounds({ agents = [] }: Receipt): number | undefined {
  const rounds = agents.flatMap(({ round }) => round ?? []);
  return rounds.length > 0 ? Math.max(...rounds) - 1 : undefined;
}

function elapsedSeconds({ started_at, ended_at }: Receipt): number | undefined {
  const seconds = (Date.parse(ended_at) - Date.parse(started_at)) / 1000;
  return seconds >= 0 ? seconds : undefined;
}

function usageOf(records: readonly Partial<AgentRecord>[], name: string): number | undefined {
  const counts = records.flatMap(({ usage = {} }) => (Object.hasOwn(usage, name) ? (usage[name] ?? []) : []));
  return counts.length > 0 ? sum(counts) : undefined;
}

/** A receipt counts once under each model and effort that worked on it. Usage is that pair's own. */
export function groupWork(receipts: readonly Receipt[]): WorkGroup[] {
  const shares = receipts.flatMap((receipt) => {
    const agents: Partial<AgentRecord>[] = receipt.agents?.length ? receipt.agents : [{}];
    const byPair = groupBy(agents, ({ model, effort }) => JSON.stringify([model, effort]));
    return [...byPair].map(([pair, records]) => ({ pair, receipt, records }));
  });
  return [...groupBy(shares, ({ pair }) => pair)]
    .sort(([pairA, a], [pairB, b]) => b.length - a.length || byText(pairA, pairB))
    .map(([, group]) => {
      const { model = null, effort = null } = group[0]?.records[0] ?? {};
      const names = unique(group.flatMap(({ records }) => records.flatMap(({ usage = {} }) => Object.keys(usage))));
      return {
        model,
        effort,
        receipts: group.length,
        failures: group.filter(({ receipt }) => hasFailed(receipt)).length,
        rework_rounds: measure(group.map(({ receipt }) => reworkRounds(receipt))),
        elapsed_seconds: measure(group.map(({ receipt }) => elapsedSeconds(receipt))),
        usage: Object.fromEntries(
          names.sort(byText).map((name) => [name, measure(group.map(({ records }) => usageOf(records, name)))]),
        ),
      };
    });
}
