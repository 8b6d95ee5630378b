import { expect, test } from "vitest";
import { parseRegistry } from "../../src/policy/parse.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { runRule } from "../support/change.ts";

const registryWith = (fields) =>
  parseRegistry(`version: 1\npersistence:\n  - id: jobs\n    category: schedule\n    ${fields.join("\n    ")}\n`);

test("a repository's own pattern is read in context like the shipped ones", async () => {
  const { value } = registryWith([
    "what: Registers the job",
    "stop: jobs remove {name}",
    `match: '\\bjobs\\.repeat\\("(?<name>\\w+)"'`,
  ]);
  const code = '// jobs.repeat("a")\nlog(\'jobs.repeat("b")\');\njobs.repeat("sweep");\n';
  const findings = await runRule((change) => persistenceFindings(change, null), { a: "" }, { "a.js": code }, value);
  expect(findings).toMatchObject([
    {
      code: "persistence/schedule",
      line: 3,
      message: "Registers the job `sweep`. It runs on its schedule, with nobody present.",
      fix: expect.stringContaining("`jobs remove sweep`"),
    },
  ]);
});

test.each([
  [["match: 'jobs('"], 5, "is not valid: `Unterminated group`"],
  [["match: '(\\w+\\s*)+x'"], 5, "repeats a repeat"],
  [["match: 'a*'"], 5, "matches every line"],
  [["match: a", "near: '['"], 6, "is not valid"],
  [["match: a", "judge: [endles]"], 6, "Did you mean `endless`?"],
  [["match: a", "judge: [constructor]"], 6, "No judgement is named `constructor`"],
  [["match: a", "languages: [pyton]"], 6, "Did you mean `python`?"],
  [["match: a", "paths: ['../x']"], 6, "leaves the repository"],
  [["match: a", "keywords: [a]"], 6, "`a`"],
  [["match: jobs", "examples: { positive: { a.js: '// jobs' } }"], 6, "finds nothing in its positive example"],
  [["match: jobs", "examples: { negative: { a.js: jobs() } }"], 6, "finds something in its negative example"],
  [["match: a\n  - { id: jobs, category: hook, match: b }"], 6, "Two patterns have the id `jobs`"],
])("%j is refused at line %i", (fields, line, words) => {
  const { problems } = registryWith(fields);
  expect(problems).toHaveLength(1);
  expect(problems[0].line).toBe(line);
  expect(`${problems[0].message} ${problems[0].fix}`).toContain(words);
});
