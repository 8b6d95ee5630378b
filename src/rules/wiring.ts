// No green is given where the gate would not hear what should take it back.
import { GATE_WORKFLOW, WAKE_WORKFLOW } from "../actions/gate-names.ts";
import { skipMarkOf } from "../actions/runs.ts";
import { readWorkflow, triggerOf } from "../actions/workflows.ts";
import { quote } from "../base/text.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import { conditionsOf } from "../policy/conditions.ts";

export function wiringFindings(change: Change): Finding[] {
  // A merge long past has no wiring to judge.
  return change.snapshot.pull?.fork === undefined ? [] : [...unheardReviews(change), ...unheardLabels(change)];
}

/** A review starts only the workflows that the PR would merge into. */
function unheardReviews({ snapshot: { base, defaultBranch }, read }: Change): Finding[] {
  if (!defaultBranch) return [];
  const [onDefault, ...here] = (["default", "base", "head"] as const).map(
    (side) => read.optional({ kind: "exists", side, path: WAKE_WORKFLOW }).state,
  );
  if (onDefault === "absent" || here.some((state) => state !== "absent")) return [];
  const message = `${quote(base.ref)} lacks the wake workflow, so the gate would not hear a review of this PR.`;
  const fix = `Copy ${quote(WAKE_WORKFLOW)} from ${quote(defaultBranch.ref)}, in this PR or to the base.`;
  return [finding("approval/unheard", message, { fix })];
}

/** The mark silences every `pull_request` event, but not `pull_request_target`. */
function unheardLabels({ snapshot, registry, read }: Change): Finding[] {
  const mark = skipMarkOf(snapshot);
  if (!mark || !registry.rules?.some((rule) => conditionsOf(rule).labels)) return [];
  const gate = read.file(snapshot.defaultBranch ? "default" : "base", GATE_WORKFLOW);
  const trigger = gate.state === "text" && triggerOf(readWorkflow(GATE_WORKFLOW, gate.text), "pull_request_target");
  if (gate.state === "absent" || (trigger && trigger.types?.includes("labeled"))) return [];
  const message = `A rule depends on labels, and after ${quote(mark)} the gate would not hear of one.`;
  return [finding("approval/unheard", message, { fix: "Push a commit without that mark. It may be empty." })];
}
