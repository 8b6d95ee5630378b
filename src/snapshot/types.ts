import type { Read, Snapshot } from "../generated/snapshot.ts";

export type {
  Actor,
  Authorship,
  ChangedFile,
  CiResult,
  Entry,
  ForcePush,
  PullComment,
  PullFacts,
  PullReview,
  Read,
  Snapshot,
  WorkflowRun,
} from "../generated/snapshot.ts";

/** `base` is the tip of the base branch, which holds authority. `mergeBase` is what the diff starts from. `default` is the tip of the default branch. */
export type Side = "base" | "mergeBase" | "head" | "default";

/** The commit or tree of each side. Nothing is on a side that has none. */
export type Sides = Partial<Record<Side, string | null>>;

/** Something a rule asked for. Each comment says what the text of its Read is. */
export type Need =
  /** The file's content. A folder or a submodule is absent. */
  | { kind: "file"; side: Side; path: string }
  /** Empty, if a file or folder is at that path. */
  | { kind: "exists"; side: Side; path: string }
  /** The names in the folder, a line each. */
  | { kind: "folder"; side: Side; path: string }
  /** admin, write, read or none. */
  | { kind: "permission"; login: string }
  /** Empty, if the login is an active member of the `org/slug` team. A team that cannot be seen is unreadable. */
  | { kind: "member"; team: string; login: string }
  /** `changeFingerprint` of that commit's change against its merge base with the base's tip. */
  | { kind: "fingerprint"; sha: string }
  /** `changeParts` of that same change, as JSON. */
  | { kind: "parts"; sha: string }
  /** Why the check run with that id failed, as JSON. */
  | { kind: "failure"; id: number }
  /** A shared registry in another repository, as `owner/repository/path@ref`. */
  | { kind: "shared"; source: string }
  /** The paths of the workflows that are switched off, a line each. */
  | { kind: "disabled" };

export interface Source {
  /** The change itself. It may already hold reads. */
  open(): Promise<Snapshot>;
  /** One Read for each Need, in order, from the commits that `open` pinned. */
  fetch(needs: Need[]): Promise<Read[]>;
}
