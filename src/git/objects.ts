import { limits } from "../input/limits.ts";
import { ABSENT, PRESENT, readOfBytes, TOO_LARGE } from "../snapshot/reads.ts";
import type { Need, Read, Side } from "../snapshot/types.ts";
import type { Git } from "./git.ts";

export type PathNeed = Extract<Need, { path: string }>;

interface Found {
  oid: string;
  type: string;
  size: number;
}

/** Answers `file` and `exists` needs from the given commits or trees, with two git processes however many there are. */
export async function readPaths(
  git: Git,
  trees: Record<Side, string | null>,
  needs: readonly PathNeed[],
): Promise<Read[]> {
  const found = await describe(
    git,
    needs.map(({ side, path }) => trees[side] && `${trees[side]}:${path}`),
  );
  const wanted = needs.flatMap(({ kind }, index) => {
    const object = found[index];
    return kind === "file" && object?.type === "blob" && object.size <= limits.fileBytes ? [object] : [];
  });

  const contents = new Map<string, Read>();
  if (wanted.length > 0) {
    const output = await git.bytes(["cat-file", "--batch"], { input: wanted.map(({ oid }) => `${oid}\n`).join("") });
    let position = 0;
    for (const { oid, size } of wanted) {
      const start = output.indexOf("\n", position) + 1;
      contents.set(oid, readOfBytes(output.subarray(start, start + size)));
      position = start + size + 1;
    }
  }
  return needs.map(({ kind }, index) => {
    const object = found[index];
    if (!object) return ABSENT;
    if (kind === "exists") return PRESENT;
    return object.type === "blob" ? (contents.get(object.oid) ?? TOO_LARGE) : ABSENT;
  });
}

/** The object behind each revision, or nothing where there is none. */
export async function describe(git: Git, revisions: readonly (string | null)[]): Promise<(Found | undefined)[]> {
  // cat-file reads a name a line, so a name that holds a line end is resolved to its id first.
  const names = await Promise.all(
    revisions.map(async (name) =>
      name && /[\r\n]/.test(name) ? git.attempt(["rev-parse", "--verify", "--quiet", name]) : name,
    ),
  );
  const asked = names.filter((name) => name !== null);
  if (asked.length === 0) return [];
  const lines = (await git.text(["cat-file", "--batch-check"], { input: `${asked.join("\n")}\n` }))
    .split("\n")
    .values();
  return names.map((name) => {
    const [, oid, type, size] = (name !== null && /^([0-9a-f]+) (\w+) (\d+)$/.exec(lines.next().value ?? "")) || [];
    return oid && type ? { oid, type, size: Number(size) } : undefined;
  });
}
