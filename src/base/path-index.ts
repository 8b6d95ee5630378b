import { composed, composedPathMatcher, plainGlobs } from "./globs.ts";

/** Many paths, for matching against many lists of globs. A glob that names a folder is tried only on paths through one. */
export class PathIndex {
  private readonly comparable: string[];
  private readonly byName = new Map<string, number[]>();

  constructor(private readonly paths: readonly string[]) {
    this.comparable = paths.map(composed);
    this.comparable.forEach((path, position) => {
      for (const name of path.split("/")) {
        const positions = this.byName.get(name);
        if (positions) positions.push(position);
        else this.byName.set(name, [position]);
      }
    });
  }

  /** In the order in which they were given. */
  matching(globs: readonly string[]): string[] {
    const matches = composedPathMatcher(globs);
    const narrowed = plainGlobs(globs.filter((glob) => !glob.startsWith("!"))).map((glob) => this.candidates(glob));
    const positions = narrowed.includes(undefined)
      ? [...this.paths.keys()]
      : [...new Set(narrowed.flatMap((some) => some ?? []))].sort((a, b) => a - b);
    return positions
      .filter((position) => matches(this.comparable[position] ?? ""))
      .map((position) => this.paths[position] ?? "");
  }

  private candidates(glob: string): number[] | undefined {
    const names = glob.split("/").filter((name) => !/[*?[\]\\]|^\.?$/.test(name));
    return names.map((name) => this.byName.get(name) ?? []).sort((a, b) => a.length - b.length)[0];
  }
}
