import { existsSync } from "node:fs";
import { join } from "node:path";
import { changeOf } from "../../src/policy/change.ts";
import type { Finding } from "../../src/findings/finding.ts";
import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { GitError } from "../../src/git/git.ts";
import { openRepository } from "../../src/git/repository.ts";
import { collectLocal } from "../../src/git/source.ts";
import { UserError } from "../../src/base/text.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import type { Snapshot } from "../../src/snapshot/types.ts";

export interface Commit {
  /** owner/name on GitHub. */
  repo: string;
  commit: string;
}

function cloneOf(folder: string, repo: string): string {
  const named = join(folder, repo.replace("/", "+"));
  const clone = [join(named, "repo"), named, join(folder, repo)].find((path) => existsSync(path));
  if (!clone) throw new UserError(`No clone of ${repo}. Run: git clone --bare https://github.com/${repo} ${named}`);
  return clone;
}

/**
 * The persistence signals of a commit against its first parent, found as `check` finds them.
 * Nothing if the clone lacks an object that the diff needs.
 */
export async function classify(folder: string, { repo, commit }: Commit): Promise<Finding[] | undefined> {
  const run = (snapshot: Snapshot, reader: Reader): Finding[] =>
    persistenceFindings(changeOf(snapshot, defaultRegistryFile, reader), null);
  const repository = await openRepository(cloneOf(folder, repo));
  const snapshot = await collectLocal(repository, { base: `${commit}^`, head: commit }, (partial) => {
    const reader = new Reader(partial.reads);
    run(partial, reader);
    return [...reader.lacking.values()];
  }).catch((error: unknown) => {
    if (!(error instanceof GitError || error instanceof UserError)) throw error;
    console.error(`Left out ${repo} ${commit}: ${error.message}`);
    return undefined;
  });
  return snapshot && run(snapshot, new Reader(snapshot.reads)).filter(({ code }) => code !== "persistence/not-scanned");
}
