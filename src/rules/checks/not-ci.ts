// What reports on a commit and is no CI: merge bots, review bots, and whatever the registry's `not_ci` names.
import { posix } from "node:path";
import type { CurrentResult } from "../../actions/results.ts";
import { checkNames, type Job, type Workflow } from "../../actions/workflows.ts";
import { nameMatcher } from "../../base/globs.ts";
import { knownBots } from "../../generated/shipped.ts";
import type { RegistryFile } from "../../policy/parse.ts";

export interface NotCi {
  result: (result: CurrentResult) => boolean;
  workflow: (path: string) => boolean;
  job: (job: Job, workflow: Workflow) => boolean;
}

export function notCiOf({ not_ci: own = [] }: RegistryFile): NotCi {
  const among = (shipped: string[]): ((name: string | null) => boolean) => {
    const matchers = [...shipped, ...own].map((pattern) => nameMatcher(pattern.trim().toLowerCase()));
    return (name) => name !== null && matchers.some((matches) => matches(name.toLowerCase()));
  };
  const [isName, isApp, isFile] = [among(knownBots.names), among(knownBots.apps), among(knownBots.workflows)];
  const workflow = (path: string): boolean => isFile(path) || isFile(posix.basename(path));
  return {
    // Every job of Actions has one App, and a report may be filed under any workflow.
    result: ({ name, app, run, isJob }) =>
      isName(name) || (app !== "github-actions" && isApp(app)) || (!!run && isJob !== false && workflow(run.workflow)),
    workflow,
    job: (job, { path }) => workflow(path) || checkNames(job).every(isName),
  };
}
