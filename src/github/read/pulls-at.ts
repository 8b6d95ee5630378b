// From a commit to the PRs whose head it is, at a cost that does not grow with the number of open PRs.
import { isGateContext } from "../../actions/gate-names.ts";
import { unique } from "../../base/collections.ts";
import type { GitHub } from "../client.ts";
import { incomplete } from "../errors.ts";
import { listOpen, morePulls } from "./open-pulls.ts";
import type { Page } from "./paging.ts";
import { POSITION, type Position } from "./pins.ts";
import { listRuns } from "./runs.ts";

const isOpenAt = ({ state, headRefOid }: Position, sha: string): boolean => state === "OPEN" && headRefOid === sha;
const isHere = ({ owner, repo }: GitHub, url: string): boolean =>
  url.toLowerCase().endsWith(`/${owner}/${repo}`.toLowerCase());

/** The other open PRs with this head. Nearly every one has left a run on it, which names its branch, and its number unless it is a fork's. */
export async function morePullsAt(github: GitHub, known: readonly Position[], sha: string): Promise<Position[]> {
  const runs = await listRuns(github, sha, { withPulls: true });
  const numbers = runs.flatMap((run) => run.pull_requests ?? []).filter(({ base }) => isHere(github, base.repo.url));
  const own = known.filter(({ headRefOid }) => headRefOid === sha);
  const origins = unique(
    runs
      .filter(({ event }) => event.startsWith("pull_request"))
      .map((run) => `${run.head_branch} ${run.head_repository?.full_name}`),
  );
  const branches = origins.map((origin) => origin.split(" ")[0] ?? "");
  const unexplained = branches.filter(
    (branch) =>
      branches.filter((each) => each === branch).length >
      own.filter(({ headRefName }) => headRefName === branch).length,
  );
  const hasTrail =
    own.length + numbers.length + origins.length > 0 || runs.some(({ event }) => event === "merge_group");
  const pulls = hasTrail
    ? await morePulls(
        github,
        known,
        numbers.map(({ number }) => number),
        unexplained,
      )
    : await pullsWithoutRuns(github, sha);
  return pulls.filter((pull) => isOpenAt(pull, sha) && !known.some(({ number }) => number === pull.number));
}

interface Linked {
  status: { contexts: { context: string }[] } | null;
  associatedPullRequests: Pick<Page<Position & { url: string }>, "nodes"> | null;
}

/** GitHub links a commit to its PRs, unless it is a fork's. Only a verdict that may be out of date is worth the whole list. */
async function pullsWithoutRuns(github: GitHub, sha: string): Promise<Position[]> {
  const { repository } = await github.graphql<{ repository: { commit: Linked | null } | null }>(
    `query Linked($owner: String!, $repo: String!, $sha: GitObjectID!) {
      repository(owner: $owner, name: $repo) { commit: object(oid: $sha) { ... on Commit {
        status { contexts { context } }
        associatedPullRequests(first: 100) { nodes { ${POSITION} url } }
      } } }
    }`,
    { sha },
  );
  if (repository?.commit?.status === undefined) throw incomplete("the commit's PRs");
  const { status, associatedPullRequests } = repository.commit;
  // Where this repository is itself a fork, its PRs to others are linked too.
  const linked = (associatedPullRequests?.nodes ?? [])
    .filter((pull) => pull !== null)
    .filter((pull) => isOpenAt(pull, sha) && isHere(github, pull.url.replace(/\/pull\/\d+$/, "")));
  const isJudged = status?.contexts.some(({ context }) => isGateContext(context));
  return linked.length === 0 && isJudged ? (await listOpen(github)).open : linked;
}
