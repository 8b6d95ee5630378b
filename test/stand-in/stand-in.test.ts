import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { makeRepo } from "../support/repo.ts";
import { events, faults, prepareJob, startGitHub, type GitHubOptions } from "./index.ts";

async function setUp(options?: GitHubOptions) {
  const github = await startGitHub(options);
  onTestFinished(() => github.close());
  const workflowToken = github.workflowToken();
  async function send(url: string, { method = "GET", body, token = workflowToken, accept = "*/*" }: any = {}) {
    const headers = { authorization: `token ${token}`, accept };
    const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    const json = response.headers.get("content-type")!.includes("json") && text ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body: json };
  }
  const rest = (path: string, init?: object) => send(`${github.apiUrl}/repos/acme/widgets${path}`, init);
  const post = (path: string, body: object, token?: string) => rest(path, { method: "POST", body, token });
  async function repository(fields: string, token?: string) {
    const query = `{ repository(owner: "acme", name: "widgets") { ${fields} } }`;
    const { body } = await send(github.graphqlUrl, { method: "POST", body: { query }, token });
    return { ...body.data?.repository, errors: body.errors };
  }
  return { github, send, rest, post, repository };
}

const manyFiles = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`f/${n}.txt`, `${n}\n`]));

describe("diffs", () => {
  test("compare starts at the merge base, names renames, and has no patch for binary or large files", async () => {
    const moved = "one\ntwo\nthree\n";
    const { github, rest } = await setUp({
      files: { "old.txt": moved, "gone.txt": "x\n", link: "text\n", "z.txt": "a\n" },
    });
    const start = github.branches.get("main");
    const pull = github.openPull({
      files: {
        "old.txt": null,
        'né "w".txt': moved,
        "gone.txt": null,
        link: { symlink: "z.txt" },
        "image.png": Uint8Array.of(1, 0, 2),
        "large.txt": "line\n".repeat(20_001),
        "z.txt": "b\r\n",
      },
    });
    const tip = github.commit({ "later.txt": "on the base\n" });

    const { body } = await rest(`/compare/${tip}...${pull.head}`);
    expect(body).toMatchObject({ status: "diverged", merge_base_commit: { sha: start }, total_commits: 1 });
    expect(body.files.map((file) => [file.filename, file.status, file.patch ?? file.previous_filename])).toEqual([
      ["gone.txt", "removed", "@@ -1 +0,0 @@\n-x"],
      ["image.png", "added", undefined],
      ["large.txt", "added", undefined],
      ["link", "changed", "@@ -1 +0,0 @@\n-text\n@@ -0,0 +1 @@\n+z.txt\n\\ No newline at end of file"],
      ['né "w".txt', "renamed", "old.txt"],
      ["z.txt", "modified", "@@ -1 +1 @@\n-a\n+b\r"],
    ]);
    expect((await rest("/pulls/1")).body.base.sha).toBe(start);
  });

  test("a PR of 3,001 files is cut at 300 by compare and at 3,000 by its file list, and has no diff", async () => {
    const { github, rest } = await setUp();
    const pull = github.openPull({ files: manyFiles(3001) });
    expect((await rest(`/compare/main...${pull.head}`)).body.files).toHaveLength(300);
    expect((await rest("/pulls/1")).body.changed_files).toBe(3001);
    expect((await rest("/pulls/1", { accept: "application/vnd.github.diff" })).status).toBe(406);
    const first = await rest("/pulls/1/files?per_page=500");
    expect(first.body).toHaveLength(100);
    expect(first.headers.get("link")).toMatch(/page=2>; rel="next", <[^>]*page=30>; rel="last"/);
    expect((await rest("/pulls/1/files?per_page=100&page=31")).body).toEqual([]);
  });

  test("git fetches a fork's force-pushed commit by id, without blobs, and only with a token", async () => {
    const { github } = await setUp();
    const pull = github.openPull({ files: { "a.txt": "first\n" }, author: "stranger", fork: true });
    const first = pull.head;
    pull.forcePush({ "a.txt": "second\n" });
    const clone = makeRepo();
    clone.git("remote", "add", "origin", `${github.url}.git`);
    const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_ASKPASS: "", no_proxy: "127.0.0.1" };
    const fetchWith = (...settings: string[]) =>
      promisify(execFile)("git", [...settings, "fetch", "--depth=1", "--filter=blob:none", "origin", first], {
        cwd: clone.dir,
        env,
      });

    await expect(fetchWith()).rejects.toThrow(/could not read Username/);
    await fetchWith("-c", `http.extraHeader=Authorization: Basic ${btoa(`x-access-token:${github.workflowToken()}`)}`);
    expect(clone.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype)").split("\n").sort()).toEqual([
      "commit",
      "tree",
    ]);
    expect(new Set(github.requests.map((request) => request.kind))).toEqual(new Set(["git"]));
  });
});

