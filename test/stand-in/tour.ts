import { jobDetails } from "./extra/jobs.ts";
import { startGitHub } from "./server.ts";

/** Calls every REST route, over a scenario varied enough to bring out each shape of answer. */
export async function tour() {
  const moved = "one\ntwo\nthree\n";
  const github = await startGitHub({
    files: { "old.txt": moved, "gone.txt": "x\n", "src/a.ts": "a\n", ".github/workflows/ci.yml": "name: CI\n" },
  });
  const protection = { checks: ["test", { context: "gate", app: "gatekeeper" }], approvals: 1, mergeQueue: true };
  github.team("core", ["bob"]).rulesets.set("main", protection);
  github.protections.set("main", protection);
  const pull = github.openPull({
    author: "Copilot",
    requester: "carol",
    labels: ["agent"],
    files: {
      "old.txt": null,
      "new name.txt": moved,
      "gone.txt": null,
      "src/a.ts": "b\n",
      "src/image.png": Uint8Array.of(0),
      "src/dangling": { symlink: "nowhere" },
      "src/module": { submodule: "1".repeat(40) },
    },
  });
  const fork = github.openPull({ author: "stranger", fork: true, draft: true, body: "From a fork" });
  github.openPull({ files: { "b.txt": "b\n" } }).merge();
  github.commit({}, { branch: "release/1" });
  pull.review("bob").dismiss();
  pull.review("carol", "COMMENTED", { commit: null });
  pull.unlabel("agent");
  pull.retarget("release/1");
  pull.retarget("main", { automatic: true });
  pull.setDraft(true);
  pull.setDraft(false);
  pull.close();
  pull.reopen();
  const head = pull.rebase();
  const run = pull.ci({ test: "failure" }).rerun({ test: "in_progress" });
  const job = run.jobs[0]!;
  jobDetails.set(job, { logUrl: `${github.apiUrl}/repos/${github.fullName}` });
  fork.ciAwaitingApproval();
  github.status(head, "other", "success");
  const comment = pull.comment("bob", "Hello");
  const check = github.checkRun(head, "other", "queued", "gatekeeper");
  const blob = github.objects.entry(head, "src/a.ts")!.oid;
  const output = {
    title: "Title",
    summary: "Summary",
    annotations: [{ path: "src/a.ts", start_line: 1, end_line: 1, annotation_level: "notice", message: "Look" }],
  };

  const app = github.appToken("gatekeeper", { administration: "read" });
  async function call(method: string, path: string, body?: object, token = app) {
    const url = github.apiUrl + (path.startsWith("/") ? path : `/repos/${github.fullName}${path && "/"}${path}`);
    const response = await fetch(url, {
      method,
      headers: { authorization: `token ${token}` },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${url} gave ${response.status}: ${text}`);
  }
  const under = (prefix: string, names: string) => names.split(" ").map((name) => prefix + name);
  const reads = [
    "",
    "pulls?state=all",
    `compare/main...${head}`,
    `compare/main...${head}?per_page=1&page=2`,
    `git/trees/${head}?recursive=1`,
    `git/blobs/${blob}`,
    `check-runs/${check.id}`,
    "/rate_limit",
    `check-runs/${check.id}/annotations`,
    ...under(`actions/jobs/${job.id}`, " /logs"),
    "actions/runs",
    "actions/workflows",
    `actions/runs/${run.id}`,
    "rules/branches/main",
    ...under("branches/", "main main/protection release/1"),
    ...under("pulls/", "1 2 3 1/files 1/commits 1/reviews 1/requested_reviewers 1/comments"),
    ...under("issues/", "1 1/comments 1/timeline 3/timeline"),
    ...under("contents/src", "/a.ts /dangling /module /").map((path) => `${path}?ref=${head}`),
    ...under(`commits/${head}/`, "pulls status statuses check-runs"),
    ...under("collaborators/", "alice/permission stranger/permission Copilot/permission"),
    ...under("/orgs/acme/teams/core/", "members memberships/bob"),
  ];
  try {
    for (const path of reads) await call("GET", path);
    await call("GET", "/user", undefined, github.personalToken());
    await call("POST", `statuses/${head}`, { state: "pending", context: "gate", target_url: github.url });
    await call("POST", "check-runs", { name: "Checklist", head_sha: head, conclusion: "neutral", output });
    await call("PATCH", `check-runs/${check.id}`, { conclusion: "success", output });
    await call("POST", "issues/1/comments", { body: "New" });
    await call("PATCH", `issues/comments/${comment.id}`, { body: "Edited" });
    await call("DELETE", `issues/comments/${comment.id}`);
  } finally {
    await github.close();
  }
}
