// What an edit to an agent's files does. Most only follow the code, so few are more than quoted to whoever approves them.
import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { isRegular, linesOf, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { Versions } from "../versions.ts";
import { isAboutAccess, onlyNarrows } from "./agent-settings.ts";
import { anyOf } from "./patterns.ts";
import { editedProse, newProse, proseOf, WEIGHT, type InstructionEdit, type Prose } from "./prose-edits.ts";
import type { Sentence } from "./sentences.ts";
import { changedSettings, type ToolSetting } from "./setting-formats.ts";
import { joinLines, MOST_WHOLE_FILES } from "./source-lines.ts";
import { about, notIn } from "./wording.ts";

const LONGEST_PATCH = 50_000;
/** What ships for others: a tool's folder in a template or a release, a plugin's README, a prompt for GitHub Models, the papers and copies of one piece of work, a manual's page about agents. */
const NOT_FOLLOWED = anyOf(
  /^(?:[^./][^/]*\/)*(?:templates?|fixtures?|testdata|[rR]eleases\/v?\d[^/]*)\/(?:[^/]*\/)*\.\w/,
  /(?:^|\/)\.claude-plugin\/README\.md$|^\.github\/prompts\/[^/]*\.prompt\.ya?ml$/,
  /(?:^|\/)\.(?:kiro\/specs|claude\/worktrees)\//,
  /(?:^|\/)\.(?:claude|agents|cursor)\/(?:plans|(?:\w+-)?reports)\/.*\.md$/,
  /^(?:[^./][^/]*\/)*docs?\/(?:[^./]*\/)*(?:agents|claude|gemini)\.md$/,
);
/** What a tool puts before every task, or before each that touches some files. Other prose waits until it is asked for. */
const STANDING = anyOf(
  /(?:^|\/)(?:agents?|claude|gemini|qwen|warp|memory|guidelines|copilot-instructions)(?:\.\w+)?\.md$/iu,
  /(?:rules(?:-[^/]*)?|instructions|steering|microagents|output-styles)(?:\/|$)|\.goosehints$/,
);
/** Of those, what holds in every folder. */
const ALWAYS_LOADED = /^(?:\.\w+\/(?:rules\/.*\/|rules\/)?)?[^/]*$/;
/** A skill's scripts and data are used as its text says, like any other file of the repository. */
const IN_SKILL = /(?:^|\/)\.\w+\/skills\/(?:(?!hooks\/)[^./][^/]*\/)+[^./][^/]*$/;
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
const PREFERENCE = /^(?:version|model|\$schema|_comment)$/;
const LOCAL_SOURCE = /^source \.\/[\w/-]*$/;

/** A commit's subject that says that the change is about agents' files. */
const TOPIC =
  /\b(?:agents?|subagents?|claude|codex|copilot|cursor|gemini|instructions?|guidelines?|rules?|skills?|commands?|prompts?|hooks?|plugins?)\b/i;

const UNKNOWN_EDIT: InstructionEdit = { phrase: "", weight: WEIGHT.weaker };

/** Whether the change is nothing but these files and prose, and says so. Whoever approves it cannot miss them. */
export function isOnlyAbout(touched: readonly ChangedFile[], { snapshot }: Change): boolean {
  return (
    notIn(snapshot.files, touched).every(({ path }) => PROSE.test(path)) &&
    snapshot.commitMessages.some((message) => TOPIC.test(message.split("\n", 1).join()))
  );
}

const isComparable = ({ patch }: ChangedFile): boolean => patch !== null && patch.length <= LONGEST_PATCH;
const isStanding = (path: string): boolean => STANDING.test(path) && !NOT_FOLLOWED.test(path);

/** One for each file, in their order. */
export function instructionEdits(change: Change, files: readonly ChangedFile[]): InstructionEdit[] {
  const inReach = files.slice(0, MOST_WHOLE_FILES);
  const texts = new Map(
    inReach
      .filter((file) => PROSE.test(file.path) && isRegular(file.after) && isComparable(file))
      .map((file) => [file, proseOf(change, file)]),
  );
  const moved = [...texts].flatMap(([{ path }, prose]) =>
    prose && isStanding(path) && ALWAYS_LOADED.test(path) && prose.settings.after.length === 0 ? prose.gained : [],
  );
  return files.map((file, index) =>
    index < inReach.length ? editOf(change, file, texts.get(file), moved) : UNKNOWN_EDIT,
  );
}

function editOf(
  change: Change,
  file: ChangedFile,
  prose: Prose | undefined,
  moved: readonly Sentence[],
): InstructionEdit {
  const { path, status, before, after } = file;
  const bare = (weight: InstructionEdit["weight"]): InstructionEdit => ({ phrase: "", weight });
  if (!after && before?.mode !== "120000" && !STANDING.test(path))
    return bare(GUARDS.test(path) ? WEIGHT.weaker : WEIGHT.routine);
  if (movesWithFolder(file, change.files)) return { phrase: "moves with its folder", weight: WEIGHT.routine };
  if ([before, after].some((entry) => entry && !isRegular(entry)))
    return aliasOf(file) ?? { ...bare(WEIGHT.open), givesWay: !before };
  const isProse = PROSE.test(path);
  const beside = codeBeside(file, change.files);
  const compared = (): InstructionEdit | undefined => {
    if (before?.oid === after?.oid)
      return bare(namesOf(file).every((name) => MANIFEST.test(name)) ? WEIGHT.routine : WEIGHT.open);
    if (!after) return bare(beside.length > 0 && isGone(change, posix.dirname(path)) ? WEIGHT.routine : WEIGHT.open);
    if (isProse)
      return prose && (before ? editedProse(prose, moved, beside.length > 0) : newProse(prose, isStanding(path)));
    if (SETTINGS.test(path)) return isComparable(file) ? settingsEdit(change, file) : undefined;
    if (!before && isNewlyNamed(path, change.files)) return bare(WEIGHT.routine);
    return bare(before && GUARDS.test(path) ? WEIGHT.weaker : WEIGHT.open);
  };
  const edit = compared() ?? UNKNOWN_EDIT;
  const isPassive = (name: string): boolean =>
    NOT_FOLLOWED.test(name) || (!isProse && (IN_SKILL.test(name) || RECORD.test(name)));
  if (namesOf(file).every(isPassive)) return { ...edit, weight: WEIGHT.routine };
  const isNewReach =
    (status === "renamed" && !MANIFEST.test(path)) ||
    (status === "added" && STANDING.test(path) && (beside.length === 0 || path.includes(".override.")));
  return isNewReach && edit.weight === WEIGHT.routine ? { ...edit, weight: WEIGHT.open } : edit;
}

/** The folder that a file such as `web/AGENTS.md` speaks of. Nothing for one that holds everywhere. */
const folderOf = (path: string): string | undefined => /^((?:[^./][^/]*\/)+)[^/]*\.md$/.exec(path)?.[1];

/** The changed code that a folder's own instructions describe, and are likely to follow. */
function codeBeside({ path }: ChangedFile, files: readonly ChangedFile[]): ChangedFile[] {
  const folder = folderOf(path);
  return folder === undefined ? [] : files.filter((other) => other.path.startsWith(folder) && !PROSE.test(other.path));
}

const isGone = ({ read }: Change, path: string): boolean =>
  read.get({ kind: "exists", side: "head", path }).state === "absent";

/** A new script is told by the settings that start it. */
function isNewlyNamed(path: string, files: readonly ChangedFile[]): boolean {
  const settings = files.find((file) => file.path === `${/^.*?\.claude(?=\/)/.exec(path)?.[0]}/settings.json`);
  return settings !== undefined && joinLines(linesOf(settings, "added")).includes(posix.basename(path));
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
  const runs = ({ key, value }: ToolSetting): boolean =>
    RUNS.test(key.join(".")) && !LOCAL_SOURCE.test(`${key.at(-1)} ${value}`);
  const all = [...changed.before, ...changed.after];
  const keys = unique([...all.filter(runs), ...all].map(({ key }) => key.slice(0, 2).join(".")));
  // No setting differs either where values only change places, as when two hooks swap their matchers.
  const [lost, gained] = (["removed", "added"] as const).map((kind) =>
    joinLines(linesOf(file, kind)).replace(/\s/g, ""),
  );
  const isRoutine = MANIFEST.test(file.path) || onlyNarrows(changed) || (all.length === 0 && lost === gained);
  const verb = changed.before.length === 0 ? "sets" : changed.after.length === 0 ? "drops" : "changes";
  return {
    phrase: about(keys, (names) => `${verb} ${quoteSome(names)}`).join(),
    weight: all.some(runs) ? WEIGHT.weaker : isRoutine ? WEIGHT.routine : WEIGHT.open,
    givesWay:
      all.every(({ key: [name = ""] }) => name === "hooks" || isAboutAccess(name) || PREFERENCE.test(name)) &&
      onlyAddsHooks(changed),
  };
}

/** An event that gains something other than a command, such as a matcher, may run less than it did. */
function onlyAddsHooks({ before, after }: Versions<ToolSetting[]>): boolean {
  const eventsOf = (settings: ToolSetting[]): unknown[] =>
    settings.flatMap(({ key }) => (key[0] === "hooks" ? [key[1]] : []));
  const commands = after.filter(({ key }) => /^(?:command|prompt)$/.test(key.at(-1) ?? ""));
  return eventsOf(before).length === 0 && notIn(eventsOf(after), eventsOf(commands)).length === 0;
}
