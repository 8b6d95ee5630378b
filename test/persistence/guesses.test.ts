import { describe, expect, test } from "vitest";
import { fit } from "../../bench/classifier/fit.ts";
import { ownSigns } from "../../src/classifier/guesses/signs.ts";
import { familyOf, hasCue, wordsOf } from "../../src/classifier/guesses/vocabulary.ts";
import { scoreOf } from "../../src/classifier/guesses/weigh.ts";
import { familiesJson, startsJson } from "../../src/generated/guesses.ts";
import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { changeOf } from "../../src/policy/change.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { Reader } from "../../src/snapshot/reads.ts";

const CALL = "\tgo sessions.StartExpiry(ctx, 10*time.Minute)";
const COMMENT = "\t// Start the periodic cleanup of expired sessions in the background";

function scan(lines, declared = null, message = "Expire sessions periodically") {
  const [before, after] = ["a", "b"].map((oid) => ({ mode: "100644", oid }));
  const patch = ["@@ -1,2 +1,4 @@", " func main() {", ...lines.map((line) => `+${line}`), " }"].join("\n");
  const files = [{ path: "cmd/main.go", status: "modified", before, after, patch, changedLines: null }];
  const reader = new Reader({});
  const findings = persistenceFindings(
    changeOf({ files, commitMessages: ["Tidy", message] }, defaultRegistryFile, reader),
    declared,
  );
  return { findings, asked: [...reader.lacking.keys()] };
}

describe("a guess", () => {
  test("is a note that quotes its line, and is never marked undeclared", () => {
    expect(scan([COMMENT, CALL], "Renames a flag.").findings).toEqual([
      {
        code: "persistence/loop",
        severity: "note",
        path: "cmd/main.go",
        line: 3,
        message: "Seems to start recurring background work (`go sessions.StartExpiry(ctx, 10*time.Minute)`) in `main`.",
        fix: "This is a guess from its words. Look whether it keeps running.",
      },
    ]);
  });

  test.each([
    ["feat(auth): add a sessionWatchdog", 1],
    ["Start polling for expired sessions", 1],
    ["Clean up the login form", 0],
    ["Clean up the login form\n\nThe background job is unchanged.", 0],
  ])("under the commit message %j is made %d times", (message, times) => {
    expect(scan([COMMENT, CALL], null, message).findings).toHaveLength(times);
  });

  test("is made once for a file", () => {
    expect(scan([COMMENT, CALL, COMMENT, CALL.replace("sessions", "tokens")]).findings).toHaveLength(1);
  });

  test("gives way to what a pattern finds in the file", () => {
    const { findings } = scan([COMMENT, CALL, '\thttp.ListenAndServe(":80", nil)']);
    expect(findings.map(({ code }) => code)).toEqual(["persistence/listener"]);
  });

  test("is the only reason to read a file that no pattern matches", () => {
    expect(scan([COMMENT, CALL]).asked).toEqual(["file:head:cmd/main.go"]);
    expect(scan(["\tservices := registry.List(ctx)"]).asked).toEqual([]);
  });

  test("is still made beside a line of 500,000 characters", () => {
    const { findings } = scan([COMMENT, CALL, "", "\tlog".concat(".log".repeat(125_000), " > 1")]);
    expect(findings.map(({ line }) => line)).toContain(3);
  });
});

describe("the vocabulary", () => {
  const { cues, others } = JSON.parse(familiesJson);

  test("splits names of every style, and drops endings", () => {
    expect(wordsOf("startHTTPWorkers(poll_jobs, MAX_AGE)")).toEqual("start http work poll job max age".split(" "));
  });

  test.each(Object.entries({ ...cues, ...others }))("the family %s has its words, and a weight", (family, list) => {
    expect(new Set(wordsOf(list).map(familyOf))).toEqual(new Set([family]));
    expect(Object.keys(JSON.parse(startsJson)).some((sign) => sign.endsWith(`~${family}`))).toBe(true);
  });

  test("a line is weighed for a cue in any case, and not for another word", () => {
    const isWeighed = (line) => hasCue(line, 0, line.length);
    expect(["maybeSPAWNchild()", "closeSocket()"].map(isWeighed)).toEqual([true, false]);
  });
});

test("fitting learns a word that many sources show, and not one that is a single source's", () => {
  const signs = (line) => ownSigns(line, { language: "go" });
  const examples = ["a", "b", "c", "d"].flatMap((source) => [
    { signs: signs(source === "a" ? "hatch(zebra)" : "hatch()"), holds: true, weight: 5, source },
    { signs: signs("fold()"), holds: false, weight: 5, source },
  ]);
  const weights = fit(examples, 1);
  expect([scoreOf(signs("hatch()"), weights) > 0, scoreOf(signs("fold()"), weights) > 0]).toEqual([true, false]);
  expect(weights).not.toHaveProperty("word zebra");
});
