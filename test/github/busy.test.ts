// A repository with many wakes, many PRs and little budget.
import { events, faults, runAction, type GitHub, type Pull } from "../stand-in/index.ts";
import { approved, code, gate, needsTest, REGISTRY, successes, test, verdictOf } from "./support.ts";

/** A PR that waits for `test` and `lint`, with the event of a third run that has just passed. */
async function waiting(github: GitHub) {
  const pull = github.openPull({ files: code });
  const runs = Object.fromEntries(
    ["test", "lint", "docs"].map((name) => [
      name,
      pull.ci({ [name]: "in_progress" }, { name, path: `.github/workflows/${name}.yml` }),
    ]),
  );
  await gate(pull);
  runs.docs!.update({ docs: "success" });
  return { pull, runs, wake: () => runAction(github, events.workflowRun(runs.docs!)) };
}

test("a wake that cannot change the verdict is one query, and still gives the outputs", async ({ open, expect }) => {
  const { wake } = await waiting(await open());
  const { reads, writes, outputs, log } = await wake();
  expect([reads.map(({ route }) => route), writes]).toEqual([["graphql Details"], []]);
  expect(outputs).toEqual({ verdict: "waiting", "required-checks": '["unit"]' });
  expect(log).toContain("cannot change the verdict");
});

type Waiting = Awaited<ReturnType<typeof waiting>>;
const news: Record<string, (waiting: Waiting, github: GitHub) => unknown> = {
  "a job fails": ({ runs }) => runs.lint!.update({ lint: "failure" }),
  "the required job is skipped": ({ runs }) => runs.test!.update({ test: "skipped" }),
  "changes are requested": ({ pull }) => pull.review("bob", "CHANGES_REQUESTED"),
  "the registry breaks": (_, github) => github.commit({ [REGISTRY]: `version: 1\napprovals: many\n${needsTest}` }),
};
for (const [what, happen] of Object.entries(news)) {
  test(`that wake judges afresh when ${what} meanwhile`, async ({ open, expect }) => {
    const github = await open();
    const scene = await waiting(github);
    happen(scene, github);
    expect((await scene.wake()).outputs.verdict).toMatch(/blocked|error/);
  });
}

test("a status that another token posts in the gate's name spares no judgement", async ({ open, expect }) => {
  const github = await open();
  const { pull, wake } = await waiting(github);
  const { context, state, description, targetUrl } = pull.gateStatus!;
  github.status(pull.head, context, state, { by: "dev", description, targetUrl });
  expect((await wake()).report().verdict).toBe("waiting");
});

const siblings: Record<string, (github: GitHub, pull: Pull) => Pull> = {
  "from another branch": (github, { head }) => github.openPull({ head }),
  "from a fork": (github, { head }) => github.openPull({ head, author: "visitor", fork: true }),
  "from a fork's branch of the same name": (github, { head, branch }) =>
    github.openPull({ head, branch, author: "visitor", fork: true }),
};
for (const [whence, openSibling] of Object.entries(siblings)) {
  test(`among more than a hundred PRs, an unapproved one ${whence} holds the shared status back`, async ({
    open,
    expect,
  }) => {
    const github = await open();
    const pull = approved(github);
    const sibling = openSibling(github, pull);
    sibling.ci({ wake: "success" }, { name: "Review gate wake" });
    github.crowd(110);
    expect(await verdictOf(pull)).toBe("ready");
    expect(successes(github)).toEqual([]);
    sibling.close();
    expect(await verdictOf(pull)).toBe("promoted");
  });
}

test("among more than a hundred PRs, a fork's run and outside CI find theirs", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github, { author: "visitor", fork: true });
  github.crowd(110);
  expect(await verdictOf(pull)).toBe("promoted");
  await runAction(github, events.status(github, github.status(pull.head, "deploy", "failure")));
  expect(pull.gateStatus?.state).toBe("failure");
});

for (const event of ["deployment_status", "push"]) {
  test(`among more than a hundred PRs, a ${event} run on a fork's head finds its PR`, async ({ open, expect }) => {
    const github = await open();
    const pull = approved(github, { author: "visitor", fork: true });
    expect(await verdictOf(pull)).toBe("promoted");
    github.crowd(110);
    const run = github.ci(pull.head, { smoke: "failure" }, { event, path: ".github/workflows/smoke.yml" });
    const woken = events.workflowRun(run);
    Object.assign(woken.payload.workflow_run, { head_branch: "trusted-copy", pull_requests: [] });
    await runAction(github, woken);
    expect(pull.gateStatus?.state).toBe("failure");
  });
}

