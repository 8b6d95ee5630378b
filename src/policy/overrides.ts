import { memoize } from "../base/collections.ts";
import { nameMatcher, pathMatcher } from "../base/globs.ts";
import type { RegistryFile } from "./parse.ts";
import { definitionOf, findingCodes, mayBeIgnored, type Finding } from "../findings/finding.ts";

export function withSeverities(findings: readonly Finding[], { severity = {} }: RegistryFile): Finding[] {
  return findings.map((each) => {
    const level = definitionOf(each.code)?.fixed ? undefined : severity[each.code];
    return level ? { ...each, severity: level } : each;
  });
}

const ignoresOf = memoize(({ ignore = [] }: RegistryFile) =>
  ignore.map(({ code, paths }) => {
    const [isCode, isPath] = [nameMatcher(code), paths && pathMatcher(paths)];
    return (each: Finding): boolean => isCode(each.code) && (!isPath || (each.path !== undefined && isPath(each.path)));
  }),
);

/** Leaves out the advice that the registry ignores. What was waived stays on the record. */
export function withoutIgnored(findings: readonly Finding[], registry: RegistryFile): Finding[] {
  const ignores = ignoresOf(registry);
  return findings.filter(
    (each) =>
      !mayBeIgnored(each.code, each.severity) || each.waived_by !== undefined || !ignores.some((test) => test(each)),
  );
}

/** What a reviewer with a minute should read first. Other codes follow in the catalogue's order. */
const FIRST = [
  "receipt/contradicted",
  "receipt/needs-human",
  "assessment/escalated",
  "check/needs-release",
  "receipt/continuation",
  "check/manual",
  "safeguard/",
  "persistence/",
];

/** Most important first, without repeats. */
export function ranked(findings: readonly Finding[]): Finding[] {
  const rankOf = ({ code, severity, undeclared, waived_by }: Finding): number[] => {
    const first = severity === "block" ? -1 : FIRST.findIndex((prefix) => code.startsWith(prefix));
    return [
      ["block", "attention", "note"].indexOf(severity),
      waived_by === undefined ? 1 : 0,
      undeclared ? FIRST.indexOf("receipt/continuation") : first < 0 ? FIRST.length : first,
      (findingCodes as string[]).indexOf(code),
    ];
  };
  const distinct = new Map(
    findings.map((each) => [JSON.stringify([each.code, each.path, each.line, each.message]), each]),
  );
  return [...distinct.values()]
    .map((each) => ({ each, rank: rankOf(each) }))
    .sort((a, b) => a.rank.map((value, index) => value - (b.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ each }) => each);
}
