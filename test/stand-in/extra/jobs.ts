import { nodeId } from "../graphql/node.ts";
import { found } from "../http.ts";
import { list, ok, reading, type Call, type Routes } from "../rest/route.ts";
import { repoApi } from "../rest/shapes.ts";
import { stateOf, type CheckRun, type Outcome } from "../world/checks.ts";

interface JobDetail {
  /** Step names to outcomes. */
  steps?: Record<string, Outcome>;
  /** Where the request for its log is sent on to. Without one, the log has expired. */
  logUrl?: string;
}

/** What a scenario says of a job beyond its outcome. */
export const jobDetails = new WeakMap<CheckRun, JobDetail>();

const runOf = ({ world, params }: Call) =>
  world.suites.flatMap(({ runs }) => runs).find(({ id }) => id === Number(params.check_run_id ?? params.job_id));

function jobOf(call: Call) {
  const run = runOf(call);
  return found(run?.attempt ? run : undefined);
}

function jobShape(job: CheckRun) {
  const { id, name, suite, startedAt, completedAt } = job;
  const [run, api] = [suite.workflowRun!, repoApi(suite.world)];
  const times = { started_at: startedAt, completed_at: completedAt };
  return {
    id,
    name,
    node_id: nodeId("CR", id),
    run_id: run.id,
    run_url: `${api}/actions/runs/${run.id}`,
    url: `${api}/actions/jobs/${id}`,
    html_url: job.detailsUrl,
    check_run_url: `${api}/check-runs/${id}`,
    head_sha: suite.sha,
    head_branch: suite.branch,
    workflow_name: run.name,
    created_at: startedAt,
    ...times,
    ...stateOf(job.outcome),
    labels: [],
    runner_id: null,
    runner_name: null,
    runner_group_id: null,
    runner_group_name: null,
    steps: Object.entries(jobDetails.get(job)?.steps ?? {}).map(([name, outcome], index) => ({
      name,
      number: index + 1,
      ...times,
      ...stateOf(outcome),
    })),
  };
}

export const jobRoutes: Routes = {
  "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations": reading("checks", (call) => {
    const { annotations, suite } = found(runOf(call));
    return list(call, annotations, (annotation) => ({
      start_column: null,
      end_column: null,
      title: null,
      raw_details: null,
      blob_href: `${call.world.url}/blob/${suite.sha}/${annotation.path}`,
      ...annotation,
    }));
  }),
  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}": reading("actions", (call) => ok(jobShape(jobOf(call)))),
  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs": reading("actions", (call) => ({
    status: 302,
    headers: { location: found(jobDetails.get(jobOf(call))?.logUrl) },
  })),
};
