import { isGateCheckRun, isGateContext } from "../../actions/gate-names.ts";
import { isUnfinished } from "../../actions/progress.ts";
import { groupBy } from "../../base/collections.ts";
import { byText } from "../../base/text.ts";
import type { CiResult, WorkflowRun } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import type { CheckNode, Details, StatusNode, SuiteNode } from "./details.ts";
import { allItems } from "./paging.ts";
import type { ListedRun } from "./runs.ts";

/** The events whose jobs GitHub puts in a commit's roll-up. */
const ROLLED_UP = /^(?:push|pull_request\w*|merge_group|deployment\w*|dynamic)$/;

function stateOf({ status, conclusion }: { status: string | null; conclusion: string | null }): string {
  // A job that is run again can keep its old conclusion for a while.
  return ((status?.toLowerCase() === "completed" && conclusion) || status || "unknown").toLowerCase();
}

export function workflowPathOf(path: string): string {
  return path.replace(/(\.ya?ml)@.*$/, "$1");
}

function workflowRunOf(run: ListedRun): WorkflowRun {
  return {
    id: run.id,
    suiteId: run.check_suite_id ?? 0,
    workflow: workflowPathOf(run.path),
    event: run.event,
    attempt: run.run_attempt ?? 1,
    attemptStartedAt: run.run_started_at ?? null,
    state: stateOf(run),
    url: run.html_url,
  };
}

/** The suites show every run, but only the list tells when an attempt began. That matters once one is repeated. */
export function needsRunList({ suites, results }: Details): boolean {
  const checks = results
    .filter((node) => node.__typename === "CheckRun")
    .filter(({ name, externalId }) => !isGateCheckRun(name, externalId));
  const bySuite = groupBy(checks, ({ checkSuite }) => checkSuite?.databaseId);
  const isRunOf = (check: CheckNode): boolean =>
    suites.some(({ databaseId, workflowRun }) => workflowRun && databaseId === check.checkSuite?.databaseId);
  const isPlain = ({ databaseId, status, conclusion, workflowRun }: SuiteNode): boolean => {
    const jobs = bySuite.get(databaseId) ?? [];
    // A report that is filed in a suite may colour the suite's state, and does not colour the run's.
    const isBorneOut =
      (conclusion === "SUCCESS" && (jobs.length === 0 || jobs.some((job) => job.conclusion !== "SKIPPED"))) ||
      conclusion === "SKIPPED" ||
      jobs.some((job) => hasJobUrl(job) && job.conclusion === conclusion) ||
      (status !== "COMPLETED" && jobs.every(hasJobUrl));
    return (
      !workflowRun ||
      (workflowRun.file !== null && ROLLED_UP.test(workflowRun.event) && workflowRun.runAttempt === 1 && isBorneOut)
    );
  };
  return (
    !suites.every(isPlain) ||
    checks.some((check) => check.checkSuite?.app?.slug === "github-actions" && !isRunOf(check))
  );
}

/** Whether the list says of each run what its check suite does. It comes from a search index, which can lag. */
export function runsAreCurrent(listed: ListedRun[], { suites }: Details): boolean {
  const bySuite = new Map(listed.map(workflowRunOf).map((run) => [run.suiteId, run]));
  const agrees = (suite: SuiteNode, run = bySuite.get(suite.databaseId)): boolean =>
    run?.state === stateOf(suite) && run.attempt === (suite.workflowRun?.runAttempt ?? run.attempt);
  return listed.length > 0 && suites.every((suite) => !suite.workflowRun || agrees(suite));
}

