import { expect, test } from "vitest";
import { excerptOf, stepErrors } from "../../src/actions/job-log.ts";

const step = (minute: number, output: string, ending = "##[error]Process completed with exit code 1.") =>
  ["##[group]Run make", "env:", "  NOTE: error: in the environment", "##[endgroup]", ...output.split("\n"), ending]
    .map((line) => `2027-01-02T09:0${minute}:00.1234567Z ${line}\r\n`)
    .join("");

test.each([
  ["a compiler", "Building\n\u001b[31ma.c:1:2: error:\u001b[0m no x\n  1 | x", ["a.c:1:2: error: no x", "  1 | x"]],
  ["a linter", "Linting\n/w/a.js\n  3:1  error  No var", ["/w/a.js", "  3:1  error  No var"]],
  [
    "a test runner, past what passing tests logged",
    "Error: as expected\n ✓ handles error: x\n FAIL  a.test.js > adds\n-----\nAssertionError: 1 is not 2\n ✓ next",
    [" FAIL  a.test.js > adds", "AssertionError: 1 is not 2"],
  ],
  [
    "a traceback",
    'Starting\nTraceback:\n  File "a.py", line 8, in b\n    c[1]\n    ~^^^\nKeyError: 1',
    ['  File "a.py", line 8, in b', "KeyError: 1"],
  ],
  ["a step in which nothing stands out", "Checking\n[warn] a.ts", ["Checking", "[warn] a.ts"]],
])("the first errors of %s are found", (_, output, errors) => {
  expect(stepErrors(`\uFEFF${step(1, "error: earlier, and harmless", "done")}${step(2, output)}`)).toEqual(errors);
});

test("a step that was allowed to fail is not taken for the one that failed the job", () => {
  const log = step(1, "error: allowed") + step(2, "error: fatal") + step(3, "error: while cleaning up");
  expect(stepErrors(log, "2027-01-02T09:02:00Z")).toEqual(["error: fatal"]);
});

test("errors are bounded in number and length", () => {
  const many = Array.from({ length: 500 }, (_, n) => `error: ${n} ${"x".repeat(900)}`);
  for (const lines of [stepErrors(step(1, many.join("\n"))), excerptOf(many)])
    expect([lines.length, lines[0]?.length, lines[0]?.slice(0, 8)]).toEqual([14, 240, "error: 0"]);
});
