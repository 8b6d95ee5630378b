// The repository that a life is played in: its registry and CI, as files for the gate and as plain facts for the oracle.
import { stringify } from "yaml";
import type { Random } from "../stand-in/random.ts";

export const REGISTRY = ".github/review-gate.yml";

export const HOLD = "do-not-merge";
export const BOT = "dependabot[bot]";
export const codeOwners = { ".github/CODEOWNERS": "/docs/ @carol\n/billing/ @carol\n" };

export interface Rule {
  folder: string;
  /** The name of a job in ci.yml. */
  job?: string;
  approvals?: number;
}

/** A key that is added here needs a line in `registryText`, and its meaning in the oracle. */
export interface Policy {
  approvals?: number;
  rules?: Rule[];
  /** PRs that change only `docs/`, and Dependabot's patch bumps, need no usual approval. */
  exempt?: boolean;
  /** The label `HOLD` blocks. */
  holds?: boolean;
  /** The owner in `codeOwners` must approve. */
  owners?: boolean;
}

export interface Ci {
  path: string;
  text: string;
  /** The event on which a PR's head is sure to be tested, if any. */
  dueOn: (pull: { paths: string[]; fork: boolean }) => "pull_request" | "push" | false;
  queued?: boolean;
  /** The jobs that must then succeed. */
  jobs: string[];
  mayFail?: string[];
  disabled?: boolean;
  /** Not on the base: a PR may bring it. */
  isNew?: boolean;
}

export interface Setting {
  wiring: "default" | "private";
  /** Null is no registry, and `{}` is `version: 1` alone. */
  policy: Policy | null;
  ci: Ci[];
  /** Statuses and check runs come from outside Actions too. */
  outsideCi: boolean;
  /** The job `test` also files a report through the API. */
  reports: boolean;
  hearsItself: boolean;
  /** The list of runs, and the state of a run's last job, can be out of date until events have drained. */
  lags: boolean;
  /** Other open PRs, and how many items a page holds. */
  crowd: number;
  pageSize: number;
}

/** Whether a run is of any workflow but the gate's two. */
export const isCi = (run: { workflow: { path: string } }) => !run.workflow.path.includes("review-gate");

export function registryText({ approvals, rules = [], exempt, holds, owners }: Policy) {
  const jobs = rules.flatMap(({ job }) => job ?? []);
  const written = [
    ...rules.map((rule) => ({
      paths: [`${rule.folder}/**`],
      require: rule.job && [rule.job],
      approvals: rule.approvals,
    })),
    ...(holds ? [{ paths: ["**"], when: { labels: [HOLD] }, block: "Held by its label" }] : []),
  ];
  return stringify({
    version: 1,
    approvals,
    code_owners: owners,
    exempt: exempt ? [{ paths: ["docs/**"] }, { authors: [BOT], update: "patch" }] : undefined,
    checks: jobs.length > 0 ? Object.fromEntries(jobs.map((job) => [job, { ci: job }])) : undefined,
    rules: written.length > 0 ? written : undefined,
  });
}

function workflow(name: string, on: object, jobs: Record<string, object>, more: object = {}) {
  const whole = Object.entries(jobs).map(([id, job]) => [
    id,
    { ...job, "runs-on": "ubuntu-latest", steps: [{ run: "make" }] },
  ]);
  const text = JSON.stringify({ name, on, ...more, jobs: Object.fromEntries(whole) });
  return { path: `.github/workflows/${name.toLowerCase()}.yml`, text };
}

function mainCi(random: Random): Ci {
  const [edits, drafts, reviews, pushes, builds, cancels] = [0.4, 0.3, 0.15, 0.15, 0.3, 0.25].map((odds) =>
    random.chance(odds),
  );
  const types = ["opened", "synchronize", "reopened"];
  if (edits) types.push("edited");
  if (drafts && random.chance(0.6)) types.push("ready_for_review");
  const conditions = [edits && "github.event.action != 'edited'", drafts && "!github.event.pull_request.draft"];
  const on = {
    pull_request: { types },
    merge_group: null,
    ...(reviews && { pull_request_review: { types: ["submitted"] } }),
    ...(pushes && { push: null }),
  };
  const jobs = {
    test: { if: conditions.filter(Boolean).join(" && ") || undefined },
    ...(builds && { build: { needs: "test" } }),
    ...(edits && random.chance(0.8) && { title: {} }),
  };
  const concurrency = cancels ? { group: "ci-${{ github.ref }}", "cancel-in-progress": true } : undefined;
  return {
    ...workflow("CI", on, jobs, { concurrency }),
    dueOn: () => "pull_request",
    queued: true,
    jobs: Object.keys(jobs),
  };
}

const otherCi: Ci[] = [
  {
    ...workflow(
      "Matrix",
      { pull_request: null },
      {
        unit: {
          strategy: { matrix: { node: ["lts", "nightly"] } },
          "continue-on-error": "${{ matrix.node == 'nightly' }}",
        },
      },
    ),
    dueOn: () => "pull_request",
    jobs: ["unit (lts)"],
    mayFail: ["unit (nightly)"],
  },
  {
    ...workflow("Docs", { pull_request: { paths: ["docs/**"] } }, { spelling: {} }),
    dueOn: ({ paths }) => paths.some((path) => path.startsWith("docs/")) && "pull_request",
    jobs: ["spelling"],
  },
  { ...workflow("Lint", { push: null }, { lint: {} }), dueOn: ({ fork }) => !fork && "push", jobs: ["lint"] },
  {
    ...workflow(
      "Preview",
      { deployment_status: null },
      { smoke: { if: "github.event.deployment_status.state == 'success'" } },
    ),
    dueOn: () => false,
    jobs: [],
  },
  { ...workflow("Retired", { pull_request: null }, { old: {} }), dueOn: () => false, jobs: [], disabled: true },
  {
    ...workflow("Extra", { pull_request: null }, { extra: {} }),
    dueOn: () => "pull_request",
    jobs: ["extra"],
    isNew: true,
  },
];

export function randomPolicy(random: Random, hasTests: boolean): Policy {
  const rules: Rule[] = [{ folder: "billing", approvals: 2 }, ...(hasTests ? [{ folder: "src", job: "test" }] : [])];
  if (random.chance(0.25)) return {};
  const [exempt, holds, owners] = [0.4, 0.3, 0.3].map((odds) => random.chance(odds) || undefined);
  return {
    ...random.pick([{}, { rules }, { rules }, { rules, approvals: 0 }, { approvals: 2 }]),
    exempt,
    holds,
    owners,
  };
}

export function randomSetting(random: Random): Setting {
  const hasTests = random.chance(0.85);
  return {
    wiring: random.pick(["default", "private"]),
    policy: random.chance(0.25) ? null : randomPolicy(random, hasTests),
    ci: [...(hasTests ? [mainCi(random)] : []), ...otherCi.filter(() => random.chance(0.25))],
    outsideCi: random.chance(0.3),
    reports: random.chance(0.15),
    hearsItself: random.chance(0.15),
    lags: random.chance(0.15),
    ...(random.chance(0.1) ? { crowd: 4, pageSize: 3 } : { crowd: 0, pageSize: 100 }),
  };
}
