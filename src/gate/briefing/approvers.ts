import { sameLogin } from "../../base/text.ts";
import type { Approvals, Approvers } from "../../generated/report.ts";
import type { Change } from "../../policy/change.ts";
import { keyOf } from "../../snapshot/reads.ts";

/** Who can give the approvals that are missing, as far as can be told without asking GitHub anything more. */
export function approversOf({ snapshot: { pull, reads }, registry }: Change, approvals: Approvals): Approvers | null {
  if (!pull) return null;
  const involved = [
    ...(pull.author?.isPerson ? [{ login: pull.author.login, why: "opened" as const }] : []),
    ...pull.requesters.map((login) => ({ login, why: "asked" as const })),
    ...((registry.approvals_by_pushers === false && pull.pushers) || []).map((login) => ({
      login,
      why: "pushed" as const,
    })),
  ];
  const owners = involved
    .filter((one) => involved.find(({ login }) => sameLogin(login, one.login)) === one)
    .map((owner) => ({
      ...owner,
      may_promote: owner.why !== "pushed" && !!registry.self_promotion?.some((login) => sameLogin(login, owner.login)),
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
