import { memoize, unique } from "../base/collections.ts";
import { pathMatcher } from "../base/globs.ts";
import type { EvidenceKind, RegistryFile } from "./parse.ts";

export const EVIDENCE_FOLDER = ".review-gate";
/** The script that `init` writes, which fetches the CLI and runs it. */
export const LAUNCHER = ".github/review-gate";

const USUAL_PLACE = /^\.review-gate\/([^/]+)\/(?:(review)\.md|(receipt|assessment|assignment)\.(?:json|ya?ml))$/;
const USUAL_NAMES = {
  review: "review.md",
  receipt: "receipt.json",
  assessment: "assessment.json",
  assignment: "assignment.yml",
};

export interface EvidencePlace {
  kind: EvidenceKind;
  /** The folder's name. A place that the registry adds has none. */
  id?: string;
}

/** Whether a path or a glob begins with the folder that is set apart for evidence. */
export function inEvidenceFolder(path: string): boolean {
  return path.startsWith(`${EVIDENCE_FOLDER}/`);
}

/** Says of a path what evidence it holds, if any. */
export const placesOf = memoize((registry: RegistryFile): ((path: string) => EvidencePlace | undefined) => {
  const isReview = pathMatcher(registry.evidence?.review ?? []);
  const isReceipt = pathMatcher(registry.evidence?.receipt ?? []);
  return (path) => {
    const [, id, review, data] = USUAL_PLACE.exec(path) ?? [];
    if (id !== undefined) return { kind: (review ?? data) as EvidenceKind, id };
    // A wide glob must not turn source code into evidence, which the digest and the scope leave out.
    if (isReview(path) && /\.(?:md|markdown)$/i.test(path)) return { kind: "review" };
    return isReceipt(path) && /\.(?:json|ya?ml)$/i.test(path) ? { kind: "receipt" } : undefined;
  };
});

/** Where a new file of this kind goes: the registry's first place with the id for its `*`, else the usual folder. */
export function newEvidencePath(registry: RegistryFile, kind: EvidenceKind, id: string): string {
  const [glob] = (kind === "review" || kind === "receipt" ? registry.evidence?.[kind] : undefined) ?? [];
  const own = glob?.replaceAll("**/", "").replace("*", () => id);
  return own && !/[*?{[]/.test(own) && placesOf(registry)(own)?.kind === kind
    ? own
    : `${EVIDENCE_FOLDER}/${id}/${USUAL_NAMES[kind]}`;
}

/** Every name that a document of this kind can have in a folder. */
export function documentPaths(id: string, kind: Exclude<EvidenceKind, "review">): string[] {
  return ["yml", "yaml", "json"].map((extension) => `${EVIDENCE_FOLDER}/${id}/${kind}.${extension}`);
}

export function isWorkId(id: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}$/u.test(id) && !id.endsWith(".");
}

/** The ids that a branch stands for: `codex/retry` gives `codex-retry` and `retry`. */
export function idsOfBranch(branch: string | null): string[] {
  const forms = branch === null ? [] : [branch, branch.slice(branch.lastIndexOf("/") + 1)];
  return unique(
    forms.map((form) =>
      form
        .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-")
        .replace(/^[-_.]+/, "")
        .slice(0, 90),
    ),
  ).filter(isWorkId);
}
