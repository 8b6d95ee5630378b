import { expect, test } from "vitest";
import { rebuilt } from "../../src/rules/ledger/append.ts";
import { projectionText } from "../../src/rules/ledger/projection.ts";
import { canonicalJson, parseJson } from "../../src/rules/ledger/python.ts";
import { verifyFiles } from "../../src/rules/ledger/verify.ts";
import {
  approve,
  claim,
  complete,
  create,
  finished,
  logOf,
  sample,
  SAMPLE_HASH,
  SAMPLE_HASH_AS_040,
  type Step,
} from "./support.ts";

test("a log replays to the hash and the body that Python gives", () => {
  expect(verifyFiles(sample)).toMatchObject({ status: "ok", projection_hash_sha256: SAMPLE_HASH, last_event_seq: 14 });
  const written = projectionText(rebuilt({ ...sample, projection: null }));
  expect(canonicalJson(parseJson(written))).toBe(canonicalJson(parseJson(sample.projection)));
});

test("the hash uses the projection's own version", () => {
  const projection = sample.projection.replace('"0.4.1"', '"0.4.0"').replace(SAMPLE_HASH, SAMPLE_HASH_AS_040);
  expect(verifyFiles({ ...sample, projection }).status).toBe("ok");
});

test("a BOM, CRLF and blank lines change nothing, chain included", () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n \r\n")}`;
  expect(verifyFiles({ log: saved(sample.log), projection: saved(sample.projection) }).status).toBe("ok");
});

test.each([
  ["[1.0,1.50,1E2,-0.0,-0,0.0001,0.00001]", "[1.0,1.5,100.0,-0.0,0,0.0001,1e-05]"],
  ["[1e15,1e16,1.5e300,1e999,NaN,-Infinity]", "[1000000000000000.0,1e+16,1.5e+300,Infinity,NaN,-Infinity]"],
  ['[9007199254740993,"x:1.0,",7]', '[9007199254740993,"x:1.0,",7]'],
  ['{"😀":1,"～":2,"b":3,"10":4,"9":5}', '{"10":4,"9":5,"b":3,"～":2,"😀":1}'],
])("%s is written as Python writes it", (given, expected) => {
  expect(canonicalJson(parseJson(given))).toBe(expected);
});

test.each(["[01,1.0]", "[1.0 2]", "[1.,1.0]", '[1.0,"open]'])("%s is still not JSON", (text) => {
  expect(() => parseJson(text)).toThrow(SyntaxError);
});

test.each([
  [
    "a title",
    '"title": "Mend it"',
    '"title": "Other"',
    '`title` of the task `H` is `"Other"` in the projection, and `"Mend it"` by the log.',
  ],
  ["a float made an integer", ": 1.0", ": 1", "is `1` in the projection, and `1.0` by the log"],
  [
    "an added key",
    '"fixes": "A"',
    '"fixes": "A", "extra": 1',
    "`extra` of the task `H` is `1` in the projection, and absent",
  ],
  ["a count", '"todo": 3', '"todo": 2', "`indexes.by_status.todo`"],
  ["the hash", SAMPLE_HASH, "0".repeat(64), "states the hash"],
  ["the sequence number", '"last_event_seq": 14', '"last_event_seq": 13', "stops at event 13"],
  ["the syntax", '"tasks": [', '"tasks": [,', "cannot be read at line"],
])("an edit to %s in the projection is a mismatch", (_, from, to, message) => {
  expect(verifyFiles({ ...sample, projection: sample.projection.replace(from, to) })).toMatchObject({
    status: "mismatch",
    projection_hash_sha256: SAMPLE_HASH,
    message: expect.stringContaining(message),
  });
});

test("a title changed in an unchained log is a mismatch", () => {
  const log = logOf(...finished("A"));
  const projection = projectionText(rebuilt({ log, projection: null }));
  expect(verifyFiles({ log: log.replace("LedgerTask A", "Other"), projection }).status).toBe("mismatch");
});

test.each([
  ["before the anchor", "Write the spec", 8],
  ["after the anchor", "Mend it", 12],
])("a title changed %s breaks the chain", (_, title, seq) => {
  expect(verifyFiles({ ...sample, log: sample.log.replace(title, "Other") })).toMatchObject({
    status: "corrupted",
    projection_hash_sha256: null,
    first_bad_event: { event_seq: seq, line: seq },
  });
});

test.each<[string, Step[]]>([
  ["where 2 is due", [create("A"), ["ann", "run.end", {}, { event_seq: 3 }]]],
  ["belongs to an earlier event", [create("A"), ["ann", "run.end", {}, { event_id: "E1" }]]],
  ["`task.delete`", [["ann", "task.delete", {}]]],
  ["`runner.runner_id` is blank", [["ann", "run.end", {}, { runner: { runner_id: " " } }]]],
  ["`payload.title` is missing", [create("A", { title: undefined })]],
  ["`payload.task_type` is `chore`", [create("A", { task_type: "chore" })]],
  ["There is no task `Z`", [create("A", { supersedes: ["Z"] })]],
  ["already a task `A`", [create("A"), ["lead", "hotfix.create", create("A")[2]]]],
  ["can be completed", [create("A"), complete("A")]],
  ["`cy` cannot complete", [create("A"), claim("A"), complete("A", "cy")]],
  [
    "neither of the roles",
    [create("A"), claim("A"), complete("A"), ["bo", "review", { task_id: "A", decision: "approve" }]],
  ],
  [
    "`payload.decision` is `maybe`",
    [create("A"), claim("A"), complete("A"), ["ann", "review", { task_id: "A", decision: "maybe" }]],
  ],
  ["in the mode `docs`", [create("A", { required_review_mode: "docs" }), claim("A"), complete("A"), approve("A")]],
  ["`A` is `done`", [...finished("A"), claim("A")]],
  ["can be amended", [create("A"), claim("A"), ["lead", "task.amend", { task_id: "A" }]]],
  ["never reported", [["lead", "issue.resolve", { issue_id: "I" }]]],
  ["nested deeper", [["lead", "run.end", { deep: JSON.parse("[".repeat(99) + "]".repeat(99)) }]]],
])("the first bad event is named: %s", (message, steps) => {
  expect(verifyFiles({ log: `\n${logOf(...steps)}{broken`, projection: null })).toMatchObject({
    status: "corrupted",
    message: expect.stringContaining(message),
    first_bad_event: { event_seq: steps.length, line: steps.length + 1 },
  });
});

test("a missing file is never ok", () => {
  expect(verifyFiles({ ...sample, projection: null })).toMatchObject({
    status: "mismatch",
    projection_hash_sha256: SAMPLE_HASH,
  });
  expect(verifyFiles({ ...sample, log: null }).status).toBe("corrupted");
});
