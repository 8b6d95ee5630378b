import { changeOf, type Change } from "../../src/policy/change.ts";
import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { openRepository } from "../../src/git/repository.ts";
import { collectLocal } from "../../src/git/source.ts";
import type { RegistryFile } from "../../src/policy/parse.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import { makeRepo, type Files } from "./repo.ts";

/** Runs one rule on a real change, fetching whatever it asks for. */
export async function runRule<T>(
  rule: (change: Change) => T,
  before: Files,
  after: Files,
  registry: RegistryFile = defaultRegistryFile,
) {
  const repo = makeRepo(before).branch("work");
  repo.commit(after);
  const snapshot = await collectLocal(await openRepository(repo.dir), { base: "main", head: "work" }, (partial) => {
    const reader = new Reader(partial.reads);
    rule(changeOf(partial, registry, reader));
    return [...reader.lacking.values()];
  });
  return rule(changeOf(snapshot, registry, new Reader(snapshot.reads)));
}
