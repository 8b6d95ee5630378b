import { byText, quote, quoteSome } from "../base/text.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import { conditionsOf, labelsFor } from "../policy/conditions.ts";
import type { Requirements } from "../policy/requirements.ts";

/** One blocker for each rule that says `block`. */
export function blockFindings({ snapshot }: Change, { rules }: Requirements): Finding[] {
  return rules.flatMap(({ rule, paths }) => {
    if (rule.block === undefined) return [];
    const labels = labelsFor(rule, snapshot.pull);
    const { lines_over: lines, files_over: files, agent } = conditionsOf(rule);
    const causes = [
      labels.length > 0 && `has the label ${quoteSome(labels.map(({ name }) => name))}`,
      agent && "is agent-written",
      lines !== undefined && `changes more than ${lines} lines`,
      files !== undefined && `changes more than ${files} files`,
      rule.paths.join() !== "**" && `changes ${quoteSome(paths)}`,
    ].filter(Boolean);
    const asker = rule.name === undefined ? "A rule" : `The rule ${quote(rule.name)}`;
    const message = `${asker} says ${quote(rule.block, 500)}${causes.length > 0 ? `, since the PR ${causes.join(" and ")}` : ""}.`;
    // A label comes without a push, so an earlier waiver must not cover it.
    const since = labels
      .map((label) => label.since)
      .sort(byText)
      .at(-1);
    return finding(
      "rule/blocked",
      message,
      since === undefined ? {} : { since, fix: "Whoever holds it removes the label when it may go ahead." },
    );
  });
}
