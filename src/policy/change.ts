import { memoize } from "../base/collections.ts";
import { pathMatcher, type PathTest } from "../base/globs.ts";
import type { RegistryFile } from "./parse.ts";
import type { Reader } from "../snapshot/reads.ts";
import type { ChangedFile, Snapshot } from "../snapshot/types.ts";
import type { Finding } from "../findings/finding.ts";

/** What every rule is given. */
export interface Change {
  snapshot: Snapshot;
  files: ChangedFile[];
  /** The registry that judges this change: the base's, or the default. */
  registry: RegistryFile;
  read: Reader;
  isGenerated: PathTest;
}

export function changeOf(snapshot: Snapshot, registry: RegistryFile, read: Reader): Change {
  return { snapshot, files: snapshot.files, registry, read, isGenerated: pathMatcher(registry.generated ?? []) };
}

const settledOf = memoize((_snapshot: Snapshot) => new Map<string, Finding[]>());

/**
 * Runs a rule, unless an earlier round has run it on this snapshot with nothing lacking. A snapshot only ever gains
 * reads, so the answer would be the same. `key` names the rule and anything that it is given besides the change.
 */
export function settled(change: Change, key: string, rule: (change: Change) => Finding[]): Finding[] {
  const known = settledOf(change.snapshot);
  const { misses } = change.read;
  const findings = known.get(key) ?? rule(change);
  if (change.read.misses === misses) known.set(key, findings);
  return findings;
}
