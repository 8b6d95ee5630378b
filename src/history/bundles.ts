// A repository that commits its build rewrites megabytes with each merge, and comparing them is most of the work.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathMatcher } from "../base/globs.ts";
import type { Finding } from "../findings/finding.ts";
import { temporaryFolder } from "../git/temporary.ts";
import { conditionsOf } from "../policy/conditions.ts";
import type { RegistryFile } from "../policy/parse.ts";

const BUNDLES = ["js", "cjs", "mjs"].flatMap((ending) => [
  `**/*.min.${ending}`,
  `**/*.${ending}.map`,
  `**/dist/**/*.${ending}`,
]);

/** Does the work with a file of git attributes under which bundles get no patch, unless a rule counts their lines. */
export async function withoutBundles<T>(
  { rules = [] }: RegistryFile,
  work: (attributesFile?: string) => Promise<T>,
): Promise<T> {
  if (rules.some((rule) => conditionsOf(rule).lines_over !== undefined)) return work();
  const { path, remove } = temporaryFolder();
  writeFileSync(join(path, "attributes"), BUNDLES.map((glob) => `${glob} -diff\n`).join(""));
  return work(join(path, "attributes")).finally(remove);
}

const isBundle = pathMatcher(BUNDLES);

/** Whether the patches that were left out could have changed what was found. Stale evidence is told by its patches. */
export function missesBundles(paths: string[], findings: Finding[]): boolean {
  return (
    paths.some(isBundle) &&
    findings.some(({ code, path, paths: more = [] }) => code.endsWith("/stale") || [path ?? "", ...more].some(isBundle))
  );
}
