import { bareCondition, truthOf } from "../../actions/expressions.ts";
import { PULL_EVENTS, reportsOnPulls } from "../../actions/runs.ts";
import { checkNames, triggerOf, type Job, type Step, type Trigger, type Workflow } from "../../actions/workflows.ts";
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { shellCommands } from "../../base/shell.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { coversGlob } from "./registry-rules.ts";
import type { RequiredJob } from "./required-jobs.ts";
import { about, clauses, notIn } from "./wording.ts";

export interface WorkflowEdit {
  path: string;
  before: Workflow | undefined;
  after: Workflow | undefined;
}

interface Softening {
  phrase: string;
  line?: number;
}

const CHECKING =
  /(?<![a-z])(?:(?:py|c|unit|next|vi|go)?tests?|r?spec|jest|mocha|tox|nox|e2e|bats|phpunit|pest|\w{0,12}lint(?:er)?|\w{0,12}checks?|verify|validate|vet|clippy|mypy|pyright|ruff|flake8|rubocop|brakeman|phpstan|tsc|fmt|prettier|audit|coverage|build)(?![a-z])/i;
const CHORES =
  /^(?:echo|printf|cat|cd|ls|cp|mv|rm|mkdir|chmod|touch|export|set|exit|true|:|\[\[?|test|git|gh|curl|wget|tar|zip|sed|grep|jq|tee|find|for|case|apt|apt-get|brew|rustup|sleep)$/;
const SETTING_UP = /^(?:install|add|sync|ci|download|restore|--version)$/;
const SWALLOWING =
  /\|\|\s*(?:true\b|:(?=\s|$)|exit 0\b|echo\b(?!.*\bexit [1-9]))|;\s*(?:true|exit 0)\s*$|^exit 0$|^set \+e\b|--exit-zero\b/;

/** The commands and actions in a step that check something, rather than prepare or report. */
const checksIn = memoize(({ run, uses }: Step): string[] => {
  const action = uses?.split("@")[0];
  if (action !== undefined)
    return CHECKING.test(action) && !/setup|install|upload|cache|report|comment/i.test(action) ? [action] : [];
  return shellCommands(run ?? "")
    .map(({ words }) => words)
    .filter(
      ([program = "", ...rest]) => !CHORES.test(program) && !rest.slice(0, 3).some((word) => SETTING_UP.test(word)),
    )
    .map((words) => words.join(" "))
    .filter((command) => CHECKING.test(command) || /^(?:make|just|(?:(?:ba)?sh |\.\/)\S+)(?: |$)/.test(command));
});

const isCheck = (step: Step): boolean => checksIn(step).length > 0;
const checksOf = memoize((job: Job): string[] => job.steps.flatMap(checksIn));

/** One finding for each workflow in which a required job now proves less. */
export function softenedJobs(edits: readonly WorkflowEdit[], required: readonly RequiredJob[]): Finding[] {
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
      ({ job, check }) => check !== undefined || job.uses !== undefined || checksOf(job).length > 0,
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
        ? softenings(job, now, check === undefined ? moved : new Set())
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

function softenings(before: Job, after: Job, moved: ReadonlySet<string>): Softening[] {
  const found = loosenedGuards(before, after).map((phrase) => ({ phrase: `gains ${phrase}`, line: after.line }));
  const [oldNames, newNames] = [checkNames(before), checkNames(after)];
  if (before.matrix !== undefined && newNames.length < oldNames.length && !newNames.some((name) => name.includes("*")))
    found.push({ phrase: `has ${newNames.length} of its ${oldNames.length} matrix runs left`, line: after.line });

  // A command that gives way to another is an edit, which the diff shows well enough. Only a net loss is reported.
  const lost = notIn(checksOf(before), checksOf(after)).filter((command) => !moved.has(command));
  const delegates = after.uses !== undefined && before.uses === undefined;
  if (!delegates && lost.length > 0 && notIn(checksOf(after), checksOf(before)).length === 0)
    found.push({
      phrase: `no longer runs ${quoteSome(lost.map((command) => command.slice(0, 80)))}`,
      line: after.line,
    });

  const earlier = groupBy(
    before.steps.flatMap((step) => checksIn(step).map((command) => ({ command, step }))),
    ({ command }) => command,
  );
  // With more checking steps than before, one with a new command may simply be a new step.
  const grew = after.steps.filter(isCheck).length > before.steps.filter(isCheck).length;
  const replaced = grew ? [] : lost.flatMap((command) => earlier.get(command) ?? []);
  for (const step of after.steps) {
    const [command] = checksIn(step);
    if (command === undefined) continue;
    const same = checksIn(step).flatMap((each) => earlier.get(each)?.slice(0, 20) ?? []);
    const gains = (same.length > 0 ? same : replaced)
      .slice(0, 20)
      .map(({ step: old }) => [
        ...loosenedGuards(old, step),
        ...notIn(swallowingIn(step), swallowingIn(old)).map((text) => quote(text)),
      ]);
    if (gains.length > 0 && gains.every((gain) => gain.length > 0))
      found.push({ phrase: `gains ${gains[0]?.join(" and ")} on ${quote(command, 60)}`, line: step.line });
  }
  return found;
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
  if (after.if !== undefined && !truthOf(after.if) && bare(after.if) !== bare(before.if))
    phrases.push(quote(`if: ${after.if.replace(/\s+/g, " ")}`, 100));
  return phrases;
}

/** Ways of hiding a failure, on a line that checks something or on one that acts on the whole script. */
const swallowingIn = memoize((step: Step): string[] =>
  (step.run ?? "")
    .replace(/\\\r?\n/g, " ")
    .split("\n")
    .map((line) => line.trim().slice(0, 4000))
    .filter((line) => !line.startsWith("#"))
    .flatMap((line) => {
      const found = SWALLOWING.exec(line);
      return found && (found.index === 0 || isCheck({ ...step, run: line })) ? [found[0].trim()] : [];
    }),
);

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
