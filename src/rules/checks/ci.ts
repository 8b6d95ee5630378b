import type { CheckOutcome } from "../../generated/report.ts";
import { unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import {
  isUnfinished,
  matchCi,
  matchProgress,
  resultProgress,
  type CiMatch,
  type CurrentCi,
  type CurrentResult,
} from "../../actions/results.ts";
import type { CiEntry } from "../../actions/workflows.ts";
import type { WorkflowRun } from "../../snapshot/types.ts";
import { finding } from "../../findings/finding.ts";
import type { CheckJudgement } from "./judgement.ts";

export const fileOf = ({ workflow }: WorkflowRun): string => workflow.slice(workflow.lastIndexOf("/") + 1);
export const shown = ({ name, state, url }: CheckOutcome["results"][number]): CheckOutcome["results"][number] => ({
  name,
  state,
  url,
});

export function ending({ name, state, run }: Pick<CurrentResult, "name" | "state" | "run">): string {
  const how =
    { failure: "failed", skipped: "was skipped", cancelled: "was cancelled", timed_out: "timed out" }[state] ??
    `ended as ${quote(state)}`;
  return `${quote(name)}${run ? ` in ${quote(fileOf(run))}` : ""} ${how}`;
}

export function judgeCi(id: string, wanted: CiEntry, ci: CurrentCi | null): CheckJudgement {
  const match = matchCi(wanted, ci ?? { results: [], runs: [] });
  const state = matchProgress(match);
  const judged = { kind: "ci", state, results: match.results.map(shown) } as const;
  if (state === "passed")
    return {
      ...judged,
      detail: `${quoteSome(unique(match.results.map(({ name }) => name)))} passed in CI`,
      findings: [],
    };
  if (state === "pending")
    return { ...judged, detail: ci ? whyPending(match, ci) : `CI will run ${quote(match.name)}`, findings: [] };

  const failures = match.results.filter((result) => resultProgress(result, match.allowSkipped) === "failed");
  const detail =
    failures.slice(0, 3).map(ending).join(", ") + (failures.length > 3 ? ` and ${failures.length - 3} more` : "");
  const onlySkips = failures.every((result) => resultProgress(result, true) === "passed");
  const fix = onlySkips
    ? { fix: "Fix the job that it depends on. If skipping is right here, a maintainer can set `allow_skipped`." }
    : {};
  return {
    ...judged,
    detail,
    findings: [finding("check/failed", `The check ${quote(id)} has not passed: ${detail}.`, { check: id, ...fix })],
  };
}

function whyPending({ name, results, awaited }: CiMatch, ci: CurrentCi): string {
  const running = results.filter((result) => resultProgress(result, true) === "pending");
  if (running.length > 0) return `${quoteSome(unique(running.map((result) => result.name)))} has not finished`;
  if (results.length > 0) return `${quoteSome(unique(awaited.map(fileOf)))} may still add a match for ${quote(name)}`;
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