test("among more than a hundred PRs, outside CI finds a head that started no run", async ({ open, expect }) => {
  const github = await open(null);
  const [own, fork] = [github.openPull(), github.openPull({ author: "visitor", fork: true })];
  const report = (pull: Pull, state: string) =>
    runAction(github, events.status(github, github.status(pull.head, "farm", state)));
  fork.review("bob");
  await report(fork, "success");
  expect([own.gateStatus, fork.gateStatus?.state]).toEqual([undefined, "success"]);
  github.crowd(110);
  for (const pull of [own, fork]) await report(pull, "failure");
  expect([own.gateStatus?.state, fork.gateStatus?.state]).toEqual(["failure", "failure"]);

  const { reads } = await runAction(github, events.status(github, github.status(github.commit({}), "farm", "success")));
  expect(reads.filter(({ route }) => route === "graphql Open")).toHaveLength(1);
});

for (const lacking of ["commit", "status"]) {
  test(`an answer about such a head that lacks its ${lacking} leaves no green`, async ({ open, expect }) => {
    const github = await open(null);
    const pull = github.openPull({ author: "visitor", fork: true });
    const report = (state: string) => runAction(github, events.status(github, github.status(pull.head, "farm", state)));
    pull.review("bob");
    await report("success");
    expect(pull.gateStatus?.state).toBe("success");
    github.crowd(110);
    const cut = faults.rewrite(({ data: { repository } }) => {
      if (lacking === "commit") repository.commit = null;
      else delete repository.commit.status;
    });
    github.disturb("graphql Linked", cut, { times: Infinity });
    await report("failure");
    expect(pull.gateStatus?.state).toBe("error");
  });
}

for (const api of ["core", "graphql"] as const) {
  test(`the last of the ${api} budget is kept for taking a green back`, async ({ open, expect }) => {
    const github = await open();
    const pull = approved(github);
    expect(await verdictOf(pull)).toBe("promoted");
    github.budget = { core: 1000, graphql: 1000, [api]: 99 };
    pull.review("carol", "CHANGES_REQUESTED");
    expect((await gate(pull)).code).toBe(1);
    expect(pull.gateStatus).toMatchObject({ state: "error", description: expect.stringContaining("nearly spent") });

    const { core } = github.budget;
    for (let wakes = 0; wakes < 3; wakes++) await gate(pull);
    expect(github.budget.core).toBe(core);

    github.budget = { core: 1000, graphql: 1000 };
    expect(await verdictOf(pull)).toBe("blocked");
  });
}

for (const move of ["push", "forcePush"] as const) {
  test(`a PR that leaves a shared head by ${move} stops holding it back`, async ({ open, expect }) => {
    const github = await open();
    const pull = approved(github);
    const twin = github.openPull({ head: pull.head });
    expect(await verdictOf(pull)).toBe("ready");
    twin[move]({ "src/b.ts": "export {};\n" });
    expect([await verdictOf(twin), pull.gateStatus?.state]).toEqual(["waiting", "success"]);
  });
}

test("so does one that goes back to a commit whose status is already right", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  const twin = github.openPull({ files: { "src/b.ts": "export {};\n" } });
  const own = twin.head;
  await gate(twin);
  twin.forcePush(pull.head);
  expect(await verdictOf(twin)).toBe("ready");
  twin.forcePush(own);
  expect([await verdictOf(twin), pull.gateStatus?.state]).toEqual(["waiting", "success"]);
});

for (const how of ["frozen", "hidden"] as const) {
  test(`a run that passes when repeated counts while the list of runs is ${how}`, async ({ open, expect }) => {
    const github = await open(needsTest, { limits: { pageSize: 2 } });
    const pull = github.openPull({ files: code });
    const run = pull.ci({ test: "in_progress" }).list(how);
    for (const name of ["a", "b", "c"]) pull.ci({ [name]: "success" }, { name, path: `.github/workflows/${name}.yml` });
    run.update({ test: "failure" });
    run.rerun({ test: "success" });
    pull.review("bob");
    expect(await verdictOf(pull)).toBe("promoted");
  });
}

test("a sweep that runs out of budget leaves no old green", async ({ open, expect }) => {
  const github = await open();
  const others = github.crowd(12);
  const greens = Array.from({ length: 8 }, () => approved(github));
  await runAction(github, events.schedule());
  github.commit({ [REGISTRY]: `version: 1\napprovals: 2\n${needsTest}` });
  github.budget = { core: 108, graphql: 1000 };
  expect((await runAction(github, events.push(github))).code).toBe(1);
  expect(greens.map(({ gateStatus }) => gateStatus?.state)).not.toContain("success");
  expect(others.map(({ gateStatus }) => gateStatus?.state)).not.toContain("error");
});
