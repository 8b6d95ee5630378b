import { WAKE_WORKFLOW } from "../../src/actions/gate-names.ts";
import { runsOf } from "../../src/github/read/ci.ts";
import { test } from "../github/support.ts";
import { Actions, events, runAction } from "../stand-in/index.ts";
import { wiringFiles } from "./gate.ts";

const job = (on: string, id: string) =>
  `name: ${id}\non: ${on}\njobs: { ${id}: { runs-on: ubuntu-latest, steps: [{ run: make }] } }\n`;
const wiring = wiringFiles({ wiring: "default", outsideCi: true });
const ci = { ".github/workflows/test.yml": job("pull_request", "test") };
const weight = (step) => (step.kind === "start" && step.job.gateStep ? 1e-6 : 1);

test("a run on the default branch that lists a fork's own PR is none of the gate's business", async ({
  open,
  expect,
}) => {
  const github = await open(null, { limits: { pageSize: 3 } });
  github.crowd(5);
  const sha = github.commit({ "b.txt": "b\n" });
  const event = events.workflowRun(github.ci(sha, { test: "success" }, { event: "push" }));
  const repo = { id: 99, name: "widgets", url: `${github.apiUrl}/repos/someone/widgets` };
  event.payload.workflow_run.pull_requests = [{ number: 777, head: { sha, ref: "main" }, base: { ref: "main", repo } }];
  const { code, log } = await runAction(github, event);
  expect([code, github.statuses.map(({ state }) => state)], log).toEqual([0, []]);
});

test("a branch that is older than the wake workflow gets no green until reviews can be heard", async ({
  open,
  expect,
}) => {
  const github = await open(null, {
    files: { ...ci, ".github/workflows/review-gate.yml": null, ".github/workflows/review-gate-wake.yml": null },
  });
  github.setBranch("release/1", github.commit({ "r.txt": "r\n" }));
  github.commit(wiring);
  const actions = new Actions(github, { weight });
  const pull = github.openPull({ base: "release/1", files: { "a.txt": "a\n" } });
  pull.review("bob");
  await actions.drain();
  expect(pull.gateStatus?.description).toMatch(/^blocked.*approval\/unheard/);
  pull.push({ [WAKE_WORKFLOW]: wiring[WAKE_WORKFLOW] });
  pull.review("bob");
  await actions.drain();
  expect(pull.gateStatus?.state).toBe("success");
  pull.review("carol", "CHANGES_REQUESTED");
  await actions.drain();
  expect(pull.gateStatus?.state).toBe("failure");
});

test("the gate's own failed check run, filed in the suite of a skipped run, does not fail that run", ({ expect }) => {
  const path = ".github/workflows/docs.yml";
  const listed = {
    id: 1,
    check_suite_id: 1,
    path,
    event: "pull_request",
    run_attempt: 1,
    status: "completed",
    conclusion: "skipped",
  };
  const suite = {
    databaseId: 1,
    status: "COMPLETED",
    conclusion: "FAILURE",
    workflowRun: { databaseId: 1, event: "pull_request", runAttempt: 1, file: { path } },
  };
  expect(runsOf([listed], [suite])[0].state).toBe("skipped");
});
