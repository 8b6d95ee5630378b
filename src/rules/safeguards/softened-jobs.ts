// The jobs and triggers by which a workflow proves less than it did.
import { branchPushTrigger, PULL_EVENTS, reportsOnPulls } from "../../actions/runs.ts";
import { calleeOf, triggerOf, type Job, type Trigger, type Workflow } from "../../actions/workflows.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { pathMatcher } from "../../base/globs.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { finding, type Finding, type FindingCode } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { namesSupport } from "./check-commands.ts";
import { jobChecks, onlyServes, provesSomething, testsOrInspects, worksInShell } from "./job-checks.ts";
import { factsOfPull, jobSoftenings, livesOn, movedChecks, type Softening } from "./job-softenings.ts";
import { isSpent, isVacant, takesOverFilter } from "./needless-checks.ts";
import { coversGlob } from "./registry-rules.ts";
import type { JobThatMustPass } from "./required-jobs.ts";
import { about, clauses, notIn } from "./wording.ts";
import { isCompiled, type WorkflowEdit } from "./workflow-edits.ts";

const checksOf = (job: Job): string[] => jobChecks(job).map(({ text }) => text);
const PROSE = /\.(?:mdx?|rst|adoc|png|svg)$|^docs?\/|^(?:LICENSE|README|CHANGELOG)/;
const LOCK = /[.-]lockb?(?:\.\w+)?$/;
/** The jobs that a compiler puts around an agent's. */
const COMPILERS_OWN = /^(?:(?:pre_)?activation|detection|safe_outputs|conclusion)$/;

function mayProve(job: Job): boolean {
  if (onlyServes(job)) return false;
  // Its name vouches for steps that are not known here.
  if (testsOrInspects(job.id) && !namesSupport(job.id)) return true;
  return job.uses !== undefined || checksOf(job).length > 0 || (job.matrix !== undefined && worksInShell(job));
}

/**
 * One finding for each workflow in which a required job now proves less. With `countsAll`, the checks of the jobs that
 * no PR starts, such as a release's, are compared too.
 */
export function softenedJobs(
  change: Change,
  edits: readonly WorkflowEdit[],
  required: readonly JobThatMustPass[],
  countsAll: boolean,
): Finding[] {
  const byPath = groupBy(required, ({ workflow }) => workflow.path);
  const arrivals = newJobs(edits);
  const reporting = new Set(edits.flatMap(({ after }) => (after && mayReport(after) ? after.jobs : [])));
  const moved = movedChecks(edits);
  const edited = new Set(edits.map(({ before }) => before?.path));
  const atHead = [
    ...edits.flatMap(({ after }) => after ?? []),
    ...required.flatMap(({ workflow }) => (edited.has(workflow.path) ? [] : workflow)),
  ];
  const arrivalsBySign = new Map(arrivals.flatMap((job) => signsOf(job).map((sign) => [sign, job])));

  return edits.flatMap(({ path, before, after }) => {
    if (!before) return [];
    const own = byPath.get(before.path) ?? [];
    const current = new Map(after?.jobs.map((job) => [job.id, job]));
    const facts = factsOfPull(before);
    const softeningsOfJobs = (jobs: { job: Job; check?: string }[], mustReport: boolean): Softening[] => {
      // A check that leaves the PR's CI for a nightly run has not only moved.
      const heirs = moved.filter(({ job }) => !mustReport || reporting.has(job));
      const perJob = jobs.flatMap(({ job, check }) => {
        const now =
          current.get(job.id) ??
          signsOf(job)
            .map((sign) => arrivalsBySign.get(sign))
            .find(Boolean);
        const elsewhere = check === undefined ? heirs.filter((each) => each.job !== now) : [];
        const found: Softening[] = now
          ? jobSoftenings(job, now, facts, elsewhere).filter(({ isUnranked }) => check !== undefined || !isUnranked)
          : livesOn(job, elsewhere) || (check === undefined && runsByItself(job, before, atHead))
            ? []
            : [{ phrase: "is removed", isNote: check === undefined && isSpent(change, job) }];
        if (now && (check !== undefined || isRollUp(job))) found.push(...droppedNeeds(job, now, current));
        const isRoutine =
          check === undefined && ((!now && onlyServes(job)) || (isCompiled(before) && COMPILERS_OWN.test(job.id)));
        return found.map(({ phrase, line, isNote }) => ({
          id: job.id,
          phrase,
          line: current.has(job.id) ? line : undefined,
          isNote: isRoutine || isNote || (check === undefined && takesOverFilter(phrase, before, after)),
        }));
      });
      return [...groupBy(perJob, ({ phrase }) => phrase)].map(([phrase, group]) => ({
        phrase: `${group.length > 1 ? "each of the jobs" : "the job"} ${quoteSome(unique(group.map(({ id }) => id)))} ${phrase}`,
        line: group[0]?.line,
        isNote: group.every(({ isNote }) => isNote),
      }));
    };
    const tell = (code: FindingCode, opening: string, all: Softening[]): Finding[] => {
      const items = all.filter(({ isNote }) => !isNote);
      const sorted = unique([...items, ...all]);
      const place = { path, line: sorted[0]?.line, ...(items.length === 0 && { severity: "note" as const }) };
      return about(sorted, () => `${opening}: ${clauses(sorted.map(({ phrase }) => phrase))}.`).map((message) =>
        finding(code, message, place),
      );
    };

    const jobs = own.filter(({ job, check }) => check !== undefined || mayProve(job));
    const isStillCalled =
      after && triggerOf(after, "workflow_call") && required.some(({ job }) => job.uses === `./${path}`);
    const ids = new Set(own.map(({ job }) => job.id));
    const others = countsAll && after ? before.jobs.filter((job) => !ids.has(job.id) && provesSomething(job)) : [];
    return [
      ...tell("safeguard/job-softened", "Softens required CI", [
        ...(after && jobs.length > 0 && !isStillCalled ? narrowedTriggers(before, after, change) : []),
        ...softeningsOfJobs(jobs, true),
      ]),
      ...tell(
        "safeguard/script-softened",
        "Softens a check",
        softeningsOfJobs(
          others.map((job) => ({ job })),
          false,
        ),
      ),
    ];
  });
}

