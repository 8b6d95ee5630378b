// The commands of a script that check something, and whether a later form of them proves less.
import { posix } from "node:path";
import { groupBy } from "../../base/collections.ts";
import { shellCommands, type ShellCommand } from "../../base/shell.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { commandData } from "../../generated/safeguards.ts";
import { isFloorVariable, weakerOptions, weakerVariables, withItsWorkspace, withoutPython } from "./command-options.ts";
import { hasAny, wordsIn } from "./patterns.ts";
import { unmatched } from "./source-lines.ts";
import { about, notIn } from "./wording.ts";

export interface CheckingCommand {
  words: string[];
  /** Its words as one line, with its folder where that is not the root. */
  text: string;
  /** The program and what it is asked to do, which outlast an edit to its options. */
  purpose: string;
  env: Record<string, string>;
  /** What keeps its failure from failing the script, such as `|| true`. */
  hiddenBy: string[];
}

export interface ScriptOptions {
  /** Whether the shell fails a pipeline for any of its commands, without being told to. */
  pipefail?: boolean;
  env?: Record<string, string>;
  folder?: string;
  /** The script is known to be a check, so all that it does counts. */
  isCheck?: boolean;
}

const CHECKING = new Set([...commandData.testing, ...commandData.inspecting, ...commandData.checking]);

export function namesCheck(text: string): boolean {
  const isChecking = (word: string): boolean =>
    CHECKING.has(word) || commandData.checkingEnds.some((end) => word.endsWith(end));
  return wordsIn(text).some(isChecking) || /(?<!hooks run )pre-commit/.test(text);
}

export function namesSupport(text: string): boolean {
  return hasAny(wordsIn(text), commandData.supporting);
}

const runsTasks = ([program = ""]: string[]): boolean =>
  /^(?:make|just|task|rake|turbo|nx|run-[sp]|(?:\.\/)?(?:gradle|mvn)w?)$/.test(program);

/** Whether it does more than prepare or report. */
export function doesWork({ words: [program, ...rest] }: ShellCommand): boolean {
  const setsUp = hasAny(rest.slice(0, 3), commandData.settingUp);
  return (
    program !== undefined &&
    !commandData.chores.includes(program) &&
    (!setsUp || /mvn|^(?:make|just)$/.test(program) || rest[0] === "run")
  );
}

export function checkCommandsIn(
  script: string,
  { pipefail = false, env, folder = ".", isCheck }: ScriptOptions = {},
): CheckingCommand[] {
  const commands = shellCommands(script);
  const hiddenBy = hidingIn(commands, pipefail || /pipefail|PIPESTATUS/.test(script), script);
  return commands.flatMap((command, index) => {
    const { words } = command;
    const text = words.join(" ");
    const floor = words.length === 0 ? Object.keys(command.env).find(isFloorVariable) : undefined;
    if (floor !== undefined) return [{ words: [], text: floor, purpose: floor, env: command.env, hiddenBy: [] }];
    const checks =
      isCheck ||
      namesCheck(
        words.filter((word, at) => at < 2 || !word.includes("/") || /\.(?:sh|py|[cm]?[jt]s|rb)$/.test(word)).join(" "),
      ) ||
      /\bbuild\b|^(?:make|just|dotnet run|(?:(?:ba)?sh (?!-|\/dev\/)|\.\/)\S+)(?: |$)/.test(text);
    const program = posix.basename(words[Number(/^(?:(?:ba)?sh|python3?|node)$/.test(words[0] ?? ""))] ?? "");
    const publishes = !runsTasks(words) && commandData.publishing.includes(words[1] ?? "");
    const onlyServes = !isCheck && (namesSupport(program) || publishes) && !namesCheck(program);
    if (!doesWork(command) || !checks || onlyServes || command.within.includes("substitution")) return [];
    const place = posix.join(folder, command.folder).replace(/\/$/, "");
    return {
      words,
      text: place === "." || place.includes("$") ? text : `cd ${place} && ${text}`,
      purpose: purposeOf(words),
      env: { ...env, ...command.env },
      hiddenBy: hiddenBy(command, index),
    };
  });
}

