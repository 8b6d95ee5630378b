import type { CheckOutcome } from "../../generated/report.ts";
import type { RequiredCheck } from "../../policy/requirements.ts";
import type { Finding } from "../../findings/finding.ts";

/** What one kind of check says about itself. A failed one carries the finding that blocks. */
export interface CheckJudgement extends Pick<CheckOutcome, "kind" | "state" | "detail"> {
  results?: CheckOutcome["results"];
  findings: Finding[];
}

const PATHS_SHOWN = 20;

export function outcomeOf(
  { id, requiredBy }: Pick<RequiredCheck, "id" | "requiredBy">,
  { kind, state, detail, results = [] }: Omit<CheckJudgement, "findings">,
  claim: CheckOutcome["claim"],
): CheckOutcome {
  const required_by = requiredBy.map(({ name, paths }) => ({
    rule: name,
    paths: paths.slice(0, PATHS_SHOWN),
    path_count: paths.length,
  }));
  return { id, kind, state, detail, required_by, results, claim };
}
