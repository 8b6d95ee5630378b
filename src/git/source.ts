import { quote } from "../base/text.ts";
import { gateVersion } from "../generated/shipped.ts";
import { DEFAULT_REGISTRY_PATH } from "../policy/registry-names.ts";
import { collect, type Needs } from "../snapshot/collect.ts";
import type { Snapshot, Source } from "../snapshot/types.ts";
import { authorOf, listCommits, soleStartOf, type Commit } from "./commits.ts";
import { diffFiles, emptyTree } from "./diff.ts";
import { readPaths } from "./objects.ts";
import {
  baseOfChange,
  checkedOut,
  defaultBase,
  findBase,
  listBranches,
  mergeBase,
  requireCommit,
  unknownBase,
  type BaseBranch,
  type Branches,
  isPartialClone,
  type Repository,
} from "./repository.ts";
import { commitsBeingMerged, stageWorkingTree } from "./working-tree.ts";

export interface LocalChange extends Partial<
  Pick<Snapshot, "assumeAgent" | "body" | "registryPath" | "registryOverride" | "workId">
> {
  /** The default is the remote-tracking default branch. */
  base?: string;
  /** The default is the working tree, untracked files included. */
  head?: string;
  /** The work may not have begun, so an empty change is no sign of a wrong base. */
  mayBeEmpty?: true;
  branches?: Branches;
  /** Hears that the base is a guess. */
  warn?: (message: string) => void;
  /** Work for while git compares the trees, which on a large change is a long wait. */
  meanwhile?: () => Promise<unknown>;
}

/** Collects a snapshot from a local repository. */
export async function collectLocal(repository: Repository, change: LocalChange, needs: Needs): Promise<Snapshot> {
  const staging = change.head === undefined ? stageWorkingTree(repository) : undefined;
  const { branches = listBranches(repository) } = change;
  // With both ends named, nothing waits for it.
  branches.catch(() => {});
  try {
    const [range, staged, trunk] = await Promise.all([
      findRange(repository, change, branches),
      staging,
      change.base === undefined ? undefined : defaultBase(repository, branches).catch(() => undefined),
    ]);
    const defaultBranch =
      trunk?.sha && !trunk.unfounded && trunk.sha !== range.base.sha ? { ref: trunk.ref, sha: trunk.sha } : undefined;
    const git = staged?.git ?? repository.git;
    const head = staged?.tree ?? range.headSha ?? "";
    // Each half would fetch all the blobs that a partial clone lacks.
    const inHalves = !isPartialClone(repository);
    const [files] = await Promise.all([
      diffFiles(git, repository.gitDir, range.start ?? emptyTree(head), head, { inHalves }),
      change.meanwhile?.(),
    ]);
    const source: Source = {
      open: async () => ({
        version: 1,
        gateVersion,
        takenAt: new Date().toISOString(),
        registryPath: change.registryPath ?? DEFAULT_REGISTRY_PATH,
        registryOverride: change.registryOverride,
        base: { ref: range.base.ref, sha: range.base.sha },
        defaultBranch,
        mergeBase: range.start,
        head: { ref: range.branch, sha: staged ? null : range.headSha },
        assumeAgent: change.assumeAgent ?? false,
        workId: change.workId,
        commitMessages: range.commits.map(({ message }) => message),
        commits: range.commits.map((commit) => ({ author: authorOf(commit), login: null })),
        files,
        body: change.body ?? null,
        pull: null,
        reads: {},
      }),
      fetch: (wanted) =>
        readPaths(git, { base: range.base.sha, default: defaultBranch?.sha, mergeBase: range.start, head }, wanted),
    };
    const snapshot = await collect(source, needs);
    const { ref, doubt, mayHoldWork } = range.base;
    if (mayHoldWork && snapshot.files.length === 0 && !change.mayBeEmpty)
      throw await unknownBase(repository, `nothing differs from the best guess, ${quote(ref)}, ${doubt}`);
    if (doubt) change.warn?.(`Guessing that the base is ${quote(ref)}, ${doubt}. If it is not, pass \`--base REF\`.`);
    return snapshot;
  } finally {
    await staging?.then(
      ({ discard }) => discard(),
      () => {},
    );
  }
}

interface Range {
  base: BaseBranch;
  start: string | null;
  headSha: string | null;
  branch: string | null;
  commits: Commit[];
}

async function findRange(
  repository: Repository,
  { base: baseRef, head: headRef, mayBeEmpty }: LocalChange,
  branches: Branches,
): Promise<Range> {
  const [base, named, own] = await Promise.all([
    (mayBeEmpty ? findBase : baseOfChange)(repository, baseRef, branches),
    headRef === undefined ? undefined : requireCommit(repository, headRef),
    headRef === undefined || headRef === "HEAD"
      ? checkedOut(repository, branches)
      : { sha: null, branch: headRef.replace(/^(?:refs\/(?:heads|remotes)\/)?(?:origin\/|upstream\/)?/, "") },
  ]);
  const [headSha, branch] = [named ?? own.sha, own.branch];
  if (base.sha === null || headSha === null) return { base, start: null, headSha, branch, commits: [] };
  const merging = headRef === undefined ? commitsBeingMerged(repository) : [];
  const commits =
    base.sha === headSha ? [] : await listCommits(repository.git, ["--reverse", `${base.sha}..${headSha}`]);
  const start =
    (merging.length === 0 && soleStartOf(commits)) ||
    (await mergeBase(repository, { ref: base.ref, sha: base.sha }, headSha, merging));
  return { base, start, headSha, branch, commits };
}
