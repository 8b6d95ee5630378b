import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { start } from "../support/cli.ts";
import { scratchFolder } from "../support/repo.ts";
import type { ActionEvent } from "./events.ts";
import { repoShape, userShape } from "./rest/shapes.ts";
import type { GitHub } from "./server.ts";

export interface JobOptions {
  /** As under `with:`. The rest take their defaults from action.yml. */
  inputs?: Record<string, string>;
  /** Short for the `github-token` input. */
  token?: string;
  env?: Record<string, string | undefined>;
}

/** The runner fills in defaults, and sets an input that has none to the empty string. */
function defaultInputs(): Record<string, string> {
  const file = new URL("../../action.yml", import.meta.url);
  const inputs: Record<string, { default?: string }> = existsSync(file) ? parse(readFileSync(file, "utf8")).inputs : {};
  return Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default ?? ""]));
}

/** The variables and files that the runner gives a step, with an empty workspace. */
export async function prepareJob(github: GitHub, event: ActionEvent, options: JobOptions = {}) {
  const folder = scratchFolder();
  const { actor = "alice", ref = `refs/heads/${github.defaultBranch}` } = event;
  const token = options.token ?? (event.readOnly ? github.forkToken() : github.workflowToken());
  const inputs = Object.entries({ ...defaultInputs(), "github-token": token, ...options.inputs });
  const env = {
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_ACTOR: actor,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_GRAPHQL_URL: github.graphqlUrl,
    GITHUB_SERVER_URL: github.serverUrl,
    GITHUB_REPOSITORY: github.fullName,
    GITHUB_REPOSITORY_OWNER: github.owner,
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: join(folder, "event.json"),
    GITHUB_REF: ref,
    GITHUB_REF_NAME: ref.replace(/^refs\/\w+\//, ""),
    GITHUB_SHA: event.sha ?? github.branches.get(github.defaultBranch),
    GITHUB_JOB: "evaluate",
    GITHUB_WORKFLOW: "Review gate",
    GITHUB_WORKFLOW_REF: `${github.fullName}/.github/workflows/review-gate.yml@${ref}`,
    GITHUB_RUN_ID: `${github.nextId()}`,
    GITHUB_RUN_NUMBER: "1",
    GITHUB_RUN_ATTEMPT: "1",
    GITHUB_OUTPUT: join(folder, "output"),
    GITHUB_STEP_SUMMARY: join(folder, "summary"),
    GITHUB_WORKSPACE: join(folder, "workspace"),
    RUNNER_TEMP: join(folder, "temp"),
    ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...event.env,
    ...options.env,
  };
  const sender = userShape(github, github.accounts.get(actor));
  writeFileSync(env.GITHUB_EVENT_PATH, JSON.stringify({ ...event.payload, repository: repoShape(github), sender }));
  for (const file of [env.GITHUB_OUTPUT, env.GITHUB_STEP_SUMMARY]) writeFileSync(file, "");
  for (const path of [env.GITHUB_WORKSPACE, env.RUNNER_TEMP]) mkdirSync(path, { recursive: true });
  return env;
}

export function readOutputs(file: string): Record<string, string> {
  const entries = readFileSync(file, "utf8").matchAll(/^([\w-]+)(?:<<(.+)\r?\n([^]*?)\r?\n\2|=(.*))$/gm);
  return Object.fromEntries([...entries].map(([, name, , block, line]) => [name, block ?? line]));
}

/** Runs the built Action as the runner would. */
export async function runAction(github: GitHub, event: ActionEvent, options: JobOptions = {}) {
  const env = await prepareJob(github, event, options);
  const first = github.requests.length;
  const { code, stdout, stderr } = await start("action.js", [], { cwd: env.GITHUB_WORKSPACE, env }).done;
  github.assertModelled();
  const outputs = readOutputs(env.GITHUB_OUTPUT);
  const summary = readFileSync(env.GITHUB_STEP_SUMMARY);
  if (summary.length > github.limits.stepSummaryBytes)
    throw new Error(`The runner rejects a summary of ${summary.length} bytes.`);
  const requests = github.requests.slice(first);
  return {
    code,
    log: stdout + stderr,
    outputs,
    summary: summary.toString(),
    /** The file that the `report` output names. */
    report: () => JSON.parse(readFileSync(outputs.report!, "utf8")),
    requests,
    reads: requests.filter((request) => request.kind === "read"),
    writes: requests.filter((request) => request.kind === "write"),
    env,
  };
}

/** What points the CLI at the stand-in. */
export const cliEnv = (github: GitHub, token = github.personalToken()) => ({
  GITHUB_TOKEN: token,
  GITHUB_API_URL: github.apiUrl,
  GITHUB_GRAPHQL_URL: github.graphqlUrl,
  GITHUB_SERVER_URL: github.serverUrl,
});
