import { reportsOnPulls } from "../../actions/runs.ts";
import { calleeOf, triggerOf, type Job, type Trigger, type Workflow } from "../../actions/workflows.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { requiresAllCi } from "../../policy/parse.ts";
import { linesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { jobsThatMustPass, knownWorkflows } from "./required-jobs.ts";
import { softenedJobs } from "./softened-jobs.ts";
import { clauses, notCompared, notIn } from "./wording.ts";
import { isOwnEvent, isSameTrigger, toldAlike, workflowEditsOf, type Caused } from "./workflow-edits.ts";

/** Anyone can fire these, and they run with the repository's secrets and token. */
const PRIVILEGED = [
  "pull_request_target",
  "workflow_run",
  "issue_comment",
  "issues",
  "discussion",
  "discussion_comment",
];

export function workflowFindings(change: Change): Finding[] {
  const { edits, unread } = workflowEditsOf(change);
  if (edits.length === 0 && unread.length === 0) return [];

  // A softer job serves later PRs too, so every check counts, whether or not this PR requires it.
  const known = knownWorkflows(change);
  const required = jobsThatMustPass(change, Object.keys(change.registry.checks ?? {}), known);
  const deleted = edits.flatMap(({ before, after }) => (after ? [] : (before ?? [])));
  const knownOrEdited = [...known, ...edits.flatMap(({ after }) => after ?? [])];
  return [
    ...toldAlike(
      change,
      "safeguard/workflow-permission",
      edits.flatMap(({ before, after }) => (after ? newWrites(before, after, known, deleted) : [])),
    ),
    ...edits.flatMap(({ before, after }) => (after ? newTriggers(before, after, knownOrEdited) : [])),
    ...softenedJobs(change, edits, required, requiresAllCi(change.registry)),
    ...unread.flatMap((file) => [...writesInText(file), notCompared(file.path)]),
  ];
}

/** GitHub's parser may accept what ours does not, so a workflow that cannot be read is not taken to be harmless. */
function writesInText(file: ChangedFile): Finding[] {
  const asked = linesOf(file, "added").flatMap(({ text, line }) =>
    (
      text
        .slice(0, 500)
        .replace(/#.*/, "")
        .match(/[\w-]+: *["']?write(?:-all)?\b/g) ?? []
    ).map((scope) => ({ scope, line })),
  );
  if (asked.length === 0) return [];
  const message = `Asks for ${quoteSome(unique(asked.map(({ scope }) => scope)), 6)} in a workflow that could not be read.`;
  return [finding("safeguard/workflow-permission", message, { path: file.path, line: asked[0]?.line })];
}

/** Whether a `workflow_run` follows only workflows that are known, and that no PR or outsider starts. */
function followsOwnRuns({ workflows: names = [] }: Trigger, workflows: readonly Workflow[]): boolean {
  const followed = workflows.filter(({ name }) => names.includes(name));
  return (
    names.length > 0 &&
    names.every((name) => followed.some((each) => each.name === name)) &&
    followed.every(({ triggers }) => triggers.every(({ event }) => isOwnEvent(event)))
  );
}

function newTriggers(before: Workflow | undefined, after: Workflow, workflows: readonly Workflow[]): Finding[] {
  const gained = after.triggers.filter(
    ({ event }) => PRIVILEGED.includes(event) && !(before && triggerOf(before, event)),
  );
  const open = gained.filter((each) => each.event !== "workflow_run" || !followsOwnRuns(each, workflows));
  const [first] = [...open, ...gained];
  if (!first) return [];
  const place = { path: after.path, line: first.line };
  if (open.length === 0) {
    const message = `Now runs after ${quoteSome(first.workflows ?? [])}, which no pull request starts.`;
    return [finding("safeguard/workflow-trigger", message, { ...place, severity: "note" })];
  }
  const events = quoteSome(open.map(({ event }) => event));
  const message = `Now runs on ${events}, with the repository's secrets and with input that outsiders can write.`;
  return [finding("safeguard/workflow-trigger", message, place)];
}

const EVERYTHING = "write-all";

/** The scopes that a job's token may write. Undefined where the repository's setting decides. */
function writesOf(job: Job, workflow: Workflow): string[] | undefined {
  const permissions = job.permissions ?? workflow.permissions;
  if (typeof permissions === "string") return permissions === EVERYTHING ? [EVERYTHING] : [];
  return permissions && Object.keys(permissions).filter((scope) => permissions[scope] === "write");
}

const allWritesOf = (workflow: Workflow): string[] => workflow.jobs.flatMap((job) => writesOf(job, workflow) ?? []);

/** What a job only hands on to a workflow that asked for it already, where neither a PR nor an outsider starts it. */
function handedOn(job: Job, caller: Workflow, known: readonly Workflow[]): string[] {
  const callee = calleeOf(job, known);
  const isExposed = reportsOnPulls(caller) || PRIVILEGED.some((event) => triggerOf(caller, event));
  return callee && !isExposed && callee.jobs.every((inner) => writesOf(inner, callee)) ? allWritesOf(callee) : [];
}

function newWrites(before: Workflow | undefined, after: Workflow, known: Workflow[], deleted: Workflow[]): Caused[] {
  const earlier = new Map(before?.jobs.map((job) => [job.id, writesOf(job, before)]));
  const replaced = deleted.filter((old) =>
    after.triggers.every((now) => isSameTrigger(triggerOf(old, now.event), now)),
  );
  // A new job may be an old one renamed or split, so it gains only what no job had.
  const anywhere = (before ? [before] : replaced).flatMap(allWritesOf);
  const gains = after.jobs.flatMap((job) => {
    const had = earlier.has(job.id) ? earlier.get(job.id) : anywhere;
    const has = writesOf(job, after);
    if (had?.includes(EVERYTHING)) return [];
    if (!has) {
      const unbound = earlier.get(job.id)?.length === 0;
      return unbound
        ? [{ job, gain: "the repository's default permissions, which may include write,", scopes: ["default"] }]
        : [];
    }
    // GitHub's own scanner needs this to report at all.
    const usual = job.steps.some(({ uses }) => uses?.startsWith("github/codeql-action/")) ? ["security-events"] : [];
    const scopes = notIn(has, [...(had ?? []), ...usual, ...handedOn(job, after, known)]).map((scope) =>
      scope === EVERYTHING ? scope : `${scope}: write`,
    );
    const gain = quoteSome(scopes, 6) + (had ? "" : ", in place of the repository's default,");
    return scopes.length > 0 ? [{ job, gain, scopes }] : [];
  });
  if (gains.length === 0) return [];
  const phrases = [...groupBy(gains, ({ gain }) => gain)].map(
    ([gain, group]) => `${gain} to the job${group.length > 1 ? "s" : ""} ${quoteSome(group.map(({ job }) => job.id))}`,
  );
  const place = { path: after.path, line: gains[0]?.job.line };
  const signal = finding("safeguard/workflow-permission", `Grants ${clauses(phrases)}.`, place);
  return [{ signal, workflow: after, gains: unique(gains.flatMap(({ scopes }) => scopes)) }];
}
