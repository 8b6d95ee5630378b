// The open pull requests: all of them, or at a cost that does not grow with their number.
import { unique } from "../../base/collections.ts";
import type { GitHub } from "../client.ts";
import { incomplete } from "../errors.ts";
import { allNodes, PAGE_FIELDS, type Page } from "./paging.ts";
import { POSITION, type Position } from "./pins.ts";

export interface OpenPulls<T = Position> {
  open: T[];
  /** No other PR is open. */
  isWhole: boolean;
  queueBranches: QueueBranch[];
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

export interface OpenAnswer<T> {
  pullRequests: Page<T>;
  refs: Page<Ref> | null;
}

const queueRefs = (after: string): string =>
  `refs(refPrefix: "refs/heads/gh-readonly-queue/", first: 100, after: ${after}) {
    ${PAGE_FIELDS} nodes { id prefix name target { oid } }
  }`;

/** Every open PR, oldest first, with any further fields, and the merge queues' branches. */
export async function listOpen<T extends Position = Position>(github: GitHub, fields = ""): Promise<OpenPulls<T>> {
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
  return {
    open: open.sort((a, b) => a.number - b.number),
    isWhole: true,
    queueBranches: await allQueueBranches(github, refs),
  };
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

/** The hundred PRs that were touched last. In most repositories that is all of them. */
export const LATEST = `pullRequests(states: OPEN, first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) {
  ${PAGE_FIELDS} nodes { ${POSITION} }
} ${queueRefs("null")}`;

export async function latestOf(github: GitHub, answer: Partial<OpenAnswer<Position>> | null): Promise<OpenPulls> {
  const page = answer?.pullRequests;
  if (!page?.nodes) throw incomplete("open pull requests");
  const open = [...new Map(page.nodes.flatMap((pull) => (pull ? [[pull.id, pull] as const] : []))).values()];
  const isWhole = open.length >= page.totalCount;
  // Only a next page excuses a short list.
  return isWhole || page.pageInfo.hasNextPage
    ? { open, isWhole, queueBranches: await allQueueBranches(github, answer?.refs) }
    : listOpen(github);
}

export async function readLatest(github: GitHub): Promise<OpenPulls> {
  const query = `query Open($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${LATEST} } }`;
  return latestOf(github, (await github.graphql<{ repository: OpenAnswer<Position> | null }>(query)).repository);
}

/** Those of the PRs with these numbers, or from branches of these names, that are open and not yet `known`. */
export async function morePulls(
  github: GitHub,
  known: readonly Position[],
  numbers: number[],
  branches: string[] = [],
): Promise<Position[]> {
  const isNew = (number: number): boolean => !known.some((pull) => pull.number === number);
  const fields = [
    ...unique(numbers)
      .filter(isNew)
      .map((number) => `pullRequest(number: ${number}) { ${POSITION} }`),
    ...unique(branches).map(
      (branch) =>
        `pullRequests(headRefName: ${JSON.stringify(branch)}, states: OPEN, first: 100) { totalCount nodes { ${POSITION} } }`,
    ),
  ];
  if (fields.length === 0) return [];
  const { repository } = await github.graphql<{ repository: Record<string, Position | Page<Position> | null> | null }>(
    `query More($owner: String!, $repo: String!) {
      repository(owner: $owner, name: $repo) { ${fields.map((field, index) => `p${index}: ${field}`).join("\n")} }
    }`,
  );
  const answers = fields.map((_, index) => repository?.[`p${index}`]);
  const found = answers.flatMap((answer) =>
    answer && "nodes" in answer ? (answer.nodes ?? [null]) : (answer ?? null),
  );
  // Hundreds of forks can have a branch of one name.
  const isCut =
    found.includes(null) ||
    answers.some((answer) => answer && "nodes" in answer && answer.nodes?.length !== answer.totalCount);
  const pulls = isCut ? (await listOpen(github)).open : found.filter((pull) => pull !== null);
  return [...new Map(pulls.map((pull) => [pull.number, pull])).values()].filter(
    ({ number, state }) => state === "OPEN" && isNew(number),
  );
}
