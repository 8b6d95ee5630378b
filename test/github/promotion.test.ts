import { events, faults, runAction } from "../stand-in/index.ts";
import { approved, code, gate, needsTest, receipt, snapshotOf, test, verdictOf } from "./support.ts";

test("only a person with write access who did not ask for the PR approves it", async ({ open, expect }) => {
  const github = await open();
  github.user("triager", "triage").user("reviewer[bot]", "write").user("lead", "maintain");
  const pull = github.openPull({ files: code, author: "Copilot", requester: "carol" });
  pull.ci({ test: "success" });
  github.clock.tick(3600);
  pull.assign("lead");
  for (const login of ["visitor", "triager", "reviewer[bot]", "carol", "ghost"]) pull.review(login);
  pull.review("bob").dismiss();
  pull.review("visitor", "CHANGES_REQUESTED");
  expect((await gate(pull)).report()).toMatchObject({ verdict: "ready", approvals: { counted: [] } });
  pull.review("lead");
  pull.review("lead", "COMMENTED");
  expect(await verdictOf(pull)).toBe("promoted");
});

test("Copilot's PR is not promoted while nothing says who asked for it", async ({ open, expect }) => {
  const pull = approved(await open(), { author: "Copilot" });
  expect((await gate(pull)).log).toContain("Assign the PR to that person");
  expect(pull.gateStatus?.state).toBe("error");
  pull.assign("carol");
  expect(await verdictOf(pull)).toBe("promoted");
});

test("/promote counts until it is edited, and editing it away wakes the gate", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: { "a.txt": "a\n" } });
  const comment = pull.comment("bob", `/promote ${pull.head.slice(0, 12)}`);
  await runAction(github, events.issueComment(comment));
  expect(pull.gateStatus?.state).toBe("success");

  const from = comment.body;
  const event = events.issueComment(comment.edit("On second thoughts, no."), "edited");
  await runAction(github, { ...event, payload: { ...event.payload, changes: { body: { from } } } });
  expect(pull.gateStatus?.state).toBe("pending");
  expect((await runAction(github, events.issueComment(comment.edit(from, "dev"), "edited"))).outputs.verdict).toBe(
    "ready",
  );
});

test("/waive sets a failed check aside for a writer, and not for an outsider or the author", async ({
  open,
  expect,
}) => {
  const pull = approved(await open());
  pull.ci({ test: "failure" });
  const command = `/waive unit ${pull.head} The runner is broken`;
  pull.comment("visitor", command);
  pull.comment("dev", command);
  expect(await verdictOf(pull)).toBe("blocked");
  pull.comment("carol", command);
  expect((await gate(pull)).report()).toMatchObject({ verdict: "promoted", waivers: [{ login: "carol" }] });
});

test("`approvers` can name a team, which an App's token reads", async ({ open, expect }) => {
  const github = await open("rules:\n  - { paths: ['src/**'], approvers: [acme/core] }\n");
  github.team("core", ["carol"]);
  const pull = approved(github);
  const token = github.appToken();
  expect(await verdictOf(pull, { token })).toBe("ready");
  pull.review("carol");
  expect(await verdictOf(pull, { token })).toBe("promoted");
});

test("changing evidence in the description voids an approval, and ticking a box does not", async ({ open, expect }) => {
  const body = (box: string, subject: string) =>
    `- [${box}] Read it\n\n\`\`\`receipt\n${receipt({ subject })}\n\`\`\`\n`;
  const pull = approved(await open(), { body: body(" ", "One") });
  pull.edit(body("x", "One"));
  expect(await verdictOf(pull)).toBe("promoted");
  pull.edit(body("x", "Two"));
  expect(await verdictOf(pull)).toBe("ready");
});

test("earlier descriptions are unknown if GitHub's edits do not end in the current one", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code, body: "One" });
  pull.edit("Two");
  const asDiff = (body: any) => void (body.data.repository.pullRequest.userContentEdits.nodes[0].diff = "-One\n+Two");
  github.disturb("graphql Details", faults.rewrite(asDiff));
  expect(snapshotOf(await gate(pull)).pull.bodyVersions).toMatchObject([{ body: null }, { body: "Two" }]);
});

test("a force-push's earlier head is dated by this PR's own runs, on a fork too", async ({ open, expect }) => {
  const github = await open(needsTest);
  const pull = github.openPull({ files: code, author: "visitor", fork: true });
  github.ci(pull.head, {}, { event: "push", branch: pull.branch });
  github.ci(pull.head, {}, { event: "pull_request", branch: "another" });
  github.ci(pull.head, {}, { event: "pull_request", branch: pull.branch, fork: "someone-else" });
  const own = pull.ci({ test: "success" });
  pull.ci({ test: "success" });
  pull.review("bob");
  const before = pull.head;
  pull.rebase();
  expect(snapshotOf(await gate(pull)).pull.forcePushes).toMatchObject([{ before, beforeHeadAt: own.suite.createdAt }]);
});

test("the first person assigned to an agent's new PR asked for it, and one assigned after them did not", async ({
  open,
  expect,
}) => {
  const pull = (await open()).openPull({ files: code, author: "devin-ai-integration[bot]" });
  pull.ci({ test: "success" });
  for (const login of ["carol", "bob"]) pull.assign(login);
  pull.review("carol");
  expect(await verdictOf(pull)).toBe("ready");
  pull.review("bob");
  expect(await verdictOf(pull)).toBe("promoted");
});
