import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { findingsPage } from "../scripts/findings-page.ts";
import { parseMarkdown } from "../src/evidence/markdown.ts";
import { findingCodes } from "../src/findings/finding.ts";
import { templates } from "../src/generated/templates.ts";
import { cli } from "./support/cli.ts";
import { codes } from "./support/gate.ts";
import { scratchFolder, TestRepo } from "./support/repo.ts";
import { parserErrors } from "./support/workflow-parser.ts";

const root = join(import.meta.dirname, "..");
const read = (path: string) => readFileSync(join(root, path), "utf8");
const pages = [
  "README.md",
  "CHANGELOG.md",
  "AGENTS.md",
  "examples/README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const fences = pages.flatMap((page) =>
  parseMarkdown(read(page)).fences.map((fence) => ({
    ...fence,
    page,
    language: fence.info.split(" ")[0],
    kind: fence.info.split(" ")[1],
  })),
);

test("every registry, review, receipt, assignment and assessment in the docs is valid", async () => {
  expect(
    fences
      .filter(({ language, kind }) => ["yaml", "json", "markdown"].includes(language!) && !kind)
      .map(({ page, start }) => `${page}:${start}`),
  ).toEqual([]);
  const examples = fences.filter(({ kind }) => kind && !["workflow", "output"].includes(kind));
  const paths = examples.map(
    ({ page, start, kind, language }) => `${page}-${start}/${kind}.${language === "markdown" ? "md" : language}`,
  );
  const folder = new TestRepo().write(Object.fromEntries(examples.map(({ text }, index) => [paths[index]!, text])));
  folder.git("init", "--quiet");
  // `validate` fetches what a registry extends, so the recipe's shared file is served from a folder.
  const server = scratchFolder();
  const shared = examples[examples.findIndex(({ text }) => text.includes("extends: your-org/policies/")) - 1]!;
  const policies = new TestRepo(join(server, "your-org/policies.git")).write({ "review-gate.yml": shared.text });
  policies.git("init", "--quiet", "--initial-branch=v3");
  policies.commit();
  const env = { GITHUB_SERVER_URL: pathToFileURL(server).href };
  const { files } = (await cli(folder.dir, ["validate", "--format", "json", ...paths], { env })).json();
  expect(files).toEqual(examples.map(({ kind }, index) => ({ path: paths[index], kind, valid: true, findings: [] })));
  expect(new Set(examples.map(({ kind }) => kind)).size).toBe(5);
});

/** The shipped workflow with a variant's hunks applied. Each must fit in exactly one place. */
function patched(diff: string) {
  return diff.split("\n@@\n").reduce((workflow, hunk) => {
    const lines = hunk.trimEnd().split("\n");
    const without = (mark: string) => lines.flatMap((line) => (line[0] === mark ? [] : `\n${line.slice(1)}`)).join("");
    const parts = workflow.split(`${without("+")}\n`);
    expect(parts.length, hunk).toBe(2);
    return parts.join(`${without("-")}\n`);
  }, templates["review-gate.yml"] as string);
}

test("the shipped workflows are printed once, and action.yml and every variant pass GitHub's parser", () => {
  const workflows = fences.filter(({ kind }) => kind === "workflow");
  const whole = workflows.filter(({ language }) => language !== "diff");
  expect(whole.map(({ page, text }) => [page, text.replace(/^#.*\n/, "")])).toEqual([
    ["README.md", templates["review-gate.yml"]],
    ["README.md", templates["review-gate-wake.yml"]],
  ]);
  const sound = [
    read("action.yml"),
    ...workflows.map(({ language, text }) => (language === "diff" ? patched(text) : text)),
  ];
  const [broken, ...rest] = parserErrors([read("action.yml").replace("using:", "usin:"), ...sound]);
  expect([broken?.length !== 0, rest]).toEqual([true, sound.map(() => [])]);
});

test("the README leads to every page, and the reference pages have every key and every code of doctor", () => {
  const absent = (page: string, texts: string[]) => texts.filter((text) => !read(page).includes(text));
  expect(
    absent(
      "README.md",
      pages.filter((page) => page.startsWith("docs/")),
    ),
  ).toEqual([]);

  const { properties, definitions } = JSON.parse(read("schemas/registry.schema.json"));
  const { RuleDefinition: rule, Exemption: exemption } = definitions;
  const keys = [properties, rule.properties, rule.properties.when.properties, exemption.properties].flatMap(
    Object.keys,
  );
  expect(
    absent(
      "docs/registry.md",
      keys.map((key) => `\`${key}`),
    ),
  ).toEqual([]);

  const codesIn = (text: string) => new Set(text.match(/(?<=(?:\(\s*"|^\| `))[a-z]+\/[a-z-]+(?=",|` )/gm));
  const doctor = readdirSync(join(root, "src/setup/doctor")).map((name) => read(`src/setup/doctor/${name}`));
  expect(codesIn(doctor.join("\n"))).toContain("gate/missing");
  expect(codesIn(read("docs/setup.md"))).toEqual(codesIn(doctor.join("\n")));
});

test("every command and option that the docs show exists", async () => {
  const shown = pages.flatMap((page) => [
    ...read(page).matchAll(
      /(?:^|`)(?:review-gate|node dist\/cli\.js) ((?:hook |ledger (?:append )?)?[a-z]+)([^`\n#]*)/gm,
    ),
  ]);
  const names = [...new Set(shown.map(([, name]) => name!))];
  const helps = await Promise.all(names.map((name) => cli(root, [...name.split(" "), "--help"])));
  for (const [, name, rest] of shown) {
    const { stdout } = helps[names.indexOf(name!)]!;
    for (const part of [`Usage: review-gate ${name}`, ...(rest!.match(/--[a-z-]+/g) ?? [])])
      expect(stdout).toContain(part);
  }
  expect(names.length).toBeGreaterThan(10);
});

test("every link between pages leads to a file and a heading that exist", () => {
  const anchors = (page: string) =>
    parseMarkdown(read(page))
      .lines.filter(({ kind }) => kind === "heading")
      .map(({ text }) =>
        text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(root, target)) && (!anchor || anchors(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the page of finding codes is current, and no page names a code that does not exist", () => {
  expect(read("docs/findings.md")).toBe(findingsPage());
  const families = [...new Set(findingCodes.map((code) => code.split("/")[0]))].join("|");
  const named = pages
    .filter((page) => page !== "docs/setup.md")
    .flatMap((page) => read(page).match(new RegExp(`(?<=\`)(?:${families})/[a-z-]+(?=\`)`, "g")) ?? []);
  expect(named.filter((code) => !(findingCodes as string[]).includes(code))).toEqual([]);
});

test.each([
  ["blocked", ["check/failed", "review/omitted-file", "receipt/contradicted", "persistence/schedule", "check/manual"]],
  ["ready", ["persistence/schedule", "check/manual"]],
  ["promoted", ["persistence/schedule", "check/manual"]],
])("the bundled example %s replays to that verdict", async (verdict, expected) => {
  const report = (await cli(root, ["replay", `examples/${verdict}.json`, "--format", "json"])).json();
  expect([report.verdict, codes(report), report.lacking]).toEqual([verdict, expected, []]);
});
