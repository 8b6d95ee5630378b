import { quoteSome, UserError } from "../base/text.ts";

export const DEFAULT_REGISTRY_PATH = ".github/review-gate.yml";

/** The names that a registry at this path may have. Only the usual one has a second spelling. */
export function registryNames(path = DEFAULT_REGISTRY_PATH): string[] {
  return path === DEFAULT_REGISTRY_PATH ? [path, path.replace(/yml$/, "yaml")] : [path];
}

/** The one name under which `exists` finds a registry, else the first. */
export function registryNameAmong(exists: (name: string) => boolean, path = DEFAULT_REGISTRY_PATH): string {
  const [found = path, second] = registryNames(path).filter(exists);
  if (second !== undefined) throw new UserError(`${twoRegistries([found, second])} Delete one of them.`);
  return found;
}

export function twoRegistries(names: readonly string[]): string {
  return `There are two registries, ${quoteSome(names)}.`;
}
