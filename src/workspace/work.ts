import { existsSync } from "node:fs";
import { join } from "node:path";
import { isFinished } from "../evidence/assignment.ts";
import { attachmentsOf } from "../evidence/attachments.ts";
import { gatherEvidence, type Evidence } from "../evidence/gather.ts";
import { documentPaths, idsOfBranch, isWorkId, newEvidencePath } from "../policy/places.ts";
import type { Change } from "../policy/change.ts";
import { needs, openChange } from "../gate/evaluate.ts";
import type { Finding } from "../findings/finding.ts";
import type { Repository } from "../git/repository.ts";
import { collectLocal, type LocalChange } from "../git/source.ts";
import { isIgnored } from "../git/working-tree.ts";
import { unique } from "../base/collections.ts";
import { quote, quoteSome, UserError } from "../base/text.ts";
import { paintFor } from "../render/paint.ts";
import { findingLines } from "../render/text.ts";
import { Reader } from "../snapshot/reads.ts";

/** One piece of work in the working tree, as `run`, `draft` and `dispatch` see it. */
export interface Work {
  repository: Repository;
  id: string;
  change: Change;
  evidence: Evidence;
}

export async function openWork(repository: Repository, local: LocalChange, id: string | undefined): Promise<Work> {
  if (id !== undefined && !isWorkId(id)) {
    throw new UserError(
      `${quote(id)} is not an id. An id names a folder in .review-gate: letters, digits, \`.\`, \`_\` and \`-\`.`,
    );
  }
  const snapshot = await collectLocal(repository, { ...local, assumeAgent: true, workId: id }, needs);
  const { loaded, change } = openChange(snapshot, new Reader(snapshot.reads));
  if (!change) throw refusal("The registry cannot be used.", loaded.findings);
  const evidence = gatherEvidence(change);
  const broken = evidence.findings.filter(({ code }) => code === "scope/invalid-assignment");
  if (broken.length > 0) throw refusal("The assignment cannot be used.", broken);
  return { repository, id: id ?? defaultId(change, evidence), change, evidence };
}

export function refusal(reason: string, findings: readonly Finding[]): UserError {
  return new UserError([reason, ...findingLines(findings, paintFor(false))].join("\n"));
}

/** The folder that this change has begun, else its assignment's, else one named after the branch. */
function defaultId(change: Change, { assignments }: Evidence): string {
  const { head, mergeBase } = change.snapshot;
  const ofBranch = idsOfBranch(head.ref);
  const begun = unique(
    attachmentsOf(change).all.flatMap(({ id, kind, file }) =>
      id && kind !== "assignment" && file.status === "added" ? id : [],
    ),
  );
  const candidates =
    begun.length > 0 ? begun : unique(assignments.map(({ id }) => id)).filter((id) => !isFinished(change, id));
  const chosen = candidates.length === 1 ? candidates[0] : candidates.find((id) => ofBranch.includes(id));
  if (chosen !== undefined) return chosen;
  if (candidates.length > 1)
    throw new UserError(
      `This change has several folders in .review-gate: ${quoteSome(candidates, 10)}. Name one as the ID.`,
    );

  // A name that other work has used, or will, gets the base commit added, so that PRs never share a folder.
  const [name] = ofBranch;
  const isShared =
    name === undefined || `/${change.snapshot.base.ref}`.endsWith(`/${head.ref}`) || isFinished(change, name);
  return isShared ? `${name ?? "work"}-${mergeBase?.slice(0, 7) ?? "first"}` : name;
}

/** Where this work keeps a document: the file that it has already, else the place for a new one. */
export function pathOf({ repository, id, change }: Work, kind: "review" | "receipt" | "assessment"): string {
  const fresh = newEvidencePath(change.registry, kind, id);
  const own = attachmentsOf(change).all.filter(
    (each) => each.kind === kind && (each.id === id || (each.id === undefined && each.file.status === "added")),
  );
  const candidates = [
    fresh,
    ...own.map(({ file }) => file.path),
    ...(kind === "review" ? [] : documentPaths(id, kind)),
  ];
  return candidates.find((path) => existsSync(join(repository.root, path))) ?? fresh;
}

/** Evidence that git ignores would never reach the PR. */
export async function refuseIgnored({ repository }: Work, path: string): Promise<void> {
  if (!(await isIgnored(repository, path))) return;
  throw new UserError(
    `git ignores ${quote(path)}, so it would never reach the PR. Stop ignoring it, or use \`--print\` and put the text in the PR's description.`,
  );
}
