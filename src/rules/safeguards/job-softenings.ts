// How one job of a workflow proves less than its earlier form.
import { bareCondition, truthOf, type ContextFacts } from "../../actions/expressions.ts";
import { matrixRows, type MatrixRow } from "../../actions/job-names.ts";
import { narrowing } from "../../actions/narrowing.ts";
import { branchPushTrigger, contextFactsOf, PULL_EVENTS } from "../../actions/runs.ts";
import { triggerOf, type Job, type Step, type Workflow } from "../../actions/workflows.ts";
import { groupBy, isRecord, unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import {
  alwaysFails,
  checkCommandsIn,
  kindOf,
  namesCheck,
  softeningsOf,
  withForebears,
  withoutStandIn,
  type CheckingCommand,
} from "./check-commands.ts";
import { weakerVariables } from "./command-options.ts";
import { jobChecks, provesSomething, type StepCheck } from "./job-checks.ts";
import { unmatched } from "./source-lines.ts";
import { about, notIn } from "./wording.ts";
import type { WorkflowEdit } from "./workflow-edits.ts";

export interface Softening {
  phrase: string;
  line?: number;
  /** It runs under another condition, which is neither wider nor narrower. */
  isUnranked?: boolean;
  /** Most likely nothing is lost. */
  isNote?: boolean;
}

/** What is known of a workflow's run for a PR. Nothing, if it has none. */
export function factsOfPull(workflow: Workflow): ContextFacts {
  // A composite action has no triggers.
  const isCalled = workflow.triggers.length === 0 || triggerOf(workflow, "workflow_call") !== undefined;
  const event =
    PULL_EVENTS.find((each) => triggerOf(workflow, each)) ??
    (branchPushTrigger(workflow) ? "push" : isCalled && "pull_request");
  return event ? contextFactsOf({ event }) : {};
}

/** Shards share out the same tests, however many there are. */
const SHARD = /shard|split|chunk|partition|node_index/i;

const textOf = ({ text }: CheckingCommand): string => text;
const purposeOf = ({ purpose }: CheckingCommand): string => purpose;

export interface MovedCheck extends StepCheck {
  job: Job;
  isInNewJob: boolean;
}

const cannotFail = ({ step, hiddenBy }: StepCheck, job: Job): boolean =>
  hiddenBy.includes("|| true") ||
  [job, step].some((each) => each.continueOnError === "true" || truthOf(each.if) === false);

/** Nor can a later step learn of its failure, for which it would need an id. */
export const provesNothing = (check: StepCheck, job: Job): boolean =>
  cannotFail(check, job) && check.step.written.id === undefined;

/** The checks that jobs gain, other than by an edit to one of their own. One that can no longer fail has not moved. */
export function movedChecks(edits: readonly WorkflowEdit[]): MovedCheck[] {
  const tolerated = new Set(
    edits
      .flatMap(({ before }) => before?.jobs ?? [])
      .flatMap((job) => jobChecks(job).filter((command) => cannotFail(command, job)))
      .map(purposeOf),
  );
  return edits.flatMap(({ before, after }) => {
    const had = new Map(before?.jobs.map((job) => [job.id, jobChecks(job)]));
    return (after?.jobs ?? []).flatMap((job) => {
      const [old, now] = [had.get(job.id) ?? [], jobChecks(job)];
      return unmatched(unmatched(now, old, textOf), unmatched(old, now, textOf), purposeOf)
        .filter((command) => tolerated.has(command.purpose) || !cannotFail(command, job))
        .map((command) => ({ ...command, job, isInNewJob: !had.has(job.id) }));
    });
  });
}

/** Whether other jobs take over the checks of one that is gone. New jobs may share them out under other names. */
export function livesOn(job: Job, moved: readonly MovedCheck[]): boolean {
  // What a called workflow does is not known here.
  if (job.uses !== undefined) return moved.some(({ isInNewJob, purpose }) => isInNewJob && namesCheck(purpose));
  const heirs = groupBy(moved, purposeOf);
  const kinds = new Set(moved.flatMap((command) => (command.isInNewJob ? (kindOf(command) ?? []) : [])));
  const isTakenOver = (command: StepCheck): boolean => {
    const [heir, second] = heirs.get(command.purpose) ?? [];
    if (heir) return second !== undefined || softeningsOf(command, heir).length === 0;
    return kindOf(command) === "tests" && kinds.has("tests") && moved.length > 1;
  };
  const proofs = provesSomething(job) ? jobChecks(job).filter(({ purpose }) => namesCheck(purpose)) : jobChecks(job);
  return proofs.length > 0 && proofs.every(isTakenOver);
}

/** `moved` are the commands that the PR brings to other jobs. */
export function jobSoftenings(
  before: Job,
  after: Job,
  facts: ContextFacts,
  moved: readonly MovedCheck[] = [],
): Softening[] {
  // A condition that all of its checks had may move up to the job.
  const isHoisted =
    jobChecks(before).length > 0 &&
    jobChecks(before).every(({ step }) => step.if !== undefined && step.if === after.if);
  const own = {
    if: isHoisted ? before.if : after.if,
    continueOnError: sparesOldRuns(before, after) ? undefined : after.continueOnError,
  };
  const found: Softening[] = [
    ...loosenedGuards(before, own, facts),
    ...matrixCuts(before, after, moved),
    ...weakerInputs(before, after).map((phrase) => ({ phrase })),
    ...lostCommands(before, after, facts, moved).map((phrase) => ({ phrase })),
  ].map((softening) => ({ ...softening, line: after.line }));

  const told = new Set<string>();
  const gained = groupBy(unmatched(jobChecks(after), jobChecks(before), textOf), purposeOf);
  const lost = groupBy(unmatched(jobChecks(before), jobChecks(after), textOf), purposeOf);
  for (const [command, forebears] of withForebears(jobChecks(before), jobChecks(after))) {
    const { text, step, purpose } = command;
    // A step that is split in two, each under its own condition, runs as often as it did, unless the other runs less.
    const twins = gained.get(purpose) ?? [];
    const isSplit =
      twins.length > (lost.get(purpose)?.length ?? 0) &&
      twins.slice(0, 20).some((twin) => softeningsOf(command, twin).length === 0);
    const guards = {
      // A condition may move from the job to its step.
      if: isSplit || (step.if !== undefined && step.if === before.if) ? undefined : step.if,
      continueOnError: step.continueOnError && isAnswered(command, after, facts) ? undefined : step.continueOnError,
    };
    const gains = forebears.map((old): Softening[] => [
      ...loosenedGuards(old.step, guards, facts),
      ...(cannotFail(old, before) && provesNothing(command, after) ? [] : softeningsOf(old, command)).map((phrase) => ({
        phrase,
      })),
    ]);
    const [first = []] = gains;
    const phrase = first.map((each) => each.phrase).join(" and ");
    // A job's variable reaches all of its steps, and is told once.
    const key = /^\w+ `[A-Z][A-Z\d_]+[=`]/.test(phrase) ? phrase : `${step.line} ${phrase}`;
    if (!phrase || gains.some(({ length }) => length === 0) || told.has(key)) continue;
    told.add(key);
    const isUnranked = first.every((each) => each.isUnranked);
    const judge = guards.continueOnError && judgeOf(step, after);
    const rest = judge ? `, whose failure is left to the step at line ${judge.line}` : "";
    found.push({ phrase: `${phrase} on ${quote(text, 60)}${rest}`, line: step.line, isUnranked });
  }
  return found;
}

