// Heads that have an approval and must not be green, and heads that must not wait for ever.
import { events, faults, runAction, type GitHub, type Pull } from "../stand-in/index.ts";
import { code, codesOf, gate, REGISTRY, successes, test, verdictOf } from "./support.ts";

const CI = ".github/workflows/ci.yml";
const job = (more = "") => `{ ${more}runs-on: ubuntu-latest, steps: [{ run: make test }] }`;
const workflow = (on: string, jobs: Record<string, string> = { test: job() }) =>
  `name: CI\non: ${on}\njobs:\n${Object.entries(jobs)
    .map(([id, body]) => `  ${id}: ${body}\n`)
    .join("")}`;
const withCi = (...given: Parameters<typeof workflow>) => ({ files: { [CI]: workflow(...given) } });
const requiring = (ci: string, rule = "") =>
  `checks:\n  unit: { ci: ${ci} }\nrules:\n  - { paths: ['src/**'], require: [unit]${rule} }\n`;

function reviewed(github: GitHub, options: Parameters<GitHub["openPull"]>[0] = {}) {
  const pull = github.openPull({ files: code, ...options });
  pull.review("bob");
  return pull;
}

async function passing(github: Promise<GitHub>, options?: Parameters<typeof reviewed>[1]): Promise<Pull> {
  const pull = reviewed(await github, options);
  pull.ci({ test: "success" });
  return pull;
}

test("CI fails and the author pushes `[skip ci]`: waiting, with the workflow and how to start it", async ({
  open,
  expect,
}) => {
  const pull = (await open(null, withCi("pull_request"))).openPull({ files: code });
  pull.ci({ test: "failure" });
  pull.push({ "src/b.ts": "export {};\n" }, "Tidy [skip ci]");
  pull.review("bob");
  const run = await runAction(pull.world as GitHub, events.wake(pull, "pull_request_review"));
  expect(pull.gateStatus).toMatchObject({ state: "pending", description: "waiting: for ci.yml" });
  expect(run.summary).toMatch(/ci\.yml.*skip ci.*git commit --allow-empty/s);
});

test("tests are skipped on a draft, and marking it ready starts nothing: not green until they run", async ({
  open,
  expect,
}) => {
  const jobs = { test: job("if: github.event.pull_request.draft == false, "), lint: job() };
  const pull = reviewed(await open(null, withCi("pull_request", jobs)), { draft: true });
  pull.ci({ test: "skipped", lint: "success" });
  pull.setDraft(false);
  expect((await gate(pull)).report().summary).toBe("waiting: for test");
  pull.ci({ test: "success", lint: "success" });
  expect(await verdictOf(pull)).toBe("promoted");
});

test("an edit starts the workflow again with the failed job skipped: blocked", async ({ open, expect }) => {
  const pull = reviewed(await open(null));
  pull.ci({ test: "failure", title: "success" });
  pull.ci({ test: "skipped", title: "success" });
  expect(await verdictOf(pull)).toBe("blocked");
});

test("a job may fail only where its run still succeeds", async ({ open, expect }) => {
  const legs = job("continue-on-error: '${{ matrix.v == 0 }}', strategy: { matrix: { v: [1, 0] } }, ");
  const github = await open("", withCi("pull_request", { test: legs }));
  const [all, nightly] = [reviewed(github), reviewed(github)];
  all.ci({ "test (1)": "failure", "test (0)": "failure" });
  nightly.ci({ "test (1)": "success", "test (0)": "failure" }, { outcome: "success" });
  const report = (await gate(nightly)).report();
  expect([await verdictOf(all), report.verdict, codesOf(report)]).toEqual([
    "blocked",
    "promoted",
    ["check/allowed-failure"],
  ]);
});

test("a registry of `version: 1` alone, and failing CI: blocked", async ({ open, expect }) => {
  const pull = reviewed(await open(""));
  pull.ci({ test: "failure" });
  expect(await verdictOf(pull)).toBe("blocked");
});

