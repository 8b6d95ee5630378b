// The variants of the shipped pair of workflows.
import { isMap, isScalar, parseDocument, Scalar, type Document } from "yaml";
import { GATE_WORKFLOW, WAKE_WORKFLOW } from "../actions/gate-names.ts";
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
  /** Runs are billed, so the gate hears of pushes itself and lets the first start of CI pass. */
  private?: boolean;
  /** Whether to wake for statuses and check runs from outside GitHub Actions. It does unless told not to. */
  outsideCi?: boolean;
}

/** A run that an event of the PR has just started needs no wake of its own, and neither does the gate's. */
const FEWER_WAKES = `github.event.workflow_run.name != github.workflow && (github.event.action != 'requested' ||
!contains(fromJSON('["pull_request","pull_request_target","pull_request_review","merge_group","push"]'), github.event.workflow_run.event))`;
const SHIPPED_JOB = ["jobs", "evaluate"];

export function gateWorkflow({ action, private: isPrivate, outsideCi = true }: Wiring): string {
  const source = templates["review-gate.yml"].replace(ACTION_PLACEHOLDER, action);
  if (!isPrivate && outsideCi) return source;
  const document = parseDocument(source);
  if (!outsideCi) for (const event of ["check_run", "status"]) document.deleteIn(["on", event]);
  if (isPrivate) {
    const flow = (value: unknown): unknown => document.createNode(value, { flow: true });
    document.setIn(["on", "pull_request_target"], flow({ types: triggerOf(shippedWake(), "pull_request")?.types }));
    edit(
      document,
      [...SHIPPED_JOB, "if"],
      (old) => `${FEWER_WAKES} &&\n${old.replace(/ && (?=[!(])/g, " &&\n")}`,
      Scalar.BLOCK_LITERAL,
    );
    edit(document, [...SHIPPED_JOB, "concurrency"], (old) =>
      old.replace("${{ ", "${{ github.event.pull_request.head.sha || "),
    );
  }
  return render(document);
}

/** Where the gate hears of pushes itself, the wake workflow need not run for them. `ownersFile` is one that counts. */
export function wakeWorkflow(gateHearsPushes: boolean, ownersFile?: string): string {
  const source = templates["review-gate-wake.yml"].replace(/(?<=paths: \[.*)\]/, ownersFile ? `, ${ownersFile}]` : "]");
  if (!gateHearsPushes) return source;
  const document = parseDocument(source);
  document.deleteIn(["on", "pull_request"]);
  return render(document);
}

/** A workflow with today's triggers, and that job with today's `if` and `concurrency`. All else stays as it was written. */
export function rewired(existing: string, current: string, job?: string): string {
  const [document, model] = [parseDocument(existing), parseDocument(current)];
  const triggers = model.get("on");
  if (!isMap(triggers) || !isMap(document.get("on"))) return existing;
  for (const { key, value } of triggers.items) document.setIn(["on", String(key)], value);
  for (const key of job === undefined ? [] : ["if", "concurrency"])
    document.setIn(["jobs", job, key], model.getIn([...SHIPPED_JOB, key], true));
  return render(document).replaceAll("\n", existing.includes("\r\n") ? "\r\n" : "\n");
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
