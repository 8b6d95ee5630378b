// Scores the persistence classifier on real commits. docs/persistence.md gives the method.
import { parseArgs } from "node:util";
import type { Finding } from "../../src/findings/finding.ts";
import { groupBy, unique } from "../../src/base/collections.ts";
import { messageOf, UserError, visible } from "../../src/base/text.ts";
import { filesOfFinding } from "../../src/rules/condense.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { figures, findingsOfCommit, readJsonLines, type PublicCommit } from "../commits.ts";

const USAGE = "Usage: tsx bench/classifier/score.ts LABELS CLONES [--misses]";

interface Label extends PublicCommit {
  path: string;
  /** Empty for a look-alike. */
  categories: string[];
  kind?: string;
}

async function classify(clones: string, commit: PublicCommit): Promise<Finding[] | undefined> {
  const findings = await findingsOfCommit(clones, commit, (change) => persistenceFindings(change, null));
  return findings?.filter(({ code }) => code !== "persistence/not-scanned");
}

function describe({ code, severity, path, line, message }: Finding): string {
  return `  ${severity} ${code} ${visible(path ?? "")}:${line} ${message}`;
}

async function score(labels: Label[], clones: string, listMisses: boolean): Promise<void> {
  const results: { label: Label; found: string[]; isItem: boolean }[] = [];
  for (const rows of groupBy(labels, ({ repo, commit }) => `${repo} ${commit}`).values()) {
    const all = await classify(clones, rows[0] as Label);
    if (!all) continue;
    for (const label of rows) {
      const findings = all.filter(({ path }) => path === label.path);
      const found = unique(findings.map(({ code }) => code.replace("persistence/", ""))).sort();
      const isItem = all.some((each) => each.severity !== "note" && filesOfFinding(each).includes(label.path));
      results.push({ label, found, isItem });
      if (!listMisses || found.join() === label.categories.toSorted().join()) continue;
      const fault = found.length === 0 ? "missed" : label.categories.length === 0 ? "false" : "category";
      console.log(
        `${fault} ${label.repo} ${label.commit} ${label.path} [${label.categories.join()}] ${label.kind ?? ""}`,
      );
      for (const finding of findings) console.log(describe(finding));
    }
  }

  const lookAlikes = results.filter(({ label }) => label.categories.length === 0).length;
  const repositories = unique(results.map(({ label }) => label.repo)).length;
  console.log(
    `${results.length} of ${labels.length} files, from ${repositories} repositories, of which ${lookAlikes} are look-alikes\n`,
  );
  console.log("| Category | Precision | Recall |\n| --- | --- | --- |");
  const any = results.map(({ label, found, isItem }) => ({
    expected: label.categories.length > 0,
    found: found.length > 0,
    isItem,
  }));
  console.log(figures("any, per file", any));
  const listed = any.map(({ expected, isItem }) => ({ expected, found: isItem }));
  console.log(figures("the same, if an item names the file", listed));
  for (const category of unique(results.flatMap(({ label, found }) => [...label.categories, ...found])).sort()) {
    const cases = results.map(({ label, found }) => ({
      expected: label.categories.includes(category),
      found: found.includes(category),
    }));
    console.log(figures(category, cases));
  }
}

try {
  const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
  const [file, clones] = positionals;
  if (file === undefined || clones === undefined) throw new UserError(USAGE);
  await score(readJsonLines(file), clones, values.misses ?? false);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
