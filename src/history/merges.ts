// Past changes, from the first-parent line of a branch.
import { listCommits, type Commit } from "../git/commits.ts";
import type { Git } from "../git/git.ts";

export interface Merge {
  commit: Commit;
  /** A `commit` has one parent and names no PR: a direct push, one commit of a rebase, or a squash made by hand. */
  kind: "merge" | "squash" | "commit";
  /** The PR's title, where the message gives it. */
  subject: string;
  pull: number | null;
  /** The branch that was merged. */
  branch: string | null;
}

/** Newest first. A commit with no parent, the first or a shallow clone's oldest, is no change to anything. */
export async function listMerges(git: Git, tip: string, last: number): Promise<Merge[]> {
  const commits = await listCommits(git, ["--first-parent", "--min-parents=1", `--max-count=${last}`, tip]);
  return commits.map((commit) => {
    const [first = "", ...rest] = commit.message.split("\n");
    const [, merged, from] = /^Merge pull request #(\d{1,9}) from [^/\s]+\/(\S+)/.exec(first) ?? [];
    const number = merged ?? /\(#(\d{1,9})\)\s*$/.exec(first)?.[1];
    return {
      commit,
      kind: commit.parents.length > 1 ? "merge" : number ? "squash" : "commit",
      subject: (merged && rest.find(Boolean)) || first,
      pull: number ? Number(number) : null,
      branch: from ?? /^Merge (?:branch '|remote-tracking branch '[^/']+\/)([^']+)'/.exec(first)?.[1] ?? null,
    };
  });
}

/** The author's login, where the commit gives it away: a bot's name, or GitHub's private address. */
export function loginOf({ authorName, authorEmail }: Commit): string | undefined {
  if (authorName.endsWith("[bot]")) return authorName;
  return /^(?:\d+\+)?([^@]+)@users\.noreply\./.exec(authorEmail)?.[1];
}
