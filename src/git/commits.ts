import type { Git } from "./git.ts";

export interface Commit {
  sha: string;
  parents: string[];
  authorName: string;
  authorEmail: string;
  date: string;
  message: string;
}

export async function listCommits(git: Git, selection: string[]): Promise<Commit[]> {
  const format = "--format=%x00%H %P%n%an%n%ae%n%cI%n%B%x00";
  const output = await git.text(["rev-list", "--encoding=UTF-8", format, ...selection, "--"]);
  return output
    .split("\0")
    .filter((_part, index) => index % 2 === 1)
    .map((record) => {
      const [ids = "", authorName = "", authorEmail = "", date = "", ...lines] = record.split("\n");
      const [sha = "", ...parents] = ids.trim().split(" ");
      return { sha, parents, authorName, authorEmail, date, message: lines.join("\n").trimEnd() };
    });
}

export function authorOf({ authorName, authorEmail }: Commit): string {
  return `${authorName} <${authorEmail}>`;
}

/** Where the commits of a range leave the rest of history, if that is one place. It is then the range's merge base. */
export function soleStartOf(commits: readonly Commit[]): string | undefined {
  const own = new Set(commits.map(({ sha }) => sha));
  const outside = new Set(commits.flatMap(({ parents }) => parents).filter((parent) => !own.has(parent)));
  return outside.size === 1 && commits.every(({ parents }) => parents.length > 0) ? [...outside][0] : undefined;
}
