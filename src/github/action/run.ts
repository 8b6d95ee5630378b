import { context } from "@actions/github";
import { defaults } from "@actions/github/lib/utils";
import { messageOf } from "../../input/text.ts";
import { GitHub } from "../client.ts";
import { mapFew } from "../concurrency.ts";
import { isFault } from "../errors.ts";
import { workflowPathOf } from "../read/ci.ts";
import { ReadAhead } from "../read/first-batch.ts";
import type { Fetch } from "../transport.ts";
import { postErrorBlind } from "./failure.ts";
import { readInputs, readMode, type Mode } from "./inputs.ts";
import { log } from "./log.ts";
import { Results } from "./results.ts";
import { Settlement, type Job } from "./settle.ts";
import { findSubjects } from "./subjects.ts";
import { wakeOf, type Payload, type Wake } from "./wake.ts";

const MOST_ROUNDS = 3;

/** Returns whether the job passes, which says only that the gate ran. */
export async function runAction(): Promise<boolean> {
  const results = new Results();
  let mode: Mode = "enforce";
  try {
    mode = readMode();
    const job = openJob(mode);
    const { pullRequest: number } = job;
    const wake = number === undefined ? wakeOf(context.eventName, context.payload as Payload) : { number };
    if (wake) await answer({ ...job, readAhead: readAhead(job, wake) }, wake, results);
  } catch (error) {
    results.add([], [error]);
  }
  const failures = await results.show().then(
    () => results.failures,
    (error: unknown) => [...results.failures, messageOf(error)],
  );
  for (const failure of failures) log[mode === "observe" ? "warning" : "error"](failure);
  return mode === "observe" || failures.length === 0;
}

function openJob(mode: Mode): Job {
  const { token, ...inputs } = readInputs();
  const { apiUrl, serverUrl } = context;
  const github = new GitHub({ ...context.repo, apiUrl, serverUrl, token, fetch: defaults.request?.fetch as Fetch });
  const { GITHUB_WORKFLOW_REF: workflowRef = "", GITHUB_ACTION_REPOSITORY: action = "" } = process.env;
  return {
    ...inputs,
    github,
    mode,
    running: { workflow: workflowPathOf(workflowRef).split("/").slice(2).join("/"), job: context.job, action },
    runUrl: context.runId ? `${github.repositoryUrl}/actions/runs/${context.runId}` : github.repositoryUrl,
    mayBeReadOnly: /^pull_request(?:_review(?:_comment)?)?$/.test(context.eventName),
  };
}

/** A job on the base branch knows its tip, and so with the event can guess every commit that the PR will be pinned to. */
function readAhead({ github, registryPath }: Job, { sha: headSha, likely: [pull] = [] }: Wake): ReadAhead | undefined {
  if (!headSha || pull?.number === undefined || context.ref !== `refs/heads/${pull.base}`) return undefined;
  const base = { ref: pull.base, sha: context.sha };
  return new ReadAhead(github, { number: pull.number, headSha, base }, registryPath);
}

/** Settles each status that the event concerns. What moves meanwhile is found and read again. */
async function answer(job: Job, wake: Wake, results: Results): Promise<void> {
  const settled = new Set<string>();
  let [moved, throttled] = [true, false];
  for (let round = 1; moved; round++) {
    moved = false;
    const subjects = await findSubjects(job.github, wake).catch(async (error: unknown) => {
      results.add([], [error, ...(job.mode === "observe" ? [] : await postErrorBlind(job, wake, error))]);
      return [];
    });
    await mapFew(subjects, 4, async (subject) => {
      // Once the rate limit is spent, the rest of a sweep could only fail.
      if (settled.has(subject.key) || throttled) return;
      const outcome = await new Settlement(job, subject).run(round < MOST_ROUNDS);
      if (!outcome) return void (moved = true);
      settled.add(subject.key);
      results.add(outcome.judgements, outcome.failures);
      throttled ||= isFault(outcome.failures[0], "throttled");
    });
  }
}
