import { missingCi, occasionOf, type MissingCi } from "../../actions/expected.ts";
import { PullWorkflows } from "../../actions/pull-workflows.ts";
import { currentCi, type CurrentCi } from "../../actions/results.ts";
import { skipMarkOf } from "../../actions/runs.ts";
import type { Change } from "../../policy/change.ts";
import { requiresAllCi } from "../../policy/parse.ts";
import type { PullFacts } from "../../snapshot/types.ts";
import { notCiOf, type NotCi } from "./not-ci.ts";

/** A PR's CI: what it says, and what is yet to speak. */
export interface PullCi extends CurrentCi {
  pull: PullFacts;
  workflows: PullWorkflows;
  notCi: NotCi;
  missing: MissingCi[];
  /** The words in the head's message that keep CI from starting. */
  skipMark: string | undefined;
}

export function ciOf({ snapshot, registry, read }: Change): PullCi | null {
  const { pull } = snapshot;
  if (!pull) return null;
  const [workflows, notCi, occasion] = [new PullWorkflows(snapshot, read), notCiOf(registry), occasionOf(snapshot)];
  const current = currentCi(pull, workflows);
  const missing =
    occasion && requiresAllCi(registry)
      ? missingCi(occasion, pull, current, workflows, (job, workflow) => !notCi.job(job, workflow))
      : [];
  return { ...current, pull, workflows, notCi, missing, skipMark: skipMarkOf(snapshot) };
}
