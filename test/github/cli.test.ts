import { chmodSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, describe, expect, test as plainTest, vi } from "vitest";
import { connectFromCli, NoTokenError } from "../../src/github/connect.ts";
import { cliEnv, events, faults, runAction } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";
import { approved, checkPr, code, cronJob, gate, test } from "./support.ts";

test("`check --pr` gives the Action's report, by URL or by number, and writes nothing", async ({ open, expect }) => {
  const github = await open(null);
  const pull = approved(github, { files: { ...code, "install.sh": cronJob } });
  const { snapshot_hash: _, ...expected } = (await gate(pull)).report();
  github.requests.length = 0;
  const byNumber = cli(github.clone().dir, ["check", "--pr", "1", "--format", "json"], { env: cliEnv(github) });
  for (const run of await Promise.all([checkPr(pull), byNumber])) expect(run.json()).toMatchObject(expected);
  expect(expected.verdict).toBe("promoted");
  expect(github.requests.filter(({ kind }) => kind === "write")).toEqual([]);
});

test("`check --pr` judges a merged PR on the change that it made", async ({ open, expect }) => {
  const pull = approved(await open());
  pull.merge();
  expect((await checkPr(pull)).json()).toMatchObject({ verdict: "promoted", change: { files: 1 } });
});

test("`--wait` follows a push, and prints one result when CI ends", async ({ open, expect }) => {
  const github = await open();
  const pull = github.openPull({ files: code });
  const push = () => pull.push({ "src/b.ts": "export {};\n" });
  const fail = () => pull.ci({ test: "failure" });
  github.disturb("graphql Details", faults.before(fail), { skip: 3 });
  github.disturb("graphql Details", faults.before(push), { skip: 1 });
  const run = await checkPr(pull, ["--wait", "1m"]);
  expect([run.code, run.json()]).toMatchObject([1, { verdict: "blocked", change: { head_sha: pull.head, files: 2 } }]);
  expect(run.stderr).toContain("waiting");
});

test("`--wait` ends at its limit, and does not wait for a reviewer", async ({ open, expect }) => {
  const pull = (await open()).openPull({ files: code });
  expect((await checkPr(pull, ["--wait", "1s"])).json().verdict).toBe("waiting");
  pull.ci({ test: "success" });
  expect((await checkPr(pull, ["--wait", "1h"])).json().verdict).toBe("ready");
});

test("a URL on another server than the environment's is refused, and neither is asked", async ({ open, expect }) => {
  const [mine, other] = await Promise.all([open(), open()]);
  const run = await cli(scratchFolder(), ["check", "--pr", other.openPull().url], { env: cliEnv(mine) });
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining("the environment points at")]);
  expect([mine.requests, other.requests]).toEqual([[], []]);
});

test("`queue` groups open PRs by whose move it is, those ready for a human first", async ({ open, expect }) => {
  const github = await open();
  const openWith = (test: "success" | "failure" | "queued", more = {}) =>
    github.openPull({ files: code, ...more }).ci({ test });
  approved(github);
  openWith("failure");
  openWith("queued");
  openWith("success", { draft: true });
  openWith("success", { title: "Bell \u001b[31m\nforged", author: "visitor", fork: true });
  approved(github).close();
  await runAction(github, events.schedule());
  github.openPull({ files: code });
  github.status(github.openPull({ files: code }).head, "review-gate/main", "error", { description: "ready" });

  const options = { env: { ...cliEnv(github), GH_REPO: github.fullName } };
  github.requests.length = 0;
  const listed = (await cli(scratchFolder(), ["queue", "--format", "json"], options)).json().pull_requests;
  expect(listed.map(({ number, move, verdict }: any) => `${number} ${move} ${verdict}`)).toEqual([
    "5 reviewer ready",
    "8 maintainer error",
    "2 author blocked",
    "4 author ready",
    "3 ci waiting",
    "7 gate null",
    "1 nobody promoted",
  ]);
  expect(github.requests).toHaveLength(2);

  const { stdout } = await cli(scratchFolder(), ["queue"], options);
  expect(stdout).toMatch(/^Ready for a reviewer \(1\)\n {2}#5 Bell \\u001b\[31m\\nforged/);
  expect(stdout).toContain(`${github.url}/pull/5`);
});

test("`queue` says so when nothing is open", async ({ open, expect }) => {
  const github = await open();
  const { stdout } = await cli(github.clone().dir, ["queue"], { env: cliEnv(github) });
  expect(stdout).toBe("acme/widgets has no open pull requests.\n");
});

// Connecting makes no request, so these only see which token would go where.
describe.skipIf(process.platform === "win32")("the token for a host", () => {
  afterEach(() => void vi.unstubAllEnvs());
  const HOST = "127.0.0.1:1";
  const url = `https://${HOST}/acme/widgets/pull/1`;

  async function tokenFor(env: Record<string, string>, stored: string, target?: string) {
    const bin = scratchFolder();
    // Like the real gh, it prefers the environment's token, whatever the host.
    writeFileSync(join(bin, "gh"), `#!/bin/sh\necho "\${GH_ENTERPRISE_TOKEN:-${stored}}"\n`);
    chmodSync(join(bin, "gh"), 0o755);
    for (const name of Object.keys(process.env)) if (/^(GH|GITHUB)_/.test(name)) vi.stubEnv(name, undefined);
    const all = { PATH: bin + delimiter + process.env.PATH, GH_TOKEN: "cloud", GH_ENTERPRISE_TOKEN: "server", ...env };
    for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
    const repo = makeRepo();
    repo.git("remote", "add", "origin", `https://someone@${HOST}/acme/widgets.git`);
    const { basicCredentials, apiUrl, owner, repo: name } = await connectFromCli(repo.dir, target);
    expect([apiUrl, owner, name]).toEqual([`https://${HOST}/api/v3`, "acme", "widgets"]);
    return atob(basicCredentials).split(":")[1];
  }

  plainTest("is never the environment's when only a URL or a remote names the host", async () => {
    await expect(tokenFor({}, "", url)).rejects.toThrow(NoTokenError);
    await expect(tokenFor({}, "")).rejects.toThrow(`gh auth login --hostname ${HOST}`);
    expect(await tokenFor({}, "stored", url)).toBe("stored");
  });

  plainTest("is the environment's when the environment names the host", async () => {
    expect(await tokenFor({ GH_HOST: HOST }, "stored", url)).toBe("server");
    expect(await tokenFor({ GITHUB_SERVER_URL: `https://${HOST}`, GH_ENTERPRISE_TOKEN: "" }, "stored")).toBe("cloud");
  });
});
