// One policy for many repositories: what `extends` names, and what the two files come to.
import { posix } from "node:path";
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
  return source === undefined || remoteFileOf(source) ? undefined : posix.join("/", source).slice(1);
}

/** The files of this repository that the registry is made of. The home of a shared file may name it as all others do. */
export function registryFiles({ snapshot, registry }: Pick<Change, "snapshot" | "registry">): string[] {
  const remote = remoteFileOf(registry.extends ?? "");
  const isHome =
    remote && snapshot.pull?.repositoryUrl.toLowerCase().endsWith(`/${remote.owner}/${remote.repo}`.toLowerCase());
  const shared = isHome ? remote.path : localSharedFile(registry);
  return [...registryNames(snapshot.registryPath), ...(shared === undefined ? [] : [shared])];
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
