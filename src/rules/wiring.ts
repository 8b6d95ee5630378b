import { WAKE_WORKFLOW } from "../actions/gate-names.ts";
import { quote } from "../base/text.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";

/** A review starts only the workflows that the PR would merge into. Without the wake workflow, a green could not be taken back. */
export function wiringFindings({ snapshot: { pull, base, defaultBranch }, read }: Change): Finding[] {
  if (!pull || !defaultBranch) return [];
  const [onDefault, ...here] = (["default", "base", "head"] as const).map(
    (side) => read.optional({ kind: "exists", side, path: WAKE_WORKFLOW }).state,
  );
  if (onDefault === "absent" || here.some((state) => state !== "absent")) return [];
  const message = `${quote(base.ref)} lacks the wake workflow, so the gate would not hear a review of this PR.`;
  const fix = `Copy ${quote(WAKE_WORKFLOW)} from ${quote(defaultBranch.ref)}, in this PR or to the base.`;
  return [finding("approval/unheard", message, { fix })];
}
