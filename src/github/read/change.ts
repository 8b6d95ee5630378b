import { inParts, shared } from "../../base/concurrency.ts";
import type { PathNeed } from "../../git/objects.ts";
import { hasBinaryName, isRegular, namesOf } from "../../snapshot/diff.ts";
import { changeFingerprint } from "../../snapshot/digest.ts";
import { changeParts } from "../../snapshot/parts.ts";
import { ABSENT, PRESENT, readOfNames } from "../../snapshot/reads.ts";
import type { ChangedFile, Need, Read, Side } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { isFault } from "../errors.ts";
import { compare, type Comparison, type PullCommit } from "./compare.ts";
import { Mirror } from "./mirror.ts";
import { downloadBlob, ObjectLoader, readOfObject } from "./objects.ts";
import { confirmListed } from "./trees.ts";

/** More files than these are cheaper through git than through the API. */
const MOST_QUERIED = 350;
const MOST_DOWNLOADED = 2;

/** Reads commits, trees and files: through the API where it gives what git would, and otherwise through git. */
export class ChangeReader {
  readonly #loader: ObjectLoader;
  readonly #mirror: Mirror;
  /** `side:path` of each file that a diff through git has fetched. */
  readonly #fetched = new Set<string>();
  /** The commits of those diffs, whose every tree is at hand. */
  readonly #diffed = new Set<string>();
  readonly #compared = shared((range) => {
    const [base = "", head = ""] = range.split(" ");
    return compare(this.github, base, head).catch((error: unknown) => {
      if (!isFault(error, "missing")) throw error;
    });
  });

  constructor(private readonly github: GitHub) {
    this.#loader = new ObjectLoader(github);
    this.#mirror = new Mirror(github);
  }

  /** For a change that only git will be able to list. */
  prepare(head: string, commits: number): void {
    this.#mirror.prepare(head, commits);
  }

  /** `unscanned` says why some text files have no patch, where git failed and only patches depended on it. */
  async files(comparison: Comparison, onWait?: () => void): Promise<{ files: ChangedFile[]; unscanned?: Error }> {
    const [files, binaries] = await Promise.all([this.#confirmed(comparison), this.#plainBinaries(comparison)]);
    if (files?.every(({ patch, path }) => patch !== null || binaries.has(path))) return { files };
    try {
      const diffed = await this.#mirror.diff(comparison.mergeBase, comparison.head, onWait);
      for (const { path, previousPath = path, before, after, patch } of diffed) {
        if (patch && isRegular(before)) this.#fetched.add(`mergeBase:${previousPath}`);
        if (patch && isRegular(after)) this.#fetched.add(`head:${path}`);
      }
      this.#diffed.add(comparison.mergeBase).add(comparison.head);
      return { files: diffed };
    } catch (error) {
      if (!files || !(error instanceof Error)) throw error;
      return { files, unscanned: error };
    }
  }

  /** Absent for a commit that GitHub no longer has, or that shares no history with the base. */
  async earlier(base: string, { kind, sha }: Extract<Need, { sha: string }>): Promise<Read> {
    const comparison = await this.#compared(`${base} ${sha}`);
    if (!comparison) return ABSENT;
    if (kind === "fingerprint") return { state: "text", text: changeFingerprint(await this.#entries(comparison)) };
    return { state: "text", text: JSON.stringify(changeParts((await this.files(comparison)).files)) };
  }

  /** The commits of an earlier head, as far as GitHub still has them. */
  async commitsOf(base: string, sha: string): Promise<PullCommit[]> {
    return (await this.#compared(`${base} ${sha}`))?.commits() ?? [];
  }

  /** Every path that a comparison changes. */
  async names(comparison: Comparison): Promise<string[]> {
    return (await this.#entries(comparison)).flatMap(namesOf);
  }

  /** The whole list, for when the patches do not matter. */
  async #entries(comparison: Comparison): Promise<ChangedFile[]> {
    return (await this.#confirmed(comparison)) ?? this.#mirror.diff(comparison.mergeBase, comparison.head);
  }

  async paths(commits: Record<Side, string>, needs: PathNeed[]): Promise<Read[]> {
    const local = await this.#answerable(commits, needs);
    return inParts(
      needs,
      (need) => local.has(need),
      (held) => this.#mirror.read(commits, held, true),
      async (rest) =>
        (rest.length <= MOST_QUERIED && (await this.#queried(commits, rest).catch(leaveToGit))) ||
        this.#mirror.read(commits, rest),
    );
  }

  close(): Promise<void> {
    return this.#mirror.discard();
  }

  /** What the mirror can answer with no request: the files that it has fetched, and the paths that its trees lack. */
  async #answerable(commits: Record<Side, string>, needs: PathNeed[]): Promise<Set<PathNeed>> {
    const fetched = new Set(needs.filter(({ side, path }) => this.#fetched.has(`${side}:${path}`)));
    const unsure = needs.filter((need) => !fetched.has(need) && this.#diffed.has(commits[need.side]));
    if (unsure.length === 0) return fetched;
    const questions = unsure.map((need): PathNeed => ({ ...need, kind: "exists" }));
    const answers = await this.#mirror.read(commits, questions, true);
    return new Set([...fetched, ...unsure.filter((_, index) => answers[index]?.state === "absent")]);
  }

  #confirmed(comparison: Comparison): Promise<ChangedFile[] | null> {
    return confirmListed(this.#loader, comparison).catch(leaveToGit);
  }

  /** Git would print no patch for these either. A name alone proves nothing, and GitHub's own test is wider than git's. */
  async #plainBinaries({ listed, mergeBase, head }: Comparison): Promise<Set<string>> {
    const suspects = listed?.filter(({ patch, path }) => patch === null && hasBinaryName(path)) ?? [];
    const objects = await Promise.all(
      suspects.map(({ path, after }) => this.#loader.load(after ? head : mergeBase, path, "binary")),
    ).catch(leaveToGit);
    return new Set(suspects.filter((_, index) => objects?.[index]?.isBinary).map(({ path }) => path));
  }

  async #queried(commits: Record<Side, string>, needs: PathNeed[]): Promise<Read[] | null> {
    const answers = await Promise.all(
      needs.map(async ({ kind, side, path }): Promise<Read | string> => {
        const object = await (kind === "folder"
          ? this.#loader.loadFolder(commits[side], path)
          : this.#loader.load(commits[side], path, kind === "file" ? "text" : "presence"));
        if (!object) return ABSENT;
        if (kind === "folder") return object.entries ? readOfNames(object.entries.map(({ name }) => name)) : ABSENT;
        return kind === "exists" ? PRESENT : (readOfObject(object) ?? object.oid);
      }),
    );
    if (answers.filter((answer) => typeof answer === "string").length > MOST_DOWNLOADED) return null;
    return Promise.all(
      answers.map(async (answer) => (typeof answer === "string" ? downloadBlob(this.github, answer) : answer)),
    );
  }
}

/** A huge folder or file can make a query fail every time. */
function leaveToGit(error: unknown): null {
  if (isFault(error, "transient")) return null;
  throw error;
}
