// One test for each fault that users reported against other gates.
import { events, faults, runAction } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { TestRepo } from "../support/repo.ts";
import { approved, code, codesOf, cronJob, gate, manyFiles, needsTest, receipt, successes } from "./support.ts";
import { test, verdictOf } from "./support.ts";

const requiring = (paths: string, ci = "test") =>
  `checks:\n  unit: { ci: "${ci}" }\nrules:\n  - { paths: ${paths}, require: [unit] }\n`;

test("a file is renamed out of a guarded folder: the rule for the old path fires", async ({ open, expect }) => {
  const github = await open(needsTest, { files: code });
  const run = await gate(github.openPull({ files: { "src/a.ts": null, "lib/a.ts": code["src/a.ts"] } }));
  expect(run.report()).toMatchObject({ change: { files: 1 }, checks: [{ required_by: [{ paths: ["src/a.ts"] }] }] });
});

test("more than 300 files, or more than 3,000: every file is judged through git, else error", async ({
  open,
  expect,
}) => {
  const github = await open();
  const pulls = [300, 3000].map((amount) => github.openPull({ files: { ...manyFiles(amount), ...code } }));
  for (const pull of pulls) expect((await gate(pull)).outputs["required-checks"]).toBe('["unit"]');
  github.disturb(/^git$/, faults.status(403), { times: Infinity });
  expect([(await gate(pulls[0]!)).code, pulls[0]!.gateStatus?.state]).toEqual([1, "error"]);
});

test("a large or NUL-bearing file arrives with no patch: it is read another way, or named", async ({
  open,
  expect,
}) => {
  const files = { "large.sh": cronJob + "echo step\n".repeat(21_000), "nul.sh": `${cronJob}\0` };
  const { findings } = (await gate((await open()).openPull({ files }))).report();
  expect(findings).toContainEqual(expect.objectContaining({ code: "persistence/schedule", path: "large.sh" }));
  expect(findings).toContainEqual(expect.objectContaining({ path: "nul.sh" }));
});

test("an exclusion subtracts, and a rule of exclusions alone is refused", async ({ open, expect }) => {
  const files = { "src/notes.md": "Notes\n" };
  const github = await open(requiring('["src/**", "!src/**/*.md"]'));
  expect((await gate(github.openPull({ files }))).outputs["required-checks"]).toBe("[]");
  expect(await verdictOf((await open(requiring('["!src/**/*.md"]'))).openPull({ files }))).toBe("error");
});

test("`.github/x.yml` against `**`: it matches", async ({ open, expect }) => {
  const pull = (await open(requiring('["**"]'))).openPull({ files: { ".github/x.yml": "a: 1\n" } });
  expect((await gate(pull)).outputs["required-checks"]).toBe('["unit"]');
});

test("a shallow clone with no merge base: the CLI names the fetch that is needed", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code });
  github.commit({ "later.txt": "x\n" });
  const clone = new TestRepo();
  clone.git(
    "clone",
    "--quiet",
    "--no-local",
    "--depth=1",
    "--no-single-branch",
    `-b${pull.branch}`,
    github.repo.dir,
    ".",
  );
  const { code: exit, stderr } = await cli(clone.dir, ["check", "--base", "origin/main"]);
  expect([exit, stderr]).toEqual([2, expect.stringContaining("git fetch --unshallow")]);
});

test("the gate runs before CI has begun: waiting, naming the check", async ({ open, expect }) => {
  const pull = (await open()).openPull({ files: code });
  pull.review("bob");
  await gate(pull);
  expect(pull.gateStatus).toMatchObject({ state: "pending", description: expect.stringMatching(/^waiting.*unit/) });
});

test("a check is queued, waiting, requested or in a state never seen: not success", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  for (const state of ["queued", "waiting", "requested"] as const) {
    pull.ci({ test: state });
    expect(await verdictOf(pull)).toBe("waiting");
  }
  pull.ci({ test: "success" });
  const rename = (body: any) => JSON.parse(JSON.stringify(body).replaceAll('"SUCCESS"', '"POSTPONED"'));
  github.disturb("graphql Details", faults.rewrite(rename), { times: Infinity });
  expect(await verdictOf(pull)).toMatch(/waiting|blocked/);
  expect(successes(github)).toEqual([]);
});

test("a roll-up job is skipped because its tests failed: not success", async ({ open, expect }) => {
  const pull = approved(await open(requiring('["src/**"]', "all-green")));
  pull.ci({ test: "failure", "all-green": "skipped" });
  expect(await verdictOf(pull)).toBe("blocked");
});

test("two workflows each have a job `test` and one fails: blocked", async ({ open, expect }) => {
  const pull = (await open()).openPull({ files: code });
  pull.ci({ test: "failure" }, { name: "Backend" });
  pull.ci({ test: "success" }, { name: "Frontend" });
  expect(await verdictOf(pull)).toBe("blocked");
});

