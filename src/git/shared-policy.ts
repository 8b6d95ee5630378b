// A shared registry in another repository, read with git and kept for when that cannot be reached.
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { shared } from "../base/concurrency.ts";
import { quote } from "../base/text.ts";
import { remoteFileOf, type RemoteFile } from "../policy/extends.ts";
import { sha256 } from "../snapshot/digest.ts";
import { ABSENT, readOfBytes, TOO_LARGE } from "../snapshot/reads.ts";
import type { Read } from "../snapshot/types.ts";
import { Git, GitError } from "./git.ts";

const FETCH_TIMEOUT_MS = 20_000;
const PUBLIC_SERVER = "https://github.com";

/** Beside this repository on its own server, and so by the same means: SSH, or HTTPS with the user's credentials. */
async function urlOf(git: Git, { owner, repo }: RemoteFile): Promise<string> {
  const origin = await git.attempt(["config", "remote.origin.url"]);
  const [, server] = /^((?:\w+:\/\/|[\w.-]+@).*[/:])[^/:]+\/[^/]+\/?$/.exec(origin ?? "") ?? [];
  return `${process.env.GITHUB_SERVER_URL ? `${process.env.GITHUB_SERVER_URL.replace(/\/$/, "")}/` : (server ?? `${PUBLIC_SERVER}/`)}${owner}/${repo}.git`;
}

/** Git offers the environment's token only to the server that it is for, and only after the user's own helpers. */
function tokenHelper(): string[] {
  const name = ["GH_TOKEN", "GITHUB_TOKEN"].find((each) => process.env[each]);
  const helper = `!f() { test "$1" = get && echo username=x-access-token && echo "password=$${name}"; }; f`;
  return name ? ["-c", `credential.${process.env.GITHUB_SERVER_URL || PUBLIC_SERVER}.helper=${helper}`] : [];
}

/** The objects go to a folder of their own, since this repository may be read-only. Its `insteadOf` still applies. */
async function fetchFile(git: Git, url: string, { path, ref }: RemoteFile): Promise<Read> {
  const folder = await mkdtemp(join(tmpdir(), "review-gate-shared-"));
  const unset = {
    GIT_WORK_TREE: undefined,
    GIT_COMMON_DIR: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_OBJECT_DIRECTORY: undefined,
  };
  const scratch = new Git(folder, { ...unset, GIT_DIR: folder, GIT_TERMINAL_PROMPT: "0" });
  try {
    const [address] = await Promise.all([
      git.text(["ls-remote", "--get-url", url]),
      scratch.text(["init", "--quiet", "--bare", "--template="]),
    ]);
    await scratch.text([...tokenHelper(), "fetch", "--quiet", "--no-tags", "--depth=1", "--", address, ref], {
      timeoutMs: FETCH_TIMEOUT_MS,
    });
    const object = await scratch.object(`FETCH_HEAD:${path}`);
    return !object ? ABSENT : object.bytes ? readOfBytes(object.bytes) : TOO_LARGE;
  } finally {
    await scratch.close();
    await rm(folder, { recursive: true, force: true });
  }
}

async function keep(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.${process.pid}`, text);
  await rename(`${path}.${process.pid}`, path);
}

/** Once for each process, since `history` asks for every merge. */
const readOnce = shared(async (key): Promise<Read> => {
  const [cwd = "", source = ""] = key.split("\0");
  const [git, file] = [new Git(cwd), remoteFileOf(source) as RemoteFile];
  const [url, gitDir] = await Promise.all([urlOf(git, file), git.attempt(["rev-parse", "--git-common-dir"])]);
  // Outside a repository there is nowhere to keep one.
  const copyPath = gitDir && resolve(cwd, gitDir, "review-gate-shared", sha256(source).slice(-32));
  const copy = copyPath ? await readFile(copyPath).then(readOfBytes, () => undefined) : undefined;
  if (copy && /^[0-9a-f]{40,64}$/.test(file.ref)) return copy;
  try {
    const read = await fetchFile(git, url, file);
    // A sandbox may keep .git read-only, which costs only the copy.
    if (copyPath)
      await (read.state === "text" ? keep(copyPath, read.text) : rm(copyPath, { force: true })).catch(() => {});
    return read;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const cause = quote(error.message.replace(/\/\/[^/@\s]*@/g, "//").split("\n")[0] ?? "");
    if (copy) process.stderr.write(`review-gate: using the last copy of ${quote(source)}: ${cause}\n`);
    const reason = `${cause}, and there is no earlier copy. For a private repository, git needs credentials, or \`GH_TOKEN\` with Contents: read on it`;
    return copy ?? { state: "unreadable", cause: "source", reason };
  }
});

export function fetchSharedPolicy({ cwd }: Git, source: string): Promise<Read> {
  return readOnce(`${cwd}\0${source}`);
}
