// Whether the CI that the registry requires will report when it is required.
import { posix } from "node:path";
import { startsOnPath } from "../../actions/filters.ts";
import { gateJobs, otherWorkflows } from "../../actions/gate-jobs.ts";
import { CHECK_RUN_NAME } from "../../actions/gate-names.ts";
import { branchPushTrigger, eventsOnHead, skipsDrafts, startDoubt, whyMatchSkipped } from "../../actions/runs.ts";
import {
  checkNames,
  ciSpec,
  matchingJobs,
  triggerOf,
  type CiEntry,
  type JobMatch,
  type Workflow,
} from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import type { Located } from "../../base/document.ts";
import { pathMatcher } from "../../base/globs.ts";
import { nearest, suggest } from "../../base/schema-errors.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { RegistryFile } from "../../policy/parse.ts";
import { hearsOutsideCi } from "../hearing.ts";
import { outsideCiFile, type Project } from "../project.ts";
import { problem, warning, type Place, type Symptom } from "./diagnosis.ts";

export interface RequiredCi {
  id: string;
  ci: CiEntry;
  place: Place;
  /** The rules that require it. */
  rules: { paths: string[]; place: Place }[];
  matches: JobMatch[];
}

export function requiredCi(project: Project, path: string, { value, lineOf }: Located<RegistryFile>): RequiredCi[] {
  const workflows = otherWorkflows(project.workflows);
  return Object.entries(value.checks ?? {}).flatMap(([id, { ci }]) => {
    if (ci === undefined) return [];
    const rules = (value.rules ?? []).flatMap(({ paths, require }, index) =>
      require?.includes(id) ? [{ paths, place: { path, line: lineOf(["rules", index, "paths"]) } }] : [],
    );
    const place = { path, line: lineOf(["checks", id, "ci"]) };
    return [{ id, ci, place, rules, matches: matchingJobs(ci, workflows) }];
  });
}

/** Whether the entry names an app other than GitHub Actions, whose checks no file here describes. */
export function isOutside({ ci }: RequiredCi): boolean {
  return (ciSpec(ci).app ?? "github-actions") !== "github-actions";
}

export function ciSymptoms(project: Project, check: RequiredCi): Symptom[] {
  const { id, place, rules, matches } = check;
  if (isOutside(check)) return [];
  const [first] = matches;
  if (!first) return [noJob(project, check)];
  if (rules.length === 0) return [];

  const onPulls = matches.filter(
    ({ workflow }) => !startDoubt(workflow, { event: "pull_request", base: project.branch }),
  );
  const onPushes = matches.filter((match) => !onPulls.includes(match) && branchPushTrigger(match.workflow));
  const onTarget = matches.filter(
    ({ workflow }) => !startDoubt(workflow, { event: "pull_request_target", base: project.branch }),
  );
  const symptoms: Symptom[] = [];
  if (onPulls.length === 0) {
    const subject = `${quote(id)} comes from ${fileOf(first.workflow)}, which ${startDoubt(first.workflow, { event: "pull_request", base: project.branch })?.why}`;
    const fix = `Start that workflow on \`pull_request\` for ${quote(project.branch)}, or stop requiring the check.`;
    if (onPushes.length + onTarget.length === 0)
      return [problem("ci/never-starts", place, `${subject}. PRs would wait for it.`, fix)];
    const gap =
      onPushes.length > 0
        ? "A fork's PR would wait for it."
        : "GitHub blocks `pull_request_target` in a public repository by default.";
    symptoms.push(warning("ci/never-starts", place, `${subject}. ${gap}`, fix));
  }

  const starts = [
    ...onPulls.map(({ workflow }) => triggerOf(workflow, "pull_request")),
    ...onPushes.map(({ workflow }) => branchPushTrigger(workflow)),
    ...onTarget.map(({ workflow }) => triggerOf(workflow, "pull_request_target")),
  ].flatMap((trigger) => (trigger ? startsOnPath(trigger) : []));
  const unstarted = project.files.filter((file) => !starts.some((test) => test(file)));
  for (const rule of rules) {
    const stranded = unstarted.filter(pathMatcher(rule.paths));
    if (stranded.length === 0) continue;
    const files = unique([...onPulls, ...onPushes, ...onTarget].map(({ workflow }) => fileOf(workflow))).join(", ");
    symptoms.push(
      problem(
        "ci/path-filter",
        rule.place,
        `This rule requires ${quote(id)} for ${count(stranded.length, "file")} that the path filter of ${files} passes over: ${quoteSome(stranded)}. A PR that changes only those would wait for it.`,
        "Narrow the rule's `paths` to the workflow's, or widen the workflow's filter.",
      ),
    );
  }
  return [
    ...symptoms,
    ...matches.flatMap((match) => skipSymptom(project, check, match, eventsOnHead(match.workflow, project.branch))),
  ];
}

/** A warning for the first of the events on which the job may be skipped. */
function skipSymptom(
  project: Project,
  { id, ci }: RequiredCi,
  { workflow, job }: JobMatch,
  events: string[],
): Symptom[] {
  const { name, allow_skipped: allowed } = ciSpec(ci);
  for (const event of allowed ? [] : events) {
    const reason = whyMatchSkipped(name, job, workflow, project.workflows, event);
    if (!reason) continue;
    const message = `${quote(id)} requires the job ${quote(job.id)}, which ${reason}. Skipped on ${quote(event)}, it does not pass.`;
    const fix = "Require a job that always runs, or give the check `allow_skipped: true`.";
    return [warning("ci/may-skip", { path: workflow.path, line: job.line }, message, fix)];
  }
  return [];
}

