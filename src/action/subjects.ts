import { contextOf, isGateContext } from "../actions/gate-names.ts";
import { groupBy } from "../base/collections.ts";
import type { GitHub } from "../github/client.ts";
import type { FirstBatch } from "../github/read/first-batch.ts";
import { ObjectLoader } from "../github/read/objects.ts";
import { listOpen, morePulls, readLatest, type OpenPulls } from "../github/read/open-pulls.ts";
import { findPull, trunkOf, type Pin, type Position } from "../github/read/pins.ts";
import { morePullsAt } from "../github/read/pulls-at.ts";
import { listRuns } from "../github/read/runs.ts";
import { registryNames } from "../policy/registry-names.ts";
import type { Standing } from "./standing.ts";
import { queueEntryOf, type Wake } from "./wake.ts";

/** One status, and every PR that it speaks for. */
export interface Subject {
  key: string;
  sha: string;
  context: string;
  /** A PR whose head is not `sha` is in the merge queue there. */
  pulls: Position[];
  /** The PR behind each commit of the merge queues. */
  queue: Map<string, Position>;
  /** The first requests for its one PR, where they are on their way. */
  batch?: FirstBatch;
  /** What its status says, where this event cannot have changed that. */
  standing?: Standing;
  /** No other open PR can share it. Among more than a hundred, that is made sure of only before a green. */
  isWhole: boolean;
  /** Known only in a sweep. */
  isGreen: boolean;
}

interface Swept extends Position {
  commits?: {
    nodes: ({ commit: { status: { contexts: { context: string; state: string }[] } | null } } | null)[] | null;
  };
}

const STATUSES = "commits(last: 1) { nodes { commit { status { contexts { context state } } } } }";

function isGreen({ commits }: Swept): boolean {
  const statuses = commits?.nodes?.[0]?.commit.status?.contexts ?? [];
  return statuses.some(({ context, state }) => isGateContext(context) && state === "SUCCESS");
}

export function subjectKeyOf(position: Pin["position"], sha = position.headRefOid): string {
  return `${sha} ${trunkOf(position).toLowerCase()}`;
}

export async function findSubjects(
  { github, registryPath }: { github: GitHub; registryPath: string },
  wake: Wake,
  { latest, thorough = false }: { latest?: OpenPulls; thorough?: boolean } = {},
): Promise<Subject[]> {
  const { open, isWhole, queueBranches } = await (wake.sweep
    ? listOpen(github, STATUSES)
    : (latest ?? readLatest(github)));
  const named = wake.number === undefined ? undefined : await openPull(github, open, wake.number);
  if (named && !open.includes(named)) open.push(named);

  const sha = wake.sha ?? named?.headRefOid;
  const isQueued = queueBranches.some((branch) => branch.sha === sha);
  // A run's own PR is among them, unless it has moved on. Nothing else says whose commit it is.
  const isUnknown = !isQueued && wake.branch === undefined && !open.some(({ headRefOid }) => headRefOid === sha);
  const searches = !isWhole && sha !== undefined && (thorough || isUnknown);
  if (searches) open.push(...(await morePullsAt(github, open, sha)));
  if (!isWhole) {
    const numbers = [...(wake.likely ?? []), ...queueBranches.map(({ name }) => queueEntryOf(name))].flatMap(
      (pull) => pull?.number ?? [],
    );
    open.push(...(await morePulls(github, open, numbers)));
  }
  open.sort((a, b) => a.number - b.number);

  const others = wake.sweepsBorrowers ? open.filter((pull) => trunkOf(pull) !== wake.sweep) : [];
  const borrowers = await withoutRegistry(github, others, registryPath);

  const isWoken = (pull: Position): boolean =>
    pull === named ||
    pull.headRefOid === wake.sha ||
    wake.sweep === true ||
    wake.sweep === trunkOf(pull) ||
    borrowers.includes(pull);
  const entries = open.map((pull) => ({ pull, sha: pull.headRefOid, woken: isWoken(pull) }));
  const queued = await queuedPull(github, open, { ...wake, perhapsQueued: wake.perhapsQueued && isQueued });
  if (queued && wake.sha && queued.headRefOid !== wake.sha) entries.push({ pull: queued, sha: wake.sha, woken: true });
  // A review or a comment changes the verdict on the PR's queue commit as well as on its head.
  for (const { name, sha: queueSha } of queueBranches) {
    const number = queueEntryOf(name)?.number;
    if (queueSha === wake.sha || !open.some((pull) => pull.number === number && isWoken(pull))) continue;
    const pull = await queuedPull(github, open, { sha: queueSha, perhapsQueued: true });
    if (pull) entries.push({ pull, sha: queueSha, woken: true });
  }

  const queue = new Map(
    queueBranches.flatMap((branch) =>
      open
        .filter(({ number }) => number === queueEntryOf(branch.name)?.number)
        .map((pull) => [branch.sha, pull] as const),
    ),
  );
  const subjects = [...groupBy(entries, (entry) => subjectKeyOf(entry.pull, entry.sha))].flatMap(([key, group]) => {
    const woken = group.find((entry) => entry.woken);
    const pulls = group.map(({ pull }) => pull);
    return woken
      ? [
          {
            key,
            sha: woken.sha,
            context: contextOf(trunkOf(woken.pull)),
            pulls,
            queue,
            isWhole: isWhole || searches,
            isGreen: pulls.some(isGreen),
          },
        ]
      : [];
  });
  // A sweep may run out of budget, and only an old green can do harm.
  return subjects.sort((a, b) => Number(b.isGreen) - Number(a.isGreen));
}

/** A stack's trunk is not at hand, so its PRs are taken to be among them. */
async function withoutRegistry(github: GitHub, pulls: Position[], registryPath: string): Promise<Position[]> {
  const loader = new ObjectLoader(github);
  const found = await Promise.all(
    pulls.map(async ({ stack, baseRef }) => {
      const tip = stack ? undefined : baseRef?.target?.oid;
      return tip ? Promise.all(registryNames(registryPath).map((name) => loader.load(tip, name, "presence"))) : [];
    }),
  );
  return pulls.filter((_, index) => !found[index]?.some(Boolean));
}

/** Asking for a number that the list lacks tells a closed PR from one that does not exist. */
async function openPull(github: GitHub, open: Position[], number: number): Promise<Position | undefined> {
  const pull = open.find((each) => each.number === number) ?? (await findPull(github, number));
  return pull.state === "OPEN" ? pull : undefined;
}

async function queuedPull(github: GitHub, open: Position[], wake: Wake): Promise<Position | undefined> {
  const { sha, perhapsQueued } = wake;
  let branch = wake.queueBranch;
  if (perhapsQueued && sha && open.length > 0 && !open.some(({ headRefOid }) => headRefOid === sha)) {
    branch = (await listRuns(github, sha)).find(({ event }) => event === "merge_group")?.head_branch ?? undefined;
  }
  const entry = queueEntryOf(branch ?? "");
  return open.find((pull) => pull.number === entry?.number && trunkOf(pull) === entry.base);
}
