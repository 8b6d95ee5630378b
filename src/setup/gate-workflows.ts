// The variants of the shipped pair of workflows.
import { isScalar, parseDocument, Scalar, type Document } from "yaml";
import { escapeFilter } from "../actions/filters.ts";
import { gateJobs } from "../actions/gate-jobs.ts";
import { CHECK_RUN_NAME, contextOf, GATE_WORKFLOW, WAKE_WORKFLOW } from "../actions/gate-names.ts";
import { readWorkflow, triggerOf, type Workflow } from "../actions/workflows.ts";
import { templates } from "../generated/templates.ts";

export const ACTION_PLACEHOLDER = "OWNER/review-gate@SHA";

export function shippedGate(): Workflow {
  return readWorkflow(GATE_WORKFLOW, templates["review-gate.yml"]);
}

export function shippedWake(): Workflow {
  return readWorkflow(WAKE_WORKFLOW, templates["review-gate-wake.yml"]);
}

export interface Wiring {
  /** `owner/name@sha`. */
  action: string;
  /** For a private repository, where runs are billed: wake only when one of these workflows ends. */
  named?: readonly Workflow[];
  /** Also wake for statuses and check runs from outside GitHub Actions. */
  outsideCi: boolean;
}

export function gateWorkflow({ action, named, outsideCi }: Wiring): string {
  const source = templates["review-gate.yml"].replace(ACTION_PLACEHOLDER, action);
  if (!named && !outsideCi) return source;
  const document = parseDocument(source);
  const job = ["jobs", gateJobs([shippedGate()])[0]?.job.id];
  const flow = (value: unknown): unknown => document.createNode(value, { flow: true });
  const wakeOn = (event: string, types: string[] | undefined, condition: string, head: string): void => {
    document.setIn(["on", event], document.createNode(types ? { types: flow(types) } : null));
    edit(
      document,
      [...job, "if"],
      (old) => `${condition} ||\n${old.replace(/(\|\||&&) \(/g, "$1\n(")}`,
      Scalar.BLOCK_LITERAL,
    );
    edit(document, [...job, "concurrency"], (old) => old.replace("${{ ", `\${{ ${head} || `));
  };

  if (outsideCi) {
    const isOthersRun = `(github.event.check_run && github.event.check_run.name != '${CHECK_RUN_NAME}')`;
    const isOthersStatus = `(github.event_name == 'status' && !startsWith(github.event.context, '${contextOf("")}'))`;
    wakeOn("check_run", ["completed"], isOthersRun, "github.event.check_run.head_sha");
    wakeOn("status", undefined, isOthersStatus, "github.event.sha");
  }
  if (named) {
    const wake = shippedWake();
    const names = new Set([...named, wake].map(({ name }) => escapeFilter(name)));
    document.setIn(["on", "workflow_run", "workflows"], document.createNode([...names]));
    document.setIn(["on", "workflow_run", "types"], flow(["completed"]));
    const types = triggerOf(wake, "pull_request")?.types;
    const condition = "github.event_name == 'pull_request_target'";
    wakeOn("pull_request_target", types, condition, "github.event.pull_request.head.sha");
  }
  return render(document);
}

/** Where the gate hears of pushes itself, the wake workflow need not run for them. */
export function wakeWorkflow(gateHearsPushes: boolean): string {
  const source = templates["review-gate-wake.yml"];
  if (!gateHearsPushes) return source;
  const document = parseDocument(source);
  document.deleteIn(["on", "pull_request"]);
  return render(document);
}

function edit(document: Document, at: unknown[], change: (old: string) => string, type?: Scalar.Type): void {
  const node = document.getIn(at, true);
  if (!isScalar(node)) throw new Error(`The shipped workflow has no ${at.join(".")}.`);
  node.value = change(String(node.value));
  node.type = type ?? node.type;
}

function render(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, nullStr: "" });
}
