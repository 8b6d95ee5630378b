// What one assertion looks at and how much it demands, in any of the common styles.
import { memoize } from "../../base/collections.ts";
import { assertionData } from "../../generated/safeguards.ts";
import { slice, split, topLevel, type Masked } from "./masked.ts";
import { hasAny, wordsIn } from "./patterns.ts";

export const STRENGTH = { none: 0, vague: 1, partial: 2, exact: 3 };

/** Among a form's words, it says that one value is ruled out. */
export const UNEQUAL = "unequal";

export interface AssertionForm {
  /** What it may be about. Styles disagree on which argument that is. */
  subjects: string[];
  strength: number;
  /** It demands that something is missing, false or true. Its opposite is vague, but it is another claim and not a weaker one. */
  isAbsence?: boolean;
  /** The words that say how it compares. */
  words: string[];
}

/** The same for code that is only laid out, quoted or awaited in another way. */
export const squeezed = (code: string): string =>
  code.replace(/\bawait |[\s;]|,(?=\s*(?:[)\]}]|$))/g, "").replaceAll("'", '"');

const KEYWORD =
  /^(?:if|else|elif|elsif|unless|not|and|or|is|in|None|null|nil|undefined|true|false|True|False|await|return|typeof|instanceof|assert|require|t)$/;

/** The variables that code reads, without what it looks up in them. */
export const namesIn = (code: string): string[] =>
  (code.replace(/"[^"]*"|'[^']*'|\b(?:self|this)\./g, "").match(/(?<![\w.$])[a-z_$][\w$]*\b(?!\()/gi) ?? []).filter(
    (name) => !KEYWORD.test(name),
  );

/** Its variables with what it looks up in them, its numbers and the words of its texts. */
export const termsIn = (code: string): string[] =>
  (code.replace(/[?!]\./g, ".").match(/[\w$]+(?:\.[\w$]+)*/g) ?? []).filter((term) => !KEYWORD.test(term));

export function isLog(code: string): boolean {
  return hasAny(wordsIn(/^[\w.:!]+/.exec(code.trim())?.[0] ?? ""), assertionData.logs);
}

/** An assertion cut at its call. */
interface Parts {
  opening: string;
  callee: string;
  /** All that follows the callee. */
  after: Masked;
  hasBrackets: boolean;
  args: Masked[];
  first: Masked;
  /** What follows the arguments. */
  chain: Masked;
  /** The words of the callee that say how it compares. */
  words: string[];
}

const OPENINGS = [
  String.raw`(?:[\w$]+(?:\.|::|->))?_?(?:[aA]ssert|refute|XCTAssert|EXPECT_|ASSERT_|debug_assert)\w*(?:\.\w+)*!?(?=[ (<])(?! *[=:,])`,
  String.raw`(?:\w+\.)?[eE]xpect(?:\.soft|\.poll|Exception\w*)?(?= ?[({])|#(?:expect|require)|is_expected`,
  String.raw`(?:require|suite|s\.Require\(\))\.[A-Z]\w+|[tb]\.(?:Error|Fatal|Fail)\w*|t\.(?:is|deepEqual|equal|true|ok)(?=\()`,
  String.raw`(?:with )?(?:pytest\.(?:raises|fail)|self\.(?:assertRaises\w*|fail))|fail(?=\()`,
  String.raw`(?:[\w$.[\]"?!>-]|\((?:[^()]|\([^()]*\))*\)){1,200}(?:(?:\.|->)(?:assert[_A-Z]\w*|Should\w*(?=\()|should(?:[A-Z]\w*)?\b)| should[A-Z]\w*(?= [^{]))`,
];
export const ASSERTION = new RegExp(
  String.raw`^(?:(?:await|return|try|if \(.{1,200}?\)|if .{1,200}?:) )?(${OPENINGS.join("|")})`,
);

