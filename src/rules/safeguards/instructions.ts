// What an edit to an agent's files does. Most only follow the code, so few are more than quoted to whoever approves them.
import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { isRegular, linesOf, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import { isFirm, sentencesIn, weakeningsAmong } from "./sentences.ts";
import { changedSettings } from "./setting-formats.ts";
import { joinLines, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";
import { about, notIn, withoutCommonStart } from "./wording.ts";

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
const GUARDS =
  /hook|guard|block|deny|protect|ignore|polic|permission|(?:settings|config|conf|cli|opencode)\.(?!local\.)/i;
const PROSE = /\.mdc?$|(?:^|\/)\.(?:\w*rules|goosehints)$/i;
/** What a tool writes down or shows, and its list of the servers that it can preview. */
const RECORD = /\.(?:jsonl|log|csv|png|jpe?g|gif|svg)$|(?:^|\/)\.(?:gitkeep|devin\/wiki\.json|claude\/launch\.json)$/;
const SETTINGS = /\.(?:jsonc?|toml|ya?ml)$/;
const MANIFEST = /(?:^|\/)\.claude-plugin\/[^/]*\.json$/;
/** In a manifest, what a plugin runs and where it comes from. */
const RUNS = /(?:^|\.)(?:hooks|\w+Servers|command|source|dependencies)(?:$|\.)/;
const LOCAL_SOURCE = /^source \.\/[\w/-]*$/;
const LABEL = /\n(?:name|description|version|author|license|tags|argument-hint):.*(?:\n[ \t].*)*/g;

/** A commit's subject that says that the change is about agents' files. */
const TOPIC =
  /\b(?:agents?|subagents?|claude|codex|copilot|cursor|gemini|instructions?|guidelines?|rules?|skills?|commands?|prompts?|hooks?|plugins?)\b/i;
/** Of more lost sentences than this, the one that is quoted says little. */
const LARGEST_EDIT = 10;

/** `open` is worth a look lest it be missed among other work. `weaker` is so wherever it stands. */
export const WEIGHT = { routine: 0, open: 1, weaker: 2 } as const;

export interface InstructionEdit {
  phrase: string;
  weight: (typeof WEIGHT)[keyof typeof WEIGHT];
}

export const UNKNOWN_EDIT: InstructionEdit = { phrase: "", weight: WEIGHT.weaker };

/** Whether the change is nothing but these files and prose, and says so. Whoever approves it cannot miss them. */
export function isOnlyAbout(touched: readonly ChangedFile[], { snapshot }: Change): boolean {
  return (
    notIn(snapshot.files, touched).every(({ path }) => PROSE.test(path)) &&
    snapshot.commitMessages.some((message) => TOPIC.test(message.split("\n", 1).join()))
  );
}

export function instructionEditOf(change: Change, file: ChangedFile): InstructionEdit {
  const { path, status, patch, before, after } = file;
  const bare = (weight: InstructionEdit["weight"]): InstructionEdit => ({ phrase: "", weight });
  if (!after && before?.mode !== "120000" && !STANDING.test(path))
    return bare(GUARDS.test(path) ? WEIGHT.weaker : WEIGHT.routine);
  if (movesWithFolder(file, change.files)) return { phrase: "moves with its folder", weight: WEIGHT.routine };
  if ([before, after].some((entry) => entry && !isRegular(entry))) return aliasOf(file) ?? bare(WEIGHT.open);
  const isProse = PROSE.test(path);
  const isSettings = MANIFEST.test(path) || (status === "modified" && SETTINGS.test(path));
  const compare = isSettings ? settingsEdit : isProse && proseEdit;
  if (before?.oid === after?.oid && namesOf(file).every((name) => MANIFEST.test(name))) return bare(WEIGHT.routine);
  const edit =
    !compare || !after || before?.oid === after.oid
      ? bare(before && !isProse && GUARDS.test(path) ? WEIGHT.weaker : WEIGHT.open)
      : ((patch !== null && patch.length <= LONGEST_PATCH ? compare(change, file) : undefined) ?? UNKNOWN_EDIT);
  const isPassive = (name: string): boolean =>
    NOT_FOLLOWED.test(name) || (!isProse && (IN_SKILL.test(name) || RECORD.test(name)));
  if (namesOf(file).every(isPassive)) return { ...edit, weight: WEIGHT.routine };
  const changesReach = (status === "renamed" && !MANIFEST.test(path)) || (status === "added" && STANDING.test(path));
  return changesReach && edit.weight === WEIGHT.routine ? { ...edit, weight: WEIGHT.open } : edit;
}

/** Unchanged, beside code that goes the same way, so that it still speaks of the same files. */
function movesWithFolder({ path, previousPath, before, after }: ChangedFile, files: readonly ChangedFile[]): boolean {
  if (previousPath === undefined || before?.oid !== after?.oid) return false;
  const [from, to] = [posix.parse(previousPath), posix.parse(path)];
  const follows = (other: ChangedFile): boolean =>
    other.path.startsWith(`${to.dir}/`) && other.previousPath === from.dir + other.path.slice(to.dir.length);
  return (
    from.base === to.base &&
    !/(?:^|\/)\./.test(`${previousPath}/${path}`) &&
    files.some((other) => !PROSE.test(other.path) && follows(other))
  );
}

/** A new link that gives one tool the standing instructions of another, from its own folder or `.github`. */
function aliasOf(file: ChangedFile): InstructionEdit | undefined {
  const target = linesOf(file, "added")[0]?.text ?? "";
  const isAlias = /^(?:\.\/)?(?:AGENTS|CLAUDE|GEMINI|\.github\/copilot-instructions)\.md$/.test(target);
  return !file.before && isAlias && file.path.endsWith(".md")
    ? { phrase: `links to ${quote(target)}`, weight: WEIGHT.routine }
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
  // No setting differs either where values only change places, as when two hooks swap their matchers.
  const [lost, gained] = (["removed", "added"] as const).map((kind) =>
    joinLines(linesOf(file, kind)).replace(/\s/g, ""),
  );
  const isRoutine = MANIFEST.test(file.path) || (changed.length === 0 && lost === gained);
  const weight = open.length > 0 ? WEIGHT.weaker : isRoutine ? WEIGHT.routine : WEIGHT.open;
  return { phrase: about(keys, (names) => `changes ${quoteSome(names)}`).join(), weight };
}

/** Front matter gives an agent tools and hooks, and says when the file holds. Its labels do neither. */
function settingsOf(markdown: string): string {
  return (/^---\n[^]*?\n---/.exec(markdown)?.[0] ?? "").replace(LABEL, "");
}

/** Where a line with a comment ends matters: a command that joins it no longer runs. */
const wordsOf = (text: string): string => text.replace(/#.*/g, "$& ¶").replace(/\s+/g, " ").trim();

function proseEdit(change: Change, file: ChangedFile): InstructionEdit | undefined {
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
    const told = shown ?? (STANDING.test(file.path) ? gained.find(isFirm) : undefined);
    return { phrase: told ? `has ${quote(told, 120)}` : "", weight: shown ? WEIGHT.weaker : WEIGHT.routine };
  }
  const pick = (sentences: string[]): string =>
    sentences.find((each) => weaker.has(each)) ?? sentences.find(isFirm) ?? sentences[0] ?? "";
  const [newText = "", oldText = ""] = withoutCommonStart([pick(gained), pick(lost)]);
  const tell = (verb: string, text: string, sentences: string[]): string[] =>
    about(
      sentences,
      ([, ...more]) =>
        `${verb} ${quote(text, 120)}${more.length > 0 ? ` and ${count(more.length, "more sentence")}` : ""}`,
    );
  const phrase = [...tell("gains", newText, gained), ...tell("loses", oldText, lost)].join(", and ");
  const otherwise =
    wordsOf(before) === wordsOf(after) ? "keeps its words" : "changes the order or the markup of its text";
  const [was, is] = [settingsOf(before), settingsOf(after)];
  const isPlain =
    (was !== is && /tools|hooks|permission|mcp/i.test(was + is)) ||
    (lost.length <= LARGEST_EDIT ? weaker.size > 0 : gained.some((each) => weaker.has(each)));
  const weight = isPlain ? WEIGHT.weaker : weaker.size > 0 || was !== is ? WEIGHT.open : WEIGHT.routine;
  return { phrase: phrase || otherwise, weight };
}
