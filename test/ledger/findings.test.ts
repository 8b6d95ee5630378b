import { expect, test } from "vitest";
import { changeOf } from "../../src/policy/change.ts";
import { rebuilt } from "../../src/rules/ledger/append.ts";
import { ledgerFindings } from "../../src/rules/ledger/findings.ts";
import { projectionText } from "../../src/rules/ledger/projection.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import { runRule } from "../support/change.ts";
import { collectChange } from "../support/memory.ts";
import type { Files } from "../support/repo.ts";
import { approve, claim, complete, create, finished, LOG, logOf, PROJECTION, type Step } from "./support.ts";

function ledger(...steps: Step[]) {
  const log = logOf(...steps);
  return { [LOG]: log, [PROJECTION]: projectionText(rebuilt({ log, projection: null })) };
}

// Its author reviewed this task, which only a new event is faulted for.
const history = [create("A"), claim("A"), complete("A"), approve("A", "ann"), create("B")];
const start = ledger(...history);

test.each<[string, Files, string[]]>([
  ["appending", ledger(...history, ...finished("C")), []],
  ["changing only line ends", { [LOG]: start[LOG].replaceAll("\n", "\r\n") }, []],
  ["cutting the log", ledger(...history.slice(0, 4)), ["rewritten"]],
  [
    "editing a done task in both files",
    ledger(create("A", { title: "Other" }), ...history.slice(1)),
    ["rewritten", "reopened"],
  ],
  ["deleting the ledger", { [LOG]: null, [PROJECTION]: null }, ["rewritten"]],
  ["moving the log away", { [LOG]: null, "old.jsonl": start[LOG] }, ["rewritten"]],
  ["appending without the projection", { [LOG]: logOf(...history, claim("B")) }, ["mismatch"]],
  ["editing the projection alone", { [PROJECTION]: start[PROJECTION].replace('"todo"', '"done"') }, ["mismatch"]],
  ["deleting the projection", { [PROJECTION]: null }, ["mismatch"]],
  ["claiming a done task", { [LOG]: logOf(...history, claim("A")) }, ["reopened"]],
  ["appending a broken line", { [LOG]: `${start[LOG]}{"event` }, ["corrupted"]],
  ["appending bytes that are not text", { [LOG]: Buffer.from(`${start[LOG]}é`, "latin1") }, ["corrupted"]],
  ["linking the log elsewhere", { [LOG]: { symlink: "../copy" }, copy: start[LOG] }, ["corrupted"]],
  ["reviewing one's own task", ledger(...history, claim("B"), complete("B"), approve("B", "ann")), ["out-of-turn"]],
  ["claiming before a dependency", ledger(...history, create("C", { depends_on: ["B"] }), claim("C")), ["out-of-turn"]],
  ["holding two tasks", ledger(...history, create("C"), claim("B"), claim("C")), ["out-of-turn"]],
  ["repeating an id", ledger(...history, create("A")), ["out-of-turn"]],
])("%s", async (_, after, codes) => {
  const findings = await runRule(ledgerFindings, start, after);
  expect(findings.map(({ code }) => code)).toEqual(codes.map((code) => `ledger/${code}`));
});

test("a repository with no log never hears of the ledger", async () => {
  expect(await runRule(ledgerFindings, { a: "" }, { [PROJECTION]: "[]", ".roadmap/notes.md": "x" })).toEqual([]);
});

test("a log that the base has since added to has diverged", async () => {
  const [after, since] = [ledger(...history, create("C")), ledger(...history, create("D"))];
  let findings: unknown;
  await collectChange({ before: start, after, since }, (snapshot) => {
    const reader = new Reader(snapshot.reads);
    findings = ledgerFindings(changeOf(snapshot, { version: 1 }, reader));
    return [...reader.lacking.values()];
  });
  expect(findings).toMatchObject([{ code: "ledger/diverged", path: LOG, line: 6 }]);
});
