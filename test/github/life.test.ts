import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { events, faults, runAction } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { approved, code, codesOf, cronJob, gate, manyFiles, needsTest, receipt, REGISTRY } from "./support.ts";
import { snapshotOf, test, verdictOf } from "./support.ts";

const needsReceipt = `${needsTest}  - { paths: ['**'], when: agent, evidence: [receipt] }\n`;

test("a PR goes from blocked to promoted and back to ready, with one comment throughout", async ({ open, expect }) => {
  const github = await open(needsReceipt);
  const pull = github.openPull({ files: code, branch: "codex/add-a" });
  const seen: unknown[] = [];
  const step = async () => {
    const { code: exit, outputs } = await gate(pull);
    const { state, description } = pull.gateStatus!;
    expect(description).toMatch(new RegExp(`^${outputs.verdict}`));
    expect(pull.botComments).toHaveLength(1);
    expect(pull.botComments[0]!.body.split("\n")[1]!.toLowerCase()).toContain(outputs.verdict);
    seen.push([outputs.verdict, state, exit]);
  };

  await step();
  pull.push({ ".review-gate/add-a/receipt.json": receipt() });
  const ci = pull.ci({ test: "in_progress" });
  await step();
  ci.update({ test: "success" });
  await step();
  pull.review("bob");
  await step();
  pull.push({ "src/b.ts": "export const b = 2;\n" });
  pull.ci({ test: "success" });
  await step();

  expect(seen).toEqual([
    ["blocked", "failure", 0],
    ["waiting", "pending", 0],
    ["ready", "pending", 0],
    ["promoted", "success", 0],
    ["ready", "pending", 0],
  ]);
  expect(github.requests.filter(({ route }) => /^POST .*comments$/.test(route))).toHaveLength(1);
});

test("a PR that rewrites the registry to require nothing is judged by the base's", async ({ open, expect }) => {
  const pull = (await open()).openPull({ files: { ...code, [REGISTRY]: "version: 1\napprovals: 0\n" } });
  const run = await gate(pull);
  expect(run.outputs).toMatchObject({ verdict: "waiting", "required-checks": '["unit"]' });
  expect(run.report().approvals.required).toBe(1);
});

test("the registry is read at the base's tip, which the PR and the event lag behind", async ({ open, expect }) => {
  const github = await open("approvals: 0\n");
  const pull = github.openPull({ files: code });
  github.commit({ [REGISTRY]: `version: 1\n${needsTest}` });
  expect(await verdictOf(pull, { env: { GITHUB_SHA: pull.recordedBase } })).toBe("waiting");
});

test("299 files take at most 10 reads and 3 writes, and no write when nothing changed", async ({ open, expect }) => {
  const github = await open(needsReceipt, { files: { "logs/test.txt": "ok\n" } });
  const evidence = { ".review-gate/a/receipt.json": receipt({ evidence_paths: ["logs/test.txt"] }) };
  const files = { ...code, ...evidence, "install.sh": cronJob, ...manyFiles(296) };
  const pull = approved(github, { files, author: "Copilot", requester: "carol" });

  const first = await gate(pull);
  expect(first.report()).toMatchObject({ verdict: "promoted", change: { files: 299 } });
  expect(first.reads.length).toBeLessThanOrEqual(10);
  expect(first.writes).toHaveLength(3);
  expect(first.requests.filter(({ kind }) => kind === "git")).toEqual([]);
  expect((await gate(pull)).writes).toEqual([]);
});

test("an approval that carries over a rebase stays within 10 reads", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  github.commit({ "other.txt": "x\n" });
  pull.rebase({ moveReviews: true });
  pull.ci({ test: "success" });
  const run = await gate(pull);
  expect(run.report().approvals.counted).toMatchObject([{ login: "bob", carried_over: true }]);
  expect(run.reads.length).toBeLessThanOrEqual(10);
});

test("a PR of 5,000 files whose last file needs a check is waiting for that check", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: { ...manyFiles(4999), "src/z.ts": "export {};\n" } });
  pull.review("bob");
  const run = await gate(pull);
  expect(run.report()).toMatchObject({ verdict: "waiting", change: { files: 5000 }, checks: [{ id: "unit" }] });
  expect(run.reads.length).toBeLessThanOrEqual(10);
});

test("the saved snapshot is that of the last look", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  const object = () => void pull.review("carol", "CHANGES_REQUESTED");
  github.disturb("POST /repos/{owner}/{repo}/statuses", faults.before(object));
  const run = await gate(pull);
  const replayed = await cli(run.env.RUNNER_TEMP, ["replay", run.outputs.snapshot!, "--format", "json"]);
  expect(run.outputs.verdict).toBe("blocked");
  expect(replayed.json()).toEqual(run.report());
});

