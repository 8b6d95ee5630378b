import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { reviewRequests } from "../stand-in/extra/index.ts";
import { jobDetails } from "../stand-in/extra/jobs.ts";
import { cliEnv, events, faults, runAction, type GitHub } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { scratchFolder } from "../support/repo.ts";
import { code, cronJob, gate, needsTest, test } from "./support.ts";

const annotation = (path: string, message: string) => ({
  path,
  message,
  start_line: 3,
  end_line: 3,
  annotation_level: "failure",
});
const EXIT = "Process completed with exit code 1.";
const detailReads = (github: GitHub) => github.requests.filter(({ route }) => /annotations|\/jobs\//.test(route));

test("a failed job's step and annotations are in the comment, and are read only then", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code });
  const run = pull.ci({ test: "in_progress" });
  await gate(pull);
  expect(detailReads(github)).toEqual([]);

  const job = run.update({ test: "failure" }).jobs[0]!;
  jobDetails.set(job, { steps: { Install: "success", "Type check": "failure" } });
  job.annotations.push(annotation(".github", EXIT), annotation("src/a.ts", "No such name: b"));
  const { log } = await gate(pull);
  expect(pull.botComments[0]?.body).toContain("in the step `Type check`:\n\n```\nsrc/a.ts:3: No such name: b\n```");
  expect(log).toContain("| src/a.ts:3: No such name: b");
  expect(detailReads(github)).toHaveLength(2);
});

test("a job's log is read from its store, which is not given the token", async ({ open, expect, onTestFinished }) => {
  const seen: IncomingHttpHeaders[] = [];
  const store = createServer(({ headers }, response) => {
    seen.push(headers);
    const noise = "compiling\n".repeat(400_000);
    response.end(`${noise}##[group]Run make\n##[endgroup]\na.c:1:2: error: no x\n##[error]${EXIT}\n`);
  });
  await once(store.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void store.close());
  const pull = (await open()).openPull({ files: code });
  const job = pull.ci({ test: "failure" }).jobs[0]!;
  job.annotations.push(annotation(".github", EXIT));
  jobDetails.set(job, { logUrl: `http://localhost:${(store.address() as AddressInfo).port}/log` });
  expect((await gate(pull)).report().failures).toMatchObject([{ name: "test", errors: ["a.c:1:2: error: no x"] }]);
  expect(seen.map(({ authorization }) => authorization)).toEqual([undefined]);
});

test("a credential in a failure reaches neither the comment nor the snapshot", async ({ open, expect }) => {
  const pull = (await open()).openPull({ files: code });
  pull.ci({ test: "failure" }).jobs[0]!.annotations.push(annotation(".github", "No db at pg://app:s3same@db"));
  const run = await gate(pull);
  expect(pull.botComments[0]?.body).toContain("No db at pg://app:***@db");
  expect(readFileSync(run.outputs.snapshot!, "utf8")).toContain("pg://app:***@db");
});

test("another App's failure is told by its summary", async ({ open, expect }) => {
  const github = await open(null);
  const pull = github.openPull({ files: code });
  Object.assign(github.checkRun(pull.head, "scan", "failure", "scanner"), { title: "1 issue", summary: "A weak hash" });
  const { summary } = await gate(pull);
  expect(summary).toContain("```\n1 issue\nA weak hash\n```");
  expect(summary).not.toContain("other_checks");
});

test("few jobs are asked about, and a refusal costs only the detail", async ({ open, expect }) => {
  const github = await open(null);
  const pull = github.openPull({ files: code });
  pull.ci(Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`test (${n})`, "failure" as const])));
  github.disturb("/annotations", faults.secondaryRateLimit(60), { times: 99 });
  github.disturb("/jobs/", faults.status(502), { times: 99 });
  const run = await gate(pull);
  expect([run.code, run.report()]).toMatchObject([0, { verdict: "blocked", failures: [] }]);
  expect(detailReads(github)).toHaveLength(6);
});

test("a reviewer is told what differs since, without what the base brought", async ({ open, expect }) => {
  const shared = (top: string, end: string) => `${top}\n${"middle\n".repeat(9)}${end}\n`;
  const github = await open(needsTest, { files: { "src/shared.ts": shared("a", "z") } });
  const pull = github.openPull({ files: { ...code, "src/shared.ts": shared("a", "mine"), "src/same.ts": "same\n" } });
  const reviewed = pull.head;
  pull.review("bob", "CHANGES_REQUESTED");
  github.commit({ "src/shared.ts": shared("theirs", "z"), "src/base.ts": "base\n" });
  pull.updateBranch();
  pull.push({ "src/a.ts": "export const a = 2;\n", "src/shared.ts": shared("theirs", "mine") });
  const url = `${github.url}/compare/${reviewed}..${pull.head}`;
  const run = await gate(pull);
  expect(run.report().since).toEqual([{ reviewers: ["bob"], commit: reviewed, url, count: 1, paths: ["src/a.ts"] }]);
  expect(run.summary).toContain(`Since \`bob\` reviewed ([compare](${url}))`);

  github.disturb(({ path }) => path.endsWith(`...${reviewed}`), faults.status(403), { times: 9 });
  expect((await gate(pull)).report()).toMatchObject({ verdict: "blocked", since: [{ url, count: null }] });
});

test("`queue` is an inbox, and `--mine` keeps what waits for me", async ({ open, expect }) => {
  const rules =
    "  - { paths: ['money/**'], risk: high, approvers: [carol] }\n  - { paths: ['two/**'], approvals: 2 }\n";
  const github = await open(needsTest + rules);
  const ready = (more: object = {}) => {
    const pull = github.openPull({ files: code, ...more });
    pull.ci({ test: "success" });
    return pull;
  };
  ready();
  ready({ files: { "money/install.sh": cronJob } });
  ready({ author: "Copilot", requester: "bob" });
  ready({ files: { "two/a.ts": "a\n" } }).review("bob");
  reviewRequests.set(ready(), ["carol"]);
  reviewRequests.set(ready(), ["bob"]);
  github.openPull({ files: code }).ci({ test: "failure" });
  await runAction(github, events.schedule());

  const queue = (token: string, ...args: string[]) =>
    cli(scratchFolder(), ["queue", ...args], {
      env: { ...cliEnv(github), GH_REPO: github.fullName, GH_TOKEN: token, GITHUB_TOKEN: token },
    });
  const numbers = async (login: string) =>
    (await queue(github.personalToken(login), "--mine", "--format=json"))
      .json()
      .pull_requests.map(({ number }: any) => number);
  github.requests.length = 0;
  expect(await numbers("bob")).toEqual([1, 6]);
  expect(github.requests).toHaveLength(2);
  expect(await numbers("carol")).toEqual([1, 2, 3, 4, 5]);
  expect((await queue(github.personalToken("bob"))).stdout).toMatch(
    /#2 .*\n {4}1 file \+2 · high risk · \d+ \w+ old · 1 to judge\n/,
  );

  const limited = await queue(github.workflowToken({ checks: "none" }), "--format=json");
  expect(limited.json().pull_requests[1]).toMatchObject({ verdict: "ready", files: 1, risk: null, to_judge: null });
  expect(await queue(github.workflowToken(), "--mine")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("a person's token"),
  });
});
