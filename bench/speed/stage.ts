import assert from "node:assert/strict";
import { join } from "node:path";
import { installOnDemand } from "../../scripts/on-demand.ts";
import { remember } from "../../test/stand-in/git/objects.ts";
import { startGitHub, type Changes, type GitHub, type Pull } from "../../test/stand-in/index.ts";
import { bundle } from "../../test/support/cli.ts";
import { scratchFolder } from "../../test/support/repo.ts";
import { generateChange, planted } from "./inputs/change.ts";
import { evidenceFiles } from "./inputs/evidence.ts";
import { checkIds, policyFiles } from "./inputs/policy.ts";
import { Random } from "./inputs/random.ts";
import { realChange } from "./inputs/real-change.ts";
import type { Command } from "./measure.ts";

export const latencyMs = 50;
export const dangerVersion = "14.0.7";

export interface AgentPull {
  github: GitHub;
  pull: Pull;
}

/** Makes the rows' inputs from one seed, and closes what they open. */
export class Stage {
  #servers: GitHub[] = [];
  #pulls = new Map<number, Promise<AgentPull>>();

  /** With a `repository`, the agent's PR is taken from its commits. */
  constructor(
    readonly seed: number,
    readonly repository?: string,
  ) {}

  /** A fresh sequence for each input, so that it is the same whichever rows are run. */
  random(): Random {
    return new Random(this.seed);
  }

  async github(files: Changes): Promise<GitHub> {
    const github = await startGitHub({ files, latencyMs });
    this.#servers.push(github);
    return github;
  }

  /** An agent's PR of `count` files, its review and receipt among them, with CI passed and an approval. */
  agentPull(count: number): Promise<AgentPull> {
    return remember(this.#pulls, count, () => this.ownPull(count));
  }

  /** The same, for a row that changes it. */
  async ownPull(count: number): Promise<AgentPull> {
    const random = this.random();
    const { base, files } = this.repository
      ? await realChange(this.repository, count - 2)
      : generateChange(random, count - 2);
    const github = await this.github({ ...base, ...policyFiles() });
    const pull = github.openPull({
      files: { ...files, ...evidenceFiles(random, files) },
      branch: "codex/archive-filter",
    });
    pull.ci(Object.fromEntries(checkIds.map((id) => [id, "success"])));
    pull.review("bob");
    return { github, pull };
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((github) => github.close()));
  }
}

/** A compile cache holds what its first run needed, so a shared one would make a row depend on those before it. */
const caches = new Map<string, string>();

export const cli = (
  cwd: string,
  args: string[],
  verify: (stdout: string) => void,
  more?: Partial<Command>,
): Command => ({
  args: [bundle("cli.js"), ...args],
  cwd,
  verify: ({ stdout }) => verify(stdout),
  ...more,
  env: { XDG_CACHE_HOME: remember(caches, `${cwd} ${args.join(" ")}`, scratchFolder), ...more?.env },
});

export const dangerScript = (): string =>
  join(installOnDemand("danger", dangerVersion), "distribution/commands/danger.js");

/** The verdict is right, and the last file both asked for its check and was scanned. */
export function verifyReport(json: string, verdict: string, finding = "persistence/schedule"): void {
  const report = JSON.parse(json) as {
    verdict: string;
    checks: { id: string }[];
    findings: { code: string; path?: string }[];
  };
  assert.equal(report.verdict, verdict);
  assert(
    report.checks.some(({ id }) => id === "workers"),
    "the last file's check is not required",
  );
  assert(
    report.findings.some(({ code, path }) => code === finding && path === planted.path),
    `the last file has no ${finding}`,
  );
}

export function verifyDanger(text: string): void {
  assert.match(text, /Required checks: .*workers/);
  assert(text.includes(`${planted.path} starts something`), "the schedule was missed");
}
