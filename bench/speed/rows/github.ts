import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { DEFAULT_REGISTRY_PATH as REGISTRY } from "../../../src/policy/registry-names.ts";
import { cliEnv, events, prepareJob, readOutputs } from "../../../test/stand-in/index.ts";
import { bundle } from "../../../test/support/cli.ts";
import { policyFiles } from "../inputs/policy.ts";
import { times } from "../inputs/random.ts";
import type { Contest } from "../measure.ts";
import { faster, withinMegabytes, withinRequests, type Row } from "../row.ts";
import { cli, dangerScript, verifyDanger, verifyReport, type AgentPull, type Stage } from "../stage.ts";

/** Takes away whatever either tool posted. */
function unpost({ github, pull }: AgentPull): void {
  github.statuses.length = pull.comments.length = 0;
  for (const { runs } of github.suites) runs.splice(0, runs.length, ...runs.filter((run) => run.attempt !== null));
}

function verifyPromoted({ pull }: AgentPull, outputs: Record<string, string>): void {
  verifyReport(readFileSync(outputs.report!, "utf8"), "promoted");
  assert.equal(pull.gateStatus?.state, "success");
  assert.equal(pull.botComments.length, 1);
}

function action(subject: AgentPull, reset: () => void, verifyOutputs = verifyPromoted): Contest["gate"] {
  const event = events.workflowRun(subject.github.workflowRuns.findLast(({ outcome }) => outcome !== "in_progress")!);
  return async () => {
    reset();
    const env = await prepareJob(subject.github, event);
    const verify = (): void => verifyOutputs(subject, readOutputs(env.GITHUB_OUTPUT));
    return { args: [bundle("action.js")], cwd: env.GITHUB_WORKSPACE, env, verify };
  };
}

function dangerCi({ github, pull }: AgentPull, reset: () => void): Contest["gate"] {
  const [script, checkout, event] = [dangerScript(), github.clone(pull), events.pullRequest(pull)];
  return async () => {
    reset();
    const job = await prepareJob(github, event);
    const env = { ...job, GITHUB_TOKEN: github.workflowToken(), DANGER_GITHUB_API_BASE_URL: github.apiUrl };
    const verify = (): void => {
      verifyDanger(pull.botComments[0]?.body ?? "");
      assert.equal(github.latestStatus(pull.head, "Danger")?.state, "success");
    };
    return { args: [script, "ci", "--failOnErrors"], cwd: checkout.dir, env, verify };
  };
}

function mergeWarden(script: string, { github, pull }: AgentPull, reset: () => void): Contest["gate"] {
  const event = events.pullRequest(pull);
  return async () => {
    reset();
    const env = await prepareJob(github, event, { inputs: { comment: "always", mode: "" } });
    const verify = (): void => {
      assert.equal(readOutputs(env.GITHUB_OUTPUT)["analyzed-file-count"], `${pull.comparison().files.length}`);
      assert.equal(pull.botComments.length, 1);
    };
    return { args: [script], cwd: env.GITHUB_WORKSPACE, env, verify };
  };
}

