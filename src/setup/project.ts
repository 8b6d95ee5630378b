import { resolve } from "node:path";
import { isWorkflowPath, readWorkflow, type Workflow } from "../actions/workflows.ts";
import { unique } from "../base/collections.ts";
import { byText, quote, UserError } from "../base/text.ts";
import { defaultBase, openRepository, type Repository } from "../git/repository.ts";
import { isIgnored } from "../git/working-tree.ts";
import { CODE_OWNERS_PATHS, readCodeOwners, type OwnerLine } from "../policy/code-owners.ts";
import { registryNameAmong } from "../policy/registry-names.ts";
import { readTextIfAny } from "../workspace/files.ts";

/** A repository's working tree, as `init` and `doctor` see it. */
export interface Project {
  repository: Repository;
  /** The branch that pull requests target, without a remote's name. */
  branch: string;
  /** Tracked files, and untracked ones that git does not ignore. */
  files: string[];
  workflows: Workflow[];
  read: (path: string) => string | null;
}

export async function openProject(cwd: string, base?: string): Promise<Project> {
  const repository = await openRepository(cwd);
  if (!repository.hasWorkTree) throw new UserError("There is no working tree here. Run the command in a checkout.");
  const [entries, remotes, ref] = await Promise.all([
    repository.git.records(["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"]),
    repository.git.text(["remote"]),
    base ?? defaultBase(repository).then((found) => found.ref),
  ]);
  const remote = remotes.split("\n").find((name) => ref.startsWith(`${name}/`));
  const files = unique(entries.map((entry) => entry.slice(2))).sort(byText);
  const read = (path: string): string | null => {
    const text = readTextIfAny(resolve(repository.root, path));
    // Taken for absent, such a file would be reported missing, or written afresh over the committed one.
    if (text === null && entries.includes(`S ${path}`))
      throw new UserError(`${quote(path)} is outside this sparse checkout. Add it with \`git sparse-checkout add\`.`);
    return text;
  };
  const workflows = files.filter(isWorkflowPath).flatMap((path) => {
    const source = read(path);
    return source === null ? [] : [readWorkflow(path, source)];
  });
  return { repository, branch: remote ? ref.slice(remote.length + 1) : ref, files, workflows, read };
}

/** The registry's path, whether or not there is one yet. */
export function registryPathOf(project: Project, given?: string): string {
  return registryNameAmong((name) => project.read(name) !== null, given);
}

/** Those of the paths that `git add` would pass over. They need not exist. */
export async function ignoredPaths({ repository }: Project, paths: readonly string[]): Promise<string[]> {
  const answers = await Promise.all(paths.map((path) => isIgnored(repository, path)));
  return paths.filter((_path, index) => answers[index]);
}

const OUTSIDE_CI =
  /^(?:\.circleci\/config\.ya?ml|\.buildkite\/.+|\.(?:travis|cirrus|drone|woodpecker)\.ya?ml|\.?appveyor\.yml|azure-pipelines\.ya?ml|Jenkinsfile|\.semaphore\/.+|\.?readthedocs\.ya?ml|(?:\.github\/)?\.?codecov\.ya?ml|netlify\.toml|vercel\.json)$/;

/** A file that configures a service which reports on commits from outside GitHub Actions. */
export function outsideCiFile({ files }: Project): string | undefined {
  return files.find((path) => OUTSIDE_CI.test(path));
}

/** Where evidence goes, for asking git whether it could be committed. */
export const SAMPLE_EVIDENCE = [".review-gate/ID/receipt.json", ".review-gate/ID/review.md"];

export function codeOwnersOf({ read }: Project): { path: string; lines: OwnerLine[] } | undefined {
  const path = CODE_OWNERS_PATHS.find((each) => read(each) !== null);
  return path === undefined ? undefined : { path, lines: readCodeOwners(read(path) ?? "") };
}