test("the registry is read as `.yaml`, and both names at once are an error", async ({ open, expect }) => {
  const github = await open(null, { files: { ".github/review-gate.yaml": "version: 1\napprovals: 2\n" } });
  const pull = reviewed(github);
  expect((await gate(pull)).report()).toMatchObject({
    verdict: "ready",
    registry: { path: ".github/review-gate.yaml" },
  });
  github.commit({ [REGISTRY]: "version: 1\n" });
  expect([await verdictOf(pull), pull.gateStatus?.description]).toEqual([
    "error",
    expect.stringContaining("two registries"),
  ]);
});

test("a failing leg's name was cut at 100 characters: its check fails", async ({ open, expect }) => {
  const pull = reviewed(await open(`other_checks: advisory\n${requiring('"test (*)"')}`));
  pull.ci({ "test (a)": "success", [`${`test (${"long, ".repeat(20)}`.slice(0, 97)}...`]: "failure" });
  expect(await verdictOf(pull)).toBe("blocked");
});

test("a report filed under another workflow's suite stands until a newer report of its name", async ({
  open,
  expect,
}) => {
  const github = await open(null);
  const pull = reviewed(github);
  pull.ci({ label: "success" }, { name: "Labels" });
  github.checkRun(pull.head, "Test results", "failure", "github-actions");
  pull.ci({ label: "success" }, { name: "Labels" });
  expect(await verdictOf(pull)).toBe("blocked");
  github.checkRun(pull.head, "Test results", "success", "github-actions");
  expect(await verdictOf(pull)).toBe("promoted");
});

test("the list of runs lacks a queued run, or a re-run, that the check suites show: waiting", async ({
  open,
  expect,
}) => {
  const github = await open(null);
  const [hidden, frozen] = [reviewed(github), reviewed(github)];
  hidden.ci({ test: "success" });
  hidden.ci({}, { name: "Slow", outcome: "queued" }).list("hidden");
  const run = frozen.ci({ test: "failure" }).list("frozen").rerun();
  expect([await verdictOf(hidden), await verdictOf(frozen)]).toEqual(["waiting", "waiting"]);
  run.update({ test: "success" });
  expect(await verdictOf(frozen)).toBe("promoted");
});

test("Update branch moves an approval: it holds only if the merge left the PR's files alone", async ({
  open,
  expect,
}) => {
  const lines = (first: string, last: string) => `${first}\n${"same\n".repeat(20)}${last}\n`;
  const github = await open(null, { files: { "a.txt": lines("1", "1") } });
  const [touched, untouched] = [reviewed(github, { files: { "a.txt": lines("2", "1") } }), reviewed(github)];
  github.commit({ "a.txt": lines("1", "2") });
  for (const pull of [touched, untouched]) pull.updateBranch({ moveReviews: true });
  expect([await verdictOf(touched), await verdictOf(untouched)]).toEqual(["ready", "promoted"]);
  touched.review("bob");
  expect(await verdictOf(touched)).toBe("promoted");
});

test("an exemption for Dependabot holds only while every commit is proved to be its own", async ({ open, expect }) => {
  const github = await open(requiring("test", ', except_authors: ["dependabot[bot]"]'));
  const [own, pushed, forged] = [0, 1, 2].map(() => reviewed(github, { author: "dependabot[bot]" }));
  pushed.push({ "src/b.ts": "export {};\n" }, "More", { by: "dev" });
  forged.push({ "src/b.ts": "export {};\n" }, "More", { by: "dev", author: "dependabot[bot]", verified: true });
  const required = async (pull: Pull) => (await gate(pull)).outputs["required-checks"];
  expect(await Promise.all([own, pushed, forged].map(required))).toEqual(["[]", '["unit"]', '["unit"]']);
});

test("a release branch older than the registry is judged by the default branch's", async ({ open, expect }) => {
  const github = await open(null);
  github.commit({}, { branch: "release" });
  github.commit({ [REGISTRY]: "version: 1\napprovals: 2\n" });
  const run = await gate(reviewed(github, { base: "release" }));
  expect(run.report()).toMatchObject({ verdict: "ready", registry: { source: "default-branch" } });
  expect(run.summary).toContain("default branch");
});

for (const [why, rule, ahead, own, needed] of [
  ["through a `when: agent` rule", ", when: agent", { branch: "codex/a" }, { files: { "b.md": "b\n" } }, true],
  ["for a path that both change", ', except_authors: ["dependabot[bot]"]', {}, { author: "dependabot[bot]" }, true],
  ["only of agents, and is a person's", ", when: agent", {}, { files: { "b.md": "b\n" } }, false],
] as const) {
  test(`an entry ahead in the queue needs CI ${why}`, async ({ open, expect }) => {
    const github = await open(requiring("test", rule));
    const entry = reviewed(github, own).enqueue(reviewed(github, ahead).enqueue());
    expect((await runAction(github, events.wake(entry))).outputs.verdict).toBe(needed ? "waiting" : "promoted");
  });
}

test("an agent is known by a co-author, a commit's author or the description alone", async ({ open, expect }) => {
  const github = await open(null);
  const pulls = [
    { message: "Fix\n\nCo-authored-by: Copilot <198982749+Copilot@users.noreply.github.com>" },
    { commit: { by: "google-labs-jules[bot]" } },
    { body: "Fixes it.\n\n------\n[Codex Task](https://chatgpt.com/codex/tasks/task_e_0123)" },
    {},
  ].map((marks) => github.openPull({ files: code, ...marks }));
  const reports = await Promise.all(pulls.map(async (pull) => (await gate(pull)).report()));
  expect(reports.map(({ agent }) => agent.written)).toEqual([true, true, true, false]);
});

test("`**.js`, as GitHub's filters spell it, matches in a folder", async ({ open, expect }) => {
  const github = await open(requiring("test").replace("src/**", "**.js"));
  expect((await gate(github.openPull({ files: { "src/a.js": "" } }))).outputs["required-checks"]).toBe('["unit"]');
});

test("a job posts its green just after another has posted a request for changes: it is put right", async ({
  open,
  expect,
}) => {
  const github = await open(null);
  const pull = github.openPull({ files: code });
  const overtake = async () => {
    pull.review("carol", "CHANGES_REQUESTED");
    await gate(pull);
  };
  github.disturb("POST /repos/{owner}/{repo}/statuses", faults.before(overtake));
  await runAction(github, events.issueComment(pull.comment("bob", `/promote ${pull.head}`)));
  expect(github.statuses.map(({ state }) => state)).toEqual(["failure", "success", "failure"]);
});

test("a private App's check run: a verdict, with the App's name read another way", async ({ open, expect }) => {
  const github = await open(requiring("{ name: scan, app: in-house }"));
  github.privateApps.add("in-house");
  const pull = reviewed(github);
  github.checkRun(pull.head, "scan", "success", "in-house");
  expect(await verdictOf(pull)).toBe("promoted");
});

test("GitHub withdraws `stack`: still a verdict, from requests that pin the API's version", async ({
  open,
  expect,
}) => {
  const github = await open(null);
  github.missingFields.add("PullRequest.stack");
  const run = await gate(reviewed(github));
  expect(run.outputs.verdict).toBe("promoted");
  expect(new Set(run.requests.map(({ headers }) => headers["x-github-api-version"]))).toEqual(new Set(["2022-11-28"]));
});

test("the comparison takes GitHub too long: the change is read with git", async ({ open, expect }) => {
  const github = await open(requiring("test"));
  const pull = reviewed(github, { message: "Add a\n\nCo-authored-by: Claude <noreply@anthropic.com>" });
  pull.ci({ test: "success" });
  github.commit({ "later.txt": "x\n" });
  github.disturb("/compare/", faults.status(422, "Server Error: Sorry, this diff is taking too long to generate."), {
    times: Infinity,
  });
  expect((await gate(pull)).report()).toMatchObject({
    verdict: "promoted",
    change: { files: 1 },
    agent: { written: true },
  });
});

test("Copilot's review, a merge bot and what `not_ci` names are shown, and hold nothing up", async ({
  open,
  expect,
}) => {
  const pull = await passing(open(null));
  const github = pull.world as GitHub;
  pull.ci(
    { Agent: "failure" },
    { name: "Copilot code review", event: "dynamic", path: "dynamic/agents/copilot-pull-request-reviewer" },
  );
  github.status(pull.head, "tide", "pending");
  const run = await gate(pull);
  expect([run.outputs.verdict, codesOf(run.report())]).toEqual(["promoted", ["check/not-ci", "check/not-ci"]]);
  github.status(pull.head, "our-merger/queue", "pending");
  expect(await verdictOf(pull)).toBe("waiting");
  github.commit({ [REGISTRY]: 'version: 1\nnot_ci: ["our-merger*"]\n' });
  expect(await verdictOf(pull)).toBe("promoted");
});

test("a bot's review leaves a workflow held: it is awaited only if a rule requires it", async ({ open, expect }) => {
  const files = { ".github/workflows/reply.yml": workflow("pull_request_review", { reply: job() }) };
  const outcomes = [null, requiring("reply")].map(async (registry) => {
    const pull = await passing(open(registry, { files }));
    pull.ciAwaitingApproval({ name: "Reply", event: "pull_request_review" });
    const report = (await gate(pull)).report();
    return [report.verdict, codesOf(report)];
  });
  expect(await Promise.all(outcomes)).toEqual([
    ["promoted", []],
    ["waiting", ["check/needs-release"]],
  ]);
});

test("a skipped matrix reports its bare name: it passes with `allow_skipped`, and blocks without", async ({
  open,
  expect,
}) => {
  const verdicts = [true, false].map(async (allowed) => {
    const pull = reviewed(await open(requiring(`{ name: "e2e (*)", allow_skipped: ${allowed} }`)));
    pull.ci({ changes: "success", e2e: "skipped" });
    return verdictOf(pull);
  });
  expect(await Promise.all(verdicts)).toEqual(["promoted", "blocked"]);
});

test("a run has finished and its job still reads as running: the run is trusted", async ({ open, expect }) => {
  const github = await open();
  const verdicts = (["success", "failure"] as const).map((outcome) => {
    const pull = reviewed(github);
    pull.ci({ test: "in_progress" }, { outcome });
    return verdictOf(pull);
  });
  expect(await Promise.all(verdicts)).toEqual(["promoted", "blocked"]);
});

test("a run on a review overturns a failure on the same merge commit, and a push run does not", async ({
  open,
  expect,
}) => {
  const pull = reviewed(await open());
  pull.ci({ test: "failure" });
  pull.ci({ test: "success" }, { event: "push" });
  expect([await verdictOf(pull), successes(pull.world as GitHub)]).toEqual(["blocked", []]);
  pull.ci({ test: "success" }, { event: "pull_request_review" });
  expect(await verdictOf(pull)).toBe("promoted");
});

test("a review bot appends its summary to a description that holds the review: the approval stands", async ({
  open,
  expect,
}) => {
  const body =
    "<!-- review-gate -->\n## Summary\nAdds a.\n## Files changed\n- `src/a.ts`\n## Tests\nThey pass.\n## Known weaknesses\nNone.\n## Checklist\n- [ ] Read it.";
  const pull = await passing(open(null), { body });
  const summary =
    "<!-- This is an auto-generated comment: release notes by coderabbit.ai -->\n## Summary by CodeRabbit\n- Adds a.\n<!-- end of auto-generated comment: release notes by coderabbit.ai -->";
  pull.edit(`${body}\n\n${summary}`, "coderabbitai[bot]");
  expect(await verdictOf(pull)).toBe("promoted");
});

test("a note with front matter and no name among Claude Code's agents does not block", async ({ open, expect }) => {
  const files = { ".claude/agents/notes.md": "---\ntitle: How we use agents\n---\nWords.\n" };
  expect(await verdictOf(reviewed(await open(null), { files }))).toBe("promoted");
});

test("a disabled workflow is not awaited, and the checklist says that no CI ran", async ({ open, expect }) => {
  const github = await open(null, withCi("pull_request"));
  const pull = reviewed(github);
  expect(await verdictOf(pull)).toBe("waiting");
  github.disabledWorkflows.add(CI);
  const run = await gate(pull);
  expect([run.outputs.verdict, run.summary]).toEqual(["promoted", expect.stringMatching(/no CI ran/i)]);
});
