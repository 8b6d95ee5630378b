import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { GitHub } from "../client.ts";
import { allItems } from "./paging.ts";

export type ListedRun =
  RestEndpointMethodTypes["actions"]["listWorkflowRunsForRepo"]["response"]["data"]["workflow_runs"][number];

export function listRuns(github: GitHub, sha: string, { withPulls = false } = {}): Promise<ListedRun[]> {
  return allItems("workflow runs", async (paging) => {
    const parameters = { ...github.where, ...paging, head_sha: sha, exclude_pull_requests: !withPulls };
    const { data } = await github.octokit.rest.actions.listWorkflowRunsForRepo(parameters);
    return { total: data.total_count, items: data.workflow_runs };
  });
}
