import { shorten } from "../../base/text.ts";
import { ONCE, type GitHub } from "../client.ts";
import type { Details } from "../read/details.ts";
import { actorOf } from "../read/people.ts";
import { PASSING_FAULTS, retrying } from "../retry.ts";

const MOST_CHARACTERS = 140;

export interface Status {
  sha: string;
  context: string;
  state: "error" | "failure" | "pending" | "success";
  description: string;
  url: string;
}

/** GitHub refuses a description that holds a character of four bytes. */
function fitted(description: string): string {
  return shorten(description.replace(/[\u{10000}-\u{10ffff}]/gu, "?").replaceAll("`", ""), MOST_CHARACTERS);
}

/** The same words from another account do not count, since a rule may accept only this App's status. */
export function isPosted({ context, state, description }: Status, { results, viewer }: Details): boolean {
  const posted = results
    .filter((node) => node.__typename === "StatusContext")
    .filter((node) => node.context.toLowerCase() === context.toLowerCase());
  return (
    posted.length > 0 &&
    posted.every(
      (node) =>
        node.state.toLowerCase() === state &&
        node.description === fitted(description) &&
        (actorOf(node.creator)?.login === viewer || node.creator?.login === viewer),
    )
  );
}

/** `beforeRetry` may throw, to call off a status that has gone stale during the wait. */
export async function postStatus(github: GitHub, status: Status, beforeRetry?: () => Promise<void>): Promise<void> {
  const { sha, context, state, description, url } = status;
  await retrying(PASSING_FAULTS, async (again) => {
    if (again) await beforeRetry?.();
    await github.octokit.rest.repos.createCommitStatus({
      ...github.where,
      ...ONCE,
      sha,
      context,
      state,
      description: fitted(description),
      target_url: url,
    });
  });
}
