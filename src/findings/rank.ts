import { RANKS } from "./codes/definition.ts";
import { definitionOf, findingCodes, type Finding } from "./finding.ts";

const UNRANKED = 100;

function rankOf({ code, severity, undeclared, waived_by }: Finding): number[] {
  const own = severity === "block" ? undefined : definitionOf(code)?.rank;
  return [
    ["block", "attention", "note"].indexOf(severity),
    waived_by === undefined ? 1 : 0,
    undeclared ? RANKS.continuation : (own ?? UNRANKED),
    (findingCodes as string[]).indexOf(code),
  ];
}

/** Most important first, without repeats. */
export function ranked(findings: readonly Finding[]): Finding[] {
  const distinct = new Map(
    findings.map((each) => [JSON.stringify([each.code, each.path, each.line, each.message]), each]),
  );
  return [...distinct.values()]
    .map((each) => ({ each, rank: rankOf(each) }))
    .sort((a, b) => a.rank.map((value, index) => value - (b.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ each }) => each);
}
