import { groupBy } from "../base/collections.ts";
import { byText, quote, sameLogin } from "../base/text.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Approvals } from "../generated/report.ts";
import type { Change } from "../policy/change.ts";
import { changeFingerprint } from "../snapshot/digest.ts";
import type { PullFacts, PullReview } from "../snapshot/types.ts";
import { commentCommandsOf, type Authority, type Refusal } from "./authority.ts";
import { reviewedCommit } from "./reviewed-commit.ts";

type Counted = Approvals["counted"][number];

export interface Tally extends Pick<Approvals, "counted" | "not_counted"> {
  findings: Finding[];
  /** What could not be read about an approval. It matters only if the others are not enough. */
  doubts: Finding[];
}

export const NO_APPROVALS: Tally = { counted: [], not_counted: [], findings: [], doubts: [] };

/** Goes through each person's last word on the PR. */
export function tallyApprovals(change: Change, pull: PullFacts, authority: Authority): Tally {
  const tally: Tally = { counted: [], not_counted: [], findings: [], doubts: [] };
  const head = change.snapshot.head.sha ?? "";
  const doubt = (login: string, { reason }: Refusal): Finding =>
    finding("approval/unverifiable", `The word of ${quote(login)} could not be weighed: ${reason}.`);
  const refuse = (login: string, via: Counted["via"], refusal: Refusal): void => {
    tally.not_counted.push({ login, via, reason: refusal.reason });
    if (refusal.unknown) tally.doubts.push(doubt(login, refusal));
  };

  const words = [
    ...pull.reviews.map((review) => ({ author: review.author, at: review.submittedAt, review, refusal: undefined })),
    ...commentCommandsOf(pull)
      .filter(({ name }) => name === "promote")
      .map((command) => ({
        author: command.comment.author,
        at: command.comment.createdAt,
        review: undefined,
        refusal: authority.refuseCommand(command, command.words[0]),
      })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || Number(Boolean(a.review)) - Number(Boolean(b.review)));

  for (const theirs of groupBy(words, ({ author }) => author?.login.toLowerCase()).values()) {
    // A /promote that does not count takes nothing back, and clears no request for changes.
    const last = theirs.findLast(({ refusal }) => !refusal);
    const login = theirs[0]?.author?.login ?? "ghost";
    const refusedCommand = theirs.at(-1)?.refusal;
    let outcome: Counted | Refusal | undefined;
    if (last && !last.review)
      outcome = { login, via: "promote", commit: head, carried_over: false, self: authority.isOwner(login) };
    else if (last?.review?.state === "approved") outcome = weighReview(change, pull, authority, last.review);
    else if (last?.review?.state === "dismissed") outcome = { reason: "the review was dismissed" };
    else if (last?.review) {
      const refusal = authority.refusePerson(last.author, false);
      if (!refusal) tally.findings.push(finding("approval/changes-requested", `${quote(login)} requested changes.`));
      else if (refusal.unknown) tally.findings.push(doubt(login, refusal));
    }

    if (outcome && "login" in outcome && !outcome.self) outcome = weighPusher(change, pull, outcome);

    if (outcome && "login" in outcome) tally.counted.push(outcome);
    else if (refusedCommand)
      refuse(login, "promote", {
        ...refusedCommand,
        reason: `their \`/promote\` was not followed: ${refusedCommand.reason}`,
      });
    else if (outcome) refuse(login, last?.review ? "review" : "promote", outcome);
  }
  tally.counted.sort((a, b) => byText(a.login, b.login));
  return tally;
}

function weighPusher({ registry }: Change, { pushers }: PullFacts, approval: Counted): Counted | Refusal {
  const pushed = pushers?.some((login) => sameLogin(login, approval.login));
  if (registry.approvals_by_pushers !== false) return pushed ? { ...approval, pushed } : approval;
  if (pushed === undefined) return { reason: "GitHub did not say who pushed to this PR", unknown: true };
  return pushed ? { reason: "they also pushed to this PR" } : approval;
}

function weighReview(
  { snapshot, files, read }: Change,
  pull: PullFacts,
  authority: Authority,
  review: PullReview,
): Counted | Refusal {
  const outdated = authority.refuseTime(review.submittedAt);
  const commit = reviewedCommit(review, pull, snapshot.head.sha);
  const fingerprint =
    !outdated && review.author?.isPerson && commit !== undefined && commit !== snapshot.head.sha
      ? read.get({ kind: "fingerprint", sha: commit })
      : undefined;
  const refusal = outdated ?? authority.refusePerson(review.author, false);
  if (refusal) return refusal;
  if (commit === undefined) return { reason: "after a force-push, the commit that they reviewed cannot be proved" };
  const earlier = `they approved ${quote(commit.slice(0, 7))}`;
  if (fingerprint && fingerprint.state !== "text")
    return { reason: `${earlier}, which could not be compared with the head` };
  if (fingerprint && fingerprint.text !== changeFingerprint(files))
    return { reason: `${earlier}, and the change is different now` };
  return {
    login: review.author?.login ?? "",
    via: "review",
    commit,
    carried_over: fingerprint !== undefined,
    self: false,
  };
}

/** The lists of approvers from which nobody has approved yet. */
export function missingApprovers(
  { read }: Change,
  lists: readonly string[][],
  counted: readonly Counted[],
): { missing: string[][]; doubts: Finding[] } {
  const doubts: Finding[] = [];
  const missing = lists.filter((list) => {
    if (list.some((approver) => counted.some(({ login }) => sameLogin(approver, login)))) return false;
    const teams = list.filter((approver) => approver.includes("/")).map((team) => team.replace(/^@/, ""));
    const memberships = teams.flatMap((team) =>
      counted.map(({ login }) => ({ team, answer: read.get({ kind: "member", team, login }) })),
    );
    if (memberships.some(({ answer }) => answer.state === "text")) return false;
    for (const { team, answer } of memberships) {
      if (answer.state === "unreadable")
        doubts.push(
          finding(
            "approval/unverifiable",
            `The members of the team ${quote(team)} could not be read: ${quote(answer.reason)}.`,
            { fix: "Reading a team needs an App token with the organization permission Members: read." },
          ),
        );
    }
    return true;
  });
  return { missing, doubts };
}
