import { unique } from "../base/collections.ts";
import { mapFew } from "../base/concurrency.ts";
import { Sparing } from "../github/budget.ts";
import { isFault } from "../github/errors.ts";
import { postErrorBlind } from "./failure.ts";
import { Results } from "./results.ts";
import { Settlement, type ActionJob } from "./settle.ts";
import { findSubjects, type Subject } from "./subjects.ts";
import type { Wake } from "./wake.ts";

const MOST_ROUNDS = 3;

/** Settles each status that the event concerns. What moves meanwhile is found and read again. */
export async function answer(job: ActionJob, wake: Wake, found: Promise<Subject[]>, results: Results): Promise<void> {
  const settled = new Set<string>();
  let moved = true;
  let throttle: unknown;
  for (let round = 1; moved; round++) {
    moved = false;
    const finding = round === 1 ? found : findSubjects(job, wake, { thorough: true });
    const subjects = await finding.catch(async (error: unknown) => {
      results.add([], [error, ...(job.mode === "observe" ? [] : await postErrorBlind(job, wake, error))]);
      return [];
    });
    const foresee = subjects.length === 1 && !wake.wasLeft ? results.foresee.bind(results) : undefined;
    await mapFew(subjects, 4, async (subject) => {
      // Once the rate limit is spent, the rest of a sweep could only fail. The reserve is for the greens among them.
      const canFail = throttle instanceof Sparing && subject.isGreen;
      if (settled.has(subject.key) || (throttle !== undefined && !canFail)) return;
      if (subject.standing) return results.keep(subject.standing);
      const outcome = await new Settlement(job, subject, foresee).run(round < MOST_ROUNDS);
      if (!outcome) return void (moved = true);
      settled.add(subject.key);
      results.add(outcome.judgements, outcome.failures);
      throttle ??= outcome.failures.find((failure) => isFault(failure, "throttled"));
      // The job's outputs are about the event's PR alone. Two PRs can each have left the other's head.
      for (const sha of wake.wasLeft ? [] : unique(outcome.left ?? []))
        await answer(job, { sha, wasLeft: true }, findSubjects(job, { sha }), new Results());
    });
  }
}
