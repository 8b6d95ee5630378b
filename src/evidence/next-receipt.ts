import type { AgentRecord, ClaimedResult, Overruled, RanOn } from "../generated/receipt.ts";
import { unique } from "../base/collections.ts";
import { quoteSome } from "../base/text.ts";
import { isPass } from "./claims.ts";
import { overrulingOf, UNFINISHED_STATES, type Receipt } from "./receipt.ts";

export interface RunFacts {
  digest: string;
  ranOn: RanOn | undefined;
  startedAt: string;
  endedAt: string;
  results: ClaimedResult[];
  /** Whether a result in the previous receipt is one that a run wrote. Any other is the author's. */
  isFromRun: (result: ClaimedResult) => boolean;
  /** A state that the run itself forces, such as `canceled`. */
  forced?: Omit<Overruled, "from">;
  /** What the author said on the command line. */
  said: { state?: Receipt["lifecycle_state"]; message?: string; subject?: string; agent?: AgentRecord };
  fallbackSubject: string;
}

function isOffered(state: Receipt["lifecycle_state"] | undefined): state is Overruled["from"] {
  return state !== undefined && !UNFINISHED_STATES.includes(state);
}

/** The state and the message that the author chose, beneath whatever a run has put over them. */
export function authorsWord(receipt: Receipt): { state: Receipt["lifecycle_state"]; message?: string } {
  return {
    state: overrulingOf(receipt)?.from ?? receipt.lifecycle_state,
    message: receipt.message === receipt.overruled?.reason ? undefined : receipt.message,
  };
}

function endingOf(
  previous: Receipt | undefined,
  { results, forced, said }: RunFacts,
): Pick<Receipt, "lifecycle_state" | "message" | "overruled"> {
  const before = previous && authorsWord(previous);
  if (said.state !== undefined && !isOffered(said.state))
    return { lifecycle_state: said.state, message: said.message ?? before?.message ?? previous?.message };

  // To run again is to take the work up again, which ends an earlier stop along with its reason.
  const from = said.state ?? (isOffered(before?.state) ? before.state : "complete");
  const message = (said.message ?? (isOffered(before?.state) ? before.message : undefined)) || undefined;
  const failed = results.filter((result) => !isPass(result)).map(({ command }) => command);
  const failure = { to: "failed", reason: `${quoteSome(failed).replaceAll("`", "")} failed` } as const;
  const byRun = forced ?? (failed.length > 0 ? failure : undefined);
  return byRun
    ? { lifecycle_state: byRun.to, message: message ?? byRun.reason, overruled: { from, ...byRun } }
    : { lifecycle_state: from, message };
}

/** The receipt after a run. What the author wrote in the previous one stays. */
export function nextReceipt(previous: Receipt | undefined, facts: RunFacts): Receipt {
  const { digest, ranOn, startedAt, endedAt, results, isFromRun, said, fallbackSubject } = facts;
  const { lifecycle_state, message, overruled } = endingOf(previous, facts);

  const ran = new Set(results.map(({ command }) => command));
  const own = (previous?.checks ?? []).filter((result) => !isFromRun(result) && !ran.has(result.command.trim()));
  // Under a new digest, a pass that the author added would become a claim about code that it never saw.
  const hasMoved = previous?.change_digest !== undefined && previous.change_digest !== digest;
  const earlier = own
    .filter((result) => isPass(result) && (hasMoved || previous?.earlier_results?.includes(result.command)))
    .map(({ command }) => command);

  const { agent } = said;
  const isSame = ({ role, round = 1, session }: AgentRecord): boolean =>
    role === agent?.role &&
    round === (agent.round ?? 1) &&
    (session === undefined || agent.session === undefined || session === agent.session);
  const known = previous?.agents ?? [];
  const agents = !agent
    ? previous?.agents
    : known.some(isSame)
      ? known.map((each) => (isSame(each) ? { ...each, ...agent } : each))
      : [...known, agent];
  return {
    $schema: previous?.$schema,
    version: 1,
    subject: said.subject ?? previous?.subject ?? fallbackSubject,
    lifecycle_state,
    message,
    overruled,
    started_at: previous && Date.parse(previous.started_at) < Date.parse(startedAt) ? previous.started_at : startedAt,
    ended_at: endedAt,
    continuation: previous?.continuation ?? { kind: "none" },
    evidence_paths: previous?.evidence_paths,
    change_digest: digest,
    ran_on: ranOn,
    checks: [...results, ...own],
    earlier_results: earlier.length > 0 ? unique(earlier) : undefined,
    agents,
  };
}
