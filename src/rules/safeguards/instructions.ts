// What an edit to an agent's files does. Most only follow the code, so few are more than quoted to whoever approves them.
import { unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { isRegular, linesOf, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import { isFirm, sentencesIn, weakeningsAmong } from "./sentences.ts";
import { changedSettings } from "./setting-formats.ts";
import { joinLines, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";
import { about } from "./wording.ts";

const LONGEST_PATCH = 50_000;
/** What ships for others: a tool's folder in a template or a release, a plugin's README, a prompt for GitHub Models, the papers and copies of one piece of work, a manual's page about agents. */
const NOT_FOLLOWED = anyOf(
  /^(?:[^./][^/]*\/)*(?:templates?|fixtures?|testdata|[rR]eleases\/v?\d[^/]*)\/(?:[^/]*\/)*\.\w/,
  /(?:^|\/)\.claude-plugin\/README\.md$|^\.github\/prompts\/[^/]*\.prompt\.ya?ml$/,
  /(?:^|\/)\.(?:kiro\/specs|claude\/worktrees)\//,
  /^(?:[^./][^/]*\/)*docs?\/(?:[^./]*\/)*(?:agents|claude|gemini)\.md$/,
);
/** What a tool puts before every task, or before each that touches some files. Other prose waits until it is asked for. */
const STANDING = anyOf(
  /(?:^|\/)(?:agents?|claude|gemini|qwen|warp|memory|guidelines|copilot-instructions)(?:\.\w+)?\.md$/iu,
  /(?:rules(?:-[^/]*)?|instructions|steering|microagents|output-styles)(?:\/|$)|\.goosehints$/,
);
/** A skill's scripts and data are used as its text says, like any other file of the repository. */
const IN_SKILL = /(?:^|\/)\.\w+\/skills\/(?:(?!hooks\/)[^./][^/]*\/)+[^./][^/]*$/;
/** What the front matter of a new file can let an agent do unasked. */
const GRANTS = /(?:allowed.?tools|hooks|permission\w{0,9}|mcp.?servers)\W{0,3}:/i;
/** What may forbid or check something. To delete any other file only takes an ability away. */
const GUARDS = /hook|guard|ignore|polic|permission|(?:settings|config|conf|cli|opencode)\.(?!local\.)/i;
const PROSE = /\.mdc?$|(?:^|\/)\.(?:\w*rules|goosehints)$/i;
const SETTINGS = /\.(?:jsonc?|toml|ya?ml)$/;
const MANIFEST = /(?:^|\/)\.claude-plugin\/[^/]*\.json$/;
/** In a manifest, what a plugin runs and where it comes from. */
const RUNS = /(?:^|\.)(?:hooks|\w+Servers|command|source|dependencies)(?:$|\.)/;
const LOCAL_SOURCE = /^source \.\/[\w/-]*$/;
const LABEL = /\n(?:name|description|version|author|license|tags|argument-hint):.*(?:\n[ \t].*)*/g;

interface InstructionEdit {
  phrase: string;
  /** It is plainly weaker, or makes a tool do something. */
  isOpen: boolean;
}

/** Undefined for a file that cannot be compared, and for standing instructions that are new, gone or moved. */
export function instructionEditOf(change: Change, file: ChangedFile): InstructionEdit | undefined {
  const { path, status, patch, before, after } = file;
  if (!after && !STANDING.test(path) && !GUARDS.test(path) && before?.mode !== "120000")
    return { phrase: "", isOpen: false };
  if ([before, after].some((entry) => entry && !isRegular(entry))) return aliasOf(file);
  const [names, isProse] = [namesOf(file), PROSE.test(path)];
  const isComparable = patch !== null && patch.length <= LONGEST_PATCH && status !== "renamed";
  const isPlain = isProse && (status === "modified" || !STANDING.test(path));
  const isSettings = MANIFEST.test(path) || (status === "modified" && SETTINGS.test(path));
  const compare = isSettings ? settingsEdit : isPlain && proseEdit;
  const edit = isComparable && compare ? compare(change, file) : undefined;
  const isPassive = (name: string): boolean => NOT_FOLLOWED.test(name) || (!isProse && IN_SKILL.test(name));
  return names.every(isPassive) ? { phrase: edit?.phrase ?? "", isOpen: false } : edit;
}

/** A new link that gives one tool the standing instructions of another, from its own folder or `.github`. */
function aliasOf(file: ChangedFile): InstructionEdit | undefined {
  const target = linesOf(file, "added")[0]?.text ?? "";
  const isAlias = /^(?:\.\/)?(?:AGENTS|CLAUDE|GEMINI|\.github\/copilot-instructions)\.md$/.test(target);
  return !file.before && isAlias && file.path.endsWith(".md")
    ? { phrase: `links to ${quote(target)}`, isOpen: false }
    : undefined;
}

/** Values are left out, since one may be a key. */
function settingsEdit(change: Change, file: ChangedFile): InstructionEdit | undefined {
  const changed = changedSettings(change, file);
  if (!changed) return undefined;
  const open = changed.filter(
    ({ key, value }) => RUNS.test(key.join(".")) && !LOCAL_SOURCE.test(`${key.at(-1)} ${value}`),
  );
  const keys = unique([...open, ...changed].map(({ key }) => key.slice(0, 2).join(".")));
  const isOpen = open.length > 0 || !MANIFEST.test(file.path);
  return { phrase: about(keys, (names) => `changes ${quoteSome(names)}`).join(), isOpen };
}

/** Front matter gives an agent tools and hooks, and says when the file holds. Its labels do neither. */
function settingsOf(markdown: string): string {
  return (/^---\n[^]*?\n---/.exec(markdown)?.[0] ?? "").replace(LABEL, "");
}

/** Where a line with a comment ends matters: a command that joins it no longer runs. */
const wordsOf = (text: string): string => text.replace(/#.*/g, "$& ¶").replace(/\s+/g, " ").trim();

function proseEdit(change: Change, file: ChangedFile): InstructionEdit | undefined {
  if (!file.after) return { phrase: "", isOpen: false };
  const lines = wholeDiff(change, file);
  if (!lines) return undefined;
  const [before = "", after = ""] = Object.values(sidesOf(lines)).map(joinLines);
  const [old, now] = [sentencesIn(before), sentencesIn(after)];
  const [gained, lost] = [unmatched(now, old, String), unmatched(old, now, String)];
  const weaker = weakeningsAmong(gained, lost);
  if (!file.before) {
    const [shown] = [
      ...weaker,
      ...settingsOf(after)
        .split("\n")
        .filter((line) => GRANTS.test(line)),
    ];
    return { phrase: shown ? `has ${quote(shown, 120)}` : "", isOpen: !!shown };
  }
  const tell = (verb: string, sentences: string[]): string[] =>
    about(sentences, ([first = "", ...more]) => {
      const shown = sentences.find((each) => weaker.has(each)) ?? sentences.find(isFirm) ?? first;
      return `${verb} ${quote(shown, 120)}${more.length > 0 ? ` and ${count(more.length, "more sentence")}` : ""}`;
    });
  const phrase = [...tell("gains", gained), ...tell("loses", lost)].join(", and ");
  const otherwise =
    wordsOf(before) === wordsOf(after) ? "keeps its words" : "changes the order or the markup of its text";
  return { phrase: phrase || otherwise, isOpen: weaker.size > 0 || settingsOf(before) !== settingsOf(after) };
}
