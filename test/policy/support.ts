import { evaluate, needs } from "../../src/gate/evaluate.ts";
import type { PullFacts, Snapshot } from "../../src/snapshot/types.ts";
import { person, pullFacts, REGISTRY, text } from "../support/gate.ts";
import { collectChange, type Contents } from "../support/memory.ts";

export const HEAD = "c".repeat(40);
export const DEPENDABOT = "dependabot[bot]";
const WRITERS = ["alice", "bob", "carol", "release-manager"];

export interface Case extends Partial<Pick<Snapshot, "base" | "commits" | "commitMessages" | "assumeAgent" | "reads">> {
  before?: Contents;
  files?: Contents;
  approvedBy?: string[];
  labels?: string[];
  pull?: Partial<PullFacts>;
}

/** Judges a PR with no CI. Everyone in `WRITERS` may approve. */
export async function judgePull(
  registry: string,
  { before, files = { "src/a.ts": "1\n" }, approvedBy = [], labels = [], pull, reads, ...more }: Case,
) {
  const facts = pullFacts({
    pushers: [],
    currentLabels: labels.map((name) => ({ name, since: "2027-01-02T09:00:00Z" })),
    reviews: approvedBy.map((login) => ({
      author: person(login),
      state: "approved",
      submittedAt: "2027-01-02T10:00:00Z",
      commit: HEAD,
      namedCommits: [],
    })),
    ...pull,
  });
  const permissions = Object.fromEntries(WRITERS.map((login) => [`permission:${login}`, text("write")]));
  const change = { before: { [REGISTRY]: registry, ...before }, after: files };
  return evaluate(await collectChange(change, needs, { pull: facts, reads: { ...permissions, ...reads }, ...more }));
}

export const waiver = (target: string, createdAt = "2027-01-02T10:00:00Z") => ({
  comments: [{ author: person("carol"), body: `/waive ${target} ${HEAD} it cannot wait`, createdAt, edited: false }],
});

/** Dependabot's PR, with one commit that moves a dependency by each of these sizes. Null is one that does not say. */
export function bump(...sizes: (string | null)[]): Case {
  const entries = sizes.map(
    (size, index) =>
      `- dependency-name: lib-${index}\n  dependency-type: direct:production\n${size ? `  update-type: version-update:semver-${size}\n` : ""}`,
  );
  return {
    files: { "package-lock.json": "{}\n" },
    pull: { author: { login: DEPENDABOT, isPerson: false } },
    commits: [{ author: `${DEPENDABOT} <support@github.com>`, login: DEPENDABOT }],
    commitMessages: [
      `Bump things\n\n---\nupdated-dependencies:\n${entries.join("")}...\n\nSigned-off-by: ${DEPENDABOT} <support@github.com>`,
    ],
  };
}
