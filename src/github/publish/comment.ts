import { ONCE, type GitHub } from "../client.ts";
import { isFault } from "../errors.ts";
import { COMMENT_MARKER } from "../../actions/gate-names.ts";
import { readList, type CommentNode, type Details } from "../read/details.ts";
import { oldestFirst } from "../read/facts.ts";
import { PASSING_FAULTS, retrying } from "../retry.ts";
import { essenceOf } from "./checklist.ts";

function ownAmong(comments: CommentNode[]): CommentNode[] {
  const own = comments.filter(({ viewerDidAuthor, body }) => viewerDidAuthor && body.startsWith(COMMENT_MARKER));
  return oldestFirst(own, ({ createdAt }) => createdAt);
}

/** Brings the gate's one comment up to date. With `mayCreate` it also starts one. */
export async function syncComment(github: GitHub, pull: Details, markdown: string, mayCreate: boolean): Promise<void> {
  const { issues } = github.octokit.rest;
  const body = `${COMMENT_MARKER}\n${markdown}`;
  const idOf = ({ fullDatabaseId }: CommentNode): { comment_id: number } => ({ comment_id: Number(fullDatabaseId) });

  await retrying(PASSING_FAULTS, async (again) => {
    // A comment whose answer was lost may be there all the same.
    const [kept, ...extra] = ownAmong(again ? await readList(github, pull.number, "comments") : pull.comments);
    if (!kept) {
      if (mayCreate) await issues.createComment({ ...github.where, ...ONCE, issue_number: pull.number, body });
    } else if (essenceOf(kept.body) !== essenceOf(body)) {
      await issues.updateComment({ ...github.where, ...ONCE, ...idOf(kept), body });
    }
    // Two runs that start together can each make one.
    for (const comment of extra) {
      await issues.deleteComment({ ...github.where, ...ONCE, ...idOf(comment) }).catch((error: unknown) => {
        if (!isFault(error, "missing")) throw error;
      });
    }
  });
}