test("an older run was cancelled or failed and a newer one exists: only the newer counts", async ({ open, expect }) => {
  const pull = (await open(`${needsTest}other_checks: required\n`)).openPull({ files: code });
  const oldest = pull.ci({ test: "in_progress", gone: "failure" });
  pull.ci({ test: "failure" }).rerun({ test: "success" });
  oldest.update({ test: "cancelled" });
  expect(await verdictOf(pull)).toBe("ready");
});

test("workflows await approval and have no jobs: a maintainer must release them", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code, author: "newcomer", fork: true });
  const run = await runAction(github, events.workflowRun(pull.ciAwaitingApproval()));
  expect([run.outputs.verdict, codesOf(run.report())]).toEqual(["waiting", ["check/needs-release"]]);
  expect(pull.botComments[0]!.body).toContain("maintainer");
});

test("the commit is in a merge queue: approval carries over, and CI is judged on the queue commit", async ({
  open,
  expect,
}) => {
  const github = await open();
  github.commit({}, { branch: "release/1.x" });
  const ahead = approved(github, { base: "release/1.x", files: { "a.txt": "a\n" } }).enqueue();
  const entry = approved(github, { base: "release/1.x" }).enqueue(ahead);
  const ci = entry.ci({ test: "in_progress" });
  for (const test of ["in_progress", "failure", "success"] as const) {
    await runAction(github, events.workflowRun(ci.update({ test })));
  }
  expect(github.statuses).toMatchObject(
    ["pending", "failure", "success"].map((state) => ({ sha: entry.sha, context: "review-gate/release/1.x", state })),
  );
  expect(entry.pull.botComments).toEqual([]);
});

test("the approval arrives after CI: the same status turns green", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code });
  await runAction(github, events.workflowRun(pull.ci({ test: "success" })));
  pull.review("bob");
  await runAction(github, events.wake(pull, "pull_request_review"));
  expect(github.statuses).toMatchObject(
    ["pending", "success"].map((state) => ({ sha: pull.head, context: "review-gate/main", state })),
  );
});

test("a force-push after approval moves the review's commit: it counts only for the same change", async ({
  open,
  expect,
}) => {
  const github = await open();
  const [same, edited, remoded] = [approved(github), approved(github), approved(github)];
  github.commit({ "later.txt": "x\n" });
  same.rebase({ moveReviews: true });
  edited.forcePush({ "src/a.ts": "export const a = 2;\n" }, { moveReviews: true });
  remoded.forcePush({ "src/a.ts": { executable: code["src/a.ts"] } }, { moveReviews: true });
  for (const pull of [same, edited, remoded]) pull.ci({ test: "success" });
  await runAction(github, events.schedule());
  expect([same, edited, remoded].map((pull) => pull.gateStatus?.state)).toEqual(["success", "pending", "pending"]);
});

test("the base is merged in, touching none of the PR's files: approval and receipt still hold", async ({
  open,
  expect,
}) => {
  const github = await open("checks:\n  smoke: { run: make }\nrules:\n  - { paths: ['src/**'], require: [smoke] }\n");
  const pull = github.openPull({ files: code });
  const { digest } = (await gate(pull)).report().change;
  const checks = [{ id: "smoke", command: "make", exit_code: 0 }];
  pull.push({ ".review-gate/a/receipt.json": receipt({ change_digest: digest, checks }) });
  pull.review("bob");
  github.commit({ "src/other.ts": "export {};\n" });
  pull.updateBranch();
  expect((await gate(pull)).report()).toMatchObject({ verdict: "promoted", checks: [{ state: "claimed" }] });
});

test("an approved PR is retargeted to another base: the approval does not count", async ({ open, expect }) => {
  const github = await open();
  github.commit({}, { branch: "release" });
  const pull = approved(github, { base: "release" });
  await gate(pull);
  pull.retarget("main");
  expect(await verdictOf(pull)).toBe("ready");
  expect(successes(github)).toMatchObject([{ context: "review-gate/release" }]);
});

test("`Lint*` matches a finished job while another, behind `needs`, does not exist yet: waiting", async ({
  open,
  expect,
}) => {
  const pull = approved(await open(requiring('["src/**"]', "Lint*")));
  const ci = pull.ci({ "Lint JS": "success" }, { outcome: "in_progress" });
  expect(await verdictOf(pull)).toBe("waiting");
  ci.update({ "Lint CSS": "success" });
  expect(await verdictOf(pull)).toBe("promoted");
});

test("a solo maintainer's agent opens PRs in their name: /promote, when the registry allows it", async ({
  open,
  expect,
}) => {
  const promote = async (registry: string) => {
    const github = await open(registry);
    const pull = github.openPull({ files: code, author: "alice", branch: "claude/add-a" });
    await runAction(github, events.issueComment(pull.comment("alice", `/promote ${pull.head}`)));
    return pull.gateStatus?.state;
  };
  expect(await Promise.all([promote(""), promote("self_promotion: [alice]\n")])).toEqual(["pending", "success"]);
});

