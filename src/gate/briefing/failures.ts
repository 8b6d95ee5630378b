import { jsonRecord, stringsIn } from "../../base/json.ts";
import type { CheckOutcome, CiFailure } from "../../generated/report.ts";
import type { Reader } from "../../snapshot/reads.ts";

/** Each costs up to three requests, and the rest of a failed matrix seldom says anything new. */
const MOST_JOBS = 3;
/** A job that was skipped or cancelled has no errors of its own. */
const OWN_FAULTS = ["failure", "timed_out"];

/** What the failed jobs said. Every check's first job comes before any check's second. */
export function failuresOf(checks: readonly CheckOutcome[], read: Reader): CiFailure[] {
  const failed = checks
    .filter(({ state, waived_by }) => state === "failed" && waived_by === undefined)
    .flatMap(({ results }) =>
      results
        .flatMap(({ id, name, state, url }) =>
          id !== undefined && OWN_FAULTS.includes(state) ? { id, name, url } : [],
        )
        .map((job, place) => ({ ...job, place })),
    )
    .sort((a, b) => a.place - b.place);
  return [...new Map(failed.map((job) => [job.id, job])).values()].slice(0, MOST_JOBS).flatMap(({ id, name, url }) => {
    const answer = read.optional({ kind: "failure", id });
    const said = answer.state === "text" ? jsonRecord(answer.text) : undefined;
    const [step, errors] = [typeof said?.step === "string" ? said.step : null, stringsIn(said?.errors)];
    return step !== null || errors.length > 0 ? { id, name, url, step, errors } : [];
  });
}
