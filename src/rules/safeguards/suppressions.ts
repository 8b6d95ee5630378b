import { unique } from "../../base/collections.ts";
import { nameMatcher } from "../../base/globs.ts";
import { quoteSome } from "../../base/text.ts";
import { fileKindOf, isTestPath } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { suppressionData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { newMarkedLines, type LineKind } from "./marked-lines.ts";
import { anyPattern, lazy } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import { isSample, languageOfPath, LONGEST_SOURCE_LINE, type SourceLine } from "./source-lines.ts";

const { fileWide, atTop, endings, security, tidiness } = suppressionData;
const [FILE_WIDE, AT_TOP, ENDING, SECURITY] = [
  anyPattern(fileWide),
  anyPattern(atTop),
  anyPattern(endings),
  anyPattern(security),
];
/** Without their anchors, the patterns also meet the lines of a patch. */
const hint = lazy(
  () =>
    new RegExp([...fileWide, ...atTop, ...security].map((each) => each.replace(/^\^(?:\\s\*)?/, "")).join("|"), "m"),
);

/** Where a file already silences a security rule in the same words this often, once more is no news. */
const HABIT = 2;
/** A word that comes after the tool's own, as in `eslint-disable a, b`, `allow(a)` and `disable=a`. */
const RULE_NAME =
  /(?<=(?:disable|todo|allow|noqa|nolint|ignore-all|ignore_for_file)\b.{0,200})(?<![\w@/-])(?!clippy::)[\w@][\w@/-]*/g;
const TIDY = lazy(() => Object.values(tidiness).flatMap((names) => names.map((name) => nameMatcher(spelled(name)))));
const spelled = (rule: string): string => rule.toLowerCase().replaceAll("_", "-");
export const isTidy = (rule: string): boolean => TIDY().some((matches) => matches(spelled(rule)));
/** A block comment that does not end with its line: unless its reason has begun, more may be silenced than the rules that were read. */
const GOES_ON = /^(?:\/\*|<!--)(?!(?:(?!\*\/|-->).)*(?:\*\/|-->| -- (?:(?!\*\/|-->).)*)$)/;
const NAMES_RULES =
  /(?:disable(?:-error-code)?[ =]+"?(?!all\b)|noqa: ?|allow\((?!warnings))[\w@]|allow\($|pyright: ?report|nullable disable/;
const WHOLE_FILE = "for the whole file";
const SECURITY_RULE = "a security rule";

const SUPPRESSING: LineKind = {
  isAbout: (path) => languageOfPath(path) !== undefined && !isSample(path),
  isHinted: (text) => hint().test(text),
  marksIn,
};

/** Suppressions of a whole file, and of security rules. Those of one ordinary rule on one line are routine. */
export function suppressionFindings(change: Change): Signal[] {
  const added = lazy(() => new Set(change.files.flatMap(({ path, before }) => (before ? [] : path))));
  return newMarkedLines(change, SUPPRESSING).map((lines) => {
    const phrases = [WHOLE_FILE, SECURITY_RULE].flatMap((scope) => {
      const texts = unique(lines.flatMap(({ mark }) => (mark.startsWith(scope) ? mark.slice(scope.length) : [])));
      return texts.length > 0 ? `${scope === WHOLE_FILE ? `a check ${scope}` : scope} with ${quoteSome(texts)}` : [];
    });
    const [{ path, line } = { path: "", line: 1 }] = lines;
    // A new test has no fault that was found before, and often has reason to break a named rule.
    const isAllowance = isTestPath(path) && added().has(path) && lines.every(({ mark }) => NAMES_RULES.test(mark));
    const message = `Silences ${phrases.join(", and ")}.`;
    return finding("safeguard/suppression", message, { path, line, ...(isAllowance && { severity: "note" }) });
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
    const [opening, heading] = isScaffolded ? [] : [FILE_WIDE().exec(text), AT_TOP().exec(text)];
    const wide = (opening && index > lastEnding() && opening) || (heading && isOnTop(index) && heading);
    const match = wide || (isShipped && SECURITY().exec(text));
    // Nothing can be quoted before the start of a file, which spares many their tokens.
    if (!match || ((index > 0 || match.index > 0) && line.bare[match.index] === '"')) return undefined;
    // The reason that follows may be reworded without anything more being silenced.
    const rest = text.slice(match.index).trim();
    const [directive = ""] = rest.split(/\s(?:--?|—|\/\/|#)\s|(?<=\/\w+): /);
    const rules = wide ? directive.match(RULE_NAME) : rest.match(/\b[SBG]\d{3}\b/g);
    // With no colon after `noqa`, what follows names no rules.
    if (rules?.every(isTidy) && !GOES_ON.test(rest) && !/noqa +\w/.test(rest)) return undefined;
    if (wide) return WHOLE_FILE + directive.slice(0, 80);
    return isHabit(directive.trim()) ? undefined : SECURITY_RULE + directive.trim().slice(0, 80);
  });
}
