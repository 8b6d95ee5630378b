import { remember, type Objects } from "./objects.ts";

export interface FileDiff {
  path: string;
  previousPath?: string;
  status: "added" | "removed" | "modified" | "renamed" | "changed";
  /** The new blob, or the old one of a removed file. */
  oid: string;
  additions: number;
  deletions: number;
  /** Empty for a binary file, a pure rename and a change of mode. */
  patch: string;
  patchLines: number;
}

export interface Comparison {
  mergeBase: string;
  /** Oldest first. */
  commits: string[];
  behind: number;
  files: FileDiff[];
  diff: string;
}

const statuses = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" } as const;

/** Three-dot comparisons of two commit ids. */
export class Comparisons {
  #cache = new Map<string, Promise<Comparison | null>>();

  constructor(readonly objects: Objects) {}

  /** Null when the commits share no history. */
  of(base: string, head: string) {
    return remember(this.#cache, base + head, async () => {
      const git = (...args: string[]) => this.objects.output(...args);
      const mergeBase = (await git("merge-base", base, head).catch(() => "")).trim();
      if (!mergeBase) return null;
      const [commits, behind, raw, diff] = await Promise.all([
        git("rev-list", "--reverse", `${base}..${head}`),
        git("rev-list", "--count", `${head}..${base}`),
        git("diff-tree", "-r", "-M", "-z", "--raw", mergeBase, head),
        git("diff-tree", "-r", "-M", "-p", mergeBase, head),
      ]);
      const files = filesOf(raw, diff);
      return { mergeBase, commits: commits.split("\n").filter(Boolean), behind: Number(behind), files, diff };
    });
  }
}

function filesOf(raw: string, diff: string) {
  const fields = raw.split("\0").values();
  const sections = diff.split("\ndiff --git ").values();
  const nextHunks = () => /\n(@@ [^]*?)\n?$/.exec(sections.next().value!)?.[1] ?? "";
  const files: FileDiff[] = [];
  for (const record of fields) {
    if (!record) break;
    const [, , before, after, letter] = record.split(" ");
    const status = statuses[letter![0] as keyof typeof statuses];
    const previousPath = status === "renamed" ? fields.next().value : undefined;
    // Git prints a change of type as a deletion and then an addition.
    const patch = status === "changed" ? [nextHunks(), nextHunks()].filter(Boolean).join("\n") : nextHunks();
    const lines = patch.split("\n");
    files.push({
      path: fields.next().value!,
      previousPath,
      status,
      oid: status === "removed" ? before! : after!,
      additions: lines.filter((line) => line[0] === "+").length,
      deletions: lines.filter((line) => line[0] === "-").length,
      patch,
      patchLines: lines.length,
    });
  }
  return files;
}
