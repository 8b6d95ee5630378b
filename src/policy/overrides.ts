import { nameMatcher, pathMatcher } from "../base/globs.ts";
import { definitionOf, mayBeIgnored, type Finding } from "../findings/finding.ts";
import type { RegistryFile } from "./parse.ts";

export function withSeverities(findings: readonly Finding[], { severity = {} }: RegistryFile): Finding[] {
  return findings.map((each) => {
    const level = definitionOf(each.code)?.fixed ? undefined : severity[each.code];
    return level ? { ...each, severity: level } : each;
  });
}

/** Leaves out the advice that the registry ignores. What was waived stays on the record. */
export function withoutIgnored(findings: readonly Finding[], registry: RegistryFile): Finding[] {
  const ignores = (registry.ignore ?? []).map(({ code, paths }) => {
    const [isCode, isPath] = [nameMatcher(code), paths && pathMatcher(paths)];
    return (each: Finding): boolean => isCode(each.code) && (!isPath || (each.path !== undefined && isPath(each.path)));
  });
  return findings.filter(
    (each) =>
      !mayBeIgnored(each.code, each.severity) || each.waived_by !== undefined || !ignores.some((test) => test(each)),
  );
}