describe("GraphQL", () => {
  test("reads objects by expression, cutting long text; a missing path is an error only for Commit.file", async () => {
    const files = { "d/big.txt": "x".repeat(512_001), "d/link": { symlink: "big.txt" }, "d/nul": Uint8Array.of(0) };
    const { repository } = await setUp({ files });
    const { folder, absent, commit, errors } = await repository(`
      folder: object(expression: "main:d") { ... on Tree { entries { path mode object { ... on Blob { text isTruncated } } } } }
      absent: object(expression: "main:nothing") { oid }
      commit: object(expression: "main") { ... on Commit { file(path: "nothing") { oid } } }`);
    expect(folder.entries).toEqual([
      { path: "d/big.txt", mode: 0o100644, object: { text: "x".repeat(512_000), isTruncated: true } },
      { path: "d/link", mode: 0o120000, object: { text: "big.txt", isTruncated: false } },
      { path: "d/nul", mode: 0o100644, object: { text: null, isTruncated: false } },
    ]);
    expect([absent, commit.file]).toEqual([null, null]);
    expect(errors).toMatchObject([{ type: "NOT_FOUND", path: ["repository", "commit", "file"] }]);
  });

  test("pages connections, and refuses pages that are unbounded or too large", async () => {
    const { github, repository } = await setUp();
    for (const _ of [1, 2, 3]) github.openPull();
    const page = async (args: string) =>
      repository(`pullRequests${args} { nodes { number } pageInfo { hasNextPage endCursor } }`);
    const { pageInfo } = (await page("(first: 2)")).pullRequests;
    expect(pageInfo.hasNextPage).toBe(true);
    expect((await page(`(first: 2, after: "${pageInfo.endCursor}")`)).pullRequests).toMatchObject({
      nodes: [{ number: 3 }],
      pageInfo: { hasNextPage: false },
    });
    expect((await page("(first: 101)")).errors).toMatchObject([{ type: "EXCESSIVE_PAGINATION" }]);
    expect((await page("")).errors).toMatchObject([{ type: "MISSING_PAGINATION_BOUNDARIES" }]);
    const nested =
      "pullRequests(first: 100) { nodes { comments(first: 100) { nodes { userContentEdits(first: 100) { totalCount } } } } }";
    expect((await repository(nested)).errors).toMatchObject([{ type: "MAX_NODE_LIMIT_EXCEEDED" }]);
  });

  test("a field, argument or route that is not modelled fails the test, even if the client carries on", async () => {
    const { github, repository, rest } = await setUp();
    github.openPull();
    await repository("stargazerCount");
    expect(() => github.assertModelled()).toThrow("does not model Repository.stargazerCount");
    await repository("pullRequest(number: 1) { timelineItems(first: 1, skip: 1) { totalCount } }");
    expect(() => github.assertModelled()).toThrow("PullRequest.timelineItems(skip)");
    await rest("/releases");
    expect(() => github.assertModelled()).toThrow("GET /repos/acme/widgets/releases");
  });

  test("tells a PR's history: edits, a rebase that moves an approval, a dismissal", async () => {
    const { github, repository, rest } = await setUp();
    const pull = github.openPull({ files: { "a.txt": "a\n" }, body: "first", author: "Copilot", requester: "carol" });
    const [before, review] = [pull.head, pull.review("bob")];
    github.commit({ "b.txt": "b\n" });
    const after = pull.rebase({ moveReviews: true });
    pull.edit("second");
    review.dismiss();
    const { pullRequest } = await repository(`pullRequest(number: 1) {
      author { __typename login } changedFiles userContentEdits(first: 9) { nodes { diff } }
      reviews(first: 9) { nodes { databaseId state commit { oid } } }
      timelineItems(first: 9, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT, REVIEW_DISMISSED_EVENT]) { nodes {
        ... on HeadRefForcePushedEvent { beforeCommit { oid } } ... on ReviewDismissedEvent { previousReviewState } } } }`);
    expect(pullRequest).toEqual({
      author: { __typename: "Bot", login: "copilot-swe-agent" },
      changedFiles: 1,
      userContentEdits: { nodes: [{ diff: "second" }, { diff: "first" }] },
      reviews: { nodes: [{ databaseId: review.id, state: "DISMISSED", commit: { oid: after } }] },
      timelineItems: { nodes: [{ beforeCommit: { oid: before } }, { previousReviewState: "APPROVED" }] },
    });
    const timeline = (await rest("/issues/1/timeline")).body;
    expect(timeline.find((item) => item.event === "copilot_work_started").actor.login).toBe("carol");
  });

  test("the rollup keeps superseded runs, and omits dispatched runs and those awaiting approval", async () => {
    const { github, repository, rest } = await setUp();
    const pull = github.openPull();
    pull.ci({ test: "failure" }, { path: ".github/workflows/ci.yml@main" }).rerun({ test: "success" });
    pull.ci({ manual: "success" }, { name: "Manual", event: "workflow_dispatch" });
    pull.ciAwaitingApproval({ name: "Held" });
    const query = `object(oid: "${pull.head}") { ... on Commit { statusCheckRollup { contexts(first: 100) { nodes {
      ... on CheckRun { conclusion checkSuite { workflowRun { file { path } } } } } } } } }`;
    const checkSuite = { workflowRun: { file: { path: ".github/workflows/ci.yml" } } };
    expect((await repository(query)).object.statusCheckRollup.contexts.nodes).toEqual([
      { conclusion: "FAILURE", checkSuite },
      { conclusion: "SUCCESS", checkSuite },
    ]);
    expect((await rest(`/actions/runs?head_sha=${pull.head}`)).body.workflow_runs).toMatchObject([
      { name: "Held", conclusion: "action_required" },
      { name: "Manual" },
      { path: ".github/workflows/ci.yml@main", run_attempt: 2, conclusion: "success" },
    ]);
    const { errors } = await repository(query, github.workflowToken({ checks: "none" }));
    expect(errors[0]).toMatchObject({ type: "FORBIDDEN", message: "Resource not accessible by integration" });
  });

  test("Enterprise Server has its own addresses and no stacks", async () => {
    const { github, repository, rest } = await setUp({ enterprise: true });
    github.openPull();
    expect(github.apiUrl).toMatch(/\/api\/v3$/);
    expect((await rest("/pulls/1")).body.number).toBe(1);
    const { errors } = await repository("pullRequest(number: 1) { stack { baseRefName } }");
    expect(errors).toMatchObject([{ message: "Field 'stack' doesn't exist on type 'PullRequest'" }]);
  });
});

