// Runs a rule on real commits, for the benchmarks that score findings against labels.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { normalize, UserError } from "../src/base/text.ts";
import type { Finding } from "../src/findings/finding.ts";
import { defaultRegistryFile } from "../src/generated/shipped.ts";
import { GitError } from "../src/git/git.ts";
import { openRepository } from "../src/git/repository.ts";
import { collectLocal } from "../src/git/source.ts";
import { changeOf, type Change } from "../src/policy/change.ts";
import { Reader } from "../src/snapshot/reads.ts";

export interface PublicCommit {
  /** owner/name on GitHub. */
  repo: string;
  commit: string;
}

export function readJsonLines<T>(file: string): T[] {
  return normalize(readFileSync(file, "utf8"))
    .split("\n")
    .flatMap((line, index) => {
      try {
        return line.trim() ? [JSON.parse(line) as T] : [];
      } catch {
        throw new UserError(`Line ${index + 1} of ${file} is not JSON.`);
      }
    });
}

function cloneOf(folder: string, repo: string): string {
  const named = join(folder, repo.replace("/", "+"));
  const clone = [join(named, "repo"), named, join(folder, repo)].find((path) => existsSync(path));
  if (!clone) throw new UserError(`No clone of ${repo}. Run: git clone --bare https://github.com/${repo} ${named}`);
  return clone;
}

/** What a rule finds in a commit against its first parent, with no registry. Nothing if the clone lacks an object. */
export async function findingsOfCommit<T = Finding>(
  folder: string,
  { repo, commit }: PublicCommit,
  rule: (change: Change) => T[],
): Promise<T[] | undefined> {
  const repository = await openRepository(cloneOf(folder, repo));
  const snapshot = await collectLocal(repository, { base: `${commit}^`, head: commit }, (partial) => {
    const reader = new Reader(partial.reads);
    rule(changeOf(partial, defaultRegistryFile, reader));
    return [...reader.lacking.values()];
  }).catch((error: unknown) => {
    if (!(error instanceof GitError || error instanceof UserError)) throw error;
    console.error(`Left out ${repo} ${commit}: ${error.message}`);
    return undefined;
  });
  return snapshot && rule(changeOf(snapshot, defaultRegistryFile, new Reader(snapshot.reads)));
}

/** A row of the table of precision and recall. */
export function figures(name: string, cases: { expected: boolean; found: boolean }[]): string {
  const expected = cases.filter((each) => each.expected).length;
  const found = cases.filter((each) => each.found).length;
  const right = cases.filter((each) => each.expected && each.found).length;
  const ratio = (total: number): string => `${total ? (right / total).toFixed(2) : "n/a"} (${right}/${total})`;
  return `| ${name} | ${ratio(found)} | ${ratio(expected)} |`;
}
