import { found, invalid, Refusal } from "../http.ts";
import { conclusions, stateOf, type CheckRun, type Outcome } from "../world/checks.ts";
import { commitOf, list, ok, paged, reading, writing, type Call, type Routes } from "./route.ts";
import { checkRunShape, repoApi, repoShape, statusShape, workflowRunShape } from "./shapes.ts";

const invalidRequest = (reason: string) => new Refusal(422, `Invalid request.\n\n${reason}`);

function demandCommit({ world }: Call, sha: unknown) {
  if (typeof sha === "string" && world.objects.commit(sha)?.oid === sha) return sha;
  throw new Refusal(422, `No commit found for SHA: ${String(sha)}`);
}

function createStatus(call: Call) {
  const { world } = call;
  const sha = demandCommit(call, call.params.sha);
  const { state, context = "default", description, target_url: targetUrl } = call.body ?? {};
  const { statusCharacters, statusesPerContext } = world.limits;
  if (!/^(error|failure|pending|success)$/.test(state))
    throw invalid("Status", "state", "state is not included in the list");
  if (/[\u{10000}-\u{10ffff}]/u.test(description ?? "")) {
    throw invalid("Status", "description", "description doesn't accept 4-byte Unicode");
  }
  if (description?.length > statusCharacters) {
    throw invalid("Status", "description", `description is too long (maximum is ${statusCharacters} characters)`);
  }
  if (targetUrl && !/^https?:\/\//.test(targetUrl))
    throw invalid("Status", "target_url", "target_url must use http(s) scheme");
  const earlier = world.statuses.filter(
    (status) => status.sha === sha && status.context.toLowerCase() === context.toLowerCase(),
  );
  if (earlier.length >= statusesPerContext) {
    throw invalid("Status", "context", "This SHA and context has reached the maximum number of statuses.");
  }
  return ok(
    statusShape(world, world.status(sha, context, state, { by: call.token!.account.login, description, targetUrl })),
    201,
  );
}

/** Holds a request to create or update a check run to GitHub's rules, and gives the outcome it asks for. */
function checkedOutcome({ world, token, body = {} }: Call): Outcome | undefined {
  if (!token?.app) throw new Refusal(403, "You must authenticate via a GitHub App.");
  const { status, conclusion, output } = body;
  const { checkTextBytes, annotationsPerRequest } = world.limits;
  if (conclusion !== undefined && !conclusions.includes(conclusion))
    throw invalidRequest(`${conclusion} is not a conclusion.`);
  if (status !== undefined && !/^(queued|in_progress|completed)$/.test(status))
    throw invalidRequest(`${status} is not a status.`);
  if (!conclusion && (status === "completed" || body.completed_at))
    throw invalidRequest(`"conclusion" wasn't supplied.`);
  for (const key of output ? ["title", "summary"] : []) {
    if (typeof output[key] !== "string") throw invalidRequest(`"${key}" wasn't supplied.`);
  }
  for (const key of ["summary", "text"]) {
    if (Buffer.byteLength(output?.[key] ?? "") > checkTextBytes) {
      throw invalid("CheckRun", key, `${key} exceeds a maximum bytesize of ${checkTextBytes}`);
    }
  }
  const annotations: any[] = output?.annotations ?? [];
  if (annotations.length > annotationsPerRequest) {
    throw invalidRequest(
      `No more than ${annotationsPerRequest} items are allowed; ${annotations.length} were supplied.`,
    );
  }
  for (const { path, message, title = "", start_line, end_line, annotation_level } of annotations) {
    const complete = path && message && /^(notice|warning|failure)$/.test(annotation_level) && end_line >= start_line;
    if (!complete || title.length > 255 || Buffer.byteLength(message) > 2 ** 16) {
      throw invalid("CheckRun", "annotations", "annotations is invalid");
    }
  }
  return conclusion ?? status;
}

function write(run: CheckRun, { token, body }: Call) {
  const {
    name = run.name,
    external_id: externalId = run.externalId,
    details_url: detailsUrl = run.detailsUrl,
    output,
  } = body;
  Object.assign(run, { name, externalId, detailsUrl: token!.kind === "workflow" ? run.url : detailsUrl });
  if (output) Object.assign(run, { title: output.title, summary: output.summary, text: output.text ?? run.text });
  run.annotations.push(...(output?.annotations ?? []));
  return checkRunShape(run);
}

const checkRunOf = ({ world, params }: Call) =>
  found(world.suites.flatMap((suite) => suite.runs).find((run) => run.id === Number(params.check_run_id)));

const allows = ({ query }: Call, name: string, ...values: unknown[]) =>
  !query.has(name) || values.map(String).includes(query.get(name)!);

export const checkRoutes: Routes = {
  "POST /repos/{owner}/{repo}/statuses/{sha}": writing("statuses", createStatus),
  "GET /repos/{owner}/{repo}/commits/{ref}/statuses": reading("statuses", (call) => {
    const { oid } = commitOf(call, call.params.ref!);
    const statuses = call.world.statuses.filter((status) => status.sha === oid).reverse();
    return list(call, statuses, (status) => statusShape(call.world, status));
  }),
  "GET /repos/{owner}/{repo}/commits/{ref}/status": reading("statuses", (call) => {
    const { world } = call;
    const { oid: sha } = commitOf(call, call.params.ref!);
    const statuses = world.latestStatuses(sha);
    return paged(call, statuses, (page) => ({
      sha,
      state: world.combinedState(sha),
      total_count: statuses.length,
      repository: repoShape(world),
      url: world.apiUrl + call.path,
      commit_url: `${repoApi(world)}/commits/${sha}`,
      statuses: page.map((status) => ({
        ...statusShape(world, status),
        creator: undefined,
      })),
    }));
  }),
  "POST /repos/{owner}/{repo}/check-runs": writing("checks", (call) => {
    const outcome = checkedOutcome(call) ?? "queued";
    if (!call.body?.name) throw invalidRequest(`"name" wasn't supplied.`);
    const sha = demandCommit(call, call.body.head_sha);
    return ok(write(call.world.checkRun(sha, call.body.name, outcome, call.token!.app!.slug), call), 201);
  }),
  "PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}": writing("checks", (call) => {
    const [run, outcome] = [checkRunOf(call), checkedOutcome(call)];
    if (run.suite.app !== call.token!.app)
      throw new Refusal(
        403,
        `Invalid app_id \`${call.token!.app!.id}\` - check run can only be modified by the GitHub App that created it.`,
      );
    if (outcome && run.attempt)
      throw new Refusal(403, "Check run status and conclusions can only be updated internally by GitHub Actions.");
    return ok(write(outcome ? run.set(outcome) : run, call));
  }),
  "GET /repos/{owner}/{repo}/check-runs/{check_run_id}": reading("checks", (call) =>
    ok(checkRunShape(checkRunOf(call))),
  ),
  "GET /repos/{owner}/{repo}/commits/{ref}/check-runs": reading("checks", (call) => {
    const { oid } = commitOf(call, call.params.ref!);
    const runs = call.world
      .suitesOn(oid)
      .flatMap((suite) => (call.query.get("filter") === "all" ? suite.runs : suite.latestRuns))
      .filter((run) => allows(call, "check_name", run.name) && allows(call, "app_id", run.suite.app.id))
      .filter((run) => allows(call, "status", stateOf(run.outcome).status))
      .sort((a, b) => b.id - a.id);
    return paged(call, runs, (page) => ({ total_count: runs.length, check_runs: page.map(checkRunShape) }));
  }),
  "GET /repos/{owner}/{repo}/actions/runs": reading("actions", (call) => {
    const runs = call.world.workflowRuns
      .filter((run) => allows(call, "head_sha", run.sha) && allows(call, "event", run.event))
      .filter((run) => allows(call, "branch", run.suite.branch) && allows(call, "check_suite_id", run.suite.id))
      .filter(({ listed }) => listed && allows(call, "status", listed.outcome, stateOf(listed.outcome).status))
      .reverse();
    return paged(call, runs, (page) => ({
      total_count: runs.length,
      workflow_runs: page.map((run) => workflowRunShape(run, run.listed!)),
    }));
  }),
  "GET /repos/{owner}/{repo}/actions/runs/{run_id}": reading("actions", ({ world, params }) =>
    ok(workflowRunShape(found(world.workflowRuns.find((run) => run.id === Number(params.run_id))))),
  ),
};
