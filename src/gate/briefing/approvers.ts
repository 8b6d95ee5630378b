import { sameLogin } from "../../base/text.ts";
import type { Approvals, Approvers } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import { keyOf } from "../../snapshot/reads.ts";

/** Who can give the approvals that are missing, as far as can be told without asking GitHub anything more. */
export function approversOf({ snapshot: { pull, reads }, registry }: Change, approvals: Approvals): Approvers | null {
  if (!pull) return null;
  const owners = [
    ...(pull.author?.isPerson ? [{ login: pull.author.login, why: "opened" as const }] : []),
    ...pull.requesters
      .filter((login) => !sameLogin(login, pull.author?.login))
      .map((login) => ({ login, why: "asked" as const })),
  ].map((owner) => ({
    ...owner,
    may_promote: registry.self_promotion?.some((login) => sameLogin(login, owner.login)) ?? false,
  }));

  const isAble = (name: string): boolean => {
    const owner = owners.find(({ login }) => sameLogin(login, name));
    const login = approvals.not_counted.find((each) => sameLogin(each.login, name))?.login;
    const permission = login === undefined ? undefined : reads[keyOf({ kind: "permission", login })];
    const isOutsider = permission?.state === "text" && !["admin", "write"].includes(permission.text);
    return (owner?.may_promote ?? true) && !isOutsider && !name.endsWith("[bot]");
  };
  return {
    owners,
    lists: approvals.missing_approvers.map((named) => ({
      able: named.filter(isAble),
      unable: named.filter((name) => !isAble(name)),
    })),
  };
}
