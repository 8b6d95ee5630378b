import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { quote, UserError } from "../base/text.ts";
import { Git, GitError } from "./git.ts";

export interface Repository {
  git: Git;
  /** The top of the working tree, or the git folder of a bare repository. */
  root: string;
  gitDir: string;
  isLinkedWorktree: boolean;
  indexFile: string;
  objectsDir: string;
  hasWorkTree: boolean;
  shallow: boolean;
}

export async function openRepository(folder: string): Promise<Repository> {
  // Git answers relative to the real folder, not to a link that leads there.
  const cwd = realpathSync(folder);
  const questions = [
    "--absolute-git-dir",
    "--git-common-dir",
    "--git-path",
    "index",
    "--git-path",
    "objects",
    "--is-inside-work-tree",
    "--is-shallow-repository",
    "--show-cdup",
  ];
  const answers = await new Git(cwd).text(["rev-parse", ...questions]).catch((error: unknown) => {
    if (!(error instanceof GitError) || !error.message.includes("not a git repository")) throw error;
    throw new UserError("This folder is not in a git repository. Run the command inside one, or run `git init`.");
  });
  const [gitDir = "", commonDir = "", index = "", objects = "", inside, shallow, up = ""] = answers.split("\n");
  const root = inside === "true" ? resolve(cwd, up) : gitDir;
  return {
    git: new Git(root),
    root,
    gitDir,
    isLinkedWorktree: realpathSync(resolve(cwd, commonDir)) !== realpathSync(gitDir),
    indexFile: resolve(cwd, index),
    objectsDir: resolve(cwd, objects),
    hasWorkTree: inside === "true",
    shallow: shallow === "true",
  };
}

/** The branch that is checked out, or null on a detached HEAD. */
export async function currentBranch({ git }: Repository): Promise<string | null> {
  return (await git.attempt(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "") ?? null;
}

export async function findCommit({ git }: Repository, revision: string): Promise<string | null> {
  return (await git.object(`${revision}^{commit}`))?.oid ?? null;
}

export async function requireCommit(repository: Repository, revision: string): Promise<string> {
  const sha = await findCommit(repository, revision);
  if (sha) return sha;
  throw new UserError(
    `${quote(revision)} is not a commit in this repository. Check the name, or run ${quote(fetchAll(repository))}.`,
  );
}

function fetchAll({ shallow }: Repository): string {
  return `git fetch ${shallow ? "--unshallow " : ""}origin "+refs/heads/*:refs/remotes/origin/*"`;
}

const USUAL_NAMES = ["main", "master", "trunk", "develop"];

/** The remote-tracking default branch, or failing that the local one. Its `sha` is null before the first commit. */
export async function defaultBase(repository: Repository): Promise<{ ref: string; sha: string | null }> {
  const { git } = repository;
  const listing = await git.text([
    "for-each-ref",
    "--format=%(refname) %(objectname) %(symref)",
    "refs/remotes",
    "refs/heads",
  ]);
  const rows = listing
    .split("\n")
    .filter(Boolean)
    .map((row) => row.split(" "));
  const refs = new Map(
    rows.map(([name = "", sha = "", target]) => [name, { ref: (target || name).replace(/^refs\/\w+\//, ""), sha }]),
  );
  const names = [...refs.keys()];
  const first = (candidates: string[]): string | undefined => candidates.find((name) => refs.has(name));
  const remotes = [
    ...new Set(["origin", "upstream", ...names.flatMap((name) => /^refs\/remotes\/([^/]+)/.exec(name)?.[1] ?? [])]),
  ];

  let chosen = first(
    remotes.flatMap((remote) => ["HEAD", ...USUAL_NAMES].map((name) => `refs/remotes/${remote}/${name}`)),
  );
  if (!chosen) {
    const [configured, branch] = await Promise.all([
      git.attempt(["config", "init.defaultBranch"]),
      currentBranch(repository),
    ]);
    const tracking = names.filter((name) => name.startsWith("refs/remotes/"));
    const others = (tracking.length > 0 ? tracking : names).filter((name) => !name.endsWith(`/${branch}`));
    chosen =
      first([configured, ...USUAL_NAMES].map((name) => `refs/heads/${name}`)) ??
      (others.length === 1 ? others[0] : undefined);
    // A clone of one branch has no other either, and that branch need not be the default.
    const clonedAlone =
      tracking.length > 0 && !(await git.attempt(["config", "--get-regexp", "^remote\\..*\\.fetch$"]))?.includes("*");
    if (!chosen && others.length === 0 && !clonedAlone) {
      chosen = tracking[0] ?? names[0];
      if (!chosen) return { ref: branch ?? "HEAD", sha: await findCommit(repository, "HEAD") };
    }
  }
  const base = chosen && refs.get(chosen);
  if (base) return base;
  const fetch = `${fetchAll(repository)} && `;
  throw new UserError(
    `The default branch is not known here. Pass \`--base REF\`, or run ${quote(`${fetch}git remote set-head origin --auto`)}.`,
  );
}

/** The named base, or else the default one. */
export async function findBase(
  repository: Repository,
  ref: string | undefined,
): Promise<{ ref: string; sha: string | null }> {
  return ref === undefined ? defaultBase(repository) : { ref, sha: await requireCommit(repository, ref) };
}

export async function mergeBase(
  repository: Repository,
  base: { ref: string; sha: string },
  head: string,
  otherParents: readonly string[] = [],
): Promise<string> {
  const sha = base.sha === head ? head : await repository.git.attempt(["merge-base", base.sha, head, ...otherParents]);
  if (sha) return sha;
  throw new UserError(
    repository.shallow
      ? `This shallow clone does not reach back to where the change left ${quote(base.ref)}. Run \`git fetch --unshallow\`, or check out with \`fetch-depth: 0\`.`
      : `The change shares no history with ${quote(base.ref)}. Pass the branch it started from as \`--base\`.`,
  );
}
