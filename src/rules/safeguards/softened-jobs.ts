import { bareCondition, truthOf } from "../../actions/expressions.ts";
import { matrixRows } from "../../actions/job-names.ts";
import { branchPushTrigger, contextFactsOf, PULL_EVENTS, reportsOnPulls } from "../../actions/runs.ts";
import { triggerOf, type Job, type Step, type Trigger, type Workflow } from "../../actions/workflows.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { softeningsOf, withForebears } from "./check-commands.ts";
import { jobChecks, worksInShell } from "./job-checks.ts";
import { coversGlob } from "./registry-rules.ts";
import type { JobThatMustPass } from "./required-jobs.ts";
import { about, clauses, notIn } from "./wording.ts";
import type { WorkflowEdit } from "./workflow-edits.ts";

interface Softening {
  phrase: string;
  line?: number;
}

const ON_A_PULL = contextFactsOf({ event: "pull_request" });
const checksOf = (job: Job): string[] => jobChecks(job).map(({ text }) => text);

/** One finding for each workflow in which a required job now proves less. */
export function softenedJobs(edits: readonly WorkflowEdit[], required: readonly JobThatMustPass[]): Finding[] {
  const byPath = groupBy(required, ({ workflow }) => workflow.path);
  const arrivals = newJobs(edits);
  const commandsBefore = new Set(edits.flatMap(({ before }) => before?.jobs.flatMap(checksOf) ?? []));
  const moved = new Set([
    ...arrivals.flatMap(checksOf),
    ...edits.flatMap(
      ({ after }) => after?.jobs.flatMap(checksOf).filter((command) => !commandsBefore.has(command)) ?? [],
    ),
  ]);
  const arrivalsBySign = new Map(arrivals.flatMap((job) => signsOf(job).map((sign) => [sign, job])));

  return edits.flatMap(({ path, before, after }) => {
    // A job that only labels, comments or deploys is required under `other_checks`, but proves nothing.
    const jobs = (byPath.get(before?.path ?? "") ?? []).filter(
      ({ job, check }) =>
        check !== undefined ||
        job.uses !== undefined ||
        checksOf(job).length > 0 ||
        (job.matrix !== undefined && worksInShell(job)),
    );
    if (!before || jobs.length === 0) return [];
    const current = new Map(after?.jobs.map((job) => [job.id, job]));
    const perJob = jobs.flatMap(({ job, check }) => {
      const now =
        current.get(job.id) ??
        signsOf(job)
          .map((sign) => arrivalsBySign.get(sign))
          .find(Boolean);
      const relocated =
        check === undefined && checksOf(job).length > 0 && checksOf(job).every((command) => moved.has(command));
      const found: Softening[] = now
        ? jobSoftenings(job, now, check === undefined ? moved : new Set())
        : relocated
          ? []
          : [{ phrase: "is removed" }];
      if (now && check !== undefined) found.push(...droppedNeeds(job, now, current));
      return found.map(({ phrase, line }) => ({ id: job.id, phrase, line: current.has(job.id) ? line : undefined }));
    });
    const all: Softening[] = [
      ...(after ? narrowedTriggers(before, after) : []),
      ...[...groupBy(perJob, ({ phrase }) => phrase)].map(([phrase, group]) => ({
        phrase: `${group.length > 1 ? "each of the jobs" : "the job"} ${quoteSome(unique(group.map(({ id }) => id)))} ${phrase}`,
        line: group[0]?.line,
      })),
    ];
    if (all.length === 0) return [];
    const message = `Softens required CI: ${clauses(all.map(({ phrase }) => phrase))}.`;
    return [finding("safeguard/job-softened", message, { path, line: all[0]?.line })];
  });
}

/** Jobs that the PR brings to a workflow that runs on PRs: a job that is gone may have become one of them. */
function newJobs(edits: readonly WorkflowEdit[]): Job[] {
  return edits.flatMap(({ before, after }) => {
    if (!after || !(reportsOnPulls(after) || triggerOf(after, "workflow_call"))) return [];
    const ids = new Set(before?.jobs.map(({ id }) => id));
    return after.jobs.filter(({ id }) => !ids.has(id));
  });
}

/** What identifies a job that has moved or been renamed. */
function signsOf(job: Job): string[] {
  const work = job.uses ?? checksOf(job).join("\n");
  return [`name ${job.id}`, `name ${job.name ?? job.id}`, ...(work ? [`work ${work}`] : [])];
}

