import { byText, count, quote, quoteSome } from "../base/text.ts";
import { finding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import { conditionsOf, countedSizeOf, coversEveryPath, labelsFor } from "../policy/conditions.ts";
import type { Requirements } from "../policy/requirements.ts";

/** One blocker for each rule that says `block`. */
export function blockFindings(change: Change, { rules }: Requirements): Finding[] {
  const { base: trunk, pull } = change.snapshot;
  return rules.flatMap(({ rule, paths }) => {
    if (rule.block === undefined) return [];
    const labels = labelsFor(rule, pull);
    const { lines_over: lines, files_over: files, agent, base, authors } = conditionsOf(rule);
    const size = countedSizeOf(change, paths);
    const causes = [
      labels.length > 0 && `has the label ${quoteSome(labels.map(({ name }) => name))}`,
      agent && "is agent-written",
      authors && `is by ${quote(pull?.author?.login ?? "")}`,
      base && `is for ${quote(trunk.ref)}`,
      lines !== undefined &&
        (size.lines > lines
          ? `changes ${count(size.lines, "line")} (over ${lines})`
          : `may change over ${count(lines, "line")} (those of ${quoteSome(size.uncounted)} cannot be counted)`),
      files !== undefined && `changes ${count(size.files, "file")} (over ${files})`,
      !coversEveryPath(rule) && `changes ${quoteSome(paths)}`,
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
