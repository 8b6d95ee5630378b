// The finding that any edit to CI gets, and by which it needs an approval. It says what changed.
import { isDeepStrictEqual } from "node:util";
import { PULL_EVENTS } from "../../actions/runs.ts";
import { isWorkflowPath, triggerOf, type Job, type Step, type Workflow } from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { linesOf, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { placeOfAll } from "../condense.ts";
import { versionsOf } from "../versions.ts";
import { namesCheck, type CheckingCommand } from "./check-commands.ts";
import { jobChecks, onlyServes, provesSomething } from "./job-checks.ts";
import { factsOfPull, jobSoftenings, livesOn, movedChecks, type MovedCheck } from "./job-softenings.ts";
import { isSpent, takesOverFilter } from "./needless-checks.ts";
import { describeFile, touching } from "./paths.ts";
import { replacedChecks } from "./replaced-checks.ts";
import { workflowIn } from "./required-jobs.ts";
import { fileEditOf } from "./script-edits.ts";
import { isShellScript } from "./scripts.ts";
import { changedSettings } from "./setting-formats.ts";
import type { Signal } from "./signal.ts";
import { isFixture, unmatched } from "./source-lines.ts";
import { about, listed, notIn } from "./wording.ts";
import {
  actionEditsOf,
  isActionPath,
  isCompiled,
  isSameTrigger,
  workflowEditsOf,
  type WorkflowEdit,
} from "./workflow-edits.ts";

// A folder's own name matches too: a symlink or submodule put there stands for everything in it.
const CI_PATH = /^\.github(?:$|\/(?:workflows|actions)(?:$|\/))/;

interface Difference {
  phrase: string;
  /** It may change what a pass means or what CI can reach, in a way that no other safeguard can rank. */
  isOpen?: boolean;
  /** It is a softening that another finding tells of, if the job is required. */
  isRanked?: boolean;
}

const UNREAD: Difference = { phrase: "is a file that CI may run and the gate cannot judge", isOpen: true };

export function workflowNotice(change: Change): Signal[] {
  const touched = touching(change.files, (path) => CI_PATH.test(path) || isActionPath(path));
  if (touched.length === 0) return [];
  const edits = new Map([...workflowEditsOf(change).edits, ...actionEditsOf(change)].map((edit) => [edit.file, edit]));
  const moved = movedChecks([...edits.values()]);
  const accounts = touched.map((file) => {
    const edit = edits.get(file);
    return {
      file,
      found: edit ? differences(change, edit, moved) : isInert(file) ? [] : [otherDifference(change, file)],
    };
  });
  const tell = (some: typeof accounts, isOpen: boolean, shown: number): string[] =>
    some.flatMap(({ file, found }) => {
      const phrases = unique(found.filter((each) => Boolean(each.isOpen) === isOpen).map(({ phrase }) => phrase));
      return phrases.length > 0 || found.length === 0 ? `${describeFile(file)} ${listed(phrases, shown)}`.trim() : [];
    });
  // What makes it an item has a sentence of its own, in which what another finding may tell comes last.
  const rankOf = ({ found }: (typeof accounts)[number]): number =>
    Number(found.some((each) => each.isOpen && !each.isRanked));
  const open = accounts.filter(({ found }) => found.some(({ isOpen }) => isOpen)).sort((a, b) => rankOf(b) - rankOf(a));
  const sentences =
    open.length > 0
      ? [
          listed(tell(open, true, 3), 3, "; "),
          ...about(tell(accounts, false, 2), (rest) => `Also, ${listed(rest, 1, "; ")}`),
        ]
      : [listed(tell(accounts, false, 4), 5, "; ")];
  const place = placeOfAll(unique([...open, ...accounts].map(({ file }) => file.path)));
  const message = `Changes what CI runs: ${sentences.join(". ")}.`;
  return [{ ...finding("safeguard/workflow", message, place), unexplained: open.map(({ file }) => file.path) }];
}

const PROGRAM = /\.(?:py|[cm]?[jt]s|rb|R|pl|ps1)$/;

/**
 * Markdown runs only as the workflow that it is compiled to. An action that is gone fails whatever still uses it, one
 * among the tests is their input, and `ci.yml.disabled` never ran.
 */
function isInert(file: ChangedFile): boolean {
  const { path, before, after } = file;
  if (namesOf(file).some(isWorkflowPath)) return false;
  if (path.endsWith(".md")) return true;
  if (!after) return isActionPath(path) || /^\.github\/actions\/|\.ya?ml\.\w+$/.test(path);
  return !before && !path.startsWith(".github/") && isFixture(path);
}

/** For a file that is no workflow or composite action, or cannot be read as one. */
function otherDifference(change: Change, file: ChangedFile): Difference {
  if (isWorkflowPath(file.path)) return malformedDifference(change, file);
  if (!file.after) return { phrase: "was a file that CI may have run", isOpen: true };
  if (file.before && isActionPath(file.path)) return metadataDifference(change, file);
  if (!file.before || !(PROGRAM.test(file.path) || isShellScript(file))) return UNREAD;
  const { detail = "only gains lines or words", provesLess } = fileEditOf(change, file) ?? {};
  return { phrase: `(${detail.replace(/^it /, "")})`, isOpen: provesLess };
}

/** A malformed workflow never ran, so nothing is lost when it is deleted, or is mended with no new word. */
function malformedDifference(change: Change, file: ChangedFile): Difference {
  const reads = versionsOf(change, file, isWorkflowPath);
  const [old, now] = [workflowIn(file.path, reads.before), workflowIn(file.path, reads.after)];
  if (now?.problem) {
    const { line, message } = now.problem;
    const again = old?.problem ? ", as it was before," : "";
    return { phrase: `is malformed${again} at line ${line} (${message.replace(/\.$/, "")})`, isOpen: true };
  }
  if (!old?.problem || (file.after && !now))
    return { phrase: "cannot be compared with its earlier version", isOpen: true };
  if (!now) return { phrase: "was malformed" };
  const [added, removed] = (["added", "removed"] as const).map((kind) =>
    linesOf(file, kind).flatMap(({ text }) => text.match(/\w+/g) ?? []),
  );
  return {
    phrase: `was malformed, and now ${whatRuns(now, "runs")}`,
    isOpen: file.patch === null || notIn(added, removed).length > 0,
  };
}

/** An action that is a program or an image does the same while what it starts and its defaults stay. */
function metadataDifference(change: Change, file: ChangedFile): Difference {
  const settings = changedSettings(change, file);
  if (!settings) return UNREAD;
  const changed = [...settings.before, ...settings.after].map(({ key }) => key.join("."));
  const open = changed.filter((key) => /\.default$|^runs\.(?!using$)/.test(key));
  const keys = unique([...open, ...changed]);
  return { phrase: keys.length > 0 ? `changes ${quoteSome(keys)}` : "", isOpen: open.length > 0 };
}

const eventsOf = ({ triggers }: Workflow): string[] => triggers.map(({ event }) => event);
const idsOf = ({ jobs }: Workflow): string[] => jobs.map(({ id }) => id);
const theJobs = (ids: readonly string[]): string => `the job${ids.length > 1 ? "s" : ""} ${quoteSome(ids)}`;

function whatRuns(workflow: Workflow | undefined, verb: string): string {
  if (!workflow?.jobs.length) return "has no jobs";
  const events = about(eventsOf(workflow), (names) => ` on ${quoteSome(names)}`).join("");
  return `${verb} ${theJobs(idsOf(workflow))}${events}`;
}

function differences(change: Change, { before, after }: WorkflowEdit, moved: readonly MovedCheck[]): Difference[] {
  const isMissed = (job: Job): boolean =>
    !isCompiled(before) && provesSomething(job) && !onlyServes(job) && !livesOn(job, moved) && !isSpent(change, job);
  if (!before || !after) {
    const only = before ?? after;
    return [
      {
        phrase: whatRuns(only, after ? "runs" : "ran"),
        isOpen: after ? after.jobs.length === 0 : only?.jobs.some(isMissed),
      },
    ];
  }
  const earlier = new Map(before.jobs.map((job) => [job.id, job]));
  const [added, removed] = [notIn(idsOf(after), idsOf(before)), notIn(idsOf(before), idsOf(after))];
  // A job may wait for the new jobs that take over from one that is gone.
  const withHeirs = (old: Job, { needs }: Job): Job => {
    const heirs = moved.filter(({ job }) => added.includes(job.id) && needs.includes(job.id));
    const succeeded = before.jobs.filter(
      (job) => removed.includes(job.id) && (livesOn(job, heirs) || isSpent(change, job)),
    );
    return {
      ...old,
      needs: notIn(
        old.needs,
        succeeded.map(({ id }) => id),
      ),
    };
  };
  const refiltered = after.triggers.filter((now) => {
    const old = triggerOf(before, now.event);
    return old && !isSameTrigger(old, now);
  });
  const routine = [
    ...about(notIn(eventsOf(after), eventsOf(before)), (events) => `now runs on ${quoteSome(events)}`),
    ...about(refiltered, (triggers) => `changes the filters of ${quoteSome(triggers.map(({ event }) => event))}`),
    ...about(added, (ids) => `adds ${theJobs(ids)}`),
    ...(isDeepStrictEqual(before.permissions, after.permissions) ? [] : ["changes `permissions`"]),
  ];
  const found = [
    ...about(notIn(eventsOf(before), eventsOf(after)), (events) => `no longer runs on ${quoteSome(events)}`).map(
      (phrase) => ({
        phrase,
        isOpen:
          !isCompiled(before) &&
          before.jobs.some(provesSomething) &&
          !PULL_EVENTS.some((event) => event !== "merge_group" && triggerOf(after, event)),
      }),
    ),
    ...about(removed, (ids) => `removes ${theJobs(ids)}`).map((phrase) => ({
      phrase,
      isOpen: removed.length > added.length && before.jobs.some((job) => removed.includes(job.id) && isMissed(job)),
    })),
    ...routine.map((phrase) => ({ phrase })),
    ...after.jobs.flatMap((job) => {
      const old = earlier.get(job.id);
      return old
        ? jobDifferences(
            change,
            withHeirs(old, job),
            job,
            [before, after],
            moved.filter((each) => each.job !== job),
          )
        : [];
    }),
  ];
  return found.length > 0 ? found : [{ phrase: "keeps its jobs and events as they were" }];
}

function changedKeys(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  return unique([...Object.keys(before), ...Object.keys(after)]).filter(
    (key) => !isDeepStrictEqual(before[key], after[key]),
  );
}

function labelOf({ written, uses, run = "" }: Step): string {
  return typeof written.name === "string"
    ? written.name
    : (uses?.split("@")[0] ?? run.split("\n")[0] ?? "").slice(0, 40);
}

/** The jobs that it needs, and theirs. One with a condition may run whatever became of its own. */
function awaitedBy({ needs }: Job, { jobs }: Workflow): string[] {
  const found = new Set(needs);
  for (const id of found)
    for (const need of jobs.find((job) => job.id === id && job.if === undefined)?.needs ?? []) found.add(need);
  return [...found];
}

function jobDifferences(
  change: Change,
  before: Job,
  after: Job,
  [workflow, newWorkflow]: [Workflow, Workflow],
  moved: readonly MovedCheck[],
): Difference[] {
  const job = quote(after.id);
  const whole = ({ written, env }: Step): string => JSON.stringify([written, env]);
  const [lost, gained] = [unmatched(before.steps, after.steps, whole), unmatched(after.steps, before.steps, whole)];
  const earlier = new Map(lost.map((step) => [labelOf(step), step]));
  const edits = gained.flatMap((step): string[] => {
    const old = earlier.get(labelOf(step));
    if (!old) return [];
    const [from, to] = [old, step].map(({ uses }) => uses?.split("@"));
    const isBump = to && from?.[0] === to[0] && from?.[1] !== to[1];
    const keys = changedKeys(old.written, step.written).filter((key) => !(isBump && key === "uses") && key !== "env");
    return [
      ...(isBump ? [`moves ${quote(to[0] ?? "")} to ${quote(to[1] ?? "", 12)}`] : []),
      ...about(keys, (names) => `changes ${quoteSome(names)} of the step ${quote(labelOf(step), 60)}`),
      ...about(changedKeys(old.env, step.env), (names) => `changes the variable ${quoteSome(names)}`),
    ];
  });
  const steps = (verb: string, these: Step[], others: Step[]): string[] =>
    about(
      unmatched(these, others, labelOf),
      (some) => `${verb} the step${some.length > 1 ? "s" : ""} ${quoteSome(some.map(labelOf), 2)} in ${job}`,
    );
  const keys = changedKeys(before.written, after.written).filter((key) => key !== "steps" && key !== "env");
  const isSelfHosted = ({ written }: Job): boolean => JSON.stringify(written["runs-on"] ?? "").includes("self-hosted");
  const fresh = unmatched(jobChecks(after), jobChecks(before), ({ text }) => text);
  const shown = (commands: readonly CheckingCommand[]): string =>
    quoteSome(
      commands.map(({ text }) => text.slice(0, 60)),
      2,
    );
  const isCheck = provesSomething(before) && !isCompiled(workflow);
  const softenings = isCheck ? jobSoftenings(before, after, factsOfPull(workflow), moved) : [];
  const open = [
    ...about(
      isCheck ? replacedChecks(change, before, after, moved) : [],
      (gone) => `replaces ${shown(gone)}${about(fresh, (some) => ` with ${shown(some)}`).join("")} in ${job}`,
    ),
    ...about(
      notIn(before.needs, awaitedBy(after, newWorkflow)).filter(namesCheck),
      (ids) => `lets ${job} run without ${quoteSome(ids)}`,
    ),
    ...(isSelfHosted(after) && !isSelfHosted(before) ? [`moves ${job} to a self-hosted runner`] : []),
    ...(before.environment !== undefined && after.environment === undefined
      ? [`takes ${job} out of its environment`]
      : []),
  ];
  return [
    ...softenings
      .filter(({ phrase, isNote }) => !isNote && !takesOverFilter(phrase, workflow, newWorkflow))
      .slice(0, 1)
      .map(({ phrase, isUnranked }) => ({
        phrase: `has a job ${job} that ${phrase}`,
        isOpen: true,
        isRanked: !isUnranked,
      })),
    ...open.map((phrase) => ({ phrase, isOpen: true })),
    ...[
      ...about(keys, (names) => `changes ${quoteSome(names)} of ${job}`),
      ...steps("adds", gained, lost),
      ...steps("removes", lost, gained),
      ...edits,
    ].map((phrase) => ({ phrase })),
  ];
}
