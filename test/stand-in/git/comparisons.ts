import { isBinary, remember, type GitObject, type Objects, type PathChange } from "./objects.ts";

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
  changes: PathChange[];
  files: FileDiff[];
  diff: () => string;
}

const statuses = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" } as const;

/** What git said of each set of changes. The key names every blob, so all repositories can share the answers. */
const diffed = new Map<string, FileDiff[]>();

/** Three-dot comparisons of two commit ids. */
export class Comparisons {
  #cache = new Map<string, Comparison | null>();

  constructor(readonly objects: Objects) {}

  /** Null when the commits share no history. */
  of(base: string, head: string) {
    return remember(this.#cache, base + head, () => {
      const { objects } = this;
      const mergeBase = objects.mergeBase(base, head);
      if (!mergeBase) return null;
      const [onBase, onHead] = [objects.history(base), objects.history(head)];
      const changes = objects.changes(mergeBase, head);
      const git = (...options: string[]) =>
        objects.disk.git("diff-tree", "-r", "-M", ...options, mergeBase, head).toString();
      let files: FileDiff[] | undefined;
      return {
        mergeBase,
        commits: [...onHead].filter((oid) => !onBase.has(oid)),
        behind: [...onBase].filter((oid) => !onHead.has(oid)).length,
        changes,
        diff: () => git("-p"),
        // Only new files have one possible patch. For the rest, git's choice of hunks and renames is what counts.
        get files() {
          return (files ??= changes.every(({ before, after }) => !before && after?.type === "blob")
            ? changes.map(({ path, after }) => addedFile(path, objects.read(after!.oid)!))
            : remember(diffed, JSON.stringify(changes), () => filesOf(git("-z", "--raw", "-p"))));
        },
      };
    });
  }
}

function addedFile(path: string, { oid, bytes }: GitObject): FileDiff {
  const text = isBinary(bytes) ? "" : bytes.toString();
  const lines = text ? text.replace(/\n$/, "").split("\n") : [];
  const header = `@@ -0,0 +1${lines.length > 1 ? `,${lines.length}` : ""} @@`;
  const patch = text && [header, ...lines].join("\n+") + (text.endsWith("\n") ? "" : "\n\\ No newline at end of file");
  const patchLines = patch.split("\n").length;
  return { path, status: "added", oid, additions: lines.length, deletions: 0, patch, patchLines };
}

function filesOf(output: string) {
  const end = output.indexOf("\0\0");
  const [raw, diff] = [output.slice(0, end), output.slice(end + 2)];
  const fields = raw.split("\0").values();
  const sections = diff.split("\ndiff --git ").values();
  const nextHunks = () => /\n(@@ [^]*?)\n?$/.exec(sections.next().value!)?.[1] ?? "";
  const files: FileDiff[] = [];
  for (const record of fields) {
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