/** Whether the workflow that a job called does the same work on the same PRs without being called. */
function runsByItself(job: Job, caller: Workflow, workflows: readonly Workflow[]): boolean {
  const callee = calleeOf(job, workflows);
  if (!callee || /\binputs\./.test(JSON.stringify(callee.jobs.map(({ written }) => written)))) return false;
  // Where the caller names no branches, the main one is what counts.
  const triggers = callee.triggers.map((trigger) =>
    !triggerOf(caller, trigger.event)?.branches && trigger.branches?.some((name) => /^(?:main|master)$/.test(name))
      ? { ...trigger, branches: undefined }
      : trigger,
  );
  return reportsOnPulls(caller) && narrowedTriggers(caller, { ...callee, triggers }).length === 0;
}

const isRollUp = ({ written }: Job): boolean =>
  /needs\.[\w*-]+\.result|toJSON\(needs\)/i.test(JSON.stringify(written.steps ?? ""));

const mayReport = (workflow: Workflow): boolean =>
  reportsOnPulls(workflow) || triggerOf(workflow, "workflow_call") !== undefined;

/** Jobs that the PR brings to a workflow that runs on PRs: a job that is gone may have become one of them. */
function newJobs(edits: readonly WorkflowEdit[]): Job[] {
  return edits.flatMap(({ before, after }) => {
    if (!after || !mayReport(after)) return [];
    const ids = new Set(before?.jobs.map(({ id }) => id));
    return after.jobs.filter(({ id }) => !ids.has(id));
  });
}

/** What identifies a job that has moved or been renamed. */
function signsOf(job: Job): string[] {
  const work = job.uses ?? checksOf(job).join("\n");
  return [`name ${job.id}`, `name ${job.name ?? job.id}`, ...(work ? [`work ${work}`] : [])];
}

/** A roll-up job stands for the jobs that it waits for. One that is gone altogether is reported as removed. */
function droppedNeeds(before: Job, after: Job, current: ReadonlyMap<string, Job>): Softening[] {
  const dropped = notIn(before.needs, after.needs).filter((id) => current.has(id));
  return about(dropped, (ids) => `no longer waits for ${quoteSome(ids)}`).map((phrase) => ({
    phrase,
    line: after.line,
  }));
}

function narrowedTriggers(before: Workflow, after: Workflow, change?: Change): Softening[] {
  const events = PULL_EVENTS.some((event) => triggerOf(before, event) ?? triggerOf(after, event))
    ? PULL_EVENTS
    : ["push"];
  const swapped = (event: string): string => (event === "pull_request_target" ? "pull_request" : event);
  return before.triggers
    .filter(({ event }) => events.includes(event))
    .flatMap((old) => {
      const now = triggerOf(after, old.event) ?? triggerOf(after, swapped(old.event));
      // Every push to a PR's branch may still start it.
      if (!now && old.event === "pull_request" && branchPushTrigger(after)) return [];
      if (!now) return [{ phrase: `it no longer runs on ${quote(old.event)}` }];
      return narrowedFilters(old, now, change).map((phrase) => ({
        phrase: `${quote(old.event)} ${phrase}`,
        line: now.line,
      }));
    });
}

const MOST_LOOKED_UP = 20;

function narrowedFilters(before: Trigger, after: Trigger, change?: Change): string[] {
  const usual = before.event.startsWith("pull_request") ? ["opened", "synchronize", "reopened"] : [];
  const lostTypes = notIn(before.types ?? usual, after.types ?? usual).filter((type) => usual.includes(type));
  const filters = (["paths", "branches"] as const).flatMap((filter) => {
    const [old, now] = [before[filter], after[filter]];
    const excluded = notIn(now, old).flatMap((glob) => (glob.startsWith("!") ? [glob.slice(1)] : []));
    const [wasIgnored, isIgnored] = [before[`${filter}Ignore`], after[`${filter}Ignore`]];
    // One tool's lock file may take the place of another's.
    const hadLock = notIn(wasIgnored, isIgnored).some((glob) => LOCK.test(glob));
    const ignored = notIn(isIgnored, wasIgnored).filter((glob) => !(hadLock && LOCK.test(glob)));
    const globs = new Set(now);
    const isCovered = pathMatcher(notIn(now, old).filter((glob) => !glob.startsWith("!")));
    const dropped = now
      ? (old ?? []).filter((glob) => !glob.startsWith("!") && !coversGlob(globs, glob) && !isCovered(glob))
      : [];
    // Neither prose nor one topic branch is what CI is there for.
    const matters = (glob: string): boolean => !(filter === "paths" ? PROSE : /^[^*]+\/[^*]+$/).test(glob);
    const missed = dropped
      .filter(matters)
      .filter(
        (glob, at) => filter !== "paths" || !change || at >= MOST_LOOKED_UP || !isVacant(change, glob, now ?? []),
      );
    const limited = now && !old && !globs.has("**") ? now : [];
    return [
      ...about(limited, (names) => `is limited to the ${filter} ${quoteSome(names)}`),
      ...about(
        [...missed, ...[...excluded, ...ignored].filter(matters)],
        (names) => `leaves out the ${filter} ${quoteSome(names)}`,
      ),
    ];
  });
  return [...filters, ...about(lostTypes, (types) => `leaves out ${quoteSome(types)}`)];
}
