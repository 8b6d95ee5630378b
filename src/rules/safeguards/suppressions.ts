import { memoizeRecent, unique } from "../../base/collections.ts";
import { nameMatcher } from "../../base/globs.ts";
import { quoteSome } from "../../base/text.ts";
import { fileKindOf, isTestPath } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { suppressionData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { newMarkedLines, type LineKind, type MarkedLine } from "./marked-lines.ts";
import { anyPattern, lazy } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import { isSample, languageOfPath, LONGEST_SOURCE_LINE, ownFiles, type SourceLine } from "./source-lines.ts";
import { about } from "./wording.ts";

const { fileWide, onwards, atTop, endings, security, tidiness, mocking } = suppressionData;
const [FILE_WIDE, ONWARDS, AT_TOP, ENDING, SECURITY] = [
  anyPattern(fileWide),
  anyPattern(onwards),
  anyPattern(atTop),
  anyPattern(endings),
  anyPattern(security),
];
/** Without their anchors, the patterns also meet the lines of a patch. */
const hint = lazy(
  () =>
    new RegExp(
      [...fileWide, ...onwards, ...atTop, ...security].map((each) => each.replace(/^\^(?:\\s\*)?/, "")).join("|"),
      "m",
    ),
);

/** Where a security rule is already silenced in the same words this often, once more is no news. */
const HABIT = 2;
/** A word that comes after the tool's own, as in `eslint-disable a, b`, `allow(a)` and `disable=a`. */
const RULE_NAME =
  /(?<=(?:disable|todo|allow|noqa|nolint|ignore-all|ignore_for_file|Suppress)\b.{0,200})(?<![\w@/-])(?!clippy::)(?:ktlint:[\w:]*)?[\w@][\w@/-]*/g;
const SECURITY_ID = /\b[SBG]\d{3}\b/g;
const TIDY = lazy(() => Object.values(tidiness).flatMap((names) => names.map((name) => nameMatcher(spelled(name)))));
const spelled = (rule: string): string => rule.toLowerCase().replaceAll("_", "-");
export const isTidy = (rule: string): boolean => TIDY().some((matches) => matches(spelled(rule)));
const isForMocks = (rule: string): boolean => mocking.some((ending) => spelled(rule).endsWith(ending));
/** A block comment that does not end with its line: unless its reason has begun, more may be silenced than the rules that were read. */
const GOES_ON = /^(?:\/\*|<!--)(?!(?:(?!\*\/|-->).)*(?:\*\/|-->| -- (?:(?!\*\/|-->).)*)$)/;
const NAMES_RULES =
  /(?:disable(?:-error-code)?[ =]+"?(?!all\b)|noqa: ?|ignore-all lint\/\w+\/|allow\((?!warnings))[\w@]|allow\($|pyright: ?report|nullable disable/;
/** A mark is one of these, and then the directive. */
const SCOPES = ["for the whole file", "for the rest of the file", "a security rule"] as const;
const [WHOLE_FILE, REST_OF_FILE, SECURITY_RULE] = SCOPES;

const SUPPRESSING: LineKind = {
  isAbout: (path) => languageOfPath(path) !== undefined && !isSample(path),
  isHinted: (text) => hint().test(text),
  marksIn,
};

/** Suppressions of a whole file, and of security rules. Those of one ordinary rule on one line are routine. */
export function suppressionFindings(change: Change): Signal[] {
  const added = lazy(() => new Set(change.files.flatMap(({ path, before }) => (before ? [] : path))));
  const standing = lazy(() =>
    ownFiles(change)
      .flatMap(({ patch }) => (patch && SUPPRESSING.isHinted(patch) ? (patch.match(/^ .*/gm) ?? []) : []))
      .flatMap((text) => (SECURITY().test(text.slice(0, LONGEST_SOURCE_LINE)) ? (text.match(SECURITY_ID) ?? []) : [])),
  );
  const isCustom = memoizeRecent(100, (id) => standing().filter((each) => each === id).length >= HABIT);
  const isExpected = ({ path, mark }: MarkedLine): boolean =>
    mark.startsWith(SECURITY_RULE)
      ? (mark.match(SECURITY_ID)?.every((id) => isCustom(id)) ?? false)
      : // A new test has no fault that was found before, and often has reason to break a named rule.
        isTestPath(path) &&
        (added().has(path) ? NAMES_RULES.test(mark) : (mark.match(RULE_NAME)?.every(isForMocks) ?? false));
  return newMarkedLines(change, SUPPRESSING).map((lines) => {
    const phrases = SCOPES.flatMap((scope) => {
      const texts = unique(lines.flatMap(({ mark }) => (mark.startsWith(scope) ? mark.slice(scope.length) : [])));
      const what = texts.every((text) => NAMES_RULES.test(text)) ? "a rule" : "a check";
      return about(texts, () => `${scope === SECURITY_RULE ? scope : `${what} ${scope}`} with ${quoteSome(texts)}`);
    });
    const [{ path, line } = { path: "", line: 1 }] = lines;
    const message = `Silences ${phrases.join(", and ")}.`;
    return finding("safeguard/suppression", message, {
      path,
      line,
      ...(lines.every(isExpected) && { severity: "note" }),
    });
  });
}

function marksIn(lines: SourceLine[], path: string): (string | undefined)[] {
  const firstCode = lazy(() => lines.findIndex(({ code }) => code.trim() !== ""));
  const lastEnding = lazy(() => lines.findLastIndex(({ text }) => ENDING().test(text.slice(0, LONGEST_SOURCE_LINE))));
  // In a test, what a security rule objects to is usually the point.
  const isShipped = fileKindOf(path) !== undefined;
  // Tools that scaffold a migration put their own suppression at its top.
  const isScaffolded = /(?:^|\/)(?:migrations|alembic)\//i.test(path);
  const standing = lazy(() =>
    lines
      .filter(({ kind, text }) => kind === "context" && SECURITY().test(text.slice(0, LONGEST_SOURCE_LINE)))
      .slice(0, 100),
  );
  const isHabit = (directive: string): boolean =>
    standing().filter(({ text }) => text.includes(directive)).length >= HABIT;
  const isOnTop = (index: number): boolean => lines[0]?.line === 1 && (firstCode() < 0 || index < firstCode());
  return lines.map((line, index) => {
    if (line.kind === "context") return undefined;
    const text = line.text.slice(0, LONGEST_SOURCE_LINE);
    const [whole, opening, heading] = isScaffolded ? [] : [FILE_WIDE, ONWARDS, AT_TOP].map((each) => each().exec(text));
    const wide = whole ?? ((opening && index > lastEnding() && opening) || (heading && isOnTop(index) && heading));
    const match = wide || (isShipped && SECURITY().exec(text));
    // Nothing can be quoted before the start of a file, which spares many their tokens.
    if (!match || ((index > 0 || match.index > 0) && line.bare[match.index] === '"')) return undefined;
    // The reason that follows may be reworded without anything more being silenced.
    const rest = text.slice(match.index).trim();
    const [directive = ""] = rest.split(/\s(?:--?|—|\/\/|#)\s|(?<=\/\w+): /);
    const rules = wide ? directive.match(RULE_NAME) : rest.match(SECURITY_ID);
    // With no colon after `noqa`, what follows names no rules.
    if (rules?.every(isTidy) && !GOES_ON.test(rest) && !/noqa +\w/.test(rest)) return undefined;
    if (wide) return (wide === opening && !isOnTop(index) ? REST_OF_FILE : WHOLE_FILE) + directive.slice(0, 80);
    return isHabit(directive.trim()) ? undefined : SECURITY_RULE + directive.trim().slice(0, 80);
  });
}
