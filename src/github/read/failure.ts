import { excerptOf, isExitNotice, stepErrors } from "../../actions/job-log.ts";
import { withoutSecrets } from "../../base/secrets.ts";
import type { Read } from "../../snapshot/types.ts";
import { ONCE, type GitHub } from "../client.ts";

const MOST_LOG_BYTES = 32 * 2 ** 20;
/** A failed step is the last to say much, so the end of the log holds it. */
const TAIL_BYTES = 2 * 2 ** 20;
const PATIENCE_MS = 8000;

/** The verdict waits for these reads and does not need them, so none is tried twice and none is waited for long. */
function orNothing<T>(request: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, undefined).unref();
    request.then(resolve, () => resolve(undefined));
  });
}

/** The step that failed and its first errors: from annotations, else from a job's log or another check's summary. */
export async function readFailure(github: GitHub, id: number): Promise<Read> {
  const { actions, checks } = github.octokit.rest;
  const run = { ...github.where, ...ONCE, check_run_id: id };
  const [annotations, job] = await Promise.all([
    orNothing(checks.listAnnotations({ ...run, per_page: 50 })),
    // A job has its check run's id. Any other check run is not found here.
    orNothing(actions.getJobForWorkflowRun({ ...github.where, ...ONCE, job_id: id })),
  ]);
  const step = job?.data.steps?.find(({ conclusion }) => conclusion === "failure" || conclusion === "timed_out");
  const annotated = (annotations?.data ?? [])
    .filter(({ annotation_level: level }) => level === "failure")
    .map(({ path, start_line: line, title, message }) => {
      // What the runner says of the job itself is filed under `.github`.
      const place = path && path !== ".github" ? `${path}:${line}: ` : "";
      return place + [title, message].filter(Boolean).join(": ");
    });

  let errors = excerptOf(annotated.filter((message) => !isExitNotice(message)));
  if (errors.length === 0 && job) errors = stepErrors((await orNothing(logTail(github, id))) ?? "", step?.started_at);
  else if (errors.length === 0) {
    const output = (await orNothing(checks.get(run)))?.data.output;
    errors = excerptOf([output?.title ?? "", output?.summary ?? ""]);
  }
  if (errors.length === 0) errors = excerptOf(annotated);
  return { state: "text", text: JSON.stringify({ step: step?.name, errors: errors.map(withoutSecrets) }) };
}

/** GitHub redirects to a store on another host. `fetch` follows, and drops the token when the host changes. */
async function logTail(github: GitHub, id: number): Promise<string> {
  const { data } = await github.octokit.rest.actions.downloadJobLogsForWorkflowRun({
    ...github.where,
    job_id: id,
    request: { ...ONCE.request, parseSuccessResponseBody: false },
  });
  const chunks: Uint8Array[] = [];
  let [total, kept] = [0, 0];
  for await (const chunk of data as AsyncIterable<Uint8Array>) {
    if ((total += chunk.length) > MOST_LOG_BYTES) return "";
    chunks.push(chunk);
    kept += chunk.length;
    while (kept - (chunks[0]?.length ?? 0) >= TAIL_BYTES) kept -= chunks.shift()?.length ?? 0;
  }
  return Buffer.concat(chunks).toString();
}
