import { unique } from "../base/collections.ts";
import { count, visible } from "../base/text.ts";
import { definitionOf, type Finding } from "../findings/finding.ts";
import type { Approvals, CheckOutcome, Report, Verdict } from "../generated/report.ts";
import { awaitedNames, OTHER_CHECKS } from "../rules/checks/other-ci.ts";

export type { Report, Verdict };

/** All of a report that people are shown. Its hash takes a pass over the whole change, and is made only when asked for. */
export type Checklist = Omit<Report, "snapshot_hash">;

const MEANINGS = {
  error: { move: "maintainer", status: "error", exitCode: 2 },
  blocked: { move: "author", status: "failure", exitCode: 1 },
  waiting: { move: "CI", status: "pending", exitCode: 0 },
  ready: { move: "reviewer", status: "pending", exitCode: 0 },
  promoted: { move: "nobody", status: "success", exitCode: 0 },
} as const;

/** Worst first. */
const verdicts = Object.keys(MEANINGS) as Verdict[];

export const whoseMove = (verdict: Verdict): string => MEANINGS[verdict].move;
export const statusStateOf = (verdict: Verdict): (typeof MEANINGS)[Verdict]["status"] => MEANINGS[verdict].status;
export const exitCodeOf = (verdict: Verdict): number => MEANINGS[verdict].exitCode;

export function worstOf<T extends { verdict: Verdict }>(reports: readonly T[]): T {
  return reports.reduce((worst, report) =>
    verdicts.indexOf(report.verdict) < verdicts.indexOf(worst.verdict) ? report : worst,
  );
}

export function awaitsMaintainer({ code }: Finding): boolean {
  return definitionOf(code)?.move === "maintainer";
}

export function isApproved({ required, counted, missing_approvers }: Approvals): boolean {
  return counted.length >= required && missing_approvers.length === 0;
}

/** "1 more approval, one of them from alice or bob". */
export function approvalsNeeded(
  { required, counted, missing_approvers }: Approvals,
  name: (login: string) => string,
): string {
  const short = Math.max(required - counted.length, 1);
  const from = missing_approvers.map((list) => list.map(name).join(" or ")).join(", and from ");
  return (
    count(short, counted.length > 0 ? "more approval" : "approval") +
    (from && `${short > 1 ? ", including" : ""} from ${from}`)
  );
}

/** The first verdict that applies, and the line that says why. `ciUnseen`: CI is required, and there is none to look at. */
export function decide(
  findings: readonly Finding[],
  checks: readonly CheckOutcome[],
  approvals: Approvals,
  ciUnseen = false,
): Pick<Report, "verdict" | "summary"> {
  const say = (verdict: Verdict, why: string): Pick<Report, "verdict" | "summary"> => ({
    verdict,
    summary: visible(`${verdict}: ${why}`.replaceAll("`", "")),
  });
  const undecided = findings.find(({ code }) => definitionOf(code)?.undecided);
  if (undecided)
    return say(
      "error",
      undecided.code === "registry/base-invalid"
        ? `the registry is not valid. ${undecided.message}`
        : undecided.message,
    );

  const blockers = findings.filter(({ severity }) => severity === "block");
  if (blockers.length > 0) {
    const what = unique(blockers.map(({ code, check }) => (code === "check/failed" ? `${check} failed` : code)));
    return say("blocked", `${count(blockers.length, "thing")} to fix (${what.join(", ")})`);
  }
  const pending = checks
    .filter(({ state, waived_by }) => state === "pending" && waived_by === undefined)
    .flatMap((check) => (check.id === OTHER_CHECKS ? awaitedNames(check) : check.id));
  if (pending.length > 0) {
    const held = findings.some(awaitsMaintainer) ? "a maintainer must approve the workflow runs; " : "";
    return say("waiting", `${held}for ${pending.join(", ")}`);
  }
  if (!isApproved(approvals)) return say("ready", `needs ${approvalsNeeded(approvals, (login) => login)}`);
  if (ciUnseen) return say("waiting", "CI must pass");
  const by = approvals.counted.map(({ login, self }) => (self ? `${login} (self-promoted)` : login));
  return say("promoted", by.length > 0 ? `approved by ${by.join(", ")}` : "everything required is met");
}
