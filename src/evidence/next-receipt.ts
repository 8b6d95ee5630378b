import type { AgentRecord, ClaimedResult } from "../generated/receipt.ts";
import { quoteSome } from "../base/text.ts";
import { isPass } from "./claims.ts";
import { UNFINISHED_STATES, type Receipt } from "./receipt.ts";

export interface RunFacts {
  digest: string;
  startedAt: string;
  endedAt: string;
  results: ClaimedResult[];
  /** A state that the run itself forces, such as `canceled`, with its reason. */
  forced?: { state: Receipt["lifecycle_state"]; message: string };
  /** What the author said on the command line. */
  said: { state?: Receipt["lifecycle_state"]; message?: string; subject?: string; agent?: AgentRecord };
  fallbackSubject: string;
}

/** The receipt after a run. What the author wrote in the previous one stays. */
export function nextReceipt(
  previous: Receipt | undefined,
  { digest, startedAt, endedAt, results, forced, said, fallbackSubject }: RunFacts,
): Receipt {
  const failed = results.filter((result) => !isPass(result)).map(({ command }) => command);
  const isStop = said.state !== undefined && UNFINISHED_STATES.includes(said.state);
  const byRun = isStop
    ? undefined
    : (forced ??
      (failed.length > 0
        ? { state: "failed" as const, message: `${quoteSome(failed).replaceAll("`", "")} failed` }
        : undefined));
  const wasOffered = previous !== undefined && !UNFINISHED_STATES.includes(previous.lifecycle_state);
  const state = byRun?.state ?? said.state ?? (wasOffered ? previous.lifecycle_state : "complete");
  // The reason for an earlier stop does not describe this run.
  const earlier = wasOffered ? previous.message : undefined;
  const message =
    said.message ?? (byRun && earlier ? `${byRun.message}; before that: ${earlier}` : (byRun?.message ?? earlier));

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
    lifecycle_state: state,
    message,
    started_at: previous && Date.parse(previous.started_at) < Date.parse(startedAt) ? previous.started_at : startedAt,
    ended_at: endedAt,
    continuation: previous?.continuation ?? { kind: "none" },
    evidence_paths: previous?.evidence_paths,
    change_digest: digest,
    checks: results,
    agents,
  };
}