/** The commit's runs, oldest first. The suites were read together with the jobs, so where the two differ they are right. */
export function runsOf(listed: ListedRun[], suites: SuiteNode[]): WorkflowRun[] {
  const runs = new Map(listed.map(workflowRunOf).map((run) => [run.id, run]));
  for (const { workflowRun, ...suite } of suites) {
    if (!workflowRun) continue;
    const { databaseId: id, event, url, file, runAttempt } = workflowRun;
    const [known, state] = [runs.get(id), stateOf(suite)];
    const run = known ?? {
      id,
      suiteId: suite.databaseId,
      workflow: file?.path ?? `run ${id}`,
      event,
      attempt: 1,
      attemptStartedAt: suite.createdAt,
      url,
    };
    // A failed report that was filed in the suite, the gate's own among them, must not fail the run. Its jobs are read anyway.
    const isColoured = ["success", "skipped"].includes(known?.state ?? "") && state === suite.conclusion?.toLowerCase();
    // A run that had ended and reads otherwise now has been started again.
    const hasRestarted = known !== undefined && !isColoured && known.state !== state && !isUnfinished(known);
    const attempt = runAttempt ?? run.attempt + Number(hasRestarted);
    // Only the list would tell when a later attempt began.
    if (attempt > run.attempt) runs.set(id, { ...run, attempt, attemptStartedAt: null, state });
    else if (!isColoured) runs.set(id, { ...run, state });
  }
  return [...runs.values()].sort((a, b) => a.id - b.id);
}

/** Every result on the commit but the gate's status and check run, in an order that does not depend on GitHub's. */
export async function readResults(
  github: GitHub,
  sha: string,
  rolledUp: Details["results"],
  runs: WorkflowRun[],
): Promise<CiResult[]> {
  const statuses = rolledUp.filter((node) => node.__typename === "StatusContext");
  const shown = rolledUp.filter((node) => node.__typename === "CheckRun");
  const isWhole =
    runs.every(({ event }) => ROLLED_UP.test(event)) && shown.every(({ checkSuite }) => checkSuite?.app !== undefined);
  const checks = isWhole ? shown : await listCheckRuns(github, sha);
  // The form of a job's address is not documented, so it tells jobs from reports only while some job bears it out.
  const tellsJobs = checks.some(hasJobUrl);
  return [
    ...statuses.filter(({ context }) => !isGateContext(context)).map(resultOfStatus),
    ...checks
      .filter(({ name, externalId }) => !isGateCheckRun(name, externalId))
      .map((check) => ({ ...resultOfCheck(check), ...(tellsJobs && { isJob: hasJobUrl(check) }) })),
  ].sort((a, b) => byText(a.name, b.name) || a.id - b.id);
}

export function hasJobUrl({ detailsUrl }: CheckNode): boolean {
  return /\/actions\/runs\/\d+\/job\/\d+$/.test(detailsUrl ?? "");
}

function listCheckRuns(github: GitHub, ref: string): Promise<CheckNode[]> {
  return allItems("check runs", async (paging) => {
    const { data } = await github.octokit.rest.checks.listForRef({ ...github.where, ...paging, ref, filter: "all" });
    const items = data.check_runs.map((run): CheckNode => ({
      __typename: "CheckRun",
      id: String(run.id),
      databaseId: run.id,
      name: run.name,
      externalId: run.external_id,
      status: run.status,
      conclusion: run.conclusion,
      startedAt: run.started_at,
      permalink: run.html_url,
      detailsUrl: run.details_url,
      checkSuite: { databaseId: run.check_suite?.id ?? null, app: run.app?.slug ? { slug: run.app.slug } : null },
    }));
    return { total: data.total_count, items };
  });
}

function resultOfStatus({ context, creator, createdAt, state, targetUrl }: StatusNode): CiResult {
  return {
    name: context,
    kind: "status",
    app: creator?.login.replace(/\[bot\]$/, "") ?? null,
    suiteId: null,
    id: Date.parse(createdAt),
    state: state.toLowerCase(),
    startedAt: createdAt,
    url: targetUrl,
  };
}

function resultOfCheck(check: CheckNode): CiResult {
  return {
    name: check.name,
    kind: "check_run",
    app: check.checkSuite?.app?.slug ?? null,
    suiteId: check.checkSuite?.databaseId ?? null,
    id: check.databaseId,
    state: stateOf(check),
    startedAt: check.startedAt,
    url: check.permalink,
  };
}
