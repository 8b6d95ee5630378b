import { optional, type GitHub } from "../client.ts";
import { incomplete } from "../errors.ts";

/** What must stay the same for a judgement to hold. */
interface Standing {
  number: number;
  state: "OPEN" | "CLOSED" | "MERGED";
  headRefOid: string;
  baseRefName: string;
  stack?: { baseRefName: string } | null;
}

/** Where a PR stands. */
export interface Position extends Standing {
  id: string;
  headRefName: string;
  /** Can lag behind the branch. */
  baseRefOid: string;
  baseRef: { target: { oid: string } | null } | null;
}

/** The commits that every read of one judgement is held to. */
export interface Pin {
  position: Standing;
  /** The branch whose registry judges the PR: its base, or the trunk of its stack. */
  base: { ref: string; sha: string };
  /** The tip of the branch that the diff is against. */
  targetSha: string;
  headSha: string;
  queueSha: string | null;
  /** In a merge queue: the PR behind each entry's commit. */
  queue?: Map<string, Position>;
}

export const POSITION = `id number state headRefOid headRefName baseRefName baseRefOid baseRef { target { oid } } ${optional("stack")}`;

export function trunkOf({ stack, baseRefName }: Standing): string {
  return stack?.baseRefName ?? baseRefName;
}

export function hasMoved(before: Standing, now: Standing): boolean {
  return (
    before.state !== now.state ||
    before.headRefOid !== now.headRefOid ||
    before.baseRefName !== now.baseRefName ||
    trunkOf(before) !== trunkOf(now)
  );
}

export async function findPull(github: GitHub, number: number): Promise<Position> {
  const { repository } = await github.graphql<{ repository: { pullRequest: Position | null } | null }>(
    `query Position($owner: String!, $repo: String!, $number: Int!) {
      repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${POSITION} } }
    }`,
    { number },
  );
  if (!repository?.pullRequest) throw incomplete(`PR #${number}`);
  return repository.pullRequest;
}

export async function pinOf(
  github: GitHub,
  position: Position,
  queueSha: string | null = null,
  queue?: Pin["queue"],
): Promise<Pin> {
  // The tip already holds a merged PR, so a closed one is judged against the base as it last saw it.
  const targetSha = position.state === "OPEN" ? position.baseRef?.target?.oid : position.baseRefOid;
  const ref = trunkOf(position);
  const sha = ref === position.baseRefName ? targetSha : await tipOf(github, ref);
  if (!targetSha || !sha) throw incomplete("the base branch");
  return { position, base: { ref, sha }, targetSha, headSha: position.headRefOid, queueSha, queue };
}

async function tipOf(github: GitHub, branch: string): Promise<string | undefined> {
  const { repository } = await github.graphql<{ repository: { ref: Position["baseRef"] } | null }>(
    `query Tip($owner: String!, $repo: String!, $ref: String!) {
      repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { target { oid } } }
    }`,
    { ref: `refs/heads/${branch}` },
  );
  return repository?.ref?.target?.oid;
}
