import { pathMatcher, type PathTest } from "../registry/globs.ts";
import type { RegistryFile } from "../registry/parse.ts";
import type { Reader } from "../snapshot/reads.ts";
import type { ChangedFile, Snapshot } from "../snapshot/types.ts";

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
