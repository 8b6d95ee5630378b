import { registryNames } from "../../policy/registry-names.ts";
import { optional, type GitHub } from "../client.ts";
import { incomplete, Moved } from "../errors.ts";
import { SELECTIONS, type GitObject } from "./objects.ts";
import { LATEST, type OpenAnswer } from "./open-pulls.ts";
import { allNodes, PAGE_FIELDS, type Page } from "./paging.ts";
import { WHO, type Who } from "./people.ts";
import { hasMoved, POSITION, type Pin, type Position } from "./pins.ts";

interface Written {
  id: string;
  fullDatabaseId: string;
  author: Who | null;
  body: string;
  lastEditedAt: string | null;
}

export interface CommentNode extends Written {
  createdAt: string;
  viewerDidAuthor: boolean;
}

export interface ReviewNode extends Written {
  state: "APPROVED" | "CHANGES_REQUESTED" | "DISMISSED";
  submittedAt: string;
  commit: { oid: string } | null;
}

export type EventNode = { id: string; createdAt: string } & (
  | {
      __typename: "HeadRefForcePushedEvent";
      actor: Who | null;
      beforeCommit: { oid: string } | null;
      afterCommit: { oid: string } | null;
    }
  | { __typename: "BaseRefChangedEvent" | "AutomaticBaseChangeSucceededEvent" }
  | { __typename: "LabeledEvent"; label: { name: string } | null }
  | { __typename: "AssignedEvent"; assignee: Who | null }
);

export interface EditNode {
  id: string;
  editedAt: string;
  deletedAt: string | null;
  diff: string | null;
}

export interface StatusNode {
  __typename: "StatusContext";
  id: string;
  context: string;
  state: string;
  description: string | null;
  targetUrl: string | null;
  createdAt: string;
  creator: Who | null;
}

export interface CheckNode {
  __typename: "CheckRun";
  id: string;
  databaseId: number;
  name: string;
  externalId: string | null;
  status: string;
  conclusion: string | null;
  startedAt: string | null;
  permalink: string | null;
  detailsUrl: string | null;
  /** `app` is left out where GitHub refuses it. */
  checkSuite: { databaseId: number | null; app?: { slug: string } | null } | null;
}

export interface SuiteNode {
  id: string;
  databaseId: number;
  status: string;
  conclusion: string | null;
  createdAt: string;
  workflowRun: {
    databaseId: number;
    event: string;
    url: string;
    /** Left out by a server that lacks the field. */
    runAttempt?: number;
    file: { path: string } | null;
  } | null;
}

interface Lists {
  labels: { id: string; name: string };
  reviews: ReviewNode;
  comments: CommentNode;
  timelineItems: EventNode;
  userContentEdits: EditNode;
}

interface PullFields extends Position {
  isDraft: boolean;
  /** These two can lag behind the commits, so they only hint at how to read them. */
  changedFiles: number;
  commits: { totalCount: number };
  body: string;
  createdAt: string;
  lastEditedAt: string | null;
  headRepository: { nameWithOwner: string } | null;
  author: Who | null;
}

/** What GraphQL says of a PR, with every list whole. */
export type Details = PullFields & { [Name in keyof Lists]: Lists[Name][] } & {
  /** Whose token this is. */
  viewer: string;
  results: (StatusNode | CheckNode)[];
  /** What the base has under each of the registry's names. */
  registries: (GitObject | null)[];
  /** Changes when a registry that could judge the PR does. */
  registryKey: string;
  defaultBranch: { ref: string; sha: string };
  suites: SuiteNode[];
  /** Only on a later look: the PRs that were touched last. */
  recent: Position[];
};

const WRITTEN = `id fullDatabaseId body lastEditedAt author ${WHO}`;
const EVENT_TYPES =
  "HEAD_REF_FORCE_PUSHED_EVENT BASE_REF_CHANGED_EVENT AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT LABELED_EVENT ASSIGNED_EVENT";
const PAGE = "first: 100, after: $after";

