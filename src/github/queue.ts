import type { Verdict } from "../generated/report.ts";
import type { GitHub } from "./client.ts";
import { mapFew } from "../base/concurrency.ts";
import { incomplete } from "./errors.ts";
import { contextOf } from "../actions/gate-names.ts";
import { PAGE_SIZE } from "./read/paging.ts";
import { actorOf, WHO, type Who } from "./read/people.ts";
import { listOpen, trunkOf, type Position } from "./read/pins.ts";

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
}

interface Listed extends Position {
  title: string;
  isDraft: boolean;
  author: Who | null;
}

interface Posted {
  state: string;
  description: string | null;
  createdAt: string;
}

/** Open PRs by whose move it is and then oldest first, from the posted statuses. Two requests per hundred PRs. */
export async function readQueue(github: GitHub): Promise<QueuedPull[]> {
  const { open } = await listOpen<Listed>(github, `title isDraft author ${WHO}`);
  const batches = Array.from({ length: Math.ceil(open.length / PAGE_SIZE) }, (_, index) =>
    open.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE),
  );
  const statuses = (await mapFew(batches, 4, (batch) => readStatuses(github, batch))).flat();
  return open
    .map((pull, index): QueuedPull => {
      const posted = statuses[index];
      const verdict = posted ? verdictOf(posted) : null;
      // Nobody is asked to review or merge a draft.
      const unfinished = pull.isDraft && verdict !== "error" && verdict !== "waiting";
      return {
        number: pull.number,
        title: pull.title,
        url: `${github.repositoryUrl}/pull/${pull.number}`,
        author: actorOf(pull.author)?.login ?? null,
        draft: pull.isDraft,
        base: trunkOf(pull),
        head_sha: pull.headRefOid,
        move: unfinished ? "author" : verdict ? MOVES[verdict] : "gate",
        verdict,
        summary: posted?.description ?? null,
        since: posted?.createdAt ?? null,
      };
    })
    .sort((a, b) => moves.indexOf(a.move) - moves.indexOf(b.move));
}

/** By the head's id, since a PR's last listed commit is not always its head. */
async function readStatuses(github: GitHub, pulls: Position[]): Promise<(Posted | null)[]> {
  const fields = pulls.map(
    (pull) => `p${pull.number}: object(oid: ${JSON.stringify(pull.headRefOid)}) { ... on Commit {
      status { context(name: ${JSON.stringify(contextOf(trunkOf(pull)))}) { state description createdAt } }
    } }`,
  );
  const { repository } = await github.graphql<{
    repository: Record<string, { status: { context: Posted | null } | null } | null> | null;
  }>(
    `query Statuses($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields.join("\n")} } }`,
  );
  return pulls.map(({ number }) => {
    const commit = repository?.[`p${number}`];
    if (commit === undefined) throw incomplete("the statuses");
    return commit?.status?.context ?? null;
  });
}

/** The state decides. Only the description tells the two pending verdicts apart. */
function verdictOf({ state, description }: Posted): Verdict {
  if (state === "SUCCESS") return "promoted";
  if (state === "FAILURE") return "blocked";
  if (state === "ERROR") return "error";
  return /^ready\b/i.test(description ?? "") ? "ready" : "waiting";
}
