// How the common test frameworks declare, skip and focus a test. Every pattern meets one trimmed line, from its start,
// so that comments and most strings do not match.
import { anyOf } from "./patterns.ts";

export interface Framework {
  extension: RegExp;
  /** A line that declares a test. The last group that matches is its name. */
  declares?: RegExp;
  /** An attribute that makes a test of the next function. */
  marks?: RegExp;
  /** The name on a line after the attribute. The default is that of a function. */
  markedName?: RegExp;
  /** Skips a test, or expects it to fail. */
  skips: RegExp;
  focuses?: RegExp;
}

const TITLE = String.raw`(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|${"`([^`]*)`"})`;
const titled = (opening: string): RegExp => new RegExp(opening.replaceAll("TITLE", TITLE));

/** In the name of a category, it says that CI leaves those tests out. */
const SHELVED = "(?:[dD]isabled|[fF]laky|[qQ]uarantine|[sS]kip|[bB]roken)";

const JS_BLOCK = String.raw`(?:it|test|describe|context|suite|test\.describe)(?:\.(?:concurrent|serial))?`;
const JS_MODIFIER = String.raw`(?:\.(?:only|skip|concurrent|serial|fails?|failing|fixme|todo|(?:each|for|skipIf|runIf)\(.*\)))`;

const FRAMEWORKS: Framework[] = [
  {
    extension: /\.(?:[cm]?[jt]sx?|coffee)$/,
    declares: titled(
      String.raw`^(?:[xf]?it|x?test|(?:it|test)Skip\w*|specify|Deno\.test|\(.* \? [\w.]+ : [\w.]+\))${JS_MODIFIER}?\(\s*TITLE\s*,`,
    ),
    markedName: titled(String.raw`^(?:\]\)\()?TITLE,`),
    marks: /^(?:it|test)(?:\.\w+|Skip\w*)?\($|^(?:it|test)\.(?:each|for|skipIf|runIf)\b/,
    skips: anyOf(
      /^(?:x(?:it|test|describe|context)|(?:it|test|describe)Skip\w*)\(/,
      new RegExp(String.raw`^${JS_BLOCK}\.(?:skip|skipIf|runIf|fixme|fail|fails|failing)\b`),
      /^(?:(?:this|t|ctx|(?:it|test|describe)[A-Z]\w*)\.skip|(?:base|\w*[tT]est)\.fixme)\(/,
      /^(?:const \w+ = |\()[^"'`]*\b\w*(?:[dD]escribe|[tT]est|it)\.skip/,
      /^(?:it|test|describe)\(.*\{ skip: (?!false)/,
    ),
    focuses: anyOf(
      /^f(?:it|describe)\(\s*["'`]/,
      new RegExp(String.raw`^${JS_BLOCK}\.only\b`),
      /^(?:it|test|describe)\(.*\{ only: true/,
    ),
  },
  {
    extension: /\.py$/,
    declares: /^(?:async )?def (test\w*)\(/,
    skips: anyOf(
      /^(?:@|pytestmark = \[?|marks=\[?|(?=pytest\.mark\.))(?:pytest\.)?(?:mark\.|unittest\.)?(?:skip|xfail|expectedFailure)/,
      /^\w+\.add_marker\((?:pytest\.mark\.)?(?:skip|xfail)/,
      /^(?:(?:\w+ = )?_?pytest\.(?:skip|xfail|importorskip)|self\.skipTest|raise (?:unittest\.)?SkipTest)\b/,
    ),
  },
  {
    extension: /_test\.go$/,
    declares: titled(String.raw`^func (?:\([^)]*\) )?((?:Test(?!Main\()|Fuzz)\w*)\(|^(?:[FXP]?It|[ts]\.Run)\(TITLE`),
    skips:
      /^(?:(?:\w+(?:\.T\(\))?\.)?Skip(?:f|Now)?\(|(?:\w+\.)?(?:[sS]hould|[mM]aybe)?[sS]kip\w*(?:If|Unless|On|In|Without|Test|Flaky|Short|Slow|CI)(?:[A-Z]\w*)?\([tb]\b|[XP](?:It|Describe|Context)\(|\/\/go:build ignore)/,
    focuses: /^F(?:It|Describe|Context|When|Entry)\(/,
  },
  {
    extension: /\.rs$/,
    marks: /^#\[(?:\w+::)*(?:test|rstest)[\](]/,
    skips: /^#\[(?:ignore\b|cfg\(any\(\)\)|cfg_attr\(.*\bignore\b)/,
  },
  {
    extension: /\.rb$/,
    declares: titled(
      String.raw`^[xf]?(?:it|specify|scenario|test)[ (]TITLE|^def (test_\w+)|^[xf]?(?:its?|specify)(?:\(.*?\))? \{ (.+) \}$`,
    ),
    skips: anyOf(
      /^x(?:it|specify|scenario|describe|context)\b/,
      /^(?:before(?:\(.*\))? \{ )?(?:skip|pending)(?:$|[ (]["']| if | unless | \})/,
      /^skip: .* do$|^(?:it|describe|context) .*(?:, :skip\b|\bskip: )/,
    ),
    focuses:
      /^(?:f(?:it|describe|context)[ (]["'A-Z]|(?:it|describe|context|RSpec\.describe) .*(?:, :focus\b|\bfocus: true))/,
  },
  {
    extension: /\.(?:java|kt|scala|groovy)$/,
    marks: /^@(?:[\w.]+\.)?(?:Parameterized|Repeated)?Test\b/,
    skips: anyOf(
      /^@(?:[\w.]+\.)?(?:Disabled|Enabled[A-Z]|Ignore\b)|^(?:Assum\w+\.)?assume(?:True|False|That|NotNull|NoException)\(|^@Test\(.*enabled ?= ?false/,
      new RegExp(String.raw`^@(?:Tag|Category)\(.*${SHELVED}`),
    ),
  },
  {
    extension: /\.cs$/,
    marks: /^\[(?:\w*Fact|\w*Theory|Test|TestCase|\w*TestMethod)[\](,]/,
    skips: anyOf(
      /^\[(?:\w+, ?)*(?:Ignore|Skip|Explicit|ActiveIssue|QuarantinedTest)\b/,
      new RegExp(String.raw`^\[(?:Trait|(?:Test)?Category)\(.*${SHELVED}`),
      /^\[\w*(?:Fact|Theory|InlineData)\(.*\bSkip ?=/,
      /^(?:Assert\.(?:Ignore|Skip\w*|Inconclusive)|Skip\.(?:Test|If|IfNot))\(/,
    ),
  },
  {
    extension: /\.php$/,
    declares: titled(String.raw`^(?:(?:final|public|static) ){0,3}function (test\w*)\(|^(?:it|test)\(TITLE`),
    marks: /^(?:#\[Test\]|(?:\/\*)?\* @test\b)/,
    skips: /^(?:\$this->|self::|static::)markTest(?:Skipped|Incomplete)\(|^\}\)->skip\(/,
    focuses: /^\}\)->only\(\)/,
  },
  {
    extension: /\.(?:c|cc|cpp|cxx)$/,
    declares: titled(String.raw`^TEST(?:_[FP])?\(\w+, ?(?:DISABLED_)?(\w+)\)|^TEST_CASE\(TITLE`),
    skips: /^(?:TEST(?:_[FP])?\(.*\bDISABLED_|GTEST_SKIP\()/,
  },
  {
    extension: /\.swift$/,
    declares: /^func (test\w*)\(/,
    marks: /^@Test\b/,
    skips: /^(?:throw|try) XCTSkip|^@Test\(.*\.disabled\(/,
  },
  {
    extension: /\.(?:exs|dart)$/,
    declares: titled(String.raw`^test(?:Widgets)?[ (]TITLE`),
    marks: /^test(?:Widgets)?\($/,
    markedName: titled("^TITLE"),
    skips: /^(?:@(?:module)?tag :?skip\b|skip: (?:true|["']))/,
  },
  {
    extension: /\.feature$/,
    declares: /^(?:Scenario(?: Outline| Template)?|Example): *(.+)/,
    skips: new RegExp(String.raw`^(?:@\S+ )*@(?:${SHELVED}|skipped|ignored?|wip|pending)(?:[ :(]|$)`),
    focuses: /^(?:@\S+ )*@(?:only|focus)(?: |$)/,
  },
  {
    extension: /\.bats$/,
    declares: titled("^@test TITLE"),
    skips: /^skip(?:$| ["'])/,
    focuses: /^# bats test_tags=.*bats:focus/,
  },
];

const TEST_NAME =
  /(?:^|\/)(?:test[_-][^/]*|tests?\.\w+|[^/]*(?:[._-](?:tests?|spec|cy)|\.(?:e2e|\w+test)|Tests?(?!\.[jt]sx$)|Spec|IT)\.\w+|[^/]*\.(?:bats|feature))$/;
const TEST_FOLDER = /(?:^|[/._-])(?:tests?|specs?|__tests__|e2e|__e2e__)\/|Tests?\//;
const NOT_RUN =
  /(?:^|\/)(?:node_modules|vendor|third_party|fixtures?|__fixtures__|testdata)\/|^Sources\/[^/]+\/[^/]+$(?<!Tests\/[^/]+)/;

/** Runners find most tests by the name of their file. */
export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path);
}

/** The framework whose tests a file may hold. */
export function frameworkOf(path: string): Framework | undefined {
  const mayHoldTests = TEST_FOLDER.test(path) || hasTestName(path);
  // Rust keeps tests among the code.
  if (!mayHoldTests && !path.endsWith(".rs")) return undefined;
  return NOT_RUN.test(path) ? undefined : FRAMEWORKS.find(({ extension }) => extension.test(path));
}

export const FUNCTION_NAME = /\bfunc? `([^`]+)`|^(?![@#[*/])(?:(?:pub\(\w+\)|[\w<>[\]]+) )+(\w+) ?[(<]/;
