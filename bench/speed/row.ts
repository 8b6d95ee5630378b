import { PEERS, type Contest, type Peer, type Result } from "./measure.ts";

export interface Target {
  text: string;
  /** Undefined when it needs a row or a peer that was not run. */
  met: (result: Result, all: ReadonlyMap<string, Result>) => boolean | undefined;
}

export interface Row {
  /** What `--only` selects by. */
  id: string;
  work: string;
  setUp: () => Promise<Contest>;
  targets?: Target[];
}

export const faster = (ratio: number, peer: Peer = "danger"): Target => ({
  text: `${ratio}x ${PEERS[peer]}`,
  met: (result) => result[peer] && result[peer].seconds / result.gate.seconds >= ratio,
});

export const withinMegabytes = (most: number): Target => ({
  text: `${most} MB`,
  met: ({ gate }) => gate.megabytes <= most,
});

export const withinSeconds = (most: number): Target => ({ text: `${most} s`, met: ({ gate }) => gate.seconds <= most });

/** A git request counts as a read. */
export const withinRequests = (reads: number, writes: number): Target => ({
  text: `${reads} + ${writes} requests`,
  met: ({ gate: { requests } }) => requests!.read + requests!.git <= reads && requests!.write <= writes,
});

export const withinMultipleOf = (id: string, work: string, multiple: number): Target => ({
  text: `${multiple}x the time of ${work}`,
  met: ({ gate }, all) => (all.has(id) ? gate.seconds <= multiple * all.get(id)!.gate.seconds : undefined),
});
