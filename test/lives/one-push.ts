// What one push costs the token, from the push to the end of its CI. The benchmark prints it too.
import { Actions, startGitHub, type Step } from "../stand-in/index.ts";
import { runInProcess, wiringFiles } from "./gate.ts";
import { isCi, REGISTRY } from "./setting.ts";

const JOBS = ["test", "lint", "build", "types", "docs"];
const workflow = (id: string) =>
  `name: ${id}\non: pull_request\njobs: { ${id}: { runs-on: ubuntu-latest, steps: [{ run: make }] } }\n`;
const registry = "version: 1\nchecks:\n  unit: { ci: test }\nrules:\n  - { paths: ['src/**'], require: [unit] }\n";

/** An event's runs are all made before a runner takes one. Then each wake is answered before CI moves on. */
const weight = (step: Step) => {
  if (step.kind === "deliver") return 1e12;
  return !isCi(step.job.run) ? 1e8 : step.kind === "start" ? 1e4 : 1;
};

export interface Push {
  wiring: "default" | "private";
  otherPulls: number;
  /** Whether the PR is approved before the push, which then updates its branch; or the new commit, while its CI runs. */
  approval?: "before" | "during";
  seed?: number;
}

export async function onePush({ wiring, otherPulls, approval, seed }: Push) {
  const workflows = Object.fromEntries(JOBS.map((id) => [`.github/workflows/${id}.yml`, workflow(id)]));
  const files = { ...wiringFiles({ wiring, outsideCi: true }), ...workflows, [REGISTRY]: registry };
  const github = await startGitHub({ files, private: wiring === "private" });
  try {
    const gate = async (...[job, inputs]: Parameters<NonNullable<Actions["options"]["gate"]>>) =>
      (await runInProcess(github, job, inputs["github-token"]!)).length === 0;
    const actions = new Actions(github, { seed, weight, gate });
    const pull = github.openPull({ files: { "src/a.ts": "export const a = 1;\n" } });
    if (approval === "before") pull.review("bob");
    if (approval === "before") github.commit({ "README.md": "# Widgets\n" });
    await actions.drain();
    github.crowd(otherPulls);

    github.requests.splice(0);
    const earlier = actions.runs.length;
    if (approval === "before") pull.updateBranch();
    else pull.push({ "src/a.ts": "export const a = 2;\n" });
    if (approval === "during") {
      await actions.drain((step) => step.kind !== "finish");
      pull.review("bob");
    }
    await actions.drain();

    const graphql = github.requests.filter(({ route }) => route.startsWith("graphql")).length;
    const rest = github.requests.filter(({ kind }) => kind !== "git").length - graphql;
    const jobs = actions.runs.slice(earlier).filter((run) => !isCi(run) && run.record.outcome !== "skipped").length;
    return { rest, graphql, jobs, routes: github.requests.map(({ route }) => route), status: pull.gateStatus };
  } finally {
    await github.close();
  }
}
