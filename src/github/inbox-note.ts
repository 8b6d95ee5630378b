import { jsonRecord, stringsIn } from "../base/json.ts";
import { audienceOf } from "../gate/briefing/audience.ts";
import type { Checklist } from "../gate/verdict.ts";
import { RISKS } from "../policy/requirements.ts";

/** What `queue` shows of a PR and only a judgement can tell. It travels in the check run's text, and decides nothing. */
export interface InboxNote {
  number: number;
  risk: Checklist["risk"];
  to_judge: number;
  /** Who has approved, or cannot. */
  not_for: string[];
  /** The people and teams from whom a rule still needs an approval, and whether only theirs would help. */
  named: string[];
  only_named: boolean;
  /** Who reviewed an earlier commit. */
  earlier: string[];
}

const MARKER = "<!-- review-gate:inbox ";

export function inboxText({ pull_request: pull, risk, findings, approvals, approvers, since }: Checklist): string {
  const note: InboxNote = {
    number: pull?.number ?? 0,
    risk,
    to_judge: findings.filter((each) => each.severity === "attention" && audienceOf(each) === "reviewer").length,
    not_for: [...approvals.counted, ...(approvers?.owners.filter(({ may_promote }) => !may_promote) ?? [])].map(
      ({ login }) => login,
    ),
    named: approvals.missing_approvers.flat(),
    only_named: approvals.missing_approvers.length > 0 && approvals.required - approvals.counted.length <= 1,
    earlier: since.flatMap(({ reviewers }) => reviewers),
  };
  const json = JSON.stringify(note).replaceAll(">", "\\u003e");
  return `\`review-gate queue --mine\` lists the pull requests that wait for you.\n\n${MARKER}${json} -->`;
}

export function readInboxText(text: string): InboxNote | undefined {
  const said = jsonRecord(text.split(MARKER)[1]?.split(" -->")[0] ?? "");
  const risk = RISKS.find((each) => each === said?.risk);
  if (!said || !risk || typeof said.number !== "number" || typeof said.to_judge !== "number") return undefined;
  return {
    number: said.number,
    risk,
    to_judge: said.to_judge,
    not_for: stringsIn(said.not_for),
    named: stringsIn(said.named),
    only_named: said.only_named === true,
    earlier: stringsIn(said.earlier),
  };
}
