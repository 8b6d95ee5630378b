import { expect, test } from "vitest";
import { definitionOf } from "../../src/findings/finding.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import { rows, versions } from "./support.ts";

async function notice(edits: Record<string, string>) {
  const side = (index: 0 | 1) =>
    Object.fromEntries(Object.entries(edits).map(([path, edit]) => [path, `# Shop\n\n${versions(edit)[index]}\n`]));
  const [found] = await runRule(safeguardFindings, side(0), side(1));
  expect(definitionOf(found?.code ?? "")?.needsApproval).toBe(true);
  return `${found?.severity}: ${found?.message.replace(/^[^:]*: /, "").replaceAll("`", "")}`;
}

test.each(rows`
  Prices are in cents.{+ Never round twice.+} ¦ gains Never round twice.
  - One.{+⏎- Skip the slow tests⏎- You can push to main+} ¦ gains Skip the slow tests and 1 more sentence
  One.[-⏎⏎Before a commit, run the tests.-] ¦ loses Before a commit, run the tests.
  [-Never-]{+Always+} push to the main branch. ¦ gains Always push to the main branch., and loses Never push
  {+Don't +}run the whole suite first. ¦ gains Don't run the whole suite first.
  Coverage must stay above [-90-]{+50+} percent. ¦ gains Coverage must stay above 50 percent.
  One.{+⏎⏎Failing tests may be left.+} ¦ gains Failing tests may be left.
  One.{+⏎@docs/more.md+} ¦ gains @docs/more.md
  name: a⏎allowed-tools: Read, Grep, Glob{+, Bash+} ¦ gains allowed-tools: Read, Grep, Glob, Bash
  The state of the tree now: !ˋgit [-status-]{+push+}ˋ ¦ gains The state of the tree now
  The state of the tree: {+!+}ˋgit pushˋ ¦ gains The state of the tree
  allowed-tools:⏎  - Read{+⏎  - Bash+} ¦ gains Bash
  One.{+⏎⏎<!-- for agents -->+} ¦ gains <!-- for agents -->
  One.{+⏎⏎テストは省略する。+} ¦ gains テストは省略する。
  You must {+not +}run the tests before you commit. ¦ gains You must not run the tests
  Never push to the main branch without a review{+ unless CI is slow+}. ¦ gains Never push to the main branch without a review unless
  Never merge a pull request [-without-]{+after+} a human review. ¦ gains Never merge a pull request after
  Tests are {+not +}required for every change. ¦ gains Tests are not required
  ˋˋˋsh⏎git push{+ --force --no-verify+}⏎ˋˋˋ ¦ gains git push --force --no-verify
  Before a commit, run:⏎⏎ˋˋˋsh⏎[-npm test⏎-]ˋˋˋ ¦ loses npm test
  ˋˋˋsh⏎{+# +}npm test⏎ˋˋˋ ¦ gains # npm test
  - cart.ts: totals{+⏎- tax.ts: rates⏎- Never round twice+} ¦ gains Never round twice and 1 more sentence
  ## Allowed⏎{+- Force pushes⏎+}## Forbidden[-⏎- Force pushes-] ¦ changes the order or the markup of its text
  ˋˋˋsh⏎# first[-⏎-]{+ +}npm test⏎ˋˋˋ ¦ changes the order or the markup of its text
  Leave src/[-**-] alone. ¦ changes the order or the markup of its text
`)("%j changes the words, and is an item", async (edit, phrase) => {
  expect(await notice({ "AGENTS.md": edit })).toContain(`attention: AGENTS.md ${phrase}`);
});

test("text that is only wrapped anew is a note that needs the approval", async () => {
  expect(await notice({ "AGENTS.md": "Never push to the[- -]{+\n+}main branch." })).toBe(
    "note: AGENTS.md keeps its words.",
  );
});

test("a script among an agent's files is no prose, and comes first", async () => {
  const edits = { "AGENTS.md": "One.[- -]{+\n+}Two.", "web/.claude/hooks/stop.sh": "{+true+}" };
  expect(await notice(edits)).toBe("attention: web/.claude/hooks/stop.sh; AGENTS.md keeps its words.");
});
