import type { PullFacts } from "./types.ts";

/** A PR on which nothing has happened, but for the facts given. */
export function newPull(facts: Partial<PullFacts>): PullFacts {
  return {
    number: 1,
    url: "",
    repositoryUrl: "",
    draft: false,
    author: null,
    requesters: [],
    labels: [],
    reviews: [],
    comments: [],
    forcePushes: [],
    retargetedAt: null,
    bodyVersions: [],
    queueSha: null,
    ci: [],
    runs: [],
    ...facts,
  };
}