describe("writes", () => {
  test("are held to GitHub's limits", async () => {
    const { github, post } = await setUp();
    const { head } = github.openPull();
    const status = async (description: string) =>
      (await post(`/statuses/${head}`, { state: "success", description })).status;
    expect([await status("é".repeat(140)), await status("x".repeat(141)), await status("🎉")]).toEqual([201, 422, 422]);
    const check = async (output: object) =>
      (await post("/check-runs", { name: "n", head_sha: head, output: { title: "t", summary: "s", ...output } }))
        .status;
    const annotation = { path: "a", start_line: 1, end_line: 1, annotation_level: "notice", message: "m" };
    expect(await check({ summary: "x".repeat(65_535), annotations: Array(50).fill(annotation) })).toBe(201);
    expect(await check({ summary: "é".repeat(32_768) })).toBe(422);
    expect(await check({ annotations: Array(51).fill(annotation) })).toBe(422);
    expect((await post("/issues/1/comments", { body: "x".repeat(262_145) })).status).toBe(422);
  });

  test("depend on the token", async () => {
    const { github, post, send } = await setUp();
    const pull = github.team("core", ["bob"]).openPull();
    const status = { state: "success", context: "Review-Gate/main" };
    expect((await post(`/statuses/${pull.head}`, status, github.forkToken())).status).toBe(403);
    await post(`/statuses/${pull.head}`, status, github.appToken("gatekeeper"));
    expect(pull.gateStatus?.creator.login).toBe("gatekeeper[bot]");
    expect((await post("/check-runs", { name: "n", head_sha: pull.head }, github.personalToken())).status).toBe(403);
    const membership = `${github.apiUrl}/orgs/acme/teams/core/memberships/bob`;
    expect([(await send(membership)).status, (await send(membership, { token: github.appToken() })).status]).toEqual([
      403, 200,
    ]);
  });

  test("can fail before or after they take effect", async () => {
    const { github, post, repository } = await setUp();
    const pull = github.openPull();
    for (const fault of [faults.reset, faults.drop, faults.afterEffect(faults.reset), faults.truncate]) {
      github.disturb("POST", fault);
      await expect(post("/issues/1/comments", { body: "hello" })).rejects.toThrow(/fetch failed|terminated/);
    }
    expect(pull.botComments).toHaveLength(2);
    github.disturb("graphql", faults.primaryRateLimit());
    expect((await repository("url")).errors).toMatchObject([{ type: "RATE_LIMITED" }]);
    expect(github.requests.map((request) => request.kind)).toEqual(["write", "write", "write", "write", "read"]);
  });
});

