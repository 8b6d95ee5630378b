import { groupBy } from "../../base/collections.ts";
import { sameLogin } from "../../base/text.ts";
import type { Approvals, SinceReview } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import { inEvidenceFolder } from "../../policy/places.ts";
import { pathsThatDiffer } from "../../snapshot/parts.ts";
import type { Read } from "../../snapshot/types.ts";
import { commentCommandsOf } from "../authority.ts";
import { reviewedCommit } from "../reviewed-commit.ts";

/** Each costs a comparison. */
const MOST_COMMITS = 3;
const PATHS_KEPT = 100;

export interface EarlierLook {
  commit: string;
  reviewers: string[];
  parts: Read;
}

/** The earlier commits that people last reviewed, the latest first. An approval that still counts needs no new look. */
export function earlierLooks({ snapshot, registry, read }: Change, { counted }: Approvals): EarlierLook[] {
  const { pull, head } = snapshot;
  if (!pull) return [];
  const looks = [
    ...pull.reviews.map((review) => ({
      author: review.author,
      at: review.submittedAt,
      commit: reviewedCommit(review, pull, head.sha),
    })),
    // Those who promote their own PRs have no other way to review them.
    ...commentCommandsOf(pull)
      .filter(({ name, words: [sha = ""] }) => name === "promote" && /^[0-9a-f]{40}$/.test(sha))
      .filter(({ comment }) => registry.self_promotion?.some((login) => sameLogin(login, comment.author?.login)))
      .map(({ comment, words }) => ({ author: comment.author, at: comment.createdAt, commit: words[0] })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));

  const last = new Map<string, string>();
  for (const { author, commit = "" } of looks.reverse())
    if (author?.isPerson && !last.has(author.login)) last.set(author.login, commit);
  const behind = [...last].filter(
    ([login, commit]) => commit && commit !== head.sha && !counted.some((each) => sameLogin(each.login, login)),
  );
  return [...groupBy(behind, ([, commit]) => commit)].slice(0, MOST_COMMITS).map(([commit, group]) => ({
    commit,
    reviewers: group.map(([login]) => login),
    parts: read.optional({ kind: "parts", sha: commit }),
  }));
}

export function sinceReviews(change: Change, approvals: Approvals): SinceReview[] {
  const { pull, head, files } = change.snapshot;
  return earlierLooks(change, approvals).map(({ commit, reviewers, parts }) => {
    const paths = parts.state === "text" ? pathsThatDiffer(parts.text, files) : undefined;
    paths?.sort((a, b) => Number(inEvidenceFolder(a)) - Number(inEvidenceFolder(b)));
    return {
      reviewers,
      commit,
      url: `${pull?.repositoryUrl}/compare/${commit}..${head.sha}`,
      count: paths?.length ?? null,
      paths: paths?.slice(0, PATHS_KEPT) ?? [],
    };
  });
}
