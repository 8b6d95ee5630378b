// Chosen orders of events, with the built Action as the gate's job.
import { test } from "../github/support.ts";
import { Actions, type Step } from "../stand-in/index.ts";
import { wiringFiles } from "./gate.ts";

const job = (on: string, id: string) =>
  `name: ${id}\non: ${on}\njobs: { ${id}: { runs-on: ubuntu-latest, steps: [{ run: make }] } }\n`;
const ci = { ".github/workflows/test.yml": job("pull_request", "test") };
const preview = { ".github/workflows/smoke.yml": job("deployment_status", "smoke") };

const isPost = (step: Step) => step.kind === "request" && step.request.route.includes("/statuses/");
const isFrom = (step: Step, event: string) => step.job?.run.event.name === event;
const whileCiRuns = (step: Step) => step.kind !== "finish";
/** Gate jobs start last, so that concurrency drops most of them and few processes are needed. */
const weight = (step: Step) => (step.kind === "start" && step.job.gateStep ? 1e-6 : 1);

for (const late of ["issue_comment", "workflow_run"]) {
  test(`a /promote and a request for changes end right when the job woken by ${late} posts last`, async ({
    open,
    expect,
  }) => {
    const github = await open(null, { files: wiringFiles({ wiring: "private", outsideCi: true }) });
    const pull = github.openPull({ files: { "a.txt": "a\n" } });
    const actions = new Actions(github, { weight });
    const words = [() => pull.comment("bob", `/promote ${pull.head}`), () => pull.review("bob", "CHANGES_REQUESTED")];
    const [right, stale] = late === "issue_comment" ? ["failure", "success"] : ["success", "failure"];
    for (const say of late === "issue_comment" ? words : words.toReversed()) {
      say();
      await actions.drain((step) => !(isPost(step) && isFrom(step, late)));
    }
    await actions.drain();
    expect(github.statuses.map(({ state }) => state)).toEqual([right, stale, right]);
  });
}

for (const wiring of ["default", "private"] as const) {
  test(`${wiring} wiring: a green goes while CI runs again, and when a preview's test starts and fails`, async ({
    open,
    expect,
  }) => {
    const github = await open(null, { files: { ...wiringFiles({ wiring, outsideCi: true }), ...ci, ...preview } });
    const actions = new Actions(github, { weight, outcome: ({ name }) => (name === "smoke" ? "failure" : "success") });
    const pull = github.openPull({ files: { "a.txt": "a\n" } });
    const after = (allowed?: typeof whileCiRuns) => actions.drain(allowed).then(() => pull.gateStatus?.description);
    pull.review("bob");
    expect(await after()).toMatch(/^promoted/);

    actions.rerun(actions.runs.find(({ workflow }) => workflow.name === "test")!);
    expect(await after(whileCiRuns)).toMatch(/^waiting.*test/);
    expect(await after()).toMatch(/^promoted/);

    pull.deploy();
    expect(await after(whileCiRuns)).toMatch(/^waiting.*smoke/);
    expect(await after()).toMatch(/^blocked.*smoke|^blocked.*other-failed/);
  });
}