test("a fork's workflow_run names no PR, and a queue entry holds the PRs ahead of it", async () => {
  const { github } = await setUp();
  const ahead = github.openPull({ files: { "a.txt": "a\n" } });
  const pull = github.openPull({ files: { "b.txt": "b\n" }, author: "stranger", fork: true });
  const env = await prepareJob(github, events.wake(pull));
  expect(JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")).workflow_run).toMatchObject({
    head_sha: pull.head,
    pull_requests: [],
    path: ".github/workflows/review-gate-wake.yml",
  });
  const entry = pull.enqueue(ahead.enqueue());
  expect(github.repo.git("ls-tree", "--name-only", entry.sha)).toBe("README.md\na.txt\nb.txt");
});

describe("what GitHub withholds or gets wrong", () => {
  const suites = (sha: string, fields: string) =>
    `object(oid: "${sha}") { ... on Commit { checkSuites(first: 9) { nodes { ${fields} } } } }`;

  test("a private App is named by REST, and not by GraphQL", async () => {
    const { github, repository, rest } = await setUp();
    const { head } = github.openPull();
    github.privateApps.add("inside");
    github.checkRun(head, "scan", "success", "inside");
    const { object, errors } = await repository(suites(head, "conclusion app { slug }"));
    expect(object.checkSuites.nodes).toEqual([{ conclusion: "SUCCESS", app: null }]);
    expect(errors).toMatchObject([
      { type: "FORBIDDEN", path: ["repository", "object", "checkSuites", "nodes", 0, "app"] },
    ]);
    expect((await rest(`/commits/${head}/check-runs`)).body.check_runs[0].app.slug).toBe("inside");
  });

  test("the list of runs can lag behind the check suites", async () => {
    const { github, repository, rest } = await setUp();
    const pull = github.openPull();
    pull.ci({ test: "success" }).list("frozen").rerun({ test: "failure" });
    pull.ci({ lint: "queued" }, { name: "Lint" }).list("hidden");
    expect((await rest("/actions/runs")).body.workflow_runs).toMatchObject([{ conclusion: "success", run_attempt: 1 }]);
    const { object } = await repository(suites(pull.head, "conclusion"));
    expect(object.checkSuites.nodes).toEqual([{ conclusion: "FAILURE" }, { conclusion: null }]);
  });

  test("each API has a budget, which answers report and which ends in a refusal", async () => {
    const { github, repository, rest, send } = await setUp();
    github.budget = { core: 1, graphql: 1 };
    expect((await rest("")).headers.get("x-ratelimit-remaining")).toBe("0");
    expect((await rest("")).status).toBe(403);
    expect((await send(`${github.apiUrl}/rate_limit`)).body.resources).toMatchObject({
      core: { remaining: 0 },
      graphql: { remaining: 1 },
    });
    expect((await repository("name")).name).toBe("widgets");
    expect((await repository("name")).errors).toMatchObject([{ type: "RATE_LIMITED" }]);
  });

  test("a withdrawn field fails the whole query", async () => {
    const { github, repository } = await setUp();
    github.missingFields.add("PullRequest.stack");
    expect(await repository("pullRequest(number: 1) { stack { baseRefName } }")).toMatchObject({
      errors: [{ path: ["query", "repository", "pullRequest", "stack"], extensions: { code: "undefinedField" } }],
    });
  });

  test("workflows are the default branch's, and may be disabled", async () => {
    const files = { ".github/workflows/a.yml": "name: A\n", ".github/workflows/b.yaml": "on: push\n" };
    const { github, rest } = await setUp({ files });
    github.disabledWorkflows.add(".github/workflows/b.yaml");
    expect((await rest("/actions/workflows")).body.workflows).toMatchObject([
      { name: "A", state: "active" },
      { name: ".github/workflows/b.yaml", state: "disabled_manually" },
    ]);
  });

  test("a commit's author is whoever it claims, and only its committer's signature is verified", async () => {
    const { github, rest } = await setUp();
    const pull = github.openPull({ author: "dependabot[bot]" });
    pull.push({}, "Claimed", { by: "dev", author: "dependabot[bot]", verified: true });
    pull.push({}, "Unlinked", { by: "dev", author: { name: "Someone", email: "someone@example.com" } });
    github.commit({ "b.txt": "b\n" });
    const review = pull.review("bob");
    pull.updateBranch({ by: "bob", moveReviews: true });
    const { commits } = (await rest(`/compare/main...${pull.head}`)).body;
    expect(
      commits.map((c) => [c.author?.login, c.committer.login, c.commit.verification.verified, c.parents.length]),
    ).toEqual([
      ["dependabot[bot]", "web-flow", true, 1],
      ["dependabot[bot]", "dev", true, 1],
      [undefined, "dev", false, 1],
      ["bob", "web-flow", true, 2],
    ]);
    expect(review.commit).toBe(pull.head);
  });
});
