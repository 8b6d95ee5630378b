import { posix } from "node:path";
import { matchCi, matchProgress, type CiMatch } from "../../actions/matching.ts";
import { isUnfinished, resultProgress } from "../../actions/progress.ts";
import type { CurrentCi, CurrentResult } from "../../actions/results.ts";
import { eventsOnHead } from "../../actions/runs.ts";
import { ciSpec, matchingJobs, type CiEntry, type Workflow } from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { finding } from "../../findings/finding.ts";
import type { CheckOutcome } from "../../generated/report.ts";
import type { WorkflowRun } from "../../snapshot/types.ts";
import type { CheckJudgement } from "./judgement.ts";
import type { PullCi } from "./pull-ci.ts";

export const fileOf = ({ workflow }: Pick<WorkflowRun, "workflow">): string => posix.basename(workflow);

export type ShownResult = CheckOutcome["results"][number];

export function shown({ kind, id, name, state, url }: CurrentResult): ShownResult {
  return { name, state, url, ...(kind === "check_run" && { id }) };
}

export function ending({ name, state, run }: Pick<CurrentResult, "name" | "state" | "run">): string {
  const how =
    { failure: "failed", skipped: "was skipped", cancelled: "was cancelled", timed_out: "timed out" }[state] ??
    `ended as ${quote(state)}`;
  return `${quote(name)}${run ? ` in ${quote(fileOf(run))}` : ""} ${how}`;
}

/** A job that is run again sees the PR as it was, labels included, so that may never end such a failure. */
export function fixOfFailure(failures: Pick<CurrentResult, "skippedSince">[]): { fix?: string } {
  const fix =
    "A later run skipped it, which overturns no failure. Run the failed job again, or if it no longer applies, push a commit.";
  return failures.every(({ skippedSince }) => skippedSince) ? { fix } : {};
}

export function judgeCi(id: string, wanted: CiEntry, ci: PullCi | null): CheckJudgement {
  const match = matchCi(wanted, ci ?? { results: [], runs: [], idle: [] });
  const state = matchProgress(match);
  const judged = { kind: "ci", state, results: match.results.map(shown) } as const;
  if (state === "passed")
    return {
      ...judged,
      detail: `${quoteSome(unique(match.results.map(({ name }) => name)))} passed in CI`,
      findings: [],
    };
  const never = ci && match.results.length === 0 && whyNeverComing(wanted, ci);
  if (never) {
    const fix = "Make that workflow run for this PR. If it should not, a maintainer can `/waive` the check.";
    const blocker = finding("check/failed", `The check ${quote(id)} cannot pass: ${never}.`, { check: id, fix });
    return { kind: "ci", state: "failed", detail: never, findings: [blocker] };
  }
  if (state === "pending")
    return { ...judged, detail: ci ? whyPending(match, ci) : `CI will run ${quote(match.name)}`, findings: [] };

  const failures = match.results.filter((result) => resultProgress(result, match.allowSkipped) === "failed");
  const detail =
    failures.slice(0, 3).map(ending).join(", ") + (failures.length > 3 ? ` and ${failures.length - 3} more` : "");
  const onlySkips = failures.every((result) => resultProgress(result, true) === "passed");
  const fix = onlySkips
    ? { fix: "Fix the job that it depends on. If skipping is right here, a maintainer can set `allow_skipped`." }
    : fixOfFailure(failures);
  return {
    ...judged,
    detail,
    findings: [finding("check/failed", `The check ${quote(id)} has not passed: ${detail}.`, { check: id, ...fix })],
  };
}

/** The workflows, on the base or in the PR, that have a job which the entry can match. */
export function workflowsBehind(wanted: CiEntry, { workflows }: PullCi): Workflow[] {
  const file = ciSpec(wanted).workflow;
  const named = workflows.paths.filter((path) => file === undefined || `/${path}`.endsWith(`/${file}`));
  const all = named.flatMap(
    (path) => (workflows.isRemoved(path) ? workflows.on("base", path) : workflows.merged(path)) ?? [],
  );
  return unique(matchingJobs(wanted, all).map(({ workflow }) => workflow));
}

/** Why no result can come, once nothing else is under way. A name that no job has may be another service's to report. */
function whyNeverComing(wanted: CiEntry, ci: PullCi): string | undefined {
  const { pull, workflows, runs } = ci;
  if (pull.fork === undefined || runs.some(isUnfinished)) return undefined;
  const reasons = workflowsBehind(wanted, ci).map((workflow) => {
    const file = quote(fileOf({ workflow: workflow.path }));
    if (workflows.isRemoved(workflow.path)) return `the PR removes ${file}`;
    const isPushOnly = eventsOnHead(workflow).join() === "push" && pull.queueSha === null;
    if (pull.fork && isPushOnly) return `${file} runs on \`push\`, which a fork's branch does not start`;
    return workflows.isDisabled(workflow.path) ? `${file} is disabled` : undefined;
  });
  return reasons.includes(undefined) ? undefined : reasons[0];
}

function whyPending({ name, results, awaited }: CiMatch, ci: PullCi): string {
  const running = results.filter((result) => resultProgress(result, true) === "pending");
  if (running.length > 0) return `${quoteSome(unique(running.map((result) => result.name)))} has not finished`;
  if (results.length > 0) return `${quoteSome(unique(awaited.map(fileOf)))} may still add a match for ${quote(name)}`;
  if (ci.skipMark)
    return `CI has no result for ${quote(name)}, since the last commit says ${quote(ci.skipMark)}: push one that does not`;
  const near = ci.results.find(
    (result) => result.name !== name && result.name.toLowerCase().includes(name.toLowerCase()),
  );
  const hint = near && !ci.runs.some(isUnfinished) ? `, though there is one for ${quote(near.name)}` : "";
  return `CI has no result for ${quote(name)} yet${hint}`;
}

export interface CiOutcome {
  passed: boolean;
  /** How it failed, where the code was at fault and not a skip or a cancellation. */
  failure: string | undefined;
}

/** What a receipt's claim about a check is held against. */
export function ciOutcome(wanted: CiEntry, ci: CurrentCi): CiOutcome {
  const match = matchCi(wanted, ci);
  const failure = match.results.find(({ state }) => ["failure", "error", "timed_out"].includes(state));
  return { passed: matchProgress(match) === "passed", failure: failure && ending(failure) };
}
