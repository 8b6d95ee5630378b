import { existsSync, readdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { quote, UserError } from "../base/text.ts";
import { Git, GitError } from "./git.ts";

export interface Repository {
  git: Git;
  /** The top of the working tree, or the git folder of a bare repository. */
  root: string;
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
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
    commonDir: resolve(cwd, commonDir),
    isLinkedWorktree: realpathSync(resolve(cwd, commonDir)) !== realpathSync(gitDir),
    indexFile: resolve(cwd, index),
    objectsDir: resolve(cwd, objects),
    hasWorkTree: inside === "true",
    shallow: shallow === "true",
  };
}

export function isPartialClone({ objectsDir }: Repository): boolean {
  const packs = resolve(objectsDir, "pack");
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
}

/** Each branch's name, commit and target, and a `*` if it is checked out. To list them once spares several processes. */
export type Branches = Promise<string[][]>;

export async function listBranches({ git }: Repository): Branches {
  const format = "--format=%(refname) %(objectname) %(symref) %(HEAD)";
  const listing = await git.text(["for-each-ref", format, "refs/remotes", "refs/heads"]);
  return listing.split("\n").flatMap((row) => (row ? [row.split(" ")] : []));
}

const ownAmong = (rows: string[][]): string[] | undefined => rows.find(([, , , mark]) => mark === "*");

/** What is checked out. A detached HEAD has no branch, and a new branch has no commit. */
export async function checkedOut(
  repository: Repository,
  branches: Branches,
): Promise<{ branch: string | null; sha: string | null }> {
  const [name, sha = null] =
    ownAmong(await branches.catch(() => [])) ??
    (await Promise.all([repository.git.attempt(["symbolic-ref", "--quiet", "HEAD"]), findCommit(repository, "HEAD")]));
  return { branch: name?.replace(/^refs\/heads\//, "") ?? null, sha };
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
const OWN_BRANCH = "which is the branch that is checked out, so its commits are left out";

export interface BaseBranch {
  ref: string;
  /** Null before the first commit. */
  sha: string | null;
  /** Why it may be the wrong one, as the end of a sentence. */
  doubt?: string;
  /** It may be a branch that holds the work itself, so that a change which is empty against it proves nothing. */
  mayHoldWork?: true;
  /** It is merely what is checked out, and nothing says that it is the default branch. */
  unfounded?: true;
}

export async function unknownBase(repository: Repository, why: string): Promise<UserError> {
  const hasRemote = (await repository.git.text(["remote"])) !== "";
  const fetch = quote(`${fetchAll(repository)} && git remote set-head origin --auto`);
  const other = hasRemote ? `run ${fetch}` : "give that commit a branch with `git branch main COMMIT`";
  return new UserError(
    `The base is not known here: ${why}. Pass the branch or commit that the work started from as \`--base REF\`, or ${other}.`,
  );
}

/** The remote-tracking default branch, or failing that the local one. */
export async function defaultBase(repository: Repository, branches = listBranches(repository)): Promise<BaseBranch> {
  const rows = await branches;
  const refs = new Map(
    rows.map(([name = "", sha = "", target]) => [name, { ref: (target || name).replace(/^refs\/\w+\//, ""), sha }]),
  );
  const names = [...refs.keys()];
  const own = ownAmong(rows)?.[0];
  const isOwn = (name: string): boolean => name.replace(/^refs\/remotes\/[^/]+/, "refs/heads") === own;
  const take = (name = ""): BaseBranch => ({ ref: "HEAD", sha: null, ...refs.get(name) });
  const guess = (name: string | undefined, doubt: string): BaseBranch => ({ ...take(name), doubt, mayHoldWork: true });
  const byName = ([name, rival]: string[]): BaseBranch => {
    if (name === own) return guess(name, OWN_BRANCH);
    return { ...take(name), doubt: rival && `though ${quote(take(rival).ref)} could be it too` };
  };

  const tracking = names.filter((name) => name.startsWith("refs/remotes/"));
  for (const remote of new Set(["origin", "upstream", ...tracking.map((name) => name.split("/")[2])])) {
    const prefix = `refs/remotes/${remote}/`;
    const usual = USUAL_NAMES.map((name) => prefix + name).filter((name) => refs.has(name));
    const named = refs.get(`${prefix}HEAD`);
    // A clone of a working copy takes whatever was checked out there for the default.
    const target = `refs/remotes/${named?.ref}`;
    const isOdd = isOwn(target) && !usual.includes(target);
    if (isOdd) return guess(target, "which is this branch's own, so what is pushed is left out");
    if (named) return take(`${prefix}HEAD`);
    if (usual.length > 0) return byName(usual);
  }

  const configured = await repository.git.attempt(["config", "init.defaultBranch"]);
  const usual = [...new Set([configured, ...USUAL_NAMES])].map((name) => `refs/heads/${name}`);
  if (usual.some((name) => refs.has(name))) return byName(usual.filter((name) => refs.has(name)));
  const others = (tracking.length > 0 ? tracking : names).filter((name) => !isOwn(name));
  // What a shallow checkout holds is whatever it was made for, such as a PR's merge commit.
  if (others.length === 1 && !repository.shallow) return guess(others[0], "as the only other branch");
  if (others.length > 0) throw await unknownBase(repository, "no branch is marked or named as the default");
  if (names.length > 0) return { ...guess(tracking[0] ?? names[0], OWN_BRANCH), unfounded: true };
  const { branch, sha } = await checkedOut(repository, branches);
  return { ref: branch ?? "HEAD", sha, ...(sha !== null && { unfounded: true }) };
}

/** The named base, or else the default one. */
export async function findBase(
  repository: Repository,
  ref: string | undefined,
  branches?: Branches,
): Promise<BaseBranch> {
  return ref === undefined ? defaultBase(repository, branches) : { ref, sha: await requireCommit(repository, ref) };
}

/** The base of the change that is checked out. A branch is never its own base merely for being alone. */
export async function baseOfChange(
  repository: Repository,
  ref: string | undefined,
  branches?: Branches,
): Promise<BaseBranch> {
  // A workflow that runs on a PR is told its base.
  const ofPull = `origin/${process.env.GITHUB_BASE_REF}`;
  const sha = ref === undefined && process.env.GITHUB_BASE_REF ? await findCommit(repository, ofPull) : null;
  const base = sha ? { ref: ofPull, sha } : await findBase(repository, ref, branches);
  if (base.unfounded) throw await unknownBase(repository, "this checkout has no other branch");
  return base;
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