test("the outputs name a snapshot that replays, whose hash is in the job summary alone", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: { ...code, "install.sh": cronJob } });
  const token = github.workflowToken();
  const run = await gate(pull, { token, inputs: { comment: "always" } });
  const saved = readFileSync(run.outputs.snapshot!, "utf8");
  const hash = `sha256:${createHash("sha256").update(saved).digest("hex")}`;

  expect(run.report().snapshot_hash).toBe(hash);
  expect(run.summary).toContain(hash);
  expect(pull.botComments[0]!.body).not.toContain(hash.slice(7));
  expect(saved + run.log + run.summary).not.toContain(token);
  const replayed = await cli(run.env.RUNNER_TEMP, ["replay", run.outputs.snapshot!, "--format", "json"]);
  expect(replayed.json()).toEqual(run.report());
});

test("the check run annotates lines, and an edit does not repeat the annotations", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: { ...code, "install.sh": cronJob } });
  await gate(pull);
  pull.ci({ test: "failure" });
  await gate(pull);
  const checks = github.checkRunsOn(pull.head, "Promotion checklist");
  expect(checks.map(({ outcome }) => outcome)).toEqual(["failure"]);
  expect(checks.at(-1)!.annotations.filter(({ path }) => path === "install.sh")).toMatchObject([
    { start_line: 2, annotation_level: "warning", title: "persistence/schedule" },
  ]);
  pull.ci({ test: "success" });
  expect(await verdictOf(pull)).toBe("ready");
});

test("`comment` decides when a comment starts, and one that exists is kept up to date", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code, draft: true });
  pull.ci({ test: "failure" });
  await gate(pull);
  pull.setDraft(false);
  await gate(pull, { inputs: { comment: "never" } });
  expect(pull.botComments).toEqual([]);

  pull.setDraft(true);
  await gate(pull, { inputs: { comment: "always" } });
  pull.ci({ test: "success" });
  await gate(pull);
  expect(pull.botComments.map(({ body }) => body.split("\n")[1])).toEqual([expect.stringMatching(/ready/i)]);
});

test("observe mode posts no status and never fails", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code });
  pull.ci({ test: "failure" });
  const inputs = { mode: "observe" };
  expect(await gate(pull, { inputs })).toMatchObject({ code: 0, outputs: { verdict: "blocked" } });
  expect(github.checkRunsOn(pull.head, "Promotion checklist")).toMatchObject([{ outcome: "neutral" }]);

  const broken = await gate(pull, { inputs, token: github.workflowToken({ actions: "none" }) });
  expect(broken).toMatchObject({ code: 0, outputs: { verdict: "error" } });
  expect(broken.log).not.toContain("::error");
  expect(github.statuses).toEqual([]);
});

test("a bad input is refused by name, before any request", async ({ open, expect }) => {
  const github = await open();
  const bad = { mode: "enforced", comment: "yes", "pull-request": "1; 2", registry: "../x.yml", "github-token": "" };
  for (const [name, value] of Object.entries(bad)) {
    const run = await runAction(github, events.schedule(), { inputs: { [name]: value } });
    expect(run).toMatchObject({ code: 1, requests: [], outputs: { verdict: "error" } });
    expect(run.log).toContain(`::error::The input \`${name}\``);
  }
});

test("the `registry` input names another file", async ({ open, expect }) => {
  const github = await open("approvals: 0\n", { files: { "ci/gate.yml": `version: 1\n${needsTest}` } });
  expect(await verdictOf(github.openPull({ files: code }), { inputs: { registry: "./ci/gate.yml" } })).toBe("waiting");
});

test("a broken registry on the base gives `error` and fails the job", async ({ open, expect }) => {
  const pull = approved(await open("aprovals: 0\n"));
  const run = await gate(pull);
  expect([run.code, pull.gateStatus?.state]).toEqual([1, "error"]);
  expect(codesOf(run.report())).toContain("registry/base-invalid");
});

test("text from the PR makes no workflow command, and fits a status", async ({ open, expect }) => {
  const github = await open(
    "other_checks: required\nchecks: { json: { parse: json } }\nrules: [{ paths: ['**'], require: [json] }]\n",
  );
  const names = [
    "::error::x.json",
    "a\n::set-output name=verdict::promoted\n.json",
    "##[error]y.json",
    " ::add-mask::z.json",
  ];
  const pull = github.openPull({ files: Object.fromEntries(names.map((name) => [name, "{"])) });
  pull.ci({ [`::warning::🎉 ##[group]${"long ".repeat(40)}`]: "failure" });
  const run = await gate(pull);
  expect(snapshotOf(run).files).toHaveLength(4);
  expect(run.log).toContain("set-output");
  expect(run.log).not.toMatch(/^\s*::|##\[/m);
  expect([run.code, pull.gateStatus?.state]).toEqual([0, "failure"]);
});
