// All that a life takes from the gate's source: its workflows, its job run in this process, and a fresh verdict.
import { answer } from "../../src/action/answer.ts";
import type { Results } from "../../src/action/results.ts";
import { workOf } from "../../src/action/run.ts";
import { messageOf } from "../../src/base/text.ts";
import { worstOf } from "../../src/gate/verdict.ts";
import { GitHub as Client } from "../../src/github/client.ts";
import { judge, sourceOf } from "../../src/github/judge.ts";
import { listOpen } from "../../src/github/read/open-pulls.ts";
import { pinOf } from "../../src/github/read/pins.ts";
import { gateWorkflow, wakeWorkflow } from "../../src/setup/gate-workflows.ts";
import type { Job } from "../stand-in/actions/run.ts";
import type { GitHub, Pull } from "../stand-in/index.ts";
import { sharing, type Target } from "./oracle.ts";
import { REGISTRY, type Setting } from "./setting.ts";

export function wiringFiles({ wiring, outsideCi }: Pick<Setting, "wiring" | "outsideCi">) {
  const isPrivate = wiring === "private";
  const options = { action: "acme/review-gate@v1", private: isPrivate, outsideCi: outsideCi || !isPrivate };
  return {
    ".github/workflows/review-gate.yml": gateWorkflow(options),
    ".github/workflows/review-gate-wake.yml": wakeWorkflow(isPrivate),
  };
}

const clientOf = ({ owner, name: repo, serverUrl, apiUrl, fetch }: GitHub, token: string) =>
  new Client({ owner, repo, serverUrl, apiUrl, token, fetch });

/** Returns why the job fails. */
export async function runInProcess(github: GitHub, { id, run }: Job, token: string) {
  const { name: eventName, payload } = run.event;
  const work = workOf(
    {
      github: clientOf(github, token),
      mode: "enforce",
      comment: "auto",
      registryPath: REGISTRY,
      pullRequest: undefined,
      running: { workflow: run.workflow.path, job: id, action: "acme/review-gate" },
      runUrl: run.record.url,
      isRerun: run.record.attempt > 1,
      mayBeReadOnly: false,
    },
    { eventName, payload },
  );
  const failures: string[] = [];
  const results: Partial<Results> = {
    add: (_, causes) => failures.push(...causes.map(messageOf)),
    keep: () => {},
    foresee: () => {},
  };
  if (work) await answer(work.job, work.wake, work.subjects, results as Results);
  return failures;
}

/** What `check --pr` would say now, of the worst PR with that commit. It writes nothing. */
export async function freshVerdict(github: GitHub, target: Target, entries: Target[]) {
  const client = clientOf(github, github.workflowToken());
  const { open } = await listOpen(client);
  const positionOf = (wanted: Pull) => open.find(({ number }) => number === wanted.number)!;
  const queue = new Map(entries.map((entry) => [entry.sha, positionOf(entry.pull)]));
  const reports = sharing(target).map(async ({ pull, sha }) => {
    const pin = await pinOf(client, positionOf(pull), sha === pull.head ? null : sha, queue);
    const source = sourceOf(client, pin, { registryPath: REGISTRY });
    return (await judge(source).finally(() => source.close())).report;
  });
  return worstOf(await Promise.all(reports));
}
