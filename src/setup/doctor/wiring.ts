// Whether the gate's workflow can run, may do its job, and wakes when something changes.
import { startsOnPath } from "../../actions/filters.ts";
import { gateJobs, otherWorkflows, type GateJob } from "../../actions/gate-jobs.ts";
import { WAKE_WORKFLOW } from "../../actions/gate-names.ts";
import { reportsOnPulls, startDoubt } from "../../actions/runs.ts";
import { triggerOf, type Permissions, type Workflow } from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { conditionsOf } from "../../policy/conditions.ts";
import { localSharedFile } from "../../policy/extends.ts";
import { requiresAllCi, type RegistryFile } from "../../policy/parse.ts";
import { LAUNCHER } from "../../policy/places.ts";
import { notCiOf } from "../../rules/checks/not-ci.ts";
import { ACTION_PLACEHOLDER, shippedGate } from "../gate-workflows.ts";
import { hearsOutsideCi, hearsRun } from "../hearing.ts";
import { launcherFor, PINNED_ACTION } from "../init/launcher.ts";
import { missedByInstalled } from "../init/workflows.ts";
import { codeOwnersOf, outsideCiFile, type Project } from "../project.ts";
import { problem, warning, type Symptom } from "./diagnosis.ts";
import { isOutside, type RequiredCi } from "./required-ci.ts";

const UPDATE = "Run `review-gate init --update`, which renews the triggers and keeps the job's steps.";

export function hasOwnToken({ step }: GateJob): boolean {
  const token = step.with["github-token"];
  return typeof token === "string" && !/\bgithub\.token\b|\bsecrets\.GITHUB_TOKEN\b/i.test(token);
}

export function jobSymptoms(gate: GateJob, registry: RegistryFile): Symptom[] {
  const { workflow, job, step } = gate;
  const { path } = workflow;
  const at = { path, line: step.line };
  const symptoms: Symptom[] = [];
  if (step.uses === ACTION_PLACEHOLDER) {
    const fix = `Run \`review-gate init --action ${ACTION_PLACEHOLDER}\` with the repository and commit that hold the Action.`;
    symptoms.push(
      problem("gate/placeholder", at, `${quote(ACTION_PLACEHOLDER)} is a placeholder, so the gate cannot run.`, fix),
    );
  } else if (!/^\.\/|@[0-9a-f]{40}$/i.test(step.uses ?? "")) {
    const message = `${quote(step.uses ?? "")} can be moved to other code by whoever owns it.`;
    symptoms.push(warning("gate/unpinned", at, message, "Name the commit by its full SHA."));
  }
  if (step.with.mode === "observe") {
    symptoms.push(
      warning(
        "gate/observing",
        at,
        "In `observe` mode the gate posts no status.",
        "Remove `mode` when you are ready to enforce.",
      ),
    );
  }
  const checkout = job.steps.find(
    (each) => each.uses?.startsWith("actions/checkout@") && /\bhead[._]|refs\/pull/.test(JSON.stringify(each.with)),
  );
  if (checkout) {
    const message = "The gate's job checks out the PR's code while it holds a token that can post the verdict.";
    symptoms.push(
      problem(
        "gate/checks-out-pr",
        { path, line: checkout.line },
        message,
        "Remove the step. The gate needs no checkout.",
      ),
    );
  }
  if (hasOwnToken(gate)) return symptoms;

  const granted = job.permissions ?? workflow.permissions;
  const lacking = Object.entries(shippedGate().jobs[0]?.permissions ?? {})
    .filter(([scope, level]) => !grants(granted, scope, level))
    .map(([scope, level]) => `${scope}: ${level}`);
  if (lacking.length > 0) {
    const message = `The gate's job ${granted === undefined ? "does not ask for" : "lacks"} ${quoteSome(lacking, 9)}.`;
    symptoms.push(problem("gate/permissions", { path, line: job.line }, message, "Add to the job's `permissions`."));
  }
  const teams = unique(
    (registry.rules ?? []).flatMap(({ approvers = [] }) => approvers.filter((name) => name.includes("/"))),
  );
  if (teams.length > 0) {
    const message = `\`approvers\` names ${quoteSome(teams)}, and the workflow's own token cannot read teams.`;
    const fix = "List logins instead, or pass an App's token with Members: read as `github-token`.";
    symptoms.push(problem("gate/teams", at, message, fix));
  }
  return symptoms;
}

