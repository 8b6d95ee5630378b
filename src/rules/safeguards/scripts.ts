// Test and lint commands outside GitHub's workflows: in task files, shell scripts, git hooks and other CI systems.
import { groupBy, unique } from "../../base/collections.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import type { DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import {
  checkCommandsIn,
  failuresIn,
  namesCheck,
  softenedCommands,
  withoutStandIn,
  type CheckingCommand,
} from "./check-commands.ts";
import { onlyMovesVersions } from "./manifests.ts";
import { anyOf, lazy } from "./patterns.ts";
import { settingsIn } from "./setting-formats.ts";
import type { Signal } from "./signal.ts";
import { isUnreadable, joinLines, MOST_WHOLE_FILES, ownFiles, sidesOf, unmatched, wholeDiff } from "./source-lines.ts";
import { runnerOf } from "./tasks.ts";
import { about, clauses, notCompared } from "./wording.ts";

const GIT_HOOK = /(?:^|\/)pre-(?:commit|push)$/;
const SETTINGS_WITH_COMMANDS = anyOf(
  /(?:^|\/)(?:\.gitlab-ci|\.travis|azure-pipelines[\w.-]*|bitbucket-pipelines|Taskfile|\.?lefthook)\.ya?ml$/,
  /(?:^|\/)\.(?:circleci|buildkite)\/[\w-]+\.ya?ml$/,
  /(?:^|\/)(?:tox\.ini|\.?mise\.toml|(?:composer|deno|vercel)\.json|netlify\.toml)$/,
);
const COMMAND_KEY = /^(?:scripts?|run|commands?|buildCommand|cmds?|bash|tasks)$/;

export function isShellScript({ path }: ChangedFile): boolean {
  return /\.(?:ba|z)?sh$|(?:^|\/)(?:scripts?|bin|\.?ci)\/[\w-]+$/.test(path) || GIT_HOOK.test(path);
}

export function scriptFindings(change: Change): Signal[] {
  return ownFiles(change)
    .filter((file) => file.before && file.patch && (file.after || GIT_HOOK.test(file.path)) && holdsChecks(file))
    .flatMap((file, index) =>
      index >= MOST_WHOLE_FILES || (file.after && isUnreadable(change, file))
        ? notCompared(file.path)
        : about(softenedScripts(change, file), clauses).map((summary) =>
            finding("safeguard/script-softened", `Softens a check: ${summary}.`, { path: file.path }),
          ),
    );
}

function holdsChecks(file: ChangedFile): boolean {
  const { path, patch } = file;
  if (isShellScript(file)) return GIT_HOOK.test(path) || isRunner(path);
  return (
    (runnerOf(path) !== undefined || SETTINGS_WITH_COMMANDS.test(path)) &&
    (namesCheck(patch ?? "") || failuresIn(patch ?? "") > 0) &&
    !onlyMovesVersions(file)
  );
}

/** `scripts/run-tests.sh`, and not `test/upload.sh`, which is a test. */
function isRunner(path: string): boolean {
  return /(?:^|\/)(?:run[-_]?)?(?:\w+[-_])?(?:tests?|lint|checks?|ci(?:[-_]\w+)?|verify|coverage)(?:\.\w+)?$/.test(
    path,
  );
}

/** A file's scripts by name. A shell script is one, with no name. */
function scriptsIn(file: ChangedFile, text: string): Map<string, string> {
  if (isShellScript(file)) return new Map([["", text]]);
  const runner = runnerOf(file.path);
  if (runner) return new Map([...runner.tasksIn(text)].map(([name, { script }]) => [name, script]));
  const commands =
    settingsIn(file.path, text)?.filter(
      ({ key }) => key.some((part) => COMMAND_KEY.test(part)) && key.at(-1) !== "name",
    ) ?? [];
  return new Map(
    [...groupBy(commands, ({ key }) => key.join("."))].map(([name, lines]) => [
      name,
      lines.map(({ value }) => value).join("\n"),
    ]),
  );
}

/** Each job that runs a script asks about it, in every round. */
const softenings = new WeakMap<ChangedFile, string[]>();

export function softenedScripts(change: Change, file: ChangedFile): string[] {
  const lines = softenings.has(file) ? undefined : wholeDiff(change, file);
  if (lines) softenings.set(file, softeningsIn(lines, file));
  return softenings.get(file) ?? [];
}

function softeningsIn(lines: readonly DiffLine[], file: ChangedFile): string[] {
  const sides = sidesOf(lines);
  const [before, after] = [scriptsIn(file, joinLines(sides.before)), scriptsIn(file, joinLines(sides.after))];
  // A build is a check only where CI requires it.
  const checksIn = (script = ""): CheckingCommand[] =>
    checkCommandsIn(script).filter(({ purpose }) => namesCheck(purpose));
  const onlyIn = (these: CheckingCommand[], others: CheckingCommand[]): CheckingCommand[] =>
    unmatched(these, others, ({ text }) => text);
  const edited = [...after]
    .filter(([name, script]) => script !== before.get(name))
    .map(([name, script]) => ({ name, script, old: checksIn(before.get(name)), now: checksIn(script) }));
  const gainedChecks = edited.flatMap(({ old, now }) => onlyIn(now, old));
  return edited.flatMap(({ name, script, old, now }) => {
    const workIn = (each = ""): CheckingCommand[] => checkCommandsIn(each, { isCheck: true });
    const newWork = lazy(() => onlyIn(workIn(script), workIn(before.get(name))));
    const kept = new Set(now.map(({ text }) => text));
    const gone = old.filter(({ text }) => !kept.has(text));
    const gained = gone.length > 0 ? [...gainedChecks, ...newWork()] : [];
    const lost = unique(withoutStandIn(gone, gained).map(({ text }) => text));
    // A guard that is written in a hook or in a task that checks is its way to fail.
    const losesGuard =
      (GIT_HOOK.test(file.path) || namesCheck(name)) &&
      lost.length === 0 &&
      failuresIn(script) < failuresIn(before.get(name) ?? "") &&
      newWork().length === 0;
    const phrases = [
      ...(losesGuard ? ["an `exit 1` is gone"] : []),
      ...softenedCommands(old, now),
      ...about(lost, (texts) => `${quoteSome(texts.map((text) => text.slice(0, 80)))} no longer runs`),
    ];
    return phrases.map((phrase) => (name ? `${phrase} in ${quote(name)}` : phrase));
  });
}
