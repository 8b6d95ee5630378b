import { expect, test } from "vitest";
import { parseReceipt } from "../../src/evidence/receipt.ts";
import { parseRegistry } from "../../src/policy/parse.ts";
import { receipt } from "../support/gate.ts";

const said = (parsed: ReturnType<typeof parseRegistry | typeof parseReceipt>) =>
  parsed.ok ? "valid" : parsed.problems.map(({ line, message, fix }) => `${line}: ${message} ${fix}`).join("\n");
const rule = (paths: string) => `version: 1\nrules:\n  - paths: ${paths}\n`;

test.each([
  ["an unknown key", "version: 1\naprovals: 2\n", "2: Unknown key `aprovals`. Did you mean `approvals`?"],
  ["no version", "approvals: 2\n", "Add `version: 1`"],
  ["a later version", "version: 2\n", "1: `version` is `2`, but this release reads only `1`"],
  ["a word for a number", "version: 1\napprovals: two\n", "2: `approvals` is `two`, but must be a whole number"],
  [
    "one glob for a list",
    rule("src/**"),
    '3: `rules[0].paths` is `src/**`, but must be a list. Write it as `["src/**"]`',
  ],
  ["an unquoted star", rule("\n      - *.md"), "put quotes around"],
  ["an unquoted exclusion", rule("\n      - src/**\n      - !src/x"), "5: Not valid YAML at `- !src/x`"],
  ["exclusions alone", rule('["!docs/**"]'), "3: `!docs/**` only excludes"],
  ["a glob that an exclusion swallows", rule('["**", "!docs/**", "docs/api/**"]'), "`docs/api/**` can never match"],
  ["backslashes", rule("['src\\**']"), "uses a backslash"],
  ["a glob that leaves", rule('["../x"]'), "leaves the repository"],
  ["a brace bomb", rule(`["${"{a,b}".repeat(40)}"]`), "more than the limit of 256"],
  ["a huge range", rule('["{1..999999999}"]'), "more than the limit of 256"],
  [
    "an unknown check",
    "version: 1\nchecks: {unit: {ci: t}}\nrules:\n  - paths: [a]\n    require: [unti]\n",
    "5: No check is named `unti`. Did you mean `unit`?",
  ],
  [
    "a check from the prototype",
    "version: 1\nrules: [{paths: [a], require: [constructor]}]",
    "No check is named `constructor`",
  ],
  ["a check of two kinds", "version: 1\nchecks: {a: {ci: t, manual: m}}", "mixes `ci`, `manual`"],
  [
    "{path} inside quotes",
    `version: 1\nchecks: {a: {each: '*', run: 'sh -c "ruby {path}"'}}`,
    "cannot be quoted safely",
  ],
  ["blocking persistence", "version: 1\nseverity: {persistence/loop: block}", "can never block"],
  ["a softened check", "version: 1\nseverity: {check/failed: note}", "cannot be changed"],
  ["an ignored blocker", "version: 1\nignore: [{code: review/omitted-file}]", "only advisory findings"],
  [
    "a model outside the tiers",
    "version: 1\ndispatch: {tiers: [small], roles: {implementer: {model: smal}}}",
    "Did you mean `small`?",
  ],
  ["a repeated key", "version: 1\napprovals: 2\napprovals: 0\n", "3: A key is given twice"],
  ["tabs", "version: 1\nchecks:\n\ta: {ci: t}\n", "3: Not valid YAML"],
  ["two documents", "version: 1\n---\napprovals: 0\n", "second YAML document"],
  ["a fence around it", "```yaml\nversion: 1\n```", "Markdown code fence"],
  ["no-break spaces", "version: 1\nchecks:\n\u00a0\u00a0a: {ci: t}", "3: This line has a no-break space"],
  ["nothing", " \n", "The file is empty"],
  ["only a comment", "# later\n", "The document is empty"],
  ["deep brackets", `version: ${"[".repeat(100_000)}`, "deeper than the limit of 64"],
  ["deep blocks", `${"- ".repeat(100_000)}x`, "deeper than the limit of 64"],
  [
    "deep indentation",
    Array.from({ length: 100 }, (_, depth) => `${" ".repeat(depth)}a:`).join("\n"),
    "deeper than the limit of 64",
  ],
  [
    "an alias bomb",
    `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n")}`,
    "aliases",
  ],
  ["an alias of itself", "version: 1\nrules: &r [*r]", "aliases"],
  ["too many bytes", `version: 1\n#${"x".repeat(500_000)}`, "past the limit of 500000"],
])("a registry with %s is refused with its place and fix", (_name, source, expected) => {
  expect(said(parseRegistry(source))).toContain(expected);
});

test("a long registry with anchors, a byte-order mark, CRLF and accents reads like a clean one", () => {
  const rules = Array.from(
    { length: 200 },
    (_, n) => `  - name: règle ${n}\n    paths:\n      - "src/${n}/**"\n    require: *usual\n`,
  ).join("\n");
  const clean = `version: 1\nchecks:\n  vérif: { ci: tést }\nrules:\n  - paths: [a]\n    require: &usual [vérif]\n${rules}`;
  const saved = parseRegistry(`\uFEFF---\r\n${clean.replaceAll("\n", "\r\n")}\r\n`);
  expect(saved).toMatchObject({ ok: true, value: (parseRegistry(clean) as any).value });
});

test.each([
  ["a trailing comma", receipt().replace(/\n}$/, ",\n}"), "10: Not valid JSON"],
  ["curly quotes", receipt().replace('"Work"', "“Work”"), "3: Not valid JSON"],
  ["two states", receipt().replace("{", '{"lifecycle_state": "failed",'), "given twice"],
  [
    "a state that is not terminal",
    receipt({ lifecycle_state: "completed" }),
    "4: `lifecycle_state` is `completed`, which is not allowed. Did you mean `complete`?",
  ],
  ["no time zone", receipt({ ended_at: "2027-01-02T09:20:00" }), "Write it like `2027-01-02T09:00:00Z`"],
  ["a day that never was", receipt({ ended_at: "2027-02-30T09:20:00Z" }), "not a real time"],
  ["an end before the start", receipt({ ended_at: "2027-01-02T09:20:00+02:00" }), "before it started"],
  [
    "a job with no way to stop it",
    receipt({ continuation: { kind: "bounded_development_job", job_id: "7", stop_command: " " } }),
    "lacks `authorization_reference`, `inspect_command`, `stop_command`, `recovery_notes`, `deadline`, `result_location`",
  ],
  ["a path that leaves", receipt({ evidence_paths: ["logs/../../x"] }), "not a path inside the repository"],
  ["deep nesting", "[".repeat(200_000), "deeper than the limit"],
])("a receipt with %s is refused with its place and fix", (_name, source, expected) => {
  expect(said(parseReceipt(source, "json"))).toContain(expected);
});

test("a receipt reads the same indented with tabs, with escapes, and as YAML", () => {
  const value = { ...JSON.parse(receipt()), subject: "Déjà 日本 / 😀" };
  const escaped = JSON.stringify(value, null, "\t")
    .replace(/[^\s -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace("/", "\\/");
  const yaml = `version: 1\nsubject: ${value.subject}\nlifecycle_state: complete\nstarted_at: ${value.started_at}\nended_at: ${value.ended_at}\ncontinuation: {kind: none}`;
  expect(parseReceipt(escaped, "json")).toMatchObject({ value });
  expect(parseReceipt(yaml, "yaml")).toMatchObject({ value });
});
