import { join } from "node:path";
import type { Parsed } from "../base/document.ts";
import { Git } from "../git/git.ts";
import { readPaths } from "../git/objects.ts";
import { localSharedFile } from "../policy/extends.ts";
import type { RegistryFile } from "../policy/parse.ts";
import { resolveRegistry } from "../policy/resolve.ts";
import { ABSENT } from "../snapshot/reads.ts";
import type { Need } from "../snapshot/types.ts";
import { readTextIfAny } from "./files.ts";

/** A registry with what it extends: another repository's file, or one of the working tree at `root` or of `commit`. */
export async function wholeRegistry(
  root: string,
  own: Parsed<RegistryFile>,
  commit?: string | null,
): Promise<Parsed<RegistryFile>> {
  if (!own.ok || own.value.extends === undefined) return own;
  const path = localSharedFile(own.value);
  if (path !== undefined && !commit) {
    const text = readTextIfAny(join(root, path));
    return resolveRegistry(own, text === null ? ABSENT : { state: "text", text });
  }
  const git = new Git(root);
  const need: Need = path ? { kind: "file", side: "base", path } : { kind: "shared", source: own.value.extends };
  const [read = ABSENT] = await readPaths(git, { base: commit }, [need]).finally(() => git.close());
  return resolveRegistry(own, read);
}
