import type { Change } from "../../policy/change.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { isWorkflowPath, triggerOf, type Job, type Workflow } from "../../actions/workflows.ts";
import { namesOf } from "../../snapshot/diff.ts";
import { versionsOf } from "../versions.ts";
import { knownWorkflows, requiredJobs, workflowIn } from "./required-jobs.ts";
import { softenedJobs, type WorkflowEdit } from "./softened-jobs.ts";
import { clauses, notCompared, notIn } from "./wording.ts";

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
  const unread: Finding[] = [];
  const edits = change.files
    .filter((file) => namesOf(file).some(isWorkflowPath))
    .flatMap((file): WorkflowEdit[] => {
      const reads = versionsOf(change, file, isWorkflowPath);
      const before = workflowIn(file.previousPath ?? file.path, reads.before);
      const after = workflowIn(file.path, reads.after);
      const readable = reads.before.state !== "unreadable" && reads.after.state !== "unreadable" && !after?.problem;
      if (!readable) unread.push(notCompared(file.path));
      return readable ? [{ path: file.path, before, after }] : [];
    });
  if (edits.length === 0 && unread.length === 0) return [];

  // A softer job serves later PRs too, so every check counts, whether or not this PR requires it.
  const required = requiredJobs(change, Object.keys(change.registry.checks ?? {}), knownWorkflows(change));
  return [
    ...edits.flatMap(({ before, after }) =>
      after ? [...newWrites(before, after), ...newTriggers(before, after)] : [],
    ),
    ...softenedJobs(edits, required),
    ...unread,
  ];
}

function newTriggers(before: Workflow | undefined, after: Workflow): Finding[] {
  const gained = after.triggers.filter(
    ({ event }) => PRIVILEGED.includes(event) && !(before && triggerOf(before, event)),
  );
  if (gained.length === 0) return [];
  const events = quoteSome(gained.map(({ event }) => event));
  const message = `Now runs on ${events}, which outsiders can set off and which has the repository's secrets.`;
  return [finding("safeguard/workflow-trigger", message, { path: after.path, line: gained[0]?.line })];
}

const EVERYTHING = "write-all";

/** The scopes that a job's token may write. Undefined where the repository's setting decides. */
function writesOf(job: Job, workflow: Workflow): string[] | undefined {
  const permissions = job.permissions ?? workflow.permissions;
  if (typeof permissions === "string") return permissions === EVERYTHING ? [EVERYTHING] : [];
  return permissions && Object.keys(permissions).filter((scope) => permissions[scope] === "write");
}

function newWrites(before: Workflow | undefined, after: Workflow): Finding[] {
  const earlier = new Map(before?.jobs.map((job) => [job.id, writesOf(job, before)]));
  // A new job may be an old one renamed or split, so it gains only what no job had.
  const anywhere = unique([...earlier.values()].flatMap((scopes) => scopes ?? []));
  const gains = after.jobs.flatMap((job) => {
    const had = earlier.has(job.id) ? earlier.get(job.id) : anywhere;
    const has = writesOf(job, after);
    if (had?.includes(EVERYTHING)) return [];
    if (!has) {
      const unbound = earlier.get(job.id)?.length === 0;
      return unbound ? [{ job, gain: "the repository's default permissions, which may include write" }] : [];
    }
    const scopes = notIn(has, had).map((scope) => (scope === EVERYTHING ? scope : `${scope}: write`));
    return scopes.length > 0 ? [{ job, gain: quoteSome(scopes, 6) }] : [];
  });
  if (gains.length === 0) return [];
  const phrases = [...groupBy(gains, ({ gain }) => gain)].map(
    ([gain, group]) => `${gain} to the job${group.length > 1 ? "s" : ""} ${quoteSome(group.map(({ job }) => job.id))}`,
  );
  const place = { path: after.path, line: gains[0]?.job.line };
  return [finding("safeguard/workflow-permission", `Grants ${clauses(phrases)}.`, place)];
}
