import type { DispatchTable } from "../generated/dispatch.ts";
import type { Fault } from "../input/schema-errors.ts";

export function dispatchFaults(_table: DispatchTable | undefined): Fault[] {
  return [];
}