/** How many ways to fail a script spells out. */
export const failuresIn = (script: string): number =>
  script.match(/^[^#\n]{0,2000}?(?:\bexit [1-9]|--exit-code\b)/gm)?.length ?? 0;

function purposeOf(words: string[]): string {
  const [program = "", ...rest] = withoutPython(words).filter((word) => word !== "run");
  const name = program.replace(/^.*\//, "");
  if (namesCheck(name)) return name;
  const operands = rest.filter((word) => !/^-|\s/.test(word));
  const task =
    operands.find((word, index) => namesCheck(word) && (index === 0 || !word.includes("/"))) ?? operands[0] ?? "";
  return `${/^(?:npm|pnpm|yarn|bun)$/.test(name) ? "npm" : name.replace(/^python[\d.]+$/, "python")} ${task}`;
}

const succeeds = ({ words: [program, status = "0"] }: ShellCommand): boolean =>
  (program === "exit" || program === "return") && status === "0";
const fails = (command: ShellCommand): boolean =>
  /^(?:exit|return|false|die|fail)$/.test(command.words[0] ?? "") && !succeeds(command);

const isTest = ({ words }: ShellCommand): boolean => /^(?:\[+|test)$/.test(words[0] ?? "");

/** Whether its first way out is a failure that nothing guards. */
export function alwaysFails(script: string): boolean {
  const commands = shellCommands(script);
  const at = commands.findIndex(({ words }) => words[0] === "exit");
  const exit = commands[at];
  const [program, joiner = ""] = [commands[at - 1]?.words[0], commands[at - 1]?.joiner];
  const isGuarded = joiner === "||" || (joiner === "&&" && (program !== "echo" || at > 1));
  return (
    exit?.within.length === 0 && /^[1-9]$/.test(exit.words[1] ?? "") && !isGuarded && !exit.pipedTo && !exit.background
  );
}

function hidingIn(
  commands: readonly ShellCommand[],
  pipefail: boolean,
  script: string,
): (command: ShellCommand, index: number) => string[] {
  const lastFailure = commands.findLastIndex(fails);
  const lastWait = commands.findLastIndex(({ words }) => words[0] === "wait");
  const relaxed = commands.findIndex(({ words }) => words[0] === "set" && /^\+\w*e/.test(words[1] ?? ""));
  const exits = commands.map(
    (command) => command.words[0] === "exit" && succeeds(command) && !command.within.includes("function"),
  );
  const firstExit = exits.indexOf(true);
  // A status that is saved may be handed to a later step, or be tested.
  const mayAnswer = /GITHUB_(?:OUTPUT|ENV)|^\s*\(\(/m.test(script);
  const lastTest = commands.findLastIndex((command) => command.within.length === 0 && isTest(command));
  const endsWell = exits.at(-1) === true && commands.at(-1)?.within.length === 0;
  return ({ fallback, pipedTo, background, within, joiner, line }, index) => {
    // A script that can still exit with a failure further on has most likely kept the status for that.
    const isKept = lastFailure > index;
    const ignores = fallback
      ?.slice(0, 20)
      .every((each) =>
        each.words.length > 0
          ? !doesWork(each) && !fails(each) && !isTest(each)
          : Object.keys(each.env).length > 0 && !isKept && !mayAnswer && lastTest < index,
      );
    const next = commands[index + 1];
    return [
      ignores &&
        `|| ${fallback?.[0]?.words[0] === "echo" ? "echo" : fallback?.[0]?.words.join(" ") || `${Object.keys(fallback?.[0]?.env ?? {}).join()}=…`}`,
      pipedTo && !pipefail && `| ${pipedTo.words[0]}`,
      background && lastWait < index && "&",
      !isKept && within.includes("condition") && "if",
      !isKept && relaxed >= 0 && relaxed < index && "set +e",
      ((firstExit >= 0 && firstExit < index) || (endsWell && !isKept && !fallback)) && "exit 0",
      joiner === ";" && next?.line === line && next.text === "true" && "; true",
    ].filter((each) => typeof each === "string");
  };
}

/**
 * Each command with the earlier ones that it may stem from: those with its words, or else the edited ones with its
 * purpose. Where a purpose has more commands than before, the work was shared out, and no one of them is the heir.
 */
export function withForebears<T extends CheckingCommand>(before: readonly T[], after: readonly T[]): [T, T[]][] {
  const textOf = ({ text }: T): string => text;
  const byPurpose = (commands: readonly T[]): Map<string, T[]> => groupBy(commands, ({ purpose }) => purpose);
  const same = groupBy(before, textOf);
  const [lost, gained] = [byPurpose(unmatched(before, after, textOf)), byPurpose(unmatched(after, before, textOf))];
  return after.map((command) => {
    const edited = lost.get(command.purpose) ?? [];
    const isShared = (gained.get(command.purpose)?.length ?? 0) > edited.length;
    const shared = (other: T): number => other.words.length - notIn(other.words, command.words).length * 2;
    // Of commands that are alike, such as a test and its retry, the one in the same place is meant.
    const place = gained.get(command.purpose)?.slice(0, 20).indexOf(command) ?? 0;
    const nearest = [...edited.slice(place, place + 1), ...edited.slice(0, 20)]
      .sort((a, b) => shared(b) - shared(a))
      .slice(0, 1);
    return [command, same.get(command.text)?.slice(0, 20) ?? (isShared ? [] : nearest)];
  });
}

/** Undefined for one that may do anything, such as `make ci`. */
export function kindOf({ purpose }: Pick<CheckingCommand, "purpose">): "tests" | "inspects" | "builds" | undefined {
  const words = wordsIn(purpose);
  if (hasAny(words, commandData.inspecting) || purpose === "cargo check") return "inspects";
  if (hasAny(words, commandData.testing)) return "tests";
  return purpose.endsWith(" build") && !/^(?:gradle|docker)/.test(purpose) ? "builds" : undefined;
}

/** Of the commands that are gone, those whose work none of the `gained` ones can be doing. */
export function withoutStandIn<T extends CheckingCommand>(lost: readonly T[], gained: readonly CheckingCommand[]): T[] {
  const [lostPurposes, gainedPurposes] = [lost, gained].map((some) => new Set(some.map(({ purpose }) => purpose)));
  const fresh = gained.filter(({ purpose }) => !lostPurposes?.has(purpose));
  const kinds = new Set(fresh.map(kindOf));
  return lost.filter((old) => {
    if (gainedPurposes?.has(old.purpose)) return false;
    // `test:unit` in place of `test`.
    const part = fresh.length === 1 ? /^(.+)[:_-](\w+)$/.exec(fresh[0]?.purpose ?? "") : null;
    if (part?.[1] === old.purpose && commandData.parts.includes(part[2] ?? "")) return true;
    const kind = kindOf(old);
    return kind === undefined || kind === "builds" ? kinds.size === 0 : !kinds.has(undefined) && !kinds.has(kind);
  });
}

/** The checks that a runner of several tasks is no longer given, as in `make lint test`. */
function lostTasks({ words: before }: CheckingCommand, { words: after }: CheckingCommand): string[] {
  if (!runsTasks(before)) return [];
  const tasksOf = (words: string[]): string[] => words.filter((word) => /^[\w:$][^/=]*$/.test(word));
  const isReplaced = notIn(tasksOf(after), tasksOf(before)).length > 0;
  return isReplaced ? [] : notIn(tasksOf(before), tasksOf(after)).filter(namesCheck);
}

/** How a command proves less than an earlier form of it, as phrases such as "gains `|| true`". */
export function softeningsOf(before: CheckingCommand, after: CheckingCommand): string[] {
  // What could not fail proved nothing.
  if (before.hiddenBy.includes("|| true")) return [];
  const hidden = after.hiddenBy.length > before.hiddenBy.length ? notIn(after.hiddenBy, before.hiddenBy) : [];
  return [
    ...hidden.map((text) => `gains ${quote(text, 40)}`),
    ...(before.words.join() === after.words.join()
      ? []
      : weakerOptions(withItsWorkspace(before.words, before.text.startsWith("cd ")), after.words)),
    ...about(lostTasks(before, after), (tasks) => `leaves out ${quoteSome(tasks)}`),
    ...weakerVariables(after.purpose, before.env, after.env),
  ];
}

/** The ways in which the checks of one script prove less than those of another. */
export function softenedCommands(before: readonly CheckingCommand[], after: readonly CheckingCommand[]): string[] {
  return withForebears(before, after).flatMap(([command, forebears]) => {
    const all = forebears.map((old) => softeningsOf(old, command));
    return all.length > 0 && all.every(({ length }) => length > 0)
      ? [`${quote(forebears[0]?.text ?? "", 60)} ${all[0]?.join(" and ")}`]
      : [];
  });
}