/** An update of the Action's pin, such as Dependabot's, leaves agents with the CLI of the commit before. */
export function launcherSymptoms(project: Project, gates: GateJob[]): Symptom[] {
  const launcher = project.read(LAUNCHER);
  const action = gates.map(({ step }) => step.uses ?? "").find((uses) => PINNED_ACTION.test(uses));
  if (launcher === null || !action || launcherFor(action, launcher) === launcher) return [];
  const message = "Agents fetch the CLI from another commit than the Action's, so the two may disagree.";
  return [warning("gate/other-cli", { path: LAUNCHER }, message, `Run \`review-gate init --action ${action}\`.`)];
}

function grants(permissions: Permissions, scope: string, level: string): boolean {
  const given = typeof permissions === "string" ? permissions.replace(/-all$/, "") : permissions?.[scope];
  return given === "write" || given === level;
}

export function triggerSymptoms(
  project: Project,
  registry: RegistryFile,
  required: RequiredCi[],
  mergeQueue: boolean,
): Symptom[] {
  const jobs = gateJobs(project.workflows);
  const gates = unique(jobs.map(({ workflow }) => workflow));
  const at = { path: gates[0]?.path, line: gates[0]?.triggers[0]?.line };
  const hears = (event: string): boolean => gates.some((gate) => triggerOf(gate, event));
  const symptoms = gates.flatMap(listenerSymptoms);

  const isHeard = ({ name }: Workflow, event = "pull_request"): boolean =>
    jobs.some((gate) => hearsRun(gate, { name, event, action: "completed" }));
  const heard = project.workflows.filter((workflow) => !gates.includes(workflow) && isHeard(workflow));
  const unheard = (when: string, fix: string, report = problem): void => {
    symptoms.push(report("gate/triggers", at, `Nothing wakes the gate when ${when}.`, fix));
  };
  const addWake = "Run `review-gate init` to write the wake workflow, and see that `workflow_run.workflows` covers it.";

  const awaited = unique(
    requiresAllCi(registry)
      ? otherWorkflows(project.workflows)
      : required.flatMap(({ rules, matches }) => (rules.length > 0 ? matches.map(({ workflow }) => workflow) : [])),
  ).filter(
    (workflow) => !gates.some(({ path }) => path === workflow.path) && !notCiOf(registry).workflow(workflow.path),
  );
  const eventsOf = (workflow: Workflow): string[] => [
    ...(reportsOnPulls(workflow) ? ["pull_request"] : []),
    ...workflow.triggers.map(({ event }) => event).filter((event) => /^(?:deployment|pull_request_review)/.test(event)),
  ];
  const missed = awaited
    .filter((workflow) => eventsOf(workflow).some((event) => !isHeard(workflow, event)))
    .map(({ name }) => name);
  const deaf = !jobs.some(hearsOutsideCi);
  const asleep = missedByInstalled(project);
  const when = [
    ...(missed.length > 0 ? [`${quoteSome(missed, 9)} ends`] : []),
    ...asleep,
    ...(deaf && asleep.length > 0 ? ["CI outside GitHub Actions reports"] : []),
  ].join(", or when ");
  if (missed.length > 0) unheard(when, UPDATE);
  else if (when) symptoms.push(warning("gate/outdated", at, `Nothing wakes the gate when ${when}.`, UPDATE));

  const onEveryPush = (workflow: Workflow, event: string): boolean => {
    const trigger = triggerOf(workflow, event);
    return !startDoubt(workflow, { event, base: project.branch }) && !trigger?.paths && !trigger?.pathsIgnore;
  };
  const hearsPushes =
    heard.some((workflow) => onEveryPush(workflow, "pull_request")) ||
    gates.some((gate) => onEveryPush(gate, "pull_request_target") || onEveryPush(gate, "pull_request"));
  if (!hearsPushes) unheard("a PR is opened or pushed to", addWake);
  const onReviews = (workflow: Workflow): boolean => {
    const trigger = triggerOf(workflow, "pull_request_review");
    return !!trigger && ["submitted", "dismissed"].every((type) => trigger.types?.includes(type) ?? true);
  };
  const hearsReviews = [...heard, ...gates].some(onReviews);
  if (!hearsReviews) unheard("a review is submitted or dismissed", addWake);
  const onEdits = (workflow: Workflow): boolean =>
    ["pull_request", "pull_request_target"].some((event) => triggerOf(workflow, event)?.types?.includes("edited"));
  if (hearsPushes && hearsReviews && ![...heard, ...gates].some(onEdits)) {
    unheard(
      "a PR's base or description is changed",
      "Add `edited` to the `types` of the wake workflow's `pull_request`.",
    );
  }
  const onLabels = (workflow: Workflow): boolean =>
    ["pull_request", "pull_request_target"].some((event) =>
      ["labeled", "unlabeled"].every((type) => triggerOf(workflow, event)?.types?.includes(type)),
    );
  if (hearsPushes && registry.rules?.some((rule) => conditionsOf(rule).labels) && ![...heard, ...gates].some(onLabels))
    unheard(
      "a label is added or removed",
      "Add `labeled` and `unlabeled` to the `types` of the wake workflow's `pull_request`.",
    );
  const pushTriggers = [...heard.filter(({ path }) => path === WAKE_WORKFLOW), ...gates].flatMap(
    (workflow) => triggerOf(workflow, "push") ?? [],
  );
  for (const path of [localSharedFile(registry), registry.code_owners ? codeOwnersOf(project)?.path : undefined]) {
    if (path !== undefined && !pushTriggers.some((trigger) => startsOnPath(trigger)(path)))
      unheard(`${quote(path)} changes`, "Add it to the `paths` of the wake workflow's `push`.", warning);
  }
  if (mergeQueue && ![...heard, ...gates].some((workflow) => triggerOf(workflow, "merge_group"))) {
    unheard("a PR enters the merge queue", "Add `merge_group:` under the wake workflow's `on`.");
  }
  if (!hears("issue_comment")) {
    const fix = "Add `issue_comment:` under `on`.";
    unheard("someone comments `/promote` or `/waive`", fix, registry.self_promotion?.length ? problem : warning);
  }
  const outside = required.filter((check) => isOutside(check) && check.rules.length > 0).map(({ id }) => id);
  const service = requiresAllCi(registry) ? outsideCiFile(project) : undefined;
  if (deaf && (outside.length > 0 || service !== undefined)) {
    unheard(
      `${outside.length > 0 ? quoteSome(outside) : `the service behind ${quote(service ?? "")}`} reports from outside GitHub Actions`,
      "Add `status:` and `check_run:` under `on`, as the shipped workflow has them.",
    );
  }
  return symptoms;
}

