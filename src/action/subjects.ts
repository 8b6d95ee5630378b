import { contextOf } from "../actions/gate-names.ts";
import { groupBy } from "../base/collections.ts";
import type { GitHub } from "../github/client.ts";
import { listRuns } from "../github/read/ci.ts";
import { ObjectLoader } from "../github/read/objects.ts";
import { findPull, listOpen, trunkOf, type Position } from "../github/read/pins.ts";
import { registryNames } from "../policy/parse.ts";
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
}

export function keyOf(position: Position, sha = position.headRefOid): string {
  return `${sha} ${trunkOf(position).toLowerCase()}`;
}

export async function findSubjects(
  { github, registryPath }: { github: GitHub; registryPath: string },
  wake: Wake,
): Promise<Subject[]> {
  const { open, queueBranches } = await listOpen(github);
  const named = wake.number === undefined ? undefined : await openPull(github, open, wake.number);
  if (named && !open.includes(named)) open.push(named);

  const others = wake.sweepsBorrowers ? open.filter((pull) => trunkOf(pull) !== wake.sweep) : [];
  const borrowers = await withoutRegistry(github, others, registryPath);

  const isWoken = (pull: Position): boolean =>
    pull === named ||
    pull.headRefOid === wake.sha ||
    wake.sweep === true ||
    wake.sweep === trunkOf(pull) ||
    borrowers.includes(pull);
  const entries = open.map((pull) => ({ pull, sha: pull.headRefOid, woken: isWoken(pull) }));
  const queued = await queuedPull(github, open, wake);
  if (queued && wake.sha && queued.headRefOid !== wake.sha) entries.push({ pull: queued, sha: wake.sha, woken: true });
  // A review or a comment changes the verdict on the PR's queue commit as well as on its head.
  for (const { name, sha } of queueBranches) {
    const number = queueEntryOf(name)?.number;
    if (sha === wake.sha || !open.some((pull) => pull.number === number && isWoken(pull))) continue;
    const pull = await queuedPull(github, open, { sha, perhapsQueued: true });
    if (pull) entries.push({ pull, sha, woken: true });
  }

  const queue = new Map(
    queueBranches.flatMap(({ name, sha }) =>
      open.filter(({ number }) => number === queueEntryOf(name)?.number).map((pull) => [sha, pull] as const),
    ),
  );
  return [...groupBy(entries, ({ pull, sha }) => keyOf(pull, sha))].flatMap(([key, group]) => {
    const woken = group.find((entry) => entry.woken);
    const pulls = group.map(({ pull }) => pull);
    return woken ? [{ key, sha: woken.sha, context: contextOf(trunkOf(woken.pull)), pulls, queue }] : [];
  });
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