export function jobSoftenings(before: Job, after: Job, moved: ReadonlySet<string>): Softening[] {
  const found = loosenedGuards(before, after).map((phrase) => ({ phrase: `gains ${phrase}`, line: after.line }));
  found.push(...matrixCuts(before, after).map((phrase) => ({ phrase, line: after.line })));

  // A command that gives way to another is an edit, which the diff shows well enough. Only a net loss is reported.
  const ran = jobChecks(before).filter(({ step }) => truthOf(step.if, ON_A_PULL) !== false);
  const lost = notIn(
    ran.map(({ text }) => text),
    checksOf(after),
  ).filter((command) => !moved.has(command));
  const actionsOf = ({ steps }: Job): string[] => steps.flatMap(({ uses }) => (uses?.startsWith("./") ? uses : []));
  const delegates =
    (after.uses !== undefined && before.uses === undefined) || notIn(actionsOf(after), actionsOf(before)).length > 0;
  if (!delegates && lost.length > 0 && notIn(checksOf(after), checksOf(before)).length === 0)
    found.push({
      phrase: `no longer runs ${quoteSome(lost.map((command) => command.slice(0, 80)))}`,
      line: after.line,
    });

  const told = new Set<string>();
  const purposes = new Map([before, after].map((job) => [job, groupBy(jobChecks(job), ({ purpose }) => purpose)]));
  const countOf = (job: Job, purpose: string): number => purposes.get(job)?.get(purpose)?.length ?? 0;
  for (const [command, forebears] of withForebears(jobChecks(before), jobChecks(after))) {
    const { text, step } = command;
    // A step that is split in two, each under its own condition, runs as often as it did.
    const isSplit = countOf(after, command.purpose) > countOf(before, command.purpose);
    const gains = forebears.map((old) => [
      ...loosenedGuards(old.step, isSplit ? { ...step, if: undefined } : step).map((guard) => `gains ${guard}`),
      ...softeningsOf(old, command),
    ]);
    const phrase = gains[0]?.join(" and ");
    if (!phrase || gains.some(({ length }) => length === 0) || told.has(`${step.line} ${phrase}`)) continue;
    told.add(`${step.line} ${phrase}`);
    found.push({ phrase: `${phrase} on ${quote(text, 60)}`, line: step.line });
  }
  return found;
}

function matrixCuts(before: Job, after: Job): string[] {
  const [old, now] = [matrixRows(before.matrix), after.matrix === undefined ? [after] : matrixRows(after.matrix)];
  // Shards share out the same tests, however many there are.
  if (!old || /shard|split|chunk|partition|node_index/i.test(Object.keys(old[0]?.values ?? {}).join())) return [];
  if (!now) return [`has a matrix that only a run can tell, in place of its ${old.length} runs`];
  return now.length < old.length ? [`has ${now.length} of its ${old.length} matrix runs left`] : [];
}

function loosenedGuards(before: Job | Step, after: Job | Step): string[] {
  const bare = (condition = ""): string => bareCondition(condition).replaceAll(" ", "");
  const phrases: string[] = [];
  if (
    after.continueOnError !== undefined &&
    before.continueOnError !== "true" &&
    bare(after.continueOnError) !== bare(before.continueOnError)
  )
    phrases.push(quote(`continue-on-error: ${after.continueOnError}`, 80));
  if (after.if !== undefined && !truthOf(after.if, ON_A_PULL) && !admitsAll(bare(after.if), bare(before.if)))
    phrases.push(quote(`if: ${after.if.replace(/\s+/g, " ")}`, 100));
  return phrases;
}

/** Whether a condition is sure to hold whenever the old one did: it only gains alternatives or loses terms. */
function admitsAll(condition: string, old: string): boolean {
  const alternatives = (text: string): string[][] =>
    text
      .replace(/[()]/g, "")
      .split("||")
      .slice(0, 20)
      .map((each) => each.split("&&"));
  const isStatus = (term: string): boolean => /^(?:always|success|!cancelled)$/.test(term);
  return alternatives(old).every((had) => alternatives(condition).some((terms) => notIn(terms, had).every(isStatus)));
}

/** A roll-up job stands for the jobs that it waits for. One that is gone altogether is reported as removed. */
function droppedNeeds(before: Job, after: Job, current: ReadonlyMap<string, Job>): Softening[] {
  const dropped = notIn(before.needs, after.needs).filter((id) => current.has(id));
  return about(dropped, (ids) => `no longer waits for ${quoteSome(ids)}`).map((phrase) => ({
    phrase,
    line: after.line,
  }));
}

function narrowedTriggers(before: Workflow, after: Workflow): Softening[] {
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
      return narrowedFilters(old, now).map((phrase) => ({ phrase: `${quote(old.event)} ${phrase}`, line: now.line }));
    });
}

function narrowedFilters(before: Trigger, after: Trigger): string[] {
  const usual = before.event.startsWith("pull_request") ? ["opened", "synchronize", "reopened"] : [];
  const lostTypes = notIn(before.types ?? usual, after.types ?? usual).filter((type) => usual.includes(type));
  const filters = (["paths", "branches"] as const).flatMap((filter) => {
    const [old, now] = [before[filter], after[filter]];
    const excluded = notIn(now, old).flatMap((glob) => (glob.startsWith("!") ? [glob.slice(1)] : []));
    const ignored = notIn(after[`${filter}Ignore`], before[`${filter}Ignore`]);
    const globs = new Set(now);
    const dropped = now ? (old ?? []).filter((glob) => !glob.startsWith("!") && !coversGlob(globs, glob)) : [];
    const limited = now && !old && !globs.has("**") ? now : [];
    return [
      ...about(limited, (names) => `is limited to the ${filter} ${quoteSome(names)}`),
      ...about([...dropped, ...excluded, ...ignored], (names) => `leaves out the ${filter} ${quoteSome(names)}`),
    ];
  });
  return [...filters, ...about(lostTypes, (types) => `leaves out ${quoteSome(types)}`)];
}
