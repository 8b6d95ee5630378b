import { quote } from "../../base/text.ts";
import { acceptanceChecks, Claims, wantedCommands } from "../../evidence/claims.ts";
import type { Evidence } from "../../evidence/gather.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import type { CheckOutcome } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import { kindsOf, type CheckDefinition, type CheckKind } from "../../policy/parse.ts";
import { checksOfQueue, type RequiredCheck } from "../../policy/requirements.ts";
import { ciOutcome, judgeCi } from "./ci.ts";
import { claimFindings, judgeAcceptance, judgeRun, summaryOf } from "./commands.ts";
import { judgeChanged, judgeParse } from "./files.ts";
import { outcomeOf, type CheckJudgement } from "./judgement.ts";
import { judgeOtherCi } from "./other-ci.ts";
import { ciOf, type PullCi } from "./pull-ci.ts";

export interface CheckResults {
  checks: CheckOutcome[];
  /** One for each name, where CI that no rule names is required. */
  otherChecks: CheckOutcome[];
  /** No CI ran on the PR, and none is due. */
  noneRan: boolean;
  findings: Finding[];
}

/** Says where each required check stands, and what the receipt claims about it. */
export function judgeChecks(change: Change, evidence: Evidence): CheckResults {
  const claims = new Claims(evidence);
  const ci = ciOf(change);
  const own = evidence.requirements.checks;
  const required = [...own, ...checksOfQueue(change, own)];
  const judged = [
    ...required.map((check) => ({
      check,
      ...judgeCheck(kindsOf(check.definition)[0], { change, evidence, check, ci, claims }),
    })),
    ...acceptanceChecks(evidence).map((check) => ({
      check,
      ...judgeAcceptance(change, check, claims),
    })),
  ];
  const checks = judged.map(({ check, ...judgement }) =>
    outcomeOf(check, judgement, summaryOf(claims.about(check.id, wantedCommands(change, check.definition)))),
  );
  const other = ci && judgeOtherCi(change.registry, required, ci);
  return {
    checks,
    otherChecks: other?.outcomes ?? [],
    noneRan: other?.noneRan ?? false,
    findings: [
      ...judged.flatMap(({ findings }) => findings),
      ...(other?.findings ?? []),
      ...claimFindings(change, judged, claims, ci && ((wanted) => ciOutcome(wanted, ci))),
    ],
  };
}

interface Inquiry {
  change: Change;
  evidence: Evidence;
  check: RequiredCheck;
  ci: PullCi | null;
  claims: Claims;
}

/** A new key of a check is a type error here until it has a judge. */
const JUDGES: {
  [Kind in CheckKind]: (wanted: NonNullable<CheckDefinition[Kind]>, inquiry: Inquiry) => CheckJudgement;
} = {
  ci: (wanted, { check, ci }) => judgeCi(check.id, wanted, ci),
  run: (command, { change, evidence, check, claims }) => judgeRun(change, evidence, check, command, claims),
  parse: (syntax, { change, check }) => judgeParse(change, check, syntax),
  changed: (globs, { change, check }) => judgeChanged(change, check.id, [globs].flat()),
  manual: (statement, { check }) => ({
    kind: "manual",
    state: "manual",
    detail: "a human confirms it",
    findings: [finding("check/manual", `Confirm: ${quote(statement, 500)}.`, { check: check.id })],
  }),
};

function judgeCheck<Kind extends CheckKind>(kind: Kind | undefined, inquiry: Inquiry): CheckJudgement {
  const wanted = kind && inquiry.check.definition[kind];
  if (kind === undefined || wanted === undefined) throw new Error(`The check ${inquiry.check.id} is of no kind.`);
  return JUDGES[kind](wanted, inquiry);
}
