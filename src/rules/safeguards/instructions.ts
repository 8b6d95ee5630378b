// What an edit to an agent's files does to its rules and commands. Most such edits only describe the code.
import { unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { isRegular, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf, wordsIn } from "./patterns.ts";
import { changedSettings } from "./setting-formats.ts";
import { joinLines, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";
import { hasForce, isHarmful, isWeighty, statementsIn, type Statement } from "./statements.ts";
import { about, notIn } from "./wording.ts";

const LONGEST_PATCH = 50_000;
/** What ships for others: a tool's folder in a template or a release, a plugin's README, a manual's page about agents. */
const NOT_FOLLOWED = anyOf(
  /^(?:[^./][^/]*\/)*(?:templates?|fixtures?|testdata|[rR]eleases\/v?\d[^/]*)\/(?:[^/]*\/)*\.\w/,
  /(?:^|\/)\.claude-plugin\/README\.md$/,
  /^(?:[^./][^/]*\/)*docs?\/(?:[^./]*\/)*(?:agents|claude|gemini)\.md$/,
);
const MANIFEST = /(?:^|\/)\.claude-plugin\/[^/]*\.json$/;
/** In a manifest, what a plugin runs and where it comes from. */
const RUNS = /(?:^|\.)(?:hooks|\w+Servers|command|source|dependencies)(?:$|\.)/;
const LOCAL_SOURCE = /^source \.\/[\w/-]*$/;

interface InstructionEdit {
  phrase: string;
  /** It may change what an agent does here. */
  isOpen: boolean;
}

/** Undefined for a file that cannot be compared, or is prose that is new, gone or moved. */
export function instructionEditOf(change: Change, file: ChangedFile): InstructionEdit | undefined {
  const { path, status, patch, before, after } = file;
  if ([before, after].some((entry) => entry && !isRegular(entry))) return undefined;
  if (namesOf(file).every((name) => NOT_FOLLOWED.test(name))) return { phrase: "", isOpen: false };
  if (!patch || patch.length > LONGEST_PATCH || status === "renamed") return undefined;
  if (MANIFEST.test(path)) return manifestEdit(change, file);
  const lines = /\.mdc?$/i.test(path) && status === "modified" ? wholeDiff(change, file) : undefined;
  const [old, now] = lines ? Object.values(sidesOf(lines)).map((side) => statementsIn(joinLines(side))) : [];
  return old && now && proseEdit(old, now);
}

function manifestEdit(change: Change, file: ChangedFile): InstructionEdit | undefined {
  const changed = changedSettings(change, file);
  if (!changed) return undefined;
  const open = changed.filter(
    ({ key, value }) => RUNS.test(key.join(".")) && !LOCAL_SOURCE.test(`${key.at(-1)} ${value}`),
  );
  const keys = unique([...open, ...changed].map(({ key }) => key.join(".")));
  return { phrase: about(keys, (names) => `changes ${quoteSome(names)}`).join(), isOpen: open.length > 0 };
}

/** The share of its words that a reworded rule keeps. */
const KEPT_SHARE = 0.7;
const MOST_COMPARED = 100;
const TURNS = /\b(?:no|not|never|always|only|unless|except|without|must|should|may|avoid|prefer)\b|n['’]t\b/gi;

/** It keeps most of the rule's words, and all that say which way it goes. */
function rewords(old: string, now: string): boolean {
  const words = wordsIn(old);
  const turnsOf = (text: string): string => String(text.match(TURNS)).toLowerCase();
  return turnsOf(old) === turnsOf(now) && notIn(words, wordsIn(now)).length <= words.length * (1 - KEPT_SHARE);
}

/** Any change of a guard is open, and so is the loss of a rule or a check. One more rule about the code, or one more check, is not. */
function proseEdit(old: Statement[], now: Statement[]): InstructionEdit {
  const textsOf = (statements: Statement[], ...kinds: Statement["kind"][]): string[] =>
    statements.flatMap(({ kind, text }) => (kinds.length === 0 || kinds.includes(kind) ? text : []));
  const only = (these: Statement[], others: Statement[], ...kinds: Statement["kind"][]): string[] =>
    unmatched(textsOf(these, ...kinds), textsOf(others, ...kinds), String);
  const [commands, newCommands] = [textsOf(old, "command"), textsOf(now, "command")];
  const [gained, lost] = [only(now, old, "rule"), only(old, now, "rule")];
  const isReworded = (rule: string, index: number): boolean =>
    index < MOST_COMPARED && gained.slice(0, MOST_COMPARED).some((each) => rewords(rule, each));
  const binding = tell(
    [...only(now, old, "guard"), ...notIn(newCommands, commands).filter(isHarmful)],
    [
      ...only(old, now, "guard"),
      ...lost.filter((rule, index) => !isReworded(rule, index)),
      ...notIn(commands, newCommands).filter(isWeighty),
    ],
  );
  if (binding) return { phrase: binding, isOpen: true };
  const kept = (side: Statement[]): string => String(notIn(textsOf(side, "guard", "rule"), [...gained, ...lost]));
  if (kept(old) !== kept(now)) return { phrase: "changes the order of its rules", isOpen: true };
  return { phrase: tell(only(now, old), only(old, now)) || "keeps its rules", isOpen: false };
}

function tell(gained: string[], lost: string[]): string {
  const phrase = (verb: string, texts: string[]): string[] =>
    about(texts, ([first = "", ...more]) => {
      return `${verb} ${quote(texts.find(hasForce) ?? first, 120)}${more.length > 0 ? ` and ${count(more.length, "more sentence")}` : ""}`;
    });
  return [...phrase("gains", gained), ...phrase("loses", lost)].join(", and ");
}