const LITERAL = /^(?:[rfb]?["'`][^]*["'`]|-?[\d._]+|true|false|null|nil|none|undefined|t|\[\]|\{\})$/i;
/** It asks only that there be a value. */
export const PRESENCE = /toBeDefined|not[._ ]?(?:to_?)?(?:be_?)?(?:null|nil|none|undefined)/i;
export const COUNT = /\.(?:length|size|count|(?:len|size|count)\(\))$|^len(?:gth)?\(/i;
const tidy = ({ code }: Masked): string =>
  code
    .replace(/\bawait |\s+|[?!](?=[.[]|$)|^[&*]/g, "")
    .replaceAll("'", '"')
    .replace(/^\((.*)\)$/, "$1");

const OPPOSITES: Record<string, string> = { "!=": "==", "==": "!=", "<": ">=", ">": "<=", "<=": ">", ">=": "<" };

/** What must hold for a test to get past `if got != want {`. */
const opposite = (guard: Masked): Masked => negated(split(slice(guard, 3, -1), /;/g).at(-1) ?? guard);

function negated(condition: Masked, depth = 0): Masked {
  const term = slice(condition, condition.bare.search(/\S|$/), condition.bare.trimEnd().length);
  const level = topLevel(term.bare);
  const both = (write: (side: keyof Masked) => string): Masked => ({ code: write("code"), bare: write("bare") });
  const [joint, other] = level.includes("||") ? [/\|\|/g, " && "] : [/&&/g, " || "];
  const terms = split(term, joint);
  if (terms.length > 1) {
    const parts = terms.map((each) => negated(each, depth + 1));
    return both((side) => parts.map((each) => each[side]).join(other));
  }
  if (/^\(_*\)$/.test(level) && depth < 5) {
    const inner = negated(slice(term, 1, -1), depth + 1);
    return both((side) => `(${inner[side]})`);
  }
  const { 0: sign = "", index = 0 } = /[!=<>]=|[<>](?!-)/.exec(level) ?? {};
  if (sign) return both((side) => term[side].slice(0, index) + OPPOSITES[sign] + term[side].slice(index + sign.length));
  return term.bare.startsWith("!") ? slice(term, 1) : both((side) => `!${term[side]}`);
}

export const isGuard = ({ bare }: Masked): boolean => /^if .*\{$/s.test(bare);
const takesCondition = (words: string[]): boolean => /^(?:true|ok|)$/.test(words.join());

const partsOf = memoize((statement: Masked): Parts => {
  const [opening = "", callee = ""] = ASSERTION.exec(statement.bare) ?? [];
  const after = slice(statement, opening.length);
  const closer = /^(?:<[^(]*>)?\(|^ ?\{/.test(after.bare) ? topLevel(after.bare).search(/[)}]/) : -1;
  const inside = closer < 0 ? after : slice(after, after.bare.search(/[({]/) + 1, closer);
  const chain = slice(after, closer < 0 ? after.bare.length : closer + 1);
  const args = split(inside, /,/g).filter((arg) => !/^(?:t|s\.T\(\)|)$/.test(arg.bare.trim()));
  const words = wordsIn(callee).filter(
    (word) => !/^(?:self|this|debug|xct|assert|assertions|expect|require|that|is|t|soft|poll)$/.test(word),
  );
  return { opening, callee, after, hasBrackets: closer >= 0, args, first: args[0] ?? inside, chain, words };
});

/** The assertion without the message that it gives when it fails. */
export function claimOf(statement: Masked): Masked {
  if (isGuard(statement)) return opposite(statement);
  const { callee, args, chain, words } = partsOf(statement);
  const operands = takesCondition(words) && !callee.endsWith("That") ? 1 : 2;
  const message = args.findIndex(({ bare }, at) => at >= operands && /^[\s(]*[f$]?"/.test(bare));
  const reason = callee.endsWith("Should") ? chain.bare.search(/,\s*\$?"+\);?$/) : -1;
  const joined = (side: keyof Masked): string =>
    `${callee}(${args
      .slice(0, message < 0 ? undefined : message)
      .map((arg) => arg[side])
      .join()})${chain[side].slice(0, reason < 0 ? undefined : reason)}`;
  return { code: joined("code"), bare: joined("bare") };
}

/** `statement` begins with an assertion, or is the `if` under which a test fails. */
export function formOf(statement: Masked): AssertionForm {
  if (isGuard(statement)) return byCondition(opposite(statement), STRENGTH.exact);
  const { opening, callee, after, hasBrackets, args, first, chain, words } = partsOf(statement);
  const receiver = /^(.+)(?:[. ]|->)(assert[_A-Z]\w*|[sS]hould\w*)$/.exec(callee);
  if (receiver && !/^(?:self|this|\$this|Assert\w*|\w+\.testing)$/.test(receiver[1] ?? "")) {
    const subject = slice(
      statement,
      opening.length - callee.length,
      opening.length - callee.length + (receiver[1]?.length ?? 0),
    );
    const matcher = slice(statement, opening.length - (receiver[2]?.length ?? 0));
    if (/^Should\(\)\.BeTrue\(|^shouldBe true/.test(matcher.bare)) return byCondition(subject, STRENGTH.exact);
    // Cypress names its matcher in a text, and Kotest's needs no brackets.
    const spelled = (text: string): string =>
      text
        .replace(/^should\(["'][^,)]*,? ?/, `${/["']([\w.]+)/.exec(matcher.code)?.[1]}(`)
        .replace(/^(\w+) (.*)/s, "$1($2)");
    return byMatcher([tidy(subject)], { code: spelled(matcher.code), bare: spelled(matcher.bare) });
  }
  if (/[rR]aises|Exception|assertThrows|Assert\.Throws/.test(callee)) {
    // Its type and its message each narrow it by one step.
    const isAnyType =
      (first.bare.trim().startsWith("(") && !callee.includes("Throws")) ||
      /^[(<]\s*(?:BaseException|Exception|Throwable)\b/.test(after.bare);
    const strength = STRENGTH.vague + Number(!isAnyType) + Number(/match|Regex|Message/.test(statement.bare));
    return { subjects: ["raises"], strength, words: [] };
  }
  if (/^[tb]\.[A-Z]|fail$/i.test(callee)) return { subjects: [], strength: STRENGTH.exact, words: [] };
  const isChained = /^\s*(?:\.|->)\w/.test(chain.bare);
  if (isChained || callee.endsWith("That") || callee === "is_expected") {
    const matcher = isChained ? chain : (args[1] ?? after);
    if (/^\s*typeof /.test(first.bare))
      return { subjects: [tidy(first).slice("typeof".length)], strength: STRENGTH.vague, words: [] };
    const isTruth = /^\W*(?:to|is)?\W*(?:be|equal|eq)?\W*(?:true|truthy)\W*$/i.test(matcher.bare);
    if (isTruth || (!isChained && args.length === 1 && callee !== "is_expected"))
      return byCondition(first, /truthy/i.test(matcher.bare) ? STRENGTH.vague : STRENGTH.exact);
    // `expect([200, 404]).toContain(status)` is about the status.
    const [, given = ""] = /\((.*)\)/s.exec(matcher.code) ?? [];
    return byMatcher(
      [tidy(first), ...(first.bare.trim().startsWith("[") ? [tidy({ code: given, bare: given })] : [])],
      matcher,
    );
  }
  if (/^(?:refute|not|false)$/.test(words.join()))
    return { ...byCondition(first, STRENGTH.exact), strength: STRENGTH.exact, isAbsence: true, words: [] };
  if (takesCondition(words))
    return byCondition(
      !hasBrackets || chain.bare.trim().replace(/^;|^,.*/s, "") === "" ? first : (split(after, /,/g)[0] ?? after),
      // Python's `assertTrue` takes any truthy value.
      words[0] === "true" && !callee.startsWith("self.") ? STRENGTH.exact : STRENGTH.vague,
    );
  // In `assert_includes [200, 404], status`, the list is what is expected.
  const operands = args
    .slice(0, 2)
    .map(tidy)
    .sort((a, b) => Number(a.startsWith("[")) - Number(b.startsWith("[")));
  const form = byMatcher(operands, {
    code: "",
    bare: `${words.join(" ")}(${args
      .slice(1)
      .map(({ bare }) => bare)
      .join()})`,
  });
  const isSame =
    operands.length === 2 &&
    operands[0] === operands[1] &&
    !operands[0]?.includes("(") &&
    form.strength === STRENGTH.exact;
  if (isSame) return { ...form, strength: STRENGTH.none };
  return { ...form, isAbsence: form.isAbsence === true || operands.some((operand) => /^true$/i.test(operand)) };
}

/** Whether a literal is held against itself, or only asked to be there. */
function isConstant([literal = ""]: string[], matcher: Masked): boolean {
  const given = tidy(matcher).toLowerCase();
  return (
    literal !== "" &&
    (given.includes(`(${literal.toLowerCase()})`) ||
      given.endsWith(`eq${literal}`) ||
      /tobe(?:defined|truthy)/.test(given))
  );
}

function byMatcher(all: string[], matcher: Masked): AssertionForm {
  const subjects = all.filter((subject) => !LITERAL.test(subject));
  // A matcher may be the argument of `To` or `to`, so its name is looked for one bracket down.
  const names = matcher.bare
    .replace(/(?:->and\(|\.And\.).*/s, "")
    .replace(
      /^\W*(?:Should\(\)\.)?(?:To|NotTo|ToNot|Should|ShouldNot|to|not_to)\((?!\))/,
      (found) => `${found.slice(0, -1)} `,
    );
  const words = wordsIn(
    topLevel(names)
      .replace(/(?<=\b(?:eq|eql|equal|be|include|match)) (?![<>]).*/s, "")
      .replace(/ >=? .*/, " greater")
      .replace(/ <=? .*/, " less"),
  );
  const given =
    /\((.*)\)|\beq (.*)/s
      .exec(names.replace(/^[^(]*\(\)\./, ""))
      ?.slice(1)
      .join("")
      .trim() ?? "";
  const isDenied = hasAny(words, assertionData.negations);
  const isAbsence =
    hasAny(words, assertionData.absent) ||
    hasAny(words, ["false"]) ||
    /^(?:null|undefined|nil|None|false|0|\[\])$/.test(given);
  const form = (strength: number): AssertionForm => ({ subjects, strength, words, isAbsence: isAbsence && !isDenied });
  const isCount = subjects.some((subject) => COUNT.test(subject));
  if (subjects.length === 0 && !isDenied && isConstant(all, matcher)) return form(STRENGTH.none);
  if (isCount && given === "0" && hasAny(words, ["greater"]))
    return { ...form(hasAny(words, ["equal"]) ? STRENGTH.none : STRENGTH.vague), isAbsence: false };
  if (hasAny(words, ["snapshot", ...assertionData.tolerances]) || /contains?,exactly/.test(words.join()))
    return form(STRENGTH.exact);
  if (words.join().includes("exactly,instance")) return form(STRENGTH.partial);
  if (hasAny(words, assertionData.events)) {
    // How often something was called says less than what it was called with.
    const isPartial = !hasAny(words, ["with"]) ? hasAny(words, ["once", "times"]) : given.includes("Containing(");
    const isBare = given === "" && !hasAny(words, ["with"]) && !isDenied;
    return { ...form(isPartial ? STRENGTH.partial : isBare ? STRENGTH.vague : STRENGTH.exact), isAbsence: isDenied };
  }
  if (isDenied && !isAbsence && !hasAny(words, [...assertionData.partial, ...assertionData.vague]))
    return { ...form(STRENGTH.partial), words: [UNEQUAL] };
  if (
    hasAny(words, assertionData.vague) ||
    (isDenied && isAbsence) ||
    given.startsWith("expect.any") ||
    /^(?:to be )?(?:string|number|boolean|array|object|function|date)$/.test(words.join(" ")) ||
    /\bbe_an?\b/.test(names)
  )
    return form(STRENGTH.vague);
  const isPattern = /^expect\.\w+(?:Containing|Matching)\(/.test(given) || /^[^(]*\(\s*\/[^/]/.test(matcher.code);
  if (hasAny(words, assertionData.partial) || isDenied || isPattern)
    return { ...form(STRENGTH.partial), isAbsence: isDenied };
  return form(STRENGTH.exact);
}

const SEARCHES =
  /^any\(|\.(?:[cC]ontains|includes?\??|Has(?:Pre|Suf)fix|[sS]tarts_?[wW]ith|[eE]nds_?[wW]ith|some|any|search|match|test)\(/;

/** `plain` is the strength of a condition that is only a value. */
function byCondition(condition: Masked, plain: number): AssertionForm {
  const whole = /^\s*\(_*\)\s*$/.test(topLevel(condition.bare))
    ? slice(condition, condition.bare.indexOf("(") + 1, condition.bare.lastIndexOf(")"))
    : condition;
  const alternatives = split(whole, /\|\||\sor\s/g);
  if (alternatives.length > 1) {
    const forms = alternatives.slice(0, 10).map((each) => byCondition(each, plain));
    const weakest = Math.min(...forms.map(({ strength }) => strength));
    return {
      subjects: forms.flatMap(({ subjects }) => subjects),
      strength: Math.min(weakest, STRENGTH.partial),
      words: [],
    };
  }
  const demands = split(whole, /&&|\sand\s/g);
  if (demands.length > 1) {
    const forms = demands.slice(0, 10).map((each) => byCondition(each, plain));
    const strongest = forms.reduce((most, each) => (each.strength > most.strength ? each : most));
    return { ...strongest, subjects: forms.flatMap(({ subjects }) => subjects) };
  }
  const comparison = /\s(?:is not|not in|is|in)\s|[=!]==?|\s[<>]=?\s/g;
  const operator = topLevel(whole.bare).match(comparison)?.[0].trim();
  const sides = split(whole, comparison).map(tidy);
  const subjects = sides.filter((side) => !LITERAL.test(side)).map((side) => side.replace(/^(?:all|any)\(/, "("));
  const form = (strength: number, isAbsence = false, words: string[] = []): AssertionForm => ({
    subjects,
    strength,
    isAbsence,
    words,
  });
  const [left = "", right = ""] = sides;
  if (
    SEARCHES.test(left) &&
    (operator === undefined ? !/^\s*(?:not |!)/.test(whole.bare) : /^=+ true$/i.test(`${operator} ${right}`))
  )
    return form(STRENGTH.partial);
  if (operator === undefined) {
    if (/^(?:true|1)$/i.test(left)) return form(STRENGTH.none);
    if (
      /^\s*(?:not |!)/.test(whole.bare) ||
      /\.(?:is_?(?:[eE]mpty|none|[nN]ull)\(\)|(?:empty|nil)\?)$/.test(whole.bare.trim())
    )
      return form(STRENGTH.exact, true);
    if (
      /^(?:isinstance|isset|callable|hasattr|Array\.isArray)\(|\.(?:is_(?:some|ok|err)|isNot(?:Empty|Blank)|isPresent)\(\)$/.test(
        left,
      )
    )
      return form(STRENGTH.vague);
    return form(left.startsWith("all(") ? STRENGTH.exact : plain);
  }
  const isAbsent = /^(?:null|nil|None|undefined|false|False|0|\[\]|"")$/.test(right);
  if (/^(?:===?|is)$/.test(operator))
    return left === right && !left.includes("(")
      ? form(STRENGTH.none)
      : form(left.startsWith("typeof") ? STRENGTH.vague : STRENGTH.exact, isAbsent || /^true$/i.test(right));
  if (operator === ">=" && right === "0" && COUNT.test(left)) return form(STRENGTH.none);
  if (/^(?:> 0|>= 1)$/.test(`${operator} ${right}`) && COUNT.test(left)) return form(STRENGTH.vague);
  if (/^(?:!==?|is not)$/.test(operator) && isAbsent)
    return form(/^re\.\w+\(/.test(left) ? STRENGTH.partial : STRENGTH.vague);
  if (operator.startsWith("!=")) return form(STRENGTH.partial, false, [UNEQUAL]);
  return form(
    STRENGTH.partial,
    operator.includes("not"),
    operator.startsWith("<") ? ["less"] : operator.startsWith(">") ? ["greater"] : [],
  );
}
