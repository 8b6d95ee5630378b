// What CI gives up without proving less, because it proved nothing or is said in another place.
import { PULL_EVENTS } from "../../actions/runs.ts";
import { triggerOf, type Job, type Workflow } from "../../actions/workflows.ts";
import { fixedPartOf, pathMatcher } from "../../base/globs.ts";
import type { Change } from "../../policy/change.ts";
import { jobChecks } from "./job-checks.ts";
import { provesNothing } from "./job-softenings.ts";

/** Whether a path names nothing any more, and the filter has followed whatever moved out of it. */
export function isVacant({ files, read }: Change, glob: string, filter: string[]): boolean {
  const [path, wasIn, isIn] = [fixedPartOf(glob), pathMatcher([glob]), pathMatcher(filter)];
  return (
    /^(?!\.\.)[\w./@ -]+$/.test(path) &&
    files.every((file) => file.previousPath === undefined || !wasIn(file.previousPath) || isIn(file.path)) &&
    read.get({ kind: "exists", side: "head", path }).state === "absent"
  );
}

/** None of its checks could fail, or the folders in which they ran are gone. */
export function isSpent(change: Change, job: Job): boolean {
  const isGone = (folder?: string): boolean =>
    folder !== undefined &&
    change.files.some(({ path, after }) => !after && path.startsWith(`${folder}/`)) &&
    !change.files.some(({ previousPath }) => previousPath?.startsWith(`${folder}/`)) &&
    isVacant(change, folder, []);
  const checks = jobChecks(job);
  return (
    checks.length > 0 &&
    checks.every((check) => provesNothing(check, job) || isGone(/^cd (\S+) && /.exec(check.text)?.[1]))
  );
}

const ON_CHANGES = /^gains `if: (?:\$\{\{ )?needs\.[\w-]+\.outputs\.[\w-]+ == 'true'(?: \}\})?`$/;

/** A filter moves from the trigger to the jobs, so that a required check reports on every PR. */
export function takesOverFilter(phrase: string, before: Workflow, after?: Workflow): boolean {
  return (
    ON_CHANGES.test(phrase) &&
    PULL_EVENTS.some((event) => {
      const [old, now] = [triggerOf(before, event), after && triggerOf(after, event)];
      return (old?.paths ?? old?.pathsIgnore) !== undefined && now && !(now.paths ?? now.pathsIgnore);
    })
  );
}
