import { quote, quoteSome, sameLogin } from "../base/text.ts";
import { approvalsNeeded, isApproved, type Checklist } from "../gate/verdict.ts";
import type { Approvals, Approvers } from "../generated/report.ts";

export interface ApprovalLine {
  kind: "exempt" | "counted" | "waived" | "refused" | "needed" | "owned" | "stuck" | "hint";
  message: string;
}

const OWNER_ROLES = { opened: "opened this PR", asked: "asked for this PR", pushed: "pushed to this PR" };

const either = (logins: readonly string[]): string => logins.map((login) => quote(login)).join(" or ");
const as = (kind: ApprovalLine["kind"], messages: string[]): ApprovalLine[] =>
  messages.map((message) => ({ kind, message }));

/** Who has spoken, who still must, and the way out where nobody can. */
export function approvalLines(report: Checklist): ApprovalLine[] {
  const { approvals, waivers, verdict, checks } = report;
  if (verdict === "error" && checks.length === 0) return [];
  return [
    ...as(
      "exempt",
      approvals.exempt === undefined ? [] : [`Exempt from the usual approvals as ${quote(approvals.exempt)}.`],
    ),
    ...as("counted", approvals.counted.map(describeApproval)),
    ...as(
      "waived",
      waivers.map(({ login, target, reason }) => `${quote(login)} waived ${quote(target)}: ${quote(reason, 500)}`),
    ),
    ...as(
      "refused",
      approvals.not_counted.map(({ login, reason }) => `${quote(login)} is not counted: ${reason}.`),
    ),
    ...(isApproved(approvals) ? [] : [...needed(report), ...waysOut(report)]),
  ];
}

function describeApproval({ login, via, commit, carried_over, self, pushed }: Approvals["counted"][number]): string {
  const how = via === "promote" ? "promoted it by comment" : "approved";
  const carried = carried_over ? ` ${quote(commit.slice(0, 7))}, whose change is identical` : "";
  const warning = self
    ? " This is a self-promotion: an agent holding that account's token could have written the comment."
    : "";
  return `${quote(login)} ${how}${carried}${pushed ? ", and also pushed to this PR" : ""}.${warning}`;
}

function needed({ approvals, approvers }: Checklist): ApprovalLine[] {
  const ownedBy = new Map(approvals.owned?.map((entry) => [entry.owners.join(), entry]));
  const lists = approvals.missing_approvers.map((named, index) => {
    const able = approvers?.lists[index]?.able ?? [];
    return { names: able.length > 0 ? able : named, owned: ownedBy.get(named.join()) };
  });
  const ofOwners = lists.flatMap(({ names, owned }) =>
    owned ? `Needs ${either(names)}, as code owner of ${quoteSome(owned.paths, 2, owned.path_count)}.` : [],
  );
  const ofRules = lists.flatMap(({ names, owned }) => (owned ? [] : [names]));
  const what = approvalsNeeded({ ...approvals, missing_approvers: ofRules }, (login) => quote(login));
  const because = approvals.reasons.length > 0 ? `, since ${approvals.reasons.join(" and ")}` : "";
  // An owner's approval also counts towards the number.
  const ownersSuffice =
    ofOwners.length > 0 && ofRules.length === 0 && approvals.required - approvals.counted.length <= 1;
  if (!approvers || lists.length > 0)
    return [...as("needed", ownersSuffice ? [] : [`Needs ${what}${because}.`]), ...as("owned", ofOwners)];
  // That nobody approves their own PR goes without saying. That asking for it counts as much does not.
  const except = (["asked", "pushed"] as const).map((role) => {
    const barred = approvers.owners
      .filter(({ why, may_promote }) => why === role && !may_promote)
      .map(({ login }) => login)
      .filter((login) => !approvals.not_counted.some((refused) => refused.login === login));
    return barred.length > 0 ? ` Not from ${either(barred)}, who ${OWNER_ROLES[role]}.` : "";
  });
  return as("needed", [`Needs ${what} from someone with write access${because}.${except.join("")}`]);
}

function waysOut({ approvals, approvers, change, pull_request: pull, registry }: Checklist): ApprovalLine[] {
  if (!approvers || !pull) return [];
  const { owners, lists } = approvers;
  const where = registry.source === "default-branch" ? "the default branch" : quote(change.base);
  const promoters = owners
    .filter(({ login, may_promote }) => may_promote && !approvals.counted.some((each) => each.login === login))
    .map(({ login }) => login);
  // Who else has write access is not known, but a repository under a person's own name often has nobody else.
  const account = pull.repository_url.split("/").at(-2)?.toLowerCase();
  const alone = owners.find(
    ({ login, why, may_promote }) => login.toLowerCase() === account && why !== "pushed" && !may_promote,
  );
  return [
    ...as(
      "stuck",
      lists.flatMap(({ able, unable }) => {
        const isOwned = approvals.owned?.some((entry) => entry.owners.join() === unable.join());
        return able.length > 0
          ? []
          : nobodyCan(unable, owners, where, isOwned ? "`CODEOWNERS`" : "the rule's `approvers`");
      }),
    ),
    ...as("hint", [
      ...(promoters.length > 0
        ? [`${either(promoters)} may promote their own PR with the comment ${quote(`/promote ${change.head_sha}`)}.`]
        : []),
      ...(alone && lists.length === 0 && approvals.counted.length === 0
        ? [
            `If ${quote(alone.login)} works alone here, list them under \`self_promotion\` in ${quote(registry.path)} on ${where}.`,
          ]
        : []),
    ]),
  ];
}

function nobodyCan(named: readonly string[], owners: Approvers["owners"], where: string, list: string): string {
  const ownerOf = (name: string): Approvers["owners"][number] | undefined =>
    owners.find(({ login }) => sameLogin(login, name));
  const reasons = named.map((name) => {
    const owner = ownerOf(name);
    return `${quote(name)} ${owner ? OWNER_ROLES[owner.why] : "is not a person with write access"}`;
  });
  const own = named.filter((name) => (ownerOf(name)?.why ?? "pushed") !== "pushed");
  const promotion =
    own.length > 0 ? `, or list ${either(own)} under \`self_promotion\` so that they can \`/promote\`` : "";
  return `Nobody can give that approval: ${reasons.join(", and ")}. On ${where}, add another person to ${list}${promotion}. Or merge through a ruleset's bypass.`;
}
