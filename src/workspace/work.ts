import { existsSync } from "node:fs";
import { join } from "node:path";
import { attachmentsOf } from "../evidence/attachments.ts";
import { gatherEvidence, type Evidence } from "../evidence/gather.ts";
import { documentPaths, isWorkId, newEvidencePath } from "../policy/places.ts";
import type { Change } from "../policy/change.ts";
import { decisionNeeds, openChange } from "../gate/evaluate.ts";
import type { Finding } from "../findings/finding.ts";
import type { Repository } from "../git/repository.ts";
import { collectLocal, type LocalChange } from "../git/source.ts";
import { isIgnored } from "../git/working-tree.ts";
import { quote, UserError } from "../base/text.ts";
import { paintFor } from "../render/paint.ts";
import { findingLines } from "../render/text.ts";
import { Reader } from "../snapshot/reads.ts";
import { defaultId, foreignEvidence } from "./work-id.ts";

/** One piece of work in the working tree, as `run`, `draft` and `dispatch` see it. */
export interface Work {
  repository: Repository;
  id: string;
  /** What it was opened with. */
  local: LocalChange;
  change: Change;
  evidence: Evidence;
  /** The evidence files that belong to an unmerged branch which this one was cut from. */
  foreign: Set<string>;
}

export async function openWork(
  repository: Repository,
  local: LocalChange,
  id: string | undefined,
  settledId = id,
): Promise<Work> {
  if (id !== undefined && !isWorkId(id)) {
    throw new UserError(
      `${quote(id)} is not an id. An id names a folder in .review-gate: letters, digits, \`.\`, \`_\` and \`-\`.`,
    );
  }
  const snapshot = await collectLocal(repository, { ...local, assumeAgent: true, workId: id }, decisionNeeds);
  const { loaded, change } = openChange(snapshot, new Reader(snapshot.reads));
  if (!change) throw refusal("The registry cannot be used.", loaded.findings);
  const evidence = gatherEvidence(change);
  const broken = evidence.findings.filter(({ code }) => code === "scope/invalid-assignment");
  if (broken.length > 0) throw refusal("The assignment cannot be used.", broken);
  const foreign = await foreignEvidence(repository, change, evidence);
  return {
    repository,
    id: settledId ?? defaultId(repository, change, evidence, foreign),
    local,
    change,
    evidence,
    foreign,
  };
}

/** The same work as the tree now has it. */
export async function reopenWork({ repository, local, id, change }: Work): Promise<Work> {
  const { workId } = change.snapshot;
  return { ...(await openWork(repository, { ...local, warn: undefined }, workId, id)), local };
}

export function refusal(reason: string, findings: readonly Finding[]): UserError {
  return new UserError([reason, ...findingLines(findings, paintFor(false))].join("\n"));
}

/** Where this work keeps a document: the file that it has already, else the place for a new one. */
export function pathOf({ repository, id, change, foreign }: Work, kind: "review" | "receipt" | "assessment"): string {
  const fresh = newEvidencePath(change.registry, kind, id);
  const own = attachmentsOf(change).all.filter(
    (each) =>
      each.kind === kind &&
      (each.id === id || (each.id === undefined && each.file.status === "added" && !foreign.has(each.file.path))),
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