/** A job that passes over drafts, in a workflow that marking a PR ready does not start. */
export function draftSymptoms({ workflows, branch }: Project): Symptom[] {
  return otherWorkflows(workflows).flatMap((workflow) => {
    const trigger = triggerOf(workflow, "pull_request");
    const job = workflow.jobs.find((each) => skipsDrafts(each, workflow));
    if (
      !job ||
      startDoubt(workflow, { event: "pull_request", base: branch })?.never ||
      trigger?.types?.includes("ready_for_review")
    )
      return [];
    const message = `The job ${quote(job.id)} is skipped on a draft, and marking the PR ready does not start ${fileOf(workflow)}. The PR then needs another push.`;
    const fix = "Give its `pull_request` trigger `types: [opened, synchronize, reopened, ready_for_review]`.";
    return warning("ci/draft", { path: workflow.path, line: trigger?.line }, message, fix);
  });
}

const WAITS_FOR_STATUSES = /^(?:upsidr\/merge-gatekeeper|datadog\/ensure-ci-success)@/i;

/** A job that waits for every status waits for the gate's, while the gate waits for that job. */
export function deadlockSymptoms({ workflows }: Project): Symptom[] {
  return otherWorkflows(workflows).flatMap(({ path, jobs }) =>
    jobs
      .flatMap(({ steps }) => steps)
      .filter((step) => WAITS_FOR_STATUSES.test(step.uses ?? "") && !JSON.stringify(step.with).includes("review-gate"))
      .map(({ line, uses = "" }) =>
        problem(
          "ci/waits-for-gate",
          { path, line },
          `${quote(uses.split("@")[0] ?? "")} waits for the gate's status, and the gate waits for it.`,
          `Remove it, since the gate does its work, or make it ignore the \`review-gate/\` statuses and ${quote(CHECK_RUN_NAME)}.`,
        ),
      ),
  );
}

/** What a merge queue would never get a result for. */
export function queueSymptoms(project: Project, check: RequiredCi): Symptom[] {
  const { id, rules, matches } = check;
  const [first] = matches;
  if (!first || rules.length === 0) return [];
  const inQueue = matches.filter(
    ({ workflow }) => !startDoubt(workflow, { event: "merge_group", base: project.branch }),
  );
  if (inQueue.length > 0) {
    return inQueue
      .filter((match) => skipSymptom(project, check, match, eventsOnHead(match.workflow, project.branch)).length === 0)
      .flatMap((match) => skipSymptom(project, check, match, ["merge_group"]));
  }
  // The queue's commits are pushed to branches of their own.
  if (matches.some(({ workflow }) => branchPushTrigger(workflow))) return [];
  const { workflow } = matches.find((match) => triggerOf(match.workflow, "pull_request")) ?? first;
  return [
    problem(
      "ci/merge-queue",
      { path: workflow.path, line: workflow.triggers[0]?.line },
      `${quote(id)} comes from ${fileOf(workflow)}, which ${startDoubt(workflow, { event: "merge_group", base: project.branch })?.why}. A merge queue would wait for it.`,
      "Add `merge_group:` under the workflow's `on`.",
    ),
  ];
}

function noJob(project: Project, { id, ci, place, rules }: RequiredCi): Symptom {
  const { name, workflow: file } = ciSpec(ci);
  const workflows = otherWorkflows(project.workflows);
  const inFile = matchingJobs({ name: "*", workflow: file }, workflows);
  if (file !== undefined && inFile.length === 0) {
    const fix = suggest(
      file,
      workflows.map(({ path }) => posix.basename(path)),
    );
    return problem(
      "ci/no-job",
      place,
      `${quote(id)} names the workflow ${quote(file)}, which has no jobs that report.`,
      fix,
    );
  }

  // The usual slips: a matrix job's name without its values, and a job's id where it has a name.
  const [longer] = matchingJobs({ name: `${name} *`, workflow: file }, workflows).flatMap(({ names }) => names);
  const byId = inFile.find(({ job }) => job.id === name);
  const names = unique(inFile.flatMap((match) => match.names));
  const fix = longer?.startsWith(name)
    ? `Names are exact. Write ${quote(`${name} *`)} to match ${quote(longer)} and its like.`
    : byId
      ? `That is a job's id. Its checks are named ${quoteSome(checkNames(byId.job, workflows))}.`
      : names.length > 0
        ? suggest(name, names)
        : "Add a workflow with that job.";
  const hearsOutside = gateJobs(project.workflows).some(hearsOutsideCi);
  const mayBeOutside =
    file === undefined &&
    !longer &&
    !byId &&
    nearest(name, names) === undefined &&
    hearsOutside &&
    outsideCiFile(project);
  const report = mayBeOutside || rules.length === 0 ? warning : problem;
  const aside =
    file === undefined && !longer && !byId ? " If another service reports it, give that service's `app`." : "";
  return report("ci/no-job", place, `${quote(id)} waits for ${quote(name)}, and no job has that name.`, fix + aside);
}

function fileOf({ path }: Workflow): string {
  return quote(posix.basename(path));
}
