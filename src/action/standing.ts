// Most wakes come from CI that has moved on while other CI still runs. A status that is not green carries, in its link,
// what it rests on, so that one look can tell that such a wake changes nothing. A green never stands unexamined.
import { GATE_WORKFLOW, isGateCheckRun, isGateContext, WAKE_WORKFLOW } from "../actions/gate-names.ts";
import type { Verdict } from "../generated/report.ts";
import { gateVersion } from "../generated/shipped.ts";
import { ownStatus } from "../github/publish/status.ts";
import { hasJobUrl } from "../github/read/ci.ts";
import type { Details } from "../github/read/details.ts";
import { plainFacts } from "../github/read/facts.ts";
import { sha256 } from "../snapshot/digest.ts";
import type { ActionJob } from "./settle.ts";
import type { Wake } from "./wake.ts";

export interface Standing {
  number: number;
  verdict: Verdict;
  summary: string;
  requiredChecks: string[];
}

/** What keeps a verdict from getting better: the check suites and check runs that it is sure to wait for. */
export interface Holders {
  suites: number[];
  checkRuns: number[];
}

/** In the link of an `error` that was posted to spare the token's last requests. */
export const SPARING = "sparing";
const LONGEST_MEMO = 1000;
const HARMLESS = ["SUCCESS", "PENDING", "EXPECTED", null];

/** All that a verdict rests on but CI's progress. A skip is in it where a required check could fail by one. */
function groundsOf({ registryPath, comment }: ActionJob, details: Details, requiredChecks: string[]): string {
  const { results, suites } = details;
  const isOwnSuite = (id: number | null | undefined): boolean =>
    suites.some(
      ({ databaseId, workflowRun }) =>
        databaseId === id && [GATE_WORKFLOW, WAKE_WORKFLOW].includes(workflowRun?.file?.path ?? ""),
    );
  const endings = [
    ...suites
      .filter(({ databaseId, workflowRun }) => workflowRun && !isOwnSuite(databaseId))
      .map(({ databaseId: id, conclusion }) => ({ id, ending: conclusion })),
    ...results.flatMap((node) => {
      if (node.__typename === "StatusContext")
        return isGateContext(node.context) ? [] : { id: node.context, ending: node.state };
      const isOwn =
        isGateCheckRun(node.name, node.externalId) || (isOwnSuite(node.checkSuite?.databaseId) && hasJobUrl(node));
      return isOwn ? [] : { id: node.databaseId, ending: node.conclusion };
    }),
  ].filter(({ ending }) => !HARMLESS.includes(ending));
  // Any later result may overturn a failure, or bring it back.
  if (endings.some(({ ending }) => ending !== "SKIPPED" && ending !== "NEUTRAL")) return "";
  const skips = requiredChecks.length > 0 ? endings.map(({ id }) => String(id)).sort() : [];
  const { number, baseRefName, body, registryKey, timelineItems } = details;
  const facts = [
    gateVersion,
    registryPath,
    comment,
    number,
    baseRefName,
    body,
    registryKey,
    timelineItems.length,
    plainFacts(details),
    skips,
  ];
  return sha256(JSON.stringify(facts)).slice(-16);
}

/** The fragment for the link of a `waiting` or `blocked` status. Empty where every wake must judge afresh. */
export function memoOf(
  job: ActionJob,
  details: Details,
  requiredChecks: string[],
  { suites, checkRuns }: Holders,
): string {
  const grounds = groundsOf(job, details, requiredChecks);
  if (!grounds || suites.length + checkRuns.length === 0) return "";
  const memo = new URLSearchParams({
    grounds,
    suites: suites.slice(-20).join(" "),
    runs: checkRuns.slice(-20).join(" "),
    checks: requiredChecks.join(" "),
  });
  return String(memo).length > LONGEST_MEMO ? "" : `#${String(memo)}`;
}

/** What the posted status says, if the event cannot have changed it. */
export async function standingOf(
  job: ActionJob,
  { routine }: Wake,
  context: string,
  details: Details,
): Promise<Standing | undefined> {
  const posted = ownStatus(context, details);
  if (!posted || job.mode === "observe" || posted.state === "SUCCESS") return undefined;
  const memo = new URLSearchParams(posted.targetUrl?.split("#")[1]);
  const list = (key: string): string[] => memo.get(key)?.split(" ").filter(Boolean) ?? [];
  const standing = { number: details.number, summary: posted.description ?? "", requiredChecks: list("checks") };
  if (memo.has(SPARING)) return (await job.github.isSparing()) ? { ...standing, verdict: "error" } : undefined;

  const isAnswered =
    routine === true || (routine !== undefined && routine.since !== "" && routine.since < posted.createdAt);
  const going = details.suites.filter(({ status }) => status !== "COMPLETED").map(({ databaseId }) => databaseId);
  // A job can read as unfinished for a while after its run has ended.
  const isHeld =
    going.some((id) => list("suites").includes(String(id))) ||
    details.results.some(
      (node) =>
        node.__typename === "CheckRun" &&
        node.status !== "COMPLETED" &&
        going.includes(node.checkSuite?.databaseId ?? 0) &&
        list("runs").includes(String(node.databaseId)),
    );
  if (!isAnswered || job.isRerun || !isHeld || memo.get("grounds") !== groundsOf(job, details, standing.requiredChecks))
    return undefined;
  return { ...standing, verdict: posted.state === "FAILURE" ? "blocked" : "waiting" };
}
