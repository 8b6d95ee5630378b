import { unique } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import { authorOf, listCommits } from "../../git/commits.ts";
import { diffFiles, listFiles } from "../../git/diff.ts";
import { Git, GitError } from "../../git/git.ts";
import { readPaths, SUBMODULE, type PathNeed } from "../../git/objects.ts";
import { temporaryFolder } from "../../git/temporary.ts";
import { holdYoungGeneration } from "../../git/young-generation.ts";
import type { ChangedFile, Read, Side } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { GitHubError } from "../errors.ts";
import { retrying } from "../retry.ts";
import type { Comparison } from "./compare.ts";

const NO_BLOBS = "--filter=blob:none";
const FETCH_TIMEOUT_MS = 240_000;
const MOST_COMMITS_AHEAD = 50;

/**
 * A bare temporary repository, for what the API cannot give. It is made on first use, fetches commits by id without
 * their history, and fetches only the blobs that are read. Nothing is checked out.
 */
export class Mirror {
  #git: Promise<Git> | undefined;
  #folder: ReturnType<typeof temporaryFolder> | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #discarded = false;
  readonly #commits = new Set<string>();

  constructor(private readonly github: GitHub) {}

  /**
   * Fetches a head before its merge base is known. That is a parent of one of the PR's `commits`, and so comes along.
   * Whatever this fails to bring is fetched when it is needed.
   */
  prepare(head: string, commits: number): void {
    void holdYoungGeneration();
    this.#having([], head, async (git) => {
      if (commits > MOST_COMMITS_AHEAD) return;
      await fetchObjects(git, [head], [NO_BLOBS, `--depth=${commits + 1}`]);
      for (const commit of (await git.text(["rev-list", head, "--"])).split("\n")) this.#commits.add(commit);
    }).catch(() => {});
  }

  /** `onWait` hears that the longest wait has begun, in which other work holds nothing up. */
  diff(from: string, to: string, onWait?: () => void): Promise<ChangedFile[]> {
    return this.#having([from, to], to, async (git) => {
      // Left to themselves, both halves of the diff would fetch every blob.
      const [files, held] = await Promise.all([listFiles(git, git.cwd, from, to), heldObjects(git)]);
      const entries = files.flatMap(({ before, after }) => [before, after]);
      const oids = entries.flatMap((entry) => (entry && entry.mode !== SUBMODULE ? entry.oid : []));
      await fetchBlobs(git, oids, held, onWait);
      return diffFiles(git, git.cwd, from, to, { inHalves: true });
    });
  }

  /** What GitHub's comparison says, but for the files. It takes the commits' whole history, so use a mirror of its own. */
  compare(base: string, head: string): Promise<Comparison> {
    return this.#having([], base, async (git) => {
      await fetchObjects(git, [base, head], ["--filter=tree:0"]);
      const [mergeBase, commits] = await Promise.all([
        git.text(["merge-base", base, head]),
        listCommits(git, ["--reverse", `${base}..${head}`]),
      ]);
      const made = commits.map((commit) => ({
        ...commit,
        author: authorOf(commit),
        login: null,
      }));
      return { mergeBase: mergeBase.trim(), head, listed: null, commits: async () => made };
    });
  }

  /** `held` says that a diff has already fetched every blob that these need. */
  read(commits: Record<Side, string>, needs: PathNeed[], held = false): Promise<Read[]> {
    return this.#having(
      needs.map(({ side }) => commits[side]),
      commits.head,
      async (git) => {
        if (!held) await prefetch(git, commits, needs);
        return readPaths(git, commits, needs);
      },
    );
  }

  async discard(): Promise<void> {
    this.#discarded = true;
    await this.#turn;
    const git = await this.#git?.catch(() => undefined);
    await git?.close();
    this.#folder?.remove();
  }

  /** Jobs take turns, since two shallow fetches cannot share a repository. `like` is an id in the right hash format. */
  #having<T>(commits: string[], like: string, job: (git: Git) => Promise<T>): Promise<T> {
    const attempt = async (): Promise<T> => {
      // A read that was under way when another failed may only get here afterwards.
      if (this.#discarded) throw new Error("The run is over.");
      const git = await (this.#git ??= this.#create(like));
      const lacking = unique(commits).filter((commit) => !this.#commits.has(commit));
      try {
        if (lacking.length > 0) await fetchObjects(git, lacking, [NO_BLOBS, "--depth=1"]);
        for (const commit of lacking) this.#commits.add(commit);
        return await job(git);
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        const lasting = /timed out|Authentication failed|could not read Username|error: 40[134]|not found/.test(
          error.message,
        );
        throw new GitHubError(
          lasting ? "rejected" : "transient",
          `This change must be read with git, which needs \`contents: read\`: ${quote(error.message, 400)}.`,
        );
      }
    };
    const result = this.#turn.then(() => retrying(["transient"], attempt));
    this.#turn = result.catch(() => {});
    return result;
  }

  async #create(oid: string): Promise<Git> {
    const { path: dir } = (this.#folder = temporaryFolder(process.env.RUNNER_TEMP || undefined));
    const git = new Git(dir, environment(this.github, dir));
    await git.text(["init", "--quiet", "--bare", "--template=", `--object-format=sha${oid.length === 64 ? 256 : 1}`]);
    return git;
  }
}

function fetchObjects(git: Git, oids: string[], options: string[], onSent?: () => void): Promise<string> {
  const fixed = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--stdin"];
  return git.text(["fetch", ...fixed, ...options, "origin"], {
    input: `${oids.join("\n")}\n`,
    onSent,
    timeoutMs: FETCH_TIMEOUT_MS,
  });
}

/** Left to itself, `cat-file` fetches missing blobs one at a time, and calls one that it fails to fetch missing. */
async function prefetch(git: Git, commits: Record<Side, string>, needs: PathNeed[]): Promise<void> {
  const wanted = new Set(needs.map(({ side, path }) => `${commits[side]}:${path}`));
  const oids = new Set<string>();
  for (const commit of unique(needs.map(({ side }) => commits[side]))) {
    for (const row of (await git.text(["ls-tree", "-r", "-z", commit])).split("\0")) {
      const [, oid, path] = /^\d+ blob (\w+)\t(.*)$/s.exec(row) ?? [];
      if (oid && wanted.has(`${commit}:${path}`)) oids.add(oid);
    }
  }
  await fetchBlobs(git, oids, await heldObjects(git));
}

async function heldObjects(git: Git): Promise<Set<string>> {
  const held = await git.text(["cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"]);
  return new Set(held.split("\n"));
}

async function fetchBlobs(git: Git, oids: Iterable<string>, held: Set<string>, onSent?: () => void): Promise<void> {
  const lacking = unique(oids).filter((oid) => !held.has(oid));
  if (lacking.length > 0) await fetchObjects(git.with(NO_NEGOTIATION), lacking, [NO_BLOBS], onSent);
  else onSent?.();
}

const NO_NEGOTIATION = { GIT_CONFIG_PARAMETERS: "'fetch.negotiationAlgorithm=noop'" };

/** The machine's own git settings stay in force, for the sake of its proxy and certificates. */
function environment(github: GitHub, dir: string): NodeJS.ProcessEnv {
  const url = `${github.repositoryUrl}.git`;
  const settings = [
    ["remote.origin.url", url],
    ["remote.origin.promisor", "true"],
    ["remote.origin.partialCloneFilter", "blob:none"],
    // The token is in no argument and no file. An empty value drops any header configured before.
    [`http.${url}.extraHeader`, ""],
    [`http.${url}.extraHeader`, `Authorization: Basic ${github.basicCredentials}`],
    ["credential.helper", ""],
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", "60"],
    ["protocol.version", "2"],
    ["fetch.recurseSubmodules", "false"],
    ["maintenance.auto", "false"],
    ["core.fsync", "none"],
  ];
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_DIR: dir,
    GIT_WORK_TREE: undefined,
    GIT_COMMON_DIR: undefined,
    GIT_OBJECT_DIRECTORY: undefined,
    GIT_NO_LAZY_FETCH: undefined,
    GIT_ASKPASS: "",
    GIT_TERMINAL_PROMPT: "0",
    GIT_CONFIG_COUNT: String(first + settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${first + index}`, key],
        [`GIT_CONFIG_VALUE_${first + index}`, value],
      ]),
    ),
  };
}
