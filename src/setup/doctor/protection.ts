// Whether GitHub really holds merges for the gate's status.
import { gateJobs } from "../../actions/gate-jobs.ts";
import { CHECK_RUN_NAME, contextOf, WAKE_WORKFLOW } from "../../actions/gate-names.ts";
import { checkNames, triggerOf } from "../../actions/workflows.ts";
import { quote } from "../../base/text.ts";
import type { GitHub } from "../../github/client.ts";
import type { Project } from "../project.ts";
import { problem, warning, type Symptom } from "./diagnosis.ts";
import { hasOwnToken } from "./wiring.ts";

export interface Protection {
  private: boolean;
  /** By a ruleset. A queue under classic branch protection does not show in these answers. */
  mergeQueue: boolean;
  /** `app` is the id of the only App whose result counts. */
  required: { context: string; app?: number | null }[];
}

const ACTIONS_APP = 15368;

/** Reads rulesets and classic protection, both as anyone who can read the repository may. */
export async function readProtection({ octokit, where }: GitHub, branch: string): Promise<Protection> {
  const [{ data: repository }, { data: classic }, rules] = await Promise.all([
    octokit.rest.repos.get(where),
    octokit.rest.repos.getBranch({ ...where, branch }),
    octokit.paginate(octokit.rest.repos.getBranchRules, { ...where, branch, per_page: 100 }).catch((error: unknown) => {
      // A private repository on a free plan has no rulesets, and says so with a refusal.
      if (error instanceof Error && /upgrade to github/i.test(error.message)) return [];
      throw error;
    }),
  ]);
  const listed = classic.protection.required_status_checks;
  const enforced = listed?.enforcement_level === "off" ? undefined : listed;
  return {
    private: repository.private,
    mergeQueue: rules.some(({ type }) => type === "merge_queue"),
    required: [
      ...(enforced?.checks?.map(({ context, app_id }) => ({ context, app: app_id })) ?? []),
      ...(enforced?.contexts.map((context) => ({ context })) ?? []),
      ...rules
        .flatMap((rule) => (rule.type === "required_status_checks" && rule.parameters?.required_status_checks) || [])
        .map(({ context, integration_id }) => ({ context, app: integration_id })),
    ],
  };
}

export function protectionSymptoms(project: Project, protection: Protection): Symptom[] {
  const status = contextOf(project.branch);
  const gates = gateJobs(project.workflows);
  const symptoms: Symptom[] = [];

  const entries = protection.required.filter(({ context }) => context.toLowerCase() === status.toLowerCase());
  const apps = entries.flatMap(({ app }) => (app && app > 0 ? app : []));
  if (entries.length === 0) {
    const message = `${quote(project.branch)} does not require the status ${quote(status)}, so the gate holds nothing back.`;
    const fix = "Once the gate's files are merged, require it in the branch's ruleset or protection.";
    symptoms.push(problem("protection/not-required", {}, message, fix));
  } else if (gates.length > 0 && !gates.some(hasOwnToken) && apps.some((app) => app !== ACTIONS_APP)) {
    const message = `${quote(status)} must come from an App, but the gate posts it with the workflow's own token.`;
    symptoms.push(problem("protection/source", {}, message, "Pass that App's token as `github-token`."));
  } else if (gates.some(hasOwnToken) && !apps.some((app) => app !== ACTIONS_APP)) {
    const message = `The gate has a token of its own, but ${quote(status)} is not tied to that token's App.`;
    symptoms.push(warning("protection/source", {}, message, "Choose the App as the status's source in the rule."));
  }

  const wakeJobs = project.workflows.find(({ path }) => path === WAKE_WORKFLOW)?.jobs ?? [];
  const own = [...gates.map(({ job }) => job), ...wakeJobs].flatMap((job) => checkNames(job));
  for (const name of new Set([...own, CHECK_RUN_NAME])) {
    if (name === status || !protection.required.some(({ context }) => context === name)) continue;
    const message = `${quote(project.branch)} requires ${quote(name)}, which does not carry the verdict.`;
    symptoms.push(problem("protection/job-required", {}, message, `Require the status ${quote(status)} in its place.`));
  }

  for (const { workflow } of protection.private ? [] : gates) {
    const trigger = triggerOf(workflow, "pull_request_target");
    if (!trigger) continue;
    symptoms.push(
      warning(
        "gate/blocked-trigger",
        { path: workflow.path, line: trigger.line },
        "The repository is public, and there GitHub blocks `pull_request_target` by default.",
        "Allow it under Settings > Actions > Policies, or delete the gate's two workflows and run `review-gate init`.",
      ),
    );
  }
  return symptoms;
}
