import { quote, sameLogin } from "../base/text.ts";
import { bodyEvidenceKey } from "../evidence/body.ts";
import type { Change } from "../policy/change.ts";
import type { Actor, PullComment, PullFacts } from "../snapshot/types.ts";

/** Why someone's word does not count. `unknown` means that the gate could not find out. */
export interface Refusal {
  reason: string;
  unknown?: true;
}

export interface CommentCommand {
  name: "promote" | "waive";
  comment: PullComment;
  words: string[];
}

/** The comments that begin with a command. Backticks are dropped, since people copy commands from rendered text. */
export function commentCommandsOf({ comments }: PullFacts): CommentCommand[] {
  return comments.flatMap((comment) => {
    const [first, ...words] = comment.body.replaceAll("`", " ").trim().split(/\s+/);
    const name = first === "/promote" ? "promote" : first === "/waive" ? "waive" : undefined;
    return name && comment.body.trimStart().startsWith("/") ? [{ name, comment, words }] : [];
  });
}

/** Equal times count as "after": GitHub's clock has whole seconds, and doubt must not favour an approval. */
export function atOrAfter(time: string, other: string): boolean {
  return !(Date.parse(time) < Date.parse(other));
}

/** Who may speak for this PR, and whether what they said still applies to it. */
export class Authority {
  constructor(
    private readonly change: Change,
    private readonly pull: PullFacts,
    private readonly context: { repair: boolean; unmarkedBodyCounts: boolean },
  ) {}

  /** The PR's author, or someone who asked the agent for it. */
  isOwner(login: string): boolean {
    return (
      sameLogin(login, this.pull.author?.login) || this.pull.requesters.some((requester) => sameLogin(login, requester))
    );
  }

  refusePerson(actor: Actor | null, byComment: boolean): Refusal | undefined {
    if (!actor) return { reason: "the account no longer exists" };
    if (!actor.isPerson) return { reason: "it is a bot" };
    const { login } = actor;
    const role = sameLogin(login, this.pull.author?.login) ? "they opened this PR" : "they asked the agent for this PR";
    const mayPromoteOwn = this.change.registry.self_promotion?.some((allowed) => sameLogin(allowed, login));
    const needsAdmin = this.isOwner(login) && !(byComment && mayPromoteOwn);
    if (needsAdmin && !(byComment && this.context.repair))
      return { reason: byComment ? `${role}, and are not in \`self_promotion\`` : role };

    const permission = this.change.read.get({ kind: "permission", login });
    if (permission.state === "unreadable")
      return { reason: `their permission could not be read: ${quote(permission.reason)}`, unknown: true };
    const level = permission.state === "text" ? permission.text : "none";
    if (needsAdmin)
      return level === "admin" ? undefined : { reason: `${role}, and only an admin may promote their own repair` };
    return level === "admin" || level === "write" ? undefined : { reason: "they have no write access" };
  }

  /** Whether the base, or the evidence in the description, has changed since that time. */
  refuseTime(time: string): Refusal | undefined {
    const { retargetedAt, bodyVersions } = this.pull;
    if (retargetedAt !== null && atOrAfter(retargetedAt, time)) return { reason: "the base branch has changed since" };
    const firstLater = bodyVersions.findIndex(({ at }, index) => index > 0 && atOrAfter(at, time));
    if (firstLater < 0) return undefined;
    const keyOf = (body: string | null): string => bodyEvidenceKey(body, this.context.unmarkedBodyCounts);
    const [then, now] = [bodyVersions[firstLater - 1]?.body ?? null, keyOf(this.change.snapshot.body)];
    if (keyOf(then) === now && (then !== null || now === keyOf(null))) return undefined;
    return { reason: "the evidence in the description has changed since" };
  }

  /** The cheap tests come first, so that a passer-by's comment costs no request. */
  refuseCommand({ comment }: CommentCommand, sha: string | undefined): Refusal | undefined {
    if (!/^[0-9a-f]{12,64}$/i.test(sha ?? "")) return { reason: "it does not name the head by at least 12 hex digits" };
    if (!this.change.snapshot.head.sha?.startsWith(sha?.toLowerCase() ?? ""))
      return { reason: "it names another commit than the head" };
    if (comment.edited) return { reason: "the comment was edited" };
    return this.refuseTime(comment.createdAt) ?? this.refusePerson(comment.author, true);
  }
}
