// One past merge, put before the gate as the pull request that it was.
import { UserError } from "../base/text.ts";
import { MISSING } from "../evidence/findings.ts";
import { gatherEvidence } from "../evidence/gather.ts";
import { finding } from "../findings/finding.ts";
import { decideOn, decisionNeeds, openChange } from "../gate/evaluate.ts";
import { gateVersion } from "../generated/shipped.ts";
import { authorOf, listCommits, soleStartOf, type Commit } from "../git/commits.ts";
import { diffFiles } from "../git/diff.ts";
import { readPaths } from "../git/objects.ts";
import { mergeBase, type Repository } from "../git/repository.ts";
import type { Change } from "../policy/change.ts";
import type { RuleDefinition } from "../policy/parse.ts";
import { placesOf } from "../policy/places.ts";
import { DEFAULT_REGISTRY_PATH } from "../policy/registry-names.ts";
import { matchRules } from "../policy/requirements.ts";
import { collect } from "../snapshot/collect.ts";
import { newPull } from "../snapshot/pull.ts";
import { Reader } from "../snapshot/reads.ts";
import type { PullFacts, Snapshot, Source } from "../snapshot/types.ts";
import { missesBundles } from "./bundles.ts";
import { loginOf, type Merge } from "./merges.ts";
import type { Judged } from "./summary.ts";

export interface Trial {
  /** The branch that the merges are on. */
  branch: string;
  registryText: string;
  attributesFile?: string;
}

export async function judgeMerge(repository: Repository, merge: Merge, trial: Trial): Promise<Judged> {
  const nothing = {
    merge,
    agent: false,
    exempt: null,
    code_owners: [],
    checks: [],
    rules: [],
    uncovered: [],
    receipts: [],
  };
  let snapshot: Snapshot;
  try {
    snapshot = await collectMerge(repository, merge, trial);
  } catch (error) {
    // One merge whose objects are missing, or that joined two histories, says nothing about the others.
    if (!(error instanceof UserError)) throw error;
    const findings = [
      finding("input/unreadable", error.message, { fix: "Fetch the missing history, if there is any." }),
    ];
    return { ...nothing, outcome: "undecided", findings };
  }
  const { verdict, agent, checks, findings, approvals } = decideOn(snapshot);
  if (
    trial.attributesFile &&
    missesBundles(
      snapshot.files.map(({ path }) => path),
      findings,
    )
  )
    return judgeMerge(repository, merge, { ...trial, attributesFile: undefined });
  const outcome = verdict === "error" ? "undecided" : verdict === "blocked" ? "blocked" : "clear";
  const { change } = openChange(snapshot, new Reader(snapshot.reads));
  if (!change) return { ...nothing, outcome, findings };

  const { requirements, receipts } = gatherEvidence(change);
  const blockers = findings.filter(({ severity }) => severity === "block");
  const hasBlocked = ({ require = [], evidence = [], block }: RuleDefinition): boolean =>
    block !== undefined ||
    checks.some(({ id, state }) => state === "failed" && require.includes(id)) ||
    blockers.some(({ code }) => evidence.some((kind) => code === MISSING[kind]));
  return {
    merge,
    outcome,
    agent: agent.written,
    // An exemption spares nothing where a rule or a finding still asks for a human.
    exempt: approvals.required === 0 ? (approvals.exempt ?? null) : null,
    code_owners: approvals.owned?.map(({ owners }) => owners) ?? [],
    checks: checks.map(({ id }) => id),
    findings,
    rules: requirements.rules.map(({ rule }) => ({
      index: change.registry.rules?.indexOf(rule) ?? -1,
      blocked: hasBlocked(rule),
    })),
    uncovered: uncoveredPaths(change),
    receipts: receipts.map(({ path = "", value }) => ({ path, receipt: value })),
  };
}

/** A rule that asks only for evidence, usually of every path, says nothing about how a path is checked. */
function uncoveredPaths({ registry, files, isGenerated }: Change): string[] {
  const paths = files.map(({ path }) => path).filter((path) => !isGenerated(path) && !placesOf(registry)(path));
  const covered = new Set(
    matchRules(registry, paths)
      .filter(({ rule }) => !rule.evidence || rule.require?.length || (rule.risk ?? rule.approvals ?? rule.approvers))
      .flatMap((matched) => matched.paths),
  );
  return paths.filter((path) => !covered.has(path));
}

/** `collectLocal` would do, but it spends most of its git processes on finding what is already known here. */
async function collectMerge(
  repository: Repository,
  merge: Merge,
  { branch, registryText, attributesFile }: Trial,
): Promise<Snapshot> {
  const { git, gitDir } = repository;
  const { sha, parents, date } = merge.commit;
  const [base = "", side] = parents;
  // An octopus merge has no one head, so all that it brought in is judged as one change.
  const head = side !== undefined && parents.length === 2 ? side : sha;
  const commits = side === undefined ? [merge.commit] : await listCommits(git, ["--reverse", `${base}..${head}`]);
  const start =
    head === sha ? base : (soleStartOf(commits) ?? (await mergeBase(repository, { ref: base, sha: base }, head)));
  const trees = { base, mergeBase: start, head };
  const source: Source = {
    open: async () => ({
      version: 1,
      gateVersion,
      takenAt: date,
      registryPath: DEFAULT_REGISTRY_PATH,
      registryOverride: registryText,
      base: { ref: branch, sha: base },
      mergeBase: start,
      head: { ref: merge.branch, sha: head },
      assumeAgent: false,
      commitMessages: commits.map(({ message }) => message),
      // Git does not record what GitHub verified, so a commit is taken at its word.
      commits: commits.map((commit) => ({ author: authorOf(commit), login: loginOf(commit) ?? null })),
      files: await diffFiles(git, gitDir, start, head, { attributesFile }),
      body: null,
      pull: asOpened(merge, commits[0] ?? merge.commit),
      reads: {},
    }),
    fetch: (wanted) => readPaths(git, trees, wanted),
  };
  return collect(source, decisionNeeds);
}

/** The PR before any CI or review, which git does not record. Its author lets `except_authors` and known agents apply. */
function asOpened({ pull }: Merge, first: Commit): PullFacts | null {
  const login = loginOf(first);
  if (login === undefined) return null;
  return newPull({ number: pull ?? 1, author: { login, isPerson: !login.endsWith("[bot]") } });
}
