import { stringify } from "yaml";
import { evaluate, needs } from "../../src/gate/evaluate.ts";
import type { Report } from "../../src/gate/verdict.ts";
import { openRepository } from "../../src/git/repository.ts";
import { collectLocal } from "../../src/git/source.ts";
import { newPull } from "../../src/snapshot/pull.ts";
import type { PullFacts, Read, Snapshot } from "../../src/snapshot/types.ts";
import { collectChange } from "./memory.ts";
import type { Files, TestRepo } from "./repo.ts";

export const REGISTRY = ".github/review-gate.yml";
export const registryFile = (registry: object) => ({ [REGISTRY]: stringify({ version: 1, ...registry }) });
export const person = (login: string) => ({ login, isPerson: true });
export const text = (value: string): Read => ({ state: "text", text: value });

export function codes({ findings }: Pick<Report, "findings">, severity?: string) {
  return findings.filter((each) => !severity || each.severity === severity).map(({ code }) => code);
}

export function pullFacts(facts: Partial<PullFacts> = {}): PullFacts {
  const repositoryUrl = "https://github.example/o/r";
  return newPull({ url: `${repositoryUrl}/pull/1`, repositoryUrl, author: person("author"), ...facts });
}

export async function snapshotOf(repo: TestRepo, more: Partial<Snapshot> = {}) {
  return collectLocal(
    await openRepository(repo.dir),
    { base: "main", head: repo.git("branch", "--show-current") },
    (snapshot) => needs(Object.assign(snapshot, more)),
  );
}

/** A change on the branch `work`. A function for `after` is given the change's digest, for its evidence. */
export async function changeSnapshot(
  before: Files,
  after: Files,
  evidence?: (digest: string) => Files,
  more: Partial<Snapshot> = {},
) {
  const digest = evidence && evaluate(await collectChange({ before, after }, needs)).change.digest;
  return collectChange({ before, after: { ...after, ...evidence?.(digest!) } }, needs, more);
}

export async function judge(...change: Parameters<typeof changeSnapshot>) {
  return evaluate(await changeSnapshot(...change));
}

export function receipt(fields: object = {}) {
  const times = { started_at: "2027-01-02T09:00:00Z", ended_at: "2027-01-02T09:20:00Z" };
  return JSON.stringify(
    { version: 1, subject: "Work", lifecycle_state: "complete", ...times, continuation: { kind: "none" }, ...fields },
    null,
    2,
  );
}

export function review(files: string) {
  return `# Review\n\n## Summary\n\nRetries uploads.\n\n## Files changed\n\n${files}\n\n## Commands run\n\nnpm test passed.\n\n## Known weaknesses\n\nNone.\n\n## Human checklist\n\n- [ ] Read the back-off.\n`;
}

export function assignment(fields: object = {}) {
  return stringify({
    version: 1,
    role: "implementer",
    objective: "Retry uploads",
    scope: { paths: ["src/**"] },
    acceptance_commands: [],
    authority_limits: [],
    ...fields,
  });
}

/** Fills in the sections that `draft` leaves to the author. */
export function fillIn(repo: TestRepo, path: string) {
  repo.write({ [path]: repo.read(path).replace(/<!--.*-->/g, "A sentence of the author's.") });
}
