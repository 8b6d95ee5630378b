import { unique } from "../base/collections.ts";
import { quote, shorten } from "../base/text.ts";
import { MISSING } from "../evidence/findings.ts";
import { definitionOf, finding, mayBeWaived, type Finding } from "../findings/finding.ts";
import type { CheckOutcome, Report } from "../generated/report.ts";
import type { PullFacts } from "../snapshot/types.ts";
import { commentCommandsOf, type Authority } from "./authority.ts";

export interface Waived {
  findings: Finding[];
  checks: CheckOutcome[];
  waivers: Report["waivers"];
}

const COMMIT = /^[0-9a-f]{12,}$/i;

/** Sets aside what each valid `/waive` for this head names. A waived blocker stays on the checklist, for attention. */
export function applyWaivers(
  pull: PullFacts,
  head: string,
  authority: Authority,
  before: Omit<Waived, "waivers">,
): Waived {
  let { findings, checks } = before;
  const waivers: Waived["waivers"] = [];
  const notes: Finding[] = [];

  for (const command of commentCommandsOf(pull).filter(({ name }) => name === "waive")) {
    // A CI job's name may hold spaces, so the target runs up to the commit.
    const position = Math.max(
      1,
      command.words.findIndex((word) => COMMIT.test(word)),
    );
    const [named, sha = "", ...words] = [command.words.slice(0, position).join(" "), ...command.words.slice(position)];
    // A waiver for an earlier head is history, not a mistake.
    if (COMMIT.test(sha) && !head.startsWith(sha.toLowerCase())) continue;
    const login = command.comment.author?.login ?? "ghost";
    const wasThere = ({ since }: Finding): boolean =>
      since === undefined || Date.parse(since) < Date.parse(command.comment.createdAt);

    for (const target of targetsOf(named, checks)) {
      const { blockers, ids, objection } = reachOf(target, findings.filter(wasThere), checks);
      if (!objection && ids.length + blockers.length === 0) continue;
      const reason = objection ?? (words.length === 0 ? "it gives no reason" : undefined);
      const refusal = reason ? { reason } : authority.refuseCommand(command, sha);
      if (refusal) {
        const message = `The \`/waive\` of ${quote(target)} by ${quote(login)} was not followed: ${refusal.reason}.`;
        notes.push(finding(refusal.unknown ? "approval/unverifiable" : "approval/command-ignored", message));
        continue;
      }
      findings = findings.map((each) =>
        blockers.includes(each) ? { ...each, severity: "attention", waived_by: login } : each,
      );
      checks = checks.map((check) => (ids.includes(check.id) ? { ...check, waived_by: login } : check));
      waivers.push({ login, target, reason: shorten(words.join(" "), 500) });
    }
  }
  return { findings: [...findings, ...notes], checks, waivers };
}

/** One comment may name several codes and checks. A name that holds spaces is set off by commas, or stands alone. */
function targetsOf(named: string, checks: readonly CheckOutcome[]): string[] {
  const isKnown = (name: string): boolean => Boolean(definitionOf(name)) || checks.some(({ id }) => id === name);
  const readings = [[named], named.split(/\s*,\s*/), named.split(/[\s,]+/)].map((names) => names.filter(Boolean));
  return unique(readings.find((names) => names.length > 0 && names.every(isKnown)) ?? [named]);
}

/** The blockers and the checks that a waiver of this code or check sets aside, or why it cannot. */
function reachOf(
  target: string,
  findings: readonly Finding[],
  checks: readonly CheckOutcome[],
): { blockers: Finding[]; ids: string[]; objection?: string } {
  const refuse = (objection: string): ReturnType<typeof reachOf> => ({ blockers: [], ids: [], objection });
  if (definitionOf(target) && !mayBeWaived(target)) return refuse("such findings cannot be waived");
  if (!definitionOf(target) && !checks.some(({ id }) => id === target))
    return refuse("it names no finding code or required check");

  const named = findings.filter(
    ({ severity, code, check }) => severity === "block" && mayBeWaived(code) && (code === target || check === target),
  );
  // CI results change without a push, so a code could come to cover a failure that its waiver never saw.
  const isWide = target === "check/other-failed" || (target === "check/failed" && checks.length > 1);
  const isSettled = ({ check }: Finding): boolean => checks.some(({ id, kind }) => id === check && kind !== "ci");
  const blockers = isWide ? named.filter((each) => target === "check/failed" && isSettled(each)) : named;
  if (blockers.length === 0 && named.length > 0)
    return refuse(`it must name one check, such as ${quote(named[0]?.check ?? "")}`);

  // A check that fails for want of a receipt has no blocker but the missing receipt.
  const coversReceipt = blockers.some(({ code }) => code === MISSING.receipt);
  const unblocked = checks.filter(({ id, state, waived_by }) => {
    const awaitsReceipt = state === "failed" && !findings.some(({ check }) => check === id);
    return !waived_by && (awaitsReceipt ? coversReceipt || id === target : state === "pending" && id === target);
  });
  return { blockers, ids: unique([...blockers.flatMap(({ check }) => check ?? []), ...unblocked.map(({ id }) => id)]) };
}
