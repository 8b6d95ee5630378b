import { parse } from "yaml";
import { cli } from "../support/cli.ts";
import { makeRepo, type Files } from "../support/repo.ts";

export const ACTION = `acme/review-gate@${"a".repeat(40)}`;
export const REGISTRY = ".github/review-gate.yml";
export const GATE = ".github/workflows/review-gate.yml";
export const WAKE = ".github/workflows/review-gate-wake.yml";
export const CI = ".github/workflows/ci.yml";

/** A job that checks the code out and runs one command. `more` is further keys, in flow style. */
export const job = (run = "make", more = "") =>
  `{ ${more}${more && ", "}runs-on: ubuntu-latest, steps: [{ uses: actions/checkout@v7 }, { run: ${JSON.stringify(run)} }] }`;

export const workflow = (on: string, jobs: Record<string, string>) =>
  `name: CI\non: ${on}\njobs:\n${Object.entries(jobs)
    .map(([id, body]) => `  ${id}: ${body}\n`)
    .join("")}`;

export async function initialized(files: Files, ...flags: string[]) {
  const repo = makeRepo({ "README.md": "Hello\n", ...files });
  const result = await cli(repo.dir, ["init", "--action", ACTION, ...flags]);
  if (result.code !== 0) throw new Error(result.stderr);
  return { repo, stdout: result.stdout, registry: parse(repo.read(REGISTRY)) };
}
