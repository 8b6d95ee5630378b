import type { Assignment } from "../evidence/assignment.ts";
import { pathMatcher, plainGlobs, type PathTest } from "../base/globs.ts";

/**
 * A sequence that two patterns both describe, where `star` stands for any run of items and `meet` finds one item that
 * two others agree on. It serves for a path's folders and for a name's characters alike.
 */
function common(
  a: string[],
  b: string[],
  star: string,
  meet: (x: string, y: string) => string | undefined,
): string[] | undefined {
  const tried = new Set<number>();
  const from = (i: number, j: number): string[] | undefined => {
    if (tried.has(i * (b.length + 1) + j)) return undefined;
    tried.add(i * (b.length + 1) + j);
    const [x, y] = [a[i], b[j]];
    if (x === undefined && y === undefined) return [];
    const step = (item: string | undefined, nextI: number, nextJ: number): string[] | undefined => {
      const rest = item === undefined ? undefined : from(nextI, nextJ);
      return item === undefined || !rest ? undefined : [item, ...rest];
    };
    if (x === star && y === star && i === a.length - 1 && j === b.length - 1) return ["x"];
    if (x === star)
      return from(i + 1, j) ?? (y === undefined ? undefined : y === star ? from(i, j + 1) : step(meet(y, y), i, j + 1));
    if (y === star) return from(i, j + 1) ?? (x === undefined ? undefined : step(meet(x, x), i + 1, j));
    return x === undefined || y === undefined ? undefined : step(meet(x, y), i + 1, j + 1);
  };
  return from(0, 0);
}

function commonCharacter(x: string, y: string): string | undefined {
  if (x === "?") return y === "?" ? "x" : y;
  return y === "?" || x === y ? x : undefined;
}

function commonName(x: string, y: string): string | undefined {
  return common(Array.from(x), Array.from(y), "*", commonCharacter)?.join("");
}

export interface Ownership {
  owns: PathTest;
  /** Each glob as its folders. */
  shapes: string[][];
  /** The existing files that it owns. */
  files: string[];
}

export function ownershipOf({ scope }: Assignment, existing: readonly string[]): Ownership {
  const [isAllowed, isForbidden] = [pathMatcher(scope.paths), pathMatcher(scope.forbidden ?? [])];
  const owns: PathTest = (path) => isAllowed(path) && !isForbidden(path);
  const globs = plainGlobs(scope.paths.filter((glob) => !glob.startsWith("!")));
  const shapes = globs
    .flatMap((glob) => (/[*?]/.test(glob) ? [glob] : [glob, `${glob}/**`]))
    .map((glob) => glob.replace(/(^|\/)\*\*$/, "$1**/*").split("/"));
  return { owns, shapes, files: existing.filter(owns) };
}

/** A path that both own: an existing file if there is one, else a file that either could create. */
export function sharedPath(a: Ownership, b: Ownership): string | undefined {
  const existing = a.files.find(b.owns);
  if (existing !== undefined) return existing;
  const possible = a.shapes.flatMap((x) => b.shapes.flatMap((y) => common(x, y, "**", commonName)?.join("/") ?? []));
  return possible.find((path) => a.owns(path) && b.owns(path));
}
