import type { DispatchTable } from "../generated/dispatch.ts";
import { suggest, type Fault } from "../base/schema-errors.ts";
import { quote } from "../base/text.ts";

export type { DispatchTable };
export type DispatchRow = DispatchTable["roles"][string];

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];

export function rowOf(table: DispatchTable | undefined, role: string): DispatchRow | undefined {
  return table && Object.hasOwn(table.roles, role) ? table.roles[role] : undefined;
}

export function isReviewing(table: DispatchTable | undefined, role: string): boolean {
  return rowOf(table, role)?.reviews ?? /(?<!p)review/i.test(role);
}

export function effortsOf(table: DispatchTable | undefined): string[] {
  return table?.efforts ?? EFFORTS;
}

export function dispatchFaults(table: DispatchTable | undefined): Fault[] {
  return Object.entries(table?.roles ?? {}).flatMap(([role, row]) => {
    const unlisted = (key: "model" | "effort", list: string, order: string[] | undefined): Fault[] => {
      const value = row[key];
      if (value === undefined || !order || order.includes(value)) return [];
      const message = `The ${key} ${quote(value)} is not in ${quote(`dispatch.${list}`)}.`;
      return [{ at: ["dispatch", "roles", role, key], message, fix: `${suggest(value, order)} Or add it there.` }];
    };
    return [...unlisted("model", "tiers", table?.tiers), ...unlisted("effort", "efforts", effortsOf(table))];
  });
}