/** Whether only the matrix runs that are new may fail. */
function sparesOldRuns(before: Job, after: Job): boolean {
  if (!after.continueOnError?.includes("matrix.")) return false;
  const [old, now] = [before, after].map(({ matrix }) => matrix !== undefined && matrixRows(matrix));
  if (!old || !now) return false;
  const names = after.continueOnError.match(/(?<=matrix\.)[\w-]+/g) ?? [];
  const mustPass = ({ values }: MatrixRow): boolean =>
    truthOf(
      after.continueOnError,
      Object.fromEntries(names.map((name) => [`matrix.${name.toLowerCase()}`, values[name] ?? null])) as ContextFacts,
    ) === false;
  const strict = now.slice(0, 256).filter(mustPass).map(valuesOf);
  return (
    old.length <= strict.length &&
    old.every((row) => strict.some((values) => notIn(valuesOf(row), values).length === 0))
  );
}

/** What a job hands to the workflow that it calls. An input that gives way to a new one may only have been renamed. */
function weakerInputs(before: Job, after: Job): string[] {
  const [old = {}, now = {}] = [before, after].map(({ written }) =>
    Object.fromEntries(
      Object.entries(isRecord(written.with) ? written.with : {}).map(([name, value]) => [name, String(value)]),
    ),
  );
  const isRenamed =
    after.uses?.split("@")[0] !== before.uses?.split("@")[0] || Object.keys(now).some((name) => !(name in old));
  return weakerVariables(
    "",
    Object.fromEntries(Object.entries(old).filter(([name]) => !isRenamed || name in now)),
    now,
  );
}

