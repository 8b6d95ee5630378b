import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { Authorship, ChangedFile } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { incomplete, isFault } from "../errors.ts";
import { Mirror } from "./mirror.ts";
import { allItems } from "./paging.ts";

type Answer = RestEndpointMethodTypes["repos"]["compareCommitsWithBasehead"]["response"]["data"];
type ListedFile = NonNullable<Answer["files"]>[number];

/** GitHub's list stops here without saying so. */
export const MOST_LISTED_FILES = 300;
const STATUSES: Partial<Record<ListedFile["status"], ChangedFile["status"]>> = {
  added: "added",
  removed: "deleted",
  renamed: "renamed",
};
export const ASSUMED_MODE = "100644";

export interface Comparison {
  mergeBase: string;
  head: string;
  /** GitHub's list, with assumed modes. It may be cut. */
  listed: ChangedFile[] | null;
  /** Oldest first. */
  commits(): Promise<PullCommit[]>;
}

export interface PullCommit extends Authorship {
  sha: string;
  parents: string[];
  message: string;
  /** The accounts that it names as its author and committer, proved or not. "Update branch" writes nothing, and has none. Git cannot tell. */
  makers?: string[];
}

/** GitHub gives up on a diff that takes too long, with 422 or with a timeout. Git does not. */
export async function compare(github: GitHub, base: string, head: string): Promise<Comparison> {
  try {
    return await compareByApi(github, base, head);
  } catch (error) {
    if (!isFault(error, "rejected", "transient") || ![422, 500, 502, 504].includes(error.status ?? 0)) throw error;
    const mirror = new Mirror(github);
    return await mirror.compare(base, head).finally(() => mirror.discard());
  }
}

async function compareByApi(github: GitHub, base: string, head: string): Promise<Comparison> {
  const read = async (paging = {}): Promise<Answer> => {
    const parameters = { ...github.where, basehead: `${base}...${head}`, ...paging };
    return (await github.octokit.rest.repos.compareCommitsWithBasehead(parameters)).data;
  };
  const { merge_base_commit: mergeBase, files, commits, total_commits: total } = await read();
  if (!mergeBase?.sha || !commits) throw incomplete("the change");
  const pagedCommits = (): Promise<Answer["commits"]> =>
    allItems("commits", async (paging) => {
      const page = await read(paging);
      return { total: page.total_commits, items: page.commits.map((commit) => ({ ...commit, id: commit.sha })) };
    });
  return {
    mergeBase: mergeBase.sha,
    head,
    listed: files?.map(changedFileOf) ?? null,
    commits: async () => (commits.length === total ? commits : await pagedCommits()).map(pullCommitOf),
  };
}

/** A signature proves the committer, and anyone can name another as the author. GitHub signs only for the true one. */
function pullCommitOf({ sha, parents, commit, author, committer }: Answer["commits"][number]): PullCommit {
  const isProved = commit.verification?.verified && [author?.login, "web-flow"].includes(committer?.login);
  const isUpdate = isProved && parents.length > 1 && committer?.login === "web-flow";
  return {
    sha,
    makers: isUpdate
      ? []
      : [author?.login, committer?.login]
          .filter((login) => login !== undefined)
          .filter((login) => login !== "web-flow"),
    parents: parents.map((parent) => parent.sha),
    message: commit.message.trimEnd(),
    author: `${commit.author?.name ?? ""} <${commit.author?.email ?? ""}>`,
    login: (isProved && author?.login) || null,
  };
}

function changedFileOf(file: ListedFile): ChangedFile {
  const status = STATUSES[file.status] ?? "modified";
  const changedLines = file.additions + file.deletions;
  const patch = file.patch?.replace(/\n$/, "") ?? "";
  // GitHub leaves out a large patch, and mangles one that is not UTF-8.
  const whole = patch !== "" && !/[\0\uFFFD]/.test(patch) && patch.match(/\n[+-]/g)?.length === changedLines;
  return {
    path: file.filename,
    previousPath: status === "renamed" ? file.previous_filename : undefined,
    status,
    before: status === "added" ? null : { mode: ASSUMED_MODE, oid: "" },
    after: status === "deleted" ? null : { mode: ASSUMED_MODE, oid: file.sha ?? "" },
    patch: whole ? patch : null,
    changedLines: whole ? changedLines : null,
  };
}
