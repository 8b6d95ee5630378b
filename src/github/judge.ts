import { isDeepStrictEqual } from "node:util";
import { checklistOf, needs } from "../gate/evaluate.ts";
import type { Checklist } from "../gate/verdict.ts";
import { collect } from "../snapshot/collect.ts";
import type { Snapshot } from "../snapshot/types.ts";
import type { GitHub } from "./client.ts";
import type { Pin } from "./read/pins.ts";
import { PullSource, type SourceOptions } from "./source.ts";

export interface JudgedPull {
  snapshot: Snapshot;
  report: Checklist;
}

export function sourceOf(github: GitHub, pin: Pin, options: SourceOptions): PullSource {
  return new PullSource(github, pin, options, needs);
}

export async function judge(source: PullSource): Promise<JudgedPull> {
  return decide(source, await collect(source, needs));
}

/** The same commits with the reviews, comments, description and CI as they are now. */
export async function judgeAgain(source: PullSource, earlier: JudgedPull): Promise<JudgedPull> {
  const now = await source.lookAgain();
  const { snapshot } = earlier;
  if (isDeepStrictEqual(now, { body: snapshot.body, pull: snapshot.pull })) return earlier;
  const fresh = { ...snapshot, ...now, takenAt: new Date().toISOString(), reads: { ...snapshot.reads } };
  return decide(source, await collect({ open: async () => fresh, fetch: (wanted) => source.fetch(wanted) }, needs));
}

function decide({ doubt }: PullSource, snapshot: Snapshot): JudgedPull {
  const report = checklistOf(snapshot);
  if (doubt && report.verdict === "promoted") throw doubt;
  return { snapshot, report };
}
