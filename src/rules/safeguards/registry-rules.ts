// Rules add up, so one can be split, merged, renamed or moved with no loss. What matters is whether each thing that
// a rule demanded of each of its globs is still demanded by some rule.
import { groupBy } from "../../base/collections.ts";
import { limits } from "../../base/limits.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import { conditionsOf, type Conditions } from "../../policy/conditions.ts";
import type { RegistryFile, RuleDefinition } from "../../policy/parse.ts";
import { RISKS } from "../../policy/requirements.ts";
import { about, listed, notIn } from "./wording.ts";

const MOST_COMPARISONS = 200_000;

interface Demand {
  name: string;
  isMadeBy: (rule: RuleDefinition) => boolean;
}

export function loosenedRules(before: RegistryFile, after: RegistryFile): string[] {
  // An exemption sets the usual approvals aside, and leaves a rule's standing.
  const rules = [...(after.rules ?? []), ...(after.exempt ? [] : [{ paths: ["**"], approvals: after.approvals ?? 1 }])];
  const kept = new Set(rules.map((rule) => JSON.stringify(rule)));
  const edited = (before.rules ?? []).filter((rule) => !kept.has(JSON.stringify(rule)));
  const size = edited.reduce((sum, rule) => sum + rule.paths.length * demandsOf(rule).length, 0);
  if (size * rules.length > MOST_COMPARISONS) return [`${count(edited.length, "rule")} changed, too many to compare`];

  const reaches = rules.map((rule) => ({ rule, globs: new Set(rule.paths) }));
  return edited.flatMap((old) => {
    const exemptions = new Map(rules.map((rule) => [rule, newExemptions(old, rule)]));
    const losses = old.paths
      .filter((glob) => !glob.startsWith("!"))
      .flatMap((glob) => {
        const covering = reaches.filter(({ globs }) => coversGlob(globs, glob)).map(({ rule }) => rule);
        return demandsOf(old).flatMap(({ name, isMadeBy }) => {
          const gaps = covering.filter(isMadeBy).map((rule) => exemptions.get(rule) ?? []);
          if (gaps.some((gap) => gap.length === 0)) return [];
          return [{ glob, name, where: gaps[0] ? ` for ${gaps[0].join(" or ")}` : "" }];
        });
      });
    const perGlob = [...groupBy(losses, ({ glob, where }) => `${glob}\0${where}`).values()].map((group) => ({
      glob: group[0]?.glob ?? "",
      loss: `no longer needs ${listed(group.map(({ name }) => name))}${group[0]?.where ?? ""}`,
    }));
    return [...groupBy(perGlob, ({ loss }) => loss)].map(
      ([loss, group]) => `a change to ${quoteSome(group.map(({ glob }) => glob))} ${loss}`,
    );
  });
}

export function demandsOf({
  require = [],
  evidence = [],
  risk = "low",
  approvals = 0,
  approvers,
  block,
}: RuleDefinition): Demand[] {
  const demands: Demand[] = [
    ...require.map((id): Demand => ({ name: quote(id), isMadeBy: (rule) => rule.require?.includes(id) ?? false })),
    ...evidence.map((kind): Demand => ({
      name: `the ${kind}`,
      isMadeBy: (rule) => rule.evidence?.includes(kind) ?? false,
    })),
  ];
  if (risk !== "low") {
    const isMadeBy: Demand["isMadeBy"] = (rule) => RISKS.indexOf(rule.risk ?? "low") >= RISKS.indexOf(risk);
    demands.push({ name: `handling as ${risk} risk`, isMadeBy });
  }
  if (approvals > 0)
    demands.push({ name: count(approvals, "approval"), isMadeBy: (rule) => (rule.approvals ?? 0) >= approvals });
  if (block !== undefined)
    demands.push({ name: "a waiver of its block", isMadeBy: (rule) => rule.block !== undefined });
  if (approvers) {
    demands.push({
      name: `an approval from ${approvers.length > 1 ? "one of " : ""}${quoteSome(approvers)}`,
      isMadeBy: (rule) => rule.approvers !== undefined && notIn(rule.approvers, approvers).length === 0,
    });
  }
  return demands;
}

/** Whom and what `rule` leaves out that `old` did not. */
function newExemptions(old: RuleDefinition, rule: RuleDefinition): string[] {
  const excluded = notIn(rule.paths, old.paths).flatMap((glob) => (glob.startsWith("!") ? [glob.slice(1)] : []));
  return [
    ...about(excluded, (globs) => quoteSome(globs)),
    ...narrowedConditions(old, rule),
    ...about(notIn(rule.except_authors, old.except_authors), (logins) => `PRs by ${quoteSome(logins)}`),
  ];
}

function narrowedConditions(old: RuleDefinition, rule: RuleDefinition): string[] {
  const [was, is] = [conditionsOf(old), conditionsOf(rule)];
  const among = (key: "base" | "labels" | "authors", others: string): string[] => {
    const now = is[key];
    return now && (!was[key] || notIn(was[key], now).length > 0) ? [`PRs ${others} ${quoteSome(now)}`] : [];
  };
  // A size is counted over the rule's own paths, so fewer paths raise the limit too.
  const isSplit = old.paths.some((glob) => !glob.startsWith("!") && !coversGlob(new Set(rule.paths), glob));
  const sized = (key: "lines_over" | "files_over", noun: string): string[] => {
    const now = is[key];
    return now !== undefined && (isSplit || now > (was[key] ?? -1)) ? [`changes of up to ${count(now, noun)}`] : [];
  };
  const narrowed: Record<keyof Conditions, string[]> = {
    agent: is.agent && !was.agent ? ["PRs by people"] : [],
    base: among("base", "into other branches than"),
    labels: among("labels", "without the label"),
    authors: among("authors", "by others than"),
    lines_over: sized("lines_over", "line"),
    files_over: sized("files_over", "file"),
  };
  return Object.values(narrowed).flat();
}

/** True only where the form of the globs shows it: the same glob, a folder above it, or its file pattern at any depth. */
export function coversGlob(globs: ReadonlySet<string>, glob: string): boolean {
  if (glob.length > limits.globLength) return globs.has(glob);
  const parts = glob.split("/");
  const last = parts.at(-1) ?? "";
  const endings = ["**", "**/*", `**/${last}`, ...(/\.\w+$/.exec(last) ?? []).map((extension) => `**/*${extension}`)];
  let folder = "";
  for (const part of parts) {
    if (endings.some((ending) => globs.has(folder + ending))) return true;
    folder += `${part}/`;
    if (globs.has(folder) || globs.has(folder.slice(0, -1))) return true;
  }
  return globs.has(`${folder}**`);
}
