import type { CheckOutcome } from "../../generated/report.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { count, quoteSome } from "../../base/text.ts";
import { matchCi, progressOf, resultProgress, worstProgress, type CurrentCi } from "../../actions/results.ts";
import type { RegistryFile } from "../../policy/parse.ts";
import type { RequiredCheck } from "../../policy/requirements.ts";
import type { WorkflowRun } from "../../snapshot/types.ts";
import { ending, fileOf, shown } from "./ci.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { outcomeOf } from "./judgement.ts";

/** Runs that land on the default branch's tip whatever started them. They are no PR's CI, even one opened from that branch. */
const UNRELATED_EVENTS = ["schedule", "workflow_run", "issue_comment", "issues"];

/**
 * The CI that no required check matches, and workflow runs that have no job to show. Where it is required, each name is
 * a check of its own, so that a waiver covers that name and no other.
 */
export function judgeOtherCi(
  registry: RegistryFile,
  required: readonly RequiredCheck[],
  ci: CurrentCi,
): { outcomes: CheckOutcome[]; findings: Finding[] } {
  const named = new Set(
    required.flatMap(({ definition }) => (definition.ci === undefined ? [] : matchCi(definition.ci, ci).results)),
  );
  const isRelated = (run: WorkflowRun | undefined): boolean => !run || !UNRELATED_EVENTS.includes(run.event);
  const isExplained = (run: WorkflowRun): boolean =>
    ci.results.some((result) => result.run === run && resultProgress(result, true) === progressOf(run.state, true));
  const others = [
    ...ci.results
      .filter((result) => !named.has(result) && isRelated(result.run))
      .map((result) => ({ ...result, progress: resultProgress(result, true) })),
    ...ci.runs
      .filter((run) => isRelated(run) && progressOf(run.state, true) !== "passed" && !isExplained(run))
      .map((run) => ({ name: fileOf(run), state: run.state, url: run.url, progress: progressOf(run.state, true) })),
  ];
  const isRequired = registry.other_checks === "required";
  const findings = others
    .filter(({ progress }) => progress === "failed")
    .map((result) =>
      isRequired
        ? finding("check/other-failed", `${ending(result)}. All CI must pass here.`, {
            severity: "block",
            check: result.name,
          })
        : finding("check/other-failed", `${ending(result)}. No rule requires it.`),
    );
  const held = ci.runs.filter(({ state }) => state === "action_required");
  if (held.length > 0)
    findings.push(
      finding(
        "check/needs-release",
        `${quoteSome(unique(held.map(fileOf)))} will not start until a maintainer approves the run.`,
      ),
    );

  const outcomes = [...groupBy(isRequired ? others : [], ({ name }) => name)].map(([id, same]) =>
    outcomeOf(
      { id, requiredBy: [] },
      { kind: "ci", state: worstProgress(same.map(({ progress }) => progress)), detail: "", results: same.map(shown) },
      null,
    ),
  );
  return { outcomes, findings };
}

/** All of them as the one row that the report shows. */
export function foldOtherCi(outcomes: readonly CheckOutcome[]): CheckOutcome | null {
  if (outcomes.length === 0) return null;
  const standing = outcomes.filter(({ waived_by }) => waived_by === undefined);
  const state = worstProgress(
    standing.map((outcome) => (outcome.state === "failed" || outcome.state === "passed" ? outcome.state : "pending")),
  );
  const names = quoteSome(standing.filter((outcome) => outcome.state === state).map(({ id }) => id));
  const detail = {
    passed: `${count(standing.length, "result")}, none failed`,
    pending: `${names} has not finished`,
    failed: `${names} failed`,
  }[state];
  const check = { id: "other_checks", requiredBy: [{ name: "other_checks: required", paths: [] }] };
  return outcomeOf(check, { kind: "ci", state, detail, results: standing.flatMap(({ results }) => results) }, null);
}
