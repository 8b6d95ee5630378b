// The gate's two workflows as `init` leaves them: new, kept, or brought up to date.
import { gateJobs, type GateJob } from "../../actions/gate-jobs.ts";
import { GATE_WORKFLOW, WAKE_WORKFLOW } from "../../actions/gate-names.ts";
import { triggerOf } from "../../actions/workflows.ts";
import {
  ACTION_PLACEHOLDER,
  gateWorkflow,
  rewired,
  shippedWake,
  wakeWorkflow,
  type Wiring,
} from "../gate-workflows.ts";
import { missedRuns } from "../hearing.ts";
import { codeOwnersOf, type Project } from "../project.ts";
import { PINNED_ACTION } from "./launcher.ts";

export interface WantedFile {
  path: string;
  text: (existing: string | null) => string;
}

/** The job that listens for runs, rather than a sweep beside it. */
function installedGate({ workflows }: Project): GateJob | undefined {
  const gates = gateJobs(workflows);
  return gates.find(({ workflow }) => triggerOf(workflow, "workflow_run")) ?? gates[0];
}

/** The events that the installed gate sleeps through, each as the end of "when…". */
export function missedByInstalled(project: Project): string[] {
  const installed = installedGate(project);
  return installed ? missedRuns(installed) : [];
}

export function wantedWorkflows(
  project: Project,
  choices: Partial<Wiring> & { update?: boolean },
  asksOwners: boolean,
): [gate: WantedFile, wake: WantedFile] {
  const installed = installedGate(project);
  const action = choices.action ?? ACTION_PLACEHOLDER;
  const isPrivate = installed
    ? triggerOf(installed.workflow, "pull_request_target") !== undefined
    : (choices.private ?? false);
  const [gate, wake] = [
    gateWorkflow({ ...choices, action, private: isPrivate }),
    wakeWorkflow(isPrivate, asksOwners ? codeOwnersOf(project)?.path : undefined),
  ];
  // In a workflow with other jobs, new triggers would start those too.
  const updates = choices.update && missedByInstalled(project).length > 0 && installed?.workflow.jobs.length === 1;
  return [
    {
      path: installed?.workflow.path ?? GATE_WORKFLOW,
      text(existing) {
        // The CLI's script is written for the given commit, and the Action must read what that CLI writes.
        const uses = installed?.step.uses ?? "";
        const named = choices.action && PINNED_ACTION.test(uses) ? uses : ACTION_PLACEHOLDER;
        const filled = existing?.replaceAll(named, action);
        return filled === undefined ? gate : updates ? rewired(filled, gate, installed.job.id) : filled;
      },
    },
    {
      path: project.workflows.find(({ name }) => name === shippedWake().name)?.path ?? WAKE_WORKFLOW,
      text(existing) {
        // A path of the owner's own there is where they keep the registry.
        const isAsShipped = /paths: \[.github\/review-gate.y[a*]?ml\]/.test(existing ?? "");
        return existing === null ? wake : updates && isAsShipped ? rewired(existing, wake) : existing;
      },
    },
  ];
}
