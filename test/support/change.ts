import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { changeOf, type Change } from "../../src/policy/change.ts";
import type { RegistryFile } from "../../src/policy/parse.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import { collectChange, type Contents } from "./memory.ts";

/** Runs one rule on a change, fetching whatever it asks for. */
export async function runRule<T>(
  rule: (change: Change) => T,
  before: Contents,
  after: Contents,
  registry: RegistryFile = defaultRegistryFile,
) {
  const snapshot = await collectChange({ before, after }, (partial) => {
    const reader = new Reader(partial.reads);
    rule(changeOf(partial, registry, reader));
    return [...reader.lacking.values()];
  });
  return rule(changeOf(snapshot, registry, new Reader(snapshot.reads)));
}
