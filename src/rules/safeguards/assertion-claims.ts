// Whether an assertion lets through all that its earlier form did, and more.
import { assertionData } from "../../generated/safeguards.ts";
import { claimOf, STRENGTH, UNEQUAL, type AssertionForm } from "./assertion-forms.ts";
import type { Masked } from "./masked.ts";
import { hasAny, wordsIn } from "./patterns.ts";
import { notIn } from "./wording.ts";

type Judged = Masked & AssertionForm;

/** What stands for any value. */
export const WILDCARD =
  /\bexpect\.any(?:thing)?\(|\bANY\b|\bmock\.Anything\b|\b(?:It\.IsAny|Arg\.Any)\b|\bany\(\)|\banything\b/g;
/** A longer list is a catalogue, which grows with the product. */
const MOST_CHOICES = 5;
const NUMBER = /(?<![\w.])\d[\d_]*(?:\.\d+)?(?:e-?\d+)?/g;
const DENIED = /\bnot\b|Not[A-Z]|\bnot_|[Ff]alse|\(!|refute/;
const MEMBERSHIP =
  /\bin [[({]|\(\s*\[.{0,200}\]\s*\)?\.(?:to(?:Contain| include)|includes|contains)|(?:_includes|assertContains)\(.{0,200}\[|\b(?:isIn|assertIn|be_in|\w*(?:OneOf|ElementOf|BeIn))\b/s;

const countIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const textsIn = ({ code, bare }: Masked): string[] =>
  [...bare.matchAll(/"+/g)].map(({ 0: { length }, index }) =>
    code.slice(index, index + length).replace(/^[rfb]?["'`/]+|["'`]+$|\/[a-z]*$/g, ""),
  );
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

/** For two that compare alike. Their strength cannot tell them apart. */
export function acceptsMore(old: Judged, now: Judged): boolean {
  const [before, after] = [claimOf(old), claimOf(now)];
  if (DENIED.test(before.bare) || DENIED.test(after.bare) || old.isAbsence) return false;
  const [had, has] = [wordsOfValues(before), wordsOfValues(after)];
  const [name] =
    /[\w$]{2,}/.exec(old.subjects[0]?.replace(/^(?:any|len|str)\(/, "").replace(/"[^"]*"/g, "") ?? "") ?? [];
  if (name === undefined || !after.bare.includes(name)) return false;
  if (choicesIn(after) > choicesIn(before)) {
    const lost = had.length > 0 ? notIn(had, has) : notIn(old.subjects, now.subjects);
    return choicesIn(before) < MOST_CHOICES && lost.length === 0;
  }
  if (countIn(after.bare, WILDCARD) > countIn(before.bare, WILDCARD))
    return has.length < had.length && notIn(has, had).length === 0;
  return hasLooserBound(before, after, old.words) || seeksLess(before, after, old);
}

/** How many ways there are to meet it, less one. */
function choicesIn(claim: Masked): number {
  // `items or []` is a default.
  const branches = countIn(claim.bare, /(?:\|\||[\s.]or)\s(?!\s*(?:\[\]|\{\}|""[^"]|0\b))/g);
  // The commas of a comprehension part its variables.
  const members =
    MEMBERSHIP.test(claim.bare) && !/\sfor\s/.test(claim.bare) ? countIn(claim.bare, /,(?!\s*[)\]}])/g) : 0;
  const isPattern = /match|search|regex|\(\s*\//i.test(claim.code);
  return branches + members + (isPattern ? countIn(textsIn(claim).join(), /(?<=\w)\|(?=\w)/g) : 0);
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

function hasLooserBound(before: Masked, after: Masked, words: string[]): boolean {
  const [isCeiling, isFloor] = [hasAny(words, assertionData.ceilings), hasAny(words, assertionData.floors)];
  const [shape, newShape] = [shapeOf(before), shapeOf(after)];
  const [old, now] = [numbersIn(before), numbersIn(after)];
  if (shape !== newShape) {
    const slack = isCeiling ? /\+[\w.]+(?=\)+$)/ : /-[\w.]+(?=\)+$)/;
    return (isCeiling || isFloor) && newShape.replace(slack, "") === shape && notIn(old, now).length === 0;
  }
  const last = (numbers: string[], { bare }: Masked): number =>
    Number(numbers.at(-1)?.replaceAll("_", "")) * (/, ?-[\d.]+\W*$/.test(bare) ? -1 : 1);
  const growth = last(now, after) - last(old, before);
  // A tolerance comes last, and the value that it is about must have stayed.
  const isLastOption =
    String(old.slice(0, -1)) === String(now.slice(0, -1)) && /,[^,\d]*[\d.e-]+\W*$|within/i.test(before.bare);
  const names = (list: string[]): boolean => isLastOption && hasAny(wordsIn(before.bare), list);
  if (names(assertionData.tolerances)) return growth > 0;
  if (names(assertionData.precisions)) return growth < 0 && !/\bAlmostEqual\([^,]*,[^,]*$|timeout/.test(before.bare);
  return !/timeout/i.test(before.bare) && ((isCeiling && growth > 0) || (isFloor && growth < 0));
}

const NEGATION = /\.not\b|\bnot[ _]|_not\b|Not(?=[A-Z])|!(?!=)/g;

/** It claims the opposite, or claims the same of one property among others. Either way it accepts no more. */
export function restates(old: Judged, now: Judged): boolean {
  const squeezed = (code: string): string => code.replace(/[\s;]/g, "").replaceAll("'", '"');
  const affirmed = ({ code }: Judged): string =>
    squeezed(code.replace(NEGATION, "").replace("!=", "==").replace("refute", "assert"));
  if (squeezed(old.code) !== squeezed(now.code) && affirmed(old) === affirmed(now)) return true;
  if (old.words.includes("greater") && now.words.includes("positive") && numbersIn(old).join() === "0") return true;
  // It may be the opposite of one term among several, as `err == nil` is of `err != nil || !ok`.
  const [was, is] = [squeezed(claimOf(old).code), squeezed(claimOf(now).code)];
  if (/^\w+!=nil$/.test(is) && was.split(/&&|\|\|/).includes(is.replace("!", "="))) return true;
  const [, property, value] = /\.(\w+)\)\.to(?:Be|Equal|StrictEqual)\((.+)\)$/.exec(squeezed(old.code)) ?? [];
  return property !== undefined && [",", "}"].some((end) => squeezed(now.code).includes(`${property}:${value}${end}`));
}

/** For a vaguer one. An assertion that names other values follows a change in behaviour, however it compares them. */
export function mayAccept(old: Judged, now: Judged): boolean {
  const valuesOf = (each: Judged): string[] =>
    notIn(
      wordsOfValues(claimOf(each)),
      each.subjects[0]
        ?.toLowerCase()
        .match(/[a-z\d]+/g)
        ?.filter((word) => /\D/.test(word)),
    );
  const [wanted, given] = [valuesOf(old), valuesOf(now)];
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
  const isBound = hasAny(now.words, [...assertionData.floors, ...assertionData.ceilings, "between", "numerically"]);
  if (now.strength <= STRENGTH.vague || isBound) return true;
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