/** Whether a later step is sure to take up its failure, by trying it again or by failing the job. */
function isAnswered(check: StepCheck, job: Job, facts: ContextFacts): boolean {
  const { id } = check.step.written;
  if (typeof id !== "string") return false;
  const afterFailure = { ...facts, [`steps.${id.toLowerCase()}.outcome`]: "failure" };
  const retries = (step: Step): boolean =>
    jobChecks(job).some(
      (each) => each.step === step && each.purpose === check.purpose && softeningsOf(check, each).length === 0,
    );
  return job.steps
    .slice(job.steps.indexOf(check.step) + 1)
    .some(
      (step) =>
        step.continueOnError === undefined &&
        step.if?.includes(`steps.${id}.outcome`) &&
        truthOf(step.if, afterFailure) === true &&
        (retries(step) ||
          alwaysFails(step.run ?? "") ||
          (typeof step.with.script === "string" && /^\s*core\.setFailed\(/.test(step.with.script))),
    );
}

/** A later step that reads its outcome and can fail, though not surely for that. */
function judgeOf(step: Step, { steps }: Job): Step | undefined {
  const outcome = `steps.${String(step.written.id)}.outcome`;
  return steps
    .slice(steps.indexOf(step) + 1)
    .find(({ written, run = "" }) => JSON.stringify(written).includes(outcome) && /\bexit "?[1-9$]/.test(run));
}

/** A command that gives way to another of its kind is an edit, which the diff shows well enough. */
function lostCommands(before: Job, after: Job, facts: ContextFacts, moved: readonly StepCheck[]): string[] {
  const actionsOf = ({ steps }: Job): string[] => steps.flatMap(({ uses }) => (uses?.startsWith("./") ? uses : []));
  if ((after.uses !== undefined && before.uses === undefined) || notIn(actionsOf(after), actionsOf(before)).length > 0)
    return [];
  const kept = new Set([...jobChecks(after), ...moved].map(textOf));
  // A step that only failed for others is needless once they fail by themselves.
  const toleratedIn = ({ steps }: Job): unknown[] =>
    steps.flatMap(({ continueOnError, written }) => (continueOnError === undefined ? [] : [written.id]));
  const isNeedless = ({ purpose, step }: StepCheck): boolean => {
    const watched = JSON.stringify(step.written).match(/(?<=\bsteps\.)[\w-]+(?=\.outcome)/g) ?? [];
    const strict = notIn(toleratedIn(before), toleratedIn(after));
    return purpose === "exit 1" && watched.length > 0 && notIn<unknown>(watched, strict).length === 0;
  };
  const gone = jobChecks(before).filter(
    (check) => !kept.has(check.text) && truthOf(check.step.if, facts) !== false && !isNeedless(check),
  );
  if (gone.length === 0) return [];
  // Whatever is new in a step that ran a check may be that check, and whatever is new in the job may build.
  const names = new Set<unknown>(gone.flatMap(({ step }) => step.written.name ?? []));
  const onlyBuilt = !gone.some(({ purpose }) => namesCheck(purpose));
  const builders = ({ steps }: Job): number => steps.filter(({ uses }) => /build(?!x)/.test(uses ?? "")).length;
  if (onlyBuilt && builders(after) > builders(before)) return [];
  const workOf = ({ steps }: Job): CheckingCommand[] =>
    steps.flatMap(({ run = "", written }) =>
      onlyBuilt || names.has(written.name) ? checkCommandsIn(run, { isCheck: true }) : [],
    );
  const purposes = new Set(gone.map(purposeOf));
  const lost = withoutStandIn(gone, [
    ...new Map(
      [
        ...unmatched(workOf(after), workOf(before), textOf),
        ...unmatched(jobChecks(after), jobChecks(before), textOf),
        ...moved.filter(({ purpose }) => purposes.has(purpose)),
      ].map((command) => [command.words.join(), command]),
    ).values(),
  ]);
  return lost.length > 0 ? [`no longer runs ${quoteSome(unique(lost.map(({ text }) => text.slice(0, 80))))}`] : [];
}

function matrixCuts(before: Job, after: Job, moved: readonly MovedCheck[]): Softening[] {
  const [old, now] = [matrixRows(before.matrix), after.matrix === undefined ? [] : matrixRows(after.matrix)];
  if (!old || SHARD.test(Object.keys(old[0]?.values ?? {}).join())) return [];
  const [callee, newCallee] = [before, after].map(({ uses }) => uses?.split("@")[0]);
  if (after.matrix === undefined && newCallee !== undefined && newCallee !== callee)
    return [{ phrase: `leaves its ${old.length} matrix runs to ${quote(newCallee)}` }];
  if (!now) return [{ phrase: `has a matrix that only a run can tell, in place of its ${old.length} runs` }];
  const left = Math.max(1, now.length);
  if (left >= old.length) return [];
  // With no matrix, the job spells out the one value that it keeps.
  const kept = new Set((now.length > 0 ? now.flatMap(valuesOf) : valuesIn(after)).map(withoutZeros));
  const lostByRow = old
    .map((row) => valuesOf(row).filter((value) => !kept.has(withoutZeros(value))))
    .filter(({ length }) => length > 0);
  // A new job that runs the same check, and names what a run stood for, has taken that run over.
  const checks = groupBy(jobChecks(before), purposeOf);
  const heirs = moved.filter(
    (heir) =>
      heir.isInNewJob &&
      heir.job.if === before.if &&
      heir.step.if === undefined &&
      checks
        .get(heir.purpose)
        ?.slice(0, 20)
        .some((check) => softeningsOf(check, heir).length === 0),
  );
  const named = new Set(unique(heirs.map(({ job }) => job)).flatMap(valuesIn));
  const isNote =
    lostByRow.length >= old.length - left && lostByRow.every((values) => values.some((value) => named.has(value)));
  const lost = about(unique(lostByRow.flat()), (values) => `, without ${quoteSome(values)}`).join("");
  const heir = isNote ? `, which ${quote(heirs[0]?.job.id ?? "")} seems to take over` : "";
  return [{ phrase: `has ${left} of its ${old.length} matrix runs left${lost}${heir}`, isNote }];
}

const withoutZeros = (version: string): string => version.replace(/(?:\.0){1,2}$/, "");
const valuesIn = ({ written }: Job): string[] =>
  JSON.stringify(written, (key, value: unknown) => (key === "timeout-minutes" ? undefined : value)).match(/[\w.-]+/g) ??
  [];

const valuesOf = ({ shown }: MatrixRow): string[] =>
  Object.values(shown)
    .flatMap((value) => (isRecord(value) ? Object.values(value) : value))
    .flatMap((value) =>
      typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) || [] : [],
    );

/** Of a long condition, only the terms that differ are shown, each with the operator and brackets around it. */
function conditionEdit(before = "", after = ""): string {
  const whole = `if: ${after.replace(/\s+/g, " ")}`;
  const [old, now] = [before, after].map((condition) => bareCondition(condition).split(/ ?(?=&&|\|\|)/));
  const edits = [
    ...about(notIn(now, old), (terms) => `gains ${quoteSome(terms, 2)}`),
    ...about(notIn(old, now), (terms) => `loses ${quoteSome(terms, 2)}`),
  ];
  return whole.length > 100 && before && edits.length > 0
    ? `${edits.join(" and ")} in its \`if\``
    : `gains ${quote(whole, 100)}`;
}

type Guards = Pick<Step, "if" | "continueOnError">;

function loosenedGuards(before: Guards, after: Guards, facts: ContextFacts): Softening[] {
  const bare = (condition = ""): string => bareCondition(condition).replaceAll(" ", "");
  const found: Softening[] = [];
  if (
    after.continueOnError !== undefined &&
    before.continueOnError !== "true" &&
    bare(after.continueOnError) !== bare(before.continueOnError)
  )
    found.push({ phrase: `gains ${quote(`continue-on-error: ${after.continueOnError}`, 80)}` });
  const change = narrowing(before.if, after.if, facts);
  if (!change) return found;
  const picksShard = SHARD.test(/^matrix\.(\w+) ?==[^&|]*$/.exec(bareCondition(after.if ?? ""))?.[1] ?? "");
  // When a release or a nightly job runs is ordinary work, unless it is now never.
  const matters = Object.keys(facts).length > 0 || truthOf(after.if) === false;
  if (matters && !picksShard)
    found.push({
      phrase: conditionEdit(before.if, after.if),
      isUnranked: change === "other",
    });
  return found;
}