const LISTS: Record<keyof Lists, string> = {
  labels: `labels(${PAGE}) { ${PAGE_FIELDS} nodes { id name } }`,
  reviews: `reviews(${PAGE}, states: [APPROVED, CHANGES_REQUESTED, DISMISSED]) {
    ${PAGE_FIELDS} nodes { ${WRITTEN} state submittedAt commit { oid } }
  }`,
  comments: `comments(${PAGE}) { ${PAGE_FIELDS} nodes { ${WRITTEN} createdAt viewerDidAuthor } }`,
  // Here `totalCount` may count events of every type.
  timelineItems: `timelineItems(${PAGE}, itemTypes: [${EVENT_TYPES}]) {
    totalCount: filteredCount pageInfo { hasNextPage endCursor }
    nodes {
      __typename
      ... on HeadRefForcePushedEvent { id createdAt actor ${WHO} beforeCommit { oid } afterCommit { oid } }
      ... on BaseRefChangedEvent { id createdAt }
      ... on AutomaticBaseChangeSucceededEvent { id createdAt }
      ... on LabeledEvent { id createdAt label { name } }
      ... on AssignedEvent { id createdAt assignee { __typename ... on User { login } } }
    }
  }`,
  userContentEdits: `userContentEdits(${PAGE}) { ${PAGE_FIELDS} nodes { id editedAt deletedAt diff } }`,
};

const RESULTS = `statusCheckRollup { contexts(${PAGE}) { ${PAGE_FIELDS} nodes {
  __typename
  ... on StatusContext { id context state description targetUrl createdAt creator ${WHO} }
  ... on CheckRun {
    id databaseId name externalId status conclusion startedAt permalink detailsUrl
    checkSuite { databaseId ${optional("app")} }
  }
} } }`;

const SUITES = `checkSuites(${PAGE}) { ${PAGE_FIELDS} nodes {
  id databaseId status conclusion createdAt workflowRun { databaseId event url ${optional("runAttempt")} file { path } }
} }`;

type PullAnswer = PullFields & { [Name in keyof Lists]: Page<Lists[Name]> | null };

interface CommitAnswer {
  statusCheckRollup: { contexts: Page<StatusNode | CheckNode> } | null;
  checkSuites: Page<SuiteNode> | null;
}

export interface DetailsAnswer {
  viewer: { login: string };
  repository:
    | (Partial<OpenAnswer<Position>> & {
        [registry: `registry${number}`]: GitObject | null;
        defaultBranchRef: { name: string; target: { oid: string } | null } | null;
        pullRequest?: PullAnswer | null;
        ofBranch?: Pick<Page<PullAnswer>, "nodes">;
        commit: CommitAnswer | null;
        base?: { oid: string } | null;
      })
    | null;
}

export interface DetailsQuestion {
  /** A number, or the name of a branch, whose latest PR is meant. */
  pull: number | string;
  commit: string;
  /** Without its `sha`, the registry is read at the branch as it is now. */
  base: { ref: string; sha?: string };
  registryPath: string;
  /** Otherwise only the registry's id is read. */
  wantsRegistry: boolean;
  wantsLatest: boolean;
}

export function askDetails(github: GitHub, question: DetailsQuestion): Promise<DetailsAnswer> {
  const { pull, commit, base, registryPath, wantsRegistry, wantsLatest } = question;
  const names = registryNames(registryPath);
  const registries = [
    ...names.map((name) => ({ at: `${base.sha ?? `refs/heads/${base.ref}`}:${name}`, whole: wantsRegistry })),
    ...names.map((name) => ({ at: `HEAD:${name}`, whole: false })),
  ].map(
    ({ at, whole }, index) =>
      `registry${index}: object(expression: ${JSON.stringify(at)}) ${whole ? SELECTIONS.text : SELECTIONS.presence}`,
  );
  const fields = `{
    ${POSITION} isDraft body createdAt lastEditedAt headRepository { nameWithOwner } author ${WHO}
    changedFiles commits { totalCount }
    ${Object.values(LISTS).join("\n")}
  }`;
  const [type, selection] =
    typeof pull === "number"
      ? ["Int", `pullRequest(number: $pull) ${fields}`]
      : [
          "String",
          `ofBranch: pullRequests(headRefName: $pull, states: OPEN, first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes ${fields} }`,
        ];
  return github.graphql<DetailsAnswer>(
    `query Details($owner: String!, $repo: String!, $pull: ${type}!, $commit: GitObjectID!, $after: String) {
      viewer { login }
      repository(owner: $owner, name: $repo) {
        ${selection}
        commit: object(oid: $commit) { ... on Commit { ${RESULTS} ${SUITES} } }
        ${base.sha === undefined ? "" : `base: object(oid: ${JSON.stringify(base.sha)}) { oid }`}
        defaultBranchRef { name target { oid } }
        ${registries.join("\n")}
        ${wantsLatest ? LATEST : ""}
      }
    }`,
    { pull, commit },
  );
}

