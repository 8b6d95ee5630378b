import { UNRELATED_EVENTS } from "../actions/gate-names.ts";
import { isHeld, isUnfinished, progressOf } from "../actions/progress.ts";
import { openChange } from "../gate/evaluate.ts";
import type { JudgedPull } from "../github/judge.ts";
import { requiresAllCi } from "../policy/parse.ts";
import { notCiOf } from "../rules/checks/not-ci.ts";
import { EXPECTED } from "../rules/checks/other-ci.ts";
import { Reader } from "../snapshot/reads.ts";
import type { Holders } from "./standing.ts";

/** The unfinished CI that the verdict is sure to wait for. `ownWorkflow` holds the gate's job, which no run waits for. */
export function holdersOf({ snapshot, report }: JudgedPull, ownWorkflow: string): Holders {
  const registry = openChange(snapshot, new Reader(snapshot.reads)).change?.registry;
  const checks = [...report.checks, ...(report.other_checks ? [report.other_checks] : [])];
  const results = checks.filter(({ waived_by }) => waived_by === undefined).flatMap((check) => check.results);
  // The start of CI that was missing is news.
  const isSettled = ["waiting", "blocked"].includes(report.verdict) && !results.some(({ state }) => state === EXPECTED);
  if (!registry || !isSettled) return { suites: [], checkRuns: [] };
  const awaitsRuns = requiresAllCi(registry) && !registry.not_ci && report.waivers.length === 0;
  const runs = (awaitsRuns ? (snapshot.pull?.runs ?? []) : []).filter(
    (run) =>
      isUnfinished(run) &&
      !isHeld(run) &&
      run.workflow !== ownWorkflow &&
      !UNRELATED_EVENTS.includes(run.event) &&
      !notCiOf(registry).workflow(run.workflow),
  );
  return {
    suites: runs.map(({ suiteId }) => suiteId),
    checkRuns: results.flatMap(({ id, state }) =>
      id !== undefined && progressOf(state, true) === "pending" ? id : [],
    ),
  };
}
