// The CI that no required check matches.
import type { MissingCi } from "../../actions/expected.ts";
import { isGateJob } from "../../actions/gate-jobs.ts";
import { UNRELATED_EVENTS } from "../../actions/gate-names.ts";
import { matchCi } from "../../actions/matching.ts";
import {
  hasFailed,
  isHeld,
  isSkip,
  isUnfinished,
  progressOf,
  resultProgress,
  worstProgress,
  type Progress,
} from "../../actions/progress.ts";
import { canBeNamed } from "../../actions/pull-workflows.ts";
import type { CurrentResult } from "../../actions/results.ts";
import { ciSpec, triggerOf } from "../../actions/workflows.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import { finding, unreadableFinding, type Finding } from "../../findings/finding.ts";
import type { CheckOutcome } from "../../generated/report.ts";
import { requiresAllCi, type RegistryFile } from "../../policy/parse.ts";
import type { RequiredCheck } from "../../policy/requirements.ts";
import type { WorkflowRun } from "../../snapshot/types.ts";
import { ending, fileOf, fixOfFailure, shown, workflowsBehind, type ShownResult } from "./ci.ts";
import { outcomeOf } from "./judgement.ts";
import type { PullCi } from "./pull-ci.ts";

/** The id of the one row that stands for all of it. */
export const OTHER_CHECKS = "other_checks";
/** The state of a result that is due and has not been reported. */
export const EXPECTED = "expected";

export interface OtherCi {
  /** Where it is required, each name is a check of its own, so that a waiver covers that name and no other. */
  outcomes: CheckOutcome[];
  findings: Finding[];
  noneRan: boolean;
}

interface Other {
  result: ShownResult;
  run?: WorkflowRun;
  skippedSince?: true;
  progress: Progress;
}

export function judgeOtherCi(registry: RegistryFile, required: readonly RequiredCheck[], ci: PullCi): OtherCi {
  const entries = required.flatMap(({ definition }) => definition.ci ?? []);
  const matches = entries.map((entry) => ({ entry, results: matchCi(entry, ci).results }));
  const named = new Set(matches.flatMap(({ results }) => results));
  const isRelated = (run: WorkflowRun | undefined): boolean => !run || !UNRELATED_EVENTS.includes(run.event);
  const unnamed = ci.results.filter(
    (result) => !named.has(result) && (result.isJob === false || isRelated(result.run)),
  );
  const aside = unnamed.filter(ci.notCi.result);
  const allowed = unnamed.filter((result) => !aside.includes(result) && hasFailed(result) && mayFail(result, ci));
  const runs = ci.runs.filter((run) => isRelated(run) && !ci.notCi.workflow(run.workflow));
  // A required check that was skipped has a blocker of its own.
  const isRefused = ({ workflow, skipped }: MissingCi): boolean =>
    entries.some(
      (entry) =>
        !ciSpec(entry).allow_skipped &&
        matchCi(entry, ci).results.some(({ name, run }) => name === skipped && run?.workflow === workflow.path),
    );
  const missing = ci.missing.filter((each) => !isRefused(each));

  const others: Other[] = [
    ...unnamed
      .filter((result) => !aside.includes(result))
      .map((result) => ({
        result: shown(result),
        skippedSince: result.skippedSince,
        run: result.isJob === false ? undefined : result.run,
        progress: allowed.includes(result) ? progressOf(result.run?.state ?? "", true) : resultProgress(result, true),
      })),
    ...runs
      .filter((run) => progressOf(run.state, true) !== "passed" && !isExplained(run, ci))
      .map((run) => ({
        result: { name: fileOf(run), state: run.state, url: run.url },
        progress: progressOf(run.state, true),
      })),
    ...missing.map(({ workflow, skipped }): Other => ({
      result: { name: skipped ?? fileOf({ workflow: workflow.path }), state: EXPECTED, url: null },
      progress: "pending",
    })),
  ];

  const isRequired = requiresAllCi(registry);
  const unanswered = matches.filter(({ results }) => results.length === 0);
  const isNeeded = (run: WorkflowRun): boolean =>
    unanswered.some(({ entry }) => workflowsBehind(entry, ci).some(({ path }) => path === run.workflow));
  const held = unique([...runs.filter(isHeld), ...ci.idle.filter(isNeeded)].map(fileOf));
  const noisy = [
    ...aside,
    ...ci.runs
      .filter((run) => ci.notCi.workflow(run.workflow) && !aside.some((each) => each.run === run))
      .map((run) => ({ name: fileOf(run), state: run.state })),
  ].filter(({ state }) => progressOf(state, true) !== "passed");
  // A failure says enough of what it kept from running. That is still awaited, should the failure be waived.
  const isBehindFailure = ({ workflow, skipped }: MissingCi): boolean =>
    skipped !== undefined &&
    ci.results.some(
      (each) =>
        each.run?.workflow === workflow.path && hasFailed(each) && !aside.includes(each) && !allowed.includes(each),
    );
  const { unreadable } = ci.workflows;
  const findings = [
    ...others
      .filter(({ progress }) => progress === "failed")
      .map(({ result, run, skippedSince }) =>
        isRequired
          ? finding("check/other-failed", `${ending({ ...result, run })}. All CI must pass here.`, {
              severity: "block",
              check: result.name,
              ...fixOfFailure([{ skippedSince }]),
            })
          : finding("check/other-failed", `${ending({ ...result, run })}. No rule requires it.`),
      ),
    ...missing.filter((each) => !isBehindFailure(each)).map((each) => notStarted(each, ci)),
    ...(held.length > 0
      ? [finding("check/needs-release", `${quoteSome(held)} will not start until a maintainer approves the run.`)]
      : []),
    ...allowed
      .filter(({ run }) => run?.state === "success")
      .map((result) => finding("check/allowed-failure", `${ending(result)}, which its workflow allows.`)),
    ...noisy.map(({ name, state }) =>
      finding("check/not-ci", `${quote(name)} reports ${quote(state)}. It is not CI, so it holds nothing up.`),
    ),
    ...(unreadable ? [unreadableFinding("input/unreadable", unreadable.path, unreadable.read)] : []),
  ];

  const outcomes = [...groupBy(isRequired ? others : [], ({ result }) => result.name)].map(([id, same]) =>
    outcomeOf(
      { id, requiredBy: [] },
      {
        kind: "ci",
        state: worstProgress(same.map(({ progress }) => progress)),
        detail: "",
        results: same.map(({ result }) => result),
      },
      null,
    ),
  );
  return { outcomes, findings, noneRan: entries.length === 0 && others.every(({ result }) => isSkip(result)) };
}