export function pullIn({ repository }: DetailsAnswer): PullAnswer | undefined {
  return repository?.pullRequest ?? repository?.ofBranch?.nodes?.[0] ?? undefined;
}

/**
 * One request, and more only for a list of over 100. The first look reads the registry at the pinned base, and a later
 * one reads its id at the branch as it is now.
 */
export async function readDetails(
  github: GitHub,
  pin: Pin,
  registryPath: string,
  look: "first" | "later",
): Promise<Details> {
  const first = look === "first";
  const question = {
    pull: pin.position.number,
    commit: pin.queueSha ?? pin.headSha,
    base: first ? pin.base : { ref: pin.base.ref },
    registryPath,
    wantsRegistry: first,
    wantsLatest: !first,
  };
  const answer = await askDetails(github, question);
  const pull = pullIn(answer);
  if (pull && hasMoved(pin.position, pull)) throw new Moved(pull.number);
  return detailsOf(github, question, answer);
}

export async function detailsOf(github: GitHub, question: DetailsQuestion, answer: DetailsAnswer): Promise<Details> {
  const { viewer, repository } = answer;
  const [pull, names] = [pullIn(answer), registryNames(question.registryPath)];
  const found = [...names, ...names].map((_, index) => repository?.[`registry${index}`]);
  const trunk = repository?.defaultBranchRef;
  if (
    !pull ||
    !repository ||
    (question.base.sha && !repository.base) ||
    !trunk?.target ||
    !found.every((object) => object !== undefined)
  )
    throw incomplete(`PR #${question.pull}`);
  if (repository.commit?.statusCheckRollup === undefined || !repository.commit.checkSuites?.nodes)
    throw incomplete("the CI results");

  const { statusCheckRollup, checkSuites } = repository.commit;
  const more = (list: string, after: string | null): Promise<CommitAnswer | undefined> =>
    readOfCommit(github, question.commit, list, after);
  const whole = <Name extends keyof Lists>(name: Name): Promise<Lists[Name][]> =>
    readList(github, pull.number, name, pull[name] as Page<Lists[Name]> | null);
  const [labels, reviews, comments, timelineItems, userContentEdits, results, suites] = await Promise.all([
    whole("labels"),
    whole("reviews"),
    whole("comments"),
    whole("timelineItems"),
    pull.lastEditedAt === null ? [] : whole("userContentEdits"),
    statusCheckRollup
      ? allNodes(
          "CI results",
          async (after) => (await more(RESULTS, after))?.statusCheckRollup?.contexts,
          statusCheckRollup.contexts,
        )
      : [],
    allNodes("check suites", async (after) => (await more(SUITES, after))?.checkSuites, checkSuites),
  ]);
  return {
    ...pull,
    labels,
    reviews,
    comments,
    timelineItems,
    userContentEdits,
    results,
    viewer: viewer.login,
    registries: found.slice(0, names.length),
    registryKey: found.map((object) => object?.oid).join(),
    defaultBranch: { ref: trunk.name, sha: trunk.target.oid },
    suites,
    recent: repository.pullRequests?.nodes?.filter((node) => node !== null) ?? [],
  };
}

export function readList<Name extends keyof Lists>(
  github: GitHub,
  number: number,
  name: Name,
  first?: Page<Lists[Name]> | null,
): Promise<Lists[Name][]> {
  const query = `query List($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${LISTS[name]} } }
  }`;
  type ListAnswer = { repository: { pullRequest: Record<Name, Page<Lists[Name]> | null> | null } | null };
  return allNodes(
    name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
    async (after) => (await github.graphql<ListAnswer>(query, { number, after })).repository?.pullRequest?.[name],
    first,
  );
}

async function readOfCommit(
  github: GitHub,
  commit: string,
  list: string,
  after: string | null,
): Promise<CommitAnswer | undefined> {
  const query = `query Results($owner: String!, $repo: String!, $commit: GitObjectID!, $after: String) {
    repository(owner: $owner, name: $repo) { commit: object(oid: $commit) { ... on Commit { ${list} } } }
  }`;
  return (await github.graphql<DetailsAnswer>(query, { commit, after })).repository?.commit ?? undefined;
}
