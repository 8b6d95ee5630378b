import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { faults, type Changes, type Pull } from "../stand-in/index.ts";
import { cli } from "../support/cli.ts";
import { scratchFolder } from "../support/repo.ts";
import { approved, code, codesOf, cronJob, gate, manyFiles, receipt, snapshotOf, successes, test } from "./support.ts";

const registry = `checks:
  json: { parse: json }
rules:
  - { paths: ["**/*.json"], require: [json] }
`;
const prose = Array.from({ length: 40 }, (_, n) => `Line ${n} of a longer text.\n`).join("");
const latin1 = (text: string) => Buffer.from(text, "latin1");
const png = (last: number) => Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, last);
const bigJson = JSON.stringify(Object.keys(manyFiles(40_000)));

/** The Action's snapshot and findings beside those of `check` in a clone. */
async function bothWays(pull: Pull) {
  const saved = join(scratchFolder(), "snapshot.json");
  const args = ["check", "--base", "main", "--head", pull.branch, "--format", "json", "--snapshot", saved];
  const [action, local] = await Promise.all([gate(pull), cli(pull.world.repo.dir, args)]);
  const view = ({ files, commitMessages, mergeBase }: any, { findings, change, checks }: any) => ({
    files,
    commitMessages,
    mergeBase,
    findings,
    change,
    checks,
  });
  return {
    action: view(snapshotOf(action), action.report()),
    local: view(JSON.parse(readFileSync(saved, "utf8")), local.json()),
    usedGit: action.requests.some(({ kind }) => kind === "git"),
    leftBehind: readdirSync(action.env.RUNNER_TEMP).filter((name) => name !== basename(dirname(action.outputs.report))),
  };
}

const cases: { name: string; before?: Changes; after: Changes; usedGit: boolean; finds?: string }[] = [
  {
    name: "edits, renames, empty files, modes, symlinks, submodules and images",
    before: {
      "old/name.md": prose,
      "old/edited.md": `Edited\n${prose.toUpperCase()}`,
      "gone.txt": "gone\n",
      "was-empty": "",
      "tool.sh": "#!/bin/sh\n",
      "becomes-folder": "file\n",
      "logo.png": png(1),
      "old.png": png(9),
      link: { symlink: "a" },
      vendor: { submodule: "1".repeat(40) },
    },
    after: {
      "old/name.md": null,
      "new/name.md": prose,
      "old/edited.md": null,
      "new/edited.md": `Edited again\n${prose.toUpperCase()}`,
      "gone.txt": null,
      "was-empty": "now text",
      "tool.sh": { executable: "#!/bin/sh\n" },
      "becomes-folder/inner.txt": "inner\n",
      "logo.png": png(2),
      "old.png": null,
      link: { symlink: "b" },
      vendor: { submodule: "2".repeat(40) },
      'dür "x"/ünï.sh': { executable: `\uFEFF${cronJob.replaceAll("\n", "\r\n")}` },
      "broken.json": '\uFEFF{"a": }',
      ".review-gate/a/receipt.json": receipt({ evidence_paths: ["new", "nowhere"] }),
    },
    usedGit: false,
    finds: "receipt/missing-evidence",
  },
  { name: "a new empty file", after: { "pkg/__init__.py": "" }, usedGit: false },
  {
    name: "a file that becomes a symlink",
    before: { "run.sh": "echo\n", link: { symlink: "run.sh" } },
    after: { "run.sh": { symlink: "link" }, link: cronJob },
    usedGit: true,
  },
  {
    name: "files that are not UTF-8",
    after: {
      "café.sh": latin1(`${cronJob}# café\n`),
      "a.json": latin1('"é"'),
      "b.json": Buffer.from('"b"', "utf16le"),
    },
    usedGit: true,
    finds: "persistence/schedule",
  },
  {
    name: "a text file whose patch GitHub leaves out, under an image's name too",
    after: { "install.sh": cronJob + "echo step\n".repeat(21_000), "not-an-image.png": "echo\n".repeat(21_000) },
    usedGit: true,
    finds: "persistence/schedule",
  },
  {
    name: "a small edit to a file whose text GitHub cuts at 512,000 bytes",
    before: { "big.json": `[\n${bigJson},\n1,\n2,\n3,\n4\n]\n` },
    after: { "big.json": `[\n${bigJson},\n1,\n2,\n3,\n5\n]\n` },
    usedGit: false,
  },
  {
    name: "more files to parse than one query takes",
    after: Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`json/${n}.json`, n === 399 ? "{" : `${n}`])),
    usedGit: true,
    finds: "check/failed",
  },
];

for (const { name, before, after, usedGit, finds } of cases) {
  test(`the Action and the CLI agree on ${name}`, async ({ open, expect }) => {
    const github = await open(registry, { files: before });
    const pull = github.openPull({ files: after });
    github.commit({ "later.txt": "The base moves on.\n" });
    const seen = await bothWays(pull);
    expect(seen.action).toEqual(seen.local);
    expect(seen).toMatchObject({ usedGit, leftBehind: [] });
    expect(codesOf(seen.action)).toEqual(expect.arrayContaining(finds ? [finds] : []));
  });
}

