// One policy for many repositories: what `extends` names, and what the two files come to.
import { isRecord, unique } from "../base/collections.ts";
import type { RegistryFile } from "../generated/registry.ts";
import type { Change } from "./change.ts";
import { registryNames } from "./registry-names.ts";

export interface RemoteFile {
  owner: string;
  repo: string;
  path: string;
  ref: string;
}

export function remoteFileOf(source: string): RemoteFile | undefined {
  const [, owner, repo, path, ref] = /^(\w[\w.-]*)\/([\w.-]+)\/([^@]+)@(\w[\w./+-]*)$/.exec(source) ?? [];
  return owner && repo && path && ref ? { owner, repo, path, ref } : undefined;
}

/** The file of this repository that the registry extends, if it is one. */
export function localSharedFile({ extends: source }: RegistryFile): string | undefined {
  return source === undefined || remoteFileOf(source) ? undefined : source.replace(/^\.?\//, "");
}

/** The files of this repository that the registry is made of. */
export function registryFiles({ snapshot, registry }: Pick<Change, "snapshot" | "registry">): string[] {
  return [...registryNames(snapshot.registryPath), ...[localSharedFile(registry) ?? []].flat()];
}

function added(shared: unknown, own: unknown): unknown {
  if (Array.isArray(shared) && Array.isArray(own)) return unique([...own, ...shared]);
  if (!isRecord(shared) || !isRecord(own)) return own ?? shared;
  return Object.fromEntries(Object.keys({ ...shared, ...own }).map((key) => [key, added(shared[key], own[key])]));
}

/** Lists add up, with the repository's own entries first, and its own values win. A check and the dispatch table are one value. */
export function withShared(own: RegistryFile, shared: RegistryFile): RegistryFile {
  const checks = (shared.checks ?? own.checks) && { ...shared.checks, ...own.checks };
  return { ...(added(shared, own) as RegistryFile), checks, dispatch: own.dispatch ?? shared.dispatch };
}
