// Whether an assertion lets through all that its earlier form did, and more.
import { memoize } from "../../base/collections.ts";
import { assertionData } from "../../generated/safeguards.ts";
import {
  claimOf,
  COUNT,
  isGuard,
  PRESENCE,
  squeezed,
  STRENGTH,
  UNEQUAL,
  type AssertionForm,
} from "./assertion-forms.ts";
import type { Masked } from "./masked.ts";
import { hasAny, wordsIn } from "./patterns.ts";
import { notIn } from "./wording.ts";

type Judged = Masked & AssertionForm;

/** A slight loosening is what a test needs when the code under it gains a field, a prefix or a step. */
export type Degree = "slight" | "plain";

/** What stands for any value. */
export const WILDCARD =
  /\bexpect\.any(?:thing)?\(|\bANY\b|\bmock\.Anything\b|\b(?:It\.IsAny|Arg\.Any)\b|\bany\(\)|\banything\b/g;
/** A longer list is a catalogue, which grows with the product. */
const MOST_CHOICES = 5;
const NUMBER = /(?<![\w.])\d[\d_]*(?:\.\d+)?(?:e-?\d+)?/g;
const INCLUSIVE = /(?<=[<>])=|OrEqual(?:To)?|(?<=Greater|Less)Equal/g;
const DENIED = /\bnot\b|Not[A-Z]|\bnot_|[Ff]alse|\(!|refute/;
const MEMBERSHIP =
  /\bin [[({]|\(\s*\[.{0,200}\]\s*\)?\.(?:to(?:Contain| include)|includes|contains)|(?:_includes|assertContains)\(.{0,200}\[|assertIn\((?:.{0,200}, ?[[({]|(?!\s*["\d]))|\b(?:isIn|be_in|\w*(?:OneOf|ElementOf|BeIn))\b/s;

const countIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
export const textsIn = ({ code, bare }: Masked): string[] =>
  [...bare.matchAll(/"+/g)].map(({ 0: { length }, index }) =>
    code.slice(index, index + length).replace(/^[rfb]?["'`/]+|["'`]+$|\/[a-z]*$/g, ""),
  );
const isPattern = ({ code }: Masked): boolean => /(?<!Elements)match|search|regex|\(\s*\//i.test(code);
const ANY_TEXT = /(?:\\[dwS]|(?<!\\)[.\]])[*+{]/;
/** What in a pattern need not stand in the text. */
const CLASSES = /\(\?:[^()]*\)\?|\\[a-zA-Z]|\[[^\]"']*\](?=[*+{])|\{[\d,]+\}/g;
const numbersIn = ({ bare }: Masked): string[] => bare.match(NUMBER) ?? [];
const wordsOfValues = (claim: Masked): string[] =>
  [...textsIn(claim), ...numbersIn(claim)].flatMap(
    (value) => value.toLowerCase().match(/[a-z\d\u00c0-\uffff]+/g) ?? [],
  );
const shapeOf = ({ bare }: Masked): string =>
  bare
    .replace(NUMBER, "0")
    .replace(/"+/g, '"')
    .replace(/[\s;]|,(?=\s*[)\]}])/g, "");

/** What it is about, whether it counts that or not. */
export const topicOf = ({ subjects: [first = ""] }: Judged): string =>
  first.replace(/^len\((.*)\)$|\.(?:length|size|count|len)(?:\(\))?$|^typeof/i, "$1");
export const isBound = ({ words }: Judged): boolean =>
  hasAny(words, [...assertionData.floors, ...assertionData.ceilings, "between", "numerically"]);
const ROUGH =
  /\b(?:approx|InDelta|InEpsilon|\w*(?:AlmostEqual|[cC]loseTo))\(|_in_(?:delta|epsilon)\b|\b(?:rel|abs|[ar]tol|delta)=/g;

/** How much an assertion can say, whatever it is about. Neighbours are too close to be told apart. */
export const WORTH = { type: 0, presence: 1, filled: 2, range: 3, lookup: 4, value: 5 };
/** Its subject is looked up by what is expected of it, as in `getByText("Paid")` and `find((each) => …)`. */
const LOOKS_UP = /\([^)]*["/]|=>|\.(?:ok|exists|is\w+)\(/;

const BASIC_TYPE =
  /typeof|instance(?:of)?\([^,]*, ?(?:str|int|float|bool|list|dict)\)|(?:Is|toBe)(?:String|Array|Int|Number|Bool)|isArray/;

export const worthOf = memoize((each: Judged): number => {
  const { strength, words, subjects } = each;
  const claim = claimOf(each);
  const [, denied] = /\bnot\.to\w+\((null|undefined|0)\)/.exec(claim.bare) ?? [];
  if (denied !== undefined) return denied === "0" ? WORTH.filled : WORTH.presence;
  // Any other denial is another claim, and not a vaguer one.
  if (each.isAbsence || (hasAny(words, assertionData.negations) && !hasAny(words, assertionData.absent)))
    return WORTH.value;
  if (strength > STRENGTH.vague) {
    if (words.includes("visible")) return WORTH.lookup;
    const isOpen = isBound(each) && !/\b[aA]bs\(/.test(claim.bare);
    return isOpen || words.includes(UNEQUAL) || choicesIn(claim) > 0 ? WORTH.range : WORTH.value;
  }
  if (branchesIn(claim) > 0 && strength > STRENGTH.none) return WORTH.range;
  if (BASIC_TYPE.test(claim.bare)) return WORTH.type;
  if (LOOKS_UP.test(subjects.join()) || /instance|type/i.test(words.join()) || claim.bare.includes("isinstance"))
    return WORTH.lookup;
  return PRESENCE.test(claim.bare) || /!==? ?(?:nil|null)/.test(claim.bare) ? WORTH.presence : WORTH.filled;
});

export const isFarBelow = (now: Judged, old: Judged): boolean =>
  worthOf(now) <= (worthOf(old) === WORTH.lookup ? WORTH.filled : worthOf(old)) - 2;

/** It compares in the same way, and keeps either what it looks at or what it expects. */
export function isAlike(old: Judged, now: Judged): boolean {
  if (old.strength !== now.strength || branchesIn(now) > branchesIn(old)) return false;
  if (isFarBelow(now, old)) return false;
  if (String(old.words) !== String(now.words)) return old.strength === STRENGTH.vague && topicOf(old) === topicOf(now);
  const expected = (each: Judged): string => String(valuesOf(each));
  return topicOf(old) === topicOf(now) || (expected(old) !== "" && expected(old) === expected(now));
}

/** For two that compare alike. Their strength cannot tell them apart. */
export function acceptsMore(old: Judged, now: Judged): Degree | undefined {
  const [before, after] = [claimOf(old), claimOf(now)];
  const [had, has] = [wordsOfValues(before), wordsOfValues(after)];
  const [name] = /[\w$]{2,}/.exec(old.subjects.join().replace(/^(?:any|len|str)\(|"[^"]*"/g, "")) ?? [];
  if (name === undefined || !after.bare.includes(name)) return undefined;
  if (old.strength === STRENGTH.vague && now.strength > STRENGTH.vague && branchesIn(after) === 0) return undefined;
  if (topicOf(old) === topicOf(now) && toleratesMore(before, after)) return "plain";
  const isDenied = DENIED.test(before.bare) || DENIED.test(after.bare);
  // Under a denial, one more in a list or a pattern is one more that is ruled out.
  const choices = isDenied ? branchesIn : choicesIn;
  if (choices(after) > choices(before)) {
    const lost =
      had.length > 0
        ? notIn(had, has)
        : notIn(
            old.subjects,
            now.subjects.map((each) => each.replace(/\.or_?\(.*/s, "")),
          );
    // One more text among several is a new case, where one more status is a failure let through.
    const gainsNumber = numbersIn(before).length > 0 && notIn(numbersIn(after), numbersIn(before)).length > 0;
    if ((choices(before) >= MOST_CHOICES && !gainsNumber) || lost.length > 0) return undefined;
    if (isDenied && (notIn(old.subjects, now.subjects).length > 0 || now.subjects.length < 2)) return undefined;
    const isRespelled = textsIn(before).length > 0 && notIn(has, had).length === 0;
    const isCatalogue = !gainsNumber && (branchesIn(before) > 0 || (choices(before) > 0 && textsIn(before).length > 1));
    const isElsewhere = notIn(wordsIn(topicOf(old).replace(/"[^"]*"/g, "")), wordsIn(after.bare)).length > 0;
    return isRespelled || isCatalogue || isElsewhere || (isGuard(now) && topicOf(old) !== topicOf(now))
      ? "slight"
      : "plain";
  }
  // A denial accepts more only where it ruled out all calls, and now rules out one.
  if (isDenied)
    return /not\.toHaveBeenCalled\(\)/.test(before.bare) && /not\.toHaveBeenCalledWith/.test(after.bare)
      ? "slight"
      : undefined;
  if (ALL.test(before.bare) && !ALL.test(after.bare) && SOME.test(after.bare) && !SOME.test(before.bare))
    return notIn(has, had).length === 0 ? "plain" : undefined;
  if (old.isAbsence) return undefined;
  if (countIn(after.bare, WILDCARD) > countIn(before.bare, WILDCARD))
    return has.length < had.length && notIn(has, had).length === 0 ? "slight" : undefined;
  // A text gives way to a pattern, in which a part of it may be anything.
  if (!isPattern(before) && isPattern(after) && ANY_TEXT.test(textsIn(after).join()) && topicOf(old) === topicOf(now))
    return hasAny(had, has) && notIn(had, has).length > 0 ? "slight" : undefined;
  if (countIn(after.bare, ROUGH) > countIn(before.bare, ROUGH) && !isBound(old))
    return notIn(had, has).length === 0 && (had.length > 0 || String(old.subjects) === String(now.subjects))
      ? "slight"
      : undefined;
  // Where a value on the left has moved, the bound is the same and the thing that is measured is another.
  if (
    topicOf(old) === topicOf(now) &&
    !/^[\d._]+$/.test(/\(\s*([^\s,]*) [<>]/.exec(before.bare)?.[1] ?? "") &&
    hasLooserBound(measured(before), measured(after), old.words, now.words)
  )
    return isSlightMove(old, before, after) ? "slight" : "plain";
  return seeksLess(before, after, old) ? "slight" : undefined;
}

const ALL = /\b(?:[aA]ll|every)\??[({ ]/;
const SOME = /\b(?:[aA]ny|some)\??[({ ]/;
const NAMED_NUMBER = /\b(\w+) ?[=:] ?(\d[\d_.]*(?:e-?\d+)?)(?=\s*(?:[,)}]|$))/g;

/** A tolerance that is given by name has grown, whatever else has changed. */
function toleratesMore(before: Masked, after: Masked): boolean {
  const tolerancesIn = ({ bare }: Masked): [string, number][] =>
    [...bare.matchAll(NAMED_NUMBER)].flatMap(([, name = "", value = ""]) =>
      hasAny(wordsIn(name), assertionData.allowances) ? [[name, Number(value.replaceAll("_", ""))]] : [],
    );
  // In an exact comparison, a `delta` is one of the values that are expected.
  if (!/close|almost|approx|near|shot/i.test(after.bare)) return false;
  const was = new Map(tolerancesIn(before));
  return tolerancesIn(after).some(([name, value]) => value > (was.get(name) ?? Infinity));
}

/** The least of a count follows what the code makes. A bound other than zero that comes to include its edge hardly moves. */
function isSlightMove({ subjects: [subject = ""], words }: Judged, before: Masked, after: Masked): boolean {
  const [from, to] = [numbersIn(before), numbersIn(after)];
  if (String(from) === String(to)) return from.at(-1) !== "0";
  const isCount = COUNT.test(subject) || wordsIn(subject).at(-1) === "count";
  return isCount && hasAny(words, assertionData.floors) && Number(to.at(-1)) > 1;
}

// `items or []` is a default.
const branchesIn = ({ bare }: Masked): number =>
  countIn(bare, /\.or_?\(|(?:\|\||[\s.]or)\s(?!\s*(?:\[\]|\{\}|""[^"]|0\b))/g);

/** How many ways there are to meet it, less one. */
function choicesIn(claim: Masked): number {
  // The commas of a comprehension part its variables.
  const members =
    MEMBERSHIP.test(claim.bare) && !/\sfor\s/.test(claim.bare)
      ? claim.bare.replace(/^.*(?=OneOf|ElementOf|BeIn)/s, "")
      : (/\bany\(.* for \w+ in ([[(].*)/.exec(claim.bare)?.[1] ?? "");
  return (
    branchesIn(claim) +
    countIn(members, /(?<=["\w\]}]),(?!\s*[)\]}])/g) +
    (isPattern(claim) ? countIn(textsIn(claim).join(), /(?<=\w)\|(?=\w)/g) : 0)
  );
}

/** It looks for a small part of the text that it looked for. */
function seeksLess(before: Masked, after: Masked, { strength, words, subjects }: Judged): boolean {
  if (shapeOf(before) !== shapeOf(after) || !(strength === STRENGTH.partial || words.includes("throw"))) return false;
  const [[was, ...more], [is]] = [notIn(textsIn(before), textsIn(after)), notIn(textsIn(after), textsIn(before))];
  if (was === undefined || is === undefined || more.length > 0) return false;
  // In `getByText("Pay")`, or in anything that is handed to a matcher, the text says what is looked at.
  const isExpected = !subjects.some(
    (subject) => subject.includes(was.replace(/\s/g, "")) && (words.length > 0 || /By\w+\(|locator/.test(subject)),
  );
  return isExpected && was.includes(is) && is.length < was.length / 2;
}

const MILLISECONDS: Record<string, number> = { micro: 1e-3, milli: 1, sec: 1e3, min: 6e4, hour: 36e5 };
const DURATION =
  /time\.(\w+)\b(?!\()|(?:Duration::from_|TimeSpan\.From|Duration\.of)(\w+)\(([\d._]+)\)|([\d.]+)\.(\w+)\(\)/g;

/** With durations in one unit and products worked out, so that `2 * time.Second` and `200 * time.Millisecond` have one shape. */
function measured({ bare }: Masked): string {
  const valueOf = (number: string): number => Number(number.replaceAll("_", ""));
  return bare
    .replace(DURATION, (found, go?: string, from?: string, given?: string, receiver?: string, method?: string) => {
      const unit =
        MILLISECONDS[/^(?:micro|milli|sec|min|hour)/.exec((go ?? from ?? method ?? "").toLowerCase())?.[0] ?? ""];
      return unit ? String(unit * valueOf(given ?? receiver ?? "1")) : found;
    })
    .replace(/(?<![\w.])\d[\d._]*(?: ?\* ?\d[\d._]*)+/g, (product) =>
      String(product.split("*").reduce((total, each) => total * valueOf(each), 1)),
    );
}

function hasLooserBound(before: string, after: string, words: string[], newWords: string[]): boolean {
  const sideOf = (all: string[]): number =>
    Number(hasAny(all, assertionData.ceilings)) - Number(hasAny(all, assertionData.floors));
  const side = sideOf(words);
  if (side !== sideOf(newWords)) return false;
  const [shape = "", newShape = ""] = [before, after].map((bare) =>
    shapeOf({ code: "", bare: bare.replace(INCLUSIVE, "") }),
  );
  const [old = [], now = []] = [before, after].map((bare) => numbersIn({ code: "", bare }));
  if (shape !== newShape) {
    // A least that was named or worked out falls to nothing.
    const opening = /^(.*[(>])0\)*$/.exec(newShape)?.[1];
    if (side < 0 && opening && shape.startsWith(opening) && now.at(-1) === "0") return true;
    const slack = side > 0 ? /\+[\w.]+(?=\)*$)/ : /-[\w.]+(?=\)*$)/;
    const isScaled = newShape.replace(/\*0(?=\)*$)/, "") === shape && side * (Number(now.at(-1)) - 1) > 0;
    return side !== 0 && (isScaled || newShape.replace(slack, "") === shape) && notIn(old, now).length === 0;
  }
  // More that is taken away, or divided by, leaves less.
  const last = (numbers: string[], bare: string): number =>
    Number(numbers.at(-1)?.replaceAll("_", "") ?? 0) * (/(?<!\de)[-/] ?[\d._]+\W*$/.test(bare) ? -1 : 1);
  const growth = last(now, after) - last(old, before);
  // A tolerance comes last, and the value that it is about must have stayed.
  const isLastOption =
    String(old.slice(0, -1)) === String(now.slice(0, -1)) && /,[^,\d]*[\d.e-]+\W*$|within/i.test(before);
  const names = (list: string[]): boolean => isLastOption && hasAny(wordsIn(before), list);
  if (names(assertionData.tolerances)) return growth > 0;
  if (names(assertionData.precisions)) return growth < 0 && !/\bAlmostEqual\([^,]*,[^,]*$|timeout/.test(before);
  const gainsEdge = side !== 0 && String(old) === String(now) && countIn(after, INCLUSIVE) > countIn(before, INCLUSIVE);
  // A range may have moved as a whole.
  return !/timeout ?[:=]|&&| and /i.test(before) && (side * growth > 0 || gainsEdge);
}

const NEGATION = /\.not\b|\bnot[ _]|_not\b|Not(?=[A-Z])|!(?!=)/g;

/** It claims the opposite, or claims the same of one property among others. Either way it accepts no more. */
export function restates(old: Judged, now: Judged): boolean {
  const plain = (code: string): string => squeezed(code.replace(/\/\^([\w ]+)\$\//g, '"$1"'));
  const affirmed = ({ code }: Judged): string =>
    plain(code.replace(NEGATION, "").replace("!=", "==").replace("refute", "assert"));
  if (old.code !== now.code && affirmed(old) === affirmed(now)) return true;
  // A call that gains an argument is held to the old ones as before.
  if (old.words.includes("with") && plain(now.code).startsWith(`${plain(old.code).slice(0, -1)},`)) return true;
  if (old.words.includes("greater") && now.words.includes("positive") && numbersIn(old).join() === "0") return true;
  if (/[(,]""[,)]/.test(plain(old.code)) && hasAny(now.words, ["empty", "truthy"])) return true;
  // JUnit's `assertEquals(a, a)` calls `a.equals(a)`.
  if (
    now.strength === STRENGTH.none &&
    plain(old.code).includes(`(${now.subjects.join(".equals(")})`) &&
    now.subjects.length === 2
  )
    return true;
  // It may be the opposite of one term among several, as `err == nil` is of `err != nil || !ok`.
  const [was, is] = [squeezed(claimOf(old).code), squeezed(claimOf(now).code)];
  if (/^\w+!=nil$/.test(is) && was.split(/&&|\|\|/).includes(is.replace("!", "="))) return true;
  const [, property, value] = /\.(\w+)\)\.to(?:Be|Equal|StrictEqual)\((.+)\)$/.exec(plain(old.code)) ?? [];
  return property !== undefined && [",", "}"].some((end) => plain(now.code).includes(`${property}:${value}${end}`));
}

/** The words of the values that it expects. */
export function valuesOf(each: Judged, about = each): string[] {
  const named = about.subjects[0]?.toLowerCase().match(/[a-z\d]+/g);
  return notIn(
    wordsOfValues(claimOf(each)),
    named?.filter((word) => /\D/.test(word)),
  );
}

/** The same subject now contains the very text, or the variable, that it equalled. */
export function onlyContains(old: Judged, now: Judged): boolean {
  const [was, is] = [old, now].map(({ code }) => /\(([^()[\]{}]+)\)$/.exec(squeezed(code))?.[1]);
  return hasAny(now.words, ["contain"]) && topicOf(old) === topicOf(now) && was !== undefined && was === is;
}

const HAS_KEY =
  /^(?:assert|self\.assertIn\(|.*\.toHaveProperty\(|.*ArrayHasKey\(|.*have_key\()"(\w+)"(?:in[\w.]+(?:$|,)|,[$\w.]+\)|\)$)/;

/** It asks only that the key be there whose value the old one held to something. */
export function asksOnlyForKey(old: Judged, now: Judged): boolean {
  const key = HAS_KEY.exec(squeezed(now.code))?.[1];
  // `toHaveProperty("a", b)` gives the value.
  if (key === undefined || /toHaveProperty\([^,)]*,/.test(now.code)) return false;
  if (old.strength < STRENGTH.exact || DENIED.test(now.bare)) return false;
  return old.subjects.some((subject) => /(\w+)"?[\])]?$/.exec(subject)?.[1] === key);
}

/** For one that compares less strictly. */
export function isVaguer(old: Judged, now: Judged): Degree | undefined {
  // The opposite of an absence is another claim, but `>= 0` and `< 5` take in a 0, and any value takes in a `false`.
  const keepsZero =
    String(valuesOf(now)) === "0"
      ? isBound(now) && countIn(claimOf(now).bare, INCLUSIVE) > 0
      : hasAny(now.words, assertionData.ceilings);
  const keepsTruth = /\b(?:true|false)\b/i.test(claimOf(old).bare) && PRESENCE.test(now.bare);
  if (old.isAbsence ? !keepsZero && !keepsTruth : !mayAccept(old, now)) return undefined;
  const isWide =
    now.strength === STRENGTH.vague ||
    now.words.includes(UNEQUAL) ||
    choicesIn(claimOf(now)) > 0 ||
    (isBound(now) && now.subjects.length === 1);
  // That it held one thing is not said again by how many it holds.
  const isRecast = old.strength < STRENGTH.exact && COUNT.test(now.subjects[0] ?? "") && !isBound(old);
  return isWide && !isRecast && topicOf(old) === topicOf(now) ? "plain" : "slight";
}

/** An assertion that names other values follows a change in behaviour, however it compares them. */
function mayAccept(old: Judged, now: Judged): boolean {
  const literal = isPattern(now)
    ? { ...now, code: now.code.replace(CLASSES, (found) => " ".repeat(found.length)) }
    : now;
  const [wanted, given] = [valuesOf(old), valuesOf(literal, now.words.length > 0 ? now : old)];
  // To rule out a value of something else, such as the object that held it, is another claim.
  if (now.words.includes(UNEQUAL))
    return (
      now.subjects.some((each) => old.subjects.includes(each)) &&
      given.length > 0 &&
      !given.some((value) => wanted.includes(value))
    );
  // That something was called says nothing of a value that was read from it.
  const [wasEvent, isEvent] = [old, now].map(({ words }) => hasAny(words, assertionData.events));
  if (
    isEvent &&
    !wasEvent &&
    !now.subjects.some((each) => old.subjects.some((was) => was === each || was.includes(".mock.")))
  )
    return false;
  // `> 1` rules out the 1 that was expected.
  if (isBound(now) && now.strength > STRENGTH.vague && wanted.length === 1 && String(wanted) === String(given))
    return countIn(claimOf(now).bare, INCLUSIVE) > 0 || hasAny(now.words, ["least", "most", "ge", "le", "numerically"]);
  if (now.strength <= STRENGTH.vague || isBound(now)) return true;
  // A flag that becomes an object or a text is another result.
  if (/\((?:true|false)\)$/.test(squeezed(old.code)) && choicesIn(claimOf(now)) === 0) return false;
  const namesIn = ({ subjects }: Judged): string[] =>
    subjects
      .join()
      .replace(/"[^"]*"/g, "")
      .match(/(?<![.\w])[a-z_$]\w+\b(?![(.])/gi) ?? [];
  if (given.length === 0 || wanted.length === 0)
    return choicesIn(claimOf(now)) > 0 || notIn(namesIn(now), old.code.match(/[\w$]+/g) ?? []).length === 0;
  const known = given.filter((value) => wanted.some((each) => each.includes(value)));
  return choicesIn(claimOf(now)) > 0 ? known.length > 0 : known.length > given.length / 2;
}
