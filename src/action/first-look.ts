// One request that finds an event's PRs, reads the likeliest of them, and often shows that nothing is left to do.
import { isFault } from "../github/errors.ts";
import {
  askDetails,
  detailsOf,
  pullIn,
  readDetails,
  type Details,
  type DetailsQuestion,
} from "../github/read/details.ts";
import { readFirstBatch } from "../github/read/first-batch.ts";
import { latestOf, morePulls, type OpenPulls } from "../github/read/open-pulls.ts";
import { hasMoved, pinOf, trunkOf, type Position } from "../github/read/pins.ts";
import type { ActionJob } from "./settle.ts";
import { standingOf } from "./standing.ts";
import { findSubjects, type Subject } from "./subjects.ts";
import type { Wake } from "./wake.ts";

interface Glance {
  latest: OpenPulls;
  /** Undefined where the guess was wrong. */
  details?: Details;
}

async function glance(
  { github, registryPath }: ActionJob,
  pull: number | string,
  commit: string,
  base: string,
): Promise<Glance> {
  const question: DetailsQuestion = {
    pull,
    commit,
    base: { ref: base },
    registryPath,
    wantsRegistry: true,
    wantsLatest: true,
  };
  const answer = await askDetails(github, question);
  const [latest, found] = [await latestOf(github, answer.repository), pullIn(answer)];
  const others = latest.open.filter(({ number }) => number !== found?.number);
  const open = found?.state === "OPEN" ? [...others, found] : others;
  if (found?.headRefOid === commit && trunkOf(found) === base)
    return { latest: { ...latest, open }, details: await detailsOf(github, question, answer) };
  // Many forks have a branch of the same name.
  const namesakes =
    typeof pull === "string" && found && !latest.isWhole ? await morePulls(github, open, [], [pull]) : [];
  return { latest: { ...latest, open: [...open, ...namesakes] } };
}

export async function firstLook(job: ActionJob, wake: Wake): Promise<Subject[]> {
  const { github, registryPath } = job;
  const [likely] = wake.likely ?? [];
  const guess = likely?.number ?? wake.branch;
  // What goes wrong here goes wrong again further on, where it is known whose status must say so.
  const seen =
    wake.sha && likely && guess !== undefined
      ? await glance(job, guess, wake.sha, likely.base).catch((error: unknown) => {
          if (isFault(error, "throttled")) throw error;
        })
      : undefined;
  const subjects = await findSubjects(
    job,
    !seen && guess !== undefined && likely ? { ...wake, branch: undefined } : wake,
    { latest: seen?.latest },
  );

  const [only] = subjects;
  const pull = only?.pulls[0];
  if (!only || !pull || subjects.length > 1 || only.pulls.length > 1 || pull.headRefOid !== only.sha) return subjects;
  const isOf = (details: Position): boolean => details.number === pull.number && !hasMoved(details, pull);
  try {
    const pin = await pinOf(github, pull);
    const known = seen?.details && isOf(seen.details) ? seen.details : undefined;
    const details = known ?? (wake.routine ? await readDetails(github, pin, registryPath, "first") : undefined);
    const standing = details && (await standingOf(job, wake, only.context, details));
    return [standing ? { ...only, standing } : { ...only, batch: readFirstBatch(github, pin, registryPath, details) }];
  } catch {
    return subjects;
  }
}