test("`approvers` names a team and the token cannot read teams: it names the token needed", async ({
  open,
  expect,
}) => {
  const github = await open("rules:\n  - { paths: ['src/**'], approvers: [acme/core] }\n");
  github.team("core", ["bob"]);
  const run = await gate(approved(github));
  expect([run.outputs.verdict, successes(github)]).toEqual(["error", []]);
  expect(run.summary).toMatch(/App token.*Members/);
});

test("a fork's or Dependabot's read-only token: the checklist reaches the summary, and the job fails", async ({
  open,
  expect,
}) => {
  const github = await open();
  for (const who of [{ author: "visitor", fork: true }, { author: "dependabot[bot]" }]) {
    const run = await runAction(github, events.pullRequest(github.openPull({ files: code, ...who })));
    expect(run).toMatchObject({ code: 1, summary: expect.stringContaining("unit") });
    expect(run.log).toMatch(/::error::The status was not posted.*`statuses: write`.*`workflow_run`/);
  }
});

test("the comment cannot be posted: the status still is", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  const token = github.workflowToken({ "pull-requests": "read", checks: "read" });
  const run = await gate(pull, { token, inputs: { comment: "always" } });
  expect([run.code, pull.gateStatus?.state]).toEqual([0, "success"]);
  expect(run.log).toMatch(/::warning::The comment.*`pull-requests: write`/);
  expect(run.log).toMatch(/::warning::The check run.*`checks: write`/);
});

test("the token is an App's or a person's: still one comment, and never someone else's", async ({ open, expect }) => {
  const github = await open();
  for (const token of [github.appToken(), github.personalToken("alice")]) {
    const pull = github.openPull({ files: code });
    const others = ["visitor", "other[bot]"].map((by) => pull.comment(by, "<!-- review-gate:checklist -->\nMine"));
    others.push(pull.comment("alice", "I like <!-- review-gate:checklist -->"));
    await gate(pull, { token, inputs: { comment: "always" } });
    pull.ci({ test: "failure" });
    await gate(pull, { token });
    expect(others.map(({ lastEdit }) => lastEdit)).toEqual([null, null, null]);
    expect(pull.comments.slice(3).map(({ versions }) => versions.length)).toEqual([2]);
  }
});

test("a report past 65,000 bytes: cut to fit, verdict first, with a link to the rest", async ({ open, expect }) => {
  // Three bytes a character, in a name that each check's row repeats.
  const name = "確認".repeat(30);
  const ids = Array.from({ length: 500 }, (_, n) => `step-${n}`);
  const checks = ids.map((id) => `  ${id}: { manual: Confirm ${id} }\n`).join("");
  const github = await open(
    `checks:\n${checks}rules:\n  - { name: ${name}, paths: ['**'], require: [${ids.join()}] }\n`,
  );
  const pull = github.openPull({ files: code });
  const run = await gate(pull);
  const { body } = pull.botComments[0]!;
  expect(Buffer.byteLength(run.summary)).toBeGreaterThan(65_000);
  expect(Buffer.byteLength(body)).toBeLessThan(65_000);
  expect(body.split("\n")[1]).toMatch(/ready/i);
  expect(body).toContain(`/actions/runs/${run.env.GITHUB_RUN_ID}`);
  expect(run.log).not.toContain("::warning");
  expect((await gate(pull)).writes).toEqual([]);
});

test("GitHub Enterprise Server: every request and link uses the runner's URLs", async ({ open, expect }) => {
  const github = await open(needsTest, { enterprise: true });
  const pull = approved(github, { files: { ...manyFiles(300), ...code, "install.sh": cronJob } });
  const run = await gate(pull, { inputs: { comment: "always" } });
  expect(pull.gateStatus?.state).toBe("success");
  const written = [pull.gateStatus!.targetUrl, pull.botComments[0]!.body, run.summary].join(" ");
  expect([...new Set(written.match(/https?:\/\/[^/]+/g))]).toEqual([github.serverUrl]);
});

test("a person's typo fix, or a dependency bump: no evidence demanded, no comment", async ({ open, expect }) => {
  const manifest = (version: string) => ({ "package.json": `{\n  "dependencies": { "left-pad": "${version}" }\n}\n` });
  const registry = `${needsTest}  - { paths: ['**'], when: agent, evidence: [review, receipt] }\n`;
  const github = await open(registry, { files: manifest("1.0.0") });
  const typo = github.openPull({ files: { "README.md": "# Widgets!\n" } });
  const bump = github.openPull({ files: manifest("1.0.1"), author: "dependabot[bot]" });
  for (const pull of [typo, bump]) expect([await verdictOf(pull), pull.comments]).toEqual(["ready", []]);
});
