import { optional, type GitHub } from "../client.ts";
import { incomplete } from "../errors.ts";
import { allNodes, PAGE_FIELDS, type Page } from "./paging.ts";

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

export const POSITION = `id number state headRefOid baseRefName baseRefOid baseRef { target { oid } } ${optional("stack")}`;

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

export interface QueueBranch {
  name: string;
  sha: string;
}

interface Ref {
  id: string;
  prefix: string;
  name: string;
  target: { oid: string } | null;
}

interface OpenAnswer<T> {
  pullRequests: Page<T>;
  refs: Page<Ref> | null;
}

const queueRefs = (after: string): string =>
  `refs(refPrefix: "refs/heads/gh-readonly-queue/", first: 100, after: ${after}) {
    ${PAGE_FIELDS} nodes { id prefix name target { oid } }
  }`;

/** Every open PR, oldest first, with any further fields, and the merge queues' branches. */
export async function listOpen<T extends Position = Position>(
  github: GitHub,
  fields = "",
): Promise<{ open: T[]; queueBranches: QueueBranch[] }> {
  const query = `query Open($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: ASC }) {
        ${PAGE_FIELDS} nodes { ${POSITION} ${fields} }
      }
      ${queueRefs("null")}
    }
  }`;
  let refs: Page<Ref> | null | undefined;
  const open = await allNodes("open pull requests", async (after) => {
    const { repository } = await github.graphql<{ repository: OpenAnswer<T> | null }>(query, { after });
    refs = repository?.refs;
    return repository?.pullRequests;
  });
  return { open: open.sort((a, b) => a.number - b.number), queueBranches: await allQueueBranches(github, refs) };
}

/** A branch left out would keep a status that a later review has overturned. */
async function allQueueBranches(github: GitHub, first: Page<Ref> | null | undefined): Promise<QueueBranch[]> {
  const query = `query QueueBranches($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) { ${queueRefs("$after")} }
  }`;
  const pageAfter = async (after: string | null): Promise<Page<Ref> | null | undefined> =>
    (await github.graphql<{ repository: { refs: Page<Ref> | null } | null }>(query, { after })).repository?.refs;
  const refs = await allNodes("merge queue branches", pageAfter, first);
  return refs.flatMap(({ prefix, name, target }) => (target ? [{ name: prefix + name, sha: target.oid }] : []));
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
