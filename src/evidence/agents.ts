import { finding, type Finding, type FindingCode } from "../findings/finding.ts";
import type { AgentRecord } from "../generated/receipt.ts";
import { quote } from "../base/text.ts";
import { effortsOf, isReviewing, rowOf, type DispatchTable } from "../policy/dispatch.ts";
import type { Assessment } from "./assessment.ts";
import type { Assignment } from "./assignment.ts";
import type { Loaded } from "./attachments.ts";
import type { Receipt } from "./receipt.ts";

/** The highest round that the registry and the assignments allow. */
export function mostRounds(table: DispatchTable | undefined, assignments: readonly Assignment[]): number {
  return Math.min(
    table?.max_rounds ?? Infinity,
    ...assignments.map(({ limits }) => (limits?.max_rework_rounds ?? Infinity) + 1),
  );
}

function lastRound(agents: readonly AgentRecord[]): number {
  return agents.reduce((last, { round = 1 }) => Math.max(last, round), 1);
}

/** The round that a worker is in. Rework opens the next one, until a receipt is written for the reworked change. */
export function currentRound(receipt: Receipt | undefined, assessment: Assessment | undefined, digest: string): number {
  const recorded = lastRound(receipt?.agents ?? []);
  if (assessment?.verdict !== "rework") return recorded;
  return [digest, receipt?.change_digest].includes(assessment.change_digest) ? recorded + 1 : Math.max(recorded, 2);
}

/** Holds a receipt's `agents` against the dispatch table. All of it is the receipt's own claim. */
export function agentFindings(
  { value: { agents = [] }, path, lineOf }: Loaded<Receipt>,
  table: DispatchTable | undefined,
  assignments: readonly Assignment[],
  assessments: readonly Assessment[],
): Finding[] {
  const findings: Finding[] = [];
  const report = (code: FindingCode, agent: AgentRecord, message: string): number =>
    findings.push(
      finding(code, `The ${quote(agent.role)} ${message}.`, { path, line: lineOf(["agents", agents.indexOf(agent)]) }),
    );
  const workers = agents.filter(({ role }) => !isReviewing(table, role) && role !== "mapper");
  // What has no place in an order is neither above nor below anything.
  const rank = (order: string[] | undefined, value = ""): number =>
    order?.includes(value) ? order.indexOf(value) : NaN;
  const tier = (model: string | undefined): number => rank(table?.tiers, model);
  const effort = (agent: AgentRecord | undefined): number => rank(effortsOf(table), agent?.effort);

  for (const agent of agents) {
    const row = rowOf(table, agent.role);
    if (table && !row) report("dispatch/row-not-followed", agent, "role has no row in the dispatch table");
    for (const key of ["model", "effort"] as const) {
      const [used, wanted] = [agent[key], row?.[key]];
      if (wanted === undefined || used === wanted) continue;
      report(
        "dispatch/row-not-followed",
        agent,
        `${used ? `used the ${key} ${quote(used)}` : `recorded no ${key}`}, where its row says ${quote(wanted)}`,
      );
    }
    if (!["none", "0"].includes(String(agent.fork_turns ?? "none"))) {
      report(
        "dispatch/inherited-context",
        agent,
        `inherited context: \`fork_turns\` is ${quote(String(agent.fork_turns))}`,
      );
    }

    const worker = workers.findLast(({ round = 1 }) => round <= (agent.round ?? Infinity)) ?? workers[0];
    const tableAsksForIt =
      agent.model === row?.model && tier(row?.model) > tier(rowOf(table, worker?.role ?? "")?.model);
    if (isReviewing(table, agent.role) && tier(agent.model) > tier(worker?.model) && !tableAsksForIt) {
      report(
        "dispatch/reviewer-tier",
        agent,
        `ran on ${quote(agent.model ?? "")}, a tier above the implementer's ${quote(worker?.model ?? "")}`,
      );
    }
    const first = workers.find(({ round = 1 }) => round < (agent.round ?? 1));
    const rowAsksForIt = agent.role !== first?.role && agent.effort === row?.effort;
    if (workers.includes(agent) && effort(agent) > effort(first) && !rowAsksForIt) {
      report(
        "dispatch/effort-raised",
        agent,
        `raised its effort from ${quote(first?.effort ?? "")} to ${quote(agent.effort ?? "")} in round ${agent.round}`,
      );
    }
  }

  const reviewSessions = [
    ...agents.filter(({ role }) => isReviewing(table, role)),
    ...assessments.map(({ reviewer }) => reviewer),
  ].map((each) => each?.session);
  const both = workers.find(({ session }) => session !== undefined && reviewSessions.includes(session));
  if (both) report("dispatch/self-review", both, `session ${quote(both.session ?? "")} also reviewed its own work`);
  const [last, most] = [lastRound(agents), mostRounds(table, assignments)];
  const latest = agents.find(({ round }) => round === last);
  if (latest && last > most)
    report("dispatch/too-many-rounds", latest, `is in round ${last}, and the limit is ${most}`);
  return findings;
}
