import { contextOf, isGateContext } from "../actions/gate-names.ts";
import { unique } from "../base/collections.ts";
import { messageOf } from "../base/text.ts";
import { Sparing } from "../github/budget.ts";
import { ESSENTIAL, type GitHub } from "../github/client.ts";
import { postStatus } from "../github/publish/status.ts";
import { allItems } from "../github/read/paging.ts";
import { escapeMessage } from "../render/escape.ts";
import { SPARING } from "./standing.ts";
import type { Wake } from "./wake.ts";

interface Poster {
  github: GitHub;
  runUrl: string;
}

export function failureMarkdown(error: unknown): string {
  return `### Review gate: error\n\nThe gate could not decide, and a maintainer must look. ${escapeMessage(messageOf(error))}\n`;
}

/** Returns what went wrong in posting it, if anything. */
export async function postError(
  { github, runUrl }: Poster,
  { sha, context }: { sha: string; context: string },
  cause: unknown,
): Promise<string[]> {
  try {
    const url = cause instanceof Sparing ? `${runUrl}#${SPARING}` : runUrl;
    await postStatus(github, { sha, context, state: "error", description: `error: ${messageOf(cause)}`, url });
    return [];
  } catch (error) {
    return [`The error status was not posted, so any earlier status still stands. ${messageOf(error)}`];
  }
}

/** For a run that failed before it found its PRs. GraphQL has just failed, so this asks REST and the event. */
export async function postErrorBlind(poster: Poster, wake: Wake, cause: unknown): Promise<string[]> {
  const { github } = poster;
  const pull =
    wake.number === undefined
      ? undefined
      : await github.octokit.rest.pulls.get({ ...github.where, ...ESSENTIAL, pull_number: wake.number }).then(
          ({ data }) => (data.state === "open" ? data : undefined),
          () => undefined,
        );
  const sha = pull?.head.sha ?? wake.sha;
  if (!sha) return [];
  const posted = await gateContextsOn(github, sha).catch(() => []);
  const contexts =
    posted.length > 0 ? posted : (pull ? [pull.base.ref] : (wake.likely ?? []).map(({ base }) => base)).map(contextOf);
  return (await Promise.all(unique(contexts).map((context) => postError(poster, { sha, context }, cause)))).flat();
}

async function gateContextsOn(github: GitHub, ref: string): Promise<string[]> {
  const statuses = await allItems("statuses", async (paging) => {
    const { data } = await github.octokit.rest.repos.getCombinedStatusForRef({
      ...github.where,
      ...ESSENTIAL,
      ...paging,
      ref,
    });
    return { total: data.total_count, items: data.statuses };
  });
  return statuses.map(({ context }) => context).filter(isGateContext);
}
