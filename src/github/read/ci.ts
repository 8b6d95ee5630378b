import type { RestEndpointMethodTypes } from "@octokit/rest";
import { byText } from "../../base/text.ts";
import type { CiResult, WorkflowRun } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { isGateCheckRun, isGateContext } from "../../actions/gate-names.ts";
import type { CheckNode, Details, StatusNode, SuiteNode } from "./details.ts";
import { allItems } from "./paging.ts";

export type ListedRun =
  RestEndpointMethodTypes["actions"]["listWorkflowRunsForRepo"]["response"]["data"]["workflow_runs"][number];

/** The events whose jobs GitHub puts in a commit's roll-up. */
const ROLLED_UP = /^(?:push|pull_request\w*|merge_group|deployment\w*|dynamic)$/;

export function listRuns(github: GitHub, sha: string): Promise<ListedRun[]> {
  return allItems("workflow runs", async (paging) => {
    const parameters = { ...github.where, ...paging, head_sha: sha, exclude_pull_requests: true };
    const { data } = await github.octokit.rest.actions.listWorkflowRunsForRepo(parameters);
    return { total: data.total_count, items: data.workflow_runs };
  });
}

function stateOf({ status, conclusion }: { status: string | null; conclusion: string | null }): string {
  // A job that is run again can keep its old conclusion for a while.
  return ((status?.toLowerCase() === "completed" && conclusion) || status || "unknown").toLowerCase();
}

export function workflowPathOf(path: string): string {
  return path.replace(/(\.ya?ml)@.*$/, "$1");
}

export function workflowRunOf(run: ListedRun): WorkflowRun {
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

/** Whether runs that were read earlier still say what the commit's check suites say now. */
export function runsAreCurrent(runs: ListedRun[], suites: SuiteNode[] | null): boolean {
  const states = new Map(runs.map((run) => [run.check_suite_id, stateOf(run)]));
  const ofRuns = suites?.filter(({ workflowRun }) => workflowRun !== null);
  return ofRuns?.length === states.size && ofRuns.every((suite) => states.get(suite.databaseId) === stateOf(suite));
}

/** Every result on the commit but the gate's status and check run, in an order that does not depend on GitHub's. */
export async function readResults(
  github: GitHub,
  sha: string,
  rolledUp: Details["results"],
  runs: WorkflowRun[],
): Promise<CiResult[]> {
  const statuses = rolledUp.filter((node) => node.__typename === "StatusContext");
  const checks = runs.every(({ event }) => ROLLED_UP.test(event))
    ? rolledUp.filter((node) => node.__typename === "CheckRun")
    : await listCheckRuns(github, sha);
  return [
    ...statuses.filter(({ context }) => !isGateContext(context)).map(resultOfStatus),
    ...checks.filter(({ name, externalId }) => !isGateCheckRun(name, externalId)).map(resultOfCheck),
  ].sort((a, b) => byText(a.name, b.name) || a.id - b.id);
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
