import { CHECK_RUN_NAME, contextOf } from "../actions/gate-names.ts";
import { mapFew } from "../base/concurrency.ts";
import { sameLogin, UserError } from "../base/text.ts";
import type { Report, Verdict } from "../generated/report.ts";
import type { GitHub } from "./client.ts";
import { incomplete, isFault } from "./errors.ts";
import { readInboxText, type InboxNote } from "./inbox-note.ts";
import { listOpen } from "./read/open-pulls.ts";
import { PAGE_SIZE } from "./read/paging.ts";
import { actorOf, WHO, type Who } from "./read/people.ts";
import { trunkOf, type Position } from "./read/pins.ts";

/** In the order shown. `gate` is for a PR that it has not judged yet. */
export const moves = ["reviewer", "maintainer", "author", "ci", "gate", "nobody"] as const;
export type Move = (typeof moves)[number];

const MOVES: Record<Verdict, Move> = {
  ready: "reviewer",
  error: "maintainer",
  blocked: "author",
  waiting: "ci",
  promoted: "nobody",
};

export interface QueuedPull {
  number: number;
  title: string;
  url: string;
  author: string | null;
  draft: boolean;
  base: string;
  head_sha: string;
  move: Move;
  verdict: Verdict | null;
  summary: string | null;
  /** When the status was posted. */
  since: string | null;
  created_at: string;
  files: number;
  added: number;
  removed: number;
  /** These two are null where the gate's check run is not there to say. */
  risk: Report["risk"] | null;
  to_judge: number | null;
}

type Nodes<T> = { nodes: (T | null)[] | null } | null;

interface Listed extends Position {
  title: string;
  isDraft: boolean;
  author: Who | null;
  createdAt: string;
  changedFiles: number;
  additions: number;
  deletions: number;
  /** Only for `mine`. A team has no login. */
  reviewRequests?: Nodes<{ requestedReviewer: { login?: string } | null }>;
}

interface Posted {
  state: string;
  description: string | null;
  createdAt: string;
}

interface Published {
  status: { context: Posted | null } | null;
  checkSuites?: Nodes<{ checkRuns: Nodes<{ databaseId: number; text: string | null }> }>;
}

interface Standing {
  posted: Posted | null;
  note: InboxNote | undefined;
  viewer: string;
}

const FIELDS = `title isDraft author ${WHO} createdAt changedFiles additions deletions`;
const REQUESTS = "reviewRequests(first: 20) { nodes { requestedReviewer { ... on User { login } } } }";
const NAMED = `filterBy: { checkName: ${JSON.stringify(CHECK_RUN_NAME)} }`;
const NOTES = `checkSuites(last: 3, ${NAMED}) { nodes { checkRuns(last: 5, ${NAMED}) { nodes { databaseId text } } } }`;

/**
 * Open PRs by whose move it is and then oldest first, from what the gate has published. Two requests per hundred PRs.
 * `mine` keeps those that wait for the token's owner.
 */
export async function readQueue(github: GitHub, mine = false): Promise<QueuedPull[]> {
  const { open } = await listOpen<Listed>(github, mine ? `${FIELDS} ${REQUESTS}` : FIELDS);
  const batches = Array.from({ length: Math.ceil(open.length / PAGE_SIZE) }, (_, index) =>
    open.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE),
  );
  const readBatch = (batch: Position[]): Promise<Standing[]> =>
    readStandings(github, batch, NOTES).catch((error: unknown) => {
      // A token that may not read check runs still sees the statuses.
      if (!isFault(error, "denied")) throw error;
      return readStandings(github, batch, "");
    });
  const standings = (await mapFew(batches, 4, readBatch)).flat();
  if (mine && standings[0]?.viewer.endsWith("[bot]"))
    throw new UserError("`--mine` needs a person's token, and this one is an App's. Set GH_TOKEN to your own.");
  return open
    .flatMap((pull, index): QueuedPull[] => {
      const { posted, note, viewer } = standings[index] as Standing;
      const verdict = posted ? verdictOf(posted) : null;
      // Nobody is asked to review or merge a draft.
      const unfinished = pull.isDraft && verdict !== "error" && verdict !== "waiting";
      const move = unfinished ? "author" : verdict ? MOVES[verdict] : "gate";
      if (mine && !(move === "reviewer" && awaits(viewer, pull, note))) return [];
      const queued = {
        number: pull.number,
        title: pull.title,
        url: `${github.repositoryUrl}/pull/${pull.number}`,
        author: actorOf(pull.author)?.login ?? null,
        draft: pull.isDraft,
        base: trunkOf(pull),
        head_sha: pull.headRefOid,
        move,
        verdict,
        summary: posted?.description ?? null,
        since: posted?.createdAt ?? null,
        created_at: pull.createdAt,
        files: pull.changedFiles,
        added: pull.additions,
        removed: pull.deletions,
        risk: note?.risk ?? null,
        to_judge: note?.to_judge ?? null,
      };
      return [queued];
    })
    .sort((a, b) => moves.indexOf(a.move) - moves.indexOf(b.move));
}

/** Whether that person's approval would move a ready PR on, and it has not been given to others to review. */
function awaits(viewer: string, { author, reviewRequests }: Listed, note: InboxNote | undefined): boolean {
  const isIn = (logins: readonly string[] = []): boolean => logins.some((login) => sameLogin(login, viewer));
  if (note ? isIn(note.not_for) : sameLogin(viewer, author?.login)) return false;
  const asked = (reviewRequests?.nodes ?? []).map((request) => request?.requestedReviewer?.login);
  if (isIn(note?.named) || asked.some((login) => sameLogin(viewer, login))) return true;
  // Who is in a team would take a request for each, so a team may hold anyone.
  if (note?.only_named && !note.named.some((name) => name.includes("/"))) return false;
  return isIn(note?.earlier) || asked.length === 0 || asked.includes(undefined);
}

/** By the head's id, since a PR's last listed commit is not always its head. */
async function readStandings(github: GitHub, pulls: Position[], notes: string): Promise<Standing[]> {
  const fields = pulls.map(
    (pull) => `p${pull.number}: object(oid: ${JSON.stringify(pull.headRefOid)}) { ... on Commit {
      status { context(name: ${JSON.stringify(contextOf(trunkOf(pull)))}) { state description createdAt } } ${notes}
    } }`,
  );
  const { repository, viewer } = await github.graphql<{
    viewer: { login: string };
    repository: Record<string, Published | null> | null;
  }>(
    `query Statuses($owner: String!, $repo: String!) {
      viewer { login } repository(owner: $owner, name: $repo) { ${fields.join("\n")} }
    }`,
  );
  return pulls.map(({ number }) => {
    const commit = repository?.[`p${number}`];
    if (commit === undefined) throw incomplete("the statuses");
    const [latest] = (commit?.checkSuites?.nodes ?? [])
      .flatMap((suite) => suite?.checkRuns?.nodes?.filter((run) => run !== null) ?? [])
      .sort((a, b) => b.databaseId - a.databaseId);
    const note = readInboxText(latest?.text ?? "");
    // PRs with one head share its check run.
    return {
      posted: commit?.status?.context ?? null,
      note: note?.number === number ? note : undefined,
      viewer: viewer.login,
    };
  });
}

/** The state decides. Only the description tells the two pending verdicts apart. */
function verdictOf({ state, description }: Posted): Verdict {
  if (state === "SUCCESS") return "promoted";
  if (state === "FAILURE") return "blocked";
  if (state === "ERROR") return "error";
  return /^ready\b/i.test(description ?? "") ? "ready" : "waiting";
}
