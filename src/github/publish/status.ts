import { shorten } from "../../base/text.ts";
import { ONCE, type GitHub } from "../client.ts";
import type { Details, StatusNode } from "../read/details.ts";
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

/** The status of that context, if it is this token's. A rule may accept only this App's, so another's counts for nothing. */
export function ownStatus(context: string, { results, viewer }: Details): StatusNode | undefined {
  const posted = results
    .filter((node) => node.__typename === "StatusContext")
    .filter((node) => node.context.toLowerCase() === context.toLowerCase());
  const [only] = posted;
  return posted.length === 1 && [actorOf(only?.creator)?.login, only?.creator?.login].includes(viewer)
    ? only
    : undefined;
}

/** Of the link, only a fragment matters: the rest names the run that posted it. */
export function isPosted({ context, state, description, url }: Status, details: Details): boolean {
  const posted = ownStatus(context, details);
  const isLinked = posted?.targetUrl?.endsWith(new URL(url).hash) ?? false;
  return posted?.state.toLowerCase() === state && posted.description === fitted(description) && isLinked;
}

/** `beforeRetry` may throw, to call off a status that has gone stale during the wait. */
export async function postStatus(github: GitHub, status: Status, beforeRetry?: () => Promise<void>): Promise<void> {
  const { sha, context, state, description, url } = status;
  await retrying(PASSING_FAULTS, async (again) => {
    if (again) await beforeRetry?.();
    await github.octokit.rest.repos.createCommitStatus({
      ...github.where,
      request: { ...ONCE.request, essential: state !== "success" },
      sha,
      context,
      state,
      description: fitted(description),
      target_url: url,
    });
  });
}
