import { unique } from "../../base/collections.ts";
import { byText, normalize } from "../../base/text.ts";
import type { ForcePush, PullFacts, PullReview } from "../../snapshot/types.ts";
import type { PullCommit } from "./compare.ts";
import type { Details, ReviewNode } from "./details.ts";
import { actorOf } from "./people.ts";
import type { ListedRun } from "./runs.ts";

export const COMMAND = /^\s*\/(?:promote|waive)/i;
/** GitHub keeps the first version of a description and the latest 99. */
const MOST_KEPT_EDITS = 100;

/** GitHub's times are in whole seconds, so ids break ties. */
export function oldestFirst<T extends { fullDatabaseId: string }>(items: T[], timeOf: (item: T) => string): T[] {
  return items.toSorted((a, b) => byText(timeOf(a), timeOf(b)) || Number(a.fullDatabaseId) - Number(b.fullDatabaseId));
}

/** The facts that need no further request. */
export function plainFacts(
  details: Details,
): Pick<
  PullFacts,
  "draft" | "author" | "labels" | "currentLabels" | "reviews" | "comments" | "retargetedAt" | "bodyVersions"
> {
  const events = details.timelineItems;
  const everLabelled = events.flatMap((event) => (event.__typename === "LabeledEvent" && event.label) || []);
  const retargets = events.filter(
    ({ __typename: type }) => type === "BaseRefChangedEvent" || type === "AutomaticBaseChangeSucceededEvent",
  );
  return {
    draft: details.isDraft,
    author: actorOf(details.author),
    labels: unique([...details.labels, ...everLabelled].map(({ name }) => name)).sort(byText),
    currentLabels: details.labels
      .map(({ name }) => {
        const added = events.filter((event) => event.__typename === "LabeledEvent" && event.label?.name === name);
        return {
          name,
          since:
            added
              .map(({ createdAt }) => createdAt)
              .sort(byText)
              .at(-1) ?? details.createdAt,
        };
      })
      .sort((a, b) => byText(a.name, b.name)),
    reviews: oldestFirst(details.reviews, ({ submittedAt }) => submittedAt).map(reviewOf),
    comments: oldestFirst(details.comments, ({ createdAt }) => createdAt)
      .filter(({ body }) => COMMAND.test(body))
      .map(({ author, body, createdAt, lastEditedAt }) => ({
        author: actorOf(author),
        body,
        createdAt,
        edited: lastEditedAt !== null,
      })),
    retargetedAt:
      retargets
        .map(({ createdAt }) => createdAt)
        .sort(byText)
        .at(-1) ?? null,
    bodyVersions: bodyVersionsOf(details),
  };
}

export function pushersOf({ timelineItems }: Details, commits: PullCommit[]): string[] | undefined {
  if (commits.some(({ makers }) => !makers)) return undefined;
  const forced = timelineItems.flatMap(
    (event) => (event.__typename === "HeadRefForcePushedEvent" && actorOf(event.actor)?.login) || [],
  );
  return unique([...commits.flatMap(({ makers = [] }) => makers), ...forced]).sort(byText);
}

function reviewOf({ author, state, submittedAt, commit, body, lastEditedAt }: ReviewNode): PullReview {
  return {
    author: actorOf(author),
    state: state.toLowerCase() as PullReview["state"],
    submittedAt,
    commit: commit?.oid ?? null,
    // Any writer can edit another's review.
    namedCommits:
      lastEditedAt === null ? unique(body.toLowerCase().match(/\b[0-9a-f]{40}(?:[0-9a-f]{24})?\b/g) ?? []) : [],
  };
}

/** An edit's `diff` is reported to hold the whole text. That is believed only while the last one is the description. */
function bodyVersionsOf({ userContentEdits, createdAt, lastEditedAt, body }: Details): PullFacts["bodyVersions"] {
  if (lastEditedAt === null) return [];
  const isCurrent = (text: string | null): boolean => text !== null && normalize(text) === normalize(body);
  const versions = userContentEdits
    .map(({ editedAt, deletedAt, diff }) => ({ at: editedAt, body: deletedAt ? null : (diff ?? "") }))
    .reverse()
    .sort((a, b) => byText(a.at, b.at) || Number(isCurrent(a.body)) - Number(isCurrent(b.body)));
  const [first] = versions;
  if (!first || !isCurrent(versions.at(-1)?.body ?? null)) {
    return [
      { at: createdAt, body: null },
      { at: lastEditedAt, body },
    ];
  }
  if (versions.length >= MOST_KEPT_EDITS) first.body = null;
  return first.at > createdAt ? [{ at: createdAt, body: null }, ...versions] : versions;
}

/** Only the first force-push after an approval can show what was approved, so only that one costs a request. */
export function forcePushesOf(details: Details, runsOn: (sha: string) => Promise<ListedRun[]>): Promise<ForcePush[]> {
  const pushes = details.timelineItems
    .filter((event) => event.__typename === "HeadRefForcePushedEvent")
    .sort((a, b) => byText(a.createdAt, b.createdAt));
  const afterApproval = new Set(
    details.reviews
      .filter(({ state }) => state === "APPROVED")
      .map(({ submittedAt }) => pushes.find(({ createdAt }) => createdAt >= submittedAt)),
  );
  const isOfThisPull = (run: ListedRun): boolean =>
    run.event === "pull_request" &&
    run.head_branch === details.headRefName &&
    run.head_repository?.full_name === details.headRepository?.nameWithOwner;
  return Promise.all(
    pushes.map(async (push) => {
      const before = push.beforeCommit?.oid ?? null;
      const runs = before && afterApproval.has(push) ? (await runsOn(before)).filter(isOfThisPull) : [];
      const beforeHeadAt = runs.map((run) => run.created_at).sort(byText)[0] ?? null;
      return { at: push.createdAt, before, after: push.afterCommit?.oid ?? null, beforeHeadAt };
    }),
  );
}

/**
 * "Update branch" can move an approval to its merge commit. These are the merges that an approval points at, and those
 * before them, as far back as one that was there when the approval was given.
 */
export async function mergesOf(
  { reviews, timelineItems }: Details,
  commits: PullCommit[],
  pushedAt: (sha: string) => Promise<string | null>,
  replaced: (sha: string) => Promise<PullCommit[]>,
): Promise<NonNullable<PullFacts["merges"]>> {
  const merges = new Map<string, NonNullable<PullFacts["merges"]>[number]>();
  const pushes = timelineItems.filter((event) => event.__typename === "HeadRefForcePushedEvent");
  for (const { state, submittedAt, commit } of reviews) {
    if (state !== "APPROVED") continue;
    const before = pushes
      .filter(({ createdAt }) => createdAt >= submittedAt)
      .sort((a, b) => byText(a.createdAt, b.createdAt))[0]?.beforeCommit?.oid;
    const known = new Map([...commits, ...(before ? await replaced(before) : [])].map((each) => [each.sha, each]));
    for (const start of [commit?.oid, before]) {
      for (let at = known.get(start ?? ""); at && at.parents.length > 1;) {
        const merge = { sha: at.sha, parent: at.parents[0] ?? "", pushedAt: await pushedAt(at.sha) };
        merges.set(merge.sha, merge);
        at = merge.pushedAt !== null && merge.pushedAt < submittedAt ? undefined : known.get(merge.parent);
      }
    }
  }
  return [...merges.values()];
}
