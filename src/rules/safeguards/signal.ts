import { finding, type Finding, type FindingCode } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { withoutIgnored } from "../../policy/overrides.ts";

export interface Signal extends Finding {
  /** What it is about, such as packages or columns. A review that names them all has declared it. */
  names?: string[];
  /** The files for which it is an item. It is only a note once other findings speak of them all. */
  unexplained?: string[];
}

/** For a safeguard that tells of several files at once, and so must leave out those that the registry ignores. */
export function ignoresFile({ registry }: Change, code: FindingCode, path: string): boolean {
  return withoutIgnored([finding(code, "", { path })], registry).length === 0;
}
