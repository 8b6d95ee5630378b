import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_SECTIONS } from "../../src/evidence/concepts.ts";
import { coverageOf } from "../../src/evidence/coverage.ts";
import { newReview, refreshReview } from "../../src/evidence/draft.ts";
import { parseReview, sectionFindings } from "../../src/evidence/review.ts";
import { codes, judge, receipt, registryFile, review } from "../support/gate.ts";

const read = (source: string) => ({ ...(parseReview(source) as any), path: "review.md" });
const missing = (source: string, needed = DEFAULT_SECTIONS) =>
  sectionFindings([read(source)], needed).map(({ message }) => message);
const coverage = (list: string, changed: string[]) => {
  const { covered, idle } = coverageOf(read(review(list)).value.listed, changed);
  return { omitted: changed.filter((path) => !covered.has(path)), idle: idle.map(({ path }) => path) };
};

describe("sections", () => {
  const good = review("- a.ts");

  test.each(
    Object.entries({
      summary: [
        "What was implemented",
        "Implementation summary",
        "Implemented",
        "Candidate summary",
        "What changed",
        "1. OVERVIEW",
      ],
      files: ["Files changed", "Files", "Main files", "Tracked files changed", "📁 Changed paths"],
      commands: [
        "Commands run",
        "Commands and deterministic results",
        "Deterministic test results",
        "Verification",
        "Deterministic evidence",
        "Test plan",
      ],
      weaknesses: ["Known weaknesses", "Known limits", "Known weaknesses and deferred work", "Limitations"],
      checklist: ["Human review checklist", "Human checklist", "Human review"],
      risk: ["Risk classification", "Memory, lifecycle, and risk"],
      safety: ["Safety and persistence check"],
      "Plan de repli": ["PLAN DE REPLI (été)"],
    }).flatMap(([name, headings]) => headings.map((heading) => [heading, name])),
  )("%j is a %s section", (heading, name) => {
    expect(missing(`# Title\n\n## ${heading}\n\nSome words.\n`, [name])).toEqual([]);
  });

  test.each([
    ["a byte-order mark and CRLF", `\uFEFF${good.replaceAll("\n", "\r\n")}`],
    ["underlined headings", good.replace(/^## (.*)/gm, "$1\n---")],
    ["bold headings", good.replace(/^## (.*)\n/gm, "**$1**")],
    [
      "labels with their text beside them",
      good.replace(/^## (.*)\n\n(?!-)/gm, "**$1:** ").replace(/^## (.*)/gm, "$1:"),
    ],
    ["HTML headings", good.replace(/^## (.*)/gm, "<h2>$1</h2>")],
    ["no space after the hashes", good.replaceAll("## ", "##")],
    ["capitals and no blank lines", good.toUpperCase().replaceAll("\n\n", "\n")],
    ["a checklist in subsections", good.replace("- [ ] Read", "### Security\n\n- [ ] Read")],
    ["a summary about to-do items", good.replace("Retries uploads.", "Todo items now sort by date.")],
    ["no-break spaces", good.replaceAll("# ", "#\u00a0")],
    ["front matter", `---\ntitle: Tests\n---\n${good}`],
    ["another script", good.replace("Retries uploads.", "アップロードを再試行します。")],
    [
      "one heading for two concepts",
      good.replace("## Known weaknesses\n\nNone.\n\n## Human checklist", "## Limits and checklist"),
    ],
  ])("a review with %s has every section", (_name, source) => {
    expect(missing(source)).toEqual([]);
  });

  test.each([
    "",
    "TODO",
    "_TBD_",
    "<!-- say what -->",
    "...",
    "- [ ]",
    "<describe the change>",
    "[summary here]",
    "N/A",
    "### Details",
  ])("a summary of %j is a placeholder", (words) => {
    expect(missing(good.replace("Retries uploads.", words))).toEqual([
      "The review's `Summary` section is empty or a placeholder.",
    ]);
  });

  test("comments, fences, titles and file groups hold no sections", () => {
    const without = good.replace("## Commands run\n\nnpm test passed.\n", "");
    for (const source of [
      `${without}\n\`\`\`\n## Tests\nok\n\`\`\``,
      `${without}\n<!--\n## Tests\nok\n-->`,
      without.replace("# Review", "# Review of the tests\n\nWords."),
      without.replace("- a.ts", "### Tests\n- a.ts"),
    ]) {
      expect(missing(source)).toEqual(["The review has no section such as `Commands and results`."]);
    }
  });

  test("hostile Markdown is read without overflowing", () => {
    for (const unit of ["> ", "- ", "[", "*a", "`", "<!--", "|a", "a, "])
      expect(missing(review(`- a.ts\n- ${unit.repeat(100_000)}`)).length).toBeLessThan(5);
  });
});

describe("file lists", () => {
  const changed = ["src/a.ts", "src/b.ts", "Makefile"];

  test.each([
    "- `src/a.ts`\n- `src/b.ts`\n- `Makefile`",
    "* src/a.ts\n* ./src/b.ts\n* Makefile",
    "```text\nM  src/a.ts\nA\tsrc/b.ts\nMakefile | 3 +-\n```",
    "1. `src/a.ts` — retries\n2. src/b.ts: types\n3. **Makefile** (new target)",
    "- `src/`\n- Makefile",
    "- `src/`\n  - `retry()` now backs off\n- `Makefile`: unchanged behaviour, new layout",
    "### `src/a.ts`\n\nWords.\n\n### Validation\n\n- src/b.ts\n\n### Makefile",
    "- `src/*.ts`, `Makefile`",
    "- src/{a,b}.ts and `Makefile`",
    "- `src/a.ts`,\n  `src/b.ts`, and\n  `Makefile`",
    "| File | Why |\n|---|---|\n| `src/a.ts` | see `x/y.ts` |\n| src/b.ts | b |\n| Makefile | c |",
    "- [src/a.ts](../../src/a.ts)\n- [`src/b.ts`](x)\n- [x] Makefile",
    "- Modified: `src/a.ts`\n- Added `src/b.ts` for types\n- Build: `Makefile`",
    "```\nsrc/\n├── a.ts\n└── b.ts\nMakefile\n```",
    "### Tests\n\n- src\\a.ts\n\n**Core**\n\n- `src/b.ts:12`\n\nMakefile",
  ])("%j lists everything", (list) => {
    expect(coverage(list, changed)).toEqual({ omitted: [], idle: [] });
  });

  test.each([
    "I also touched `src/b.ts` a little.",
    "`src/b.ts` has what you would expect.",
    "- the rest of src/b.ts",
    "- `src/b.ts` was not changed",
    "- Unchanged: `src/b.ts`",
    "Deliberately not touched:\n\n- `src/b.ts`",
    "### Commands run\n\n- `src/b.ts`",
    "- `**`",
    "- `.`",
    "- b.ts",
    "- `src/`\n  - `a.ts`",
    "<!-- - src/b.ts -->",
  ])("%j does not list src/b.ts", (more) => {
    expect(coverage(`- src/a.ts\n- Makefile\n\n${more}`, changed).omitted).toEqual(["src/b.ts"]);
  });

  test("names with spaces, accents in either form, and git's escapes are read", () => {
    expect(
      coverage('- docs/my notes.md - new\n- `café.ts`\n- "src/\\303\\251.ts"\n- `__init__.py`\n- a/old.ts → a/new.ts', [
        "docs/my notes.md",
        "cafe\u0301.ts",
        "src/é.ts",
        "__init__.py",
        "a/old.ts",
        "a/new.ts",
      ]),
    ).toEqual({ omitted: [], idle: [] });
  });

  test("whatever a file is called, the list that draft writes covers it and nothing else", () => {
    const name = fc.string({
      unit: fc.constantFrom(..."ab é_-.,:;#*`[](){}<>|!\\\"'\n→".split("")),
      minLength: 1,
      maxLength: 8,
    });
    const path = fc
      .array(name, { minLength: 1, maxLength: 3 })
      .map((parts) => parts.join("/"))
      .filter((each) => /[abé]/.test(each) && !/(^|\/)\.\.?(\/|$)/.test(each));
    fc.assert(
      fc.property(fc.uniqueArray(path, { minLength: 1, maxLength: 4 }), (paths) => {
        const refresh = { sections: DEFAULT_SECTIONS, files: { toList: paths, changed: paths } };
        const drafted = refreshReview(newReview("Work"), refresh);
        const { covered, idle } = coverageOf(read(drafted).value.listed, [...paths, "z/unlisted.ts"]);
        expect(covered).toEqual(new Set(paths));
        expect(idle).toEqual([]);
        expect(refreshReview(drafted, refresh)).toBe(drafted);
      }),
      { seed: 3, numRuns: 1500 },
    );
  });
});

describe("against the diff", () => {
  const path = ".review-gate/w/review.md";

  test("a left-out file blocks, and an unchanged one asks for attention unless git ignores it", async () => {
    const report = await judge(
      { "kept.ts": "", ".gitignore": "*.log\n", ...registryFile({ generated: ["dist/**"] }) },
      {
        "a.ts": "1",
        "verify.sh": "2",
        "dist/a.js": "3",
        [path]: review("- a.ts\n- kept.ts\n- src/ghost.ts\n- out/run.log\n- `retry` backs off"),
      },
    );
    expect(report.findings.map(({ code, path, line, severity }) => [code, path, line, severity])).toEqual([
      ["review/omitted-file", "verify.sh", undefined, "block"],
      ["review/unchanged-file", path, 10, "attention"],
      ["review/unchanged-file", path, 11, "attention"],
    ]);
  });

  test("reviews are pooled, and an older one's list is not held against this PR", async () => {
    const old = review("- earlier.ts");
    const report = await judge(
      {
        "earlier.ts": "",
        "docs/reviews/work.md": old,
        ...registryFile({ evidence: { review: ["docs/reviews/*.md"], receipt: ["docs/receipts/*.json"] } }),
      },
      {
        "a.ts": "1",
        "docs/reviews/work.md": `${old}\nA later note.\n`,
        "docs/receipts/work.json": receipt(),
        "docs/reviews/new.md": "## Files\n- a.ts\n",
      },
    );
    expect(report.findings).toEqual([]);
  });

  test("a review on the base, or a symlink, is no review", async () => {
    const base = { [path]: review("- a.ts"), ...registryFile({ rules: [{ paths: ["**"], evidence: ["review"] }] }) };
    expect(codes(await judge(base, { "a.ts": "1" }), "block")).toEqual(["review/missing"]);
    expect(
      codes(await judge(base, { "a.ts": "1", ".review-gate/x/review.md": { symlink: "../w/review.md" } }), "block"),
    ).toEqual(["review/invalid"]);
  });

  test("the description is the review when marked, or when a rule needs one", async () => {
    const required = registryFile({ rules: [{ paths: ["**"], evidence: ["review"] }] });
    const withBody = async (base: {}, body: string) => codes(await judge(base, { "a.ts": "1" }, undefined, { body }));
    expect(await withBody({ x: "" }, review("- b"))).toEqual([]);
    expect(await withBody({ x: "" }, `Hello\n\n<!-- review-gate -->\n${review("- b")}`)).toEqual([
      "review/omitted-file",
    ]);
    expect(await withBody({ x: "" }, `\`\`\`\n<!-- review-gate -->\n\`\`\`\n${review("- b")}`)).toEqual([]);
    expect(await withBody(required, review("- a.ts"))).toEqual([]);
    expect(await withBody(required, "<!-- template -->")).toEqual(["review/missing"]);
  });
});
