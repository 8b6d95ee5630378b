import {
  stateOf,
  type CheckRun,
  type CheckSuite,
  type Outcome,
  type Status,
  type WorkflowRun,
} from "../world/checks.ts";
import { demand, notAccessible } from "../world/tokens.ts";
import type { World } from "../world/world.ts";
import { actorNode, needing, nodeId, type Node, type Resolver } from "./node.ts";

function stateFields(outcome: Outcome) {
  const { status, conclusion } = stateOf(outcome);
  return { status: status.toUpperCase(), conclusion: conclusion?.toUpperCase() ?? null };
}

function statusNode(world: World, status: Status): Node {
  const { context, description, targetUrl, createdAt } = status;
  return {
    __typename: "StatusContext",
    model: status,
    id: nodeId("SC", status.id),
    context,
    description,
    targetUrl,
    createdAt,
    updatedAt: createdAt,
    state: status.state.toUpperCase(),
    creator: actorNode(world, status.creator),
  };
}

function checkRunNode(run: CheckRun): Node {
  const { name, title, summary, text, startedAt, completedAt, detailsUrl, externalId, url } = run;
  return {
    __typename: "CheckRun",
    model: run,
    id: nodeId("CR", run.id),
    databaseId: run.id,
    name,
    title,
    summary,
    text,
    startedAt,
    completedAt: run.lags ? null : completedAt,
    detailsUrl,
    externalId,
    url,
    ...stateFields(run.shown),
    permalink: url,
    checkSuite: () => suiteNode(run.suite),
    annotations: () =>
      run.annotations.map(({ path, message, title = null, annotation_level, start_line, end_line }) => ({
        __typename: "CheckAnnotation",
        path,
        message,
        title,
        annotationLevel: annotation_level.toUpperCase(),
        location: {
          start: { line: start_line },
          end: { line: end_line },
        },
      })),
  };
}

function workflowRunNode(run: WorkflowRun): Node {
  const { event, url, suite, name, workflowId } = run;
  return {
    __typename: "WorkflowRun",
    model: run,
    id: nodeId("WFR", run.id),
    databaseId: run.id,
    event,
    url,
    runNumber: run.number,
    runAttempt: run.attempt,
    createdAt: suite.createdAt,
    updatedAt: suite.updatedAt,
    // Runs that GitHub itself defines, such as Copilot's and Dependabot's, have no file.
    file: event === "dynamic" ? null : { id: nodeId("WFRF", run.id), path: run.path.replace(/@.*/, "") },
    workflow: { id: nodeId("W", workflowId), databaseId: workflowId, name },
    checkSuite: () => suiteNode(suite),
  };
}

function suiteNode(suite: CheckSuite): Node {
  const { world, app, branch, workflowRun, createdAt, updatedAt } = suite;
  return {
    __typename: "CheckSuite",
    model: suite,
    id: nodeId("CS", suite.id),
    databaseId: suite.id,
    createdAt,
    updatedAt,
    ...stateFields(suite.outcome),
    app: (_, { token }) => {
      if (token.kind === "workflow" && world.privateApps.has(app.slug)) throw notAccessible(token);
      return { id: nodeId("A", app.id), databaseId: app.id, slug: app.slug, name: app.slug };
    },
    branch: branch && !workflowRun?.fork && world.branches.has(branch) ? { name: branch, prefix: "refs/heads/" } : null,
    commit: { oid: suite.sha },
    creator: workflowRun && actorNode(world, workflowRun.actor),
    workflowRun: workflowRun && needing("actions", () => workflowRunNode(workflowRun)),
    checkRuns: ({ filterBy: filter }) =>
      (filter?.checkType === "LATEST" ? suite.latestRuns : suite.runs).map(checkRunNode).filter((run) => {
        const allows = (wanted: unknown, value: unknown) =>
          wanted == null || [wanted].flat<unknown[]>().includes(value);
        return (
          allows(filter?.checkName, run.name) &&
          allows(filter?.appId, app.id) &&
          allows(filter?.status ?? filter?.statuses, run.status) &&
          allows(filter?.conclusions, run.conclusion)
        );
      }),
  };
}

/** The fields of a commit that tell of CI. */
export function checkFields(world: World, sha: string): Record<string, Resolver> {
  const statuses = () => world.latestStatuses(sha).map((status) => statusNode(world, status));
  return {
    status: needing("statuses", () => {
      const contexts = statuses();
      const context: Resolver = ({ name }) => {
        const status = world.latestStatus(sha, name);
        return status ? statusNode(world, status) : null;
      };
      return contexts.length ? { state: world.combinedState(sha).toUpperCase(), contexts, context } : null;
    }),
    checkSuites: needing("checks", ({ filterBy: filter }) =>
      world
        .suitesOn(sha)
        .filter((suite) => filter?.appId == null || suite.app.id === filter.appId)
        .filter((suite) => filter?.checkName == null || suite.runs.some((run) => run.name === filter.checkName))
        .map(suiteNode),
    ),
    statusCheckRollup: (_, { token }) => {
      const runs = world.checkRunsOn(sha).filter((run) => run.suite.workflowRun?.event !== "workflow_dispatch");
      const contexts = [...runs.map(checkRunNode), ...statuses()];
      if (contexts.length === 0) return null;
      const results = contexts.map((node) => (node.state ?? node.conclusion ?? "PENDING") as string);
      const failed = results.some((result) => !/^(SUCCESS|NEUTRAL|SKIPPED|PENDING)$/.test(result));
      return {
        state: failed ? "FAILURE" : results.includes("PENDING") ? "PENDING" : "SUCCESS",
        // Each result that the token may not read is null, with an error of its own.
        contexts: () =>
          contexts.map((node) => {
            try {
              demand(token, "read", node.__typename === "CheckRun" ? "checks" : "statuses");
              return node;
            } catch (refusal) {
              return refusal;
            }
          }),
      };
    },
  };
}
