import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { mapFew } from "../base/concurrency.ts";
import { quote, UserError } from "../base/text.ts";
import { defaultRegistryFile } from "../generated/shipped.ts";
import { readPaths } from "../git/objects.ts";
import { findBase, type Repository } from "../git/repository.ts";
import { conditionsOf } from "../policy/conditions.ts";
import { parseRegistry } from "../policy/parse.ts";
import { registryNameAmong, registryNames } from "../policy/registry-names.ts";
import { matchRules } from "../policy/requirements.ts";
import { readText, readTextIfAny } from "../workspace/files.ts";
import { wholeRegistry } from "../workspace/whole-registry.ts";
import { withoutBundles } from "./bundles.ts";
import { judgeMerge } from "./judge.ts";
import { listMerges } from "./merges.ts";
import { summarize, type History } from "./summary.ts";

export interface HistoryOptions {
  last: number;
  base?: string;
  registry?: string;
}

const MOST_AT_ONCE = 8;

/** Tries a registry on past merges. `onProgress` hears how many have been judged. */
export async function tryHistory(
  repository: Repository,
  options: HistoryOptions,
  onProgress: (done: number, total: number) => void,
): Promise<History> {
  const base = await findBase(repository, options.base);
  const { path, text, commit } = await chooseRegistry(repository, base.sha, options.registry);
  const parsed = await wholeRegistry(repository.root, parseRegistry(text), commit);
  if (!parsed.ok) {
    const problems = parsed.problems.map(({ line, message, fix }) => `\n  line ${line}: ${message} ${fix}`);
    throw new UserError(`${quote(path ?? "")} is not a valid registry.${problems.join("")}`);
  }

  const merges = base.sha === null ? [] : await listMerges(repository.git, base.sha, options.last);
  // Today's shared file is tried too, whatever each past base held.
  const trial = { branch: base.ref, registryText: JSON.stringify({ ...parsed.value, extends: undefined }) };
  let done = 0;
  const judged = await withoutBundles(parsed.value, (attributesFile) =>
    mapFew(merges, Math.min(availableParallelism() + 2, MOST_AT_ONCE), async (merge) => {
      const result = await judgeMerge(repository, merge, { ...trial, attributesFile });
      onProgress(++done, merges.length);
      return result;
    }),
  );

  const ruleNames = matchRules(parsed.value, []).map(({ name }) => name);
  const hasStaleSquash = judged.some(
    ({ merge, findings }) => merge.kind !== "merge" && findings.some(({ code }) => code === "receipt/stale"),
  );
  const notJudged = [
    merges.length > 0 &&
      "CI results and approvals, which git does not hold. A change that is not blocked still needed both.",
    merges.length > 0 &&
      "PR descriptions and labels: evidence kept there counts as missing, and some agents go unnoticed.",
    parsed.value.rules?.some((rule) => conditionsOf(rule).labels) === true &&
      "Rules for a label, which never apply here.",
    hasStaleSquash && "Whether a squash's stale receipt was stale on its PR: the base may have changed the same files.",
    repository.shallow &&
      merges.length < options.last &&
      "Anything older: this clone is shallow. Run `git fetch --unshallow`.",
  ];
  return {
    base: base.ref,
    registry: path,
    ...summarize(judged, ruleNames),
    not_judged: notJudged.filter((line) => line !== false),
  };
}

/** The given file, else the working tree's, so that an edit can be tried before it is committed, else the base's. */
async function chooseRegistry(
  { git, root, hasWorkTree }: Repository,
  tip: string | null,
  given: string | undefined,
): Promise<{ path: string | null; text: string; commit?: string | null }> {
  if (given !== undefined) return { path: given, text: readText(given) };
  const own = registryNameAmong((name) => hasWorkTree && existsSync(join(root, name)));
  const text = hasWorkTree ? readTextIfAny(join(root, own)) : null;
  if (text !== null) return { path: own, text };
  const names = registryNames();
  const reads = await readPaths(
    git,
    { base: tip },
    names.map((path) => ({ kind: "file", side: "base", path })),
  );
  const path = registryNameAmong((name) => reads[names.indexOf(name)]?.state !== "absent");
  const read = reads[names.indexOf(path)];
  if (read?.state === "unreadable") throw new UserError(`${quote(path)} could not be read: ${read.reason}.`);
  return read?.state === "text"
    ? { path, text: read.text, commit: tip }
    : { path: null, text: JSON.stringify(defaultRegistryFile) };
}
