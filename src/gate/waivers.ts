import { unique } from "../base/collections.ts";
import { quote, shorten } from "../base/text.ts";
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
    const [target, sha = "", ...words] = [command.words.slice(0, position).join(" "), ...command.words.slice(position)];
    // A waiver for an earlier head is history, not a mistake.
    if (COMMIT.test(sha) && !head.startsWith(sha.toLowerCase())) continue;
    const login = command.comment.author?.login ?? "ghost";
    const isBlocker = (each: Finding): boolean =>
      each.severity === "block" && mayBeWaived(each.code) && (each.code === target || each.check === target);
    const ids = unique([
      ...findings.filter(isBlocker).flatMap(({ check }) => check ?? []),
      ...checks
        .filter(({ id, state, waived_by }) => id === target && state === "pending" && !waived_by)
        .map(({ id }) => id),
    ]);

    let reason: string | undefined;
    if (definitionOf(target) && !mayBeWaived(target)) reason = "such findings cannot be waived";
    else if (!definitionOf(target) && !checks.some(({ id }) => id === target))
      reason = "it names no finding code or required check";
    else if (ids.length === 0 && !findings.some(isBlocker)) continue;
    // CI results change without a push, so a code could come to cover a failure that its waiver never saw.
    else if (target === "check/other-failed" || (target === "check/failed" && checks.length > 1))
      reason = `it must name one check, such as ${quote(ids[0] ?? "")}`;
    else if (words.length === 0) reason = "it gives no reason";
    const refusal = reason ? { reason } : authority.refuseCommand(command, sha);
    if (refusal) {
      const message = `The \`/waive\` of ${quote(target)} by ${quote(login)} was not followed: ${refusal.reason}.`;
      notes.push(finding(refusal.unknown ? "approval/unverifiable" : "approval/command-ignored", message));
      continue;
    }
    findings = findings.map((each) => (isBlocker(each) ? { ...each, severity: "attention", waived_by: login } : each));
    checks = checks.map((check) => (ids.includes(check.id) ? { ...check, waived_by: login } : check));
    waivers.push({ login, target, reason: shorten(words.join(" "), 500) });
  }
  return { findings: [...findings, ...notes], checks, waivers };
}