function listenerSymptoms(gate: Workflow): Symptom[] {
  const symptoms: Symptom[] = [];
  const listener = triggerOf(gate, "workflow_run");
  const at = { path: gate.path, line: listener?.line };
  if (listener && (!listener.workflows?.length || listener.workflows.includes(gate.name))) {
    const message = "GitHub refuses a `workflow_run` trigger that lists no workflows, or lists its own.";
    symptoms.push(
      problem("gate/triggers", at, message, 'Set `workflows: ["**"]`, or list the other workflows by name.'),
    );
  }
  if (listener?.branches ?? listener?.branchesIgnore) {
    const message = "A branch filter on `workflow_run` applies to the PR's own branch, whose name its author chooses.";
    symptoms.push(problem("gate/triggers", at, message, "Remove the filter."));
  }
  const untrusted = triggerOf(gate, "pull_request") ?? triggerOf(gate, "pull_request_review");
  if (untrusted) {
    const message = `On ${quote(untrusted.event)} the PR's own copy of this workflow runs, and a fork's token cannot post the status.`;
    const fix = "Use the pair of workflows that `review-gate init` writes.";
    symptoms.push(warning("gate/untrusted-trigger", { path: gate.path, line: untrusted.line }, message, fix));
  }
  return symptoms;
}
