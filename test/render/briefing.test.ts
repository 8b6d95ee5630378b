import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { finding } from "../../src/findings/finding.ts";
import { hasSomethingToSay, renderMarkdown } from "../../src/render/markdown.ts";
import { paintFor } from "../../src/render/paint.ts";
import { renderText } from "../../src/render/text.ts";
import { changeParts, pathsThatDiffer } from "../../src/snapshot/parts.ts";
import type { PullFacts } from "../../src/snapshot/types.ts";
import { changeSnapshot, judge, pullFacts, receipt, registryFile } from "../support/gate.ts";
import type { Files } from "../support/repo.ts";

const code = { "src/a.ts": "export const a = 1;\n" };
const unfolded = (markdown: string) => markdown.replace(/<details>[^]*?<\/details>/g, "");

function reviewed({ summary = "Signs in.", weaknesses = "None.", questions = "N/A" }) {
  const text = `## Summary\n\n${summary}\n\n## Files changed\n\n- \`src/a.ts\`\n\n## Commands\n\nnpm test\n\n## Known weaknesses\n\n${weaknesses}\n\n## Human review checklist\n\n${questions}\n`;
  return judge({ x: "" }, { ...code, ".review-gate/w/review.md": text }, undefined, { pull: pullFacts() });
}

describe("the author's words", () => {
  test("are shown as claims, with a link to the review", async () => {
    const report = await reviewed({
      weaknesses: "- The token's **signature** is\n  not verified in `a_b*c`.\n  - Nor its [expiry](http://e.test).",
      questions: "- [ ] Is *that* acceptable?\n\nIt was so before.\n\nCo-authored-by: A <a@e.test>",
    });
    const weakness = "The token's signature is not verified in `a_b*c`. • Nor its expiry.";
    expect(report.author_says).toEqual([
      {
        path: ".review-gate/w/review.md",
        summary: ["Signs in."],
        weaknesses: [weakness],
        questions: ["Is that acceptable?"],
        other: [{ heading: "Note", text: "It was so before." }],
      },
    ]);
    const markdown = unfolded(renderMarkdown(report));
    expect(markdown).toContain(
      `a claim, in [\`review.md\`](https://github.example/o/r/blob/${report.change.head_sha}/`,
    );
    for (const shown of [markdown, renderText(report, paintFor(false))]) expect(shown).toContain(weakness);
  });

  test.each([
    "None.",
    "- None known",
    "_N/A_",
    "No known weaknesses.",
    "- [ ] Nothing to check",
    "There are none so far.",
  ])("take no room for %j", async (weaknesses) =>
    expect(renderMarkdown(await reviewed({ weaknesses }))).not.toContain("Weakness"),
  );

  test.each(["None of it is tested.", "No tests.", "Not reviewed on Windows", "署名は未検証です"])(
    "keep %j",
    async (said) => expect((await reviewed({ weaknesses: said })).author_says[0]?.weaknesses).toEqual([said]),
  );

  test("stay text", async () => {
    const nasty = "@team #12 <img src=x> </details> ![a](http://e.test) http://e.test ``` ##[error] $a$";
    const report = await reviewed({ summary: `\\# ${nasty}`, weaknesses: `- ${nasty}\n\n\`\`\`\n::error::x\n\`\`\`` });
    const html = new MarkdownIt({ html: true, linkify: true }).render(renderMarkdown(report));
    expect(html.replace(/<code>.*?<\/code>/g, "")).not.toMatch(/<img|@team|#12|<h1|href="http:/);
    expect(html.match(/<\/details>/g)?.length).toBe(html.match(/<details>/g)?.length);
    expect(renderText(report, paintFor(false))).not.toMatch(/^\s*::|##\[/m);
  });

  test("are folded when long, and bury neither a question nor the approval", async () => {
    const report = await reviewed({
      summary: "It does a great deal. ".repeat(300),
      weaknesses: Array.from({ length: 300 }, (_, n) => `- Doubt ${n}: ${"very ".repeat(60)}real.`).join("\n"),
      questions: "- [ ] Is it safe?",
    });
    const markdown = renderMarkdown(report, { maxBytes: 64_000 });
    expect(unfolded(markdown)).toMatch(/Doubt 0[^]*Is it safe\?[^]*Needs 1 approval/);
    expect(unfolded(markdown).length).toBeLessThan(2000);
    expect(markdown).toContain("Doubt 20");
  });

  test("in a description that is no review are repeated only where they are doubts", async () => {
    const body = "## Summary\nAdds a.\n## Checklist\n- [x] I read the guide\n## Limitations\nSlow.\n";
    const saysOf = async (assumeAgent: boolean) =>
      (await judge({ x: "" }, code, undefined, { body, assumeAgent })).author_says;
    expect(await saysOf(true)).toEqual([{ path: null, summary: [], weaknesses: ["Slow."], questions: [], other: [] }]);
    expect(await saysOf(false)).toEqual([]);
  });

  test("include a receipt's message", async () => {
    const report = await judge({ x: "" }, code, (digest) => ({
      ".review-gate/w/receipt.json": receipt({ change_digest: digest, message: "Deploy the worker first." }),
    }));
    expect(renderMarkdown(report)).toContain("Deploy the worker first.");
  });
});

test.each(["pass", "escalate"])("an assessment's open finding is shown once under %s", async (verdict) => {
  const findings = [
    { severity: "medium", message: "The retry has no jitter", path: "src/a.ts", line: 1 },
    { severity: "high", message: "It leaked", status: "resolved" },
  ];
  const assess = (change_digest: string) => ({
    ".review-gate/w/assessment.json": JSON.stringify({ version: 1, verdict, change_digest, findings }),
  });
  const markdown = renderMarkdown(await judge({ x: "" }, code, assess));
  expect(markdown.match(/no jitter|leaked/g)).toEqual(["no jitter"]);
  const stale = await judge({ x: "" }, code, () => assess(`sha256:${"0".repeat(64)}`));
  expect(stale.assessor_says).toEqual([]);
});

test("what the author must mend is not under the reviewer's heading", async () => {
  const findings = [
    finding("receipt/stale", "Stale."),
    finding("review/omitted-file", "Demoted.", { severity: "attention" }),
    finding("review/omitted-file", "Set aside.", { severity: "attention", waived_by: "bob" }),
  ];
  const markdown = renderMarkdown({ ...(await judge({ x: "" }, code)), findings });
  const under = (title: string) => markdown.split("### ").find((part) => part.startsWith(title));
  expect(under("For a human")).toMatch(/^[^↳]*Set aside\.\s*$/);
  expect(under("For the author")).toMatch(/Stale[^]*Demoted/);
});

describe("who can approve", () => {
  const byAgent = { author: { login: "agent[bot]", isPerson: false }, requesters: ["alice"] };
  const named = (...approvers: string[]) => ({ rules: [{ paths: ["src/**"], approvers }] });
  const approval = async (registry: object, facts: Partial<PullFacts> = byAgent) =>
    unfolded(renderMarkdown(await judge(registryFile(registry), code, undefined, { pull: pullFacts(facts) })));

  test("is not who asked for the PR", async () => {
    expect(await approval({})).toContain("with write access. Not from `alice`, who asked for this PR.");
    expect(await approval(named("Alice", "bob"))).toContain("Needs 1 approval from `bob`.");
  });

  test("may be nobody, and then there is a way out", async () => {
    expect(await approval(named("@Alice"))).toMatch(
      /Nobody can .*asked for this PR.*`approvers`.*`self_promotion`.*bypass/,
    );
    const allowed = await approval({ ...named("alice"), self_promotion: ["alice"] });
    expect(allowed).toMatch(/`alice` may promote their own PR with the comment `\/promote c{40}`/);
    expect(allowed).not.toContain("Nobody");
  });

  test("is worth a comment on a person's PR only when it is nobody", async () => {
    const says = async (approver: string) =>
      hasSomethingToSay(await judge(registryFile(named(approver)), code, undefined, { pull: pullFacts() }));
    expect([await says("bob"), await says("author")]).toEqual([false, true]);
  });

  test("may be nobody in a person's own repository", async () =>
    expect(await approval({}, { author: { login: "o", isPerson: true } })).toMatch(
      /If `o` works alone.*self_promotion/,
    ));
});

test("a file's part in a change survives a merge of the base, and not an edit, a move or a revert", async () => {
  const body = (top: string, end: string) => `${top}a\nb\nc\nd\ne\nf\ng\n${end}`;
  const all = (content: string): Files => ({
    merged: `1${content}`,
    edited: `2${content}`,
    moved: `3${content}`,
    reverted: `4${content}`,
  });
  const then = await changeSnapshot(all(body("\n", "")), all(body("\n", "new\n")));
  const now = await changeSnapshot(
    { ...all(body("\n", "")), merged: `1${body("\nbase\n", "")}` },
    {
      merged: `1${body("\nbase\n", "new\n")}`,
      edited: `2${body("\n", "newer\n")}`,
      moved: `3${body("\nnew\n", "")}`,
      constructor: "added\n",
    },
  );
  expect(pathsThatDiffer(JSON.stringify(changeParts(then.files)), now.files)).toEqual([
    "constructor",
    "edited",
    "moved",
    "reverted",
  ]);
});

test("a long finding is cut short, and folded whole", async () => {
  const message = `Opens so. ${"`a value` and ".repeat(80)}ends so.`;
  const markdown = renderMarkdown({
    ...(await judge({ x: "" }, code)),
    findings: [finding("safeguard/workflow", message)],
  });
  expect(unfolded(markdown)).toMatch(/Opens so\. (?:`a value` and ){10,20}(?:`a value` )?…<br>/);
  expect(markdown).toContain(message);
});
