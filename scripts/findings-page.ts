import { definitionOf, findingCodes, mayBeWaived } from "../src/findings/finding.ts";
import { groupBy } from "../src/base/collections.ts";

const INTRODUCTION = `# Finding codes

<!-- \`npm run docs\` writes this page from src/findings/codes/. -->

A \`block\` finding makes the verdict \`blocked\`, an \`attention\` finding is for the reviewer to judge, and a \`note\` is
folded away. The registry can [change a severity or ignore advice](registry.md#severity-and-ignore). The marks mean:

- **error**: the gate could not decide, so the verdict is \`error\`.
- **fixed**: the registry cannot change its severity.
- **advice**: it rests on a heuristic, and can never block.
- **needs approval**: a human must approve, even under \`approvals: 0\`.
- **no waiver**: [\`/waive\`](promotion.md#comments) cannot set it aside.

[\`doctor\`](setup.md#doctor) has codes of its own.
`;

export function findingsPage(): string {
  const families = [...groupBy(findingCodes, (code) => code.split("/")[0])].map(([family, codes]) => {
    const rows = codes.map((code) => {
      const { severity, about = "", fix = "", undecided, fixed, advisory, needsApproval } = definitionOf(code) ?? {};
      const marks = [
        undecided ? "error" : severity,
        fixed && !undecided && "fixed",
        advisory && "advice",
        needsApproval && "needs approval",
        severity === "block" && !mayBeWaived(code) && "no waiver",
      ];
      const cells = [`\`${code}\``, marks.filter(Boolean).join(", "), about, fix];
      return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
    });
    return [
      `## ${family}`,
      "",
      "| Code | Severity | Raised when | Fix |",
      "| --- | --- | --- | --- |",
      ...rows,
      "",
    ].join("\n");
  });
  return [INTRODUCTION, ...families].join("\n");
}
