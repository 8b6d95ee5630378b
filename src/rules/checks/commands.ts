// Checks that only a receipt can answer, and what its claims are worth.
import { commandLine, isPass, wantedCommands, type Claim, type Claims } from "../../evidence/claims.ts";
import { stillCounts } from "../../evidence/binding.ts";
import { MISSING } from "../../evidence/findings.ts";
import { receiptTemplate } from "../../evidence/templates.ts";
import type { Evidence } from "../../evidence/gather.ts";
import type { CheckOutcome } from "../../generated/report.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { RequiredCheck } from "../../policy/requirements.ts";
import type { CiEntry } from "../../actions/workflows.ts";
import type { Change } from "../../policy/change.ts";
import type { CiOutcome } from "./ci.ts";
import { finding, type Finding, type FindingCode } from "../../findings/finding.ts";
import type { CheckJudgement } from "./judgement.ts";

export function judgeRun(
  change: Change,
  evidence: Evidence,
  check: RequiredCheck,
  command: string,
  claims: Claims,
): CheckJudgement {
  const judgement = judgeCommands(change, check, claims, "check/failed");
  if (judgement.state !== "failed") return judgement;
  if (evidence.signsOfAgent.length > 0) return withReceiptsPart(change, judgement, claims);
  // A person attaches no receipt, so the approver answers for the command.
  const ask = finding("check/manual", `Confirm that ${quote(command)} passes: no CI runs it.`, { check: check.id });
  return { kind: "run", state: "manual", detail: "a human confirms it", findings: [ask] };
}

export function judgeAcceptance(change: Change, check: RequiredCheck, claims: Claims): CheckJudgement {
  const judgement = judgeCommands(change, check, claims, "scope/acceptance");
  return { ...withReceiptsPart(change, judgement, claims), kind: "acceptance" };
}

/** One cause is one blocker: where the missing receipt blocks, it stands for the checks that only it could answer. */
function withReceiptsPart(change: Change, judgement: CheckJudgement, claims: Claims): CheckJudgement {
  const { evidence } = claims;
  if (judgement.state !== "failed" || claims.all.some((claim) => stillCounts(claim.binding) && !isPass(claim)))
    return judgement;
  const isMissing =
    evidence.requirements.evidence.includes("receipt") && !evidence.attached.some(({ kind }) => kind === "receipt");
  if (isMissing && (change.registry.severity?.[MISSING.receipt] ?? "block") === "block")
    return { ...judgement, detail: "there is no receipt", findings: [] };
  // Whoever has written a receipt with the CLI needs no template.
  if (evidence.receipts.some(({ value }) => value.checks?.some(({ duration_ms }) => duration_ms !== undefined)))
    return judgement;
  const template = receiptTemplate(change, evidence);
  return { ...judgement, findings: judgement.findings.map((each) => ({ ...each, template })) };
}

/** Every command needs a current pass, and none a current failure. */
function judgeCommands(
  change: Change,
  { id, definition }: RequiredCheck,
  claims: Claims,
  code: FindingCode,
): CheckJudgement {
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
    current: claims.forCommand(command).filter(({ binding }) => stillCounts(binding)),
  }));
  const failure = results.flatMap(({ current }) => current).find((claim) => !isPass(claim));
  const unanswered = results.filter(({ current }) => current.length === 0).map(({ line }) => line);
  if (!failure && unanswered.length === 0) {
    const what = wanted.length === 1 ? quote(results[0]?.line ?? "") : count(wanted.length, "command");
    const isOld = results.some(({ current }) => current.every(({ predatesMerge }) => predatesMerge));
    const detail = `the receipt says ${what} passed${isOld ? ", before the base was merged in" : ""}`;
    return { kind: "run", state: "claimed", detail, findings: [] };
  }

  const [other] = claims.about(id, wanted);
  const why =
    other?.binding === "stale"
      ? " (the receipt is stale)"
      : other?.binding === "unbound"
        ? " (the receipt has no digest)"
        : "";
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

export function summaryOf(claims: readonly Claim[]): CheckOutcome["claim"] {
  const current = claims.filter(({ binding }) => stillCounts(binding));
  if (current.length > 0) return current.every(isPass) ? "passed" : "failed";
  return claims.length > 0 ? "stale" : null;
}

/** Claims that CI contradicts, and failures that the receipt admits and nothing else reports. */
export function claimFindings(
  change: Change,
  judged: readonly (CheckJudgement & { check: RequiredCheck })[],
  claims: Claims,
  ci: ((wanted: CiEntry) => CiOutcome) | null,
): Finding[] {
  const findings: Finding[] = [];
  const reported = new Set(
    judged
      .filter(({ kind }) => kind !== "ci")
      .flatMap(({ check }) =>
        wantedCommands(change, check.definition).flatMap((command) => claims.forCommand(command)),
      ),
  );
  for (const [id, definition] of Object.entries(change.registry.checks ?? {})) {
    if (definition.ci === undefined || !ci || claims.all.length === 0) continue;
    // A claim that is stale, or older than a merge of the base, is about other code, so CI cannot contradict it.
    const about = claims
      .about(id, wantedCommands(change, definition))
      .filter(({ binding, predatesMerge }) => binding !== "stale" && !predatesMerge);
    const { passed, failure } = ci(definition.ci);
    const admitted = about.find((claim) => !isPass(claim));
    const claim = admitted ?? about[0];
    const inCi = admitted ? passed && "it passed" : failure;
    if (!claim || !inCi) continue;
    reported.add(claim);
    const message = `The receipt says that ${quote(id)} ${admitted ? "failed" : "passed"}, but in CI ${inCi}.`;
    findings.push(finding("receipt/contradicted", message, { path: claim.path, line: claim.line() }));
  }
  for (const claim of claims.all) {
    if (isPass(claim) || claim.binding === "stale" || claim.admitsFailure || reported.has(claim)) continue;
    findings.push(
      finding(
        "receipt/failed-command",
        `The receipt says that ${quote(claim.command)} exited with ${claim.exit_code}.`,
        { path: claim.path, line: claim.line() },
      ),
    );
  }
  return findings;
}
