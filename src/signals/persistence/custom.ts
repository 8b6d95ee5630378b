import type { PersistencePattern } from "../../generated/persistence-pattern.ts";
import type { Fault } from "../../input/schema-errors.ts";

export function patternFaults(_patterns: PersistencePattern[]): Fault[] {
  return [];
}
