// Makes examples/*.json by taking examples/upload-retry through the real CLI, and adding what GitHub would know.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { needs } from "../src/gate/evaluate.ts";
import { openRepository } from "../src/git/repository.ts";
import { collectLocal } from "../src/git/source.ts";
import { newPull } from "../src/snapshot/pull.ts";
import type { PullReview } from "../src/snapshot/types.ts";
import { buildBundle } from "./build.ts";

const scratch = mkdtempSync(join(tmpdir(), "review-gate-examples-"));
const [cwd, dist] = [join(scratch, "repository"), join(scratch, "dist")];
const repositoryUrl = "https://github.example/example/uploader";

const FAILURE = {
  step: "Run the tests",
  errors: ["not ok 1 - test/upload.js", "  error: \"Cannot read properties of undefined (reading 'record')\""],
};

const git = (...args: string[]): string =>
  execFileSync(
    "git",
    ["-c", "user.name=Example", "-c", "user.email=example@example.com", "-c", "commit.gpgsign=false", ...args],
    { cwd, encoding: "utf8" },
  ).trim();
const gate = (command: string): Buffer =>
  execFileSync(process.execPath, [join(dist, "cli.js"), command, "retry-uploads"], { cwd });

function commit(message: string): string {
  git("add", "--all");
  git("commit", "--quiet", "-m", message);
  return git("rev-parse", "HEAD");
}

async function save(name: string, state: string, reviews: PullReview[] = []): Promise<void> {
  const snapshot = await collectLocal(await openRepository(cwd), { base: "main", head: "HEAD" }, (partial) => {
    const url = `${repositoryUrl}/actions/runs/1`;
    partial.reads["permission:maintainer"] = { state: "text", text: "write" };
    if (state === "failure") partial.reads["failure:1"] = { state: "text", text: JSON.stringify(FAILURE) };
    partial.pull = newPull({
      number: 7,
      url: `${repositoryUrl}/pull/7`,
      repositoryUrl,
      author: { login: "coding-agent[bot]", isPerson: false },
      reviews,
      ci: [{ name: "test", kind: "check_run", app: "github-actions", suiteId: 1, id: 1, state, startedAt: null, url }],
      runs: [
        {
          id: 1,
          suiteId: 1,
          workflow: ".github/workflows/ci.yml",
          event: "pull_request",
          attempt: 1,
          attemptStartedAt: null,
          state,
          url,
        },
      ],
    });
    return needs(partial);
  });
  writeFileSync(resolve("examples", `${name}.json`), JSON.stringify(snapshot));
}

try {
  await buildBundle(dist);
  cpSync("examples/upload-retry/base", cwd, { recursive: true });
  git("init", "--quiet", "--initial-branch=main");
  commit("Upload files");
  git("checkout", "--quiet", "-b", "codex/retry-uploads");
  cpSync("examples/upload-retry/change", cwd, { recursive: true });
  commit("Retry failed uploads");
  gate("run");
  // The example is of a review that leaves a file out, which `run` has just listed.
  const review = join(cwd, ".review-gate/retry-uploads/review.md");
  writeFileSync(review, readFileSync(review, "utf8").replace("- `deploy/retry.yml`\n", ""));
  commit("Add the receipt");
  await save("blocked", "failure");

  gate("draft");
  const head = commit("List every changed file");
  await save("ready", "success");
  await save("promoted", "success", [
    {
      author: { login: "maintainer", isPerson: true },
      state: "approved",
      submittedAt: new Date().toISOString(),
      commit: head,
      namedCommits: [],
    },
  ]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
