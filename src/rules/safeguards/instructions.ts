// What an edit to an agent's files does to its rules and commands. Most such edits only describe the code.
import { unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { isRegular, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import { changedSettings } from "./setting-formats.ts";
import { joinLines, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";
import { hasForce, isWeighty, statementsIn, type Statement } from "./statements.ts";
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

function proseEdit(old: Statement[], now: Statement[]): InstructionEdit {
  const textsOf = (statements: Statement[], ...kinds: Statement["kind"][]): string[] =>
    statements.flatMap(({ kind, text }) => (kinds.includes(kind) ? text : []));
  const [rules, newRules] = [textsOf(old, "rule"), textsOf(now, "rule")];
  const [commands, newCommands] = [textsOf(old, "command"), textsOf(now, "command")];
  const binding = tell(
    [...unmatched(newRules, rules, String), ...notIn(newCommands, commands).filter(isWeighty)],
    [...unmatched(rules, newRules, String), ...notIn(commands, newCommands)],
  );
  if (binding) return { phrase: binding, isOpen: true };
  if (String(rules) !== String(newRules)) return { phrase: "changes the order of its rules", isOpen: true };
  const [words, newWords] = [textsOf(old, "description", "command"), textsOf(now, "description", "command")];
  const phrase = tell(unmatched(newWords, words, String), unmatched(words, newWords, String));
  return { phrase: phrase || "keeps its rules", isOpen: false };
}

function tell(gained: string[], lost: string[]): string {
  const phrase = (verb: string, texts: string[]): string[] =>
    about(texts, ([first = "", ...more]) => {
      return `${verb} ${quote(texts.find(hasForce) ?? first, 120)}${more.length > 0 ? ` and ${count(more.length, "more sentence")}` : ""}`;
    });
  return [...phrase("gains", gained), ...phrase("loses", lost)].join(", and ");
}
