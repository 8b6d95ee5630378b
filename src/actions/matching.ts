// The results that a registry's `ci` entry stands for.
import { nameMatcher } from "../base/globs.ts";
import type { WorkflowRun } from "../snapshot/types.ts";
import { isBareNameOf, namesOverlap, patternOfResult } from "./job-names.ts";
import { isUnfinished, resultProgress, worstProgress, type Progress } from "./progress.ts";
import type { CurrentCi, CurrentResult } from "./results.ts";
import { ciSpec, type CiEntry } from "./workflows.ts";

export interface CiMatch {
  name: string;
  allowSkipped: boolean;
  results: CurrentResult[];
  /** Unfinished runs that could still add a result that matches. */
  awaited: WorkflowRun[];
}

/** A name that was cut may or may not fit, so it can fail a check. It passes one only if what is left shows the fit. */
function fits(wanted: string, result: CurrentResult): boolean {
  if (result.kind === "status") return nameMatcher(wanted.toLowerCase())(result.name.toLowerCase());
  if (nameMatcher(wanted)(result.name)) return true;
  const pattern = patternOfResult(result.name);
  if (pattern === result.name || !namesOverlap(wanted, pattern)) return false;
  const kept = pattern.slice(0, -1);
  return result.state !== "success" || wanted.startsWith(kept) || nameMatcher(wanted.replace(/\*\W*$/, "*"))(kept);
}

export function matchCi(ci: CiEntry, current: CurrentCi): CiMatch {
  const { name, workflow, app, allow_skipped = false } = ciSpec(ci);
  const inWorkflow = (run: WorkflowRun | undefined): boolean =>
    workflow === undefined || (run !== undefined && `/${run.workflow}`.endsWith(`/${workflow}`));
  const fromApp = (slug: string | null): boolean => app === undefined || slug?.toLowerCase() === app.toLowerCase();
  const candidates = current.results.filter((result) => inWorkflow(result.run) && fromApp(result.app));
  const named = candidates.filter((result) => fits(name, result));
  const results =
    named.length > 0
      ? named
      : candidates.filter(
          (result) => result.run && ["skipped", "cancelled"].includes(result.state) && isBareNameOf(result.name, name),
        );
  // An exact name also waits for another event's run of the workflow that has produced it.
  const couldAdd = (run: WorkflowRun): boolean =>
    name.includes("*") ||
    (results.some((result) => result.run?.workflow === run.workflow) &&
      !results.some((result) => result.run?.event === run.event));
  const awaited = fromApp("github-actions")
    ? current.runs.filter((run) => isUnfinished(run) && inWorkflow(run) && couldAdd(run))
    : [];
  return { name, allowSkipped: allow_skipped, results, awaited };
}

export function matchProgress({ results, awaited, allowSkipped }: CiMatch): Progress {
  const progress = worstProgress(results.map((result) => resultProgress(result, allowSkipped)));
  return progress === "passed" && (results.length === 0 || awaited.length > 0) ? "pending" : progress;
}
