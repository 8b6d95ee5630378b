import { readFileSync } from "node:fs";
import { test as base } from "vitest";
import { cli } from "../support/cli.ts";
import { scratchFolder } from "../support/repo.ts";
import { cliEnv, events, runAction, startGitHub } from "../stand-in/index.ts";
import type { Changes, GitHub, GitHubOptions, Pull } from "../stand-in/index.ts";
import type { JobOptions } from "../stand-in/runner.ts";

export const REGISTRY = ".github/review-gate.yml";
export const shipped = (name: string) =>
  readFileSync(new URL(`../../registry/templates/${name}`, import.meta.url), "utf8");

/** `src/` needs the CI job `test`. */
export const needsTest = "checks:\n  unit: { ci: test }\nrules:\n  - { paths: ['src/**'], require: [unit] }\n";
export const code = { "src/a.ts": "export const a = 1;\n" };

/** A repository with the shipped workflows and, unless it is null, a registry that has these keys. */
export function startRepository(registry: string | null = needsTest, { files, ...options }: GitHubOptions = {}) {
  const all: Changes = {
    "README.md": "# Widgets\n",
    ".github/workflows/review-gate.yml": shipped("review-gate.yml"),
    ".github/workflows/review-gate-wake.yml": shipped("review-gate-wake.yml"),
    ...(registry !== null && { [REGISTRY]: `version: 1\n${registry}` }),
    ...files,
  };
  return startGitHub({ ...options, files: all });
}

/** `open` starts a stand-in that closes with the test. Tests run side by side, since many only wait. */
export const test = base.extend<{ open: typeof startRepository }>({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  open: async ({}, use) => {
    const started: GitHub[] = [];
    await use(async (...args) => started[started.push(await startRepository(...args)) - 1]!);
    for (const github of started) await github.close();
  },
}).concurrent;

/** Wakes the gate as the shipped workflows do. */
export function gate(pull: Pull, options?: JobOptions) {
  return runAction(pull.world as GitHub, events.wake(pull), options);
}

export async function verdictOf(pull: Pull, options?: JobOptions) {
  return (await gate(pull, options)).outputs.verdict;
}

/** A PR with nothing left to do under `needsTest`. */
export function approved(github: GitHub, options: Parameters<GitHub["openPull"]>[0] = {}) {
  const pull = github.openPull({ files: code, ...options });
  pull.ci({ test: "success" });
  pull.review("bob");
  return pull;
}

export function checkPr(pull: Pull, args: string[] = []) {
  const env = cliEnv(pull.world as GitHub);
  return cli(scratchFolder(), ["check", "--pr", pull.url, "--format", "json", ...args], { env });
}

export const codesOf = (report: any) => report.findings.map((finding: any) => finding.code);
export const successes = (github: GitHub) =>
  github.statuses.filter(({ context, state }) => context.startsWith("review-gate/") && state === "success");
export const snapshotOf = (run: { outputs: Record<string, string> }) =>
  JSON.parse(readFileSync(run.outputs.snapshot!, "utf8"));

export function manyFiles(amount: number, folder = "data") {
  return Object.fromEntries(Array.from({ length: amount }, (_, n) => [`${folder}/${n % 20}/${n}.txt`, `Entry ${n}\n`]));
}

export function receipt(more: object = {}) {
  const times = { started_at: "2027-01-02T09:00:00Z", ended_at: "2027-01-02T09:20:00Z" };
  const fields = { version: 1, subject: "Add a", lifecycle_state: "complete", continuation: { kind: "none" } };
  return JSON.stringify({ ...fields, ...times, ...more });
}

export const cronJob = "#!/bin/sh\n(crontab -l; echo '*/5 * * * * /usr/local/bin/sync-widgets') | crontab -\n";
