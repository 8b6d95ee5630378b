// Which folder in .review-gate is this work's.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { unique } from "../base/collections.ts";
import { quoteSome, UserError } from "../base/text.ts";
import { isFinished } from "../evidence/assignment.ts";
import { attachmentsOf, type Attachment } from "../evidence/attachments.ts";
import type { Evidence } from "../evidence/gather.ts";
import type { Repository } from "../git/repository.ts";
import type { Change } from "../policy/change.ts";
import { documentPaths, EVIDENCE_FOLDER, idsOfBranch, placesOf } from "../policy/places.ts";

function begunIn(change: Change): Attachment[] {
  return attachmentsOf(change).all.filter(
    ({ kind, file }) => kind !== "assignment" && (kind !== "review" || file.status !== "modified"),
  );
}

/** The id that a file is named after, wherever the registry keeps it. */
function nameOf({ id, file }: Attachment): string {
  return id ?? posix.parse(file.path).name;
}

function isNamedAfter(name: string, branch: string | null): boolean {
  return idsOfBranch(branch).some((id) => [name, name.replace(/-[0-9a-f]{7}$/, "")].includes(id));
}

/** The change's evidence files that another branch holds, and that were written on it or are named after it. */
export async function foreignEvidence(
  { git }: Repository,
  change: Change,
  { receipts }: Evidence,
): Promise<Set<string>> {
  const branch = change.snapshot.head.ref;
  const begun = begunIn(change);
  const writtenOn = (name: string): string | undefined =>
    receipts.find(({ path }) => begun.some((each) => each.file.path === path && nameOf(each) === name))?.value.ran_on
      ?.branch;
  const belongsTo = (name: string, candidate: string | null): boolean =>
    writtenOn(name) === undefined ? isNamedAfter(name, candidate) : writtenOn(name) === candidate;
  const doubtful = begun.filter((each) => !belongsTo(nameOf(each), branch));
  // A detached HEAD is as likely that very branch, checked out by a tool.
  if (branch === null || doubtful.length === 0) return new Set();

  const refs = (await git.text(["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"])).split("\n");
  const held = await Promise.all(
    doubtful.flatMap((each) =>
      refs
        .filter((ref) => belongsTo(nameOf(each), ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "")))
        .map(async (ref) => ((await git.object(`${ref}:${each.file.path}`)) ? nameOf(each) : undefined)),
    ),
  );
  return new Set(begun.filter((each) => held.includes(nameOf(each))).map(({ file }) => file.path));
}

/** The folder that this change has begun, else its assignment's, else one named after the branch. */
export function defaultId(
  { root }: Repository,
  change: Change,
  { assignments }: Evidence,
  foreign: ReadonlySet<string>,
): string {
  const { head, base, mergeBase } = change.snapshot;
  const ofBranch = idsOfBranch(head.ref);
  const taken = [...foreign].map((path) => placesOf(change.registry)(path)?.id);
  const begun = unique(begunIn(change).flatMap(({ id }) => (id && !taken.includes(id) ? id : [])));
  const assigned = unique(assignments.map(({ id }) => id)).filter(
    (id) => !taken.includes(id) && !isFinished(change, id),
  );
  const candidates = begun.length > 0 ? begun : assigned;
  const chosen = candidates.length === 1 ? candidates[0] : candidates.find((id) => isNamedAfter(id, head.ref));
  if (chosen !== undefined) return chosen;
  if (candidates.length > 1)
    throw new UserError(
      `This change has several folders in .review-gate: ${quoteSome(candidates, 10)}. Name one as the ID.`,
    );

  // A name that other work has used, or will, gets the base commit added, so that PRs never share a folder.
  const [name] = ofBranch;
  // A merged receipt that says it is unfinished is there to be taken up again. A merged review alone is not.
  const holds = (paths: string[]): boolean => paths.some((path) => existsSync(join(root, path)));
  const isUsed = (id: string): boolean =>
    isFinished(change, id) || (holds([`${EVIDENCE_FOLDER}/${id}/review.md`]) && !holds(documentPaths(id, "receipt")));
  const isShared =
    name === undefined || `/${base.ref}`.endsWith(`/${head.ref}`) || taken.includes(name) || isUsed(name);
  return isShared ? `${name ?? "work"}-${mergeBase?.slice(0, 7) ?? "first"}` : name;
}