test("exactly 300 files need no git, since the trees show that the list is whole", async ({ open, expect }) => {
  const run = await gate((await open()).openPull({ files: manyFiles(300) }));
  expect([run.report().change.files, run.requests.filter(({ kind }) => kind === "git")]).toEqual([300, []]);
});

test("a large change takes two fetches, wherever its merge base is", async ({ open, expect }) => {
  const github = await open(registry, { files: { "edited.md": prose } });
  const pull = github.openPull({ files: { ...manyFiles(301), "edited.md": `${prose}More\n` } });
  github.commit({ "merged.txt": "It comes in.\n" });
  pull.updateBranch();
  pull.push({ "install.sh": cronJob });
  github.commit({ "later.txt": "The base moves on.\n" });
  const seen = await bothWays(pull);
  expect(seen.action).toEqual(seen.local);
  expect(github.requests.filter(({ kind, method }) => kind === "git" && method === "POST")).toHaveLength(2);
});

test("once git has listed a large change, GitHub is asked only for files that are there", async ({ open, expect }) => {
  const github = await open(registry, { files: { "package.json": "{}\n", "zz/run.sh": "true\n" } });
  const run = await gate(github.openPull({ files: { ...manyFiles(301), "zz/run.sh": "false\n" } }));
  expect(snapshotOf(run).reads).toMatchObject({
    "file:mergeBase:package.json": { state: "text", text: "{}\n" },
    "file:mergeBase:Makefile": { state: "absent" },
  });
  expect(JSON.stringify(run.requests.map(({ body }) => body))).not.toContain("Makefile");
});

test("a large change is still read after its first fetch is refused", async ({ open, expect }) => {
  const github = await open(registry);
  const refusal = github.disturb(/^git$/, faults.status(404));
  const run = await gate(github.openPull({ files: manyFiles(301) }));
  expect([refusal.hits, run.report().change.files]).toEqual([1, 301]);
});

test("a list of files that is cut without a word is not taken as whole", async ({ open, expect }) => {
  const github = await open(undefined, { limits: { compareFiles: 3 } });
  const pull = github.openPull({ files: { ...manyFiles(3), ...code } });
  expect((await gate(pull)).report()).toMatchObject({ verdict: "waiting", change: { files: 4 } });
});

test("a query for files that keeps failing is answered by git", async ({ open, expect }) => {
  const github = await open(registry, { files: { "kept.txt": "kept\n" } });
  const files = { ".review-gate/a/receipt.json": receipt({ evidence_paths: ["kept.txt"] }) };
  github.disturb("graphql Objects", faults.status(502), { times: Infinity });
  expect((await gate(github.openPull({ files }))).report()).toMatchObject({ verdict: "ready", findings: [] });
});

test("without git, a file that has no patch is named as not scanned, and the PR is never green", async ({
  open,
  expect,
}) => {
  const github = await open(undefined, { limits: { patchLines: 2 } });
  github.disturb(/^git$/, faults.status(404), { times: Infinity });
  const pull = github.openPull({ files: { "install.sh": cronJob } });
  expect(codesOf((await gate(pull)).report())).toContain("persistence/not-scanned");
  pull.review("bob");
  expect((await gate(pull)).log).toContain("must be read with git");
  expect([pull.gateStatus?.state, successes(github)]).toEqual(["error", []]);
});

test("every list is paged", async ({ open, expect }) => {
  const github = await open(undefined, { limits: { pageSize: 2, commits: 2 } });
  for (const n of [1, 2, 3]) github.openPull({ files: { [`${n}.txt`]: "x\n" } });
  const pull = approved(github, { labels: ["a", "b", "c"] });
  for (const n of [1, 2, 3]) {
    pull.push({ [`src/${n}.ts`]: "export {};\n" }, `Step ${n}`);
    pull.edit(`Version ${n}`);
    pull.comment("carol", "Hm.");
    pull.review("bob");
  }
  for (const n of [1, 2, 3]) pull.ci({ [`job${n}`]: "success" }, { name: `Flow ${n}` });
  pull.ci({ test: "success" });
  pull.label("codex");
  pull.unlabel("codex");
  pull.comment("carol", "/promote 0");
  pull.review("carol", "CHANGES_REQUESTED");

  const run = await gate(pull, { inputs: { comment: "always" } });
  const { pull: facts, commitMessages } = snapshotOf(run);
  expect(run.outputs.verdict).toBe("blocked");
  expect(facts.labels).toEqual(["a", "b", "c", "codex"]);
  expect(facts.bodyVersions.map(({ body }: any) => body)).toEqual(["", "Version 1", "Version 2", "Version 3"]);
  expect([facts.reviews, facts.comments, facts.ci, facts.runs, commitMessages].map(({ length }) => length)).toEqual([
    5, 1, 4, 4, 4,
  ]);
  expect((await gate(pull, { inputs: { comment: "always" } })).writes).toEqual([]);
});
