// Scores the safeguards on real commits, and lists the items that ordinary ones get. docs/safeguards.md gives the method.
import { parseArgs } from "node:util";
import { unique } from "../../src/base/collections.ts";
import { messageOf, UserError, visible } from "../../src/base/text.ts";
import type { Finding } from "../../src/findings/finding.ts";
import { filesOfFinding } from "../../src/rules/condense.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { figures, findingsOfCommit, readJsonLines, type PublicCommit } from "../commits.ts";

const USAGE = `Usage: tsx bench/safeguards/score.ts LABELS CLONES [--misses]
       tsx bench/safeguards/score.ts ordinary COMMITS CLONES`;

interface Label extends PublicCommit {
  /** The kinds of each file that a reviewer must be told about. The commit's other files have none. */
  files: Record<string, string[]>;
}

const CODES_OF_KIND = {
  migration: "destructive-migration",
  ci: "job-softened script-softened check-script",
  assertion: "assertion-weakened",
  config: "config-weakened",
  privilege: "workflow-secret unpinned-action workflow-permission workflow-trigger",
  tests: "tests-deleted tests-skipped tests-focused",
  dependency: "new-dependency",
  suppression: "suppression",
  certificate: "certificate-check",
};

const kindOfCode = (code: string): string | undefined =>
  Object.entries(CODES_OF_KIND).find(([, codes]) => codes.split(" ").includes(code.replace("safeguard/", "")))?.[0];

async function itemsOf(clones: string, commit: PublicCommit): Promise<Finding[] | undefined> {
  const findings = await findingsOfCommit(clones, commit, (change) => {
    const lasting = persistenceFindings(change, null);
    return [...safeguardFindings(change, undefined, null, lasting), ...lasting];
  });
  return findings?.filter(({ severity }) => severity !== "note");
}

const describe = ({ code, path = "", message }: Finding): string => `  ${code} ${visible(path)} ${message}`;

async function score(labels: Label[], clones: string, listMisses: boolean): Promise<void> {
  const files: { expected: string[]; found: string[] }[] = [];
  let read = 0;
  for (const label of labels) {
    const items = (await itemsOf(clones, label))?.filter(({ code }) => kindOfCode(code));
    if (!items) continue;
    read++;
    for (const path of unique([...Object.keys(label.files), ...items.flatMap(filesOfFinding)])) {
      const own = items.filter((item) => filesOfFinding(item).includes(path));
      const expected = label.files[path] ?? [];
      files.push({ expected, found: own.flatMap(({ code }) => kindOfCode(code) ?? []) });
      if (!listMisses || (expected.length > 0 && own.length > 0)) continue;
      const heading = `${own.length > 0 ? "false" : "missed"} ${label.repo} ${label.commit} ${visible(path)} ${expected.join()}`;
      console.log([heading, ...own.map(describe)].join("\n"));
    }
  }
  console.log(
    `${read} of ${labels.length} commits, from ${unique(labels.map(({ repo }) => repo)).length} repositories\n`,
  );
  console.log("| Kind | Precision | Recall |\n| --- | --- | --- |");
  const row = (name: string, has = (kinds: string[]): boolean => kinds.length > 0): void =>
    console.log(
      figures(
        name,
        files.map(({ expected, found }) => ({ expected: has(expected), found: has(found) })),
      ),
    );
  row("any, per file");
  for (const kind of Object.keys(CODES_OF_KIND)) row(kind, (kinds) => kinds.includes(kind));
}

async function sweep(commits: PublicCommit[], clones: string): Promise<void> {
  const results: Finding[][] = [];
  for (const commit of commits) {
    const items = await itemsOf(clones, commit);
    if (items) results.push(items);
    if (items?.length) console.log([`${commit.repo} ${commit.commit}`, ...items.map(describe)].join("\n"));
  }
  const flagged = results.filter(({ length }) => length > 0).length;
  console.log(`${flagged} of ${results.length} commits have an item, ${results.flat().length} items in all.`);
}

try {
  const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
  const ordinary = positionals[0] === "ordinary";
  const [file, clones] = positionals.slice(ordinary ? 1 : 0);
  if (file === undefined || clones === undefined) throw new UserError(USAGE);
  await (ordinary ? sweep(readJsonLines(file), clones) : score(readJsonLines(file), clones, values.misses ?? false));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
