import { acceptanceChecks, Claims, commandLine, isPass, wantedCommands, type Claim } from "../evidence/claims.ts";
import type { Evidence } from "../evidence/gather.ts";
import type { CheckOutcome } from "../generated/report.ts";
import { count, quote, quoteSome } from "../input/text.ts";
import { currentCi, type CurrentCi } from "../registry/ci.ts";
import { checksOfQueue, type RequiredCheck } from "../registry/requirements.ts";
import type { Change } from "./change.ts";
import { claimFindings, judgeCi } from "./ci-checks.ts";
import { judgeChanged, judgeParse } from "./file-checks.ts";
import { finding, type Finding, type FindingCode } from "./findings.ts";
import { outcomeOf, type Judgement } from "./judgement.ts";
import { judgeOtherCi } from "./other-ci.ts";

export interface CheckResults {
  checks: CheckOutcome[];
  /** One for each name, where CI that no rule names is required. */
  otherChecks: CheckOutcome[];
  findings: Finding[];
}

/** Says where each required check stands, and what the receipt claims about it. */
export function judgeChecks(change: Change, evidence: Evidence): CheckResults {
  const claims = new Claims(evidence);
  const ci = change.snapshot.pull && currentCi(change.snapshot.pull);
  const own = evidence.requirements.checks;
  const queuePaths = change.snapshot.pull?.queuePaths;
  const required = queuePaths ? [...own, ...checksOfQueue(change.registry, own, change.files, queuePaths)] : own;
  const judged = [
    ...required.map((check) => ({ check, ...judgeCheck(change, evidence, check, ci, claims) })),
    ...acceptanceChecks(evidence).map((check) => ({
      check,
      ...judgeCommands(change, check, claims, "scope/acceptance"),
      kind: "acceptance" as const,
    })),
  ];
  const checks = judged.map(({ check, ...judgement }) =>
    outcomeOf(check, judgement, summaryOf(claims.about(check.id, wantedCommands(change, check.definition)))),
  );
  const other = ci && judgeOtherCi(change.registry, required, ci);
  return {
    checks,
    otherChecks: other?.outcomes ?? [],
    findings: [
      ...judged.flatMap(({ findings }) => findings),
      ...(other?.findings ?? []),
      ...claimFindings(change, judged, claims, ci),
    ],
  };
}

function judgeCheck(
  change: Change,
  evidence: Evidence,
  check: RequiredCheck,
  ci: CurrentCi | null,
  claims: Claims,
): Judgement {
  const { id, definition } = check;
  if (definition.ci !== undefined) return judgeCi(id, definition.ci, ci);
  if (definition.parse !== undefined) return judgeParse(change, check, definition.parse);
  if (definition.changed !== undefined) return judgeChanged(change, id, [definition.changed].flat());
  if (definition.manual !== undefined) {
    return {
      kind: "manual",
      state: "manual",
      detail: "a human confirms it",
      findings: [finding("check/manual", `Confirm: ${quote(definition.manual, 500)}.`, { check: id })],
    };
  }
  const judgement = judgeCommands(change, check, claims, "check/failed");
  if (judgement.state !== "failed" || evidence.signsOfAgent.length > 0) return judgement;
  // A person attaches no receipt, so the approver answers for the command.
  const ask = finding("check/manual", `Confirm that ${quote(definition.run ?? "")} passes: no CI runs it.`, {
    check: id,
  });
  return { kind: "run", state: "manual", detail: "a human confirms it", findings: [ask] };
}

/** A check that only the receipt can answer. Every command needs a current pass, and none a current failure. */
function judgeCommands(
  change: Change,
  { id, definition }: RequiredCheck,
  claims: Claims,
  code: FindingCode,
): Judgement {
  const wanted = wantedCommands(change, definition);
  if (wanted.length === 0)
    return {
      kind: "run",
      state: "passed",
      detail: `no changed file matches ${quote(definition.each ?? "")}`,
      findings: [],
    };
  const results = wanted.map((command) => ({
    line: commandLine(command, "posix") ?? "",
    current: claims.forCommand(command).filter(({ binding }) => binding === "current"),
  }));
  const failure = results.flatMap(({ current }) => current).find((claim) => !isPass(claim));
  const unanswered = results.filter(({ current }) => current.length === 0).map(({ line }) => line);
  if (!failure && unanswered.length === 0) {
    const what = wanted.length === 1 ? quote(results[0]?.line ?? "") : count(wanted.length, "command");
    return { kind: "run", state: "claimed", detail: `the receipt says ${what} passed`, findings: [] };
  }

  const [other] = claims.about(id, wanted);
  const why = { stale: " (the receipt is stale)", unbound: " (the receipt has no digest)", current: "" }[
    other?.binding ?? "current"
  ];
  const detail = failure
    ? `${quote(failure.command)} ${failure.timed_out ? "timed out" : `exited with ${failure.exit_code}`}`
    : `no receipt has a current result for ${quoteSome(unanswered)}${why}`;
  const fix =
    code === "check/failed"
      ? { fix: `${failure ? "Fix the cause, then run" : "Run"} \`review-gate run\` and commit the receipt.` }
      : {};
  const blocker = finding(code, `The check ${quote(id)} has not passed: ${detail}.`, {
    check: id,
    path: failure?.path,
    line: failure?.line(),
    ...fix,
  });
  return { kind: "run", state: "failed", detail, findings: [blocker] };
}

function summaryOf(claims: readonly Claim[]): CheckOutcome["claim"] {
  const current = claims.filter(({ binding }) => binding === "current");
  if (current.length > 0) return current.every(isPass) ? "passed" : "failed";
  return claims.length > 0 ? "stale" : null;
}
