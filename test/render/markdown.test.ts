import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { finding } from "../../src/findings/finding.ts";
import { quote } from "../../src/base/text.ts";
import { escapeMessage } from "../../src/render/escape.ts";
import { hasSomethingToSay, renderMarkdown } from "../../src/render/markdown.ts";
import { paintFor } from "../../src/render/paint.ts";
import { renderText } from "../../src/render/text.ts";
import { judge, pullFacts, receipt, registryFile, review } from "../support/gate.ts";

const markdown = new MarkdownIt({ html: true, linkify: true });
const pieces = [
  "`",
  "``",
  "\\",
  "|",
  "\n",
  "\r",
  " ",
  "a",
  "@team",
  "@",
  "#",
  "#12",
  "<img src=x>",
  "<!--",
  "[x](http://e.test)",
  "![",
  "](",
  "http://e.test",
  "**",
  "_",
  "~~",
  "$",
  "&amp;",
  "::error::",
  "##[error]",
  "- ",
  "# ",
  "1. ",
  "> ",
  "\u001b[2J",
  "\u202e",
];
const hostile = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((all) => all.join(""));

test("any text, quoted or not, stays text in a list and in a table cell", () => {
  fc.assert(
    fc.property(hostile, hostile, (loose, value) => {
      const message = `${loose}${quote(value)}${loose}.`;
      const inList = markdown.parse(`- ${escapeMessage(message)}`, {});
      const inTable = markdown.parse(`| a | b |\n|---|---|\n| ${escapeMessage(message, true)} | end |`, {});
      expect(inList.map(({ type }) => type).filter((type) => type.endsWith("_open"))).toEqual([
        "bullet_list_open",
        "list_item_open",
        "paragraph_open",
      ]);
      expect(inTable.findLast(({ type }) => type === "inline")?.content).toBe("end");
      const inline = [...inList, ...inTable].flatMap(({ children }) => children ?? []);
      expect(inline.filter(({ type }) => type !== "text" && type !== "code_inline")).toEqual([]);
      expect(inline.filter(({ type, content }) => type === "text" && /[@#]\w|:\/\//.test(content))).toEqual([]);
    }),
    { seed: 5, numRuns: 3000 },
  );
});

test.each([
  ["ask @`team", "ask @ˋteam"],
  ["ask @``team", "ask @ˋˋteam"],
  ["see http:/`/e.test", "see http:/ˋ/e.test"],
  ["see _www.e.test", "see `_www.e.test`"],
])("%s does not come to life", (message, shown) => expect(escapeMessage(message)).toBe(shown));

test("an assessment's path links to nothing outside the repository", async () => {
  const findings = [{ severity: "low", message: "See", path: "../../../../other/repository" }];
  const assess = (change_digest: string) => ({
    ".review-gate/w/assessment.json": JSON.stringify({ version: 1, verdict: "pass", change_digest, findings }),
  });
  const report = await judge({}, { a: "1" }, assess, { pull: pullFacts() });
  expect(renderMarkdown(report)).toContain("See (`../../../../other/repository`)");
});

test("a PR's names and words make no link, HTML, mention or workflow command of their own", async () => {
  const nasty = "x|`) <img src=x> @team [y](http://e.test)\n::error::z ##[error]";
  const name = nasty.replaceAll("/", "");
  const report = await judge(
    registryFile({ checks: { unit: { ci: "t" } }, rules: [{ paths: ["**"], require: ["unit"] }] }),
    {
      [name]: "1",
      [`.review-gate/${name}/receipt.json`]: receipt({ lifecycle_state: "failed", message: nasty }),
      ".review-gate/w/review.md": review("- a"),
    },
    undefined,
    {
      pull: pullFacts({
        ci: [
          {
            name: "t",
            kind: "status",
            app: null,
            suiteId: null,
            id: 1,
            state: nasty,
            startedAt: null,
            url: "http://e.test",
          },
        ],
      }),
    },
  );
  const html = markdown.render(renderMarkdown(report)).replace(/<code>.*?<\/code>/g, "");
  expect(html).not.toMatch(/<img|@team|href="(?!https:\/\/github\.example\/o\/r\/)/);
  expect(html).toContain("<li>⏳ pending: ");
  expect(renderText(report, paintFor(false))).not.toMatch(/^\s*::|##\[/m);
});

test("the checklist leads with the verdict, folds past five items, links lines, and is cut to fit", async () => {
  const quiet = await judge({ x: "" }, { a: "1" }, undefined, { pull: pullFacts() });
  expect(hasSomethingToSay(quiet)).toBe(false);
  expect(renderMarkdown(quiet)).toContain(`/promote ${quiet.change.head_sha}\n`);

  const findings = Array.from({ length: 900 }, (_, n) =>
    finding("receipt/stale", `Thing é${n}.`, { path: "a b", line: n + 1, fix: `Fix ${n}.` }),
  );
  const report = { ...quiet, findings };
  const [shown = ""] = renderMarkdown(report).split("<details><summary>895 more");
  expect(shown.match(/Thing/g)).toHaveLength(5);
  expect(shown).toContain(`/blob/${quiet.change.head_sha}/a%20b?plain=1#L5)`);

  const cut = renderMarkdown(report, { maxBytes: 65_000, moreUrl: "https://github.example/run" });
  expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(65_000);
  expect(cut).toMatch(/^## 👀 Ready: the reviewer's move\n[^]*<\/details>\n\n.*cut to fit.*github\.example\/run/);
});

test("a template is shown as it is, in a fence that it cannot close", async () => {
  const quiet = await judge({ x: "" }, { a: "1" }, undefined, { pull: pullFacts() });
  const template = "## Files\n\n- `a`\n```\n</details><img src=x>\n::error::z\n";
  const report = { ...quiet, findings: [finding("check/failed", "Missing.", { template })] };
  const fences = markdown.parse(renderMarkdown(report), {}).filter(({ type }) => type === "fence");
  expect(fences[0]?.content).toBe(template);
  expect(renderText(report, paintFor(false))).toContain(
    "\n## Files\n\n- `a`\n```\n</details><img src=x>\n: :error::z\n",
  );
});
