// The registry's keys that rest on what GitHub says, through the Action.
import { gateWorkflow } from "../../src/setup/gate-workflows.ts";
import { bump, DEPENDABOT } from "../policy/support.ts";
import { Actions, faults } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { scratchFolder } from "../support/repo.ts";
import { approved, checkPr, code, gate, REGISTRY, shipped, snapshotOf, test, verdictOf } from "./support.ts";

test("adding a label holds a green PR, and removing it lets go, with no other event", async ({ open, expect }) => {
  const workflow = shipped("review-gate.yml").replace("OWNER/review-gate@SHA", "acme/review-gate@v1");
  const github = await open("rules: [{ paths: ['**'], when: { labels: [hold] }, block: Held }]\n", {
    files: { ".github/workflows/review-gate.yml": workflow },
  });
  const pull = approved(github);
  await gate(pull);
  const actions = new Actions(github);
  const states = [pull.gateStatus?.state];
  for (const move of ["label", "unlabel"] as const) {
    pull[move]("Hold");
    await actions.drain();
    states.push(pull.gateStatus?.state);
  }
  expect(states).toEqual(["success", "failure", "success"]);
});

test("the checklist says whose approval is missing for which paths, and the PR's own CODEOWNERS has no say", async ({
  open,
  expect,
}) => {
  const github = await open("code_owners: true\n", { files: { "docs/CODEOWNERS": "* @bob\n/src/ @carol\n" } });
  const pull = approved(github, { files: { ...code, ".github/CODEOWNERS": "* @bob\n" } });
  const { outputs, summary } = await gate(pull);
  expect([outputs.verdict, summary]).toEqual([
    "ready",
    expect.stringContaining("`@carol`, as code owner of `src/a.ts`"),
  ]);
  pull.review("carol");
  expect(await verdictOf(pull)).toBe("promoted");
});

test("a patch bump is promoted until someone else adds to it", async ({ open, expect }) => {
  const github = await open(`exempt: [{ name: bumps, authors: ["${DEPENDABOT}"], update: patch }]\n`);
  const [message = ""] = bump("patch").commitMessages!;
  const pull = github.openPull({ files: { "yarn.lock": "1\n" }, author: DEPENDABOT, message });
  expect((await gate(pull)).summary).toMatch(/Promoted[^]*Exempt .* `bumps`/);
  pull.push(code, message, { by: "dev", author: DEPENDABOT, verified: true });
  expect(await verdictOf(pull)).toBe("ready");
});

test("a hold that comes while a PR is in the merge queue fails its entry", async ({ open, expect }) => {
  const github = await open(
    "exempt: [{ paths: [docs] }]\nrules: [{ paths: ['**'], when: { labels: [hold] }, block: Held }]\n",
  );
  const pull = github.openPull({ files: { "docs/a.md": "Words\n" } });
  const entry = pull.enqueue();
  entry.ci({ test: "success" });
  const states = [];
  for (const labels of [[], ["hold"]]) {
    for (const label of labels) pull.label(label);
    await gate(pull);
    states.push(github.latestStatus(entry.sha, "review-gate/main")?.state);
  }
  expect(states).toEqual(["success", "failure"]);
});

test("a bump is exempt after Dependabot's own force-push, and not after a person's", async ({ open, expect }) => {
  const github = await open(`exempt: [{ authors: ["${DEPENDABOT}"], update: patch }]\n`);
  const [message = ""] = bump("patch").commitMessages!;
  const [pull, other] = ["1\n", "2\n"].map((lock) =>
    github.openPull({ files: { "yarn.lock": lock }, author: DEPENDABOT, message }),
  );
  pull!.forcePush({ "yarn.lock": "3\n" }, { message });
  expect(await verdictOf(pull!)).toBe("promoted");
  other!.close();
  pull!.forcePush(other!.head, { by: "dev" });
  expect(await verdictOf(pull!)).toBe("ready");
});

test("an approver who pushed is shown as such, and a key stops them counting", async ({ open, expect }) => {
  const github = await open("");
  const pull = github.openPull({ files: code });
  pull.push({ "src/b.ts": "export {};\n" }, "Help", { by: "bob" });
  pull.review("bob");
  expect((await gate(pull)).summary).toMatch(/Promoted[^]*`bob` approved, and also pushed/);
  github.commit({
    [REGISTRY]: "version: 1\napprovals_by_pushers: false\nrules: [{ paths: [src], approvers: [bob] }]\n",
  });
  expect((await gate(pull)).summary).toMatch(/Ready[^]*Nobody can give that approval: `bob` pushed to this PR/);
});

test("a shared registry judges, and is kept in the snapshot", async ({ open, expect }) => {
  const github = await open("extends: acme/widgets/policy.yml@policies\n");
  github.commit({ "policy.yml": "version: 1\napprovals: 2\n" }, { branch: "policies" });
  const pull = approved(github);
  const run = await gate(pull);
  expect([run.report().summary, (await checkPr(pull)).json().verdict]).toEqual([
    expect.stringMatching(/^ready/),
    "ready",
  ]);
  expect(JSON.stringify(snapshotOf(run))).toContain("approvals: 2");
  const replayed = await cli(scratchFolder(), ["replay", run.outputs.snapshot!, "--format", "json"]);
  expect(replayed.json()).toEqual(run.report());

  github.disturb("/contents/", faults.status(404));
  const refused = await gate(pull);
  expect([pull.gateStatus?.state, refused.summary]).toEqual(["error", expect.stringContaining("Contents: read")]);
});

test("where a label can hold a PR, a head that would silence labels gets no green", async ({ open, expect }) => {
  const github = await open("rules: [{ paths: ['**'], when: { labels: [hold] }, block: Held }]\n");
  const pull = github.openPull({ files: code, message: "Docs [skip ci]" });
  pull.review("bob");
  expect((await gate(pull)).report().summary).toContain("approval/unheard");
  github.commit({
    ".github/workflows/review-gate.yml": gateWorkflow({ action: "acme/review-gate@v1", private: true }),
  });
  expect(await verdictOf(pull)).toBe("promoted");
});
