// From the receipt that the work has, through its commands, to the one that it has next.
import { bindingOf, groundsOf, stillCounts } from "../evidence/binding.ts";
import { isPass } from "../evidence/claims.ts";
import { nextReceipt, type RunFacts } from "../evidence/next-receipt.ts";
import { UNFINISHED_STATES, type Receipt } from "../evidence/receipt.ts";
import type { ClaimedResult, RanOn } from "../generated/receipt.ts";
import { hasDirtySubmodule } from "../git/working-tree.ts";
import { openReceipt, type ReceiptFile } from "./receipt-file.ts";
import { subjectOf } from "./review-file.ts";
import { reuseKey, runRequired, type RunOutcome, type RunSettings } from "./run-checks.ts";
import type { Work } from "./work.ts";

export interface RunRequest extends Omit<RunSettings, "passes"> {
  said: RunFacts["said"];
  force: boolean;
}

const MOST_EARLIER_DIGESTS = 20;

const now = (): string => new Date().toISOString().replace(/\.\d+/, "");

export function isStop(state: Receipt["lifecycle_state"] | undefined): boolean {
  return state !== undefined && UNFINISHED_STATES.includes(state);
}

/** Runs the commands, unless the author is stopping. Nothing is written yet. */
export async function runForReceipt(
  opened: Work,
  { said, force, ...settings }: RunRequest,
): Promise<{ work: Work; file: ReceiptFile; receipt: Receipt }> {
  const startedAt = now();
  const { checks = {} } = opened.change.registry;
  const isFromRun = ({ id, duration_ms }: ClaimedResult): boolean =>
    duration_ms !== undefined && (Object.hasOwn(checks, id) || id.startsWith("acceptance:"));
  const { previous } = openReceipt(opened);
  const earlier = previous?.checks?.filter(isFromRun) ?? [];
  const isSameChange = previous?.change_digest === opened.evidence.digest;
  const isSameTree =
    isSameChange &&
    previous.ran_on?.reuse_key === reuseKey(opened, earlier) &&
    !(await hasDirtySubmodule(opened.repository));

  const outcome: RunOutcome = isStop(said.state)
    ? { work: opened, results: isSameChange ? earlier : [], isReusable: false }
    : await runRequired(opened, { ...settings, passes: isSameTree && !force ? earlier.filter(isPass) : [] });
  const { work, results, forced } = outcome;

  // The commands may have taken long enough for the author to edit the receipt meanwhile.
  const file = openReceipt(work);
  const receipt = nextReceipt(file.previous, {
    digest: work.evidence.digest,
    ranOn: isStop(said.state) && isSameChange ? previous.ran_on : await ranOnOf(outcome, previous),
    startedAt,
    endedAt: now(),
    results,
    isFromRun,
    forced,
    said,
    fallbackSubject: subjectOf(work),
  });
  return { work, file, receipt };
}

async function ranOnOf({ work, results, isReusable }: RunOutcome, previous: Receipt | undefined): Promise<RanOn> {
  const { change, evidence, repository } = work;
  // An assessment of these same edits goes on counting, however often the base is merged in.
  const digests =
    previous && stillCounts(bindingOf(change, previous))
      ? [...(previous.ran_on?.earlier_digests ?? []), previous.change_digest ?? evidence.digest]
      : [];
  const earlier = digests.filter((digest) => digest !== evidence.digest).slice(-MOST_EARLIER_DIGESTS);
  return {
    branch: change.snapshot.head.ref ?? undefined,
    ...groundsOf(change),
    earlier_digests: earlier.length > 0 && evidence.assessments.length > 0 ? earlier : undefined,
    reuse_key: isReusable && !(await hasDirtySubmodule(repository)) ? reuseKey(work, results) : undefined,
  };
}