/** A job may fail only where its run still succeeds, or yet may. Where the file is known, it must say so too. */
function mayFail({ name, run, isJob }: CurrentResult, { workflows }: PullCi): boolean {
  if (!run || isJob === false || progressOf(run.state, true) === "failed") return false;
  const jobs = workflows.jobsNamed(run.workflow, name);
  if (jobs?.some(({ continueOnError }) => continueOnError)) return true;
  return run.state === "success" && isJob === true && (jobs?.some(({ uses }) => uses) ?? true);
}

/** Whether the run's jobs say all that its own state does. */
function isExplained(run: WorkflowRun, { results, notCi, workflows }: PullCi): boolean {
  const own = results.filter((result) => result.run === run && result.isJob !== false);
  const causes = own.filter((result) => resultProgress(result, true) === progressOf(run.state, true));
  if (causes.some((result) => !notCi.result(result))) return true;
  if (!isUnfinished(run)) return causes.length > 0;
  // Only what is not CI keeps it open, unless a job is yet to appear.
  const workflow = workflows.merged(run.workflow);
  if (!workflow || workflow.jobs.length === 0) return causes.length > 0;
  const jobs = workflow.jobs.filter((job) => !notCi.job(job, workflow) && !isGateJob(workflow, job));
  return (causes.length > 0 || jobs.length === 0) && jobs.every((job) => own.some(({ name }) => canBeNamed(job, name)));
}

function notStarted({ workflow, skipped, asDraft }: MissingCi, { pull, skipMark }: PullCi): Finding {
  const file = quote(fileOf({ workflow: workflow.path }));
  if (skipped !== undefined) {
    const restarts = triggerOf(workflow, "pull_request")?.types?.includes("ready_for_review");
    const again = "push a commit, or close and reopen the PR";
    const fix =
      asDraft && pull.draft ? `Mark the PR ready${restarts ? "" : `, then ${again}`}.` : `To start it, ${again}.`;
    const message = `${quote(skipped)} in ${file} was skipped${asDraft ? " on a draft" : ""}, and has not run on this commit.`;
    return finding("check/not-started", message, { fix, ...(pull.draft && { severity: "note" }) });
  }
  if (pull.queueSha !== null)
    return finding("check/not-started", `${file} has not started in the merge queue.`, {
      fix: "If it does not, queue the PR again.",
    });
  return skipMark === undefined
    ? finding("check/not-started", `${file} has not started on this commit.`)
    : finding("check/not-started", `${file} has not started, because the last commit says ${quote(skipMark)}.`, {
        fix: 'Push a commit that does not, such as `git commit --allow-empty -m "Run CI"`.',
      });
}

/** The names that a folded row is waiting for. */
export function awaitedNames({ results }: CheckOutcome): string[] {
  const unfinished = results.filter(({ state }) => progressOf(state, true) === "pending");
  return unique(
    (unfinished.length > 0 ? unfinished : results.filter(({ state }) => state !== "success")).map(({ name }) => name),
  );
}

/** All of them as the one row that the report shows. */
export function foldOtherCi(outcomes: readonly CheckOutcome[], noneRan: boolean): CheckOutcome | null {
  const check = { id: OTHER_CHECKS, requiredBy: [{ name: "all CI must pass", paths: [] }] };
  if (noneRan) return outcomeOf(check, { kind: "ci", state: "passed", detail: "no CI ran on this commit" }, null);
  if (outcomes.length === 0) return null;
  const standing = outcomes.filter(({ waived_by }) => waived_by === undefined);
  const state = worstProgress(
    standing.map((outcome) => (outcome.state === "failed" || outcome.state === "passed" ? outcome.state : "pending")),
  );
  const deciding = standing.filter((outcome) => outcome.state === state);
  const names = quoteSome(deciding.map(({ id }) => id));
  const started = deciding.some(({ results }) => results.every((result) => result.state !== EXPECTED));
  const detail = {
    passed: standing.length > 0 ? `${count(standing.length, "result")}, none failed` : "all of it is waived",
    pending: `${names} has not ${started ? "finished" : "started"}`,
    failed: `${names} failed`,
  }[state];
  return outcomeOf(check, { kind: "ci", state, detail, results: standing.flatMap(({ results }) => results) }, null);
}
