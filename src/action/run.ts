import { context } from "@actions/github";
import { messageOf } from "../base/text.ts";
import { GitHub } from "../github/client.ts";
import { workflowPathOf } from "../github/read/ci.ts";
import { nextRequestSent } from "../github/transport.ts";
import { firstLook } from "./first-look.ts";
import { readInputs, readMode, type Mode } from "./inputs.ts";
import { log } from "./log.ts";
import type { ActionJob } from "./settle.ts";
import type { Subject } from "./subjects.ts";
import { wakeOf, type RunnerPayload, type Wake } from "./wake.ts";

interface Start {
  mode: Mode;
  work?: { job: ActionJob; wake: Wake; subjects: Promise<Subject[]> };
  error?: unknown;
}

/** Returns whether the job passes, which says only that the gate ran. */
export async function runAction(): Promise<boolean> {
  const { mode, work, error } = start();
  // The rules load while the first request is on its way.
  await Promise.race([nextRequestSent(), work?.subjects.catch(() => {})]);
  const [{ Results }, { answer }] = await Promise.all([import("./results.ts"), import("./answer.ts")]);
  const results = new Results();
  const fail = (cause: unknown): void => results.add([], [cause]);
  if (error !== undefined) fail(error);
  if (work) await answer(work.job, work.wake, work.subjects, results).catch(fail);

  const failures = await results.show().then(
    () => results.failures,
    (cause: unknown) => [...results.failures, messageOf(cause)],
  );
  for (const failure of failures) log[mode === "observe" ? "warning" : "error"](failure);
  return mode === "observe" || failures.length === 0;
}

function start(): Start {
  let mode: Mode = "enforce";
  try {
    mode = readMode();
    const { eventName, payload } = context;
    return { mode, work: workOf(openJob(mode), { eventName, payload: payload as RunnerPayload }) };
  } catch (error) {
    return { mode, error };
  }
}

export interface RunnerEvent {
  eventName: string;
  payload: RunnerPayload;
}

/** Sends the first requests for an event. Undefined if it cannot change a verdict. */
export function workOf(job: ActionJob, event: RunnerEvent): Start["work"] {
  const { pullRequest: number } = job;
  const wake = number === undefined ? wakeOf(event.eventName, event.payload) : { number };
  if (!wake) return undefined;
  const subjects = firstLook(job, wake);
  // `answer` deals with a failure, once it has loaded.
  subjects.catch(() => {});
  return { job, wake, subjects };
}

function openJob(mode: Mode): ActionJob {
  const { token, ...inputs } = readInputs();
  const { apiUrl, serverUrl } = context;
  const github = new GitHub({
    ...context.repo,
    apiUrl,
    serverUrl,
    token,
    keepsReserve: true,
  });
  const { GITHUB_WORKFLOW_REF: workflowRef = "", GITHUB_ACTION_REPOSITORY: action = "" } = process.env;
  return {
    ...inputs,
    github,
    mode,
    running: { workflow: workflowPathOf(workflowRef).split("/").slice(2).join("/"), job: context.job, action },
    runUrl: context.runId ? `${github.repositoryUrl}/actions/runs/${context.runId}` : github.repositoryUrl,
    isRerun: Number(process.env.GITHUB_RUN_ATTEMPT) > 1,
    mayBeReadOnly: /^pull_request(?:_review(?:_comment)?)?$/.test(context.eventName),
  };
}
