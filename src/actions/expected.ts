// The CI that is sure to run for a pull request, and has not.
import type { PullFacts, Snapshot } from "../snapshot/types.ts";
import { isGateJob } from "./gate-jobs.ts";
import { treeOf } from "./order.ts";
import { isSkip, isUnfinished } from "./progress.ts";
import type { PullWorkflows } from "./pull-workflows.ts";
import type { CurrentCi } from "./results.ts";
import { contextFactsOf, jobDoubt, skipsDrafts, startDoubt, type Occasion } from "./runs.ts";
import type { Job, Workflow } from "./workflows.ts";

export interface MissingCi {
  workflow: Workflow;
  /** Where the workflow ran and passed over a job that is due: the name that its skip was reported under. */
  skipped?: string;
  /** It was skipped because the PR was a draft. */
  asDraft?: boolean;
}

/** Undefined where the snapshot does not say enough of the PR, as for a merge long past. */
export function occasionOf({ pull, base, head, files }: Snapshot): Occasion | undefined {
  if (pull?.fork === undefined) return undefined;
  return {
    event: pull.queueSha === null ? "pull_request" : "merge_group",
    base: base.ref,
    branch: head.ref ?? undefined,
    fork: pull.fork,
    repository: pull.repositoryUrl.split("/").slice(-2).join("/"),
    // An event spells some bots' logins in another way.
    author: pull.author?.isPerson ? pull.author.login : undefined,
    paths: files.map(({ path }) => path),
  };
}

/** A person may start by hand what an event did not. A push tests the branch alone, and stands in for no other run. */
function answers(event: string, run: { event: string }): boolean {
  return event === "push" || run.event === "workflow_dispatch" || treeOf(run) === event;
}

export function missingCi(
  occasion: Occasion,
  pull: PullFacts,
  ci: CurrentCi,
  workflows: PullWorkflows,
  isCi: (job: Job, workflow: Workflow) => boolean,
): MissingCi[] {
  const events = occasion.event === "pull_request" ? ["pull_request", "push"] : [occasion.event];
  const mentioned = new RegExp(`\\b(?:${events.join("|")})\\b`);
  const jobsOf = (workflow: Workflow, event: string): Job[] =>
    workflow.jobs.filter(
      (job) =>
        !isGateJob(workflow, job) &&
        isCi(job, workflow) &&
        !jobDoubt(job, workflow, contextFactsOf({ ...occasion, event }))?.never,
    );
  const starts = (workflow: Workflow | undefined, event: string): boolean =>
    !!workflow &&
    [occasion.base, pull.target ?? occasion.base].every(
      (base) => !startDoubt(workflow, { ...occasion, event, base }),
    ) &&
    jobsOf(workflow, event).length > 0;

  return workflows.paths.flatMap((path): MissingCi[] => {
    const runs = ci.runs.filter(({ workflow }) => workflow === path);
    const results = ci.results.filter(({ run }) => run?.workflow === path);
    const ran = runs.filter((run) => answers(occasion.event, run));
    // Most workflows have run with nothing skipped, and need not even be parsed.
    if (ran.some(({ state }) => state !== "skipped") && !results.some(isSkip)) return [];
    const workflow = workflows.merged(path, mentioned);
    const event = events.find((each) => starts(workflow, each));
    if (!workflow || event === undefined) return [];

    if (!runs.some((run) => answers(event, run))) {
      // What the base has gained since the push was not there to be started. Other runs show that the push was heard.
      const wasHeard = event === "push" || (event === "pull_request" && pull.runs.some((run) => run.event === event));
      const [wasThere, isDisabled] = [
        !wasHeard || starts(workflows.on("head", path), event),
        workflows.isDisabled(path),
      ];
      return wasThere && !isDisabled ? [{ workflow }] : [];
    }
    if (runs.some(isUnfinished)) return [];
    const owners = results.map(({ name }) => workflows.ownersOf(path, name));
    const isDue = (job: Job): boolean =>
      ["opened", "synchronize"].every(
        (action) => !jobDoubt(job, workflow, contextFactsOf({ ...occasion, event, action })),
      );
    return jobsOf(workflow, event)
      .filter(isDue)
      .flatMap((job) => {
        const own = results.filter((_, index) => owners[index]?.includes(job));
        const skipped = own.length > 0 || runs.some(({ state }) => state !== "skipped") ? own[0]?.name : job.id;
        // The jobs of a called workflow have conditions of their own, so only the caller's skip counts.
        const wasSkipped = own.every(({ name, state }) => state === "skipped" && !(job.uses && name.includes(" / ")));
        // The run followed the file as it was then, in which the job may have been rightly skipped.
        const then = skipped !== undefined && wasSkipped ? (workflows.on("head", path) ?? workflow) : undefined;
        const old = then?.jobs.find(({ id }) => id === job.id) ?? job;
        return then && old.if === job.if && !workflows.isDisabled(path)
          ? [{ workflow, skipped, asDraft: skipsDrafts(job, workflow) }]
          : [];
      });
  });
}