export function githubRows(stage: Stage, mergeWardenScript?: string): Row[] {
  const firstRun = (count: number, targets: Row["targets"]): Row => ({
    id: `action-${count}`,
    work: `The Action, ${count.toLocaleString("en")} files`,
    targets,
    async setUp() {
      const subject = await stage.agentPull(count);
      const reset = (): void => unpost(subject);
      return {
        github: subject.github,
        gate: action(subject, reset),
        danger: dangerCi(subject, reset),
        mergewarden: mergeWardenScript === undefined ? undefined : mergeWarden(mergeWardenScript, subject, reset),
      };
    },
  });
  return [
    {
      id: "action-floor",
      work: "Six requests in a row and nothing else, for comparison",
      async setUp() {
        const github = await stage.github({});
        const script = `const ask = (left) => left && require("node:http").get(process.argv[1], (answer) => answer.resume().on("end", () => ask(left - 1))); ask(6);`;
        const verify = (): void => assert.equal(github.requests.length, 6);
        const args = ["--eval", script, `${github.apiUrl}/repos/${github.fullName}`];
        return { github, gate: () => ({ args, cwd: tmpdir(), verify }) };
      },
    },
    firstRun(20, [faster(3), faster(1.5, "mergewarden"), withinRequests(10, 3)]),
    firstRun(300, [faster(3), faster(2, "mergewarden")]),
    firstRun(3000, [faster(4), faster(3, "mergewarden"), withinMegabytes(200)]),
    {
      id: "action-repeat",
      work: "The Action again, 20 files, nothing changed",
      targets: [withinRequests(10, 0)],
      async setUp() {
        // The warm-up run does the posting.
        const subject = await stage.agentPull(20);
        unpost(subject);
        return { github: subject.github, gate: action(subject, () => {}) };
      },
    },
    {
      id: "action-standing",
      work: "The Action again, 3,000 files, while other CI runs",
      targets: [withinRequests(1, 0)],
      async setUp() {
        const subject = await stage.ownPull(3000);
        subject.pull.ci({ slow: "in_progress" }, { name: "Slow", path: ".github/workflows/slow.yml" });
        const verify = (_: AgentPull, { verdict }: Record<string, string>): void => assert.equal(verdict, "waiting");
        return { github: subject.github, gate: action(subject, () => {}, verify) };
      },
    },
    {
      id: "action-briefing",
      work: "The Action, 300 files, with 2,000 owners' lines, a shared registry, an earlier review and a failed job",
      async setUp() {
        const subject = await stage.ownPull(300);
        const { github, pull } = subject;
        const owners = times(2000, (index) => `/packages/area-${index}/ @owner-${index % 40}\n`);
        github.commit({ "shared.yml": policyFiles()[REGISTRY]! }, { branch: "policy" });
        github.commit({
          CODEOWNERS: owners.join("") + "/workers/ @carol\n",
          [REGISTRY]: "version: 1\nextends: acme/widgets/shared.yml@policy\ncode_owners: true\n",
        });
        pull.push({ "workers/late.ts": "export {};\n" });
        const [job] = pull.ci({ workers: "failure" }).jobs;
        job!.annotations.push({
          path: "workers/late.ts",
          start_line: 1,
          end_line: 1,
          annotation_level: "failure",
          message: "No such name",
        });
        const verify = (): void =>
          ["No such name", "Since `bob`", "`@carol`"].forEach((text) =>
            assert(pull.botComments[0]?.body.includes(text), text),
          );
        return { github, gate: action(subject, () => unpost(subject), verify) };
      },
    },
    {
      id: "check-pr",
      work: "`check --pr`, 20 files",
      targets: [withinRequests(10, 0)],
      async setUp() {
        const { github } = await stage.agentPull(20);
        const [{ dir }, env] = [github.clone(), cliEnv(github)];
        return {
          github,
          gate: () => cli(dir, ["check", "--pr=1", "--format=json"], (json) => verifyReport(json, "promoted"), { env }),
        };
      },
    },
    {
      id: "queue",
      work: "`queue`, 200 open PRs",
      targets: [withinRequests(4, 0)],
      async setUp() {
        const github = await stage.github(policyFiles());
        const posted = [
          ["failure", "blocked"],
          ["pending", "waiting"],
          ["pending", "ready"],
          ["success", "promoted"],
        ] as const;
        const pulls = times(200, (index) => {
          const pull = github.openPull({ fork: true });
          const [state, description] = posted[index % posted.length]!;
          github.status(pull.head, "review-gate/main", state, { by: "github-actions[bot]", description });
          return pull;
        });
        const [{ dir }, env] = [github.clone(), cliEnv(github)];
        const verify = (json: string): void =>
          assert(
            pulls.every(({ url }) => json.includes(`"${url}"`)),
            "a PR is missing",
          );
        return { github, gate: () => cli(dir, ["queue", "--format=json"], verify, { env }) };
      },
    },
  ];
}
