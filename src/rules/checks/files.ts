import { memoize } from "../../base/collections.ts";
import { syntaxProblem, type Problem } from "../../base/document.ts";
import { limits } from "../../base/limits.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import { parseToml } from "../../base/toml.ts";
import { pathMatcher } from "../../base/globs.ts";
import type { CheckDefinition } from "../../policy/parse.ts";
import type { RequiredCheck } from "../../policy/requirements.ts";
import { isRegular } from "../../snapshot/diff.ts";
import type { Change } from "../../policy/change.ts";
import { finding, unreadableFinding, type Finding } from "../../findings/finding.ts";
import type { CheckJudgement } from "./judgement.ts";

type Syntax = NonNullable<CheckDefinition["parse"]>;

function problemIn(text: string, syntax: Syntax): Problem | undefined {
  if (syntax !== "json" && text.length > limits.parsedFileBytes) {
    return {
      line: 1,
      message: `It is larger than the limit of ${limits.parsedFileBytes / 2 ** 20} MB.`,
      fix: "Leave it out of the rule, and parse it in CI.",
    };
  }
  if (syntax !== "toml") return syntaxProblem(text, syntax);
  const parsed = parseToml(text);
  return parsed.ok ? undefined : parsed.problems[0];
}

const parserFor = (syntax: Syntax): ((read: { text: string }) => Problem | undefined) =>
  memoize(({ text }) => problemIn(text, syntax));
const parsers = { json: parserFor("json"), yaml: parserFor("yaml"), toml: parserFor("toml") };

/** The gate parses the files that made the check required. */
export function judgeParse({ files, read }: Change, { id, requiredBy }: RequiredCheck, syntax: Syntax): CheckJudgement {
  const matched = new Set(requiredBy.flatMap(({ paths }) => paths));
  const present = files.filter(({ path, after }) => after && matched.has(path));
  const findings = present.flatMap(({ path, after }): Finding[] => {
    if (!isRegular(after))
      return [
        finding("check/failed", `${quote(path)} is a link, which cannot be parsed.`, {
          check: id,
          path,
          fix: "Replace it with a regular file.",
        }),
      ];
    const content = read.file("head", path);
    if (content.state !== "text") return [{ ...unreadableFinding("check/failed", path, content), check: id }];
    const problem = parsers[syntax](content);
    return problem
      ? [
          finding("check/failed", `${quote(path)} does not parse. ${problem.message}`, {
            check: id,
            path,
            line: problem.line,
            fix: problem.fix,
          }),
        ]
      : [];
  });
  return findings.length === 0
    ? {
        kind: "parse",
        state: "passed",
        detail: `${count(present.length, "file")} parsed as ${syntax.toUpperCase()}`,
        findings,
      }
    : {
        kind: "parse",
        state: "failed",
        detail: `${count(findings.length, "file")} did not parse as ${syntax.toUpperCase()}`,
        findings,
      };
}

/** Deleting such a file, moving it or changing its mode writes nothing, so none of them counts. */
export function judgeChanged({ files }: Change, id: string, globs: string[]): CheckJudgement {
  const matches = pathMatcher(globs);
  const found = files.find(({ path, before, after }) => after && after.oid !== before?.oid && matches(path));
  if (found) return { kind: "changed", state: "passed", detail: `${quote(found.path)} changed`, findings: [] };
  const detail = `no file matching ${quoteSome(globs)} was added or edited`;
  const blocker = finding("check/failed", `The check ${quote(id)} has not passed: ${detail}.`, {
    check: id,
    fix: "Add or edit such a file in this PR.",
  });
  return { kind: "changed", state: "failed", detail, findings: [blocker] };
}
